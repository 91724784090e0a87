/* A pool's plays. Advancing takes their state across a step. Evaluating adds what they show at a
 * moment to the buses, changes no state, and serves a step and a sample alike. */
#ifndef SHDI_KERNELS_PLAYS_H
#define SHDI_KERNELS_PLAYS_H

#include "kernels/drivers.h"
#include "kernels/layers.h"

INLINE struct age *ages_of_plays(const struct play_lanes *plays, struct scratch *scratch) {
    const struct play *play = &plays->plays->play;
    struct age *age = TAKE(scratch, struct age, plays->count);
    struct beginnings began = {play->start_seconds + plays->first,
                               play->start_counts + plays->first, play->key + plays->first};
    find_ages(plays, began, NULL, plays->count, age);
    return age;
}

/* A timeline sets its clips' strengths exactly, so theirs do not ease. */
OUTLINE void ease_strengths(const struct play_lanes *plays) {
    const struct both_ends *gap = &plays->plays->gap;
    struct easing easing = easing_over(&plays->tile->setting->tick, plays->plan->clock, 20, 20);
    size_t first = plays->first / LANES;
    FOR_VECTORS (v, plays->count) {
        vu is_clip = u_equal(u_at(plays->plays->play.flags, first + v) >> OWNER_SHIFT & 7u,
                             u_splat(SHD_SOURCE_TIMELINE));
        vf was = v_at(gap->after, first + v);
        v_put(gap->before, first + v, was);
        v_put(gap->after, first + v, v_keep(~is_clip, ease(easing, was, v_splat(0))));
    }
}

static inline void advance_plays(const struct play_lanes *plays, struct scratch scratch) {
    const struct plan *plan = plays->plan;
    const struct play *play = &plays->plays->play;
    size_t first = plays->first / LANES;
    const struct age *age = plan->advances_by_age ? ages_of_plays(plays, &scratch) : NULL;
    vu flags = u_splat(0);
    FOR_VECTORS (v, plays->count) flags |= u_at(play->flags, first + v);
    bool any_fresh = v_any(u_has(flags, PLAY_FRESH));
    if (plays->plays->gap.after) ease_strengths(plays);
    if (plan->driver_count) advance_drivers(plays, age, any_fresh, scratch);
    FOR_EACH_BIT (l, plan->advancing_layers) {
        const struct layer_plan *layer = &plan->layers[l];
        struct voice voice = {plays, layer, plays->count, NULL, age,    NULL,
                              NULL,  NULL,  NULL,         NULL, scratch};
        FOR_AXIS_GROUPS (group, layer) own_kind(layer)->advance(&voice, group);
    }
    if (SHORTCUT(!any_fresh)) return;
    FOR_VECTORS (v, plays->count) {
        vu started =
            has_come(u_at(play->start_seconds, first + v), u_at(play->start_counts, first + v),
                     plays->tile->moment->now[plan->clock]);
        u_put(play->flags, first + v, u_at(play->flags, first + v) & ~(started & PLAY_FRESH));
    }
}

/* Each play's strength, with what eases, fades or scales it. */
OUTLINE void adjust_strengths(const struct play_lanes *plays, bool rigged, float *strengths) {
    const struct plays *state = plays->plays;
    const struct both_ends gap = state->gap;
    const struct ramp fade = state->fade;
    const struct moment moment = *plays->tile->moment;
    struct instant now = moment.now[plays->plan->clock];
    shd_fade_shape shape = plays->plan->fade_shape;
    size_t first = plays->first / LANES;
    FOR_VECTORS (v, plays->count) {
        vf level = v_at(state->play.strength, first + v);
        if (gap.after) level += eased_at(gap.before, gap.after, NULL, first + v, moment.fraction);
        if (fade.to) level *= shaped_ramp_at(shape, &fade, NULL, first + v, now);
        vu one_off = u_has(u_at(state->play.flags, first + v), PLAY_ONE_OFF);
        if (rigged && !SHORTCUT(!v_any(one_off))) {
            vf scale = ramp_at(&plays->tile->cameras->transient_scale, plays->cameras, v,
                               moment.now[WORLD_CLOCK]);
            level *= v_select(one_off, scale, v_splat(1));
        }
        v_put(strengths, v, v_flush_tiny(v_max(level, v_splat(0))));
    }
}

OUTLINE void fade_plays_in(const struct play_lanes *plays, const struct levels *levels,
                           vf *steady) {
    const struct plan *plan = plays->plan;
    FOR_VECTORS (v, plays->count) {
        vf age = levels->age[v].now;
        vu rising = v_less(age, v_splat(plan->fade_in)) &
                    u_lacks(u_at(plays->plays->play.flags + plays->first, v), PLAY_INSTANT);
        steady[v] = levels->full[v];
        if (SHORTCUT(!v_any(rising))) continue;
        vf risen = levels->full[v] * fade(plan->fade_shape, age, plan->fade_in);
        steady[v] = v_select(rising, v_flush_tiny(risen), levels->full[v]);
    }
}

/* Only plays that can end are looked at for this. */
OUTLINE void find_extremes(const struct play_lanes *plays, struct levels *levels) {
    const float *durations = plays->plays->ending.duration + plays->first;
    const uint32_t *flags = plays->plays->play.flags + plays->first;
    vf shortest = v_splat(FOREVER);
    vf youngest = v_splat(FOREVER);
    FOR_VECTORS (v, plays->count) {
        vu used = u_lacks(u_at(flags, v), PLAY_HOLE);
        shortest = v_min(shortest, v_select(used, v_at(durations, v), v_splat(FOREVER)));
        youngest = v_min(youngest, v_select(used, levels->age[v].earlier, v_splat(FOREVER)));
    }
    levels->shortest = SHORTCUT(true) ? least_lane(shortest, plays->count) : -FOREVER;
    levels->youngest = least_lane(youngest, plays->count);
}

static inline struct levels measure_levels(const struct play_lanes *plays,
                                           struct scratch *scratch) {
    const struct plays *state = plays->plays;
    const struct age *age = ages_of_plays(plays, scratch);
    vf *full = TAKE(scratch, vf, plays->count);
    const float *strengths = state->play.strength + plays->first;
    bool rigged = state->ending.duration && has_part(plays->tile->cameras, PART_RIG);
    if (!SHORTCUT(!state->gap.after && !state->fade.to && !rigged)) {
        adjust_strengths(plays, rigged, (float *)full);
        strengths = (const float *)full;
    }
    const uint32_t *flags = state->play.flags + plays->first;
    float fade_in = plays->plan->continuous ? plays->plan->fade_in : 0;
    vu rising = u_splat(0);
    FOR_VECTORS (v, plays->count) {
        vu started =
            u_lacks(u_at(flags, v), PLAY_FRESH | PLAY_HOLE) & v_at_least(age[v].now, v_splat(0));
        full[v] = v_keep(started, v_at(strengths, v));
        rising |= started & v_less(age[v].now, v_splat(fade_in));
    }
    struct levels levels = {age, full, full, FOREVER, 0};
    if (state->ending.duration) find_extremes(plays, &levels);
    if (SHORTCUT(!v_any(rising))) return levels;
    vf *steady = TAKE(scratch, vf, plays->count);
    fade_plays_in(plays, &levels, steady);
    levels.steady = steady;
    return levels;
}

/* Turns the shake's forward to the play's direction, as the camera sees that now. */
OUTLINE void turn_to_direction(const struct play_lanes *plays, struct bus bus) {
    const struct space *space = plays->tile->setting->space;
    FOR_VECTORS (v, plays->count) {
        quat way = quat_at(plays->plays->direction.rotation, plays->first / LANES + v);
        vu directed = is_directed(way);
        if (SHORTCUT(!v_any(directed))) continue;
        quat camera = view_rotation(plays->tile, plays->cameras, v);
        vpose *sum = (vpose *)bus.vectors + v;
        if (bus.channels & MOVE_CHANNEL)
            sum->move = vec3_select(directed, turned(space, camera, way, sum->move), sum->move);
        if (bus.channels & TILT_CHANNEL)
            sum->tilt = vec3_select(
                directed, turn_to_tilt(turned(space, camera, way, tilt_to_turn(sum->tilt))),
                sum->tilt);
    }
}

/* A play sums its own layers first, and then adds that to its camera's bus. */
static inline void evaluate_group(const struct play_lanes *plays, const struct levels *levels,
                                  uint32_t group, struct bus *bus, struct scratch scratch) {
    const struct plan *plan = plays->plan;
    bool covers_tile = !plays->cameras && plays->count == plays->tile->count;
    /* Adding a sum to empty channels, lane for lane, is the same as summing there. */
    bool in_place = SHORTCUT(covers_tile && !(bus->channels & plan->group_channels[group]));
    struct bus sum = in_place ? (struct bus){bus->vectors, 0} : take_bus(&scratch, plays->count);
    FOR_EACH_BIT (l, plan->group_layers[group])
        sound_layer(plays, &plan->layers[l], levels, &sum, NULL, scratch);
    if (!sum.channels) return;
    if (plays->plays->direction.rotation[0]) turn_to_direction(plays, sum);
    if (in_place) {
        bus->channels |= sum.channels;
    } else if (covers_tile) {
        struct outlet outlet = open_outlet(bus, sum.channels);
        FOR_VECTORS (v, plays->count) emit(outlet, v, ((const vpose *)sum.vectors)[v]);
    } else {
        scatter(bus, plays->tile->count, plays->plays->play.lane + plays->first, sum, plays->count);
    }
}

static inline void evaluate_plays(const struct play_lanes *plays, struct buses *buses,
                                  struct scratch scratch) {
    struct levels levels = measure_levels(plays, &scratch);
    FOR_EACH_BIT (group, plays->plan->groups)
        evaluate_group(plays, &levels, (uint32_t)group, &buses->of[group][plays->plan->clock],
                       scratch);
}

/* Each play's level in one layer: 0 where it is not sounding. */
OUTLINE const float *measure_layer(const struct play_lanes *plays, const struct layer_plan *layer,
                                   const struct levels *levels, struct scratch *scratch) {
    float *level = (float *)TAKE(scratch, vf, plays->count);
    FOR_VECTORS (v, plays->count) v_put(level, v, v_splat(0));
    sound_layer(plays, layer, levels, NULL, level, *scratch);
    return level;
}

static inline float probe_layer(const struct play_lanes *plays, const struct layer_plan *layer,
                                float pose[AXES], struct scratch scratch) {
    struct levels levels = measure_levels(plays, &scratch);
    struct bus sum = take_bus(&scratch, plays->count);
    sound_layer(plays, layer, &levels, &sum, NULL, scratch);
    if (plays->plays->direction.rotation[0]) turn_to_direction(plays, sum);
    read_bus(sum, plays->count - 1, pose);
    return measure_layer(plays, layer, &levels, &scratch)[plays->count - 1];
}

#endif
