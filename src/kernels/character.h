/* What a character does: its stride, its effort, and the events that they fire. */
#ifndef SHDI_KERNEL_CHARACTER_H
#define SHDI_KERNEL_CHARACTER_H

#include "kernels/easing.h"
#include "kernels/jolt.h"

#define GAIT_RATE 8.f           /* how fast the stride eases in and out */
#define FASTEST_STEPS 1000.f    /* a second */
#define FOOTFALLS_LAPSE 2.f     /* seconds after which the host's last footstep sets no pace */
#define LONGEST_WAIT (float)DAY /* where air time and still time stop counting */

/* One vector's columns. */
struct character {
    float *cells;
    size_t stride;
    vu flags;
};

INLINE float *cell(struct character character, size_t column) {
    return character.cells + column * character.stride;
}

/* Landing, jumping, crouching, standing and jolts: what changed since the last step. */
INLINE vu notice_changes(const struct setting *setting, struct character it, vec3 velocity,
                         float per_step) {
    const shd_thresholds_def *limits = &setting->thresholds;
    vu known = u_has(it.flags, IS_PRESENT | WAS_PRESENT);
    vu grounded = u_has(it.flags, SHD_CHARACTER_GROUNDED),
       crouching = u_has(it.flags, SHD_CHARACTER_CROUCHING);
    vu stepped = known & (grounded ^ u_has(it.flags, WAS_GROUNDED));
    vu ducked = known & (crouching ^ u_has(it.flags, WAS_CROUCHING));
    vec3 last = vec3_load(cell(it, LAST_VELOCITY), it.stride);
    vec3 change = vec3_keep(known, vec3_sub(velocity, last));
    vec3_store(cell(it, LAST_VELOCITY), it.stride, velocity);
    vec3_store(cell(it, ACCELERATION), it.stride,
               vec3_flush_tiny(vec3_bounded(vec3_scale(change, v_all(per_step)))));

    change.z = v_keep(~stepped, change.z); /* that is a landing or a jump, not a jolt */
    vu fired = feel_jolt(setting, cell(it, BURST), vec3_length(change)) & FIRED_CHARACTER_JOLT;
    if (!v_any(stepped | ducked)) return fired;

    vf falling = v_max(v_max(-last.z, -velocity.z), v_all(0));
    vu lands = stepped & grounded & v_at_least(falling, v_all(limits->land_speed));
    vu jumps = stepped & ~grounded & v_at_least(velocity.z, v_all(limits->jump_speed));
    vf landing = v_flush_tiny(v_progress(falling, v_all(limits->land_full_at)));
    v_store(cell(it, LANDING), v_select(lands, landing, v_load(cell(it, LANDING))));
    return fired | (lands & FIRED_LAND) | (jumps & FIRED_JUMP) |
           (ducked & crouching & FIRED_CROUCH) | (ducked & ~crouching & FIRED_STAND);
}

/* The pace that the host's footsteps set, where it sends them. */
static inline vf follow_footfalls(const struct table *cameras, size_t i, vu flags, vf rate,
                                  float seconds) {
    float *since = floats(cameras, FOOTFALL, SINCE_FOOTFALL) + i;
    vf pace = v_load(floats(cameras, FOOTFALL, FOOTFALL_RATE) + i);
    vu paced = u_has(flags, HOST_STEPS) & v_more(pace, v_all(0));
    vf waited = v_keep(paced, v_min(v_load(since) + seconds, v_all(LONGEST_WAIT)));
    v_store(since, waited);
    return v_select(paced & v_less(waited, v_all(FOOTFALLS_LAPSE)), pace, rate);
}

/* Takes in what the host has told: returns the events that it fires, and leaves the state of motion
 * in the flags and the pace. What changes during a pause is noticed when time runs again. */
static inline vu take_news(const struct lanes *lanes, struct character *it, size_t i,
                           float per_step) {
    const struct setting *setting = lanes->setting;
    float seconds = setting->tick.seconds[WORLD_CLOCK];
    vec3 velocity = vec3_load(cell(*it, VELOCITY), it->stride);
    vf speed = v_sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    vu flags = it->flags, grounded = u_has(flags, SHD_CHARACTER_GROUNDED);
    vu moving = v_more(speed, v_all(setting->thresholds.walk_speed));
    vu walking = moving & grounded & ~u_has(flags, SHD_CHARACTER_SWIMMING);

    vu fired = u_all(0), notices = u_all(seconds > 0 ? ~0u : 0) | ~u_has(flags, WAS_PRESENT);
    if (seconds > 0) {
        fired = notice_changes(setting, *it, velocity, per_step);
    } else {
        vec3 last = vec3_load(cell(*it, LAST_VELOCITY), it->stride);
        vec3_store(cell(*it, LAST_VELOCITY), it->stride, vec3_select(notices, velocity, last));
    }
    vu past = (u_has(flags, IS_PRESENT) & WAS_PRESENT) | (grounded & WAS_GROUNDED) |
              (u_has(flags, SHD_CHARACTER_CROUCHING) & WAS_CROUCHING) |
              (u_has(flags, IS_TOLD) & WAS_TOLD);
    flags = u_select(notices & (WAS_PRESENT | WAS_GROUNDED | WAS_CROUCHING | IS_TOLD | WAS_TOLD),
                     past, flags);
    it->flags = u_select(u_all(IS_WALKING | IS_MOVING),
                         (walking & IS_WALKING) | (moving & IS_MOVING), flags);

    vf length = setting->thresholds.step_length + setting->thresholds.step_time * speed;
    vf pace = v_flush_tiny(v_min(speed / v_max(length, v_all(TINY)), v_all(FASTEST_STEPS)));
    if (table_has(lanes->cameras, FOOTFALL))
        pace = follow_footfalls(lanes->cameras, i, it->flags, pace, seconds);
    v_store(cell(*it, PACE), v_select(walking, pace, v_load(cell(*it, PACE))));
    return fired;
}

/* Eases the stride's weight, and sets its rate. When the walk ends the stride coasts to a halt with
 * its weight, so that a bob never stops dead. Returns the lanes that are still easing. */
INLINE vu ease_gait(struct character it, const struct tick *tick, float per_step) {
    vu walking = u_has(it.flags, IS_WALKING);
    vf gait = v_load(cell(it, GAIT)), rate = v_load(cell(it, PACE)),
       target = v_keep(walking, v_all(1));
    v_store(cell(it, GAIT_BEFORE), gait);
    vf coasting = v_all(0);
    if (v_any(v_differ(gait, target))) {
        vf eased = ease(easing_over(tick, WORLD_CLOCK, GAIT_RATE, GAIT_RATE), gait, target);
        v_store(cell(it, GAIT), eased);
        coasting = v_flush_tiny(rate * v_clamp((gait - eased) * (per_step / GAIT_RATE), 0, 1));
    }
    v_store(cell(it, STEP_RATE), v_select(walking, rate, coasting));
    return v_differ(gait, target);
}

/* Moves the stride on, and returns how many footsteps fall in this step, up to the 8 that fire. */
INLINE vu walk(struct character it, float seconds) {
    vf phase =
        v_min(v_load(cell(it, STEP_PHASE)) + v_load(cell(it, STEP_RATE)) * seconds, v_all(1e9f));
    vu landed = v_to_int(phase);
    uint32_t *steps = (uint32_t *)cell(it, STEPS);
    v_store(cell(it, STEP_PHASE), phase - v_from_int(landed));
    u_store(steps, u_load(steps) + landed);
    return v_to_int(v_clamp(phase, 0, SHD_MAX_FIRINGS)) &
           u_equal(it.flags & (IS_WALKING | HOST_STEPS), u_all(IS_WALKING));
}

INLINE void count_while(float *time, vu condition, float seconds) {
    v_store(time, v_keep(condition, v_min(v_load(time) + seconds, v_all(LONGEST_WAIT))));
}

INLINE vu is_airborne(vu flags) {
    return u_equal(flags & (IS_PRESENT | SHD_CHARACTER_GROUNDED | SHD_CHARACTER_SWIMMING),
                   u_all(IS_PRESENT));
}

/* Effort and air time. Returns the lanes in which either may yet change. */
INLINE vu keep_time(struct character it, float seconds) {
    vu sprinting = u_has(it.flags, SHD_CHARACTER_SPRINTING), airborne = is_airborne(it.flags);
    vf effort =
        v_load(cell(it, EFFORT)) + v_select(sprinting, v_all(seconds / 8), v_all(-seconds / 12));
    vu tired = v_at_least(effort, v_all(TINY));
    v_store(cell(it, EFFORT), v_keep(tired, v_min(effort, v_all(1))));
    count_while(cell(it, AIR_TIME), airborne, seconds);
    return sprinting | tired | airborne;
}

/* A character that walks or stands as it did needs few of its columns. Returns whether any needed
 * the rest. */
static inline bool sense_characters(const struct lanes *lanes) {
    const struct table *cameras = lanes->cameras;
    const struct tick *tick = &lanes->setting->tick;
    uint32_t *flags = words(cameras, CHARACTER, CHARACTER_FLAGS),
             *status = words(cameras, CAMERA, STATUS);
    float *cells = floats(cameras, CHARACTER, 0), seconds = tick->seconds[WORLD_CLOCK];
    float per_step = seconds > 0 ? 1 / seconds : 0;
    size_t stride = cameras->capacity;
    bool footfalls = table_has(cameras, FOOTFALL), any_busy = false;

    struct claim ahead = claim_ahead(lanes->scratch, lanes->count, HEAVY_LOOP);
    FOR_VECTORS (i, lanes->count) {
        struct character it = {cells + i, stride, u_load(flags + i)};
        vu fired = u_all(0);
        read_ahead(ahead, i);
        bool told = footfalls || v_any(u_has_any(it.flags, IS_TOLD | WAS_TOLD));
        if (told) fired = take_news(lanes, &it, i, per_step);
        if (told || v_any(u_has(it.flags, IS_BUSY))) {
            vu busy = ease_gait(it, tick, per_step) | keep_time(it, seconds);
            u_store(flags + i, u_select(u_all(IS_BUSY), busy, it.flags));
            any_busy = true;
        }
        u_store(status + i, u_load(status + i) | fired | walk(it, seconds));
        vu still = u_equal(it.flags & (IS_PRESENT | IS_MOVING), u_all(IS_PRESENT)) &
                   ~is_airborne(it.flags);
        if (told || v_any(still)) count_while(cell(it, STILL_TIME), still, seconds);
    }
    return any_busy;
}

static inline void sense_headings(const struct lanes *lanes) {
    const struct table *cameras = lanes->cameras;
    float seconds = lanes->setting->tick.seconds[WORLD_CLOCK];
    uint32_t *known = words(cameras, HEADING, FACING_KNOWN);
    FOR_VECTORS (i, lanes->count) {
        vu given =
            u_has(camera_words(lanes, CHARACTER, CHARACTER_FLAGS, i), SHD_CHARACTER_HAS_HEADING);
        vf facing = v_load(floats(cameras, HEADING, FACING) + i);
        vf turn = facing - v_load(floats(cameras, HEADING, LAST_FACING) + i);
        turn -= 360.f * v_round(turn * (1 / 360.f));
        if (seconds > 0)
            v_store(floats(cameras, HEADING, FACING_RATE) + i,
                    v_flush_tiny(v_keep(given & u_has(u_load(known + i), 1), turn / seconds)));
        v_store(floats(cameras, HEADING, LAST_FACING) + i, facing);
        u_store(known + i, given & 1u);
    }
}

static inline void drain_trauma(const struct lanes *lanes) {
    float *trauma = floats(lanes->cameras, MOOD, TRAUMA),
          seconds = lanes->setting->tick.seconds[WORLD_CLOCK];
    FOR_VECTORS (i, lanes->count) {
        vf left = v_load(trauma + i) - seconds;
        v_store(trauma + i,
                v_keep(v_more(left, v_all(1e-6f)), left)); /* what rounding leaves is 0 */
    }
}

#endif
