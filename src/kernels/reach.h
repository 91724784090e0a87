/* How far into a place or a volume each camera of a tile is. */
#ifndef SHDI_KERNEL_REACH_H
#define SHDI_KERNEL_REACH_H

#include "kernels/lanes.h"

/* The positions that distances are measured to. Each is NULL where the tile has none. */
struct listeners {
    const double *shots, *characters;
    const uint32_t *flags;
    size_t next;
    double centre[3][LANES];
};

INLINE void find_listeners(struct listeners *found, const struct table *cameras,
                           const struct region *region) {
    bool placed = table_has(cameras, WHEREABOUTS) && table_has(cameras, CHARACTER);
    found->shots = table_has(cameras, SHOT) ? doubles(cameras, SHOT, SHOT_TOLD) : NULL;
    found->characters = placed ? doubles(cameras, WHEREABOUTS, 0) : NULL;
    found->flags = placed ? words(cameras, CHARACTER, CHARACTER_FLAGS) : NULL;
    found->next = cameras->capacity;
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < LANES; i++) found->centre[axis][i] = region->position[axis];
}

/* From the region's centre to each camera's character, or else its shot, along one axis. */
INLINE vf offset_along(const struct listeners *to, size_t axis, size_t i) {
    static const double origin[LANES];
    vf offset =
        v_difference(to->shots ? to->shots + axis * to->next + i : origin, to->centre[axis]);
    if (!to->characters) return offset;
    vu placed = u_has(u_load(to->flags + i), SHD_CHARACTER_HAS_POSITION);
    return v_select(placed, v_difference(to->characters + axis * to->next + i, to->centre[axis]),
                    offset);
}

INLINE vec3 offset_of(const struct listeners *to, size_t i) {
    return (vec3){offset_along(to, 0, i), offset_along(to, 1, i), offset_along(to, 2, i)};
}

/* 0 inside the shape. */
INLINE vf distance_outside(const struct region *region, vec3 offset) {
    if (!region->is_box) return v_max(vec3_length(offset) - region->radius, v_all(0));
    quat rotation = {vec3_all(region->rotation), v_all(region->rotation[3])};
    vec3 own = quat_rotate(quat_inverse(rotation), offset);
    vec3 past =
        vec3_sub((vec3){v_abs(own.x), v_abs(own.y), v_abs(own.z)}, vec3_all(region->half_size));
    return vec3_length(vec3_tidy(
        (vec3){v_max(past.x, v_all(0)), v_max(past.y, v_all(0)), v_max(past.z, v_all(0))}));
}

static inline vf weigh_cameras(const struct lanes *lanes, const struct region *region, vec3 offset,
                               size_t i) {
    const struct table *cameras = lanes->cameras;
    scratch_row *out = lanes->scratch->sum;
    vf outside = distance_outside(region, offset);
    vf weight = 1.f - v_progress(outside, v_all(region->blend));
    vu near = v_more(weight, v_all(0));
    if (region->falloff != 1)
        weight = v_exp2(v_max(region->falloff * v_log2(v_max(weight, v_all(TINY))), v_all(-40)));
    weight = v_select(v_at_most(outside, v_all(0)), v_all(1), v_keep(near, v_tidy(weight)));
    vu tags = u_load(words(cameras, CAMERA, TAGS) + i) & region->tags; /* a free slot has none */
    vu chosen = ~u_equal(tags, u_all(0)) & u_less(u_count_from(i), u_all(lanes->count));
    vec3_store(out[REACH_OFFSET] + i, ROW, offset);
    v_store(out[REACH_OUTSIDE] + i, outside);
    return v_keep(chosen, weight);
}

/* Returns how many cameras it reaches, and lists their lanes in scratch->index. Those lanes of
 * scratch->sum say how strongly, and where the camera is. */
static inline uint32_t reach(const struct lanes *lanes, const struct region *region) {
    const struct table *cameras = lanes->cameras;
    const float *half = region->half_size;
    float size = region->is_box ? half[0] + half[1] + half[2] : region->radius;
    vf bound = v_all((size + region->blend) * 1.001f + TINY);
    float *weights = lanes->scratch->sum[REACH_WEIGHT];
    uint32_t count = 0, *reached = lanes->scratch->index, *near = lanes->scratch->fresh,
             near_count = 0;
    const uint32_t *tags = words(cameras, CAMERA, TAGS);
    struct listeners listeners;
    find_listeners(&listeners, cameras, region);
    /* Few vectors are near, and no branch could guess which: so list them first. */
    struct claim ahead = claim_ahead(lanes->scratch, lanes->count, POSITION_LOOP);
    FOR_VECTORS(i, lanes->count) {
        read_ahead(ahead, i);
        vec3 offset = offset_of(&listeners, i);
        size_t is_near = v_any(v_at_most(vec3_dot(offset, offset), bound * bound));
        prefetch((uintptr_t)(tags + i * is_near));
        near[near_count] = (uint32_t)i, near_count += (uint32_t)is_near;
    }
    for (uint32_t n = 0; n < near_count; n++) {
        size_t i = near[n];
        v_store(weights + i, weigh_cameras(lanes, region, vec3_tidy(offset_of(&listeners, i)), i));
        for (size_t lane = i; lane < i + LANES; lane++) {
            reached[count] = (uint32_t)lane;
            count += weights[lane] > 0;
        }
    }
    return count;
}

#endif
