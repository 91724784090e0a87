/* Adding, removing, tagging and disabling cameras. */
#include "commands/commands.h"
#include "state/slots.h"
#include "state/twins.h"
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

/* It takes its drivers' and springs' values afresh, and is no longer held down. */
static void move_play(struct tile *tile, struct pool *pool, uint32_t row,
                      struct key_change change) {
    struct pool *twin;
    uint32_t moved = shdi_move_to_twin(tile, pool, row, change, &twin);
    shdi_table_reset_part(&twin->table, PRIORITY_PART, moved, 1);
    *flags_of(twin, moved) |= PLAY_FRESH;
}

shd_status shdi_set_enabled(struct store *store, const struct command *command,
                            struct batch *batch) {
    bool parking = !((const struct enabled_args *)command->args)->enabled;
    struct key_change change = {parking, KEPT};
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, shdi_twins_reserve(store, tile, change));
    FOR_BATCH (tile, lane, batch) {
        FOR_POOLS (pool, tile)
            if (changes_key(pool->key, change))
                FOR_ROWS (row, pool, lane) move_play(tile, pool, row, change);
        uint32_t *status = &tile->cameras.identity.status[lane];
        *status = (*status & ~(uint32_t)CAMERA_DISABLED) | (parking ? CAMERA_DISABLED : 0);
    }
    return SHD_OK;
}
