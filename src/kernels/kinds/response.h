/* Response: a signal followed through a spring. Each step is the spring's exact solution, so it is
 * stable at any size. */
#ifndef SHDI_KERNELS_KINDS_RESPONSE_H
#define SHDI_KERNELS_KINDS_RESPONSE_H

#include "kernels/lattice.h"
#include "kernels/signals.h"
#include "plan/spring.h"

/* It takes (offset, speed) across a step. Speed is per unit of x, which keeps it near 1. */
struct spring_step {
    vf offset_offset, offset_speed, speed_offset, speed_speed;
};

INLINE struct spring_step spring_step(vf b, vf x) {
    vu moving = v_less(x, v_splat(25));
    x = v_min(x, v_splat(25));
    vf decay = v_keep(moving, v_decay(x));
    vf turns = b * x * (0.5f / PI);
    vf c = decay * v_cos_turns(turns);
    vf s = decay * v_sin_turns(turns) / b;
    return (struct spring_step){c + s, s, -(1.f + b * b) * s, c - s};
}

INLINE bool varies_in_time(const struct layer_plan *layer) {
    return layer->def->variation.overshoot > 0 || layer->def->variation.speed > 0;
}

/* The step of a spring whose overshoot or pace wanders. */
static inline struct spring_step varied_step(const struct voice *voice, float settlings, size_t v) {
    const shd_variation *variation = &voice->layer->def->variation;
    struct spring spring = spring_with(voice->layer->overshoot +
                                       variation->overshoot * wander(voice, v, ROLL_OVERSHOOT));
    vf pace = 1.f + variation->speed * wander(voice, v, ROLL_SPEED);
    return spring_step(spring.b, spring.reach * settlings * pace);
}

/* `settlings` is the length of the step, in settling times. The usual spring neither lags nor
 * varies, and is not paused. That is passed as a constant, so that its loop has no branch. */
INLINE void swing_springs(const struct voice *voice, const struct axis_group *group,
                          const float *signal, float settlings, bool usual) {
    const struct play_lanes *plays = voice->plays;
    const struct layer_plan *layer = voice->layer;
    const struct spring_state *state =
        LAYER_STATE(struct spring_state, plays->plays, group->column);
    float per_full = layer->def->full_at != 0 ? 1 / layer->def->full_at : 1 / TINY;
    bool varies = !usual && varies_in_time(layer);
    bool lags = !usual && layer->def->lags;
    bool paused = !usual && plays->tile->setting->tick.paused[plays->plan->clock];
    struct spring_step step =
        spring_step(v_splat(layer->spring.b), v_splat(layer->spring.reach * settlings));

    const uint32_t *flags = plays->plays->play.flags + plays->first;
    float *before = state->before + plays->first;
    float *after = state->after + plays->first;
    float *speeds = state->speed + plays->first;
    float *values = lags ? state->value + plays->first : after;
    FOR_VECTORS (v, voice->count) {
        if (varies) step = varied_step(voice, settlings, v);
        vu fresh = u_has(u_at(flags, v), PLAY_FRESH);
        vf target = v_flush_tiny(v_clamp(v_at(signal, v) * per_full, -1, 1));
        vf value = v_at(values, v);
        vf speed = v_at(speeds, v);
        vf shown = v_at(after, v);

        /* A jump of the camera's or the character's signal at a cut is no motion to lag behind. */
        vf gap = value - target;
        if (lags && layer->follows < SIGNAL_EFFORT)
            gap = v_select(has_cut(plays->tile->cameras, plays->cameras, v), -shown, gap);

        vf offset = gap * step.offset_offset + speed * step.offset_speed;
        vf new_speed = gap * step.speed_offset + speed * step.speed_speed;
        vu swinging =
            ~fresh & v_at_least(v_larger_size(v_abs(offset), v_abs(new_speed)), v_splat(1e-5f));
        offset = v_keep(swinging, v_clamp(offset, -1000, 1000));
        new_speed = v_flush_tiny(v_keep(swinging, v_clamp(new_speed, -1e5f, 1e5f)));
        vf new_value = v_flush_tiny(target + offset);
        vf new_shown = lags ? v_flush_tiny(-offset) : new_value;

        v_put(before, v, v_select(fresh, new_shown, shown));
        v_put(after, v, paused ? v_select(fresh, new_shown, shown) : new_shown);
        if (lags) v_put(values, v, paused ? v_select(fresh, new_value, value) : new_value);
        v_put(speeds, v, paused ? v_select(fresh, new_speed, speed) : new_speed);
    }
}

OUTLINE void swing_any_springs(const struct voice *voice, const struct axis_group *group,
                               const float *signal, float settlings) {
    swing_springs(voice, group, signal, settlings, false);
}

static inline void advance_response(const struct voice *voice, const struct axis_group *group) {
    const struct play_lanes *plays = voice->plays;
    const struct layer_plan *layer = voice->layer;
    const struct tick *tick = &plays->tile->setting->tick;
    struct scratch scratch = voice->scratch;
    const float *signal = signal_of_plays(plays, voice->play_age, layer->follows, &scratch);
    float seconds = tick->seconds[plays->plan->clock];
    float settlings = layer->settles_in > 0 ? seconds * group->speed / layer->settles_in : 100;
    if (SHORTCUT(!layer->def->lags && !varies_in_time(layer) &&
                 !tick->paused[plays->plan->clock])) {
        swing_springs(voice, group, signal, settlings, true);
    } else {
        swing_any_springs(voice, group, signal, settlings);
    }
}

static inline void render_response(const struct voice *voice, const struct axis_group *group) {
    const struct play_lanes *plays = voice->plays;
    const struct spring_state *state =
        LAYER_STATE(struct spring_state, plays->plays, group->column);
    vf *shape = room_for_shape(voice);
    FOR_VECTORS (v, voice->count) {
        vf shown = eased_at(state->before + plays->first, state->after + plays->first, voice->rows,
                            v, plays->tile->moment->fraction);
        shape[v] = shown * voice->gain[v];
    }
    add_shape(voice, group);
}

static inline const struct column_row *response_columns(const struct layer_plan *layer) {
    static const struct column_row plain[] = {SPRING_COLUMNS(ROW_ONE, ROW_MANY){0}};
    static const struct column_row lagging[] = {LAGGING_SPRING_COLUMNS(ROW_ONE, ROW_MANY){0}};
    return layer->def->lags ? lagging : plain;
}

static const struct layer_kind response_kind = {
    .render = render_response, .advance = advance_response, .columns = response_columns};

#endif
