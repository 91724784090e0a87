/* What sets a voice apart from its play: its delay, its variation, its envelope and its cone. */
#ifndef SHDI_KERNELS_VARIATION_H
#define SHDI_KERNELS_VARIATION_H

#include "kernels/lattice.h"

/* A layer's kind as this compilation of the kernels has it. kinds/kinds.h defines it. */
static const struct layer_kind *own_kind(const struct layer_plan *layer);

INLINE vf rolled_delay(const struct layer_plan *layer, vu key) {
    float range = layer->def->variation.delay;
    if (range == 0) return v_splat(0);
    return v_max(range * roll(layer->salt, key, ROLL_DELAY), v_splat(-layer->delay));
}

/* A continuous layer's clock stays exact at any age, so a wandering speed is a bounded offset. The
 * wander's slope is at most 1 a second. */
OUTLINE void find_continuous_clocks(const struct voice *voice, struct age *own) {
    const struct layer_plan *layer = voice->layer;
    struct scratch scratch = voice->scratch;
    float varies_by = layer->def->variation.speed;
    const vf *wandered = varies_by > 0 ? take_variation(voice, ROLL_SPEED, &scratch) : NULL;
    FOR_VECTORS (v, voice->count) {
        struct age age = voice->age[v];
        vf extra = rolled_delay(layer, age.key);
        age.exact.whole -= layer->delay_whole;
        age.exact.part -= layer->delay_part + extra;
        if (wandered) age.exact.part += varies_by * wandered[v];
        age.now -= layer->delay + extra;
        age.earlier -= layer->delay + extra;
        own[v] = age;
    }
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

OUTLINE void find_fired_clocks(const struct voice *voice, struct age *own) {
    FOR_VECTORS (v, voice->count) own[v] = fired_clock(voice->layer, voice->age[v]);
}

/* Multiplies in the fades that a voice has of its own. */
OUTLINE void fade_voice(const struct voice *voice, vf *gains) {
    const struct layer_plan *layer = voice->layer;
    const struct plan *plan = voice->plays->plan;
    FOR_VECTORS (v, voice->count) {
        vf age = voice->age[v].now;
        vf gain = gains[v];
        if (layer->fades_in_itself) gain *= fade(plan->fade_shape, age, plan->fade_in);
        if (layer->has_envelope)
            gain *= fade(layer->def->fade_shape, age, layer->fade_in) *
                    fade_away(layer->def->fade_shape, layer->duration - age, layer->fade_out);
        gains[v] = v_flush_tiny(gain);
    }
}

/* Points the voice at its own clock and gain, which it takes from its scratch. */
OUTLINE void shape_voice(struct voice *voice) {
    const struct layer_plan *layer = voice->layer;
    if (layer->has_own_clock) {
        struct age *own = TAKE(&voice->scratch, struct age, voice->count);
        (layer->when == SHD_WHEN_CONTINUOUS ? find_continuous_clocks : find_fired_clocks)(voice,
                                                                                          own);
        voice->age = own;
    }
    vf *gains = TAKE(&voice->scratch, vf, voice->count);
    float varies_by = layer->def->variation.strength;
    bool fades = layer->fades_in_itself || layer->has_envelope;
    const struct age *age = voice->age;
    const vf *given = voice->gain;
    if (varies_by > 0) find_variation(voice, ROLL_STRENGTH, gains);
    FOR_VECTORS (v, voice->count) {
        vf gain = v_keep(v_at_least(age[v].now, v_splat(0)), given[v]);
        if (varies_by > 0) gain *= 1.f + varies_by * gains[v];
        gains[v] = fades ? gain : v_flush_tiny(gain);
    }
    if (fades) fade_voice(voice, gains);
    voice->gain = gains;
}

/* A rotation of at most the variation's angle, about a random axis: it keeps any direction within
 * that cone. Two rolls choose the axis, and the third how far. */
INLINE quat cone_rotation(vf z, vf around, vf half) {
    vf across = v_sqrt(v_max(1.f - z * z, v_splat(0)));
    vec3 axis = {across * v_cos_turns(around), across * v_sin_turns(around), z};
    return (quat){vec3_scale(axis, v_sin_turns(half)), v_cos_turns(half)};
}

OUTLINE void find_wandering_cones(const struct voice *voice, float widest, quat *rotations) {
    FOR_VECTORS (v, voice->count)
        rotations[v] = cone_rotation(wander(voice, v, ROLL_X), wander(voice, v, ROLL_Y),
                                     wander(voice, v, ROLL_ANGLE) * widest);
}

INLINE void find_cones(const struct voice *voice, quat *rotations) {
    float widest = voice->layer->def->variation.direction / 720;
    uint32_t salt = voice->layer->salt;
    if (voice->layer->when == SHD_WHEN_CONTINUOUS) {
        find_wandering_cones(voice, widest, rotations);
        return;
    }
    FOR_VECTORS (v, voice->count) {
        vu key = voice->age[v].key;
        rotations[v] = cone_rotation(roll(salt, key, ROLL_X), roll(salt, key, ROLL_Y),
                                     roll(salt, key, ROLL_ANGLE) * widest);
    }
}

OUTLINE void render_in_cone(const struct voice *voice) {
    struct voice straight = *voice;
    quat *rotations = TAKE(&straight.scratch, quat, voice->count);
    find_cones(voice, rotations);
    struct bus own = take_bus(&straight.scratch, voice->count);
    straight.bus = straight.second_bus = &own;
    FOR_AXIS_GROUPS (group, voice->layer) own_kind(voice->layer)->render(&straight, group);
    struct outlet outlet = open_outlet(voice->bus, own.channels);
    FOR_VECTORS (v, voice->count) {
        vpose pose = bus_at(own, v);
        if (own.channels & MOVE_CHANNEL) pose.move = quat_rotate(rotations[v], pose.move);
        if (own.channels & TILT_CHANNEL)
            pose.tilt = turn_to_tilt(quat_rotate(rotations[v], tilt_to_turn(pose.tilt)));
        emit(outlet, v, pose);
    }
}

#endif
