/* Searches over columns, which find the few rows that the scalar code has to visit. */
#ifndef SHDI_KERNELS_SEARCH_H
#define SHDI_KERNELS_SEARCH_H

#include "kernels/easing.h"
#include "simd/geometry.h"

/* Sets a bit for each row below `count` at which `mask`, an expression in the vector `v`, is set.
 */
#define FIND(found, count, mask)                                                                   \
    for (uint32_t first = 0; first < (count); first += 64) {                                       \
        uint32_t rows = MIN((count)-first, 64);                                                    \
        uint64_t bits = 0;                                                                         \
        FOR_VECTORS (k, rows) {                                                                    \
            size_t v = first / LANES + k;                                                          \
            bits |= (uint64_t)v_mask_bits(mask) << k * LANES;                                      \
        }                                                                                          \
        (found)[first / 64] |= bits & UINT64_MAX >> (64 - rows);                                   \
    }

static inline void find_flagged(const uint32_t *column, uint32_t count, uint32_t mask,
                                uint64_t *found) {
    FIND(found, count, ~u_lacks(u_at(column, v), mask))
}

static inline void find_at_most(const float *column, uint32_t count, float most, uint64_t *found) {
    FIND(found, count, v_at_most(v_at(column, v), v_splat(most)))
}

static inline void find_ended(const struct play_lanes *plays, struct instant by, uint64_t *found) {
    const uint32_t *seconds = plays->plays->ending.seconds + plays->first;
    const uint32_t *counts = plays->plays->ending.counts + plays->first;
    const uint32_t *flags = plays->plays->play.flags + plays->first;
    FIND(found, plays->count,
         has_come(u_at(seconds, v), u_at(counts, v), by) & u_lacks(u_at(flags, v), PLAY_HOLE))
}

/* Writes each camera's location, and returns the box around those that are in use. Rounding to a
 * float keeps the order of positions, so a box of floats misses no camera. */
static inline struct bounds locate(const struct camera_lanes *tile) {
    const struct cameras *cameras = tile->cameras;
    struct bounds bounds;
    for (size_t axis = 0; axis < 3; axis++) {
        vf low = v_splat(FLT_MAX);
        vf high = v_splat(-FLT_MAX);
        FOR_VECTORS (v, tile->count) {
            vu placed = u_has(u_at(cameras->character.flags, v), SHD_CHARACTER_HAS_POSITION);
            vu live = u_has(u_at(cameras->identity.generation, v), 1);
            vf x = v_select(placed, v_narrow(cameras->placement.position[axis] + v * LANES),
                            v_narrow(cameras->shots[PENDING].position[axis] + v * LANES));
            v_put(cameras->identity.location[axis], v, x);
            low = v_min(low, v_select(live, x, low));
            high = v_max(high, v_select(live, x, high));
        }
        bounds.low[axis] = FLT_MAX;
        bounds.high[axis] = -FLT_MAX;
        for (size_t lane = 0; lane < MIN(LANES, tile->count); lane++) {
            bounds.low[axis] = MIN(bounds.low[axis], *v_lane(&low, lane));
            bounds.high[axis] = MAX(bounds.high[axis], *v_lane(&high, lane));
        }
    }
    return bounds;
}

INLINE vu is_within(const struct bounds *box, vec3 at) {
    vec3 low = vec3_splat(box->low);
    vec3 high = vec3_splat(box->high);
    return v_at_least(at.x, low.x) & v_at_most(at.x, high.x) & v_at_least(at.y, low.y) &
           v_at_most(at.y, high.y) & v_at_least(at.z, low.z) & v_at_most(at.z, high.z);
}

static inline void find_within(const struct camera_lanes *tile, const struct bounds *box,
                               uint64_t *found){
    FIND(found, tile->count, is_within(box, vec3_at(tile->cameras->identity.location, v)))}

/* The cells of level n are 2^n units wide. The number never falls as the location rises. */
INLINE vu cell_along(vf location, uint32_t level) {
    return v_to_int(
        v_round(v_clamp(location * v_from_bits(u_splat((127 - level) << 23)), -4e6f, 4e6f)));
}

INLINE vu bucket_of(vu x, vu y, vu z, uint32_t level, uint32_t mask) {
    return (x * 0x9e3779b1u + y * 0x85ebca77u + z * 0xc2b2ae3du + level * 0x27d4eb2fu) >> 14 & mask;
}

INLINE vu bucket_at(vec3 at, uint32_t level, uint32_t mask) {
    return bucket_of(cell_along(at.x, level), cell_along(at.y, level), cell_along(at.z, level),
                     level, mask);
}

INLINE vu is_in_grid(const struct camera_lanes *tile, const struct volume_grid *grid,
                     uint32_t level, uint32_t *buckets, size_t v) {
    u_put(buckets, v, bucket_at(vec3_at(tile->cameras->identity.location, v), level, grid->mask));
    return ~u_equal(u_pick(grid->starts, buckets, v), u_pick(grid->starts + 1, buckets, v));
}

static inline void find_in_grid(const struct camera_lanes *tile, const struct volume_grid *grid,
                                uint32_t level, uint32_t *buckets, uint64_t *found) {
    FIND(found, tile->count, is_in_grid(tile, grid, level, buckets, v))
}

#endif
