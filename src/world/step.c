/* The order of a step. Each tile goes through every stage in one go, on a worker, while it is in
 * the cache. A worker cannot allocate, so a tile that has to grow stops where it is; the calling
 * thread takes it through the stages that can grow, and a worker then finishes it. Last of all,
 * watchers add up what they have been shown. */
#include "commands/aiming.h"
#include "commands/events.h"
#include "commands/timelines.h"
#include "commands/triggers.h"
#include "commands/volumes.h"
#include "state/camera_index.h"
#include "state/profiles.h"
#include "state/volume_index.h"
#include "state/watchers.h"
#include "world/correction.h"
#include "world/evaluate.h"
#include "world/move_limits.h"
#include "world/rumble.h"

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

/* Ended plays leave, and shots and characters become velocities, strides and events. */
static void begin_tile(struct store *store, struct tile *tile, struct scratch scratch) {
    struct cameras *cameras = &tile->cameras;
    struct camera_lanes lanes = camera_lanes(store, tile, NULL);
    shdi_pools_retire(store, tile);
    if (has_part(cameras, PART_SHOT))
        SWAP(struct shot, cameras->shots[PREVIOUS], cameras->shots[CURRENT]);
    if (has_part(cameras, PART_SUBJECT))
        SWAP(struct subject, cameras->subjects[PREVIOUS], cameras->subjects[CURRENT]);
    FOR_PASSES (pass, store, tile, &lanes, PART_CAMERA, PART_SCALE, scratch)
        backend_for(store, tile, tile->lanes)->sense(pass->lanes);
    if (has_part(cameras, PART_PROFILE)) shdi_profiles_advance(store, tile);
    shdi_events_begin(store, tile);
    shdi_locate(store, tile);
}

/* Each returns false if it needs memory that it cannot get. */
static bool (*const stages[])(struct store *, struct tile *) = {
    shdi_run_volumes, shdi_run_timelines, shdi_run_event_shakes, shdi_run_triggers};
enum { FINISHING = COUNT_OF(stages), FINISHED };

static void run_stages(struct store *store, struct tile *tile) {
    struct progress *progress = &tile->progress;
    for (; progress->stage < FINISHING; progress->stage++) {
        progress->tasks_seen = 0;
        bool done = stages[progress->stage](store, tile);
        if (!done && store->allocator.locked) return;
        progress->ran_out |= !done;
        progress->tasks_done = 0;
    }
}

static void settle_priority(const struct store *store, const struct tile *tile,
                            const struct camera_lanes *cameras, struct scratch scratch) {
    float *claims[SHD_MAX_GROUPS];
    for (uint32_t g = 0; g < store->mixer->group_count; g++) {
        claims[g] = take_rows(&scratch, 1, tile->lanes);
        for (uint32_t lane = 0; lane < padded(tile->lanes); lane++) claims[g][lane] = -FOREVER;
    }
    FOR_POOLS (pool, tile) {
        if (pool->key.parked || pool->plan->clock != WORLD_CLOCK ||
            !(pool->plan->groups & store->mixer->priority_groups))
            continue;
        struct own_lanes own;
        const struct camera_lanes *lanes = lanes_for_pool(store, cameras, pool, &own);
        FOR_PLAY_LANES (plays, lanes, pool) store->backend->claim_priority(&plays, claims, scratch);
    }
    FOR_PASSES (pass, store, tile, cameras, 0, 0, scratch)
        FOR_POOLS (pool, tile) {
            if (pool->key.parked || pool->key.clock != pass->clock ||
                !table_has(&pool->table, PRIORITY_PART))
                continue;
            FOR_PLAY_LANES (plays, pass->lanes, pool)
                store->backend->obey_priority(&plays, claims, pass->chosen);
        }
}

/* Scales, aims, drivers, springs and priority cross the step, and the poses are worked out. */
static void finish_tile(struct store *store, struct tile *tile, struct scratch scratch,
                        const struct evaluation *evaluation) {
    struct signal_cache signals = {0, take_rows(&scratch, SIGNAL_ROWS, tile->lanes)};
    struct camera_lanes cameras = camera_lanes(store, tile, &evaluation->moment);
    cameras.signals = &signals;
    FOR_PASSES (pass, store, tile, &cameras, PART_AIM, PART_DUCK, scratch) {
        for (uint32_t g = 0; g < store->mixer->group_count; g++)
            if (has_part(&tile->cameras, PART_SCALE + g))
                store->backend->ease(pass->lanes, &tile->cameras.scales[g], WORLD_CLOCK);
        if (has_part(&tile->cameras, PART_AIM))
            shdi_advance_aims(store, pass->lanes, tile, pass->scratch);
    }
    uint32_t signals_clock = 0;
    bool has_priority = false;
    FOR_POOLS (pool, tile) {
        if (!pool->play_count) continue;
        shdi_pool_arrange(tile, pool);
        if (pool->key.parked) continue;
        /* Some signals depend on whether their clock is stopped. */
        if (pool->key.clock != signals_clock) signals.known = 0;
        signals_clock = pool->key.clock;
        struct own_lanes own;
        const struct camera_lanes *lanes = lanes_for_pool(store, &cameras, pool, &own);
        FOR_PLAY_LANES (plays, lanes, pool)
            backend_for(store, tile, plays.count)->advance(&plays, scratch);
        has_priority |= table_has(&pool->table, PRIORITY_PART);
    }
    if (has_priority) settle_priority(store, tile, &cameras, scratch);
    shdi_evaluate_tile(store, tile, (struct scratch){(unsigned char *)signals.rows}, evaluation);
}

static void step_tile(struct store *store, struct tile *tile, struct scratch scratch,
                      const void *evaluation) {
    if (tile->progress.stage == 0) begin_tile(store, tile, scratch);
    run_stages(store, tile);
    if (tile->progress.stage != FINISHING) return;
    finish_tile(store, tile, scratch, evaluation);
    tile->progress.stage = FINISHED;
}

/* A source's tile reads its watchers' comfort, so every tile's eases before any is mixed. */
static void ease_comfort(struct store *store, struct tile *tile, struct scratch scratch,
                         const void *context) {
    const struct cameras *cameras = &tile->cameras;
    struct camera_lanes lanes = camera_lanes(store, tile, NULL);
    (void)scratch;
    if (!has_part(cameras, PART_COMFORT)) return;
    lanes.setting = ((const struct evaluation *)context)->viewer;
    if (has_part(cameras, PART_MOVE_LIMITS)) shdi_ease_move_limits(tile, &lanes.setting->tick);
    for (size_t c = 0; c < 3 && has_part(cameras, PART_CHANNELS); c++)
        store->backend->ease(&lanes, &cameras->channels[c], REAL_CLOCK);
    store->backend->ease(&lanes, &cameras->sliders[SHD_SLIDER_SHAKE], REAL_CLOCK);
    store->backend->ease(&lanes, &cameras->sliders[SHD_SLIDER_HANDHELD], REAL_CLOCK);
    store->backend->ease(&lanes, &cameras->levelling, REAL_CLOCK);
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        if (has_part(cameras, PART_GROUP_COMFORT + g))
            store->backend->ease(&lanes, &cameras->group_comfort[g], REAL_CLOCK);
}

static bool has_time_for(const struct tick *tick, shd_time time, double scale) {
    return time <= LONGEST_LIFE - tick->end[REAL_CLOCK] &&
           (double)time * scale <= (double)(LONGEST_LIFE - tick->end[WORLD_CLOCK]);
}

static void move_tick(struct tick *tick, shd_time time, double scale) {
    shd_time lengths[CLOCKS] = {scale == 1 ? time : nearest_count((double)time * scale), time};
    for (int clock = 0; clock < CLOCKS; clock++)
        set_tick(tick, (enum clock)clock, tick->end[clock], tick->end[clock] + lengths[clock]);
    tick->paused[WORLD_CLOCK] = scale == 0;
}

static shd_status move_clocks(struct store *store, shd_time time) {
    if (time < 0 || time > (shd_time)YEAR * SHD_SECOND)
        return FAIL(&store->error, SHD_INVALID, "time: a step must be from 0 s to a year, not %g s",
                    shd_time_to_seconds(time));
    struct named_clock *end = store->clocks + store->clock_count;
    bool has_time = has_time_for(&store->setting.tick, time, store->time_scale);
    for (const struct named_clock *clock = store->clocks; clock < end; clock++)
        has_time &= has_time_for(&clock->tick, time, store->time_scale * clock->time_scale);
    if (!has_time)
        return FAIL(&store->error, SHD_LIMIT, "time: the limit on a world's age is 50 years");
    move_tick(&store->setting.tick, time, store->time_scale);
    for (struct named_clock *clock = store->clocks; clock < end; clock++)
        move_tick(&clock->tick, time, store->time_scale * clock->time_scale);
    return SHD_OK;
}

/* The steps that catch up after a rollback are not seen, so no time passes for the viewer. */
static const struct setting *setting_of_viewer(const struct store *store, struct setting *own) {
    if (!store->held_until) return &store->setting;
    *own = store->setting;
    shd_time end = own->tick.end[REAL_CLOCK];
    set_tick(&own->tick, REAL_CLOCK, MIN(store->held_until, end), end);
    return own;
}

shd_status shdi_step(struct store *store, const struct command *command, struct batch *batch) {
    (void)batch;
    TRY(move_clocks(store, ((const struct step_args *)command->args)->time));
    struct setting viewer;
    struct evaluation evaluation = {shdi_moment_of_step(store), FOR_STEP,
                                    setting_of_viewer(store, &viewer)};
    bool has_comfort = false;
    shdi_volumes_index(store);
    FOR_TILES_IN_USE (tile, store) {
        tile->progress = (struct progress){.stage = tile->lanes && !tile->left_out ? 0 : FINISHED};
        has_comfort |= has_part(&tile->cameras, PART_COMFORT);
        if (!SHORTCUT(!tile->has_spent)) shdi_watchers_retire(store, tile);
    }
    if (has_comfort) for_all_tiles(store, ease_comfort, &evaluation);
    shdi_step_tiles(store, step_tile, &evaluation);

    bool any_stopped = false;
    bool ran_out = false;
    FOR_TILES_IN_USE (tile, store) {
        any_stopped |= tile->progress.stage != FINISHED;
        run_stages(store, tile);
        ran_out |= tile->progress.ran_out;
    }
    if (any_stopped) for_all_tiles(store, step_tile, &evaluation);
    if (poses_need_finishing(store)) for_all_tiles(store, shdi_finish_poses, &evaluation);
    if (store->has_rumble) shdi_advance_rumble(store, &evaluation.viewer->tick);
    if (store->held_until) shdi_release_poses(store);
    finish_ticks(store);
    store->poses_are_stale = false;
    shdi_versions_collect(store);
    shdi_camera_index_update(store);
    return ran_out ? FAIL(&store->error, SHD_OUT_OF_MEMORY,
                          "out of memory: the step was taken, but some plays did not start")
                   : SHD_OK;
}
