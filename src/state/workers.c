#include "state/workers.h"

enum { JOBS_PER_WORKER = 24 }; /* That is enough to even out, and few enough to cost nothing. */

/* The floats that would hold a camera's columns, up to its ducks, and a mask. */
static size_t rows_of_state(const struct schema *schema) {
    size_t rows = 1;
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
};

static void run_tiles(uint32_t index, uint32_t worker, void *context) {
    const struct tile_jobs *jobs = context;
    uint32_t end = MIN(jobs->count, (index + 1) * jobs->per_job);
    for (uint32_t t = index * jobs->per_job; t < end; t++)
        if (jobs->tiles[t]->lanes)
            jobs->work(jobs->store, jobs->tiles[t], scratch_of(jobs->store, worker), jobs->context);
}

void shdi_for_tiles(struct store *store, struct tile *const *tiles, uint32_t count,
                    size_t camera_count, tile_fn *work, const void *context) {
    struct tile_jobs jobs = {store, tiles, count, count, work, context};
    if (!store->workers.parallel_for || camera_count <= TILE) {
        run_tiles(0, 0, &jobs);
        return;
    }
    jobs.per_job = MAX(1, count / (store->workers.count * JOBS_PER_WORKER));
    shdi_run_jobs(store, run_tiles, (count + jobs.per_job - 1) / jobs.per_job, &jobs);
}
