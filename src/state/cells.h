/* The cells of kernels/grid.h that a box covers. */
#ifndef SHDI_STATE_CELLS_H
#define SHDI_STATE_CELLS_H

#include "kernels/backend.h"
#include "kernels/grid.h"

/* A box is taken to cover each cell that it comes within GRID_MARGIN cells of. A level suits it if
 * those are GRID_SPAN or fewer on each axis. */
enum { GRID_SPAN = 3, MOST_CELLS = GRID_SPAN * GRID_SPAN * GRID_SPAN };
#define GRID_MARGIN 0.25f

/* Lists the hashes of a box's cells, and returns how many: 0 if the level does not suit it. */
static inline uint32_t cells_of(const struct bounds *box, uint32_t level,
                                uint32_t hashes[MOST_CELLS]) {
    uint32_t low[3], end[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = cell_along(in_cells(box->low[axis], level) - GRID_MARGIN);
        end[axis] = cell_along(in_cells(box->high[axis], level) + GRID_MARGIN) + 1;
        if (end[axis] - low[axis] > GRID_SPAN) return 0;
    }
    uint32_t count = 0;
    for (uint32_t x = low[0]; x != end[0]; x++)
        for (uint32_t y = low[1]; y != end[1]; y++)
            for (uint32_t z = low[2]; z != end[2]; z++)
                hashes[count++] = hash_of_cell(x, y, z, level);
    return count;
}

/* The finest level that suits a box. */
static inline uint32_t level_of(const struct bounds *box) {
    uint32_t hashes[MOST_CELLS];
    uint32_t level = 0;
    while (!cells_of(box, level, hashes)) level++;
    return level;
}

#endif
