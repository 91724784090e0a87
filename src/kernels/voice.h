/* A voice is a layer sounding in every lane: once for each play, or once for each firing. A layer
 * kind is a function that adds a voice's motion to its bus. */
#ifndef SHDI_KERNELS_VOICE_H
#define SHDI_KERNELS_VOICE_H

#include "kernels/bus.h"
#include "kernels/easing.h"

/* A vector of lanes' clocks and randomness. */
struct age {
    struct elapsed exact; /* For what is periodic. */
    vf now, earlier;      /* For what is not. The window for held peaks opens at `earlier`. */
    vu key;
};

struct voice {
    const struct play_lanes *plays;
    const struct layer_plan *layer;
    size_t count;
    const struct age *age;        /* The layer's own. */
    const struct age *play_age;   /* The play's, which continuous variation follows. */
    const vf *gain;               /* 0 before it starts, and in the padding. */
    const uint32_t *rows;         /* Each firing's lane among the plays, or NULL for the plays. */
    const uint32_t *cameras;      /* Each lane's camera, or NULL where lane i is camera i. */
    struct bus *bus, *second_bus; /* The second takes a rough band. They are mostly the same. */
    struct scratch scratch;
};

/* The independent rolls that a key gives. */
enum roll {
    ROLL_STRENGTH,
    ROLL_SPEED,
    ROLL_DELAY,
    ROLL_OVERSHOOT,
    ROLL_X,
    ROLL_Y,
    ROLL_ANGLE,
    ROLL_PHASE,
    ROLL_DRIVER
};

/* From -1 to 1. */
INLINE vf roll(uint32_t salt, vu key, uint32_t which) {
    return v_signed_unit(v_hash(key + (salt + which * 0x9e3779b1u)));
}

INLINE void add_to_channel(vf *out, const vf *shape, size_t count, const float *amounts,
                           size_t axes, bool adds) {
    vec3 amount = {v_splat(amounts[0]), v_splat(amounts[axes / 2]), v_splat(amounts[axes - 1])};
    FOR_VECTORS (v, count) {
        vf values[3] = {amount.x * shape[v], amount.y * shape[v], amount.z * shape[v]};
        for (size_t a = 0; a < axes; a++)
            out[v * AXES + a] = adds ? out[v * AXES + a] + values[a] : values[a];
    }
}

/* Where a kind that gives all of a group's axes one shape writes that. */
INLINE vf *room_for_shape(const struct voice *voice) { return (vf *)voice->scratch.next; }

/* Adds that shape to the group's axes, each by its amount. */
OUTLINE void add_shape(const struct voice *voice, const struct axis_group *group) {
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    const vf *shape = room_for_shape(voice);
    FOR_EACH_BIT (channel, group->channels) {
        vf *out = (vf *)outlet.sums + 3 * channel;
        const float *amounts = group->amount + 3 * channel;
        bool adds = outlet.adds >> channel & 1;
        if (1u << channel == LENS_CHANNEL) {
            add_to_channel(out, shape, voice->count, amounts, 1, adds);
        } else if (adds) {
            add_to_channel(out, shape, voice->count, amounts, 3, true);
        } else {
            add_to_channel(out, shape, voice->count, amounts, 3, false);
        }
    }
}

/* The lanes in which a walk that goes home is still stepping at the end of its play's duration. */
INLINE vu walks_to_the_end(const struct play_lanes *plays, const struct layer_plan *layer,
                           size_t v) {
    if (!layer->goes_home || !plays->plays->ending.duration) return u_splat(0);
    return v_at_most(v_at(plays->plays->ending.duration + plays->first, v),
                     v_splat(layer->duration));
}

/* Whether the window of a held peak contains `peak`. Windows that touch share their boundary's
 * bits, so each peak falls in exactly one. */
INLINE vu peaked(const struct age *age, vf peak) {
    peak = v_max(peak, v_splat(1e-6f)); /* A peak at the very start then has a window before it. */
    return v_less(age->earlier, peak) & v_at_most(peak, age->now);
}

/* The turns done after `whole + part`, less some whole number. Whole seconds wrap as integers. */
INLINE vf turns_after(struct rate rate, struct elapsed time) {
    vf turns = time.part * rate.per_second;
    return v_from_int(time.whole * rate.wrapped) * 0x1p-32f + (turns - v_round(turns));
}

/* One lane's age in seconds, to a double's precision. */
INLINE double precise_age(const struct age *age, size_t lane) {
    return (int32_t)*u_lane(&age->exact.whole, lane) + (double)*v_lane(&age->exact.part, lane);
}

#endif
