/* Sounding a voice: its clock, its variation and the kernel of its kind. */
#ifndef SHDI_KERNELS_SOUND_H
#define SHDI_KERNELS_SOUND_H

#include "kernels/variation.h"

/* The instants at which some voices began, and their keys. */
struct beginnings {
    const uint32_t *seconds, *counts, *keys;
};

/* A frozen play, which is on a paused timeline, is as old all through the step as at its end.
 * `rows` has each lane's play, or is NULL for the plays in order. */
OUTLINE void freeze_ages(const struct play_lanes *plays, struct beginnings began,
                         const uint32_t *rows, size_t count, struct age *age) {
    struct instant end = split_time(plays->tile->setting->tick.end[plays->plan->clock]);
    FOR_VECTORS (v, count) {
        vu frozen = u_has(u_pick(plays->plays->play.flags + plays->first, rows, v), PLAY_FROZEN);
        if (SHORTCUT(!v_any(frozen))) continue;
        struct elapsed at_end = time_since(u_at(began.seconds, v), u_at(began.counts, v), end);
        age[v].exact.whole = u_select(frozen, at_end.whole, age[v].exact.whole);
        age[v].exact.part = v_select(frozen, at_end.part, age[v].exact.part);
        age[v].now = in_seconds(age[v].exact);
        age[v].earlier = v_select(frozen, age[v].now, age[v].earlier);
    }
}

/* Their ages at the moment. */
INLINE void find_ages(const struct play_lanes *plays, struct beginnings began, const uint32_t *rows,
                      size_t count, struct age *age) {
    struct instant now = plays->tile->moment->now[plays->plan->clock];
    struct instant earlier = plays->tile->moment->earlier[plays->plan->clock];
    bool peaks = plays->plan->peaks;
    FOR_VECTORS (v, count) {
        vu seconds = u_at(began.seconds, v);
        vu counts = u_at(began.counts, v);
        struct elapsed exact = time_since(seconds, counts, now);
        age[v] = (struct age){exact, in_seconds(exact),
                              peaks ? seconds_since(seconds, counts, earlier) : in_seconds(exact),
                              u_at(began.keys, v)};
    }
    if (has_part(plays->tile->cameras, PART_TIMELINE)) freeze_ages(plays, began, rows, count, age);
}

/* Raises each play's cell of `level` to the voice's gain, wherever that sounds. */
OUTLINE void measure_voice(const struct voice *voice, float *level) {
    const struct layer_plan *layer = voice->layer;
    float sounds =
        layer->when == SHD_WHEN_CONTINUOUS && !layer->kind->peak ? FOREVER : layer->sounds;
    for (size_t i = 0; i < voice->count; i++) {
        float *cell = &level[voice->rows ? voice->rows[i] : i];
        if (*v_lane(&voice->age[i / LANES].now, i % LANES) < sounds)
            *cell = MAX(*cell, *v_lane(voice->gain, i));
    }
}

/* Adds a voice to its bus, or else measures it into `level`. */
INLINE void sound_voice(struct voice *voice, float *level) {
    const struct layer_plan *layer = voice->layer;
    if (!layer->is_plain) shape_voice(voice);
    if (level) {
        measure_voice(voice, level);
    } else if (layer->def->variation.direction > 0) {
        render_in_cone(voice);
    } else {
        FOR_AXIS_GROUPS (group, layer) own_kind(layer)->render(voice, group);
    }
}

#endif
