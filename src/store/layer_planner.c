#include "store/layer_planner.h"

#include "base/hash.h"
#include "kernels/jitter.h"
#include "kernels/keyframes.h"
#include "kernels/spring.h"

#define CROSSINGS_A_CELL 0.215 /* how often our noise rises through 0 */
#define ROUGH_BAND 3.7

struct band shdi_band(double cells_a_second, uint32_t salt) {
    uint32_t bits = 0;
    while (bits < 24 && cells_a_second * (1u << bits) < (1 << 18)) bits++;
    return (struct band){(uint32_t)(cells_a_second * (1u << bits) + 0.5), 1u << bits,
                         GOLDEN >> bits | 1, (uint32_t)hash_combine(salt, 0) | 1};
}

static struct rate rate_of(float per_second) {
    double turn = per_second - (double)(uint32_t)per_second;
    return (struct rate){per_second, (uint32_t)(uint64_t)(turn * 0x1p32 + 0.5)};
}

static void add_strand(struct layer_plan *layer, uint32_t axes, float speed, uint32_t channel) {
    shd_kind kind = layer->def->kind;
    bool random = kind == SHD_KIND_NOISE || kind == SHD_KIND_JITTER;
    layer->axes |= axes;
    for (uint32_t s = 0; !random && s < layer->strand_count; s++)
        if (layer->strands[s].speed == speed) {
            layer->strands[s].axes |= axes;
            return;
        }
    uint32_t salt = (uint32_t)hash_combine(layer->salt, channel);
    double cells = speed / CROSSINGS_A_CELL, picks = layer->duration * (double)speed - PICK_NUDGE;
    layer->strands[layer->strand_count++] = (struct strand){
        .axes = axes,
        .speed = speed,
        .salt = salt,
        .rate = rate_of(kind == SHD_KIND_STRIDE ? speed / 2 : speed),
        .bands = {shdi_band(cells, salt), shdi_band(cells * ROUGH_BAND, salt + 1)},
        .picks = picks > 0 ? (uint32_t)picks + 1 : 0,
    };
}

static void add_channel(struct layer_plan *layer, const shd_channel *channel, uint32_t index) {
    const shd_layer_def *def = layer->def;
    uint32_t first = 3 * index, width = first == LENS ? 1 : 3, axes = 0;
    float speed = shdi_layer_speed(def, channel);
    for (uint32_t a = 0; a < width && speed > 0; a++) {
        uint32_t keys = def->kind == SHD_KIND_CURVE ? channel->key_count[a] : 0;
        layer->amount[first + a] = channel->amount[a];
        layer->phase[first + a] = channel->phase[a] - v_round(channel->phase[a]);
        layer->curves[first + a] = (struct curve){.keys = channel->keys[a], .count = keys};
        if (keys) layer->period = MAX(layer->period, channel->keys[a][keys - 1].time);
        if (channel->amount[a] != 0 && (keys || def->kind != SHD_KIND_CURVE))
            axes |= 1u << (first + a);
    }
    uint32_t whole = ((1u << width) - 1) << first;
    if (!axes) return;
    add_strand(layer, def->kind == SHD_KIND_NOISE ? whole : axes, speed, index);
    if (def->variation.direction > 0) layer->axes |= whole;
}

static double curve_length(const struct layer_plan *layer, const struct strand *strand) {
    double tail = 0;
    FOR_EACH_BIT (axis, strand->axes) {
        if (layer->curves[axis].keys[layer->curves[axis].count - 1].value != 0) tail = CURVE_TAIL;
    }
    return (double)layer->period / strand->speed + tail;
}

static double jitter_length(const struct layer_plan *layer, const struct strand *strand) {
    const shd_layer_def *def = layer->def;
    double farthest = 0;
    FOR_EACH_BIT (axis, strand->axes)
        farthest = MAX(farthest, fabsf(layer->amount[axis]) * strand->picks);
    return shdi_layer_duration(def) +
           (def->walk && def->returns_at > 0 ? farthest / def->returns_at : 0);
}

/* How long a firing of the strand sounds, on the layer's own clock. */
static double strand_length(const struct layer_plan *layer, const struct strand *strand) {
    if (layer->enveloped) return shdi_layer_duration(layer->def);
    switch (layer->def->kind) {
    case SHD_KIND_KICK: return shdi_layer_settles_in(layer->def) / strand->speed;
    case SHD_KIND_SETTLE: return shdi_layer_settles_in(layer->def);
    case SHD_KIND_CURVE: return curve_length(layer, strand);
    case SHD_KIND_JITTER: return jitter_length(layer, strand);
    default: return 0;
    }
}

/* A time on the layer's clock as the play's age, at the latest that variation allows. */
static double at_the_latest(const struct layer_plan *layer, double time) {
    const shd_layer_def *def = layer->def;
    return MIN(def->delay + def->variation.delay + time / (1.0 - def->variation.speed),
               LONGEST_PLAY);
}

double shdi_layer_last_peak(const struct layer_plan *layer) {
    static const double latest_kick_peak = 0.132; /* of settles_in, with no overshoot */
    double peak = -1;
    for (uint32_t s = 0; layer->peaks && s < layer->strand_count; s++) {
        double speed = layer->strands[s].speed, at = MIN(0.25 / speed, layer->settles_in / 2.0);
        if (layer->def->kind == SHD_KIND_KICK)
            at = (layer->rises_in == SHD_AUTO ? latest_kick_peak * layer->settles_in
                                              : layer->rises_in) /
                 speed;
        peak = MAX(peak, at_the_latest(layer, at));
    }
    return peak;
}

static void measure(struct layer_plan *layer) {
    double sounds = 0;
    for (uint32_t s = 0; s < layer->strand_count; s++)
        sounds = MAX(sounds, MIN(strand_length(layer, &layer->strands[s]), LONGEST_PLAY));
    bool continuous = layer->when == SHD_WHEN_CONTINUOUS;
    if (layer->def->kind == SHD_KIND_JITTER) layer->period = (float)sounds;
    layer->sounds = continuous && !layer->peaks ? FOREVER : (float)sounds;
    layer->length = continuous || !layer->strand_count ? 0 : at_the_latest(layer, sounds);
    double slots_last = SHD_MAX_FIRINGS * layer->def->every;
    if (layer->when == SHD_WHEN_REPEAT && layer->length > slots_last * 1.000001)
        layer->evicted = (float)slots_last;
    layer->kept = (float)MAX(layer->length, shdi_layer_last_peak(layer) + LONGEST_WINDOW);
}

bool shdi_layer_plan(struct layer_plan *layer, const shd_layer_def *def, uint32_t index,
                     struct arena *arena) {
    const shd_variation *variation = &def->variation;
    shd_when when = shdi_layer_when(def);
    bool continuous = when == SHD_WHEN_CONTINUOUS,
         peaks = def->kind == SHD_KIND_KICK || def->kind == SHD_KIND_SETTLE;
    bool ends_itself =
        peaks || def->kind == SHD_KIND_JITTER || (def->kind == SHD_KIND_CURVE && !def->loop);
    double duration = shdi_layer_duration(def);
    struct spring spring = spring_with(shdi_layer_overshoot(def));
    *layer = (struct layer_plan){
        .def = def,
        .when = when,
        .index = index,
        .salt = (uint32_t)hash_combine(0, index),
        .shifted = def->delay > 0 || variation->delay > 0 || variation->speed > 0,
        .fades_in_itself = continuous && (def->delay > 0 || variation->delay > 0),
        .enveloped = !continuous && !ends_itself,
        .peaks = peaks,
        .delay = (float)def->delay,
        .delay_whole = (uint32_t)def->delay,
        .delay_part = (float)(def->delay - (uint32_t)def->delay),
        .duration = (float)duration,
        .fade_in = (float)def->fade_in,
        .fade_out = flush_tiny(
            (float)(def->fade_out == SHD_AUTO ? MAX(duration - def->fade_in, 0) : def->fade_out)),
        .settles_in = (float)shdi_layer_settles_in(def),
        .rises_in = (float)def->rises_in,
        .overshoot = shdi_layer_overshoot(def),
        .kick = {spring.b, spring.reach, spring.peak, spring.scale},
        .event = shd_name_id(def->event),
        .every = shd_time_from_seconds(def->every),
    };
    layer->plain = !layer->shifted && !layer->enveloped && !has_firings(layer) &&
                   variation->strength == 0 && variation->overshoot == 0;
    if (!peaks || layer->settles_in > 0) {
        add_channel(layer, &def->move, 0);
        add_channel(layer, &def->tilt, 1);
        add_channel(layer, &def->lens, 2);
    }
    for (struct curve *curve = layer->curves; curve < layer->curves + AXES; curve++)
        if (curve->count && !shdi_curve_prepare(curve, curve->keys, curve->count,
                                                def->loop ? layer->period : -1, arena))
            return false;
    measure(layer);
    return true;
}
