/* The soft knee: nothing changes up to the knee, and nothing ever reaches the limit. */
#ifndef SHDI_KERNEL_SQUEEZE_H
#define SHDI_KERNEL_SQUEEZE_H

#include "kernels/bus.h"

/* k + (L - k) u / sqrt(1 + u u) with u = (x - k) / (L - k), arranged so that k = L clamps. */
INLINE vf soft_knee(vf size, float knee, float limit) {
    float room = limit - knee;
    vf over = v_min(size, v_all(2 * HUGE_NUMBER)) - knee;
    vf bent = knee + over * room / v_max(v_sqrt(over * over + room * room), v_all(TINY));
    return v_min(bent, v_all(limit));
}

/* By its length, keeping its direction. */
INLINE vec3 squeeze_move(vec3 move, const struct squeeze *squeeze) {
    move = vec3_bounded(move);
    vf length = vec3_length(move);
    vu over = v_more(length, v_all(squeeze->knee[0]));
    vf gain = soft_knee(length, squeeze->knee[0], squeeze->limit[0]) / v_max(length, v_all(TINY));
    vf under = v_all(squeeze->limit[0] > 0 ? 1.f : 0.f); /* a length can underflow to 0 */
    return vec3_scale(move, v_select(over, gain, under));
}

static inline void squeeze_moves(float *x, size_t stride, size_t count,
                                 const struct squeeze *squeeze) {
    vf surely_under = v_all(squeeze->knee[0] * 0.577f); /* just under 1 / sqrt 3 */
    FOR_VECTORS(i, count) {
        vec3 move = vec3_load(x + i, stride);
        vf largest = v_max(v_max(v_abs(move.x), v_abs(move.y)), v_abs(move.z));
        if (v_any(v_more(largest, surely_under)))
            vec3_store(x + i, stride, squeeze_move(move, squeeze));
    }
}

static inline void squeeze_axis(float *cells, size_t count, float knee, float limit) {
    FOR_VECTORS(i, count) {
        vf x = v_load(cells + i);
        vu over = v_more(v_abs(x), v_all(knee));
        if (v_any(over))
            v_store(cells + i, v_select(over, v_signed(soft_knee(v_abs(x), knee, limit), x), x));
    }
}

/* `pose` is seven columns, `stride` floats apart. */
static inline void squeeze_pose(float *pose, size_t stride, uint32_t axes, size_t count,
                                const struct squeeze *squeeze) {
    if (axes & MOVE_AXES) squeeze_moves(pose, stride, count, squeeze);
    FOR_EACH_BIT(axis, axes & ~(uint32_t)MOVE_AXES) {
        squeeze_axis(pose + axis * stride, count, squeeze->knee[axis / 3],
                     squeeze->limit[axis / 3]);
    }
}

#endif
