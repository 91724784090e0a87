/* What successive shots say: velocity, acceleration, rates of turn and zoom, jolts and whip pans.
 */
#ifndef SHDI_KERNELS_SHOTS_H
#define SHDI_KERNELS_SHOTS_H

#include "kernels/axes.h"
#include "kernels/jolt.h"

#define CUT_LASTS 0.0495f    /* The seconds in which a host on a slow tick catches up with a cut. */
#define SHOT_JOLT_WAIT 0.06f /* It is longer than the slowest tick. */

INLINE void copy_cells(void *to, const void *from, size_t size, size_t first, size_t count) {
    memcpy(strided(to, size, first), strided(from, size, first), size * count);
}

INLINE void copy_shots(const struct cameras *cameras, enum shot_copy to, enum shot_copy from,
                       size_t first, size_t count) {
    const struct shot *shots = cameras->shots;
    for (size_t k = 0; k < 3; k++)
        copy_cells(shots[to].position[k], shots[from].position[k], sizeof(double), first, count);
    for (size_t k = 0; k < 4; k++)
        copy_cells(shots[to].rotation[k], shots[from].rotation[k], sizeof(float), first, count);
    copy_cells(shots[to].fov, shots[from].fov, sizeof(float), first, count);
    if (!has_part(cameras, PART_SUBJECT)) return;
    for (size_t k = 0; k < 3; k++)
        copy_cells(cameras->subjects[to].offset[k], cameras->subjects[from].offset[k],
                   sizeof(float), first, count);
}

/* It subtracts in doubles, so that a camera far from the origin moves as smoothly as one at it. */
INLINE vf travel_along(const struct cameras *cameras, size_t axis, size_t v) {
    return v_difference(cameras->shots[CURRENT].position[axis] + v * LANES,
                        cameras->shots[PREVIOUS].position[axis] + v * LANES);
}

/* A tick that is faster than the frames, and has not been found yet, makes the speed ripple. So a
 * burst starts from whichever of the last two speeds is nearer to the new one, and one that swings
 * to the other side of its start waits anew. `former` is the earlier of those speeds. */
INLINE void discount_ripple(const struct burst *burst, size_t v, struct velocity_change *motion,
                            vf former) {
    vec3 from = vec3_at(burst->from, v);
    vf agreement = vec3_dot(vec3_sub(motion->was, from), vec3_sub(motion->velocity, from));
    vu swings = v_positive(v_at(burst->waited, v)) & v_less(agreement, v_splat(-TINY));
    v_put(burst->waited, v, v_select(swings, v_splat(TINY), v_at(burst->waited, v)));

    vf last = vec3_length(motion->was);
    vf speed = vec3_length(motion->velocity);
    vu was_odd =
        v_less(v_abs(speed - former), v_abs(speed - last) / 2.f) & v_less(former, 4.f * last);
    vec3 earlier = vec3_scale(motion->was, former / v_max(last, v_splat(TINY)));
    motion->was = vec3_select(was_odd, vec3_flush_tiny(earlier), motion->was);
}

/* Sets the velocity and the acceleration, and returns the lanes in which a jolt fires. A camera
 * that sets off from rest, or is given no more shots, is on a path that starts or ends. */
INLINE vu follow_travel(const struct camera_lanes *tile, size_t v, vu cut, vu given, float step) {
    const struct setting *setting = tile->setting;
    const struct cameras *cameras = tile->cameras;
    const struct motion *motion = &cameras->motion;
    const struct burst *burst = &cameras->shot_burst;
    vec3 travel = {travel_along(cameras, 0, v), travel_along(cameras, 1, v),
                   travel_along(cameras, 2, v)};
    travel = vec3_scale(vec3_flush_tiny(travel), v_splat(setting->space->cm));
    vec3 was = vec3_at(motion->velocity, v);
    vf speed = vec3_length(was);
    const struct cadence *cadence = &cameras->shot_cadences[TRAVEL_STREAM];
    vf former = v_at(cadence->former, v);
    struct sample sample = take_sample(cadence, v, vec3_length(travel), speed, cut, step);
    vec3 velocity = rate_after(&sample, travel, was);
    vec3_put(motion->velocity, v, velocity);

    was = vec3_scale(was, sample.correction);
    vec3 change = vec3_keep(~sample.unrelated, vec3_sub(velocity, was));
    vec3 acceleration =
        rate_after(&sample, change, vec3_keep(~cut, vec3_at(motion->acceleration, v)));
    vec3_put(motion->acceleration, v, acceleration);

    vu sudden = is_sudden(setting, change, sample.interval);
    vu under_way = v_positive(v_at(burst->size, v));
    if (SHORTCUT(!v_any(sudden | under_way | sample.unrelated))) return u_splat(0);

    const struct basis *world = &setting->space->world;
    vu starts = sudden & ~under_way & ~v_positive(speed);
    vu ends = v_positive(v_at(burst->waited, v)) & ~given &
              v_more(sample.waited, v_splat(2 * SLOWEST_TICK));
    struct velocity_change judged = {
        .was = to_own_axes(world, vec3_flush_tiny(vec3_bounded(was))),
        .velocity = to_own_axes(world, velocity),
        .acceleration = to_own_axes(world, vec3_keep(~sample.stopped, acceleration)),
        .interval = sample.interval,
        .waited = sample.waited,
        .sudden = sudden,
        .known = (sample.fresh & ~sample.misfit) | sample.stopped | sudden,
        .excused = sample.unrelated | starts | ends,
        .witnessed = given,
    };
    discount_ripple(burst, v, &judged, former);
    return judge_burst(setting, burst, v, &judged, SHOT_JOLT_WAIT, false);
}

/* The turn between two rotations about the camera's own axes, as a rotation vector in degrees. */
INLINE vec3 turn_between(quat before, quat after) {
    quat turn = quat_multiply(quat_inverse(before), after);
    vec3 axis = vec3_flush_tiny(turn.v);
    vf square = vec3_dot(axis, axis);
    vf scale =
        1.f + square * (1 / 6.f + square * (3 / 40.f)); /* This is asin(x) / x for a small x. */
    vu large = v_more(square, v_splat(0.01f));
    if (!SHORTCUT(!v_any(large))) {
        vf sine = v_sqrt(square);
        scale = v_select(large, v_atan2(sine, v_abs(turn.w)) / v_max(sine, v_splat(TINY)), scale);
    }
    scale *= 2 * DEGREES;
    return vec3_scale(axis, v_select(v_less(turn.w, v_splat(-TINY)), -scale, scale));
}

/* Sets the rate of turn. A whip pan fires once as that passes the threshold, and again only after
 * it has slowed to half. A rate that only the clock vouches for must agree with the one before. */
INLINE vu follow_turn(const struct camera_lanes *tile, size_t v, vu cut, float step) {
    const shd_thresholds_def *limits = &tile->setting->thresholds;
    const struct cameras *cameras = tile->cameras;
    const struct cadence *cadence = &cameras->shot_cadences[TURN_STREAM];
    vec3 turn = turn_between(quat_at(cameras->shots[PREVIOUS].rotation, v),
                             quat_at(cameras->shots[CURRENT].rotation, v));
    vec3 was = vec3_at(cameras->motion.turn_rate, v);
    vf last = vec3_length(was);
    vf angle = vec3_length(turn);
    struct sample sample = take_sample(cadence, v, angle, last, cut, step);
    vec3_put(cameras->motion.turn_rate, v, rate_after(&sample, turn, was));

    vf whip = v_at(cameras->motion.whip, v);
    vu turning = sample.fresh & v_more(angle, limits->whip_pan_rate / 2 * sample.interval);
    if (SHORTCUT(!v_any(turning | v_positive(whip)))) return u_splat(0);

    vf rate = angle / sample.interval;
    vf threshold = v_splat(limits->whip_pan_rate);
    vu fires = turning & ~v_positive(whip) & v_at_least(rate, threshold);
    if (step < SLOWEST_TICK) {
        fires &= sample.by_ticks | v_at_least(1.25f * last, rate) | v_at_least(last, threshold);
        fires &= v_at_least(rate * certainty(cadence, v, step), threshold);
    }
    vu goes_on = turning | ~(sample.fresh | sample.stopped);
    vf strength = v_max(v_progress(rate, v_splat(limits->whip_pan_full_at)), v_splat(TINY));
    v_put(cameras->motion.whip, v, v_select(fires, strength, v_keep(goes_on, whip)));
    return fires;
}

/* Returns the lanes in which the host has just flagged a cut. */
INLINE vu time_cuts(const struct motion *motion, size_t v, vu flagged, float step) {
    vf left = v_at(motion->cut_left, v);
    vu fresh = flagged | v_positive(left);
    if (SHORTCUT(!v_any(fresh))) return fresh;
    v_put(motion->cut_left, v,
          v_select(flagged, v_splat(CUT_LASTS), v_flush_tiny(v_max(left - step, v_splat(0)))));
    return fresh;
}

INLINE vu is_cut(const struct motion *motion, size_t v) {
    return ~u_lacks(u_at(motion->flags, v), SHOT_CUT | SHOT_CUT_IN_PAUSE);
}

INLINE void flag_where(vu lanes, const struct cameras *cameras, size_t v, uint32_t bit) {
    u_put(cameras->identity.status, v, u_at(cameras->identity.status, v) | (lanes & bit));
}

OUTLINE void sense_travel(const struct camera_lanes *tile, float step) {
    const struct cameras *cameras = tile->cameras;
    FOR_VECTORS (v, tile->count) {
        vu given = u_has(u_at(cameras->motion.flags, v), SHOT_GIVEN_ANEW);
        vu jolted = follow_travel(tile, v, is_cut(&cameras->motion, v), given, step);
        vu alone = u_lacks(u_at(cameras->character.flags, v), IS_PRESENT);
        flag_where(jolted & alone, cameras, v, FIRED_CAMERA_JOLT);
    }
}

OUTLINE void sense_turns(const struct camera_lanes *tile, float step) {
    const struct cameras *cameras = tile->cameras;
    FOR_VECTORS (v, tile->count)
        flag_where(follow_turn(tile, v, is_cut(&cameras->motion, v), step), cameras, v,
                   FIRED_WHIP_PAN);
}

/* The caller has made the last step's end the previous shot, and the pending one now becomes the
 * current. Across a cut a camera keeps its rates, and what follows is not an acceleration. A move
 * while no time passes is not measured. */
OUTLINE void sense_shots(const struct camera_lanes *tile) {
    const struct cameras *cameras = tile->cameras;
    const struct motion *motion = &cameras->motion;
    float step = tile->setting->tick.seconds[WORLD_CLOCK];
    FOR_VECTORS (v, tile->count) {
        copy_shots(cameras, CURRENT, PENDING, v * LANES, LANES);
        FOR_EACH_BIT (lane, v_mask_bits(u_has(u_at(motion->flags, v), SHOT_CUT)))
            copy_shots(cameras, PREVIOUS, PENDING, v * LANES + lane, 1);
    }
    if (step > 0) {
        sense_travel(tile, step);
        sense_turns(tile, step);
    }
    FOR_VECTORS (v, tile->count) {
        vu flags = u_at(motion->flags, v);
        vu cut = is_cut(motion, v);
        vf zoom = v_at(cameras->shots[CURRENT].fov, v) - v_at(cameras->shots[PREVIOUS].fov, v);
        if (step > 0)
            follow_number(&cameras->shot_cadences[ZOOM_STREAM], motion->zoom_rate, v, zoom, cut,
                          step);
        flag_where(time_cuts(motion, v, u_has(flags, SHOT_FLAGGED), step), cameras, v, CAMERA_CUT);
        u_put(motion->flags, v,
              (flags & SHOT_GIVEN) | (cut & u_mask_if(step == 0) & SHOT_CUT_IN_PAUSE));
    }
}

#endif
