/* What successive shots say: velocity, acceleration, jolts and whip pans. */
#ifndef SHDI_KERNELS_SHOTS_H
#define SHDI_KERNELS_SHOTS_H

#include "kernels/axes.h"
#include "kernels/jolt.h"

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

/* Fires once as the turn passes the threshold, and again only after it has slowed to half. */
INLINE vu feel_whip_pan(const struct camera_lanes *tile, size_t v, float per_step) {
    const shd_thresholds_def *limits = &tile->setting->thresholds;
    const struct cameras *cameras = tile->cameras;
    quat before = quat_at(cameras->shots[PREVIOUS].rotation, v);
    quat after = quat_at(cameras->shots[CURRENT].rotation, v);
    quat apart = {vec3_sub(after.v, before.v), after.w - before.w};
    vf chord = v_sqrt(quat_dot(apart, apart));
    /* A turn is under 130 degrees for each unit between its quaternions, which rules most out. */
    if (SHORTCUT(!v_any(v_more(chord * (130 * per_step), v_splat(limits->whip_pan_rate / 2))))) {
        v_put(cameras->motion.whip, v, v_splat(0));
        return u_splat(0);
    }
    vf was = v_at(cameras->motion.whip, v);
    vf rate = vec3_length(turn_between(tile->setting->space, before, after)) * per_step;
    vu turning = v_positive(chord) & v_more(rate, v_splat(limits->whip_pan_rate / 2));
    vu fires = turning & v_at_least(rate, v_splat(limits->whip_pan_rate)) & ~v_positive(was);
    vf strength = v_max(v_progress(rate, v_splat(limits->whip_pan_full_at)), v_splat(TINY));
    v_put(cameras->motion.whip, v, v_select(fires, strength, v_keep(turning, was)));
    return fires;
}

/* It subtracts in doubles, so that a camera far from the origin moves as smoothly as one at it. */
INLINE vf travel_along(const struct cameras *cameras, size_t axis, size_t v) {
    return v_difference(cameras->shots[CURRENT].position[axis] + v * LANES,
                        cameras->shots[PREVIOUS].position[axis] + v * LANES);
}

/* The caller has made the last step's end the previous shot, and the pending one now becomes the
 * current. Across a cut a camera keeps its velocity, and what follows is not an acceleration. A
 * move while no time passes is a cut. */
static inline void sense_shots(const struct camera_lanes *tile) {
    const struct cameras *cameras = tile->cameras;
    const struct motion *motion = &cameras->motion;
    float per_step = per_second(tile->setting);
    FOR_VECTORS (v, tile->count) {
        vu flags = u_at(motion->flags, v);
        vu cut = u_has(flags, SHOT_CUT);
        vu kept = ~(u_splat(SHOT_CUT) | (cut & SHOT_HAS_VELOCITY));
        copy_shots(cameras, CURRENT, PENDING, v * LANES, LANES);
        FOR_EACH_BIT (lane, v_mask_bits(cut))
            copy_shots(cameras, PREVIOUS, PENDING, v * LANES + lane, 1);
        if (per_step == 0) {
            u_put(motion->flags, v, flags & kept);
            continue;
        }
        vec3 was = vec3_at(motion->velocity, v);
        vec3 travel = vec3_flush_tiny((vec3){
            travel_along(cameras, 0, v), travel_along(cameras, 1, v), travel_along(cameras, 2, v)});
        vec3 velocity = vec3_scale(travel, v_splat(per_step * tile->setting->space->cm));
        velocity = vec3_select(cut, was, vec3_flush_tiny(vec3_bounded(velocity)));
        vec3 change = vec3_keep(u_has(flags, SHOT_HAS_VELOCITY), vec3_sub(velocity, was));
        vec3_put(motion->velocity, v, velocity);
        vec3_put(motion->acceleration, v,
                 vec3_flush_tiny(vec3_bounded(vec3_scale(change, v_splat(per_step)))));
        u_put(motion->flags, v, (flags | (u_has(flags, SHOT_GIVEN) & SHOT_HAS_VELOCITY)) & kept);

        vu alone = u_lacks(u_at(cameras->character.flags, v), IS_PRESENT);
        vu jolt = feel_jolt(tile->setting, motion->burst, v, vec3_length(change)) & alone;
        vu fired = (jolt & FIRED_CAMERA_JOLT) | (feel_whip_pan(tile, v, per_step) & FIRED_WHIP_PAN);
        u_put(cameras->identity.status, v, u_at(cameras->identity.status, v) | fired);
    }
}

#endif
