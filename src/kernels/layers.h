/* One layer of a pool: its gain, and then its voices. */
#ifndef SHDI_KERNELS_LAYERS_H
#define SHDI_KERNELS_LAYERS_H

#include "kernels/firings.h"

/* What all the layers of some plays start from. */
struct levels {
    const struct age *age;
    const vf *full;   /* The strength of each play that has started. */
    const vf *steady; /* The same with its fade in, for continuous layers. */
    float shortest;   /* No play has a shorter duration. */
    float youngest;   /* No play was younger when the window for held peaks opened. */
};

/* A layer that would outlast the play's duration fades out within it. */
OUTLINE void fade_at_end(const struct play_lanes *plays, const struct layer_plan *layer,
                         const struct age *age, float needs, const vf *from, vf *to) {
    const struct plan *plan = plays->plan;
    FOR_VECTORS (v, plays->count) {
        vf duration = v_at(plays->plays->ending.duration + plays->first, v);
        vu cut = v_less(duration, v_splat(needs)) & ~walks_to_the_end(plays, layer, v);
        vf left = fade_away(plan->fade_shape, duration - age[v].now, MIN(plan->fade_out, needs));
        to[v] = v_select(cut, v_flush_tiny(from[v] * left), from[v]);
    }
}

/* Multiplies gains by a value that eases, and returns whether any is left. */
INLINE bool multiply_gains(const struct play_lanes *plays, const struct both_ends *factor,
                           const vf *from, vf *to) {
    const float *before = factor->before + plays->first;
    const float *after = factor->after + plays->first;
    float fraction = plays->tile->moment->fraction;
    vu any = u_splat(0);
    FOR_VECTORS (v, plays->count) {
        vf gain = from[v] * eased_at(before, after, NULL, v, fraction);
        vu left = v_at_least(gain, v_splat(TINY));
        to[v] = v_keep(left, v_min(gain, v_splat(MOST_GAIN)));
        any |= left;
    }
    return v_any(any);
}

/* Each play's level with its end, the drivers and priority multiplied in: in `room`, unless none of
 * those applies. NULL if the layer is silent. */
INLINE const vf *find_gains(const struct play_lanes *plays, const struct layer_plan *layer,
                            const struct levels *levels, vf *room) {
    bool steady = layer->when == SHD_WHEN_CONTINUOUS && !layer->fades_in_itself;
    const vf *gains = steady ? levels->steady : levels->full;
    float needs = layer->when == SHD_WHEN_ONCE ? (float)layer->length : FOREVER;
    if (levels->shortest < needs) {
        fade_at_end(plays, layer, levels->age, needs, gains, room);
        gains = room;
    }
    for (uint32_t d = 0; d <= layer->driver_count; d++) {
        const struct both_ends *factor =
            LAYER_STATE(struct both_ends, plays->plays,
                        d < layer->driver_count ? layer->drivers[d] : layer->priority);
        if (!factor->after) break;
        bool audible = multiply_gains(plays, factor, gains, room);
        if (SHORTCUT(!audible)) return NULL;
        gains = room;
    }
    return gains;
}

/* Adds a layer to `bus`, or else measures it into `level`, as sound_voice does. */
INLINE void sound_layer(const struct play_lanes *plays, const struct layer_plan *layer,
                        const struct levels *levels, struct bus *bus, float *level,
                        struct scratch scratch) {
    if (!layer->channels || (has_firings(layer) && !plays->firings)) return;
    if (SHORTCUT(levels->youngest > layer->over_at)) return;
    const vf *gains = find_gains(plays, layer, levels, TAKE(&scratch, vf, plays->count));
    if (!gains) return;
    struct voice voice = {plays, layer,          plays->count, levels->age, levels->age, gains,
                          NULL,  plays->cameras, bus,          bus,         scratch};
    if (has_firings(layer)) {
        sound_firings(&voice, level);
    } else {
        sound_voice(&voice, level);
    }
}

#endif
