/* Noise: a smooth wander on each axis, with a faster band on top if it is rough. */
#ifndef SHDI_KERNELS_KINDS_NOISE_H
#define SHDI_KERNELS_KINDS_NOISE_H

#include "kernels/lattice.h"

/* Noise is the longest stretch of arithmetic in most steps, so it prefetches the next tile. */
enum { PREFETCH_A_VECTOR = LANES * 56 / CACHE_LINE * CACHE_LINE };

/* Hashing is a long chain of slow steps, so each turn of the loop hashes for the next. `out` is the
 * first of the channel's axes in the first vector. */
INLINE void add_band(const struct voice *voice, struct band band, vf *out, int axes, bool adds,
                     uintptr_t ahead) {
    const struct age *age = voice->age;
    const vf *gain = voice->gain;
    struct lattice coming = lattice_at(band, age->key, age->exact);
    FOR_VECTORS (v, voice->count) {
        struct lattice lattice = coming;
        if (ahead) prefetch_bytes(ahead + v * PREFETCH_A_VECTOR, PREFETCH_A_VECTOR);
        if (v + 1 < v_end) coming = lattice_at(band, age[v + 1].key, age[v + 1].exact);
        for (int a = 0; a < axes; a++) {
            vf value = lattice_value(&lattice, a) * gain[v] * band.amount[a];
            out[v * AXES + a] = adds ? out[v * AXES + a] + value : value;
        }
    }
}

static inline void render_noise(const struct voice *voice, const struct axis_group *group) {
    size_t first = 3 * (size_t)lowest_bit(group->channels);
    int bands = voice->layer->def->roughness > 0 ? 2 : 1;
    for (int b = 0; b < bands; b++) {
        struct outlet outlet = open_outlet(b ? voice->second_bus : voice->bus, group->channels);
        vf *out = (vf *)outlet.sums + first;
        struct prefetch_list *list = voice->plays->tile->ahead;
        uintptr_t ahead = list && LANES > 1
                              ? take_prefetch(list, vectors_in(voice->count) * PREFETCH_A_VECTOR)
                              : 0;
        if (first == LENS) {
            add_band(voice, group->bands[b], out, 1, outlet.adds, ahead);
        } else if (outlet.adds) {
            add_band(voice, group->bands[b], out, 3, true, ahead);
        } else {
            add_band(voice, group->bands[b], out, 3, false, ahead);
        }
    }
}

static const struct layer_kind noise_kind = {
    .render = render_noise, .is_random = true, .has_bands = true};

#endif
