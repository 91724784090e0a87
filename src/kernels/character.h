/* What a character does: its stride, its effort, and the events that they fire. */
#ifndef SHDI_KERNELS_CHARACTER_H
#define SHDI_KERNELS_CHARACTER_H

#include "kernels/footing.h"
#include "kernels/jolt.h"
#include "kernels/signals.h"

#define GAIT_RATE 8.f           /* How fast the stride eases in and out. */
#define FASTEST_STEPS 1000.f    /* A second. */
#define FOOTFALLS_LAPSE 2.f     /* The seconds after which the host's last footstep sets no pace. */
#define LONGEST_WAIT (float)DAY /* Where air time and still time stop counting. */

/* Judges a burst as someone on the ground sees it now. It is kept in the world's frame, since the
 * ground may turn or change its speed while the burst lasts. */
static inline vu judge_on_ground(const struct camera_lanes *tile, size_t v,
                                 struct velocity_change motion) {
    const struct ground *ground = &tile->cameras->ground;
    const struct burst *burst = &tile->cameras->character_burst;
    motion.was = over_ground(ground, v, motion.was);
    motion.velocity = over_ground(ground, v, motion.velocity);
    motion.acceleration = along_ground(tile->cameras, v, motion.acceleration);
    vec3_put(burst->from, v, over_ground(ground, v, vec3_at(burst->from, v)));
    vu fires = judge_burst(tile->setting, burst, v, &motion, FLAG_GRACE, true);
    vec3_put(burst->from, v,
             vec3_keep(v_positive(v_at(burst->size, v)),
                       over_world(ground, v, vec3_at(burst->from, v))));
    return fires;
}

/* Whether a vector's velocities have all held for so long that no rate or burst is left. */
INLINE bool keeps_velocity(const struct cameras *cameras, size_t v, vec3 last, vec3 velocity) {
    if (v_any(v_differ(last.x, velocity.x) | v_differ(last.y, velocity.y) |
              v_differ(last.z, velocity.z)))
        return false;
    vec3 rate = vec3_at(cameras->character.acceleration, v);
    vu left = v_bits(rate.x) | v_bits(rate.y) | v_bits(rate.z) |
              v_bits(v_at(cameras->character_burst.size, v));
    return !v_any(~u_equal(left, u_splat(0)) |
                  v_less(v_at(cameras->velocity_cadence.waited, v), v_splat(1)));
}

/* Sets the acceleration, and returns the lanes in which a jolt fires. */
INLINE vu notice_jolts(const struct camera_lanes *tile, size_t v, vu flags, vu known, vec3 last,
                       vec3 velocity) {
    const struct setting *setting = tile->setting;
    const struct character *character = &tile->cameras->character;
    const struct burst *burst = &tile->cameras->character_burst;
    vec3 change = vec3_keep(known, vec3_flush_tiny(vec3_sub(velocity, last)));
    vec3 acceleration = vec3_keep(known, vec3_at(character->acceleration, v));
    struct sample sample =
        take_sample(&tile->cameras->velocity_cadence, v, vec3_length(change),
                    vec3_length(acceleration), u_splat(0), setting->tick.seconds[WORLD_CLOCK]);
    acceleration = rate_after(&sample, change, acceleration);
    vec3_put(character->acceleration, v, acceleration);

    vu level = u_has(flags, NEAR_GROUND);
    change = along_ground(tile->cameras, v, change);
    change.z = v_keep(~level, change.z);
    vu sudden = is_sudden(setting, change, sample.interval);
    if (SHORTCUT(!v_any(sudden | v_positive(v_at(burst->size, v))))) return u_splat(0);
    struct velocity_change judged = {
        .was = last,
        .velocity = velocity,
        .acceleration = acceleration,
        .interval = sample.interval,
        .sudden = sudden,
        .known = sample.fresh | sample.stopped | ~known,
        .excused = ~known & v_positive(v_at(burst->waited, v)),
        .level = level,
        .riding = u_has(flags, SHD_CHARACTER_RIDING),
        .running = ~u_lacks(flags, SHD_CHARACTER_SPRINTING | HOST_STEPS),
        .witnessed = known,
    };
    if (has_part(tile->cameras, PART_GROUND)) return judge_on_ground(tile, v, judged);
    return judge_burst(setting, burst, v, &judged, FLAG_GRACE, true);
}

/* Notes what the ground adds to the vertical speed of some lanes, and returns what it added before.
 */
INLINE vf exchange_lift(const struct cameras *cameras, size_t v, vu lanes, vf own_rise) {
    vf was = v_at(cameras->ground.last_lift, v);
    vf lift = v_flush_tiny(own_rise - v_at(cameras->character.velocity[UP], v));
    v_put(cameras->ground.last_lift, v, v_select(lanes, lift, was));
    return was;
}

/* Returns the events of what changed since the last step: landing, jumping, crouching, standing
 * and jolts. Nothing that changes with a cut counts, and boarding a vehicle is no jolt. */
INLINE vu notice_changes(const struct camera_lanes *tile, size_t v, vu *flags, vf own_rise) {
    const struct character *character = &tile->cameras->character;
    vec3 velocity = vec3_at(character->velocity, v);
    vu known = u_has(*flags, IS_PRESENT | WAS_PRESENT) & ~has_cut(tile->cameras, NULL, v);
    vu crouching = u_has(*flags, SHD_CHARACTER_CROUCHING);
    vu ducked = known & (crouching ^ u_has(*flags, WAS_CROUCHING));
    vec3 last = vec3_at(character->last_velocity, v);
    vec3_put(character->last_velocity, v, velocity);
    vf last_rise = last.z;
    if (has_part(tile->cameras, PART_GROUND))
        last_rise += exchange_lift(tile->cameras, v, u_mask_if(true), own_rise);
    vu fired = find_footing(tile->setting, character, v, flags, known, last_rise, own_rise);
    vu boards =
        u_equal(*flags & (SHD_CHARACTER_RIDING | WAS_RIDING), u_splat(SHD_CHARACTER_RIDING));
    if (!SHORTCUT(keeps_velocity(tile->cameras, v, last, velocity)))
        fired |=
            notice_jolts(tile, v, *flags, known & ~boards, last, velocity) & FIRED_CHARACTER_JOLT;
    return fired | (ducked & u_select(crouching, u_splat(FIRED_CROUCH), u_splat(FIRED_STAND)));
}

/* The flags that the next step will compare with. */
INLINE vu remember_flags(vu flags, vu noticed) {
    vu past = (u_has(flags, IS_PRESENT) & WAS_PRESENT) |
              (u_has(flags, SHD_CHARACTER_CROUCHING) & WAS_CROUCHING) |
              (u_has(flags, SHD_CHARACTER_RIDING) & WAS_RIDING);
    return u_select(noticed & (WAS_PRESENT | WAS_CROUCHING | WAS_RIDING), past, flags);
}

/* The steps a second at this speed, or the pace that the host's footsteps set where it sends them.
 */
INLINE vf pace_at(const struct camera_lanes *tile, size_t v, vu flags, vf speed) {
    const shd_thresholds_def *limits = &tile->setting->thresholds;
    vf length = limits->step_length + limits->step_time * speed;
    vf pace = v_flush_tiny(v_min(speed / v_max(length, v_splat(TINY)), v_splat(FASTEST_STEPS)));
    if (!has_part(tile->cameras, PART_FOOTFALL)) return pace;
    const struct footfall *footfall = &tile->cameras->footfall;
    vu paced = u_has(flags, HOST_STEPS) & v_positive(v_at(footfall->rate, v));
    vf waited =
        v_keep(paced, v_min(v_at(footfall->since, v) + tile->setting->tick.seconds[WORLD_CLOCK],
                            v_splat(LONGEST_WAIT)));
    v_put(footfall->since, v, waited);
    return v_select(paced & v_less(waited, v_splat(FOOTFALLS_LAPSE)), v_at(footfall->rate, v),
                    pace);
}

/* Eases the stride's weight, and returns its rate. When the walk ends the stride coasts to a halt
 * with its weight, so that a bob never stops dead. */
INLINE vf ease_gait(const struct stride *stride, size_t v, struct easing easing, vu walking,
                    vf pace, float per_step) {
    vf gait = v_at(stride->gait, v);
    vf eased =
        ease_ends(easing, stride->gait_before, stride->gait, v, gait, v_keep(walking, v_splat(1)));
    pace = v_select(walking, pace, v_at(stride->pace, v));
    vf rate = v_select(walking, pace,
                       v_flush_tiny(pace * v_clamp((gait - eased) * (per_step / GAIT_RATE), 0, 1)));
    v_put(stride->pace, v, pace);
    v_put(stride->rate, v, rate);
    return rate;
}

/* Moves the stride on, and returns how many footsteps fall in this step, up to the 8 that fire. */
INLINE vu take_steps(const struct stride *stride, size_t v, vf steps) {
    vf phase = v_min(v_at(stride->phase, v) + steps, v_splat(1e9f));
    vu landed = v_to_int(phase);
    v_put(stride->phase, v, phase - v_from_int(landed));
    u_put(stride->steps, v, u_at(stride->steps, v) + landed);
    return v_to_int(v_clamp(phase, 0, SHD_MAX_FIRINGS));
}

INLINE void count_while(float *time, size_t v, vu condition, float seconds) {
    v_put(time, v, v_keep(condition, v_min(v_at(time, v) + seconds, v_splat(LONGEST_WAIT))));
}

/* Effort, air time and still time. */
INLINE void keep_time(const struct character *character, size_t v, vu flags, vu moving,
                      float seconds) {
    vu airborne =
        u_has(flags, IS_PRESENT) & u_lacks(flags, SHD_CHARACTER_GROUNDED | SHD_CHARACTER_SWIMMING);
    vf effort =
        v_at(character->effort, v) + v_select(u_has(flags, SHD_CHARACTER_SPRINTING) & moving,
                                              v_splat(seconds / 8), v_splat(-seconds / 12));
    v_put(character->effort, v,
          v_keep(v_at_least(effort, v_splat(TINY)), v_min(effort, v_splat(1))));
    count_while(character->air_time, v, airborne, seconds);
    count_while(character->still_time, v,
                u_has(flags, IS_PRESENT) & ~moving & (~airborne | u_has(flags, IS_SKIPPING)),
                seconds);
}

/* What changes during a pause is noticed when time runs again. */
static inline void sense_characters(const struct camera_lanes *tile) {
    const struct setting *setting = tile->setting;
    const struct cameras *cameras = tile->cameras;
    const struct character *character = &cameras->character;
    float seconds = setting->tick.seconds[WORLD_CLOCK];
    float per_step = per_second(setting);
    struct easing gait = easing_over(&setting->tick, WORLD_CLOCK, GAIT_RATE, GAIT_RATE);
    FOR_VECTORS (v, tile->count) {
        vu flags = u_at(character->flags, v);
        vec3 velocity = own_velocity(cameras, v);
        vu noticed = u_mask_if(seconds > 0) | u_lacks(flags, WAS_PRESENT);
        vu fired = u_splat(0);
        if (seconds > 0) {
            fired = notice_changes(tile, v, &flags, velocity.z);
        } else {
            vec3_put(character->last_velocity, v,
                     vec3_select(noticed, vec3_at(character->velocity, v),
                                 vec3_at(character->last_velocity, v)));
            if (has_part(cameras, PART_GROUND)) exchange_lift(cameras, v, noticed, velocity.z);
            flags |= noticed & u_has(flags, SHD_CHARACTER_GROUNDED) & WAS_GROUNDED;
        }
        vf speed = ground_speed(velocity);
        vu moving = v_more(speed, v_splat(setting->thresholds.walk_speed));
        vu walking = moving & has_footing(flags) &
                     u_lacks(flags, SHD_CHARACTER_SWIMMING | SHD_CHARACTER_RIDING);
        u_put(character->flags, v,
              u_select(u_splat(IS_WALKING | IS_MOVING),
                       (walking & IS_WALKING) | (moving & IS_MOVING),
                       remember_flags(flags, noticed)));
        keep_time(character, v, flags, moving, seconds);

        vf rate =
            ease_gait(&cameras->stride, v, gait, walking, pace_at(tile, v, flags, speed), per_step);
        fired |=
            take_steps(&cameras->stride, v, rate * seconds) & walking & u_lacks(flags, HOST_STEPS);
        u_put(cameras->identity.status, v, u_at(cameras->identity.status, v) | fired);
    }
}

static inline void sense_headings(const struct camera_lanes *tile) {
    const struct heading *heading = &tile->cameras->heading;
    float seconds = tile->setting->tick.seconds[WORLD_CLOCK];
    FOR_VECTORS (v, tile->count) {
        vu given = character_is(tile->cameras, SHD_CHARACTER_HAS_HEADING, v);
        vf turn = v_at(heading->angle, v) - v_at(heading->last_angle, v);
        turn -= 360.f * v_round(turn * (1 / 360.f));
        turn = v_keep(given & u_has(u_at(heading->was_given, v), 1), v_flush_tiny(turn));
        if (seconds > 0)
            follow_number(&tile->cameras->heading_cadence, heading->rate, v, turn,
                          given & has_cut(tile->cameras, NULL, v), seconds);
        v_put(heading->last_angle, v, v_at(heading->angle, v));
        u_put(heading->was_given, v, given & 1u);
    }
}

static inline void drain_trauma(const struct camera_lanes *tile) {
    float *trauma = tile->cameras->mood.trauma;
    FOR_VECTORS (v, tile->count) {
        vf left = v_at(trauma, v) - tile->setting->tick.seconds[WORLD_CLOCK];
        v_put(trauma, v,
              v_keep(v_more(left, v_splat(1e-6f)), left)); /* What rounding leaves is 0. */
    }
}

#endif
