/* Searches over columns, which find the few rows that the scalar code has to visit. */
#ifndef SHDI_KERNELS_SEARCH_H
#define SHDI_KERNELS_SEARCH_H

#include "kernels/easing.h"
#include "kernels/grid.h"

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
    FIND(found, count, ~u_lacks(u_at(column, v), mask));
}

static inline void find_at_most(const float *column, uint32_t count, float most, uint64_t *found) {
    FIND(found, count, v_at_most(v_at(column, v), v_splat(most)));
}

static inline void find_ended(const struct play_lanes *plays, struct instant by, uint64_t *found) {
    const uint32_t *seconds = plays->plays->ending.seconds + plays->first;
    const uint32_t *counts = plays->plays->ending.counts + plays->first;
    const uint32_t *flags = plays->plays->play.flags + plays->first;
    FIND(found, plays->count,
         has_come(u_at(seconds, v), u_at(counts, v), by) & u_lacks(u_at(flags, v), PLAY_HOLE));
}

/* Writes each camera's location, takes how far it has moved from its clearance, and returns the box
 * around those that are in use. Rounding to a float keeps the order of positions, so a box of
 * floats misses no camera. */
static inline struct bounds locate(const struct camera_lanes *tile) {
    const struct cameras *cameras = tile->cameras;
    const struct identity *identity = &cameras->identity;
    vf low[3] = {v_splat(FLT_MAX), v_splat(FLT_MAX), v_splat(FLT_MAX)};
    vf high[3] = {-low[0], -low[1], -low[2]};
    FOR_VECTORS (v, tile->count) {
        vu placed = u_has(u_at(cameras->character.flags, v), SHD_CHARACTER_HAS_POSITION);
        vu live = u_has(u_at(identity->generation, v), 1);
        vf moved = v_splat(0);
        for (size_t axis = 0; axis < 3; axis++) {
            vf x = v_select(placed, v_narrow(cameras->placement.position[axis] + v * LANES),
                            v_narrow(cameras->shots[PENDING].position[axis] + v * LANES));
            moved = v_larger_size(moved, v_abs(x - v_at(identity->location[axis], v)));
            v_put(identity->location[axis], v, x);
            low[axis] = v_min(low[axis], v_select(live, x, v_splat(FLT_MAX)));
            high[axis] = v_max(high[axis], v_select(live, x, v_splat(-FLT_MAX)));
        }
        /* The factor keeps rounding on the safe side. */
        v_put(identity->clearance, v,
              v_flush_tiny(v_max(v_at(identity->clearance, v) * 0.9999f - moved, v_splat(0))));
    }
    struct bounds bounds;
    for (size_t axis = 0; axis < 3; axis++) {
        bounds.low[axis] = least_lane(low[axis], tile->count);
        bounds.high[axis] = -least_lane(-high[axis], tile->count);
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
                               uint64_t *found) {
    FIND(found, tile->count, is_within(box, vec3_at(tile->cameras->identity.location, v)));
}

static inline void find_strayed(const struct camera_lanes *tile, const uint32_t *filed,
                                uint32_t level, uint64_t *found) {
    FIND(found, tile->count,
         ~u_equal(hash_at(vec3_at(tile->cameras->identity.location, v), level), u_at(filed, v)));
}

#endif
