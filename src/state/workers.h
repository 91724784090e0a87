/* Running work on the host's threads. A job cannot allocate: the allocator is locked meanwhile. */
#ifndef SHDI_STATE_WORKERS_H
#define SHDI_STATE_WORKERS_H

#include "state/store.h"

/* Gives each worker room for tiles of this many lanes, and for buses of these groups and clocks. */
bool shdi_scratch_reserve(struct store *store, uint32_t lanes, uint32_t groups, uint32_t clocks);

/* Worker 0 is the calling thread. */
static inline struct scratch scratch_of(const struct store *store, uint32_t worker) {
    return (struct scratch){store->workers.scratches + store->workers.scratch_size * worker};
}

/* Calls `job` for each index below `count`, through the host's parallel_for if it has one. */
void shdi_run_jobs(struct store *store, shd_job_fn job, uint32_t count, void *context);

/* Calls `work` for each tile that has cameras, in parallel if `camera_count` makes that pay. */
typedef void tile_fn(struct store *store, struct tile *tile, struct scratch scratch,
                     const void *context);
void shdi_for_tiles(struct store *store, struct tile *const *tiles, uint32_t count,
                    size_t camera_count, tile_fn *work, const void *context);

/* The same over all tiles, for work that touches most of each: the next is prefetched meanwhile. */
void shdi_step_tiles(struct store *store, tile_fn *work, const void *context);

static inline void for_all_tiles(struct store *store, tile_fn *work, const void *context) {
    shdi_for_tiles(store, store->tiles.items, store->tiles_in_use, store->camera_count, work,
                   context);
}

#endif
