/* Buses: each group's sum for the cameras of a tile. */
#ifndef SHDI_KERNEL_BUS_H
#define SHDI_KERNEL_BUS_H

#include "kernels/lanes.h"

static inline void clear_rows(scratch_row *rows, uint32_t axes, size_t count) {
    FOR_EACH_BIT(axis, axes) fill_row(rows[axis], count, 0);
}

static inline void add_rows(scratch_row *sums, scratch_row *rows, uint32_t axes, size_t count) {
    FOR_EACH_BIT(axis, axes) FOR_VECTORS(i, count) v_add_to(sums[axis] + i, v_load(rows[axis] + i));
}

/* Movement is squeezed by its length, so its three axes come together. */
INLINE uint32_t whole_move(uint32_t axes) { return axes & MOVE_AXES ? axes | MOVE_AXES : axes; }

/* Starts these axes at 0, unless they are in use already. */
static inline void open_bus(struct bus *bus, uint32_t axes, size_t cameras) {
    axes = whole_move(axes);
    clear_rows(bus->rows, axes & ~bus->axes, cameras);
    bus->axes |= axes;
}

/* Adds each lane's sum to its camera's. Lanes go in order, which fixes each camera's order of
 * summing. */
static inline void add_to_bus(const struct lanes *plays, struct bus *bus, scratch_row *sum,
                              uint32_t axes) {
    const uint32_t *camera = plays->camera;
    open_bus(bus, axes, plays->cameras->count);
    if (!camera) {
        add_rows(bus->rows, sum, axes, plays->count);
        return;
    }
    FOR_EACH_BIT(axis, axes) {
        float *to = bus->rows[axis];
        const float *from = sum[axis];
        for (size_t i = 0, count = plays->count; i < count; i++) to[camera[i]] += from[i];
    }
}

#endif
