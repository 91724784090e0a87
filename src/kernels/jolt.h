/* Jolts, which cameras and characters both feel.
 *
 * A burst lasts for as long as the velocity keeps leaving its old value suddenly, so a crash is the
 * same jolt at any frame rate. One that is large enough may have to wait for its verdict, since a
 * missed tick, a landing and a runner who turns round all begin as a crash does. */
#ifndef SHDI_KERNELS_JOLT_H
#define SHDI_KERNELS_JOLT_H

#include "kernels/cadence.h"

#define FASTEST_ON_FOOT 1200.f /* In cm a second. */
#define FASTEST_START 800.f    /* The speed that a runner can reach at once. */
#define SPENT (-1.f)           /* In burst.waited: the burst has had its verdict. */

/* A step's change of velocity, along the forward, right and up of the world or of a ground. */
struct velocity_change {
    vec3 was, velocity;
    vec3 acceleration; /* As it stands between samples too. */
    vf interval;       /* The seconds from `was` to `velocity`. */
    vf waited;         /* For how long before this step the change may have held. */
    vu sudden;
    vu known;     /* This step says whether the velocity is changing. */
    vu excused;   /* The change under way is no jolt, however it goes on. */
    vu level;     /* Its vertical part belongs to a landing or a jump. */
    vu riding;    /* No legs could have made it. */
    vu running;   /* The host says that it is on foot, however fast it goes. */
    vu witnessed; /* A jolt may fire in this step. */
};

INLINE vu is_sudden(const struct setting *setting, vec3 change, vf interval) {
    return v_more(vec3_length(change),
                  v_max(setting->thresholds.jolt_acceleration * interval, v_splat(TINY)));
}

/* Whether legs could have taken the velocity from one value to the other: by setting off, or by
 * turning and carrying on. A crash leaves little speed in any other direction. */
INLINE vu is_footwork(vec3 from, vec3 to) {
    vf before = vec3_length(from);
    vf after = vec3_length(to);
    vu sets_off = v_more(after, before) & v_at_most(after, v_splat(FASTEST_START));
    vu turns = v_more(after, 0.3f * before) & v_less(vec3_dot(from, to), 0.7f * before * after);
    return sets_off | turns;
}

/* Returns the lanes in which a jolt fires, and leaves its size in the burst. A verdict takes `wait`
 * seconds, but with `trusted` velocities a level crash at speed fires at once. */
static inline vu judge_burst(const struct setting *setting, const struct burst *burst, size_t v,
                             const struct velocity_change *motion, float wait, bool trusted) {
    vf size = v_at(burst->size, v);
    vf waited = v_at(burst->waited, v);
    vf enough = v_splat(MAX(setting->thresholds.jolt_speed, TINY));
    vu under_way = v_positive(size);
    vu waiting = v_positive(waited);
    vu spent = v_less(waited, v_splat(0)) | motion->excused;

    vec3 to = motion->velocity;
    vec3 from = vec3_select(under_way, vec3_at(burst->from, v), motion->was);
    from.z = v_select(motion->level, to.z, from.z);
    vec3 change = vec3_flush_tiny(vec3_bounded(vec3_sub(to, from)));
    vf distance = v_min(vec3_length(change), v_splat(HUGE_NUMBER));
    vu grows = motion->sudden &
               v_more(distance - size, setting->thresholds.jolt_acceleration * motion->interval);
    vu large = ~spent & (grows | waiting) & v_at_least(distance, enough);
    float step = MIN(setting->tick.seconds[WORLD_CLOCK], 0.05f); /* A hitch proves nothing. */
    waited = v_min(v_select(waiting, waited, motion->waited) + step, v_splat(1));

    /* A fall that goes on throughout has no part in what the legs do. */
    vf fall = v_max(v_min(from.z, to.z), v_min(v_max(from.z, to.z), v_splat(0)));
    vec3 own_from = {from.x, from.y, from.z - fall};
    vec3 own_to = {to.x, to.y, to.z - fall};
    vf fastest = v_max(vec3_length(own_from), vec3_length(own_to));
    vu on_foot = ~motion->riding & (motion->running | v_at_most(fastest, v_splat(FASTEST_ON_FOOT)));
    vu unfinished = v_more(vec3_dot(motion->acceleration, change),
                           0.25f * setting->thresholds.jolt_acceleration * distance);
    vu decided = v_at_least(waited, v_splat(wait)) & ~(on_foot & unfinished);
    if (trusted)
        decided |=
            ~on_foot & v_at_least(change.x * change.x + change.y * change.y, enough * enough);
    decided &= large & motion->witnessed;

    vu goes_on = u_select(spent, motion->sudden | motion->excused, grows | large) |
                 (under_way & ~motion->known);
    vec3_put(burst->from, v, vec3_keep(goes_on, from));
    v_put(burst->size, v, v_keep(goes_on, v_max(distance, v_splat(TINY))));
    v_put(burst->waited, v,
          v_keep(goes_on, v_select(spent | decided, v_splat(SPENT), v_keep(large, waited))));
    return decided & ~(on_foot & is_footwork(own_from, own_to));
}

#endif
