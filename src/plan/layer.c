/* Compiling one layer. */
#include "plan/plan.h"

#include "base/hash.h"
#include "plan/spring.h"

#define CROSSINGS_A_CELL 0.215 /* How often our noise rises through 0. */
#define ROUGH_BAND 3.7

struct band shdi_band(double cells_a_second, uint32_t salt) {
    uint32_t bits = 0;
    while (bits < 24 && cells_a_second * (1u << bits) < (1 << 18)) bits++;
    return (struct band){.ticks_a_second = (uint32_t)(cells_a_second * (1u << bits) + 0.5),
                         .cell = 1u << bits,
                         .multiplier = GOLDEN >> bits | 1,
                         .salt = (uint32_t)hash_combine(salt, 0) | 1};
}

static struct rate rate_of(float per_second) {
    double turn = per_second - (double)(uint32_t)per_second;
    return (struct rate){per_second, (uint32_t)(uint64_t)(turn * 0x1p32 + 0.5)};
}

/* Finds the group whose shape an axis can share, or adds one. */
static struct axis_group *group_for(struct layer_plan *layer, uint32_t axis, float speed,
                                    float phase) {
    uint32_t channel = axis / 3;
    bool stands_alone = layer->def->kind == SHD_KIND_WAVE && layer->def->random_axis_phase;
    struct axis_group *group = layer->axis_groups;
    for (; group < layer->axis_groups + layer->axis_group_count; group++) {
        bool may_share = !layer->kind->is_random || group->channels == 1u << channel;
        if (may_share && !stands_alone && group->speed == speed && group->phase == phase)
            return group;
    }
    uint32_t salt = (uint32_t)hash_combine(layer->salt, stands_alone ? axis : channel);
    double cells = speed / CROSSINGS_A_CELL;
    *group = (struct axis_group){
        .speed = speed,
        .phase = phase,
        .salt = salt,
        .rate = rate_of(layer->kind->cycles_in_pairs ? speed / 2 : speed),
        .bands = {shdi_band(cells, salt), shdi_band(cells * ROUGH_BAND, salt + 1)},
    };
    layer->axis_group_count++;
    return group;
}

static const shd_channel *channel_of(const shd_layer_def *def, uint32_t axis) {
    return axis < PITCH ? &def->move : axis < LENS ? &def->tilt : &def->lens;
}

static bool group_axes(struct layer_plan *layer, struct arena *arena) {
    struct axis_group groups[AXES];
    float rough = layer->def->roughness / 2;
    layer->axis_groups = groups;
    layer->axis_group_count = 0;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        const shd_channel *channel = channel_of(layer->def, axis);
        float speed = shdi_layer_speed(layer->def, channel);
        float phase = layer->kind->has_phases ? channel->phase[axis % 3] : 0;
        uint32_t keys = layer->kind->has_keys ? channel->key_count[axis % 3] : 0;
        if (speed == 0 || (layer->kind->peak && layer->settles_in == 0)) continue;
        if (keys) layer->last_key = MAX(layer->last_key, channel->keys[axis % 3][keys - 1].time);
        if (channel->amount[axis % 3] == 0 || (layer->kind->has_keys && !keys)) continue;
        struct axis_group *group = group_for(layer, axis, speed, phase - v_round(phase));
        group->amount[axis] = channel->amount[axis % 3];
        group->bands[0].amount[axis % 3] = group->amount[axis] * (1 / (1 + rough)) * LATTICE_SCALE;
        group->bands[1].amount[axis % 3] =
            group->amount[axis] * (rough / (1 + rough)) * LATTICE_SCALE;
        group->axes |= 1u << axis;
        group->channels |= 1u << axis / 3;
        layer->channels |= 1u << axis / 3;
    }
    size_t size = layer->axis_group_count * sizeof *groups;
    layer->axis_groups = shdi_arena_take(arena, size);
    return layer->axis_groups && memcpy(layer->axis_groups, groups, size);
}

static bool have_same_times(const struct curve *a, const struct curve *b) {
    bool same = a->count == b->count;
    for (uint32_t k = 1; same && k <= a->count; k++)
        same = a->segments[k].start == b->segments[k].start;
    return same;
}

static bool prepare_curves(struct layer_plan *layer, struct axis_group *group,
                           struct arena *arena) {
    const struct curve *before = NULL;
    FOR_EACH_BIT (axis, group->axes) {
        const shd_channel *channel = channel_of(layer->def, (uint32_t)axis);
        struct curve *curve = &layer->curves[axis];
        if (!shdi_curve_prepare(curve, channel->keys[axis % 3], channel->key_count[axis % 3],
                                layer->def->loop ? layer->last_key : -1, arena))
            return false;
        if (before && have_same_times(before, curve)) group->same_times |= 1u << axis;
        before = curve;
    }
    return true;
}

/* A time on the layer's clock as the play's age, at the latest that variation allows. */
static double at_the_latest(const struct layer_plan *layer, double time) {
    const shd_layer_def *def = layer->def;
    return MIN(def->delay + def->variation.delay + time / (1.0 - def->variation.speed),
               LONGEST_PLAY);
}

float shdi_layer_kept(const struct layer_plan *layer) {
    double kept = layer->length;
    FOR_AXIS_GROUPS (group, layer)
        if (layer->kind->peak)
            kept =
                MAX(kept, at_the_latest(layer, layer->kind->peak(layer, group)) + LONGEST_WINDOW);
    return (float)kept;
}

static void measure(struct layer_plan *layer) {
    bool continuous = layer->when == SHD_WHEN_CONTINUOUS;
    double sounds = 0;
    FOR_AXIS_GROUPS (group, layer) {
        double length = layer->kind->length ? layer->kind->length(layer, group) : SHD_AUTO;
        layer->has_envelope = !continuous && length == SHD_AUTO;
        if (layer->has_envelope) length = shdi_layer_duration(layer->def);
        sounds = MAX(sounds, MIN(length, LONGEST_PLAY));
    }
    layer->sounds = (float)sounds;
    layer->length = continuous || !layer->channels ? 0 : at_the_latest(layer, sounds);
    double slots_last = SHD_MAX_FIRINGS * layer->def->every;
    if (layer->when == SHD_WHEN_REPEAT && layer->length > slots_last * 1.000001)
        layer->evicted = (float)slots_last;
    layer->over_at =
        layer->when == SHD_WHEN_ONCE ? (float)(1.001 * layer->length + 0.001) : FOREVER;
    layer->kept = shd_time_from_seconds(shdi_layer_kept(layer));
}

bool shdi_layer_plan(struct layer_plan *layer, const shd_layer_def *def,
                     const struct layer_kind *kind, uint32_t index, struct arena *arena) {
    const shd_variation *variation = &def->variation;
    shd_when when = shdi_layer_when(def);
    bool delayed = def->delay > 0 || variation->delay > 0;
    double duration = shdi_layer_duration(def);
    double fade_out = def->fade_out == SHD_AUTO ? MAX(duration - def->fade_in, 0) : def->fade_out;
    struct spring spring = spring_with(shdi_layer_overshoot(def));
    *layer = (struct layer_plan){
        .def = def,
        .kind = kind,
        .when = when,
        .index = index,
        .salt = (uint32_t)hash_combine(0, index),
        .has_own_clock = delayed || variation->speed > 0,
        .fades_in_itself = delayed && when == SHD_WHEN_CONTINUOUS,
        .delay = (float)def->delay,
        .delay_whole = (uint32_t)def->delay,
        .delay_part = (float)(def->delay - (uint32_t)def->delay),
        .duration = (float)duration,
        .fade_in = (float)def->fade_in,
        .fade_out = flush_tiny((float)fade_out),
        .settles_in = (float)shdi_layer_settles_in(def),
        .rises_in = (float)def->rises_in,
        .overshoot = shdi_layer_overshoot(def),
        .spring = {spring.b, spring.reach, spring.peak, spring.scale},
        .event = shd_name_id(def->event),
        .every = shd_time_from_seconds(def->every),
    };
    layer->curves = shdi_arena_take(arena, kind->has_keys ? AXES * sizeof *layer->curves : 0);
    if (!layer->curves || !group_axes(layer, arena)) return false;
    for (uint32_t g = 0; kind->has_keys && g < layer->axis_group_count; g++)
        if (!prepare_curves(layer, &layer->axis_groups[g], arena)) return false;
    measure(layer);
    layer->is_plain = !layer->has_own_clock && !layer->has_envelope && !has_firings(layer) &&
                      variation->strength == 0;
    return true;
}
