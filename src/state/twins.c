#include "state/twins.h"

#include "state/firings.h"

static bool reserve_twin(struct store *store, struct tile *tile, const struct pool *pool,
                         struct pool_key key) {
    struct pool *twin = NULL;
    FOR_LANES (lane, tile->marked)
        FOR_ROWS (row, pool, lane) {
            if (!twin)
                twin = shdi_pool_open(store, tile, pool->plan, key, (uint32_t)pool->table.parts[0]);
            if (!twin || !shdi_pool_promise(store, tile, twin)) return false;
        }
    if (!twin || !pool->firings.counts.live) return true;
    twin->promised.firings += pool->firings.counts.live;
    return NODES_RESERVE(&store->allocator, twin->firings, twin->promised.firings);
}

bool shdi_twins_reserve(struct store *store, struct tile *tile, struct key_change change) {
    for (uint32_t p = 0; p < tile->pools.count; p++) {
        const struct pool *pool = tile->pools.items[p];
        if (!pool->play_count || !changes_key(pool->key, change)) continue;
        if (!reserve_twin(store, tile, pool, changed_key(pool->key, change))) return false;
        /* Opening the twin may have moved this pool in the list. */
        for (p = p ? p - 1 : 0; tile->pools.items[p] != pool;) p++;
    }
    return true;
}

uint32_t shdi_move_to_twin(struct tile *tile, struct pool *pool, uint32_t row,
                           struct key_change change, struct pool **twin) {
    *twin = shdi_pool_find(tile, pool->plan, changed_key(pool->key, change));
    uint32_t moved = shdi_pool_add(tile, *twin, pool->plays->play.lane[row]);
    shdi_table_copy_row(&(*twin)->table, moved, &pool->table, row, UINT32_MAX);
    shdi_firings_copy(*twin, moved, pool, row);
    shdi_pool_remove(tile, pool, row);
    return moved;
}
