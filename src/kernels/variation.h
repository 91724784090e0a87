/* What sets a voice apart from its play: its delay, its variation, its envelope and its cone. */
#ifndef SHDI_KERNELS_VARIATION_H
#define SHDI_KERNELS_VARIATION_H

#include "kernels/lattice.h"

INLINE vf rolled_delay(const struct layer_plan *layer, vu key) {
    float range = layer->def->variation.delay;
    if (range == 0) return v_splat(0);
    return v_max(range * roll(layer->salt, key, ROLL_DELAY), v_splat(-layer->delay));
}

/* A continuous layer's clock stays exact at any age, so a wandering speed is a bounded offset. */
INLINE struct age continuous_clock(const struct voice *voice, size_t v) {
    const struct layer_plan *layer = voice->layer;
    struct age age = voice->age[v];
    vf extra = rolled_delay(layer, age.key);
    age.exact.whole -= layer->delay_whole;
    age.exact.part -= layer->delay_part + extra;
    /* The wander's slope is at most 1 a second. */
    if (layer->def->variation.speed > 0)
        age.exact.part += layer->def->variation.speed * wander(voice, v, ROLL_SPEED);
    age.now -= layer->delay + extra;
    age.earlier -= layer->delay + extra;
    return age;
}

INLINE struct age fired_clock(const struct layer_plan *layer, struct age age) {
    float speed = layer->def->variation.speed;
    vf delay = layer->delay + rolled_delay(layer, age.key);
    vf pace = speed > 0 ? 1.f + speed * roll(layer->salt, age.key, ROLL_SPEED) : v_splat(1);
    age.now = (age.now - delay) * pace;
    age.earlier = (age.earlier - delay) * pace;
    vf held = v_clamp(age.now, 0, 1e9f);
    age.exact = (struct elapsed){v_to_int(held), held - v_from_int(v_to_int(held))};
    return age;
}

/* Points the voice at its own clock and gain, which it takes from its scratch. */
OUTLINE void shape_voice(struct voice *voice) {
    const struct layer_plan *layer = voice->layer;
    if (layer->has_own_clock) {
        struct age *own = TAKE(&voice->scratch, struct age, voice->count);
        FOR_VECTORS (v, voice->count)
            own[v] = layer->when == SHD_WHEN_CONTINUOUS ? continuous_clock(voice, v)
                                                        : fired_clock(layer, voice->age[v]);
        voice->age = own;
    }
    vf *gains = TAKE(&voice->scratch, vf, voice->count);
    const struct plan *plan = voice->plays->plan;
    float varies_by = layer->def->variation.strength;
    FOR_VECTORS (v, voice->count) {
        vf age = voice->age[v].now;
        vf gain = v_keep(v_at_least(age, v_splat(0)), voice->gain[v]);
        if (varies_by > 0) gain *= 1.f + varies_by * vary(voice, v, ROLL_STRENGTH);
        if (layer->fades_in_itself) gain *= fade(plan->fade_shape, age, plan->fade_in);
        if (layer->has_envelope)
            gain *= fade(layer->def->fade_shape, age, layer->fade_in) *
                    fade_away(layer->def->fade_shape, layer->duration - age, layer->fade_out);
        gains[v] = v_flush_tiny(gain);
    }
    voice->gain = gains;
}

/* A rotation of at most the variation's angle, about a random axis: it keeps any direction within
 * that cone. Two rolls choose the axis, and the third how far. */
INLINE quat cone_rotation(const struct voice *voice, size_t v) {
    vf z = vary(voice, v, ROLL_X);
    vf around = vary(voice, v, ROLL_Y);
    vf half = vary(voice, v, ROLL_ANGLE) * (voice->layer->def->variation.direction / 720);
    vf across = v_sqrt(v_max(1.f - z * z, v_splat(0)));
    vec3 axis = {across * v_cos_turns(around), across * v_sin_turns(around), z};
    return (quat){vec3_scale(axis, v_sin_turns(half)), v_cos_turns(half)};
}

OUTLINE void render_in_cone(const struct voice *voice) {
    struct voice straight = *voice;
    struct bus own = take_bus(&straight.scratch, voice->count);
    straight.bus = straight.second_bus = &own;
    FOR_AXIS_GROUPS (group, voice->layer) voice->layer->kind->render(&straight, group);
    struct outlet outlet = open_outlet(voice->bus, own.channels);
    FOR_VECTORS (v, voice->count) {
        quat rotation = cone_rotation(voice, v);
        vpose pose = bus_at(own, v);
        if (own.channels & MOVE_CHANNEL) pose.move = quat_rotate(rotation, pose.move);
        if (own.channels & TILT_CHANNEL)
            pose.tilt = turn_to_tilt(quat_rotate(rotation, tilt_to_turn(pose.tilt)));
        emit(outlet, v, pose);
    }
}

#endif
