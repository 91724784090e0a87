/* Noise: a quadratic B-spline through hashed values. It stays within them, and its velocity is
 * continuous. One 32-bit hash feeds three axes, ten bits apart. */
#ifndef SHDI_KERNEL_NOISE_H
#define SHDI_KERNEL_NOISE_H

#include "kernels/voice.h"

/* The three lattice points around an instant. The weights sum to 2. */
struct lattice {
    vu hash[3];
    vf weight[3];
};

/* Takes weights times 32-bit values to -1..1, with room for rounding. */
#define LATTICE_SCALE 0x1.ffffep-33f

INLINE struct lattice lattice_at(struct band band, vu key, vu whole, vf part) {
    vu start = (key + band.salt) * band.salt;
    vu phase = start + whole * band.ticks_a_second + v_to_int(part * (float)band.ticks_a_second);
    vu within = phase & (band.cell - 1);
    vf t = v_from_int(within) * (1.f / (float)band.cell), s = 1.f - t;

    /* The key's low bits choose a sequence, and the phase's high bits a place in it. */
    vu point = (phase - within + (start & (band.cell - 1))) * band.multiplier;
    uint32_t next = band.cell * band.multiplier;
    struct lattice lattice = {{point, point + next, point + 2 * next},
                              {s * s, 2.f - s * s - t * t, t * t}};
    for (int k = 0; k < 3; k++) {
        vu x = lattice.hash[k];
        x ^= x >> 15;
        x *= x + x + 0x846ca68bu; /* unlike a constant factor, this bends a straight sequence */
        lattice.hash[k] = x ^ x >> 16;
    }
    return lattice;
}

INLINE vf lattice_value(const struct lattice *lattice, int axis) {
    return lattice->weight[0] * v_from_int(lattice->hash[0] << 10 * axis) +
           lattice->weight[1] * v_from_int(lattice->hash[1] << 10 * axis) +
           lattice->weight[2] * v_from_int(lattice->hash[2] << 10 * axis);
}

/* One axis of noise, from -1 to 1. */
static inline vf noise_at(struct band band, vu key, const struct ages *age, size_t i) {
    struct lattice lattice = lattice_at(band, key, u_load(age->whole + i), v_load(age->part + i));
    return lattice_value(&lattice, 0) * LATTICE_SCALE;
}

/* A slow drift from -1 to 1, for variation in a layer that never fires anew. */
static inline vf wander(const struct lanes *plays, const struct layer_plan *layer, size_t i,
                        enum roll which) {
    vu key = v_hash(u_load(play_words(plays, PLAY, KEY) + i) + (layer->salt + which));
    return noise_at(plays->plan->wander, key, &plays->scratch->play, i);
}

INLINE void band_vector(const struct lattice *lattice, vf gain, const float *amount,
                        scratch_row *out, size_t i, int axes, bool adds) {
    for (int a = 0; a < axes; a++) {
        vf value = lattice_value(lattice, a) * gain * amount[a];
        v_store(out[a] + i, adds ? v_load(out[a] + i) + value : value);
    }
}

/* Hashing is a long chain of slow steps, so each turn of the loop hashes for the next. */
INLINE void add_band(const struct voice *voice, struct band band, float weight, size_t first_axis,
                     int axes, bool adds) {
    const struct ages *age = voice->age;
    const uint32_t *key = voice->key;
    const float *gains = voice->gain;
    scratch_row *out = voice->out->rows + first_axis;
    float amount[3];
    for (int a = 0; a < axes; a++)
        amount[a] = voice->layer->amount[first_axis + a] * weight * LATTICE_SCALE;
    struct claim ahead = claim_ahead(voice->lanes->scratch, voice->count, HEAVY_LOOP);
    struct lattice lattice = lattice_at(band, u_load(key), u_load(age->whole), v_load(age->part));
    size_t i = 0;
    for (size_t next = LANES, count = voice->count; next < count; i = next, next += LANES) {
        struct lattice coming = lattice_at(band, u_load(key + next), u_load(age->whole + next),
                                           v_load(age->part + next));
        read_ahead(ahead, i);
        band_vector(&lattice, v_load(gains + i), amount, out, i, axes, adds);
        lattice = coming;
    }
    read_ahead(ahead, i);
    band_vector(&lattice, v_load(gains + i), amount, out, i, axes, adds);
}

static inline void noise(const struct voice *voice, const struct strand *strand) {
    float rough = voice->layer->def->roughness / 2;
    float weights[2] = {1 / (1 + rough), rough / (1 + rough)};
    for (int b = 0; b < (rough > 0 ? 2 : 1); b++) {
        bool adds = strand->axes == LENS_AXES || voice->out->axes & strand->axes;
        if (adds) open_rows(voice, strand->axes);
        if (strand->axes == LENS_AXES) {
            add_band(voice, strand->bands[b], weights[b], LENS, 1, true);
        } else if (adds) {
            add_band(voice, strand->bands[b], weights[b], lowest_bit(strand->axes), 3, true);
        } else {
            add_band(voice, strand->bands[b], weights[b], lowest_bit(strand->axes), 3, false);
        }
        voice->out->axes |= strand->axes;
    }
}

#endif
