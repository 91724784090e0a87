/* Sounding a layer's firings. Most plays have few or none, so those that can be heard are packed
 * into full vectors, and each is then added to its play's lane. */
#ifndef SHDI_KERNELS_FIRINGS_H
#define SHDI_KERNELS_FIRINGS_H

#include "kernels/direction.h"
#include "kernels/sound.h"

/* A firing whose slot a ninth has taken fades out over this long. A timed repeat knows when that
 * will be, and fades out before. */
#define EVICTION_FADE 0.05f

/* Some firings, each with its play's lane. A play's own come in order of slot. */
struct firing_list {
    uint32_t *rows, *links;
    size_t count;
};

/* Fades the gain of each firing that has lost its slot. */
OUTLINE void fade_evicted(const struct play_lanes *plays, const struct firing_list *list,
                          vf *gain) {
    for (size_t i = 0; i < list->count; i++) {
        const struct firing *firing = &plays->firings[list->links[i]];
        if (firing->slot < SHD_MAX_FIRINGS) continue;
        vf age =
            seconds_since(u_splat((uint32_t)firing->time.seconds), u_splat(firing->time.counts),
                          plays->tile->moment->now[plays->plan->clock]);
        vf left = fade_away(SHD_FADE_SMOOTH, firing->fades_at + EVICTION_FADE - age, EVICTION_FADE);
        *v_lane(gain, i) *= flush_tiny(*v_lane(&left, 0));
    }
}

/* Gives a voice of plays the lanes of the listed firings instead. The padding names link 0, which
 * is no firing and has no strength. */
INLINE void load_firings(struct voice *voice, const struct firing_list *list) {
    const struct play_lanes *plays = voice->plays;
    size_t count = list->count;
    struct age *age = TAKE(&voice->scratch, struct age, count);
    vf *gain = TAKE(&voice->scratch, vf, count);
    uint32_t *cameras = (uint32_t *)TAKE(&voice->scratch, vu, count);
    struct scratch scratch = voice->scratch;
    uint32_t *seconds = (uint32_t *)TAKE(&scratch, vu, count);
    uint32_t *counts = (uint32_t *)TAKE(&scratch, vu, count);
    uint32_t *keys = (uint32_t *)TAKE(&scratch, vu, count);
    const struct firing *firings = plays->firings;
    u_store(list->rows + count, u_splat(0));
    u_store(list->links + count, u_splat(0));
    uint32_t slots = 0;
    FOR_VECTORS (v, count) {
        char *at[LANES];
        vf words[4]; /* The two halves of the time, the strength and the key. */
        for (size_t lane = 0; lane < LANES; lane++) {
            const struct firing *firing = &firings[list->links[v * LANES + lane]];
            at[lane] = (char *)firing;
            slots |= firing->slot;
        }
        v_load_fours(at, offsetof(struct firing, time), words);
        u_put(seconds, v, v_bits(words[0]));
        u_put(counts, v, v_bits(words[1]));
        u_put(keys, v, v_bits(words[3]));
        gain[v] = v_from_bits(u_gather(voice->gain, list->rows + v * LANES)) * words[2];
        if (plays->cameras) u_put(cameras, v, u_pick(plays->cameras, list->rows, v));
    }
    find_ages(plays, (struct beginnings){seconds, counts, keys}, list->rows, count, age);
    if (slots >= SHD_MAX_FIRINGS) fade_evicted(plays, list, gain);
    float evicted = voice->layer->evicted;
    FOR_VECTORS (v, count) {
        gain[v] = bounded_gain(gain[v]);
        if (evicted > 0)
            gain[v] =
                v_flush_tiny(gain[v] * fade_away(SHD_FADE_SMOOTH, evicted - age[v].now,
                                                 MIN(EVICTION_FADE, evicted / SHD_MAX_FIRINGS)));
    }
    voice->count = count;
    voice->age = age;
    voice->play_age = NULL;
    voice->gain = gain;
    voice->rows = list->rows;
    voice->cameras = plays->cameras ? cameras : list->rows;
}

OUTLINE void sound_listed(const struct voice *of_plays, const struct firing_list *list,
                          float *level) {
    struct voice voice = *of_plays;
    load_firings(&voice, list);
    struct bus first = take_bus(&voice.scratch, list->count);
    struct bus second = take_bus(&voice.scratch, voice.layer->kind->has_bands ? list->count : 0);
    voice.bus = &first;
    voice.second_bus = &second;
    sound_voice(&voice, level);
    if (level) return;
    if (voice.layer->def->directional) {
        turn_firings(&voice, list->links, first);
        turn_firings(&voice, list->links, second);
    }
    if (!second.channels) {
        scatter(of_plays->bus, of_plays->count, list->rows, first, list->count);
        return;
    }
    /* A play adds both bands of one firing before the next firing. */
    open_bus(of_plays->bus, first.channels, of_plays->count);
    for (size_t i = 0; i < 2 * list->count; i++)
        add_lane(bus_lane(*of_plays->bus, list->rows[i / 2]),
                 bus_lane(i % 2 ? second : first, i / 2), first.channels);
}

/* Lists the first firing of each play that can be heard, and returns how many there are. */
INLINE size_t list_first_firings(const struct voice *voice, uint32_t *rows, uint32_t *links) {
    const struct play_lanes *plays = voice->plays;
    const uint32_t *chains =
        LAYER_STATE(struct firing_state, plays->plays, voice->layer->firings)->first + plays->first;
    size_t count = 0;
    for (size_t block = 0; block < voice->count; block += 64) {
        uint64_t audible = 0;
        FOR_VECTORS (v, MIN(voice->count - block, 64)) {
            vu fired = ~u_equal(u_at(chains + block, v), u_splat(0));
            audible |= (uint64_t)v_mask_bits(fired & v_positive(voice->gain[block / LANES + v]))
                       << v * LANES;
        }
        FOR_EACH_BIT (bit, audible) {
            rows[count] = (uint32_t)(block + bit);
            links[count++] = chains[block + bit];
        }
    }
    return count;
}

/* The chains are walked side by side, a firing of each in every round, so that no branch depends
 * on the length of one. */
OUTLINE void sound_firings(struct voice *voice, float *level) {
    const struct firing *firings = voice->plays->firings;
    size_t most = vectors_in(voice->count) * LANES;
    uint32_t *rows = take_rows(&voice->scratch, 1, most + PADDING);
    uint32_t *links = take_rows(&voice->scratch, 1, most + PADDING);
    size_t count = list_first_firings(voice, rows, links);
    for (size_t round = 0; round < count;) {
        size_t end = count;
        size_t next_round = end;
        if (2 * end - round > most) {
            sound_listed(voice, &(struct firing_list){rows, links, end}, level);
            count = next_round = 0;
        }
        for (size_t i = round; i < end; i++) {
            const struct firing *firing = &firings[links[i]];
            rows[count] = rows[i];
            links[count] = firing->next;
            count += firing->next != 0;
        }
        round = next_round;
    }
    if (count) sound_listed(voice, &(struct firing_list){rows, links, count}, level);
}

#endif
