#include "store/batches.h"

size_t shdi_run_length(const struct store *store, const shd_camera *cameras, size_t count) {
    if (!camera_is_live(store, *cameras)) return 0;
    const struct table *table = &tile_of(store, *cameras)->cameras;
    uint32_t first = lane_of(*cameras);
    if (count == 1 || cameras[1].slot != cameras->slot + 1) return 1;
    return store->backend->count_run(cameras, words(table, CAMERA, GENERATION) + first,
                                     MIN(count, table->count - first));
}

static shd_status stale_camera(struct store *store, size_t index) {
    return FAIL(&store->error, SHD_STALE, "cameras[%lu]: is null, or that camera has been removed",
                (unsigned long)index);
}

enum { LEAD = 24 };

/* A scattered batch waits for memory at every camera, unless the wait starts a few cameras early.
 */
static void fetch_camera(const struct store *store, shd_camera camera) {
    if (camera.slot / TILE >= store->tile_count) return;
    const struct tile *tile = tile_of(store, camera);
    fetch_lane(tile, lane_of(camera));
    prefetch((uintptr_t)tile->selected);
}

shd_status shdi_check_cameras(struct store *store, const shd_camera *cameras, size_t count) {
    if (count && !cameras) return FAIL(&store->error, SHD_INVALID, "cameras: is NULL");
    store->batch_in_order = true;
    for (size_t i = 0, run; i < count; i += run) {
        store->batch_in_order &= cameras[i].slot == cameras->slot + i;
        run = shdi_run_length(store, cameras + i, count - i);
        if (!run) return stale_camera(store, i);
    }
    return SHD_OK;
}

bool shdi_next_run(const struct store *store, const struct command *command, struct run *run) {
    run->index += run->count;
    if (run->index >= command->count) return false;
    const shd_camera *first = command->cameras + run->index;
    size_t left = command->count - run->index;
    run->tile = tile_of(store, *first), run->cameras = &run->tile->cameras;
    run->lane = lane_of(*first);
    run->count =
        store->batch_in_order ? MIN(left, TILE - run->lane) : shdi_run_length(store, first, left);
    return true;
}

shd_status shdi_select(struct store *store, const shd_camera *cameras, size_t count,
                       struct tile **first) {
    struct tile **link = first;
    *first = NULL, store->batch_in_order = false;
    if (count && !cameras) return FAIL(&store->error, SHD_INVALID, "cameras: is NULL");
    for (size_t i = 0; i < count; i++) {
        if (count - i > LEAD) fetch_camera(store, cameras[i + LEAD]);
        if (!camera_is_live(store, cameras[i]))
            return shdi_deselect(store, cameras, i), stale_camera(store, i);
        struct tile *tile = tile_of(store, cameras[i]);
        uint32_t lane = lane_of(cameras[i]);
        if (!tile->selected[0] && !tile->selected[1]) {
            *link = tile, link = &tile->next_selected;
            *link = NULL;
        }
        tile->lanes[lane].marks += tile->lanes[lane].marks < UINT16_MAX;
        tile->marked[lane / 64] |= (uint64_t)1 << lane % 64;
        tile->selected[is_disabled(tile, lane)]++;
    }
    return SHD_OK;
}

uint32_t shdi_next_selected(const struct tile *tile, uint32_t lane) {
    for (; lane < TILE; lane = (lane / 64 + 1) * 64) {
        uint64_t rest = tile->marked[lane / 64] >> lane % 64;
        if (rest) return lane + lowest_bit(rest);
    }
    return TILE;
}

void shdi_deselect(struct store *store, const shd_camera *cameras, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct tile *tile = tile_of(store, cameras[i]);
        tile->lanes[lane_of(cameras[i])].marks = 0;
        tile->marked[lane_of(cameras[i]) / 64] = 0;
        tile->selected[0] = tile->selected[1] = 0;
    }
}

shd_status shdi_need_part(struct store *store, const struct command *command, uint32_t part) {
    FOR_RUNS (run, store, command) NEED(store, table_need(run.cameras, &store->allocator, part));
    return SHD_OK;
}
