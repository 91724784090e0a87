/* How far into a place or a volume some cameras are. */
#ifndef SHDI_KERNEL_REACH_H
#define SHDI_KERNEL_REACH_H

#include "kernels/lanes.h"

/* 0 inside the shape. */
INLINE vf distance_outside(const struct region *region, vec3 offset) {
    if (!region->is_box) return v_max(vec3_length(offset) - region->radius, v_all(0));
    quat rotation = {vec3_all(region->rotation), v_all(region->rotation[3])};
    vec3 own = quat_rotate(quat_inverse(rotation), offset);
    vec3 past =
        vec3_sub((vec3){v_abs(own.x), v_abs(own.y), v_abs(own.z)}, vec3_all(region->half_size));
    return vec3_length(vec3_flush_tiny(
        (vec3){v_max(past.x, v_all(0)), v_max(past.y, v_all(0)), v_max(past.z, v_all(0))}));
}

/* From the REACH_OFFSET rows of scratch->sum to the others. */
static inline void weigh_offsets(struct scratch *scratch, const struct region *region,
                                 size_t count) {
    scratch_row *rows = scratch->sum;
    FOR_VECTORS (i, count) {
        vec3 offset = vec3_flush_tiny(vec3_load(rows[REACH_OFFSET] + i, ROW));
        vf outside = distance_outside(region, offset);
        vf weight = 1.f - v_progress(outside, v_all(region->blend));
        vu near = v_more(weight, v_all(0));
        if (region->falloff != 1)
            weight =
                v_exp2(v_max(region->falloff * v_log2(v_max(weight, v_all(TINY))), v_all(-40)));
        weight =
            v_select(v_at_most(outside, v_all(0)), v_all(1), v_keep(near, v_flush_tiny(weight)));
        vec3_store(rows[REACH_OFFSET] + i, ROW, offset);
        v_store(rows[REACH_OUTSIDE] + i, outside), v_store(rows[REACH_WEIGHT] + i, weight);
    }
}

#endif
