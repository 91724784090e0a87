/* Time in lanes: ages, easing that is exact for the step taken, and smooth ramps. */
#ifndef SHDI_KERNELS_EASING_H
#define SHDI_KERNELS_EASING_H

#include "kernels/backend.h"
#include "simd/maths.h"

#define ARRIVED 1e-4f
#define MOST_GAIN 1e6f /* Products of strengths stop here, so that every sum stays finite. */

INLINE vf bounded_gain(vf gain) { return v_flush_tiny(v_min(gain, v_splat(MOST_GAIN))); }

/* A time as whole seconds and the rest. One instant always gives one pair. */
struct elapsed {
    vu whole;
    vf part;
};

INLINE struct elapsed time_since(vu seconds, vu counts, struct instant now) {
    vu rest = now.counts - counts;
    vu borrow = u_less(rest, u_splat(0));
    return (struct elapsed){(uint32_t)now.seconds - seconds + borrow,
                            v_from_int(rest + (borrow & SHD_SECOND)) * (1.f / SHD_SECOND)};
}

INLINE vf in_seconds(struct elapsed time) { return v_from_int(time.whole) + time.part; }

INLINE vf seconds_since(vu seconds, vu counts, struct instant now) {
    return in_seconds(time_since(seconds, counts, now));
}

/* Whether each lane's instant is at or before `now`. */
INLINE vu has_come(vu seconds, vu counts, struct instant now) {
    return ~u_less(time_since(seconds, counts, now).whole, u_splat(0));
}

/* The inverse of the last step's length in world time, or 0 if no time passed. */
static inline float per_second(const struct setting *setting) {
    float seconds = setting->tick.seconds[WORLD_CLOCK];
    return seconds > 0 ? 1 / seconds : 0;
}

struct easing {
    vf up, down; /* The part of the way that this step covers. */
    vf close;    /* Closer than this, it arrives. */
};

/* 1 - exp(-rate dt); a rate of 0 is at once. */
INLINE vf easing_shares(vf rates, float seconds) {
    return v_select(v_positive(rates), 1.f - v_decay(rates * seconds), v_splat(1));
}

INLINE struct easing easing_over(const struct tick *tick, enum clock clock, float up, float down) {
    if (tick->paused[clock]) return (struct easing){v_splat(0), v_splat(0), v_splat(0)};
    vf rising = easing_shares(v_splat(up), tick->seconds[clock]);
    return (struct easing){rising,
                           up == down ? rising : easing_shares(v_splat(down), tick->seconds[clock]),
                           v_splat(ARRIVED)};
}

INLINE vf ease(struct easing easing, vf x, vf target) {
    x = v_lerp(x, target, v_select(v_more(target, x), easing.up, easing.down));
    return v_select(v_less(v_abs(target - x), easing.close), target, x);
}

/* Moves both ends of the step on, from `from`, and returns the later. */
INLINE vf ease_ends(struct easing easing, float *before, float *after, size_t v, vf from,
                    vf target) {
    vf to = ease(easing, from, target);
    v_put(before, v, from);
    v_put(after, v, to);
    return to;
}

/* Scales and comfort ease at 8 a second. */
static inline void ease_setting(const struct camera_lanes *tile, const struct eased *setting,
                                enum clock clock) {
    struct easing easing = easing_over(&tile->setting->tick, clock, 8, 8);
    FOR_VECTORS (v, tile->count)
        ease_ends(easing, setting->before, setting->after, v, v_at(setting->after, v),
                  v_at(setting->target, v));
}

/* An eased value at a fraction of the step: exactly its ends at 0 and 1. */
INLINE vf between(vf before, vf after, float fraction) {
    return fraction == 1 ? after : v_lerp(before, after, v_splat(fraction));
}

INLINE vf eased_at(const float *before, const float *after, const uint32_t *index, size_t v,
                   float fraction) {
    vf end = v_pick(after, index, v);
    return fraction == 1 ? end : v_lerp(v_pick(before, index, v), end, v_splat(fraction));
}

/* How far a fade has come at a part of its length. */
INLINE vf fade_progress(shd_fade_shape shape, vf part) {
    return shape == SHD_FADE_LINEAR ? v_clamp(part, 0, 1) : v_smoothstep(part);
}

INLINE vf shaped_ramp_value(shd_fade_shape shape, vf from, vf to, vf elapsed, vf length) {
    vf along = v_lerp(from, to, fade_progress(shape, v_progress(elapsed, length)));
    return v_select(v_at_least(elapsed, length), to, along);
}

INLINE vf shaped_ramp_at(shd_fade_shape shape, const struct ramp *ramp, const uint32_t *index,
                         size_t v, struct instant now) {
    vf from = v_pick(ramp->from, index, v);
    vf to = v_pick(ramp->to, index, v);
    if (SHORTCUT(!v_any(v_differ(from, to)))) return to;
    vf length = v_pick(ramp->length, index, v);
    vf elapsed =
        seconds_since(u_pick(ramp->seconds, index, v), u_pick(ramp->counts, index, v), now);
    if (SHORTCUT(!v_any(v_less(elapsed, length)))) return to;
    return shaped_ramp_value(shape, from, to, elapsed, length);
}

/* Only the fades of a play have a choice of shape. Other ramps are smooth. */
INLINE vf ramp_value(vf from, vf to, vf elapsed, vf length) {
    return shaped_ramp_value(SHD_FADE_SMOOTH, from, to, elapsed, length);
}

static inline vf ramp_at(const struct ramp *ramp, const uint32_t *index, size_t v,
                         struct instant now) {
    return shaped_ramp_at(SHD_FADE_SMOOTH, ramp, index, v, now);
}

/* 0 before a fade in of this length starts, and 1 after it. */
INLINE vf fade(shd_fade_shape shape, vf elapsed, float length) {
    if (length == 0) return v_keep(v_at_least(elapsed, v_splat(0)), v_splat(1));
    return fade_progress(shape, elapsed * (1 / length));
}

/* The same backward: 0 once no time is left. */
INLINE vf fade_away(shd_fade_shape shape, vf left, float length) {
    return v_keep(v_positive(left), fade(shape, left, length));
}

#endif
