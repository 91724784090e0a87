#include "commands/timelines.h"

#include "commands/holds.h"
#include "commands/replace.h"
#include "state/firings.h"

/* Drops a camera's clips, and the next step starts those under the play head. If it is only
 * `reserving`, it gives their pools the parts for that. */
static bool drop_clips(struct store *store, struct tile *tile, uint32_t lane, double fade,
                       bool reserving) {
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane) {
            if (owner_source(owner_of(pool, row)) != SHD_SOURCE_TIMELINE) continue;
            if (!pool_need(store, tile, pool, STOP_PARTS)) return false;
            if (reserving) continue;
            *flags_of(pool, row) &= ~(uint32_t)PLAY_FROZEN;
            shdi_drop_row(store, pool, row, now_of(store, pool), fade);
        }
    return true;
}

shd_status shdi_set_timeline(struct store *store, const struct command *command,
                             struct batch *batch) {
    const struct timeline_args *args = command->args;
    uint64_t id = shd_name_id(args->timeline);
    shd_time head = id ? shd_time_from_seconds(args->head) : 0;
    if (id && !shdi_def_named(store, &store->timelines, "timeline", args->timeline))
        return SHD_NOT_FOUND;
    TRY(shdi_batch_need(store, batch, PART_TIMELINE));
    FOR_BATCH (tile, lane, batch) NEED(&store->error, drop_clips(store, tile, lane, 0, true));
    FOR_BATCH (tile, lane, batch) {
        const struct timeline *timeline = &tile->cameras.timeline;
        bool leaves = timeline->id[lane] != id;
        if (leaves || timeline->head[lane] != head) {
            drop_clips(store, tile, lane, leaves ? SHD_AUTO : 0, false);
            timeline->replaced[lane] = 0;
        }
        timeline->id[lane] = id;
        timeline->head[lane] = head;
        timeline->playing[lane] = id && args->playing;
    }
    return SHD_OK;
}

shd_status shdi_restart_timeline(struct store *store, uint64_t id) {
    for (int pass = 0; pass < 2; pass++)
        FOR_TILES (tile, store)
            for (uint32_t lane = 0; has_part(&tile->cameras, PART_TIMELINE) && lane < tile->lanes;
                 lane++) {
                if (tile->cameras.timeline.id[lane] != id) continue;
                NEED(&store->error, drop_clips(store, tile, lane, CROSS_FADE, pass == 0));
                if (pass) tile->cameras.timeline.replaced[lane] = 1;
            }
    return SHD_OK;
}

/* Where a camera's play head will be at the end of the step. */
static shd_time head_after(const struct store *store, const struct tile *tile, uint32_t lane) {
    const struct timeline *timeline = &tile->cameras.timeline;
    const struct tick *tick = tick_of(store, tile, lane);
    shd_time moved =
        timeline->playing[lane] ? tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK] : 0;
    return MIN(timeline->head[lane] + moved, NEVER);
}

static float clip_strength(const struct clip *clip, shd_time head) {
    float time = (float)shd_time_to_seconds(head - clip->start);
    return flush_tiny(clip->strength * (clip->curve.count ? shdi_curve_at(&clip->curve, time) : 1));
}

static void place_play(const struct store *store, const struct tile *tile, uint32_t lane,
                       struct play_at play, const struct clip *clip) {
    const struct timeline *timeline = &tile->cameras.timeline;
    struct pool *pool = play.pool;
    shd_time head = head_after(store, tile, lane);
    shd_time start =
        MAX(tick_of_pool(store, pool)->end[pool->plan->clock] - (head - clip->start), -NEVER);
    shd_time length = clip->end - clip->start;
    if (start != start_of(pool, play.row))
        shdi_firings_shift(pool, play.row, start - start_of(pool, play.row));
    set_start(pool, play.row, start);
    set_end(pool, play.row, start + length, (float)shd_time_to_seconds(length));
    float strength = clip_strength(clip, head);
    pool->plays->play.strength[play.row] = strength;
    /* Advancing moves this to the start of the step. */
    pool->plays->gap.after[play.row] =
        flush_tiny(clip_strength(clip, timeline->head[lane]) - strength);
    uint32_t *flags = flags_of(pool, play.row);
    *flags = (*flags & ~(uint32_t)PLAY_FROZEN) | (timeline->playing[lane] ? 0 : PLAY_FROZEN);
}

static bool run_clip(struct store *store, struct tile *tile, const uint64_t lanes[TILE_WORDS],
                     const struct clip *clip, uint32_t index) {
    const struct timeline *timeline = &tile->cameras.timeline;
    const struct plan *plan = plan_with_id(store, clip->shake);
    struct hold hold = {make_owner(SHD_SOURCE_TIMELINE, index), SHD_AUTO, NULL, 1};
    FOR_LANES (lane, lanes) {
        if (clip->start > head_after(store, tile, lane) || timeline->head[lane] >= clip->end ||
            !begin_task(tile))
            continue;
        struct pool *pool = shdi_pool_open(store, tile, plan, pool_key_of(tile, lane),
                                           PART(ENDING_PART) | PART(GAP_PART));
        hold.blend = timeline->replaced[lane] ? CROSS_FADE : SHD_AUTO;
        if (!pool || !shdi_hold(store, tile, lane, plan, &hold)) return false;
        FOR_ROWS (row, pool, lane)
            if (owner_of(pool, row) == hold.owner && !(*flags_of(pool, row) & PLAY_DROPPED))
                place_play(store, tile, lane, (struct play_at){pool, row}, clip);
        end_task(tile);
    }
    return true;
}

/* Runs the timeline that camera `first` is on, for it and all later cameras on it. */
static bool run_timeline(struct store *store, struct tile *tile, uint32_t first,
                         uint64_t done[TILE_WORDS]) {
    const struct timeline *timeline = &tile->cameras.timeline;
    uint64_t lanes[TILE_WORDS] = {0};
    shd_time earliest = NEVER;
    shd_time latest = -NEVER;
    for (uint32_t lane = first; lane < tile->lanes; lane++) {
        if (timeline->id[lane] != timeline->id[first]) continue;
        set_bit(lanes, lane);
        set_bit(done, lane);
        earliest = MIN(earliest, timeline->head[lane]);
        latest = MAX(latest, head_after(store, tile, lane));
    }
    const struct definition *found = shdi_catalog_find(&store->timelines, timeline->id[first]);
    for (uint32_t c = 0;
         found && c < ((const shd_timeline_def *)found->named->copy.def)->clip_count; c++) {
        const struct clip *clip = &found->named->clips[c];
        if (clip->start <= latest && earliest < clip->end && !run_clip(store, tile, lanes, clip, c))
            return false;
    }
    return true;
}

bool shdi_run_timelines(struct store *store, struct tile *tile) {
    const struct timeline *timeline = &tile->cameras.timeline;
    uint64_t done[TILE_WORDS] = {0};
    bool has_room = true;
    if (!has_part(&tile->cameras, PART_TIMELINE)) return true;
    for (uint32_t lane = 0; has_room && lane < tile->lanes; lane++)
        if (timeline->id[lane] && !has_bit(done, lane))
            has_room = run_timeline(store, tile, lane, done);
    /* The heads move once, even if memory has run out, but not before a worker's second try. */
    if (!has_room && store->allocator.locked) return false;
    FOR_FLAGGED (lane, store, tile, timeline->playing)
        timeline->head[lane] = head_after(store, tile, lane);
    memset(timeline->replaced, 0, tile->lanes * sizeof *timeline->replaced);
    return has_room;
}
