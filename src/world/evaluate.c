#include "world/evaluate.h"

#include "kernels/gains.h"
#include "state/pools.h"
#include "state/watchers.h"

/* A time inside or just before the last step, from the real clock to the world's. */
static shd_time world_time_at(const struct tick *tick, shd_time time) {
    shd_time real = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK];
    shd_time scaled = tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK];
    shd_time ago = tick->end[REAL_CLOCK] - time;
    if (tick->paused[WORLD_CLOCK]) return tick->end[WORLD_CLOCK];
    if (ago == real) return tick->start[WORLD_CLOCK];
    if (real == scaled) return tick->end[WORLD_CLOCK] - ago;
    double scaled_ago = (double)ago * ((double)scaled / (double)MAX(real, 1));
    return tick->end[WORLD_CLOCK] - nearest_count(MIN(scaled_ago, (double)LONGEST_LIFE));
}

struct moment shdi_moment_at(const struct store *store, shd_time time, shd_time window) {
    const struct tick *tick = &store->setting.tick;
    shd_time length = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK];
    return (struct moment){
        .now = {split_time(world_time_at(tick, time)), split_time(time)},
        .earlier = {split_time(world_time_at(tick, time - window)), split_time(time - window)},
        .fraction =
            length ? flush_tiny((float)((double)(time - tick->start[REAL_CLOCK]) / (double)length))
                   : 1,
    };
}

struct moment shdi_moment_of_step(const struct store *store) {
    const struct tick *tick = &store->setting.tick;
    return shdi_moment_at(store, tick->end[REAL_CLOCK],
                          store->hold_peaks ? tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK] : 0);
}

void shdi_take_buses(const struct store *store, const struct tile *tile, struct buses *buses,
                     struct scratch *scratch) {
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        for (uint32_t clock = 0; clock < CLOCKS; clock++)
            buses->of[g][clock] = (struct bus){
                take_rows(scratch, clock < store->workers.clocks ? AXES : 0, tile->lanes), 0};
}

void shdi_sum_tile(const struct store *store, const struct camera_lanes *cameras,
                   const struct tile *tile, struct buses *buses, struct scratch scratch) {
    FOR_POOLS (pool, tile) {
        if (!pool->play_count || pool->parked) continue;
        FOR_PLAY_LANES (plays, cameras, pool) store->backend->evaluate(&plays, buses, scratch);
    }
}

static const struct pose *pose_for(const struct tile *tile, const struct evaluation *evaluation) {
    return evaluation->purpose >= FOR_SAMPLE ? &tile->cameras.sampled_pose : &tile->cameras.pose;
}

/* Mixes some shares' sources again, each under its watcher's comfort. */
static void mix_for_watchers(const struct store *store, const struct camera_lanes *cameras,
                             const struct buses *buses, const uint32_t *shares, uint32_t count,
                             struct scratch scratch) {
    uint32_t groups = store->mixer->group_count;
    size_t row = padded(count);
    float *rows =
        memset(take_rows(&scratch, groups + 2, row), 0, (groups + 2) * row * sizeof *rows);
    float *levelling = rows + groups * row;
    uint32_t *sources = (uint32_t *)(levelling + row);
    struct viewers viewers = {count, sources, .levelling = levelling};
    struct pose mixed;
    for (uint32_t g = 0; g < groups; g++) viewers.comfort[g] = rows + g * row;
    for (size_t axis = 0; axis < AXES; axis++) mixed.axes[axis] = take_rows(&scratch, 1, row);
    for (uint32_t i = 0; i < count; i++) {
        const struct share *share = &store->shares.items[shares[i]];
        struct camera_lanes watcher = {cameras->setting, cameras->moment,
                                       &tile_of(store, share->watcher)->cameras, 0, NULL};
        for (uint32_t g = 0; g < groups; g++)
            rows[g * row + i] = comfort_of_group(&watcher, g, share->watcher % TILE);
        levelling[i] =
            setting_at(&watcher, &watcher.cameras->levelling, NULL, share->watcher % TILE);
        sources[i] = share->source.slot % TILE;
    }
    store->backend->mix(cameras, buses, &viewers, &mixed);
    for (uint32_t i = 0; i < count; i++)
        for (size_t axis = 0; axis < AXES; axis++)
            store->shares.items[shares[i]].pose[axis] = mixed.axes[axis][i];
}

/* Where neither a watcher nor its source has comfort, the source's own pose will do. */
static void serve_watchers(const struct store *store, const struct tile *tile,
                           const struct camera_lanes *cameras, const struct buses *buses,
                           const struct pose *own, struct scratch scratch) {
    uint32_t *waiting = take_rows(&scratch, 1, tile->lanes);
    uint32_t count = 0;
    FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown_in)
        FOR_SHARES_OF_SOURCE (share, store, tile, lane) {
            if (SHORTCUT(!has_part(&tile->cameras, PART_COMFORT) &&
                         !has_part(&tile_of(store, share->watcher)->cameras, PART_COMFORT))) {
                for (size_t axis = 0; axis < AXES; axis++)
                    share->pose[axis] = own->axes[axis][lane];
                continue;
            }
            waiting[count++] = (uint32_t)(share - store->shares.items);
            if (count < padded(tile->lanes)) continue;
            mix_for_watchers(store, cameras, buses, waiting, count, scratch);
            count = 0;
        }
    if (count) mix_for_watchers(store, cameras, buses, waiting, count, scratch);
}

static bool has_watching(const struct store *store, const struct tile *tile) {
    return store->shares.counts.live && has_part(&tile->cameras, PART_WATCH);
}

void shdi_mix_tile(struct store *store, struct tile *tile, const struct buses *buses,
                   const struct evaluation *evaluation, struct scratch scratch) {
    struct camera_lanes cameras = camera_lanes(store, tile, &evaluation->moment);
    bool stepping = evaluation->purpose == FOR_STEP;
    bool sounding = false;
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        sounding |= buses->of[g][WORLD_CLOCK].channels || buses->of[g][REAL_CLOCK].channels;
    if (!SHORTCUT(stepping && tile->resting && !sounding)) {
        struct scratch own = scratch;
        struct viewers viewers = {.count = tile->lanes};
        if (stepping) tile->resting = !store->backend->duck(&cameras, buses) && !sounding;
        if (has_part(&tile->cameras, PART_COMFORT))
            store->backend->comfort(&cameras, &viewers, &own);
        store->backend->mix(&cameras, buses, &viewers, pose_for(tile, evaluation));
    }
    if (has_watching(store, tile))
        serve_watchers(store, tile, &cameras, buses, pose_for(tile, evaluation), scratch);
}

void shdi_evaluate_tile(struct store *store, struct tile *tile, struct scratch scratch,
                        const void *context) {
    const struct evaluation *evaluation = context;
    struct camera_lanes cameras = camera_lanes(store, tile, &evaluation->moment);
    struct buses buses;
    if (tile->left_out) return;
    shdi_take_buses(store, tile, &buses, &scratch);
    shdi_sum_tile(store, &cameras, tile, &buses, scratch);
    shdi_mix_tile(store, tile, &buses, evaluation, scratch);
}

static void advance_share(const struct store *store, struct tile *tile, struct share *share) {
    share->elapsed_before = share->elapsed;
    share->elapsed = MIN(share->elapsed + store->setting.tick.seconds[REAL_CLOCK], (float)YEAR);
    tile->has_spent |=
        share->elapsed >= share->length && (share->to == 0 || share->source.slot == share->watcher);
}

static void show_watchers(struct store *store, struct tile *tile,
                          const struct evaluation *evaluation) {
    const struct pose *pose = pose_for(tile, evaluation);
    const float *limit = store->mixer->ceiling.limit;
    FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown) {
        float sum[AXES] = {0};
        FOR_SHARES (share, store, tile, lane) {
            if (evaluation->purpose == FOR_STEP) advance_share(store, tile, share);
            float weight = is_disabled(tile, lane)
                               ? 0
                               : flush_tiny(shdi_share_weight(share, evaluation->moment.fraction));
            /* The weights add up to 1 but for rounding, which must not pass the ceiling. */
            for (size_t axis = 0; axis < AXES; axis++) {
                float more = sum[axis] + weight * share->pose[axis];
                sum[axis] = flush_tiny(
                    axis < PITCH ? more : v_clamp(more, -limit[axis / 3], limit[axis / 3]));
            }
        }
        for (size_t axis = 0; axis < AXES; axis++) pose->axes[axis][lane] = sum[axis];
        tile->resting = false;
    }
}

void shdi_finish_poses(struct store *store, struct tile *tile, struct scratch scratch,
                       const void *context) {
    const struct evaluation *evaluation = context;
    struct camera_lanes cameras = camera_lanes(store, tile, &evaluation->moment);
    (void)scratch;
    if (tile->left_out) return;
    if (has_watching(store, tile)) show_watchers(store, tile, evaluation);
    if (!has_part(&tile->cameras, PART_CARRY) || evaluation->purpose == FOR_REMIX) return;
    if (evaluation->purpose == FOR_STEP) {
        if (!store->backend->advance_carries(&cameras)) return;
        tile->resting = false;
    }
    store->backend->add_carries(&cameras, pose_for(tile, evaluation));
}

void shdi_evaluate_restored(struct store *store) {
    struct evaluation evaluation = {shdi_moment_of_step(store), FOR_RESTORE};
    for_all_tiles(store, shdi_evaluate_tile, &evaluation);
    if (poses_need_finishing(store)) for_all_tiles(store, shdi_finish_poses, &evaluation);
    store->poses_are_stale = false;
}
