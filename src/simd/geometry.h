/* Vectors and quaternions, one to a lane. Shudder's own axes are x forward, y right and z up. */
#ifndef SHDI_GEOMETRY_H
#define SHDI_GEOMETRY_H

#include "simd/maths.h"

typedef struct {
    vf x, y, z;
} vec3;

typedef struct {
    vec3 v;
    vf w;
} quat;

INLINE vec3 vec3_splat(const float a[3]) {
    return (vec3){v_splat(a[0]), v_splat(a[1]), v_splat(a[2])};
}
INLINE vec3 vec3_zero(void) { return (vec3){v_splat(0), v_splat(0), v_splat(0)}; }
INLINE vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE vec3 vec3_scale(vec3 a, vf k) { return (vec3){a.x * k, a.y * k, a.z * k}; }
INLINE vf vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE vf vec3_length(vec3 a) { return v_sqrt(vec3_dot(a, a)); }

INLINE vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE vec3 vec3_select(vu mask, vec3 a, vec3 b) {
    return (vec3){v_select(mask, a.x, b.x), v_select(mask, a.y, b.y), v_select(mask, a.z, b.z)};
}

INLINE vec3 vec3_keep(vu mask, vec3 a) {
    return (vec3){v_keep(mask, a.x), v_keep(mask, a.y), v_keep(mask, a.z)};
}

INLINE vec3 vec3_flush_tiny(vec3 a) {
    return (vec3){v_flush_tiny(a.x), v_flush_tiny(a.y), v_flush_tiny(a.z)};
}

/* Keeps each axis small enough to square. */
INLINE vec3 vec3_bounded(vec3 a) {
    return (vec3){v_clamp(a.x, -HUGE_NUMBER, HUGE_NUMBER), v_clamp(a.y, -HUGE_NUMBER, HUGE_NUMBER),
                  v_clamp(a.z, -HUGE_NUMBER, HUGE_NUMBER)};
}

/* Vector number `v` of three columns, or of four. */
INLINE vec3 vec3_pick(float *const columns[3], const uint32_t *index, size_t v) {
    return (vec3){v_pick(columns[0], index, v), v_pick(columns[1], index, v),
                  v_pick(columns[2], index, v)};
}

INLINE quat quat_pick(float *const columns[4], const uint32_t *index, size_t v) {
    return (quat){vec3_pick(columns, index, v), v_pick(columns[3], index, v)};
}

INLINE vec3 vec3_at(float *const columns[3], size_t v) { return vec3_pick(columns, NULL, v); }
INLINE quat quat_at(float *const columns[4], size_t v) { return quat_pick(columns, NULL, v); }

INLINE void vec3_put(float *const columns[3], size_t v, vec3 a) {
    v_put(columns[0], v, a.x);
    v_put(columns[1], v, a.y);
    v_put(columns[2], v, a.z);
}

INLINE vf quat_dot(quat a, quat b) { return vec3_dot(a.v, b.v) + a.w * b.w; }
INLINE quat quat_inverse(quat q) { return (quat){{-q.v.x, -q.v.y, -q.v.z}, q.w}; }

/* b first, then a. */
INLINE quat quat_multiply(quat a, quat b) {
    vec3 v = vec3_add(vec3_add(vec3_scale(b.v, a.w), vec3_scale(a.v, b.w)), vec3_cross(a.v, b.v));
    return (quat){v, a.w * b.w - vec3_dot(a.v, b.v)};
}

INLINE vec3 quat_rotate(quat q, vec3 a) {
    vec3 twice = vec3_cross(q.v, a);
    twice = vec3_add(twice, twice);
    return vec3_add(vec3_add(a, vec3_scale(twice, q.w)), vec3_cross(q.v, twice));
}

/* Yaw, then pitch, then roll about the camera's own axes: degrees, signed as in a pose. */
INLINE quat quat_from_angles(vf pitch, vf yaw, vf roll) {
    vf sp = v_sin_turns(pitch * (1 / 720.f)), cp = v_cos_turns(pitch * (1 / 720.f));
    vf sy = v_sin_turns(yaw * (1 / 720.f)), cy = v_cos_turns(yaw * (1 / 720.f));
    vf sr = v_sin_turns(roll * (1 / 720.f)), cr = v_cos_turns(roll * (1 / 720.f));
    vf x = sy * sp, y = cy * sp, z = sy * cp, w = cy * cp;
    return (quat){{x * cr - w * sr, -(y * cr) - z * sr, z * cr - y * sr}, w * cr + x * sr};
}

/* Tilt as a rotation vector, and back: pitch up and roll right turn against y and x. */
INLINE vec3 tilt_to_turn(vec3 tilt) { return (vec3){-tilt.z, -tilt.x, tilt.y}; }
INLINE vec3 turn_to_tilt(vec3 turn) { return (vec3){-turn.y, turn.z, -turn.x}; }

/* The yaw and pitch that look along a vector, in degrees. */
INLINE vf vec3_yaw(vec3 a) { return v_atan2(a.y, a.x) * DEGREES; }
INLINE vf vec3_pitch(vec3 a) { return v_atan2(a.z, v_sqrt(a.x * a.x + a.y * a.y)) * DEGREES; }

#endif
