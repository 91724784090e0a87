#include "store/tiles.h"

#include "store/pools.h"
#include "store/sheets.h"

bool shdi_tile_reserve(struct store *store, uint32_t index, uint32_t lanes) {
    struct allocator *allocator = &store->allocator;
    if (!LIST_RESERVE(allocator, store->tiles, index + 1)) return false;
    while (store->tiles.count <= index) {
        struct tile *tile = shdi_allocate(allocator, sizeof *tile);
        if (!tile) return false;
        shdi_table_init(&tile->cameras, store->schema.parts, CAMERA_PARTS);
        tile->index = store->tiles.count;
        store->tiles.items[store->tiles.count++] = tile;
    }
    struct table *cameras = &store->tiles.items[index]->cameras;
    return table_need(cameras, allocator, CAMERA) && table_need(cameras, allocator, POSE) &&
           shdi_table_reserve(cameras, allocator, lanes);
}

void shdi_tile_release(struct store *store, struct tile *tile) {
    struct allocator *allocator = &store->allocator;
    FOR_EACH (struct pool, pool, tile->pools) shdi_table_release(&pool->plays, allocator);
    for (int kind = 0; kind < SHEET_KINDS; kind++) LIST_RELEASE(allocator, tile->sheets[kind]);
    LIST_RELEASE(allocator, tile->pools);
    LIST_RELEASE(allocator, tile->events);
    LIST_RELEASE(allocator, tile->gazes);
    shdi_table_release(&tile->cameras, allocator);
    shdi_release(allocator, tile, sizeof *tile);
}

static shd_camera add_camera(struct store *store, const shd_camera_def *def) {
    while (store->tiles.items[store->first_open_tile]->live == TILE) store->first_open_tile++;
    struct tile *tile = store->tiles.items[store->first_open_tile];
    struct table *cameras = &tile->cameras;
    uint32_t lane = tile->live == cameras->count ? cameras->count : 0;
    lane = find_word(own_column(tile, GENERATION), lane, cameras->count, 1, 0);
    uint32_t generation = camera_at(tile, lane).generation;
    shdi_table_reset_row(cameras, lane);
    words(cameras, CAMERA, GENERATION)[lane] = generation + 1;

    words(cameras, CAMERA, TAGS)[lane] = def->tags;
    words(cameras, CAMERA, STATUS)[lane] = CAMERA_NEW;
    tile->lanes[lane] = (struct lane){.seed = def->has_seed ? def->seed : store->cameras_added};
    note_lane(tile, lane);
    cameras->count = MAX(cameras->count, lane + 1);
    store->tile_count = MAX(store->tile_count, tile->index + 1);
    tile->live++, store->camera_count++, store->cameras_added++;
    return camera_at(tile, lane);
}

shd_status shdi_add_cameras(struct store *store, const struct command *command) {
    size_t left = command->count;
    for (uint32_t index = store->first_open_tile; left; index++) {
        uint32_t live = index < store->tiles.count ? store->tiles.items[index]->live : 0;
        uint32_t adding = (uint32_t)MIN(left, TILE - live);
        NEED(store, shdi_tile_reserve(store, index, live + adding));
        left -= adding;
    }
    shd_camera *handles = command->result;
    shd_camera_def def;
    for (size_t i = 0; i < command->count; i++) {
        if (i == 0 || (command->records && command->stride))
            shdi_def_load(&shdi_camera_type, command->records ? record_of(command, i) : NULL, &def);
        shd_camera camera = add_camera(store, &def);
        if (handles) handles[i] = camera;
    }
    return SHD_OK;
}

void shdi_remove_selected(struct store *store, struct tile *tile) {
    FOR_EACH (struct pool, pool, tile->pools) {
        FOR_SELECTED_ROWS (row, tile, pool) flags_of(pool)[row] |= PLAY_GONE;
        shdi_pool_sweep(tile, pool);
    }
    FOR_SELECTED_LANES (lane, tile) {
        uint32_t generation = camera_at(tile, lane).generation;
        shdi_table_reset_row(&tile->cameras, lane);
        own_column(tile, GENERATION)[lane] = generation + 1;
        tile->lanes[lane].seed = tile->lanes[lane].next_serial = 0;
        note_lane(tile, lane);
        shdi_sheets_forget(tile, lane);
        tile->live--, store->camera_count--;
    }
    for (int kind = 0; kind < SHEET_KINDS; kind++) shdi_sheets_prune(tile, (enum sheet_kind)kind);
    store->first_open_tile = MIN(store->first_open_tile, tile->index);
}
