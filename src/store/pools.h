/* Pools: finding, growing and sweeping them. */
#ifndef SHDI_STORE_POOLS_H
#define SHDI_STORE_POOLS_H

#include "store/batches.h"

#define PART(part) (1u << (part))
#define STOP_PARTS (PART(FADE) | PART(ENDING)) /* what a play needs before it can be stopped */

static inline uint32_t *flags_of(const struct pool *pool) {
    return words(&pool->plays, PLAY, FLAGS);
}
static inline uint32_t *lanes_of(const struct pool *pool) {
    return words(&pool->plays, PLAY, LANE);
}

static inline uint32_t owner_of_row(const struct pool *pool, uint32_t row) {
    return flags_of(pool)[row] >> OWNER_SHIFT;
}

/* An instant that is kept in two columns. */
static inline shd_time instant_at(const struct table *table, size_t part, size_t column,
                                  size_t row) {
    return join_time(word_at(table, part, column, row), word_at(table, part, column + 1, row));
}

static inline void set_instant(struct table *table, size_t part, size_t column, size_t row,
                               shd_time time) {
    struct instant instant = split_time(time);
    words(table, part, column)[row] = (uint32_t)instant.seconds;
    words(table, part, column + 1)[row] = instant.counts;
}

static inline shd_time start_of(const struct pool *pool, uint32_t row) {
    return instant_at(&pool->plays, PLAY, START_SECONDS, row);
}

static inline shd_time end_of(const struct pool *pool, uint32_t row) {
    return instant_at(&pool->plays, ENDING, END_SECONDS, row);
}

/* Neither dropped nor ended: its handle is good. */
static inline bool row_is_live(const struct store *store, const struct pool *pool, uint32_t row) {
    return !(flags_of(pool)[row] & PLAY_DROPPED) &&
           end_of(pool, row) > store_now(store, pool->plan->clock);
}

/* The first row from `row` on that plays on `lane`, or the pool's count. */
uint32_t shdi_next_row(const struct pool *pool, uint32_t lane, uint32_t row);
uint32_t shdi_next_selected_row(const struct tile *tile, const struct pool *pool, uint32_t row);

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_ROWS_ON(row, pool, lane)                                                               \
    for (uint32_t row = shdi_next_row(pool, lane, 0); row < (pool)->plays.count;                   \
         row = shdi_next_row(pool, lane, row + 1))

#define FOR_SELECTED_ROWS(row, tile, pool)                                                         \
    for (uint32_t row = shdi_next_selected_row(tile, pool, 0); row < (pool)->plays.count;          \
         row = shdi_next_selected_row(tile, pool, row + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

struct pool *shdi_pool_find(const struct tile *tile, const struct plan *plan, bool parked);

/* Finds or makes the pool, with room for `more` rows, the parts that its plan and the mixer need,
 * and `parts`. Other pools of the tile may move. NULL if memory runs out. */
struct pool *shdi_pool_reserve(struct store *store, struct tile *tile, const struct plan *plan,
                               bool parked, size_t more, uint32_t parts);

bool shdi_pool_need(struct store *store, struct pool *pool, uint32_t parts);

/* The parts that a mixer needs of a tile in which something plays, and of its pools. */
bool shdi_tile_fit_mixer(struct store *store, struct tile *tile, const struct mixer_plan *mixer);

/* Adds a row in reserved room, with nothing in it but its lane. */
static inline uint32_t pool_take_row(struct tile *tile, struct pool *pool, uint32_t lane) {
    uint32_t row = pool->plays.count++;
    pool->plays.words[row] = lane; /* LANE is the first column of the first part */
    pool->in_order &= lane == row, pool->calm.settled = false;
    tile->plays[lane]++;
    return row;
}

/* Every column is about to get a row, and they are all far apart. */
static inline void fetch_next_row(const struct pool *pool) {
    const struct table *plays = &pool->plays;
    for (size_t c = 0; c < plays->column_count; c++)
        prefetch((uintptr_t)(plays->words + c * plays->capacity + plays->count));
    prefetch((uintptr_t)plays->first);
}

/* Adds a row of defaults, in reserved room. */
uint32_t shdi_pool_append(struct tile *tile, struct pool *pool, uint32_t lane);

/* Takes out the rows marked PLAY_GONE, keeping the order of the rest. */
void shdi_pool_sweep(struct tile *tile, struct pool *pool);

/* Takes out the plays that had ended when the step began. */
void shdi_pool_retire(const struct store *store, struct tile *tile, struct pool *pool);

/* Works out `in_order` after the rows have been written from outside. */
void shdi_pool_check_order(struct pool *pool);

/* What its drivers and springs must attend to in the coming step. */
static inline uint32_t news_for(const struct tile *tile, const struct pool *pool) {
    return pool->calm.settled ? tile->news | pool->calm.moving | TIME_NEWS : ALL_NEWS;
}

/* Whether that step can change anything in the pool's rows. */
static inline bool pool_advances(const struct tile *tile, const struct pool *pool) {
    return !pool->calm.settled || pool->plan->hears & news_for(tile, pool) ||
           table_has(&pool->plays, STRENGTH_GAP);
}

/* Up to TILE of a pool's rows, from `first`, as the lanes of a kernel. */
static inline struct lanes play_lanes(struct lanes cameras, const struct pool *pool,
                                      uint32_t first) {
    cameras.plan = pool->plan, cameras.plays = &pool->plays, cameras.first = first,
    cameras.settled = pool->calm.settled;
    cameras.count = MIN(pool->plays.count - first, TILE);
    cameras.camera = pool->in_order && first == 0 ? NULL : lanes_of(pool) + first;
    return cameras;
}

shd_status shdi_set_enabled(struct store *store, const struct command *command,
                            struct tile *selected);

#endif
