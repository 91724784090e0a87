/* Wave: a steady rhythm that starts upward from phase 0. */
#ifndef SHDI_KERNELS_KINDS_WAVE_H
#define SHDI_KERNELS_KINDS_WAVE_H

#include "kernels/voice.h"

INLINE vf wave_at(shd_wave shape, vf turns) {
    if (shape == SHD_WAVE_SINE) return v_clamp(v_sin_turns(turns), -1, 1);
    vf r = turns - v_round(turns);
    if (shape == SHD_WAVE_TRIANGLE) return v_signed(4.f * v_min(v_abs(r), 0.5f - v_abs(r)), r);
    /* A frame that falls on a jump lands just after it, whichever way its time was rounded. */
    vf nudged = turns + 1e-5f;
    if (shape == SHD_WAVE_SQUARE) return v_signed(v_splat(1), nudged - v_round(nudged));
    return v_max(2.f * (turns - v_round(nudged)), v_splat(-1));
}

INLINE void add_wave(const struct voice *voice, const struct axis_group *group, shd_wave shape) {
    const struct layer_plan *layer = voice->layer;
    vf *wave = room_for_shape(voice);
    bool random_phase = layer->def->random_phase || layer->def->random_axis_phase;
    uint32_t salt = layer->def->random_axis_phase ? group->salt : layer->salt;
    struct rate rate = group->rate;
    const struct age *age = voice->age;
    const vf *gain = voice->gain;
    FOR_VECTORS (v, voice->count) {
        vf turns = turns_after(rate, age[v].exact);
        if (random_phase) turns += 0.5f * roll(salt, age[v].key, ROLL_PHASE);
        wave[v] = wave_at(shape, turns + group->phase) * gain[v];
    }
    add_shape(voice, group);
}

OUTLINE void add_angular_wave(const struct voice *voice, const struct axis_group *group) {
    add_wave(voice, group, voice->layer->def->shape);
}

static inline void render_wave(const struct voice *voice, const struct axis_group *group) {
    if (voice->layer->def->shape == SHD_WAVE_SINE) {
        add_wave(voice, group, SHD_WAVE_SINE);
    } else {
        add_angular_wave(voice, group);
    }
}

static const struct layer_kind wave_kind = {.render = render_wave, .has_phases = true};

#endif
