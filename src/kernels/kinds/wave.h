/* Wave: a steady rhythm that starts upward from phase 0. */
#ifndef SHDI_KERNELS_KINDS_WAVE_H
#define SHDI_KERNELS_KINDS_WAVE_H

#include "kernels/voice.h"

INLINE vf wave_at(shd_wave shape, vf turns) {
    vf r = turns - v_round(turns);
    if (shape == SHD_WAVE_SINE) return v_clamp(v_sin_turns(r), -1, 1);
    if (shape == SHD_WAVE_TRIANGLE) return v_signed(4.f * v_min(v_abs(r), 0.5f - v_abs(r)), r);
    /* A frame that falls on a jump lands just after it, whichever way its time was rounded. */
    vf nudged = turns + 1e-5f;
    if (shape == SHD_WAVE_SQUARE) return v_signed(v_splat(1), nudged - v_round(nudged));
    return v_max(2.f * (turns - v_round(nudged)), v_splat(-1));
}

static inline void render_wave(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    shd_wave shape = layer->def->shape;
    bool random_phase = layer->def->random_phase || layer->def->random_axis_phase;
    uint32_t salt = layer->def->random_axis_phase ? group->salt : layer->salt;
    FOR_VECTORS (v, voice->count) {
        vf turns = turns_after(group->rate, voice->age[v].exact);
        if (random_phase) turns += 0.5f * roll(salt, voice->age[v].key, ROLL_PHASE);
        emit_shape(outlet, v, group, wave_at(shape, turns + group->phase) * voice->gain[v]);
    }
}

static const struct layer_kind wave_kind = {.render = render_wave, .has_phases = true};

#endif
