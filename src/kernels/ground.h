/* The ground: a frame that may be tipped and may move, in which a character's own motion is
 * measured. Where the host has given none, each of these leaves its argument as it is. */
#ifndef SHDI_KERNELS_GROUND_H
#define SHDI_KERNELS_GROUND_H

#include "kernels/axes.h"

/* The shortest turn from the world's up to a host's vector, or all 0 for no turn. Upside down is a
 * roll. */
static inline quat tip_toward(const struct space *space, const float host_up[3]) {
    vec3 up = vec3_flush_tiny(to_own_axes(&space->world, vec3_splat(host_up)));
    up = vec3_flush_tiny(vec3_scale(up, 1.f / v_max(vec3_length(up), v_splat(TINY))));
    vf across = up.x * up.x + up.y * up.y;
    vu below = v_less(up.z, v_splat(0));
    vu leans = v_positive(across);
    vf w = v_select(below, across / (1.f + v_abs(up.z)), 1.f + up.z); /* Both are 1 + up.z. */
    vf scale = v_keep(leans, 1.f / v_max(v_sqrt(across + w * w), v_splat(TINY)));
    vec3 axis = {v_select(below & ~leans, v_splat(1), -up.y * scale), up.x * scale, v_splat(0)};
    return (quat){vec3_flush_tiny(axis), v_flush_tiny(w * scale)};
}

/* The up of a ground with this turn, along the world's forward, right and up. */
INLINE vec3 up_of(quat tip) { return quat_rotate(tip, (vec3){v_splat(0), v_splat(0), v_splat(1)}); }

INLINE vec3 ground_up(const struct cameras *cameras, size_t v) {
    if (!has_part(cameras, PART_GROUND)) return (vec3){v_splat(0), v_splat(0), v_splat(1)};
    return up_of(quat_at(cameras->ground.rotation, v));
}

static inline vec3 untipped(const struct ground *ground, size_t v, vec3 a) {
    return quat_rotate(quat_inverse(quat_at(ground->rotation, v)), a);
}

/* A vector along the world's forward, right and up, as one along the ground's. */
INLINE vec3 along_ground(const struct cameras *cameras, size_t v, vec3 a) {
    return has_part(cameras, PART_GROUND) ? vec3_flush_tiny(untipped(&cameras->ground, v, a)) : a;
}

/* A velocity in the world as one over the ground, and back. */
static inline vec3 over_ground(const struct ground *ground, size_t v, vec3 velocity) {
    return vec3_flush_tiny(untipped(ground, v, vec3_sub(velocity, vec3_at(ground->velocity, v))));
}

static inline vec3 over_world(const struct ground *ground, size_t v, vec3 velocity) {
    vec3 turned = quat_rotate(quat_at(ground->rotation, v), velocity);
    return vec3_flush_tiny(vec3_bounded(vec3_add(turned, vec3_at(ground->velocity, v))));
}

/* The character's velocity over its ground, or 0 if there is no character. */
INLINE vec3 own_velocity(const struct cameras *cameras, size_t v) {
    vec3 velocity = vec3_at(cameras->character.velocity, v);
    if (!has_part(cameras, PART_GROUND)) return velocity;
    return vec3_keep(u_has(u_at(cameras->character.flags, v), IS_PRESENT),
                     over_ground(&cameras->ground, v, velocity));
}

#endif
