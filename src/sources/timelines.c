/* Timelines. A clip is a held play whose age and strength are set from the play head at every step,
 * so that a head shows the same however it got there. */
#include "sources/holds.h"

static bool is_clip(const struct pool *pool, uint32_t row) {
    return owner_source(owner_of_row(pool, row)) == SHD_SOURCE_TIMELINE;
}

/* Drops the clips of the cameras in `chosen`; the next step starts those under the play head. */
static bool drop_clips(struct store *store, struct tile *tile, const bool chosen[TILE], double fade,
                       bool reserving) {
    FOR_EACH (struct pool, pool, tile->pools) {
        for (uint32_t row = 0; row < pool->plays.count; row++) {
            if (!is_clip(pool, row) || !chosen[lanes_of(pool)[row]]) continue;
            if (!shdi_pool_need(store, pool, STOP_PARTS)) return false;
            if (reserving) break;
            flags_of(pool)[row] &= ~(uint32_t)PLAY_FROZEN;
            shdi_drop_row(store, pool, row, store_now(store, pool->plan->clock),
                          fade == SHD_AUTO ? pool->plan->def->fade_out : fade);
        }
    }
    return true;
}

shd_status shdi_set_timeline(struct store *store, const struct command *command,
                             struct tile *selected) {
    const struct timeline_args *args = command->args;
    uint64_t id = shd_name_id(args->timeline);
    shd_time head = id ? shd_time_from_seconds(args->head) : 0;
    if (id && !shdi_def_named(store, &store->timelines, "timeline", args->timeline))
        return SHD_NOT_FOUND;
    FOR_SELECTED (tile, selected)
        NEED(store, table_need(&tile->cameras, &store->allocator, TIMELINE));
    TRY(shdi_hold_make_way(store, selected, SHD_SOURCE_TIMELINE, 0));
    store->has_sources = true;
    FOR_SELECTED (tile, selected) {
        bool leaves[TILE] = {0}, scrubs[TILE] = {0};
        FOR_SELECTED_LANES (lane, tile) {
            uint64_t *own = &ids(&tile->cameras, TIMELINE, TIMELINE_ID)[lane];
            shd_time *own_head = &times(&tile->cameras, TIMELINE, TIMELINE_HEAD)[lane];
            leaves[lane] = *own != id, scrubs[lane] = *own == id && *own_head != head;
            *own = id, *own_head = head;
            words(&tile->cameras, TIMELINE, TIMELINE_PLAYING)[lane] = id && args->playing;
        }
        drop_clips(store, tile, leaves, SHD_AUTO, false);
        drop_clips(store, tile, scrubs, 0, false);
    }
    return SHD_OK;
}

shd_status shdi_restart_timeline(struct store *store, uint64_t id) {
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t t = 0; t < store->tile_count; t++) {
            struct tile *tile = store->tiles.items[t];
            bool chosen[TILE] = {0};
            if (!table_has(&tile->cameras, TIMELINE)) continue;
            for (uint32_t lane = 0; lane < tile->cameras.count; lane++)
                chosen[lane] = ids(&tile->cameras, TIMELINE, TIMELINE_ID)[lane] == id;
            NEED(store, drop_clips(store, tile, chosen, 0, pass == 0));
        }
    return SHD_OK;
}

/* The play heads of one timeline's cameras, at both ends of the step. */
struct heads {
    bool on[TILE];
    shd_time before[TILE], after[TILE];
    shd_time earliest, latest;
};

static float clip_strength(const struct clip *clip, shd_time head) {
    float time = (float)shd_time_to_seconds(head - clip->start);
    return flush_tiny(clip->strength * (clip->curve.count ? shdi_curve_at(&clip->curve, time) : 1));
}

/* Moves a play along its clock, with its firings. */
static void shift_play(struct pool *pool, uint32_t row, shd_time start) {
    struct table *plays = &pool->plays;
    shd_time shift = start - start_of(pool, row);
    set_instant(plays, PLAY, START_SECONDS, row, start);
    pool->calm.settled = false;
    for (uint32_t l = 0; shift && l < pool->plan->layer_count; l++)
        for (uint32_t slot = 0; has_firings(&pool->plan->layers[l]) && slot < SHD_MAX_FIRINGS;
             slot++) {
            size_t column = pool->plan->layers[l].firings + FIRST_FIRING + slot * FIRING_COLUMNS;
            shd_time time = instant_at(plays, LAYERS, column + FIRING_SECONDS, row) + shift;
            if (floats(plays, LAYERS, column + FIRING_STRENGTH)[row] > 0)
                set_instant(plays, LAYERS, column + FIRING_SECONDS, row,
                            MAX(MIN(time, NEVER), -NEVER));
        }
}

static void place_play(const struct store *store, const struct tile *tile, struct pool *pool,
                       uint32_t row, const struct clip *clip, const struct heads *heads) {
    uint32_t lane = lanes_of(pool)[row], *flags = &flags_of(pool)[row];
    shd_time start = MAX(
        store->setting.tick.end[pool->plan->clock] - (heads->after[lane] - clip->start), -NEVER);
    shd_time length = clip->end - clip->start;
    float before = clip_strength(clip, heads->before[lane]),
          after = clip_strength(clip, heads->after[lane]);
    shift_play(pool, row, start);
    shdi_set_end(pool, row, start + length, (float)shd_time_to_seconds(length));
    floats(&pool->plays, PLAY, STRENGTH)[row] = after;
    floats(&pool->plays, STRENGTH_GAP, EASED_AFTER)[row] =
        flush_tiny(before - after); /* advancing moves it to before */
    *flags &= ~(uint32_t)PLAY_FROZEN;
    if (!words(&tile->cameras, TIMELINE, TIMELINE_PLAYING)[lane]) *flags |= PLAY_FROZEN;
}

static bool run_clip(struct store *store, struct tile *tile, const struct clip *clip,
                     uint32_t index, const struct heads *heads) {
    const struct plan *plan = shdi_catalog_find(&store->shakes, clip->shake)->plan;
    struct hold hold = {owner_of(SHD_SOURCE_TIMELINE, index), plan, SHD_AUTO, NULL};
    float weights[TILE];
    for (uint32_t lane = 0; lane < TILE; lane++)
        weights[lane] =
            heads->on[lane] && clip->start <= heads->after[lane] && heads->before[lane] < clip->end
                ? 1
                : LEAVE_AS_IT_IS;
    bool done = shdi_hold(store, tile, &hold, weights);
    for (int parked = 0; parked < 2; parked++) {
        struct pool *pool = shdi_pool_find(tile, plan, parked);
        if (pool && !shdi_pool_need(store, pool, CLIP_PARTS)) return false;
        for (uint32_t row = 0; pool && row < pool->plays.count; row++)
            if (owner_of_row(pool, row) == hold.owner && !(flags_of(pool)[row] & PLAY_DROPPED) &&
                weights[lanes_of(pool)[row]] > 0)
                place_play(store, tile, pool, row, clip, heads);
    }
    return done;
}

/* Moves the heads of every camera on the timeline that `first` is on. */
static void move_heads(const struct store *store, struct tile *tile, uint32_t first,
                       bool done[TILE], struct heads *heads) {
    const struct tick *tick = &store->setting.tick;
    const uint64_t *timelines = ids(&tile->cameras, TIMELINE, TIMELINE_ID);
    shd_time *head = times(&tile->cameras, TIMELINE, TIMELINE_HEAD);
    *heads = (struct heads){.earliest = NEVER, .latest = -NEVER};
    for (uint32_t lane = first; lane < tile->cameras.count; lane++) {
        if (timelines[lane] != timelines[first]) continue;
        heads->on[lane] = done[lane] = true, heads->before[lane] = head[lane];
        if (words(&tile->cameras, TIMELINE, TIMELINE_PLAYING)[lane])
            head[lane] = MIN(head[lane] + tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK], NEVER);
        heads->after[lane] = head[lane];
        heads->earliest = MIN(heads->earliest, heads->before[lane]),
        heads->latest = MAX(heads->latest, head[lane]);
    }
}

bool shdi_run_timelines(struct store *store, struct tile *tile) {
    bool moved[TILE] = {0}, done = true;
    struct heads heads;
    for (uint32_t lane = 0; table_has(&tile->cameras, TIMELINE) && lane < tile->cameras.count;
         lane++) {
        uint64_t id = ids(&tile->cameras, TIMELINE, TIMELINE_ID)[lane];
        const struct entry *entry =
            id && !moved[lane] ? shdi_catalog_find(&store->timelines, id) : NULL;
        if (!entry) continue;
        move_heads(store, tile, lane, moved, &heads);
        for (uint32_t c = 0; c < ((const shd_timeline_def *)entry->named->copy.def)->clip_count;
             c++) {
            const struct clip *clip = &entry->named->clips[c];
            if (clip->start <= heads.latest && heads.earliest < clip->end)
                done &= run_clip(store, tile, clip, c, &heads);
        }
    }
    return done;
}
