/* A pool's plays. Advancing takes their state across a step; evaluating adds what they show at a
 * moment to the buses, and serves a step and a sample alike. */
#ifndef SHDI_KERNEL_PLAYS_H
#define SHDI_KERNEL_PLAYS_H

#include "kernels/layers.h"

static inline void measure_play_ages(const struct lanes *plays) {
    measure_ages(plays, play_words(plays, PLAY, START_SECONDS), &plays->scratch->play);
}

static inline bool mark_ended(const struct table *plays, struct instant by) {
    const uint32_t *seconds = words(plays, ENDING, END_SECONDS),
                   *counts = words(plays, ENDING, END_COUNTS);
    uint32_t *flags = words(plays, PLAY, FLAGS);
    vu any = u_all(0), count = u_all(plays->count);
    FOR_VECTORS (i, plays->count) {
        vu since = time_since(u_load(seconds + i), u_load(counts + i), by).whole;
        vu ended = ~u_less(since, u_all(0)) & u_less(u_count_from(i), count);
        u_store(flags + i, u_load(flags + i) | (ended & PLAY_GONE));
        any |= ended;
    }
    return v_any(any);
}

INLINE vu held_by_timeline(vu flags) {
    return u_equal(flags >> OWNER_SHIFT & 7u, u_all(SHD_SOURCE_TIMELINE));
}

static inline void ease_strengths(const struct lanes *plays) {
    struct easing easing = easing_over(&plays->setting->tick, plays->plan->clock, 20, 20);
    float *before = play_floats(plays, STRENGTH_GAP, EASED_BEFORE);
    float *after = play_floats(plays, STRENGTH_GAP, EASED_AFTER);
    FOR_VECTORS (i, plays->count) {
        vu exact = held_by_timeline(u_load(play_words(plays, PLAY, FLAGS) + i));
        vf gap = v_load(after + i);
        v_store(before + i, gap), v_store(after + i, v_keep(~exact, ease(easing, gap, v_all(0))));
    }
}

static inline void free_spent_firings(const struct lanes *plays, const struct layer_plan *layer) {
    struct instant start = split_time(plays->setting->tick.start[plays->plan->clock]);
    for (size_t slot = 0; slot < SHD_MAX_FIRINGS; slot++) {
        size_t column = layer->firings + FIRST_FIRING + slot * FIRING_COLUMNS;
        const uint32_t *seconds = play_words(plays, LAYERS, column + FIRING_SECONDS);
        const uint32_t *counts = play_words(plays, LAYERS, column + FIRING_COUNTS);
        float *strength = play_floats(plays, LAYERS, column + FIRING_STRENGTH);
        FOR_VECTORS (i, plays->count) {
            vf age = seconds_since(u_load(seconds + i), u_load(counts + i), start);
            v_store(strength + i, v_keep(v_at_most(age, v_all(layer->kept)), v_load(strength + i)));
        }
    }
}

/* Notes which plays are fresh in `fresh`, and clears the flag of those that start in this step.
 * Returns whether all had started, and faded in, before it. */
static inline bool take_fresh(const struct lanes *plays, uint32_t *fresh) {
    uint32_t *flags = play_words(plays, PLAY, FLAGS);
    const uint32_t *seconds = play_words(plays, PLAY, START_SECONDS),
                   *counts = play_words(plays, PLAY, START_COUNTS);
    struct instant end = plays->moment->now[plays->plan->clock];
    shd_time began = plays->setting->tick.start[plays->plan->clock];
    struct instant long_ago = split_time(began - plays->plan->settles_after);
    vu young = u_all(0), count = u_all(plays->count);
    FOR_VECTORS (i, plays->count) {
        vu is_fresh = u_has(u_load(flags + i), PLAY_FRESH);
        vu since = time_since(u_load(seconds + i), u_load(counts + i), long_ago).whole;
        u_store(fresh + i, is_fresh);
        young |= (is_fresh | u_less(since, u_all(0))) & u_less(u_count_from(i), count);
        if (!v_any(is_fresh)) continue;
        vu whole = time_since(u_load(seconds + i), u_load(counts + i), end).whole;
        u_store(flags + i, u_load(flags + i) & ~(~u_less(whole, u_all(0)) & PLAY_FRESH));
    }
    return !v_any(young);
}

static inline struct calm advance_plays(const struct lanes *plays, uint32_t news) {
    const struct plan *plan = plays->plan;
    uint32_t *fresh = plays->settled ? plays->scratch->none : plays->scratch->fresh;
    bool settled = plays->settled || take_fresh(plays, fresh);
    if (table_has(plays->plays, STRENGTH_GAP)) ease_strengths(plays);
    if (plan->advances_by_age) measure_play_ages(plays);
    uint32_t moving = 0;
    for (const struct layer_plan *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++) {
        for (uint32_t d = 0; d < layer->driver_count; d++) {
            const struct driver_plan *driver = &layer->drivers[d];
            if (driver->news & news && advance_driver(plays, layer, *driver, fresh))
                moving |= driver->news;
        }
        for (uint32_t s = 0; layer->news & news && s < layer->strand_count; s++)
            if (advance_response(plays, layer, &layer->strands[s], fresh)) moving |= layer->news;
        if (has_firings(layer)) free_spent_firings(plays, layer);
    }
    return (struct calm){settled, (uint8_t)moving};
}

INLINE vf fade_of_play(const struct lanes *plays, size_t i) {
    vf elapsed = seconds_since(u_load(play_words(plays, FADE, RAMP_SECONDS) + i),
                               u_load(play_words(plays, FADE, RAMP_COUNTS) + i),
                               plays->moment->now[plays->plan->clock]);
    return ramp_value(v_load(play_floats(plays, FADE, RAMP_FROM) + i),
                      v_load(play_floats(plays, FADE, RAMP_TO) + i), elapsed,
                      v_load(play_floats(plays, FADE, RAMP_LENGTH) + i));
}

static inline vf transient_scale(const struct lanes *plays, size_t i) {
    vf elapsed =
        seconds_since(camera_words(plays, RIG, RAMP_SECONDS, i),
                      camera_words(plays, RIG, RAMP_COUNTS, i), plays->moment->now[WORLD_CLOCK]);
    return ramp_value(camera_floats(plays, RIG, RAMP_FROM, i),
                      camera_floats(plays, RIG, RAMP_TO, i), elapsed,
                      camera_floats(plays, RIG, RAMP_LENGTH, i));
}

/* out = each play's strength, with what eases or fades it. */
static inline const float *strengths(const struct lanes *plays, float *out) {
    const float *strength = play_floats(plays, PLAY, STRENGTH);
    bool eases = table_has(plays->plays, STRENGTH_GAP), fades = table_has(plays->plays, FADE);
    bool rigged = table_has(plays->cameras, RIG) && table_has(plays->plays, ENDING);
    if (!eases && !fades && !rigged) return strength;
    FOR_VECTORS (i, plays->count) {
        vu one_off = u_has(u_load(play_words(plays, PLAY, FLAGS) + i), PLAY_ONE_OFF);
        vf level = v_load(strength + i);
        if (eases)
            level += eased_at(play_floats(plays, STRENGTH_GAP, EASED_BEFORE),
                              plays->plays->capacity, i, plays->moment->fraction);
        if (fades) level *= fade_of_play(plays, i);
        if (rigged) level *= v_select(one_off, transient_scale(plays, i), v_all(1));
        v_store(out + i, v_flush_tiny(v_max(level, v_all(0))));
    }
    return out;
}

/* Points scratch->full_level at the strength of each play that has started, and ->steady_level at
 * its fade in as well. */
static inline void measure_levels(const struct lanes *plays) {
    struct scratch *scratch = plays->scratch;
    const uint32_t *flags = play_words(plays, PLAY, FLAGS);
    const float *strength = strengths(plays, scratch->level), *age = scratch->play.now;
    float fade_in = plays->plan->fade_in;
    vu count = u_all(plays->count), rising = u_all(0);
    if (!plays->settled || plays->plan->shows_by_age || table_has(plays->plays, ENDING))
        measure_play_ages(plays);
    scratch->full_level = scratch->steady_level = strength;
    if (plays->settled && plays->count % LANES == 0) return;
    scratch->full_level = scratch->steady_level = scratch->level;
    if (plays->settled) { /* only the padding is silent */
        FOR_VECTORS (i, plays->count)
            v_store(scratch->level + i,
                    v_keep(u_less(u_count_from(i), count), v_load(strength + i)));
        return;
    }
    struct claim ahead = claim_ahead(plays->scratch, plays->count, LIGHT_LOOP);
    FOR_VECTORS (i, plays->count) {
        read_ahead(ahead, i);
        vu live = u_less(u_count_from(i), count) &
                  u_equal(u_load(flags + i) & PLAY_FRESH, u_all(0)) &
                  v_at_least(v_load(age + i), v_all(0));
        v_store(scratch->level + i, v_keep(live, v_load(strength + i)));
        rising |= live & v_less(v_load(age + i), v_all(fade_in));
    }
    scratch->steady_level =
        plays->plan->continuous && v_any(rising) ? scratch->steady : scratch->level;
    FOR_VECTORS (i, scratch->steady_level == scratch->steady ? plays->count : 0) {
        vf level = v_load(scratch->level + i);
        vu whole =
            v_at_least(v_load(age + i), v_all(fade_in)) | u_has(u_load(flags + i), PLAY_INSTANT);
        v_store(scratch->steady + i,
                v_select(whole, level, v_flush_tiny(level * fade(v_load(age + i), fade_in))));
    }
}

INLINE vec3 turned(const struct space *space, quat camera, quat way, vec3 own) {
    return seen_from(space, camera, to_host_axes(&space->world, quat_rotate(way, own)));
}

/* Turns the shake's forward to the play's direction, as the camera sees that now. */
static inline void turn_to_direction(const struct lanes *plays, struct bus *bus) {
    scratch_row *sum = bus->rows;
    open_bus(bus, MOVE_AXES | TILT_AXES, plays->count);
    const struct space *space = plays->setting->space;
    FOR_VECTORS (i, plays->count) {
        const float *cells = play_floats(plays, DIRECTION, 0) + i;
        size_t column = plays->plays->capacity;
        quat way = {vec3_load(cells, column), v_load(cells + 3 * column)};
        vu directed = v_more(vec3_dot(way.v, way.v) + way.w * way.w, v_all(0.5f));
        if (!v_any(directed)) continue;
        quat camera = rotation_now(plays, i);
        vec3 move = vec3_load(sum[FORWARD] + i, ROW),
             turn = tilt_to_turn(vec3_load(sum[PITCH] + i, ROW));
        vec3_store(sum[FORWARD] + i, ROW,
                   vec3_select(directed, turned(space, camera, way, move), move));
        vec3_store(sum[PITCH] + i, ROW,
                   turn_to_tilt(vec3_select(directed, turned(space, camera, way, turn), turn)));
    }
}

static inline void evaluate_group(const struct lanes *plays, uint32_t group) {
    const struct plan *plan = plays->plan;
    struct bus *bus = &plays->scratch->buses[plan->clock][group];
    bool directed = table_has(plays->plays, DIRECTION);
    uint32_t axes = plan->group_axes[group] | (directed ? MOVE_AXES | TILT_AXES : 0);
    /* Adding a sum to an empty bus, lane for lane, is the same as summing there. */
    bool in_place = !plays->camera && plays->count == plays->cameras->count && !(bus->axes & axes);
    struct bus own = {plays->scratch->sum, 0}, *sum = in_place ? bus : &own;
    for (uint32_t l = 0; l < plan->layer_count; l++)
        if (plan->layers[l].group == group)
            sound_layer(plays, &plan->layers[l], (struct outlet){sum, NULL});
    if (directed && sum->axes & axes) turn_to_direction(plays, sum);
    if (in_place) {
        open_bus(bus, whole_move(bus->axes), plays->count);
    } else {
        add_to_bus(plays, bus, own.rows, own.axes);
    }
}

static inline void evaluate_plays(const struct lanes *plays) {
    measure_levels(plays);
    FOR_EACH_BIT (group, plays->plan->groups) evaluate_group(plays, (uint32_t)group);
}

static inline void probe_layer(const struct lanes *plays, uint32_t layer, float *level) {
    measure_play_ages(plays);
    measure_levels(plays);
    struct bus sum = {plays->scratch->sum, 0};
    open_bus(&sum, ALL_AXES, plays->count);
    fill_row(level, plays->count, 0);
    sound_layer(plays, &plays->plan->layers[layer], (struct outlet){&sum, level});
    if (table_has(plays->plays, DIRECTION)) turn_to_direction(plays, &sum);
}

#endif
