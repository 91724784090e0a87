#include "state/reach.h"

#include "simd/geometry.h"

static quat rotation_of(const struct region *region) {
    return (quat){vec3_splat(region->rotation), region->rotation[3]};
}

/* It is 0 inside the shape. */
static float distance_outside(const struct region *region, vec3 offset) {
    if (!region->is_box) return v_max(vec3_length(offset) - region->radius, 0);
    vec3 own = quat_rotate(quat_inverse(rotation_of(region)), offset);
    vec3 past =
        vec3_sub((vec3){v_abs(own.x), v_abs(own.y), v_abs(own.z)}, vec3_splat(region->half_size));
    return vec3_length(
        vec3_flush_tiny((vec3){v_max(past.x, 0), v_max(past.y, 0), v_max(past.z, 0)}));
}

struct reached shdi_reach(const struct region *region, const struct tile *tile, uint32_t lane) {
    struct reached reached = {.slot = tile->index * TILE + lane};
    for (size_t axis = 0; axis < 3; axis++)
        reached.offset[axis] =
            flush_tiny((float)(position_of(&tile->cameras, lane, axis) - region->position[axis]));
    reached.outside = distance_outside(region, vec3_splat(reached.offset));
    float left = 1 - v_progress(reached.outside, region->blend);
    if (!(tile->cameras.identity.tags[lane] & region->tags))
        return reached; /* A free slot has none. */
    if (reached.outside <= 0) {
        reached.weight = 1;
    } else if (left > 0) {
        reached.weight = flush_tiny(
            region->falloff == 1 ? left
                                 : v_exp2(v_max(region->falloff * v_log2(v_max(left, TINY)), -40)));
    }
    return reached;
}

struct bounds shdi_bounds_of(const struct region *region) {
    const float *half = region->half_size;
    struct bounds bounds;
    for (size_t axis = 0; axis < 3; axis++) {
        vec3 along =
            quat_rotate(quat_inverse(rotation_of(region)), (vec3){axis == 0, axis == 1, axis == 2});
        double size = region->radius;
        if (region->is_box)
            size = (fabs(along.x) + 1e-4) * half[0] + (fabs(along.y) + 1e-4) * half[1] +
                   (fabs(along.z) + 1e-4) * half[2];
        size = SHORTCUT(true) ? (size + region->blend) * 1.001 + 4 * TINY : 4 * FARTHEST;
        bounds.low[axis] = (float)(region->position[axis] - size);
        bounds.high[axis] = (float)(region->position[axis] + size);
    }
    return bounds;
}
