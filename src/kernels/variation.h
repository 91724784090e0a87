/* A layer's own clock and gain: its delay, its variation, and the envelope of a firing. */
#ifndef SHDI_KERNEL_VARIATION_H
#define SHDI_KERNEL_VARIATION_H

#include "kernels/drivers.h"
#include "kernels/noise.h"

/* Fired layers roll once; continuous ones wander. */
static inline vf vary(const struct voice *voice, size_t i, enum roll which) {
    if (voice->layer->when == SHD_WHEN_CONTINUOUS)
        return wander(voice->lanes, voice->layer, i, which);
    return roll(voice->layer, u_load(voice->key + i), which);
}

INLINE vf rolled_delay(const struct voice *voice, size_t i) {
    float range = voice->layer->def->variation.delay;
    if (range == 0) return v_all(0);
    vf extra = range * roll(voice->layer, u_load(voice->key + i), ROLL_DELAY);
    return v_max(extra, v_all(-voice->layer->delay));
}

/* A continuous layer's clock stays exact at any age, so a wandering speed is a bounded offset. */
static inline void continuous_clock(const struct voice *voice, struct ages *own) {
    const struct layer_plan *layer = voice->layer;
    float speed = layer->def->variation.speed;
    FOR_VECTORS (i, voice->count) {
        vf extra = rolled_delay(voice, i), delay = layer->delay + extra;
        vf part = v_load(voice->age->part + i) - (layer->delay_part + extra);
        /* The wander's slope is at most 1 a second. */
        if (speed > 0) part += speed * vary(voice, i, ROLL_SPEED);
        u_store(own->whole + i, u_load(voice->age->whole + i) - layer->delay_whole);
        v_store(own->part + i, part);
        v_store(own->now + i, v_load(voice->age->now + i) - delay);
        v_store(own->earlier + i, v_load(voice->age->earlier + i) - delay);
    }
}

static inline void fired_clock(const struct voice *voice, struct ages *own) {
    const struct layer_plan *layer = voice->layer;
    float speed = layer->def->variation.speed;
    FOR_VECTORS (i, voice->count) {
        vf delay = layer->delay + rolled_delay(voice, i);
        vf pace = speed > 0 ? 1.f + speed * vary(voice, i, ROLL_SPEED) : v_all(1);
        vf age = (v_load(voice->age->now + i) - delay) * pace, held = v_clamp(age, 0, 1e9f);
        vu whole = v_to_int(held);
        u_store(own->whole + i, whole);
        v_store(own->part + i, held - v_from_int(whole));
        v_store(own->now + i, age);
        v_store(own->earlier + i, (v_load(voice->age->earlier + i) - delay) * pace);
    }
}

/* Points the voice at its own clock, gain and overshoot. */
static inline void shape_voice(struct voice *voice) {
    const struct layer_plan *layer = voice->layer;
    const shd_variation *variation = &layer->def->variation;
    struct scratch *scratch = voice->lanes->scratch;
    bool continuous = layer->when == SHD_WHEN_CONTINUOUS;
    if (layer->shifted) {
        (continuous ? continuous_clock : fired_clock)(voice, &scratch->voice);
        voice->age = &scratch->voice;
    }
    FOR_VECTORS (i, voice->count) {
        vf age = v_load(voice->age->now + i);
        vf gain = v_keep(v_at_least(age, v_all(0)), v_load(voice->gain + i));
        if (variation->strength > 0)
            gain *= 1.f + variation->strength * vary(voice, i, ROLL_STRENGTH);
        if (layer->fades_in_itself) gain *= fade(age, voice->lanes->plan->fade_in);
        if (layer->enveloped)
            gain *= fade(age, layer->fade_in) * fade_away(layer->duration - age, layer->fade_out);
        v_store(scratch->voice_gain + i, v_flush_tiny(gain));
    }
    voice->gain = scratch->voice_gain;
    if (variation->overshoot > 0 && layer->def->kind == SHD_KIND_KICK) {
        FOR_VECTORS (i, voice->count) {
            vf change = variation->overshoot * vary(voice, i, ROLL_OVERSHOOT);
            v_store(scratch->spare + i, layer->overshoot + change);
        }
        voice->overshoot = scratch->spare;
    }
}

/* A rotation of at most the variation's angle, about a random axis: it keeps any direction within
 * that cone. Two rolls choose the axis, and the third how far. */
static inline quat cone_rotation(const struct voice *voice, size_t i) {
    vf z = vary(voice, i, ROLL_X), around = vary(voice, i, ROLL_Y);
    vf half = vary(voice, i, ROLL_ANGLE) * (voice->layer->def->variation.direction / 720);
    vf across = v_sqrt(v_max(1.f - z * z, v_all(0)));
    vec3 axis = {across * v_cos_turns(around), across * v_sin_turns(around), z};
    return (quat){vec3_scale(axis, v_sin_turns(half)), v_cos_turns(half)};
}

#endif
