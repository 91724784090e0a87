#include "commands/replace.h"

#include "state/firings.h"

/* A play that is on its way out finishes as the old version. */
static bool carries_over(const struct store *store, const struct pool *pool, uint32_t row) {
    return is_live(store, pool, row) && !(*flags_of(pool, row) & PLAY_STOPPING);
}

static void set_length(const struct pool *pool, uint32_t row) {
    const struct plan *plan = pool->plan;
    uint32_t *flags = flags_of(pool, row);
    *flags = (*flags & ~(uint32_t)PLAY_ONE_OFF) | (plan->once ? PLAY_ONE_OFF : 0);
    if (plan->once) {
        set_end(pool, row, start_of(pool, row) + shd_time_from_seconds(plan->duration),
                (float)plan->duration);
    } else {
        set_end(pool, row, NEVER, FOREVER);
    }
}

static void cross_fade(const struct store *store, struct tile *tile, uint32_t lane, struct pool *to,
                       struct pool *from, uint32_t row, double fade) {
    shd_time then = now_of(store, from);
    shd_time now = now_of(store, to);
    uint32_t copy = shdi_pool_add(tile, to, lane);
    shdi_table_copy_row(&to->table, copy, &from->table, row, SHARED_PLAY_COLUMNS);
    shdi_table_reset_part(&to->table, FADE_PART, copy, 1);
    shdi_firings_copy(to, copy, from, row);
    *flags_of(to, copy) |= PLAY_FRESH;
    set_start(to, copy, now + (start_of(from, row) - then));
    if (end_of(from, row) < NEVER)
        set_end(to, copy, now + (end_of(from, row) - then), to->plays->ending.duration[copy]);
    if (!owner_of(to, copy) && !(*flags_of(to, copy) & PLAY_OWN_END)) set_length(to, copy);
    shdi_wait_for_walk(to, copy);

    bool fades = fade > 0 && start_of(from, row) < then &&
                 tile->cameras.identity.play_count[lane] <= MOST_ROWS;
    if (fades) shdi_fade_in(to, copy, now, fade);
    shdi_drop_row(store, from, row, then, fade);
    if (!fades || from->plays->fade.from[row] == 0) shdi_pool_remove(tile, from, row);
}

static bool reserve(struct store *store, struct tile *tile, struct pool *from,
                    const struct plan *plan) {
    if (!pool_need(store, tile, from, STOP_PARTS)) return false;
    struct pool *to = shdi_pool_open(store, tile, plan, from->key,
                                     (uint32_t)from->table.parts[0] & ~PART(PRIORITY_PART));
    return to && shdi_pool_grow(store, tile, to, (size_t)to->table.count + from->play_count, 0) &&
           (!from->firings.counts.live ||
            NODES_RESERVE(&store->allocator, to->firings, from->firings.counts.live));
}

shd_status shdi_replace_reserve(struct store *store, const struct plan *old,
                                const struct plan *plan) {
    FOR_TILES (tile, store)
        FOR_POOL_KEYS (key, store) {
            struct pool *from = shdi_pool_find(tile, old, key);
            NEED(&store->error, !from || !from->play_count || reserve(store, tile, from, plan));
        }
    return SHD_OK;
}

void shdi_replace_plays(struct store *store, const struct plan *old, const struct plan *plan,
                        double fade) {
    FOR_TILES (tile, store)
        FOR_POOL_KEYS (key, store) {
            struct pool *from = shdi_pool_find(tile, old, key);
            struct pool *to = shdi_pool_find(tile, plan, key);
            for (uint32_t lane = 0; from && lane < tile->lanes; lane++)
                FOR_ROWS (row, from, lane)
                    if (carries_over(store, from, row))
                        cross_fade(store, tile, lane, to, from, row, fade);
        }
}
