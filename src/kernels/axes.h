/* Between the host's axes and our own, and what a shot's rotation is at a moment. */
#ifndef SHDI_KERNELS_AXES_H
#define SHDI_KERNELS_AXES_H

#include "kernels/backend.h"
#include "simd/geometry.h"

/* A vector along the host's axes as forward, right and up, and back. */
INLINE vec3 to_own_axes(const struct basis *basis, vec3 a) {
    vf host[3] = {a.x, a.y, a.z};
    return (vec3){host[basis->axis[0]] * basis->sign[0], host[basis->axis[1]] * basis->sign[1],
                  host[basis->axis[2]] * basis->sign[2]};
}

INLINE vec3 to_host_axes(const struct basis *basis, vec3 a) {
    vf host[3];
    host[basis->axis[0]] = a.x * basis->sign[0];
    host[basis->axis[1]] = a.y * basis->sign[1];
    host[basis->axis[2]] = a.z * basis->sign[2];
    return (vec3){host[0], host[1], host[2]};
}

/* A rotation about our axes as one about the host's. */
INLINE quat host_rotation(const struct space *space, const struct basis *basis, quat q) {
    return (quat){to_host_axes(basis, vec3_scale(q.v, v_splat(space->handed))), q.w};
}

/* A world vector as a camera with this rotation sees it. */
INLINE vec3 seen_from(const struct space *space, quat rotation, vec3 a) {
    return to_own_axes(&space->camera, quat_rotate(quat_inverse(rotation), a));
}

/* The turn between two rotations about the camera's own axes, as a rotation vector in degrees. */
static inline vec3 turn_between(const struct space *space, quat before, quat after) {
    quat turn = quat_multiply(quat_inverse(before), after);
    vec3 axis = vec3_flush_tiny(turn.v);
    vf sine = vec3_length(axis);
    vf angle = v_atan2(sine, v_abs(turn.w)) * (2 * DEGREES);
    vf scale = angle / v_max(sine, v_splat(TINY)) * space->handed;
    return to_own_axes(&space->camera,
                       vec3_scale(axis, v_select(v_less(turn.w, v_splat(-TINY)), -scale, scale)));
}

/* The short way between the step's two rotations; exactly that rotation if they are the same. */
INLINE quat rotation_between(quat a, quat b, float fraction) {
    vf sign = v_select(v_less(quat_dot(a, b), v_splat(-TINY)), v_splat(-1), v_splat(1));
    quat way = {vec3_sub(vec3_scale(b.v, sign), a.v), b.w * sign - a.w};
    quat q = {vec3_add(a.v, vec3_scale(way.v, v_splat(fraction))), a.w + way.w * fraction};
    vf length = v_sqrt(v_max(quat_dot(q, q), v_splat(TINY)));
    vf scale = v_select(v_positive(quat_dot(way, way)), 1.f / length, v_splat(1));
    return (quat){vec3_scale(q.v, scale), q.w * scale};
}

/* The shot's rotation at the moment, of the cameras that `index` lists or of all in order. */
static inline quat rotation_now(const struct camera_lanes *tile, const uint32_t *index, size_t v) {
    const struct shot *shots = tile->cameras->shots;
    float fraction = tile->moment->fraction;
    quat end = quat_pick(shots[fraction == 0 ? PREVIOUS : CURRENT].rotation, index, v);
    if (fraction == 0 || fraction == 1) return end;
    return rotation_between(quat_pick(shots[PREVIOUS].rotation, index, v), end, fraction);
}

#endif
