/* Jitter: a new random offset at each pick, or a walk of them. */
#ifndef SHDI_KERNELS_KINDS_JITTER_H
#define SHDI_KERNELS_KINDS_JITTER_H

#include "kernels/voice.h"

/* A frame that falls on a pick lands just after it, whichever way its time was rounded. */
#define PICK_NUDGE 1e-3f

/* Three axes come from one hash, ten bits apart. */
INLINE vec3 picked(const struct layer_plan *layer, const struct axis_group *group, vu key,
                   vu pick) {
    vu bits = v_hash(v_hash(key + group->salt) + pick * 0x9e3779b1u);
    if (layer->def->pick == SHD_PICK_UNIFORM)
        return (vec3){v_signed_unit(bits), v_signed_unit(bits << 10), v_signed_unit(bits << 20)};
    return (vec3){v_signed(v_splat(1), v_from_bits(bits)),
                  v_signed(v_splat(1), v_from_bits(bits << 10)),
                  v_signed(v_splat(1), v_from_bits(bits << 20))};
}

/* A group is one channel, whose axes get x, y and z. */
INLINE vec3 times_amounts(const struct axis_group *group, vec3 a) {
    size_t first = 3 * (size_t)lowest_bit(group->channels);
    return (vec3){a.x * group->amount[first], a.y * group->amount[MIN(first + 1, LENS)],
                  a.z * group->amount[MIN(first + 2, LENS)]};
}

static inline void jitter_in_place(const struct voice *voice, const struct axis_group *group) {
    enum { PICK_BITS = 12 }; /* Picks are a wrapping count, with this many bits of fraction. */
    const struct layer_plan *layer = voice->layer;
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    uint32_t rate = (uint32_t)(group->speed * (1 << PICK_BITS) + 0.5f);
    float end = layer->when == SHD_WHEN_CONTINUOUS ? FOREVER : layer->duration - 1e-6f;
    FOR_VECTORS (v, voice->count) {
        const struct age *age = &voice->age[v];
        vu phase = age->exact.whole * rate +
                   v_to_int(age->exact.part * (float)rate + PICK_NUDGE * (1 << PICK_BITS));
        vf shrunk = v_flush_tiny(v_decay(v_max(age->now, v_splat(0)) * layer->def->decay));
        vf gain = v_keep(v_less(age->now, v_splat(end)), voice->gain[v] * shrunk);
        vec3 offset = times_amounts(
            group, vec3_scale(picked(layer, group, age->key, phase >> PICK_BITS), gain));
        emit(outlet, v, (vpose){offset, offset, offset.x});
    }
}

static inline uint32_t picks_in_walk(const struct layer_plan *layer,
                                     const struct axis_group *group) {
    double picks = layer->duration * (double)group->speed - PICK_NUDGE;
    return picks > 0 ? (uint32_t)picks + 1 : 0;
}

/* A walk so far: the sum of its first picks, and the size of the next. */
struct walk {
    vu lap, picks;
    vec3 sum;
    vf size;
};

/* A walk is a function of its key and its age, so it can be sampled at any instant. Each play keeps
 * a recent point of it, which saves summing it from its first pick. */
/* clang-format off */
#define WAYPOINT_COLUMNS(ONE, MANY)                                                                \
    ONE(lap,               BITS, DERIVED, 0)                                                       \
    ONE(picks,             BITS, DERIVED, 0)                                                       \
    MANY(sum, 3,         NUMBER, DERIVED, 0)                                                       \
    ONE(size,              GAIN, DERIVED, 1)
struct waypoint VIEW_OF(WAYPOINT_COLUMNS);
/* clang-format on */

static inline const struct column_row *jitter_columns(const struct layer_plan *layer) {
    static const struct column_row rows[] = {WAYPOINT_COLUMNS(ROW_ONE, ROW_MANY){0}};
    return layer->def->walk && !has_firings(layer) ? rows : NULL;
}

/* Takes picks until each lane has `wanted`. */
static inline void walk_on(const struct layer_plan *layer, const struct axis_group *group, vu key,
                           struct walk *walk, vu wanted) {
    vf shrink = v_decay(v_splat(layer->def->decay / group->speed));
    vu first = walk->lap * picks_in_walk(layer, group);
    for (vu taken; v_any(taken = u_less(walk->picks, wanted)); walk->picks -= taken) {
        vec3 pick = vec3_scale(picked(layer, group, key, first + walk->picks), walk->size);
        walk->sum = vec3_add(walk->sum, vec3_keep(taken, pick));
        walk->size = v_select(taken, v_flush_tiny(walk->size * shrink), walk->size);
    }
}

/* Moves the waypoint on to a little before `wanted`, so that samples of the step can use it too. */
static inline struct walk walk_from_waypoint(const struct voice *voice,
                                             const struct axis_group *group, size_t v, vu lap,
                                             vu wanted) {
    const struct play_lanes *plays = voice->plays;
    const struct waypoint *kept = LAYER_STATE(struct waypoint, plays->plays, group->column);
    size_t row = plays->first / LANES + v;
    float step = plays->tile->setting->tick.seconds[plays->plan->clock];
    uint32_t margin = (uint32_t)MIN(2 * step * group->speed, (float)MOST_WALK_PICKS) + 1;
    vu usable = u_equal(u_at(kept->lap, row), lap) & ~u_less(wanted, u_at(kept->picks, row));
    struct walk walk = {lap, usable & u_at(kept->picks, row),
                        vec3_keep(usable, vec3_at(kept->sum, row)),
                        v_select(usable, v_at(kept->size, row), v_splat(1))};
    walk_on(voice->layer, group, voice->age[v].key, &walk, wanted - margin);
    u_put(kept->lap, row, walk.lap);
    u_put(kept->picks, row, walk.picks);
    vec3_put(kept->sum, row, walk.sum);
    v_put(kept->size, row, walk.size);
    return walk;
}

/* A continuous walk sets out again, with new picks, each time it has come home. */
INLINE vf age_in_lap(const struct layer_plan *layer, const struct age *age, vu *laps) {
    double period = layer->when == SHD_WHEN_CONTINUOUS ? layer->sounds : 0;
    *laps = u_splat(0);
    if (period <= 1e-6) return age->now;
    double ages[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        int64_t lap = (int64_t)(precise_age(age, lane) / period);
        ages[lane] = precise_age(age, lane) - (double)lap * period;
        *u_lane(laps, lane) = (uint32_t)lap;
    }
    return v_narrow(ages);
}

INLINE vf walked_back(vf away, vf back) {
    return v_signed(v_max(v_abs(away) - back, v_splat(0)), away);
}

static inline void jitter_walk(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    float returns_at = layer->def->returns_at;
    float picks = (float)picks_in_walk(layer, group);
    FOR_VECTORS (v, voice->count) {
        vu lap;
        vf age = age_in_lap(layer, &voice->age[v], &lap);
        vf gain = v_keep(v_less(age, v_splat(layer->sounds)), voice->gain[v]);
        vf since = age - layer->duration; /* The time that it has had to go home. */
        vu homing = walks_to_the_end(voice->plays, layer, v);
        if (v_any(homing)) {
            /* Its gain will multiply the way back by the play's strength, so this divides it out.
             */
            const struct plays *plays = voice->plays->plays;
            size_t row = voice->plays->first / LANES + v;
            vf over = v_max(voice->play_age[v].now - v_at(plays->ending.duration, row), v_splat(0));
            since = v_select(homing, over / v_max(v_at(plays->play.strength, row), v_splat(TINY)),
                             since);
            age = v_select(homing, voice->age[v].now - over, age);
            gain = v_select(homing, voice->gain[v], gain);
            lap &= ~homing;
        }
        vf due = age * group->speed + PICK_NUDGE;
        vu wanted = (v_to_int(v_clamp(due, 0, picks - 1)) + 1u) & v_at_least(due, v_splat(0)) &
                    v_positive(gain * picks);
        struct walk walk = {lap, u_splat(0), vec3_zero(), v_splat(1)};
        if (SHORTCUT(!voice->rows)) walk = walk_from_waypoint(voice, group, v, lap, wanted);
        walk_on(layer, group, voice->age[v].key, &walk, wanted);

        vf back = returns_at > 0 ? v_max(since, v_splat(0)) * returns_at
                                 : v_keep(v_at_least(since, v_splat(0)), v_splat(FOREVER));
        vec3 away = times_amounts(group, walk.sum);
        vec3 offset = vec3_scale(
            (vec3){walked_back(away.x, back), walked_back(away.y, back), walked_back(away.z, back)},
            gain);
        emit(outlet, v, (vpose){offset, offset, offset.x});
    }
}

static inline void render_jitter(const struct voice *voice, const struct axis_group *group) {
    (voice->layer->def->walk ? jitter_walk : jitter_in_place)(voice, group);
}

static inline double jitter_length(const struct layer_plan *layer, const struct axis_group *group) {
    const shd_layer_def *def = layer->def;
    double farthest = 0;
    FOR_EACH_BIT (axis, group->axes)
        farthest = MAX(farthest, fabsf(group->amount[axis]) * picks_in_walk(layer, group));
    return shdi_layer_duration(def) +
           (def->walk && def->returns_at > 0 ? farthest / def->returns_at : 0);
}

static const struct layer_kind jitter_kind = {
    .render = render_jitter, .length = jitter_length, .columns = jitter_columns, .is_random = true};

#endif
