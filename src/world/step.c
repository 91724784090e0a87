/* The order of a step:
 *
 *   1. begin    (parallel)  retire ended plays, sense shots and characters, fire events
 *   2. sources  (serial)    volumes, timelines and event shakes start plays; only this may allocate
 *   3. finish   (parallel)  advance plays, evaluate them, mix
 *   4. watchers (parallel)  add up what each is shown
 *
 * Unless aims read across tiles, one that has no part in 2 or 4 begins and finishes in one go,
 * while it is in the cache. */
#include "sources/events.h"
#include "sources/watching.h"
#include "store/planner.h"
#include "store/replace.h"
#include "store/shots.h"
#include "world/world.h"

static void begin_tile(shd_world *world, struct tile *tile, struct scratch *scratch,
                       const struct evaluation *evaluation) {
    struct store *store = &world->store;
    struct lanes cameras = camera_lanes(store, tile, &evaluation->moment, scratch);
    FOR_EACH (struct pool, pool, tile->pools) shdi_pool_retire(store, tile, pool);
    shdi_roll_shots(&tile->cameras);
    tile->characters_busy = store->backend->sense(&cameras);
    shdi_events_begin(store, tile);
    shdi_ease_comfort(store, tile, &cameras);
    if (tile->gazes.count) shdi_gazes_begin(store, tile);
}

static bool begins_early(const struct store *store, const struct tile *tile) {
    return store->volumes.count || store->aims_across || tile->gazes.count ||
           tile->sheets[EVENT_SHAKE_SHEETS].count || table_has(&tile->cameras, TIMELINE);
}

static void begin_early(shd_world *world, struct tile *tile, struct scratch *scratch,
                        const void *evaluation) {
    tile->begun = begins_early(&world->store, tile);
    if (tile->begun) begin_tile(world, tile, scratch, evaluation);
}

static bool run_sources(struct store *store) {
    bool done = true;
    for (uint32_t t = 0; t < store->tile_count; t++) {
        struct tile *tile = store->tiles.items[t];
        if (!tile->begun) continue;
        done &= shdi_run_volumes(store, tile);
        done &= shdi_run_timelines(store, tile);
        done &= shdi_run_event_shakes(store, tile);
        store->audiences_stale |= tile->gazes_moved;
    }
    return done;
}

static void settle_priority(const struct store *store, struct tile *tile,
                            const struct lanes *cameras) {
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        for (uint32_t lane = 0; lane < cameras->count; lane++)
            cameras->scratch->by_group[g][lane] = -FOREVER;
    FOR_EACH (struct pool, pool, tile->pools) {
        if (pool->parked || pool->plan->clock != WORLD_CLOCK ||
            !(pool->plan->groups & store->mixer->holding))
            continue;
        FOR_POOL_LANES (plays, cameras, pool) store->backend->claim_priority(&plays);
    }
    FOR_EACH (struct pool, pool, tile->pools) {
        if (pool->parked || !table_has(&pool->plays, HOLD)) continue;
        FOR_POOL_LANES (plays, cameras, pool) store->backend->obey_priority(&plays);
    }
}

static void advance_pool(const struct store *store, const struct tile *tile, struct pool *pool,
                         const struct lanes *cameras) {
    struct calm all = {true, 0};
    FOR_POOL_LANES (plays, cameras, pool) {
        struct calm calm = store->backend->advance(&plays, news_for(tile, pool));
        all.settled &= calm.settled, all.moving |= calm.moving;
    }
    pool->calm = all;
}

static void finish_tile(shd_world *world, struct tile *tile, struct scratch *scratch,
                        const void *context) {
    const struct evaluation *evaluation = context;
    struct store *store = &world->store;
    struct lanes cameras = camera_lanes(store, tile, &evaluation->moment, scratch);
    bool holds = false;
    if (!tile->begun) begin_tile(world, tile, scratch, evaluation);
    shdi_ease_scales(store, tile, &cameras);
    if (table_has(&tile->cameras, AIM)) shdi_advance_aims(store, tile, &cameras);
    FOR_EACH (struct pool, pool, tile->pools) {
        if (pool->parked || !pool->plays.count) continue;
        if (pool->plan->fires) shdi_fire_layers(store, tile, pool);
        if (pool_advances(tile, pool)) advance_pool(store, tile, pool, &cameras);
        holds |= table_has(&pool->plays, HOLD);
    }
    tile->begun = false, tile->news = 0;
    if (holds) settle_priority(store, tile, &cameras);
    shdi_evaluate_tile(world, tile, scratch, evaluation);
}

/* A time inside or just before the last step, from the real clock to the world's. */
static shd_time world_time_at(const shd_world *world, shd_time time) {
    const struct tick *tick = &world->store.setting.tick;
    shd_time real = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK],
             scaled = tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK];
    shd_time ago = tick->end[REAL_CLOCK] - time;
    if (tick->paused[WORLD_CLOCK]) return tick->end[WORLD_CLOCK];
    if (ago == real) return tick->start[WORLD_CLOCK];
    if (real == scaled) return tick->end[WORLD_CLOCK] - ago;
    double scaled_ago = (double)ago * ((double)scaled / (double)MAX(real, 1));
    return tick->end[WORLD_CLOCK] - nearest_count(MIN(scaled_ago, (double)LONGEST_LIFE));
}

struct moment shdi_moment_at(const shd_world *world, shd_time time, shd_time window) {
    const struct tick *tick = &world->store.setting.tick;
    shd_time length = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK];
    return (struct moment){
        .now = {split_time(world_time_at(world, time)), split_time(time)},
        .earlier = {split_time(world_time_at(world, time - window)), split_time(time - window)},
        .fraction =
            length ? flush_tiny((float)((double)(time - tick->start[REAL_CLOCK]) / (double)length))
                   : 1,
    };
}

struct moment shdi_moment_of_step(const shd_world *world) {
    const struct tick *tick = &world->store.setting.tick;
    return shdi_moment_at(world, tick->end[REAL_CLOCK],
                          world->hold_peaks ? tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK] : 0);
}

static shd_status move_clocks(shd_world *world, shd_time time) {
    struct tick *tick = &world->store.setting.tick;
    if (time < 0 || time > (shd_time)YEAR * SHD_SECOND)
        return FAIL(&world->store.error, SHD_INVALID,
                    "time: a step must be from 0 s to a year, not %g s", shd_time_to_seconds(time));
    double scaled = (double)time * world->time_scale;
    if (time > LONGEST_LIFE - tick->end[REAL_CLOCK] ||
        scaled > (double)(LONGEST_LIFE - tick->end[WORLD_CLOCK]))
        return FAIL(&world->store.error, SHD_LIMIT, "time: the limit on a world's age is 50 years");
    shd_time lengths[CLOCKS] = {world->time_scale == 1 ? time : nearest_count(scaled), time};
    for (int clock = 0; clock < CLOCKS; clock++)
        set_tick(tick, (enum clock)clock, tick->end[clock], tick->end[clock] + lengths[clock]);
    tick->paused[WORLD_CLOCK] = world->time_scale == 0;
    return SHD_OK;
}

shd_status shdi_step(struct store *store, const struct command *command) {
    shd_world *world = world_of(store);
    TRY(move_clocks(world, ((const struct step_args *)command->args)->time));
    struct evaluation evaluation = {shdi_moment_of_step(world), POSE, true};
    struct tile *const *tiles = store->tiles.items;
    bool done = true, early = store->volumes.count || store->aims_across;
    for (uint32_t t = 0; (store->has_sources || store->watched) && t < store->tile_count && !early;
         t++)
        early = begins_early(store, tiles[t]);

    shdi_plan_ducks(store->mixer, store->setting.tick.seconds[WORLD_CLOCK]);
    store->stepping = true;
    if (early) {
        shdi_for_tiles(world, tiles, store->tile_count, begin_early, &evaluation);
        done = run_sources(store);
    }
    shdi_link_audiences(store);
    shdi_for_tiles(world, tiles, store->tile_count, finish_tile, &evaluation);
    shdi_show_watchers(world, tiles, store->tile_count, &evaluation);
    store->stepping = false, world->poses_stale = false;
    shdi_retired_collect(store);
    return done ? SHD_OK
                : FAIL(&store->error, SHD_OUT_OF_MEMORY,
                       "out of memory: the step was taken, but some plays did not start");
}

shd_status shdi_set_time_scale(struct store *store, const struct command *command) {
    world_of(store)->time_scale = ((const struct time_scale_args *)command->args)->scale;
    return SHD_OK;
}
