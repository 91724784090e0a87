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

/* By its length, keeping its direction. Its axes are bounded. */
INLINE vec3 squeeze_move(vec3 move, const struct squeeze *squeeze) {
    vf length = vec3_length(move);
    vu over = v_more(length, v_all(squeeze->knee[0]));
    vf gain = soft_knee(length, squeeze->knee[0], squeeze->limit[0]) / v_max(length, v_all(TINY));
    vf under = v_all(squeeze->limit[0] > 0 ? 1.f : 0.f); /* a length can underflow to 0 */
    return vec3_scale(move, v_select(over, gain, under));
}

/* Whether any of `count` lanes is further from 0 than `size`, in columns that lie `stride` apart.
 */
INLINE bool any_past(const float *cells, size_t stride, size_t columns, size_t count, float size) {
    vu bits = u_all(0); /* a float's bits grow with its size, and integers compare in one cycle */
    FOR_VECTORS(i, count) {
        for (size_t c = 0; c < columns; c++)
            bits |= u_less(v_bits(v_all(size)), v_bits(v_abs(v_load(cells + c * stride + i))));
    }
    return v_any(bits);
}

static inline void squeeze_moves(float *x, size_t stride, size_t count,
                                 const struct squeeze *given) {
    struct squeeze squeeze = *given;
    if (!any_past(x, stride, 3, count, squeeze.knee[0] * 0.577f)) return; /* under 1 / sqrt 3 */
    vf surely_under = v_all(squeeze.knee[0] * squeeze.knee[0] * 0.999f);
    FOR_VECTORS(i, count) {
        vec3 move = vec3_bounded(vec3_load(x + i, stride));
        if (v_any(v_at_least(vec3_dot(move, move), surely_under)))
            vec3_store(x + i, stride, squeeze_move(move, &squeeze));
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
    if ((axes & TILT_AXES) == TILT_AXES &&
        !any_past(pose + PITCH * stride, stride, 3, count, squeeze->knee[1]))
        axes &= ~(uint32_t)TILT_AXES;
    FOR_EACH_BIT(axis, axes & ~(uint32_t)MOVE_AXES) {
        float *cells = pose + axis * stride, knee = squeeze->knee[axis / 3];
        if (any_past(cells, 0, 1, count, knee))
            squeeze_axis(cells, count, knee, squeeze->limit[axis / 3]);
    }
}

#endif
