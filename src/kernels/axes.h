/* Between the host's axes and our own, and what a shot's rotation is at a moment. */
#ifndef SHDI_KERNELS_AXES_H
#define SHDI_KERNELS_AXES_H

#include "kernels/easing.h"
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

/* Takes in one of the host's rotations. One that is a unit already keeps its bits. */
INLINE void make_unit(vf q[4]) {
    for (size_t k = 0; k < 4; k++) q[k] = v_flush_tiny(q[k]);
    vf square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    vu off = v_more(v_abs(square - 1.f), v_splat(1e-6f));
    vf scale = v_any(off) ? v_select(off, 1.f / v_sqrt(square), v_splat(1)) : v_splat(1);
    for (size_t k = 0; k < 4; k++) q[k] *= scale;
}

/* Whether the host has just flagged a cut, for the cameras that `index` lists or for all in order.
 */
INLINE vu has_cut(const struct cameras *cameras, const uint32_t *index, size_t v) {
    return u_has(u_pick(cameras->identity.status, index, v), CAMERA_CUT);
}

/* One of a camera's own axes, along the world's forward, right and up. */
INLINE vec3 in_world(const struct space *space, quat rotation, vec3 axis) {
    return to_own_axes(&space->world, quat_rotate(rotation, to_host_axes(&space->camera, axis)));
}

INLINE vec3 line_of_sight(const struct space *space, quat rotation) {
    return in_world(space, rotation, (vec3){v_splat(1), v_splat(0), v_splat(0)});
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

/* The yaw for 0, and the pitch for 1. */
INLINE vf aim_now(const struct camera_lanes *tile, size_t which, const uint32_t *index, size_t v) {
    const struct aim *aim = &tile->cameras->aim;
    return eased_at(aim->before[which], aim->after[which], index, v, tile->moment->fraction);
}

/* A rotation, turned by yaw, pitch and roll about the camera's own axes. */
INLINE quat tilted(const struct space *space, quat rotation, vf pitch, vf yaw, vf roll) {
    return quat_multiply(rotation,
                         host_rotation(space, &space->camera, quat_from_angles(pitch, yaw, roll)));
}

/* A shot's rotation, turned by its aim as that is at the moment. */
static inline quat aimed(const struct camera_lanes *tile, quat shot, const uint32_t *index,
                         size_t v) {
    return tilted(tile->setting->space, shot, aim_now(tile, 1, index, v),
                  aim_now(tile, 0, index, v), v_splat(0));
}

INLINE bool tile_aims(const struct camera_lanes *tile) {
    return has_part(tile->cameras, PART_AIM) && !tile->setting->space->flat;
}

/* The rotation in whose frame a pose is applied at the moment. */
INLINE quat view_rotation(const struct camera_lanes *tile, const uint32_t *index, size_t v) {
    quat shot = rotation_now(tile, index, v);
    return tile_aims(tile) ? aimed(tile, shot, index, v) : shot;
}

#endif
