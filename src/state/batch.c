#include "state/batch.h"

#include "state/tiles.h"

static shd_status refuse_stale(struct store *store, size_t index) {
    return FAIL(&store->error, SHD_STALE, "cameras[%lu]: is null, or that camera has been removed",
                (unsigned long)index);
}

shd_status shdi_check_cameras(struct store *store, const shd_camera *cameras, size_t count) {
    if (count && !cameras) return FAIL(&store->error, SHD_INVALID, "cameras: is NULL");
    for (size_t i = 0; i < count; i++)
        if (!camera_is_live(store, cameras[i])) return refuse_stale(store, i);
    return SHD_OK;
}

/* Marks the cameras from `index` on at once, up to the end of a word of lanes, if they are live
 * neighbours in order. Returns how many, or 0. The loops cannot stop early, so compilers vectorise
 * them. */
static uint32_t mark_run(struct tile *tile, const struct batch *batch, size_t index) {
    const shd_camera *cameras = batch->cameras + index;
    uint32_t first = cameras->slot;
    uint32_t count = (uint32_t)MIN(batch->count - index, 64 - first % 64);
    if (count < 2 || cameras[count - 1].slot != first + count - 1) return 0;
    uint32_t word = first % TILE / 64;
    uint64_t lanes = UINT64_MAX >> (64 - count) << first % 64;
    if (lanes & (tile->marked[word] | ~tile->in_use[word])) return 0;
    const uint32_t *generations = tile->cameras.identity.generation + first % TILE;
    uint32_t *records = tile->cameras.identity.record + first % TILE;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < count; i++)
        wrong |= (cameras[i].slot ^ (first + i)) | (cameras[i].generation ^ generations[i]);
    if (wrong) return 0;
    for (uint32_t i = 0; i < count; i++) records[i] = (uint32_t)index + i;
    tile->marked[word] |= lanes;
    tile->marked_count += count;
    return count;
}

/* Marks cameras from `index` on, and returns where it stopped: at the end, at a stale handle, or in
 * a round at the first repeat. */
static size_t mark(const struct store *store, struct batch *batch, size_t index, bool one_round) {
    const shd_camera *cameras = batch->cameras;
    size_t count = batch->count;
    while (index < count && camera_is_live(store, cameras[index])) {
        struct tile *tile = tile_of(store, cameras[index].slot);
        uint32_t lane = cameras[index].slot % TILE;
        if (!tile->marked_count) *batch->tiles_end++ = tile;
        uint32_t run = SHORTCUT(lane % 64 == 0 || index == 0) ? mark_run(tile, batch, index) : 0;
        index += run;
        if (run) continue;
        if (has_bit(tile->marked, lane)) {
            if (one_round) break;
            tile->cameras.identity.repeats[lane]++;
            batch->has_repeats = true;
        } else {
            set_bit(tile->marked, lane);
            tile->cameras.identity.record[lane] = (uint32_t)index;
        }
        tile->marked_count++;
        index++;
    }
    return index;
}

shd_status shdi_batch_open(struct store *store, const shd_camera *cameras, size_t count,
                           struct batch *batch) {
    *batch =
        (struct batch){cameras, count, store->batch_tiles.items, store->batch_tiles.items, false};
    if (count > LARGEST_BATCH)
        return FAIL(&store->error, SHD_LIMIT, "count: the limit is %d cameras in a batch",
                    LARGEST_BATCH);
    if (count && !cameras) return FAIL(&store->error, SHD_INVALID, "cameras: is NULL");
    size_t marked = mark(store, batch, 0, false);
    if (marked == count) return SHD_OK;
    shdi_batch_close(batch);
    return refuse_stale(store, marked);
}

void shdi_batch_close(struct batch *batch) {
    FOR_BATCH_TILES (tile, batch) {
        if (batch->has_repeats)
            FOR_LANES (lane, tile->marked) tile->cameras.identity.repeats[lane] = 0;
        memset(tile->marked, 0, sizeof tile->marked);
        tile->marked_count = 0;
    }
    batch->tiles_end = batch->tiles;
    batch->has_repeats = false;
}

void shdi_batch_run(struct store *store, struct batch *batch, tile_fn *work, const void *context) {
    bool in_rounds = batch->has_repeats;
    for (size_t done = 0, end = batch->count; done < batch->count; done = end) {
        if (in_rounds) {
            shdi_batch_close(batch);
            end = mark(store, batch, done, true);
        }
        /* A camera of a batch is less work than a camera of a step. */
        shdi_for_tiles(store, batch->tiles, (uint32_t)(batch->tiles_end - batch->tiles),
                       (end - done) / 4, work, context);
    }
}

shd_status shdi_batch_need(struct store *store, const struct batch *batch, uint32_t part) {
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, need_part(store, tile, part));
    return SHD_OK;
}
