/* What successive shots say: velocity, acceleration, jolts and whip pans. */
#ifndef SHDI_KERNEL_SHOTS_H
#define SHDI_KERNEL_SHOTS_H

#include "kernels/jolt.h"
#include "kernels/signals.h"

/* Subtracts in doubles, so that a camera far from the origin moves as smoothly as one at it. */
static inline void measure_travel(const struct table *cameras, size_t count, scratch_row *travel) {
    for (size_t axis = 0; axis < 3; axis++) {
        const double *before = doubles(cameras, SHOT_BEFORE, 2 * axis);
        const double *after = doubles(cameras, SHOT_AFTER, 2 * axis);
        FOR_VECTORS (i, count) v_store(travel[axis] + i, v_difference(after + i, before + i));
    }
}

/* Fires once as the turn passes the threshold, and again only after it has slowed to half. */
INLINE vu feel_whip_pan(const struct lanes *lanes, size_t i) {
    const shd_thresholds_def *limits = &lanes->setting->thresholds;
    float *whip = floats(lanes->cameras, SHOT, SHOT_WHIP) + i;
    const float *from = floats(lanes->cameras, SHOT_BEFORE, ROTATION_XYZW) + i;
    const float *to = floats(lanes->cameras, SHOT_AFTER, ROTATION_XYZW) + i;
    size_t column = lanes->cameras->capacity;
    quat before = {vec3_load(from, column), v_load(from + 3 * column)};
    quat after = {vec3_load(to, column), v_load(to + 3 * column)};
    /* A turn is under 130 degrees for each unit between its quaternions: enough to rule most out.
     */
    vec3 apart = vec3_sub(after.v, before.v);
    vf chord = v_sqrt(vec3_dot(apart, apart) + (after.w - before.w) * (after.w - before.w));
    vf was = v_load(whip), rate = v_all(0);
    if (v_any(v_more(chord * (130 * per_second(lanes)), v_all(limits->whip_pan_rate / 2))))
        rate = vec3_length(turn_between(lanes->setting->space, before, after)) * per_second(lanes);
    vu turning = v_more(chord, v_all(0)) & v_more(rate, v_all(limits->whip_pan_rate / 2));
    vu fires = turning & v_at_least(rate, v_all(limits->whip_pan_rate)) & v_at_most(was, v_all(0));
    vf strength = v_max(v_progress(rate, v_all(limits->whip_pan_full_at)), v_all(TINY));
    v_store(whip, v_select(fires, strength, v_keep(turning, was)));
    return fires;
}

/* Across a cut a camera keeps its velocity, and what follows is not an acceleration. A move while
 * no time passes is a cut. */
static inline void sense_shots(const struct lanes *lanes) {
    const struct table *cameras = lanes->cameras;
    uint32_t *flags = words(cameras, SHOT, SHOT_FLAGS), *status = words(cameras, CAMERA, STATUS);
    float *velocities = floats(cameras, SHOT, SHOT_VELOCITY),
          *bursts = floats(cameras, SHOT, SHOT_BURST);
    float *accelerations = floats(cameras, SHOT, SHOT_ACCELERATION), rate = per_second(lanes);
    size_t column = cameras->capacity;
    scratch_row *travel = lanes->scratch->sum;

    measure_travel(cameras, lanes->count, travel);
    struct claim ahead = claim_ahead(lanes->scratch, lanes->count, HEAVIEST_LOOP);
    FOR_VECTORS (i, lanes->count) {
        read_ahead(ahead, i);
        vu flag = u_load(flags + i), cut = u_has(flag, SHOT_CUT);
        vu keeps = ~(u_all(SHOT_CUT) | (cut & SHOT_HAS_VELOCITY));
        if (rate == 0) {
            u_store(flags + i, flag & keeps);
            continue;
        }
        vec3 was = vec3_load(velocities + i, column);
        vec3 velocity = vec3_scale(vec3_flush_tiny(vec3_load(travel[0] + i, ROW)),
                                   v_all(rate * lanes->setting->space->cm));
        velocity = vec3_select(cut, was, vec3_flush_tiny(vec3_bounded(velocity)));
        vec3 change = vec3_keep(u_has(flag, SHOT_HAS_VELOCITY), vec3_sub(velocity, was));
        vec3_store(velocities + i, column, velocity);
        vec3_store(accelerations + i, column,
                   vec3_flush_tiny(vec3_bounded(vec3_scale(change, v_all(rate)))));
        u_store(flags + i, (flag | (u_has(flag, SHOT_GIVEN) & SHOT_HAS_VELOCITY)) & keeps);

        vu alone = ~u_has(camera_words(lanes, CHARACTER, CHARACTER_FLAGS, i), IS_PRESENT);
        vu jolt = feel_jolt(lanes->setting, bursts + i, vec3_length(change)) & alone;
        u_store(status + i, u_load(status + i) | (jolt & FIRED_CAMERA_JOLT) |
                                (feel_whip_pan(lanes, i) & FIRED_WHIP_PAN));
    }
}

#endif
