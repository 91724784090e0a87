/* One layer of a pool: its gain, its voices, and the kernel of its kind. */
#ifndef SHDI_KERNELS_LAYERS_H
#define SHDI_KERNELS_LAYERS_H

#include "kernels/variation.h"

/* What all the layers of some plays start from. */
struct levels {
    const struct age *age;
    const vf *full;   /* The strength of each play that has started. */
    const vf *steady; /* The same with its fade in, for continuous layers. */
};

/* The age at the moment of what began at each lane's instant. A frozen play, which is on a paused
 * timeline, is as old all through the step as at its end. */
INLINE struct age age_since(const struct play_lanes *plays, vu seconds, vu counts, vu key,
                            vu frozen) {
    enum clock clock = plays->plan->clock;
    struct age age = {.exact = time_since(seconds, counts, plays->tile->moment->now[clock]),
                      .key = key};
    age.now = age.earlier = in_seconds(age.exact);
    if (plays->plan->peaks)
        age.earlier = seconds_since(seconds, counts, plays->tile->moment->earlier[clock]);
    if (!v_any(frozen)) return age;
    struct elapsed at_end =
        time_since(seconds, counts, split_time(plays->tile->setting->tick.end[clock]));
    age.exact.whole = u_select(frozen, at_end.whole, age.exact.whole);
    age.exact.part = v_select(frozen, at_end.part, age.exact.part);
    age.now = in_seconds(age.exact);
    age.earlier = v_select(frozen, age.now, age.earlier);
    return age;
}

/* Adds a voice to its bus. If it has none, it instead raises each play's cell of `level` to the
 * voice's gain, wherever it sounds. */
static inline void sound_voice(struct voice *voice, float *level) {
    const struct layer_plan *layer = voice->layer;
    if (!layer->is_plain) shape_voice(voice);
    if (level) {
        float sounds =
            layer->when == SHD_WHEN_CONTINUOUS && !layer->kind->peak ? FOREVER : layer->sounds;
        for (size_t i = 0; i < voice->count; i++) {
            float *cell = &level[voice->rows ? voice->rows[i] : i];
            if (*v_lane(&voice->age[i / LANES].now, i % LANES) < sounds)
                *cell = MAX(*cell, *v_lane(voice->gain, i));
        }
    } else if (layer->def->variation.direction > 0) {
        render_in_cone(voice);
    } else {
        FOR_AXIS_GROUPS (group, layer) layer->kind->render(voice, group);
    }
}

/* A firing whose slot a ninth has taken fades out over this long. A timed repeat knows when that
 * will be, and fades out before. */
#define EVICTION_FADE 0.05f

/* What is left of a firing that is fading out. */
static inline float evicted_gain(const struct play_lanes *plays, const struct firing *firing) {
    vf age = seconds_since(u_splat((uint32_t)firing->time.seconds), u_splat(firing->time.counts),
                           plays->tile->moment->now[plays->plan->clock]);
    vf gain = fade_away(SHD_FADE_SMOOTH, firing->fades_at + EVICTION_FADE - age, EVICTION_FADE);
    return flush_tiny(*v_lane(&gain, 0));
}

/* Firings that have been copied out of their chains, to be the lanes of a voice. */
struct gathered {
    uint32_t *row, *seconds, *counts, *key;
    float *strength;
    size_t count;
};

/* Sounds them, and adds each to its play's lane of the bus. */
static inline void sound_gathered(const struct voice *of_plays, const struct gathered *firings,
                                  float *level) {
    const struct play_lanes *plays = of_plays->plays;
    const struct layer_plan *layer = of_plays->layer;
    struct voice voice = *of_plays;
    size_t count = firings->count;
    struct age *age = TAKE(&voice.scratch, struct age, count);
    vf *gain = TAKE(&voice.scratch, vf, count);
    uint32_t *cameras = (uint32_t *)TAKE(&voice.scratch, vu, count);
    u_store(firings->row + count, u_splat(0));
    v_store(firings->strength + count, v_splat(0));
    bool on_timelines = has_part(plays->tile->cameras, PART_TIMELINE);
    FOR_VECTORS (v, count) {
        vu frozen = on_timelines
                        ? u_has(u_pick(plays->plays->play.flags + plays->first, firings->row, v),
                                PLAY_FROZEN)
                        : u_splat(0);
        age[v] = age_since(plays, u_at(firings->seconds, v), u_at(firings->counts, v),
                           u_at(firings->key, v), frozen);
        gain[v] = bounded_gain(v_at(firings->strength, v));
        if (layer->evicted > 0)
            gain[v] = v_flush_tiny(gain[v] *
                                   fade_away(SHD_FADE_SMOOTH, layer->evicted - age[v].now,
                                             MIN(EVICTION_FADE, layer->evicted / SHD_MAX_FIRINGS)));
        if (plays->cameras) u_put(cameras, v, u_pick(plays->cameras, firings->row, v));
    }
    struct bus first = take_bus(&voice.scratch, count);
    struct bus second = take_bus(&voice.scratch, layer->kind->has_bands ? count : 0);
    voice = (struct voice){plays,  layer,   count,        age,
                           NULL,   gain,    firings->row, plays->cameras ? cameras : firings->row,
                           &first, &second, voice.scratch};
    sound_voice(&voice, level);
    if (level) return;
    if (!second.channels) {
        scatter(of_plays->bus, of_plays->count, firings->row, first, count);
        return;
    }
    /* A play adds both bands of one firing before the next firing. */
    open_bus(of_plays->bus, first.channels, of_plays->count);
    for (size_t i = 0; i < 2 * count; i++)
        add_lane(bus_lane(*of_plays->bus, firings->row[i / 2]),
                 bus_lane(i % 2 ? second : first, i / 2), first.channels);
}

/* Most plays have few firings or none, so those that can be heard are packed into full vectors. */
static inline void sound_firings(struct voice *voice, float *level) {
    const struct play_lanes *plays = voice->plays;
    const uint32_t *chains =
        LAYER_STATE(struct firing_state, plays->plays, voice->layer->firings)->first + plays->first;
    size_t most = padded(plays->count);
    size_t room = most + PADDING;
    uint32_t *words = take_rows(&voice->scratch, 4, room);
    struct gathered firings = {words,
                               words + room,
                               words + 2 * room,
                               words + 3 * room,
                               take_rows(&voice->scratch, 1, room),
                               0};
    for (size_t block = 0; block < voice->count; block += 64) {
        uint64_t audible = 0;
        FOR_VECTORS (v, MIN(voice->count - block, 64)) {
            vu fired = ~u_equal(u_at(chains + block, v), u_splat(0));
            audible |= (uint64_t)v_mask_bits(fired & v_positive(voice->gain[block / LANES + v]))
                       << v * LANES;
        }
        FOR_EACH_BIT (bit, audible) {
            uint32_t row = (uint32_t)(block + bit);
            for (uint32_t link = chains[row]; link; link = plays->firings[link].next) {
                const struct firing *firing = &plays->firings[link];
                size_t i = firings.count++;
                firings.row[i] = row;
                firings.seconds[i] = (uint32_t)firing->time.seconds;
                firings.counts[i] = firing->time.counts;
                firings.key[i] = firing->key;
                firings.strength[i] = *v_lane(voice->gain, row) * firing->strength;
                if (firing->slot >= SHD_MAX_FIRINGS)
                    firings.strength[i] *= evicted_gain(plays, firing);
                if (firings.count < most) continue;
                sound_gathered(voice, &firings, level);
                firings.count = 0;
            }
        }
    }
    if (firings.count) sound_gathered(voice, &firings, level);
}

/* A layer that would outlast the play's duration fades out within it. */
INLINE vf fade_at_end(const struct play_lanes *plays, const struct layer_plan *layer, vf age,
                      size_t v, vf gain) {
    float needs = layer->when == SHD_WHEN_ONCE ? (float)layer->length : FOREVER;
    vf duration = v_at(plays->plays->ending.duration + plays->first, v);
    vu cut = v_less(duration, v_splat(needs)) & ~walks_to_the_end(plays, layer, v);
    if (SHORTCUT(!v_any(cut))) return gain;
    vf left = fade_away(plays->plan->fade_shape, duration - age, MIN(plays->plan->fade_out, needs));
    return v_select(cut, v_flush_tiny(gain * left), gain);
}

/* Multiplies in the end of the play, the drivers and priority. Returns whether any is left. */
static inline bool find_gains(const struct play_lanes *plays, const struct layer_plan *layer,
                              const struct levels *levels, vf *gains) {
    bool steady = layer->when == SHD_WHEN_CONTINUOUS && !layer->fades_in_itself;
    const vf *level = steady ? levels->steady : levels->full;
    struct both_ends factors[SHD_MAX_DRIVERS + 1];
    size_t count = 0;
    for (; count < layer->driver_count; count++)
        factors[count] = *LAYER_STATE(struct both_ends, plays->plays, layer->drivers[count]);
    factors[count] = *LAYER_STATE(struct both_ends, plays->plays, layer->priority);
    count += factors[count].after != NULL;
    bool ends = plays->plays->ending.duration;
    float fraction = plays->tile->moment->fraction;
    size_t first = plays->first / LANES;
    vu any = u_splat(0);
    FOR_VECTORS (v, plays->count) {
        vf gain = ends ? fade_at_end(plays, layer, levels->age[v].now, v, level[v]) : level[v];
        for (size_t f = 0; f < count; f++)
            gain = bounded_gain(
                gain * eased_at(factors[f].before, factors[f].after, NULL, first + v, fraction));
        gains[v] = gain;
        any |= v_positive(gain);
    }
    return v_any(any);
}

/* Adds a layer to `bus`, or else measures it into `level`, as sound_voice does. */
static inline void sound_layer(const struct play_lanes *plays, const struct layer_plan *layer,
                               const struct levels *levels, struct bus *bus, float *level,
                               struct scratch scratch) {
    if (!layer->channels) return;
    vf *gains = TAKE(&scratch, vf, plays->count);
    bool audible = find_gains(plays, layer, levels, gains);
    if (SHORTCUT(!audible)) return;
    struct voice voice = {plays, layer,          plays->count, levels->age, levels->age, gains,
                          NULL,  plays->cameras, bus,          bus,         scratch};
    if (has_firings(layer)) {
        sound_firings(&voice, level);
    } else {
        sound_voice(&voice, level);
    }
}

#endif
