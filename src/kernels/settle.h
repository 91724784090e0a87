/* Settle: a quick rise to exactly the amount, then three unrelated cosines that die away. */
#ifndef SHDI_KERNEL_SETTLE_H
#define SHDI_KERNEL_SETTLE_H

#include "kernels/noise.h"

static inline void settle(const struct voice *voice, const struct strand *strand) {
    const struct layer_plan *layer = voice->layer;
    float *shape = voice->lanes->scratch->shape;
    float speed = strand->speed, roughness = layer->def->roughness;
    float rise = MIN(0.25f / speed, layer->settles_in / 2), fall = layer->settles_in - rise;
    float per_rise = 1 / rise, per_fall = 1 / fall;
    struct claim ahead = claim_ahead(voice->lanes->scratch, voice->count, HEAVY_LOOP);
    FOR_VECTORS (i, voice->count) {
        read_ahead(ahead, i);
        vf age = v_load(voice->age->now + i), since = v_clamp(age - rise, 0, fall);
        vf turns = since * speed, left = (fall - since) * per_fall;
        turns = v_min(turns, v_all(1e6f));
        vf ring = 0.55f * v_cos_turns(turns) + 0.3f * v_cos_turns(1.47f * turns) +
                  0.15f * v_cos_turns(2.13f * turns);
        if (roughness > 0) { /* grit takes only the room that the ring leaves */
            vf grit = noise_at(strand->bands[0], u_load(voice->key + i), voice->age, i);
            ring += roughness * grit * (1.f - v_abs(ring));
        }
        vf value = v_min(ring * left * left, v_all(1));
        value = v_select(v_at_most(age, v_all(rise)), v_smoothstep(age * per_rise), value);
        value = v_select(peaked(voice, i, v_all(rise)), v_all(1), value);
        v_store(shape + i, value * v_load(voice->gain + i));
    }
    spread(voice, strand->axes, shape);
}

#endif
