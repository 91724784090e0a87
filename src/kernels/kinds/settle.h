/* Settle: a quick rise to exactly the amount, then three unrelated cosines that die away. */
#ifndef SHDI_KERNELS_KINDS_SETTLE_H
#define SHDI_KERNELS_KINDS_SETTLE_H

#include "kernels/lattice.h"

static inline void render_settle(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    vf *shape = room_for_shape(voice);
    float speed = group->speed;
    float roughness = layer->def->roughness;
    float rise = MIN(0.25f / speed, layer->settles_in / 2);
    float fall = layer->settles_in - rise;
    FOR_VECTORS (v, voice->count) {
        const struct age *age = &voice->age[v];
        vf since = v_clamp(age->now - rise, 0, fall);
        vf turns = v_min(since * speed, v_splat(1e6f));
        vf left = (fall - since) * (1 / fall);
        vf ring = 0.55f * v_cos_turns(turns) + 0.3f * v_cos_turns(1.47f * turns) +
                  0.15f * v_cos_turns(2.13f * turns);
        /* Grit takes only the room that the ring leaves. */
        if (roughness > 0)
            ring +=
                roughness * noise_at(group->bands[0], age->key, age->exact) * (1.f - v_abs(ring));
        vf value = v_min(ring * left * left, v_splat(1));
        value = v_select(v_at_most(age->now, v_splat(rise)), v_smoothstep(age->now * (1 / rise)),
                         value);
        value = v_select(peaked(age, v_splat(rise)), v_splat(1), value);
        shape[v] = value * voice->gain[v];
    }
    add_shape(voice, group);
}

static inline double settle_length(const struct layer_plan *layer, const struct axis_group *group) {
    (void)group;
    return shdi_layer_settles_in(layer->def);
}

static inline double settle_peak(const struct layer_plan *layer, const struct axis_group *group) {
    return MIN(0.25 / group->speed, layer->settles_in / 2.0);
}

static const struct layer_kind settle_kind = {
    .render = render_settle, .length = settle_length, .peak = settle_peak};

#endif
