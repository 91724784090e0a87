/* A pool's rows. A camera sums its plays of a shake in order of start, and the layout keeps that.
 *
 * While most cameras of the tile play the shake, the pool is dense: its first rows are laid out by
 * lane, so kernels need no gathering. Each holds a camera's oldest play, or is a hole. All other
 * plays are packed after those, in order of start, and are found through an index by lane. A play
 * that leaves makes a hole, and rows move only in shdi_pool_arrange. */
#ifndef SHDI_STATE_POOLS_H
#define SHDI_STATE_POOLS_H

#include "state/store.h"

#define NO_ROW UINT32_MAX

/* The first packed row on `lane`, going by the index from `link`: a row plus one, or 0. */
static inline uint32_t packed_row(const struct pool *pool, uint32_t lane, uint32_t link) {
    while (link && pool->plays->play.lane[link - 1] != lane)
        link = pool->plays->play.next[link - 1];
    return link - 1;
}

static inline uint32_t *bucket_for(const struct pool *pool, uint32_t lane) {
    return &pool->buckets.items[lane & (pool->buckets.count - 1)];
}

static inline uint32_t first_row(const struct pool *pool, uint32_t lane) {
    if (!pool || !pool->play_count) return NO_ROW;
    if (lane < pool->dense && !(pool->plays->play.flags[lane] & PLAY_HOLE)) return lane;
    return packed_row(pool, lane, *bucket_for(pool, lane));
}

static inline uint32_t next_row(const struct pool *pool, uint32_t lane, uint32_t row) {
    if (!pool->play_count) return NO_ROW;
    return packed_row(pool, lane,
                      row < pool->dense ? *bucket_for(pool, lane) : pool->plays->play.next[row]);
}

/* Visits a camera's plays in a pool, oldest first. The pool may be NULL, and the row may be
 * removed. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_ROWS(row, pool, lane)                                                                  \
    for (uint32_t row = first_row(pool, lane); row != NO_ROW; row = next_row(pool, lane, row))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Takes a firing out of its chain. A node that is not in use is never spent. */
static inline void remove_firing(struct pool *pool, uint32_t *link) {
    pool->firings.items[*link].time = split_time(NEVER);
    pool->firings.items[*link].layer = 0;
    CHAIN_REMOVE(pool->firings, link);
}

struct pool *shdi_pool_find(const struct tile *tile, const struct plan *plan, struct pool_key key);

/* Finds or makes the pool, with `parts` and those that its plan and the mixer need. That changes
 * the tile's list of pools, but moves none. NULL if memory runs out. */
struct pool *shdi_pool_open(struct store *store, struct tile *tile, const struct plan *plan,
                            struct pool_key key, uint32_t parts);

/* Gives it at least this many rows, and these parts. */
bool shdi_pool_grow(struct store *store, const struct tile *tile, struct pool *pool, size_t rows,
                    uint32_t parts);

static inline bool pool_need(struct store *store, const struct tile *tile, struct pool *pool,
                             uint32_t parts) {
    return !(parts & ~pool->table.parts[0]) || shdi_pool_grow(store, tile, pool, 0, parts);
}

/* Makes room for one more play than this command has asked for so far. */
bool shdi_pool_promise(struct store *store, const struct tile *tile, struct pool *pool);

/* The parts that a mixer needs of a tile in which something plays, and of its pools. */
bool shdi_pools_fit_mixer(struct store *store, struct tile *tile, const struct mixer_plan *mixer);

/* Adds a row of defaults in promised room, as the camera's youngest. */
uint32_t shdi_pool_add(struct tile *tile, struct pool *pool, uint32_t lane);
void shdi_pool_remove(struct tile *tile, struct pool *pool, uint32_t row);

/* Forgets every play, and leaves the cameras' counts to the caller. */
void shdi_pool_clear(struct pool *pool);

/* Works out the index and the counts, after rows have been written from outside. */
void shdi_pool_reindex(struct pool *pool);

/* Removes the plays that had ended when the step began. */
void shdi_pools_retire(const struct store *store, struct tile *tile);

/* Closes holes, and makes the pool dense or packed, if that would save work. It never allocates. */
void shdi_pool_arrange(const struct tile *tile, struct pool *pool);

void shdi_pool_release(struct allocator *allocator, struct pool *pool);

/* Moves on to the packed rows that come next, as many as one call of a kernel can take. The count
 * is 0 past the last. */
static inline void next_play_lanes(struct play_lanes *lanes, const struct pool *pool) {
    uint32_t first = MAX(padded(lanes->first + lanes->count), pool->dense);
    lanes->count = 0;
    if (first >= pool->table.count) return;
    lanes->first = first;
    lanes->count = MIN(pool->table.count - first, padded(lanes->tile->count));
    lanes->cameras = pool->plays->play.lane + first;
}

/* A pool's dense rows, or else its first packed ones. */
static inline struct play_lanes first_play_lanes(const struct camera_lanes *tile,
                                                 const struct pool *pool) {
    const struct firing *firings = pool->firings.counts.live ? pool->firings.items : NULL;
    struct play_lanes lanes = {
        tile, pool->plan, pool->plays, firings, 0, MIN(pool->dense, tile->count), NULL};
    if (!pool->dense) next_play_lanes(&lanes, pool);
    return lanes;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_PLAY_LANES(lanes, tile, pool)                                                          \
    for (struct play_lanes lanes = first_play_lanes(tile, pool); lanes.count;                      \
         next_play_lanes(&lanes, pool))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
