/* Working through tiles, on the host's threads. */
#include "world/world.h"

struct tile_jobs {
    shd_world *world;
    struct tile *const *tiles;
    uint32_t count, per_job;
    tile_fn *work;
    const void *context;
};

static void run_tiles(uint32_t index, uint32_t worker, void *context) {
    const struct tile_jobs *jobs = context;
    uint32_t end = MIN(jobs->count, (index + 1) * jobs->per_job);
    struct scratch *scratch = scratch_of(jobs->world, worker);
    for (uint32_t t = index * jobs->per_job; t < end; t++) {
        shdi_plan_ahead(&scratch->ahead, jobs->tiles + t + 1, end - t - 1);
        if (jobs->tiles[t]->left_out) continue;
        jobs->work(jobs->world, jobs->tiles[t], scratch, jobs->context);
    }
}

void shdi_for_tiles(shd_world *world, struct tile *const *tiles, uint32_t count, tile_fn *work,
                    const void *context) {

    struct tile_jobs jobs = {world, tiles, count, count, work, context};
    if (!world->store.parallel_for || count < 2) {
        run_tiles(0, 0, &jobs);
        return;
    }
    jobs.per_job = MAX(1, count / (world->workers * JOBS_PER_WORKER));
    world->store.parallel_for(run_tiles, (count + jobs.per_job - 1) / jobs.per_job, &jobs,
                              world->store.parallel_for_user);
}
