/* Our noise: a quadratic B-spline through hashed values. It stays within them, and its velocity is
 * continuous. One 32-bit hash feeds three axes, ten bits apart. */
#ifndef SHDI_KERNELS_LATTICE_H
#define SHDI_KERNELS_LATTICE_H

#include "kernels/voice.h"

/* The three lattice points around an instant. The weights sum to 2. */
struct lattice {
    vu hash[3];
    vf weight[3];
};

INLINE struct lattice lattice_at(struct band band, vu key, struct elapsed time) {
    vu start = (key + band.salt) * band.salt;
    vu phase =
        start + time.whole * band.ticks_a_second + v_to_int(time.part * (float)band.ticks_a_second);
    vu within = phase & (band.cell - 1);
    vf t = v_from_int(within) * (1.f / (float)band.cell);
    vf s = 1.f - t;

    /* The key's low bits choose a sequence, and the phase's high bits a place in it. */
    vu point = (phase - within + (start & (band.cell - 1))) * band.multiplier;
    uint32_t next = band.cell * band.multiplier;
    struct lattice lattice = {{point, point + next, point + 2 * next},
                              {s * s, 2.f - s * s - t * t, t * t}};
    for (int k = 0; k < 3; k++) {
        vu x = lattice.hash[k];
        x ^= x >> 15;
        x *= x + x + 0x846ca68bu; /* Unlike a constant factor, this bends a straight sequence. */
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
INLINE vf noise_at(struct band band, vu key, struct elapsed time) {
    struct lattice lattice = lattice_at(band, key, time);
    return lattice_value(&lattice, 0) * LATTICE_SCALE;
}

/* A slow drift from -1 to 1, for variation in a layer that never fires anew. */
INLINE vf drift(struct band band, uint32_t salt, const struct age *play_age) {
    return noise_at(band, v_hash(play_age->key + salt), play_age->exact);
}

static inline vf wander(const struct voice *voice, size_t v, enum roll which) {
    return drift(voice->plays->plan->wander, voice->layer->salt + which, &voice->play_age[v]);
}

/* Fills a row with one of a voice's variations, from -1 to 1. Fired layers roll once, and
 * continuous ones wander. */
OUTLINE void find_variation(const struct voice *voice, enum roll which, vf *row) {
    uint32_t salt = voice->layer->salt;
    if (voice->layer->when == SHD_WHEN_CONTINUOUS) {
        struct band band = voice->plays->plan->wander;
        const struct age *age = voice->play_age;
        FOR_VECTORS (v, voice->count) row[v] = drift(band, salt + which, &age[v]);
    } else {
        const struct age *age = voice->age;
        FOR_VECTORS (v, voice->count) row[v] = roll(salt, age[v].key, which);
    }
}

INLINE vf *take_variation(const struct voice *voice, enum roll which, struct scratch *scratch) {
    vf *row = TAKE(scratch, vf, voice->count);
    find_variation(voice, which, row);
    return row;
}

#endif
