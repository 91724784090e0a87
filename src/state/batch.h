/* The one way to walk a batch of cameras. Opening it checks each handle once and sorts them by
 * tile: a tile then has a bit for each lane that the batch names, and identity.record says where.
 * That column means nothing between batches, so plays and restores use it as scratch. */
#ifndef SHDI_STATE_BATCH_H
#define SHDI_STATE_BATCH_H

#include "state/workers.h"

struct batch {
    const shd_camera *cameras;
    size_t count;
    struct tile **tiles, **tiles_end;
    bool has_repeats; /* It names some camera more than once. */
};

/* A store has one open batch at a time. One that is refused needs no closing. */
shd_status shdi_batch_open(struct store *store, const shd_camera *cameras, size_t count,
                           struct batch *batch);
void shdi_batch_close(struct batch *batch);

/* Calls `work` for each of its tiles, on the host's threads. A camera that is named again waits for
 * a later round, so it meets its records in order. Only closing may follow this. */
void shdi_batch_run(struct store *store, struct batch *batch, tile_fn *work, const void *context);

/* Gives a part to each of its tiles. */
shd_status shdi_batch_need(struct store *store, const struct batch *batch, uint32_t part);

/* For the calls that only read, and take no batch. */
shd_status shdi_check_cameras(struct store *store, const shd_camera *cameras, size_t count);

static inline uint32_t times_named(const struct tile *tile, uint32_t lane) {
    return 1 + tile->cameras.identity.repeats[lane];
}

/* The first visits each of a batch's tiles, and the second each of its cameras, once. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_BATCH_TILES(one, batch)                                                                \
    for (struct tile **one##_at = (batch)->tiles, *one = NULL;                                     \
         one##_at != (batch)->tiles_end && (one = *one##_at); one##_at++)
#define FOR_BATCH(one, lane, batch)                                                                \
    FOR_BATCH_TILES (one, batch)                                                                   \
        FOR_LANES (lane, one->marked)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
