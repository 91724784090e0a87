#include "state/pools.h"

#include "state/tiles.h"

/* A tile keeps this many empty pools for each clock, for their shakes' return. Past that, a new
 * shake takes over the memory of the one that has been empty longest. */
enum { MOST_IDLE_POOLS = 8 };

static bool comes_before(const struct pool *pool, const struct plan *plan, struct pool_key key) {
    if (pool->id != plan->id) return pool->id < plan->id;
    return pool->plan != plan ? pool->plan->copy.hash < plan->copy.hash
                              : rank_of_key(pool->key) < rank_of_key(key);
}

static uint32_t place_of(const struct tile *tile, const struct plan *plan, struct pool_key key) {
    uint32_t low = 0;
    for (uint32_t high = tile->pools.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (comes_before(tile->pools.items[middle], plan, key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static struct pool *pool_at(const struct tile *tile, uint32_t place, const struct plan *plan,
                            struct pool_key key) {
    struct pool *pool = place < tile->pools.count ? tile->pools.items[place] : NULL;
    return pool && pool->plan == plan && rank_of_key(pool->key) == rank_of_key(key) ? pool : NULL;
}

static size_t hint_of(uint64_t id) { return id % COUNT_OF(((struct tile *)NULL)->pool_hints); }

struct pool *shdi_pool_find(const struct tile *tile, const struct plan *plan, struct pool_key key) {
    struct pool *pool = pool_at(tile, tile->pool_hints[hint_of(plan->id)], plan, key);
    return SHORTCUT(pool) ? pool : pool_at(tile, place_of(tile, plan, key), plan, key);
}

void shdi_pool_release(struct allocator *allocator, struct pool *pool) {
    shdi_release(allocator, pool->table.block, pool->table.block_size);
    LIST_RELEASE(allocator, pool->firings);
    LIST_RELEASE(allocator, pool->buckets);
    LIST_RELEASE(allocator, pool->view);
    shdi_release(allocator, pool, sizeof *pool);
}

/* Takes an idle pool out of the tile's list, if it has too many. */
static struct pool *take_idle_pool(struct store *store, struct tile *tile,
                                   const struct plan *plan) {
    uint32_t idle = 0;
    uint32_t longest = 0;
    for (uint32_t p = 0; p < tile->pools.count; p++) {
        uint32_t steps = tile->pools.items[p]->idle_steps;
        idle += steps > 0;
        if (steps > tile->pools.items[longest]->idle_steps) longest = p;
    }
    if (idle <= MOST_IDLE_POOLS * (store->clock_count + 1)) return NULL;
    struct pool *pool = tile->pools.items[longest];
    if (!LIST_RESERVE(&store->allocator, pool->view, plan->schema.count)) return NULL;
    LIST_REMOVE(tile->pools, longest);
    return pool;
}

static struct pool *add_pool(struct store *store, struct tile *tile, const struct plan *plan,
                             struct pool_key key) {
    struct allocator *allocator = &store->allocator;
    for (uint32_t d = 0; d < store->mixer->duck_count; d++)
        if (!need_part(store, tile, PART_DUCK + d)) return NULL;
    struct pool *pool = take_idle_pool(store, tile, plan);
    if (!pool && LIST_RESERVE(allocator, tile->pools, tile->pools.count + 1))
        pool = shdi_allocate(allocator, sizeof *pool);
    if (!pool) return NULL;
    if (!LIST_RESERVE(allocator, pool->view, plan->schema.count)) {
        shdi_pool_release(allocator, pool);
        return NULL;
    }
    pool->id = plan->id;
    pool->plan = plan;
    pool->key = key;
    pool->plays = (struct plays *)pool->view.items;
    shdi_table_init(&pool->table, &plan->schema, pool->plays);
    uint32_t place = place_of(tile, plan, key);
    LIST_INSERT(tile->pools, place, pool);
    for (uint32_t p = tile->pools.count; p-- > 0;)
        tile->pool_hints[hint_of(tile->pools.items[p]->id)] = (uint8_t)p;
    return pool;
}

static uint32_t parts_for_mixer(const struct plan *plan, const struct mixer_plan *mixer) {
    return mixer->priority_groups && plan->clock == WORLD_CLOCK ? PART(PRIORITY_PART) : 0;
}

struct pool *shdi_pool_open(struct store *store, struct tile *tile, const struct plan *plan,
                            struct pool_key key, uint32_t parts) {
    struct pool *pool = shdi_pool_find(tile, plan, key);
    if (!pool) pool = add_pool(store, tile, plan, key);
    if (!pool) return NULL;
    pool->idle_steps = 0;
    if (pool->promised.command != store->command_count)
        pool->promised.rows = pool->promised.firings = 0;
    pool->promised.command = store->command_count;
    parts |= PART(PLAY_PART) | (plan->needs_last_event ? PART(LAST_EVENT_PART) : 0) |
             parts_for_mixer(plan, store->mixer);
    return pool_need(store, tile, pool, parts) ? pool : NULL;
}

bool shdi_pools_fit_mixer(struct store *store, struct tile *tile, const struct mixer_plan *mixer) {
    FOR_POOLS (pool, tile)
        if (!pool_need(store, tile, pool, parts_for_mixer(pool->plan, mixer))) return false;
    for (uint32_t d = 0; tile->pools.count && d < mixer->duck_count; d++)
        if (!need_part(store, tile, PART_DUCK + d)) return false;
    return true;
}

/* It grows by a quarter, stops at a row for each lane so that it can be dense, and then grows by
 * half of what it has beyond that. */
static size_t capacity_for(const struct tile *tile, const struct pool *pool, size_t rows) {
    size_t had = pool->table.capacity;
    size_t lanes = padded(tile->lanes);
    if (rows <= had) return had;
    if (rows > lanes) return MAX(rows, had + (had - MIN(had, lanes)) / 2);
    size_t spare = tile->lanes > TILE / 2 ? PADDING : 0; /* For plays that are on their way in. */
    return 2 * rows > tile->lanes ? lanes + spare : MIN(MAX(rows, had + had / 4), lanes);
}

/* Until it has more rows than a tile has lanes, a pool is either small or mostly dense. */
static uint32_t buckets_for(size_t capacity) {
    return capacity > TILE + TILE / 4 ? TILE : 1u << highest_bit(MIN(capacity, TILE / 8));
}

bool shdi_pool_grow(struct store *store, const struct tile *tile, struct pool *pool, size_t rows,
                    uint32_t parts) {
    if (rows <= pool->table.capacity && !(parts & ~pool->table.parts[0])) return true;
    size_t capacity = MAX(capacity_for(tile, pool, rows), PADDING);
    uint32_t buckets = buckets_for(capacity);
    uint64_t all[MOST_PARTS / 64] = {pool->table.parts[0] | parts};
    if (!LIST_RESERVE(&store->allocator, pool->buckets, buckets) ||
        !shdi_table_grow(&pool->table, &store->allocator, capacity, all))
        return false;
    if (buckets == pool->buckets.count) return true;
    pool->buckets.count = buckets;
    shdi_pool_reindex(pool);
    return true;
}

uint32_t shdi_pool_add(struct tile *tile, struct pool *pool, uint32_t lane) {
    const struct play *play = &pool->plays->play;
    bool is_first = first_row(pool, lane) == NO_ROW;
    uint32_t row = is_first && lane < pool->dense ? lane : pool->table.count++;
    shdi_table_reset_row(&pool->table, row);
    play->lane[row] = lane;
    play->flags[row] = 0;
    if (row >= pool->dense) {
        uint32_t *link = bucket_for(pool, lane);
        while (*link) link = &play->next[*link - 1];
        *link = row + 1;
    }
    pool->promised.rows -= pool->promised.rows > 0;
    pool->camera_count += is_first;
    pool->play_count++;
    tile->cameras.identity.play_count[lane]++;
    return row;
}

/* A hole is on lane 0, which every tile has. */
static void make_holes(struct pool *pool, uint32_t first, uint32_t end) {
    for (uint32_t row = first; row < end; row++) {
        pool->plays->play.flags[row] = PLAY_HOLE;
        pool->plays->play.lane[row] = 0;
    }
}

void shdi_pool_remove(struct tile *tile, struct pool *pool, uint32_t row) {
    const struct play *play = &pool->plays->play;
    uint32_t lane = play->lane[row];
    FOR_LAYERS (layer, pool->plan) {
        if (!has_firings(layer)) continue;
        const struct firing_state *state =
            LAYER_STATE(struct firing_state, pool->plays, layer->firings);
        while (state->first[row]) remove_firing(pool, &state->first[row]);
    }
    if (row >= pool->dense) {
        uint32_t *link = bucket_for(pool, lane);
        while (*link != row + 1) link = &play->next[*link - 1];
        *link = play->next[row];
    }
    make_holes(pool, row, row + 1);
    pool->play_count--;
    pool->camera_count -= first_row(pool, lane) == NO_ROW;
    tile->cameras.identity.play_count[lane]--;
    if (!pool->play_count) pool->table.count = pool->dense = 0;
}

void shdi_pool_clear(struct pool *pool) {
    if (!pool->table.count) return;
    make_holes(pool, 0, pool->table.count);
    pool->table.count = pool->dense = 0;
    pool->firings.counts = (struct node_counts){0};
    shdi_pool_reindex(pool);
}

void shdi_pool_reindex(struct pool *pool) {
    const struct play *play = &pool->plays->play;
    uint64_t seen[TILE_WORDS] = {0};
    memset(pool->buckets.items, 0, pool->buckets.count * sizeof *pool->buckets.items);
    pool->play_count = pool->camera_count = 0;
    for (uint32_t row = pool->table.count; row-- > 0;) {
        if (play->flags[row] & PLAY_HOLE) continue;
        uint32_t lane = play->lane[row];
        pool->play_count++;
        pool->camera_count += !has_bit(seen, lane);
        set_bit(seen, lane);
        if (row < pool->dense) continue;
        play->next[row] = *bucket_for(pool, lane);
        *bucket_for(pool, lane) = row + 1;
    }
}

static void retire_plays(const struct store *store, struct tile *tile, struct pool *pool) {
    const struct tick *tick = tick_of_pool(store, pool);
    /* Nobody looks at a parked pool, so it can wait for every quarter of a second. */
    bool waits = pool->key.parked && tick->start[REAL_CLOCK] / (SHD_SECOND / 4) ==
                                         tick->end[REAL_CLOCK] / (SHD_SECOND / 4);
    if (waits) return;
    struct instant by = split_time(tick->start[pool->plan->clock] - pool->plan->linger);
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    FOR_PLAY_LANES (plays, &cameras, pool) {
        uint64_t ended[TILE_WORDS] = {0};
        store->backend->find_ended(&plays, by, ended);
        FOR_LANES_BELOW (lane, ended, plays.count) shdi_pool_remove(tile, pool, plays.first + lane);
    }
}

void shdi_pools_retire(const struct store *store, struct tile *tile) {
    FOR_POOLS (pool, tile) {
        if (!pool->play_count) {
            pool->idle_steps += !pool->pinned && pool->idle_steps < UINT32_MAX;
        } else if (pool->plays->ending.seconds) {
            retire_plays(store, tile, pool);
        }
    }
}

enum { MOST_MOVED = 2 * TILE };

/* Copies the listed rows to those from `first` on. */
static void move_rows(struct table *table, uint32_t first, const uint32_t *rows, uint32_t count) {
    uint64_t cells[MOST_MOVED];
    for (; count && *rows == first; count--, first++) rows++;
    for (const uint16_t *c = table->present; count && c < table->present + table->present_count;
         c++) {
        const struct column *column = &table->schema->columns[*c];
        shdi_column_gather(column, table->view[*c], rows, count, cells);
        memcpy(strided(table->view[*c], cell_size(column), first), cells,
               count * cell_size(column));
    }
}

/* Closes every hole. A dense row is a camera's oldest, so their order holds. */
static void pack(struct pool *pool) {
    uint32_t rows[MOST_MOVED];
    uint32_t kept = 0;
    for (uint32_t row = 0; row < pool->table.count;) {
        uint32_t count = 0;
        for (; row < pool->table.count && count < MOST_MOVED; row++) {
            rows[count] = row;
            count += !(pool->plays->play.flags[row] & PLAY_HOLE);
        }
        move_rows(&pool->table, kept, rows, count);
        kept += count;
    }
    make_holes(pool, kept, pool->table.count);
    pool->table.count = kept;
    pool->dense = 0;
}

/* Moves each camera's oldest play to the row of its lane, and packs the rest after `dense` rows. */
static void spread(struct pool *pool, uint32_t dense) {
    uint32_t rows[MOST_MOVED] = {0};
    uint64_t taken[TILE_WORDS] = {0};
    uint32_t count = dense;
    for (uint32_t lane = 0; lane < dense; lane++) rows[lane] = lane;
    for (uint32_t row = 0; row < pool->table.count; row++) {
        uint32_t lane = pool->plays->play.lane[row];
        if (pool->plays->play.flags[row] & PLAY_HOLE) continue;
        rows[has_bit(taken, lane) ? count++ : lane] = row;
        set_bit(taken, lane);
    }
    move_rows(&pool->table, 0, rows, count);
    for (uint32_t lane = 0; lane < dense; lane++)
        if (!has_bit(taken, lane)) make_holes(pool, lane, lane + 1);
    make_holes(pool, count, pool->table.count);
    pool->table.count = count;
    pool->dense = dense;
}

/* Gathering costs about as much as a play does, so a pool is dense from half of the lanes. It stays
 * so down to a third, lest it change back and forth. */
static bool should_be_dense(const struct tile *tile, const struct pool *pool) {
    uint32_t later_copies = pool->play_count - pool->camera_count;
    return pool->camera_count * (pool->dense ? 3 : 2) > tile->lanes &&
           2 * later_copies <= pool->camera_count &&
           padded(tile->lanes) + later_copies <= pool->table.capacity;
}

void shdi_pool_arrange(const struct tile *tile, struct pool *pool) {
    uint32_t dense = SHORTCUT(should_be_dense(tile, pool)) ? padded(tile->lanes) : 0;
    uint32_t fewest = dense + pool->play_count - (dense ? pool->camera_count : 0);
    bool wasteful =
        pool->table.count > fewest + fewest / 8 && (pool->table.count + 7) / 8 > (fewest + 7) / 8;
    if (dense == pool->dense && !wasteful) return;
    if (dense) {
        spread(pool, dense);
    } else {
        pack(pool);
    }
    shdi_pool_reindex(pool);
}

bool shdi_pool_promise(struct store *store, const struct tile *tile, struct pool *pool) {
    size_t more = (size_t)pool->promised.rows + 1;
    /* The host was told that a pinned pool's plays would fit, holes or no holes. */
    if (pool->pinned && pool->table.count + more > pool->table.capacity &&
        pool->table.count > pool->play_count) {
        pack(pool);
        shdi_pool_reindex(pool);
    }
    if (!shdi_pool_grow(store, tile, pool, pool->table.count + more, 0)) return false;
    pool->promised.rows++;
    return true;
}
