#include "state/workers.h"

enum { JOBS_PER_WORKER = 24 }; /* That is enough to even out, and few enough to cost nothing. */

/* A larger world is prefetched, which only a job of several tiles can hide. */
enum { CAMERAS_IN_CACHE = 4 * TILE, LONG_JOBS_PER_WORKER = 8 };

/* The floats that would hold a camera's columns, up to its ducks, and a choice of cameras. */
static size_t rows_of_state(const struct schema *schema) {
    size_t rows = 2;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++)
        if (column->part < PART_VALUE) rows += cell_size(column) / sizeof(float);
    return rows;
}

bool shdi_scratch_reserve(struct store *store, uint32_t lanes, uint32_t groups, uint32_t clocks) {
    struct workers *workers = &store->workers;
    struct workers grown = *workers;
    grown.lanes = MAX(padded(lanes), workers->lanes);
    grown.groups = MAX(groups, workers->groups);
    grown.clocks = MAX(clocks, workers->clocks);
    /* The buses take the place of the signals, once the plays have advanced. */
    size_t rows =
        SCRATCH_ROWS + 2 * grown.groups + MAX(SIGNAL_ROWS, grown.groups * grown.clocks * AXES);
    if (grown.has_passes) rows += rows_of_state(&store->schema.schema);
    grown.scratch_size = rows * grown.lanes * sizeof(float);
    if (grown.scratch_size > workers->scratch_size) {
        grown.scratches = shdi_allocate(&store->allocator, grown.scratch_size * workers->count);
        if (!grown.scratches) return false;
        shdi_release(&store->allocator, workers->scratches, workers->scratch_size * workers->count);
    }
    *workers = grown;
    return true;
}

void shdi_run_jobs(struct store *store, shd_job_fn job, uint32_t count, void *context) {
    if (!store->workers.parallel_for || count < 2) {
        for (uint32_t index = 0; index < count; index++) job(index, 0, context);
        return;
    }
    store->allocator.locked = true;
    store->workers.parallel_for(job, count, context, store->workers.user);
    store->allocator.locked = false;
}

struct tile_jobs {
    struct store *store;
    struct tile *const *tiles;
    uint32_t count, per_job;
    tile_fn *work;
    const void *context;
    bool prefetches;
};

static void list_memory(const struct tile *tile, struct prefetch_list *list) {
    const struct table *cameras = &tile->cameras.table;
    FOR_POOLS (pool, tile) prefetch_bytes((uintptr_t)pool, sizeof *pool);
    prefetch_later(list, cameras->block, cameras->block_size);
    prefetch_later(list, tile->entries.items, tile->entries.counts.highest * sizeof(struct entry));
    FOR_POOLS (pool, tile) {
        if (!pool->play_count || pool->key.parked) continue;
        prefetch_later(list, (const void *)pool->view.items, pool->view.capacity * sizeof(void *));
        prefetch_later(list, pool->firings.items,
                       pool->firings.counts.highest * sizeof(struct firing));
        if (4 * pool->table.count > pool->table.capacity)
            prefetch_later(list, pool->table.block, pool->table.block_size);
    }
}

/* A step touches most of the memory of a tile in which anything sounds. */
static bool is_worth_prefetching(const struct tile *tile) {
    return !tile->resting && !tile->progress.stage;
}

static void run_tiles(uint32_t index, uint32_t worker, void *context) {
    const struct tile_jobs *jobs = context;
    struct tile *const *tiles = jobs->tiles + (size_t)index * jobs->per_job;
    uint32_t count = MIN(jobs->count - index * jobs->per_job, jobs->per_job);
    struct prefetch_list ahead;
    ahead.count = ahead.done = 0;
    if (jobs->prefetches && is_worth_prefetching(tiles[0])) list_memory(tiles[0], &ahead);
    for (uint32_t t = 0; t < count; t++) {
        if (jobs->prefetches) {
            prefetch_rest(&ahead);
            if (t + 1 < count && is_worth_prefetching(tiles[t + 1]))
                list_memory(tiles[t + 1], &ahead);
            tiles[t]->progress.ahead = &ahead;
        }
        if (tiles[t]->lanes)
            jobs->work(jobs->store, tiles[t], scratch_of(jobs->store, worker), jobs->context);
        if (jobs->prefetches) tiles[t]->progress.ahead = NULL;
    }
}

static void share_out(struct tile_jobs *jobs, size_t camera_count, uint32_t jobs_per_worker) {
    struct store *store = jobs->store;
    if (!jobs->count) return;
    if (!store->workers.parallel_for || camera_count <= TILE) {
        run_tiles(0, 0, jobs);
        return;
    }
    jobs->per_job = MAX(1, jobs->count / (store->workers.count * jobs_per_worker));
    shdi_run_jobs(store, run_tiles, (jobs->count + jobs->per_job - 1) / jobs->per_job, jobs);
}

void shdi_for_tiles(struct store *store, struct tile *const *tiles, uint32_t count,
                    size_t camera_count, tile_fn *work, const void *context) {
    share_out(&(struct tile_jobs){store, tiles, count, count, work, context, false}, camera_count,
              JOBS_PER_WORKER);
}

void shdi_step_tiles(struct store *store, tile_fn *work, const void *context) {
    uint32_t count = store->tiles_in_use;
    bool prefetches = store->camera_count > CAMERAS_IN_CACHE;
    share_out(
        &(struct tile_jobs){store, store->tiles.items, count, count, work, context, prefetches},
        store->camera_count, prefetches ? LONG_JOBS_PER_WORKER : JOBS_PER_WORKER);
}
