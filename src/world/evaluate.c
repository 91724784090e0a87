#include "world/evaluate.h"

#include "kernels/carry.h"
#include "kernels/gains.h"
#include "state/pools.h"
#include "state/profiles.h"
#include "state/watchers.h"

struct moment shdi_moment_of_step(const struct store *store) {
    const struct tick *tick = &store->setting.tick;
    return shdi_moment_at(tick, tick->end[REAL_CLOCK],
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
                   const struct tile *tile, struct chosen_shakes chosen, struct buses *buses,
                   struct scratch scratch) {
    FOR_POOLS (pool, tile) {
        if (!pool->play_count || pool->key.parked || !(pool->plan->groups & chosen.sounding_in) ||
            !(chosen.owned_by >> pool->plan->own_group & 1))
            continue;
        struct own_lanes own;
        const struct camera_lanes *lanes = lanes_for_pool(store, cameras, pool, &own);
        FOR_PLAY_LANES (plays, lanes, pool)
            backend_for(store, tile, plays.count)->evaluate(&plays, buses, scratch);
    }
}

static const struct pose *pose_for(const struct tile *tile, const struct evaluation *evaluation) {
    return evaluation->purpose >= FOR_SAMPLE ? &tile->cameras.sampled_pose : &tile->cameras.pose;
}

static uint32_t source_of(const struct viewers *viewers, uint32_t viewer) {
    return viewers->sources ? viewers->sources[viewer] : viewer;
}

/* Adds the mix under one profile to `out`, each camera's by its weight. Returns the next profile
 * that any of them has, or 0. */
static uint64_t add_profile(const struct store *store, const struct tile *tile,
                            const struct camera_lanes *cameras, const struct buses *buses,
                            const struct viewers *viewers, uint64_t id, const struct pose *out,
                            struct scratch scratch) {
    struct pose mixed = take_pose(&scratch, viewers->count);
    bool is_mixed = false;
    uint64_t next = 0;
    for (uint32_t i = 0; i < viewers->count; i++) {
        uint32_t lane = source_of(viewers, i);
        uint64_t later = shdi_next_profile(tile, lane, id);
        if (later && (!next || later < next)) next = later;
        float weight = shdi_profile_weight(tile, lane, id, cameras->moment->fraction);
        if (weight == 0) continue;
        if (!is_mixed) {
            struct own_lanes own;
            store->backend->mix(shdi_own_lanes(store, cameras, 0, id, &own), buses, viewers, &mixed,
                                scratch);
            is_mixed = true;
        }
        for (size_t axis = 0; axis < AXES; axis++)
            out->axes[axis][i] = flush_tiny(out->axes[axis][i] + weight * mixed.axes[axis][i]);
    }
    return next;
}

/* Weights add up to 1 but for rounding, which must not pass the ceiling. */
static float within_ceiling(float value, size_t axis, const struct squeeze *ceiling) {
    float limit = ceiling->limit[axis / 3];
    return flush_tiny(axis < PITCH ? value : v_clamp(value, -limit, limit));
}

static void mix_profiles(const struct store *store, const struct tile *tile,
                         const struct camera_lanes *cameras, const struct buses *buses,
                         const struct viewers *viewers, const struct pose *out,
                         struct scratch scratch) {
    for (size_t axis = 0; axis < AXES; axis++)
        memset(out->axes[axis], 0, padded(viewers->count) * sizeof(float));
    uint64_t id = 0;
    do {
        id = add_profile(store, tile, cameras, buses, viewers, id, out, scratch);
    } while (id);
    for (uint32_t i = 0; i < viewers->count; i++) {
        uint32_t lane = source_of(viewers, i);
        if (tile->cameras.profile.left_before[lane] == 0) continue;
        struct squeeze ceiling = shdi_own_ceiling(store, tile, lane, cameras->moment->fraction);
        for (size_t axis = 0; axis < AXES; axis++)
            out->axes[axis][i] = within_ceiling(out->axes[axis][i], axis, &ceiling);
    }
}

void shdi_mix(const struct store *store, const struct tile *tile,
              const struct camera_lanes *cameras, const struct buses *buses,
              const struct viewers *viewers, const struct pose *out, struct scratch scratch) {
    if (has_part(&tile->cameras, PART_PROFILE)) {
        mix_profiles(store, tile, cameras, buses, viewers, out, scratch);
    } else {
        backend_for(store, tile, viewers->count)->mix(cameras, buses, viewers, out, scratch);
    }
}

/* Mixes some shares' sources again, each under its watcher's comfort. */
static void mix_for_watchers(const struct store *store, const struct tile *tile,
                             const struct camera_lanes *cameras, const struct buses *buses,
                             const uint32_t *shares, uint32_t count, struct scratch scratch) {
    uint32_t groups = store->mixer->group_count;
    size_t row = padded(count);
    float *rows =
        memset(take_rows(&scratch, groups + 5, row), 0, (groups + 5) * row * sizeof *rows);
    float *levelling = rows + groups * row;
    float *channels = levelling + row;
    uint32_t *sources = (uint32_t *)(channels + 3 * row);
    struct viewers viewers = {count, sources, .levelling = levelling};
    struct pose mixed = take_pose(&scratch, count);
    for (uint32_t g = 0; g < groups; g++) viewers.comfort[g] = rows + g * row;
    bool any_channels = false;
    for (uint32_t i = 0; i < count; i++) {
        const struct share *share = &store->shares.items[shares[i]];
        struct camera_lanes watcher = {cameras->setting,
                                       cameras->moment,
                                       &tile_of(store, share->watcher)->cameras,
                                       0,
                                       NULL,
                                       NULL};
        for (uint32_t g = 0; g < groups; g++)
            rows[g * row + i] = comfort_of_group(&watcher, g, share->watcher % TILE);
        levelling[i] =
            setting_at(&watcher, &watcher.cameras->levelling, NULL, share->watcher % TILE);
        for (size_t c = 0; c < 3; c++) {
            channels[c * row + i] =
                setting_at(&watcher, &watcher.cameras->channels[c], NULL, share->watcher % TILE);
            if (has_part(watcher.cameras, PART_CHANNELS)) any_channels = true;
        }
        sources[i] = share->source.slot % TILE;
    }
    for (size_t c = 0; any_channels && c < 3; c++) viewers.channels[c] = channels + c * row;
    shdi_mix(store, tile, cameras, buses, &viewers, &mixed, scratch);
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
            mix_for_watchers(store, tile, cameras, buses, waiting, count, scratch);
            count = 0;
        }
    if (count) mix_for_watchers(store, tile, cameras, buses, waiting, count, scratch);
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
        if (stepping) {
            tile->resting = !sounding;
            FOR_PASSES (pass, store, tile, &cameras, PART_DUCK, PART_VALUE, scratch)
                if (backend_for(store, tile, tile->lanes)->duck(pass->lanes, buses, pass->scratch))
                    tile->resting = false;
        }
        if (has_part(&tile->cameras, PART_COMFORT))
            store->backend->comfort(&cameras, &viewers, &own);
        shdi_mix(store, tile, &cameras, buses, &viewers, pose_for(tile, evaluation), own);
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
    if (cameras.ahead && has_watching(store, tile))
        FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown_in)
            prefetch_bytes((uintptr_t)&store->shares.items[tile->cameras.watch.shown_in[lane]],
                           sizeof(struct share) + CACHE_LINE - 1);
    shdi_take_buses(store, tile, &buses, &scratch);
    shdi_sum_tile(store, &cameras, tile, (struct chosen_shakes){UINT32_MAX, UINT32_MAX}, &buses,
                  scratch);
    shdi_mix_tile(store, tile, &buses, evaluation, scratch);
}

static void advance_share(struct tile *tile, struct share *share, float seconds) {
    share->elapsed_before = share->elapsed;
    share->elapsed = MIN(share->elapsed + seconds, (float)YEAR);
    tile->has_spent |=
        share->elapsed >= share->length && (share->to == 0 || share->source.slot == share->watcher);
}

static void show_watchers(struct store *store, struct tile *tile,
                          const struct evaluation *evaluation) {
    const struct pose *pose = pose_for(tile, evaluation);
    struct squeeze ceiling = store->mixer->ceiling;
    FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown) {
        float sum[AXES] = {0};
        if (store->profiles.count)
            ceiling = shdi_widest_ceiling(store, tile, lane, evaluation->moment.fraction);
        FOR_SHARES (share, store, tile, lane) {
            if (evaluation->purpose == FOR_STEP)
                advance_share(tile, share, evaluation->viewer->tick.seconds[REAL_CLOCK]);
            float weight = is_disabled(tile, lane)
                               ? 0
                               : flush_tiny(shdi_share_weight(share, evaluation->moment.fraction));
            for (size_t axis = 0; axis < AXES; axis++)
                sum[axis] = within_ceiling(sum[axis] + weight * share->pose[axis], axis, &ceiling);
        }
        for (size_t axis = 0; axis < AXES; axis++) pose->axes[axis][lane] = sum[axis];
        tile->resting = false;
    }
}

/* With profiles, each camera has a ceiling of its own. */
static void show_carries(const struct store *store, const struct tile *tile,
                         const struct camera_lanes *cameras, const struct pose *pose) {
    if (!store->profiles.count) {
        store->backend->add_carries(cameras, pose);
        return;
    }
    FOR_LANES (lane, tile->in_use) {
        if (tile->cameras.carry.left_before[lane] == 0) continue;
        struct squeeze ceiling = shdi_widest_ceiling(store, tile, lane, cameras->moment->fraction);
        add_carry(cameras, pose, lane, &ceiling);
    }
}

/* A held pose is all in its carry. */
static void clear_held_poses(struct tile *tile, const struct pose *pose) {
    FOR_LANES (lane, tile->in_use) {
        if (!holds_pose(tile, lane)) continue;
        for (size_t axis = 0; axis < AXES; axis++) pose->axes[axis][lane] = 0;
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
    if (!has_part(&tile->cameras, PART_CARRY) || evaluation->purpose == FOR_RELEASE ||
        evaluation->purpose == FOR_REMIX)
        return;
    if (store->held_until) {
        clear_held_poses(tile, pose_for(tile, evaluation));
    } else if (evaluation->purpose == FOR_STEP) {
        if (!store->backend->advance_carries(&cameras)) return;
        tile->resting = false;
    }
    show_carries(store, tile, &cameras, pose_for(tile, evaluation));
}

void shdi_evaluate_restored(struct store *store) {
    struct evaluation evaluation = {shdi_moment_of_step(store), FOR_RESTORE, NULL};
    for_all_tiles(store, shdi_evaluate_tile, &evaluation);
    if (poses_need_finishing(store)) for_all_tiles(store, shdi_finish_poses, &evaluation);
    store->poses_are_stale = false;
}
