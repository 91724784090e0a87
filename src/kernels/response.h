/* Response: a signal followed through a spring. Each step is the spring's exact solution, so it is
 * stable at any size. */
#ifndef SHDI_KERNEL_RESPONSE_H
#define SHDI_KERNEL_RESPONSE_H

#include "kernels/noise.h"
#include "kernels/signals.h"
#include "kernels/spring.h"

/* Takes (offset, speed) across a step. Speed is per unit of x, which keeps it near 1. */
struct spring_step {
    vf offset_offset, offset_speed, speed_offset, speed_speed;
};

static inline struct spring_step spring_step(vf b, vf x) {
    vu moving = v_less(x, v_all(25));
    x = v_min(x, v_all(25));
    vf decay = v_keep(moving, v_decay(x)), turns = b * x * (0.5f / PI);
    vf c = decay * v_cos_turns(turns), s = decay * v_sin_turns(turns) / b;
    return (struct spring_step){c + s, s, -(1.f + b * b) * s, c - s};
}

/* The step of a spring whose overshoot or pace wanders. */
static inline struct spring_step
varied_step(const struct lanes *plays, const struct layer_plan *layer, float settlings, size_t i) {
    const shd_variation *variation = &layer->def->variation;
    struct spring spring = spring_with(
        layer->overshoot + variation->overshoot * wander(plays, layer, i, ROLL_OVERSHOOT));
    vf pace = 1.f + variation->speed * wander(plays, layer, i, ROLL_SPEED);
    return spring_step(spring.b, spring.reach * settlings * pace);
}

/* Returns whether any lane has yet to come to rest, at either end of the step. */
static inline bool advance_response(const struct lanes *plays, const struct layer_plan *layer,
                                    const struct strand *strand, const uint32_t *fresh) {
    const struct tick *tick = &plays->setting->tick;
    const float *signal = signal_row(plays, layer->follows);
    float *state = play_floats(plays, LAYERS, strand->spring);
    size_t column = plays->plays->capacity;
    float full_at = layer->def->full_at, per_full = full_at != 0 ? 1 / full_at : 1 / TINY;
    float seconds = tick->seconds[plays->plan->clock];
    float settlings = layer->settles_in > 0 ? seconds * strand->speed / layer->settles_in : 100;
    bool varies = layer->def->variation.overshoot > 0 || layer->def->variation.speed > 0;
    bool lags = layer->def->lags;
    vu paused = u_all(tick->paused[plays->plan->clock] ? ~0u : 0);
    struct spring_step step =
        spring_step(v_all(layer->kick.b), v_all(layer->kick.reach * settlings));

    vu moving = u_all(0);
    struct claim ahead = claim_ahead(plays->scratch, plays->count, HEAVY_LOOP);
    FOR_VECTORS (i, plays->count) {
        read_ahead(ahead, i);
        if (varies) step = varied_step(plays, layer, settlings, i);
        vu is_fresh = u_load(fresh + i), still = paused & ~is_fresh;
        vf target = v_flush_tiny(v_clamp(v_load(signal + i) * per_full, -1, 1));
        vf value = v_load(state + SPRING_VALUE * column + i);
        vf speed = v_load(state + SPRING_SPEED * column + i);
        vf shown = v_load(state + SPRING_AFTER * column + i);

        vf offset = (value - target) * step.offset_offset + speed * step.offset_speed;
        vf new_speed = (value - target) * step.speed_offset + speed * step.speed_speed;
        vu swinging = ~is_fresh & v_at_least(v_max(v_abs(offset), v_abs(new_speed)), v_all(1e-5f));
        offset = v_keep(swinging, v_clamp(offset, -1000, 1000));
        new_speed = v_flush_tiny(v_keep(swinging, v_clamp(new_speed, -1e5f, 1e5f)));
        vf new_shown = v_flush_tiny(lags ? -offset : target + offset);
        moving |= v_differ(value, target) | v_differ(speed, v_all(0)) | v_differ(shown, new_shown);

        v_store(state + SPRING_BEFORE * column + i, v_select(is_fresh, new_shown, shown));
        v_store(state + SPRING_AFTER * column + i, v_select(still, shown, new_shown));
        v_store(state + SPRING_VALUE * column + i,
                v_select(still, value, v_flush_tiny(target + offset)));
        v_store(state + SPRING_SPEED * column + i, v_select(still, speed, new_speed));
    }
    return v_any(moving);
}

static inline void response(const struct voice *voice, const struct strand *strand) {
    const struct lanes *plays = voice->lanes;
    const float *before = play_floats(plays, LAYERS, strand->spring + SPRING_BEFORE);
    float *shape = plays->scratch->shape, fraction = plays->moment->fraction;
    FOR_VECTORS (i, voice->count) {
        vf shown = eased_at(before, plays->plays->capacity, i, fraction);
        v_store(shape + i, shown * v_load(voice->gain + i));
    }
    spread(voice, strand->axes, shape);
}

#endif
