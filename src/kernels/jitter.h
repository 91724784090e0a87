/* Jitter: a new random offset at each pick, or a walk of them. */
#ifndef SHDI_KERNEL_JITTER_H
#define SHDI_KERNEL_JITTER_H

#include "kernels/voice.h"

/* A frame that falls on a pick lands just after it, whichever way its time was rounded. */
#define PICK_NUDGE 1e-3f

/* Three axes come from one hash, ten bits apart. */
INLINE vu pick_bits(const struct strand *strand, vu key, vu pick) {
    return v_hash(v_hash(key + strand->salt) + pick * 0x9e3779b1u);
}

INLINE vf pick_value(const struct layer_plan *layer, vu bits, size_t axis) {
    bits <<= 10 * (axis % 3);
    if (layer->def->pick == SHD_PICK_UNIFORM) return v_signed_unit(bits);
    return v_signed(v_all(1), v_from_bits(bits));
}

static inline void jitter_in_place(const struct voice *voice, const struct strand *strand) {
    enum { PICK_BITS = 12 }; /* a wrapping count of picks, with this many bits of fraction */
    const struct layer_plan *layer = voice->layer;
    scratch_row *out = open_rows(voice, strand->axes);
    uint32_t rate = (uint32_t)(strand->speed * (1 << PICK_BITS) + 0.5f);
    float end = layer->when == SHD_WHEN_CONTINUOUS ? FOREVER : layer->duration - 1e-6f;
    FOR_VECTORS (i, voice->count) {
        vf age = v_load(voice->age->now + i), part = v_load(voice->age->part + i);
        vu phase = u_load(voice->age->whole + i) * rate +
                   v_to_int(part * (float)rate + PICK_NUDGE * (1 << PICK_BITS));
        vu bits = pick_bits(strand, u_load(voice->key + i), phase >> PICK_BITS);
        vf shrunk = v_flush_tiny(v_decay(v_max(age, v_all(0)) * layer->def->decay));
        vf gain = v_keep(v_less(age, v_all(end)), v_load(voice->gain + i) * shrunk);
        FOR_EACH_BIT (axis, strand->axes) {
            v_add_to(out[axis] + i, pick_value(layer, bits, axis) * gain * layer->amount[axis]);
        }
    }
}

/* A continuous walk sets out again, with new picks, each time it has come home. */
static inline void restart_walks(const struct voice *voice, float *age, uint32_t *laps) {
    double period = voice->layer->when == SHD_WHEN_CONTINUOUS ? voice->layer->period : 0;
    FOR_VECTORS (i, voice->count)
        v_store(age + i, v_load(voice->age->now + i)), u_store(laps + i, u_all(0));
    for (size_t i = 0; period > 1e-6 && i < voice->count; i++) {
        int64_t lap = (int64_t)(precise_age(voice, i) / period);
        age[i] = (float)(precise_age(voice, i) - (double)lap * period), laps[i] = (uint32_t)lap;
    }
}

/* The walk is summed anew each time: it then needs no state, and can be sampled at any instant. */
static inline void jitter_walk(const struct voice *voice, const struct strand *strand) {
    const struct layer_plan *layer = voice->layer;
    scratch_row *out = open_rows(voice, strand->axes);
    float *ages = voice->lanes->scratch->shape, returns_at = layer->def->returns_at;
    uint32_t *laps = voice->lanes->scratch->index;
    vf shrink = v_decay(v_all(layer->def->decay / strand->speed));
    restart_walks(voice, ages, laps);
    FOR_VECTORS (i, voice->count) {
        vf age = v_load(ages + i), gain = v_load(voice->gain + i);
        vf due = age * strand->speed + PICK_NUDGE, size = v_all(1), sum[3] = {0};
        vu key = u_load(voice->key + i), first = u_load(laps + i) * strand->picks;
        gain = v_keep(v_less(age, v_all(layer->period)), gain);
        for (uint32_t pick = 0; pick < strand->picks; pick++) {
            vu taken = v_at_most(v_all((float)pick), due) & v_more(gain, v_all(0));
            if (!v_any(taken)) break;
            vu bits = pick_bits(strand, key, first + pick);
            for (size_t a = 0; a < 3; a++)
                sum[a] += v_keep(taken, pick_value(layer, bits, a) * size);
            size = v_flush_tiny(size * shrink);
        }
        vf since = age - layer->duration;
        vf back = returns_at > 0 ? v_max(since, v_all(0)) * returns_at
                                 : v_keep(v_at_least(since, v_all(0)), v_all(FOREVER));
        FOR_EACH_BIT (axis, strand->axes) {
            vf away = sum[axis % 3] * layer->amount[axis];
            v_add_to(out[axis] + i, v_signed(v_max(v_abs(away) - back, v_all(0)), away) * gain);
        }
    }
}

static inline void jitter(const struct voice *voice, const struct strand *strand) {
    (voice->layer->def->walk ? jitter_walk : jitter_in_place)(voice, strand);
}

#endif
