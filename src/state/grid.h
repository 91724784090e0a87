/* Cells of space, by which volumes and cameras are looked up. Those of level n are 2^n units wide
 * and centred on multiples of that. They are hashed into buckets, so space has no edge. */
#ifndef SHDI_STATE_GRID_H
#define SHDI_STATE_GRID_H

#include "kernels/backend.h"
#include "simd/maths.h"

/* A box is taken to cover each cell that it comes within GRID_MARGIN cells of. A level suits it if
 * those are GRID_SPAN or fewer on each axis. */
enum { GRID_SPAN = 3, MOST_CELLS = GRID_SPAN * GRID_SPAN * GRID_SPAN };
#define GRID_MARGIN 0.25f

static inline float in_cells(float location, uint32_t level) {
    return v_clamp(location * v_from_bits((127 - level) << 23), -1e6f, 1e6f);
}

static inline uint32_t hash_of_cell(const uint32_t cell[3], uint32_t level) {
    uint32_t sum = cell[0] * 0x9e3779b1u + cell[1] * 0x85ebca77u + cell[2] * 0xc2b2ae3du;
    sum += level * 0x27d4eb2fu;
    return sum ^ sum >> 14;
}

/* The hash of the cell that holds a location. */
static inline uint32_t hash_at(const float location[3], uint32_t level) {
    uint32_t cell[3];
    for (size_t axis = 0; axis < 3; axis++)
        cell[axis] = v_to_int(v_round(in_cells(location[axis], level)));
    return hash_of_cell(cell, level);
}

/* Lists the hashes of a box's cells, and returns how many: 0 if the level does not suit it. */
static inline uint32_t cells_of(const struct bounds *box, uint32_t level,
                                uint32_t hashes[MOST_CELLS]) {
    uint32_t low[3], end[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = v_to_int(v_round(in_cells(box->low[axis], level) - GRID_MARGIN));
        end[axis] = v_to_int(v_round(in_cells(box->high[axis], level) + GRID_MARGIN)) + 1;
        if (end[axis] - low[axis] > GRID_SPAN) return 0;
    }
    uint32_t count = 0;
    for (uint32_t x = low[0]; x != end[0]; x++)
        for (uint32_t y = low[1]; y != end[1]; y++)
            for (uint32_t z = low[2]; z != end[2]; z++)
                hashes[count++] = hash_of_cell((uint32_t[]){x, y, z}, level);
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
