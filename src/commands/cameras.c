/* Adding, removing, tagging and disabling cameras. */
#include "commands/commands.h"
#include "state/firings.h"
#include "state/slots.h"
#include "state/watchers.h"

shd_status shdi_add_cameras(struct store *store, const struct command *command,
                            struct batch *batch) {
    (void)batch;
    if (command->count > SHD_MAX_CAMERAS - store->camera_count)
        return FAIL(&store->error, SHD_LIMIT,
                    "count: the limit is %d cameras in a world, and it has %u", SHD_MAX_CAMERAS,
                    store->camera_count);
    TRY(shdi_check_records(store, command));
    NEED(&store->error, shdi_slots_reserve(store, command->count));
    shd_camera *handles = command->result;
    shd_camera_def def;
    for (size_t i = 0; i < command->count; i++) {
        load_record(command, i, &def);
        shd_camera camera =
            shdi_slot_take(store, def.tags, def.has_seed ? def.seed : store->cameras_added);
        store->cameras_added++;
        if (handles) handles[i] = camera;
    }
    return SHD_OK;
}

shd_status shdi_remove_cameras(struct store *store, const struct command *command,
                               struct batch *batch) {
    (void)command;
    TRY(shdi_watchers_reserve(store, batch));
    shdi_watchers_forget(store, batch);
    FOR_BATCH (tile, lane, batch) shdi_slot_free(store, tile, lane);
    return SHD_OK;
}

shd_status shdi_set_tags(struct store *store, const struct command *command, struct batch *batch) {
    (void)store;
    FOR_BATCH (tile, lane, batch)
        tile->cameras.identity.tags[lane] = ((const struct tags_args *)command->args)->tags;
    return SHD_OK;
}

/* Makes room in a pool's twin for the plays of the batch's cameras. */
static bool reserve_twin(struct store *store, struct tile *tile, const struct pool *pool) {
    struct pool *twin = NULL;
    FOR_LANES (lane, tile->marked)
        FOR_ROWS (row, pool, lane) {
            if (!twin)
                twin = shdi_pool_open(store, tile, pool->plan, !pool->parked,
                                      (uint32_t)pool->table.parts[0]);
            if (!twin || !shdi_pool_promise(store, tile, twin)) return false;
        }
    return !twin || !pool->firings.counts.live ||
           NODES_RESERVE(&store->allocator, twin->firings, pool->firings.counts.live);
}

static bool reserve_twins(struct store *store, struct tile *tile, bool parking) {
    for (uint32_t p = 0; p < tile->pools.count; p++) {
        const struct pool *pool = tile->pools.items[p];
        if (pool->parked == parking || !pool->play_count) continue;
        if (!reserve_twin(store, tile, pool)) return false;
        /* Opening the twin may have moved this pool in the list. */
        for (p = p ? p - 1 : 0; tile->pools.items[p] != pool;) p++;
    }
    return true;
}

/* It takes its drivers' and springs' values afresh, and is no longer held down. */
static void move_to_twin(struct tile *tile, struct pool *pool, uint32_t lane, uint32_t row) {
    struct pool *twin = shdi_pool_find(tile, pool->plan, !pool->parked);
    uint32_t moved = shdi_pool_add(tile, twin, lane);
    shdi_table_copy_row(&twin->table, moved, &pool->table, row, UINT32_MAX);
    shdi_table_reset_part(&twin->table, PRIORITY_PART, moved, 1);
    shdi_firings_copy(twin, moved, pool, row);
    *flags_of(twin, moved) |= PLAY_FRESH;
    shdi_pool_remove(tile, pool, row);
}

shd_status shdi_set_enabled(struct store *store, const struct command *command,
                            struct batch *batch) {
    bool parking = !((const struct enabled_args *)command->args)->enabled;
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, reserve_twins(store, tile, parking));
    FOR_BATCH (tile, lane, batch) {
        FOR_POOLS (pool, tile)
            if (pool->parked != parking)
                FOR_ROWS (row, pool, lane) move_to_twin(tile, pool, lane, row);
        uint32_t *status = &tile->cameras.identity.status[lane];
        *status = (*status & ~(uint32_t)CAMERA_DISABLED) | (parking ? CAMERA_DISABLED : 0);
    }
    return SHD_OK;
}
