/* Cells: a position, coarsely, in one word. Looking for the cameras near a place then reads a sixth
 * of the memory that their positions take. Each axis has nine bits that wrap every two kilometres,
 * and above them a guard bit that takes the borrow when all three are subtracted at once. */
#ifndef SHDI_KERNEL_CELLS_H
#define SHDI_KERNEL_CELLS_H

#include "kernels/lanes.h"

#define CELL_CM 400.f
enum { CELL_FIELD = 10, CELL_MASK = 511, CELL_GUARDS = 1 << 9 | 1 << 19 | 1 << 29 };

/* It never falls as the position rises, so a range of positions is within a range of cells. */
INLINE vu cell_along(const struct space *space, vf position) {
    return v_to_int(v_round(v_clamp(position * (space->cm / CELL_CM), -4e6f, 4e6f)));
}

/* `positions` is three columns, `next` doubles apart. */
static inline void find_cells(const struct space *space, const double *positions, size_t next,
                              size_t count, uint32_t *cells) {
    FOR_VECTORS (i, count) {
        vu cell = u_all(0);
        for (size_t axis = 0; axis < 3; axis++)
            cell |= (cell_along(space, v_narrow(positions + axis * next + i)) & CELL_MASK)
                    << CELL_FIELD * axis;
        u_store(cells + i, cell);
    }
}

static inline struct cell_box cells_around(const struct space *space, const double centre[3],
                                           double size) {
    struct cell_box box = {0, 0};
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t ends[2][LANES];
        u_store(ends[0], cell_along(space, v_all((float)(centre[axis] - size))));
        u_store(ends[1], cell_along(space, v_all((float)(centre[axis] + size))));
        box.low |= (ends[0][0] & CELL_MASK) << CELL_FIELD * axis;
        box.width |= MIN(ends[1][0] - ends[0][0], CELL_MASK) << CELL_FIELD * axis;
    }
    return box;
}

INLINE vu is_in_box(struct cell_box box, vu cell) {
    vu along = ((cell | CELL_GUARDS) - box.low) & ~(uint32_t)CELL_GUARDS;
    return u_has((box.width | CELL_GUARDS) - along, CELL_GUARDS);
}

/* Lists the lanes whose character, or else shot, is in the box. Returns how many. */
static inline uint32_t list_nearby(const struct lanes *lanes, struct cell_box box,
                                   uint32_t *nearby) {
    const struct table *cameras = lanes->cameras;
    const uint32_t *none = lanes->scratch->none,
                   *shots = table_has(cameras, SHOT) ? words(cameras, SHOT, SHOT_CELL) : none;
    bool placed = table_has(cameras, WHEREABOUTS) && table_has(cameras, CHARACTER);
    const uint32_t *characters = placed ? words(cameras, WHEREABOUTS, CHARACTER_CELL) : none,
                   *flags = placed ? words(cameras, CHARACTER, CHARACTER_FLAGS) : none;
    uint32_t count = 0;
    for (uint32_t first = 0; first < lanes->count; first += 64) {
        uint64_t found = 0;
        FOR_VECTORS (k, MIN(lanes->count - first, 64)) {
            size_t i = first + k;
            vu cell = u_load(shots + i);
            if (placed)
                cell = u_select(u_has(u_load(flags + i), SHD_CHARACTER_HAS_POSITION),
                                u_load(characters + i), cell);
            found |= (uint64_t)v_mask_bits(is_in_box(box, cell)) << k;
        }
        FOR_EACH_BIT (bit, found) {
            nearby[count] = first + (uint32_t)bit;
            count += nearby[count] < lanes->count;
        }
    }
    return count;
}

#endif
