/* One layer of a pool: its gain, its voices, and the kernel of its kind. */
#ifndef SHDI_KERNEL_LAYERS_H
#define SHDI_KERNEL_LAYERS_H

#include "kernels/bus.h"
#include "kernels/jitter.h"
#include "kernels/keyframes.h"
#include "kernels/kick.h"
#include "kernels/response.h"
#include "kernels/settle.h"
#include "kernels/stride.h"
#include "kernels/variation.h"
#include "kernels/wave.h"

/* Where a layer goes. With no `out` it is only measured. */
struct outlet {
    struct bus *out;
    float *level; /* or NULL: raised to the gain of each voice that sounds */
};

static inline void run_kind(const struct voice *voice) {
    static void (*const kinds[])(const struct voice *, const struct strand *) = {
        [SHD_KIND_NOISE] = noise,       [SHD_KIND_KICK] = kick,       [SHD_KIND_SETTLE] = settle,
        [SHD_KIND_WAVE] = wave,         [SHD_KIND_CURVE] = keyframes, [SHD_KIND_STRIDE] = stride,
        [SHD_KIND_RESPONSE] = response, [SHD_KIND_JITTER] = jitter};
    for (uint32_t s = 0; s < voice->layer->strand_count; s++)
        kinds[voice->layer->def->kind](voice, &voice->layer->strands[s]);
}

static inline void run_in_cone(struct voice voice) {
    scratch_row *out = open_rows(&voice, voice.layer->axes), *own = voice.lanes->scratch->turned;
    struct bus straight = {own, 0};
    voice.out = &straight;
    run_kind(&voice);
    open_bus(&straight, ALL_AXES, voice.count);
    FOR_VECTORS (i, voice.count) {
        quat rotation = cone_rotation(&voice, i);
        vec3 move = quat_rotate(rotation, vec3_load(own[FORWARD] + i, ROW));
        vec3 turn = quat_rotate(rotation, tilt_to_turn(vec3_load(own[PITCH] + i, ROW)));
        vec3_store(own[FORWARD] + i, ROW, move);
        vec3_store(own[PITCH] + i, ROW, turn_to_tilt(turn));
    }
    add_rows(out, own, voice.layer->axes, voice.count);
}

/* Changes the voice. */
static inline void sound_voice(struct voice *voice, float *level) {
    const struct layer_plan *layer = voice->layer;
    if (!layer->plain) shape_voice(voice);
    FOR_VECTORS (i, level ? voice->count : 0) {
        vu sounding = v_less(v_load(voice->age->now + i), v_all(layer->sounds));
        v_store(level + i, v_max(v_load(level + i), v_keep(sounding, v_load(voice->gain + i))));
    }
    if (!voice->out) return;
    if (layer->def->variation.direction > 0) {
        run_in_cone(*voice);
    } else {
        run_kind(voice);
    }
}

/* A paused clip is as old all through the step as at its end. */
static inline void freeze_ages(const struct lanes *plays, const uint32_t *seconds,
                               struct ages *age) {
    const uint32_t *counts = seconds + plays->plays->capacity,
                   *flags = play_words(plays, PLAY, FLAGS);
    struct instant end = split_time(plays->setting->tick.end[plays->plan->clock]);
    FOR_VECTORS (i, plays->count) {
        vu frozen = u_has(u_load(flags + i), PLAY_FROZEN);
        struct span span = time_since(u_load(seconds + i), u_load(counts + i), end);
        u_store(age->whole + i, u_select(frozen, span.whole, u_load(age->whole + i)));
        v_store(age->part + i, v_select(frozen, span.part, v_load(age->part + i)));
        v_store(age->now + i, v_select(frozen, span_seconds(span), v_load(age->now + i)));
        v_store(age->earlier + i, v_select(frozen, span_seconds(span), v_load(age->earlier + i)));
    }
}

/* Each lane's time since its instant in `seconds` and the column after it. */
static inline void measure_ages(const struct lanes *plays, const uint32_t *seconds,
                                struct ages *age) {
    const uint32_t *counts = seconds + plays->plays->capacity;
    struct instant now = plays->moment->now[plays->plan->clock],
                   earlier = plays->moment->earlier[plays->plan->clock];
    struct claim ahead = claim_ahead(plays->scratch, plays->count, LIGHT_LOOP);
    FOR_VECTORS (i, plays->count) {
        read_ahead(ahead, i);
        struct span span = time_since(u_load(seconds + i), u_load(counts + i), now);
        u_store(age->whole + i, span.whole), v_store(age->part + i, span.part);
        v_store(age->now + i, span_seconds(span));
    }
    FOR_VECTORS (i, plays->plan->peaks ? plays->count : 0) {
        v_store(age->earlier + i, seconds_since(u_load(seconds + i), u_load(counts + i), earlier));
    }
    if (table_has(plays->cameras, TIMELINE)) freeze_ages(plays, seconds, age);
}

/* A timed repeat knows when a ninth firing will take its slot, and fades out this long before. */
#define EVICTION_FADE 0.05f

static inline void sound_firings(struct voice *whole, float *level) {
    const struct lanes *plays = whole->lanes;
    const float *gain = whole->gain;
    struct scratch *scratch = plays->scratch;
    for (size_t slot = 0; slot < SHD_MAX_FIRINGS; slot++) {
        struct voice voice = *whole;
        size_t column = voice.layer->firings + FIRST_FIRING + slot * FIRING_COLUMNS;
        const float *strength = play_floats(plays, LAYERS, column + FIRING_STRENGTH);
        vu heard = u_all(0);
        FOR_VECTORS (i, voice.count) {
            vf product = bounded_gain(v_load(gain + i) * v_load(strength + i));
            v_store(scratch->voice_gain + i, product);
            heard |= v_more(product, v_all(0));
        }
        if (!v_any(heard)) continue;
        measure_ages(plays, play_words(plays, LAYERS, column + FIRING_SECONDS), &scratch->voice);
        FOR_VECTORS (i, voice.layer->evicted > 0 ? voice.count : 0) {
            vf left = voice.layer->evicted - v_load(scratch->voice.now + i);
            vf faded = fade_away(left, MIN(EVICTION_FADE, voice.layer->evicted / SHD_MAX_FIRINGS));
            v_store(scratch->voice_gain + i, v_flush_tiny(v_load(scratch->voice_gain + i) * faded));
        }
        voice.age = &scratch->voice, voice.gain = scratch->voice_gain;
        voice.key = play_words(plays, LAYERS, column + FIRING_KEY);
        sound_voice(&voice, level);
    }
}

/* A layer that would outlast the play's duration fades out within it. */
static inline const float *fade_at_end(const struct lanes *plays, const struct layer_plan *layer,
                                       const float *gain, float *out) {
    const float *durations = play_floats(plays, ENDING, DURATION), *age = plays->scratch->play.now;
    float needs = layer->when == SHD_WHEN_ONCE ? (float)layer->length : FOREVER;
    vu any_cut = u_all(0);
    FOR_VECTORS (i, plays->count) any_cut |= v_less(v_load(durations + i), v_all(needs));
    if (!v_any(any_cut)) return gain;
    FOR_VECTORS (i, plays->count) {
        vf duration = v_load(durations + i);
        vf faded = fade_away(duration - v_load(age + i), MIN(plays->plan->fade_out, needs));
        faded = v_select(v_less(duration, v_all(needs)), faded, v_all(1));
        v_store(out + i, v_flush_tiny(v_load(gain + i) * faded));
    }
    return out;
}

static inline bool any_gain(const float *gain, size_t count) {
    FOR_VECTORS (i, count)
        if (v_any(v_more(v_load(gain + i), v_all(0)))) return true;
    return false;
}

static inline void sound_layer(const struct lanes *plays, const struct layer_plan *layer,
                               struct outlet outlet) {
    struct scratch *scratch = plays->scratch;
    bool steady = layer->when == SHD_WHEN_CONTINUOUS && !layer->fades_in_itself;
    const float *gain = steady ? scratch->steady_level : scratch->full_level;
    if (table_has(plays->plays, ENDING)) gain = fade_at_end(plays, layer, gain, scratch->gain);
    for (uint32_t d = 0; d < layer->driver_count; d++)
        gain = times_eased(plays, gain, LAYERS, layer->drivers[d].column, scratch->gain);
    if (table_has(plays->plays, HOLD))
        gain = times_eased(plays, gain, HOLD, 2 * layer->index, scratch->gain);
    if (!layer->strand_count || !any_gain(gain, plays->count)) return;

    struct voice voice = {plays, layer, plays->count, &scratch->play, play_words(plays, PLAY, KEY),
                          gain,  NULL,  outlet.out};
    (has_firings(layer) ? sound_firings : sound_voice)(&voice, outlet.level);
}

#endif
