/* Kick: from 0 to exactly the amount, then a spring back to rest. */
#ifndef SHDI_KERNELS_KINDS_KICK_H
#define SHDI_KERNELS_KINDS_KICK_H

#include "kernels/lattice.h"
#include "plan/spring.h"

/* How u, which runs from 0 to 1, follows the age: one slope up to the peak and one after it. */
struct kick {
    struct spring spring;
    vf peak_age, peak_u, rise, fall;
};

INLINE struct kick kick_with(struct spring spring, const struct layer_plan *layer, float speed) {
    vf peak_u = spring.peak / spring.reach;
    vf length = v_splat(layer->settles_in / speed);
    vf peak_age = layer->rises_in == SHD_AUTO ? peak_u * length : v_splat(layer->rises_in / speed);
    return (struct kick){spring, peak_age, peak_u, peak_u / v_max(peak_age, v_splat(TINY)),
                         (1.f - peak_u) / v_max(length - peak_age, v_splat(TINY))};
}

INLINE vf kick_at(struct kick kick, const struct age *age) {
    vf past = age->now - kick.peak_age;
    vf u = v_select(v_less(past, v_splat(0)), age->now * kick.rise, kick.peak_u + past * kick.fall);
    u = v_clamp(u, 0, 1);
    vf swing = spring_swing(kick.spring.b, u * kick.spring.reach) * kick.spring.scale;
    vf value = v_min(swing, v_splat(1)) * v_smoothstep((1.f - u) * (1 / 0.15f));
    return v_select(peaked(age, kick.peak_age), v_splat(1), value);
}

OUTLINE void render_varied_kick(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    vf *shape = room_for_shape(voice);
    find_variation(voice, ROLL_OVERSHOOT, shape);
    FOR_VECTORS (v, voice->count) {
        vf overshoot = layer->overshoot + layer->def->variation.overshoot * shape[v];
        struct kick kick = kick_with(spring_with(overshoot), layer, group->speed);
        shape[v] = kick_at(kick, &voice->age[v]) * voice->gain[v];
    }
    add_shape(voice, group);
}

static inline void render_kick(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    if (layer->def->variation.overshoot > 0) {
        render_varied_kick(voice, group);
        return;
    }
    vf *shape = room_for_shape(voice);
    struct spring spring = {v_splat(layer->spring.b), v_splat(layer->spring.reach),
                            v_splat(layer->spring.peak), v_splat(layer->spring.scale)};
    struct kick kick = kick_with(spring, layer, group->speed);
    FOR_VECTORS (v, voice->count) shape[v] = kick_at(kick, &voice->age[v]) * voice->gain[v];
    add_shape(voice, group);
}

static inline double kick_length(const struct layer_plan *layer, const struct axis_group *group) {
    return shdi_layer_settles_in(layer->def) / group->speed;
}

static inline double kick_peak(const struct layer_plan *layer, const struct axis_group *group) {
    const double latest = 0.132; /* Of settles_in, with no overshoot. */
    return (layer->rises_in == SHD_AUTO ? latest * layer->settles_in : layer->rises_in) /
           (double)group->speed;
}

static const struct layer_kind kick_kind = {
    .render = render_kick, .length = kick_length, .peak = kick_peak};

#endif
