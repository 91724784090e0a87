#include "store/replace.h"

#include "store/catalog.h"
#include "store/planner.h"
#include "store/plays.h"

#define CROSS_FADE 0.1 /* seconds */

/* A play that is on its way out finishes as the old version. */
static bool carries_over(const struct store *store, const struct pool *pool, uint32_t row) {
    return row_is_live(store, pool, row) && !(flags_of(pool)[row] & PLAY_STOPPING);
}

/* Firings under way carry on in the layer at the same place, if that fires the same way. */
static void copy_firings(struct pool *to, uint32_t to_row, const struct pool *from, uint32_t row) {
    for (uint32_t l = 0; l < MIN(to->plan->layer_count, from->plan->layer_count); l++) {
        const struct layer_plan *a = &from->plan->layers[l], *b = &to->plan->layers[l];
        if (!has_firings(a) || a->when != b->when || a->event != b->event) continue;
        times(&to->plays, LAYERS, b->firings + NEXT_DUE)[to_row] =
            times(&from->plays, LAYERS, a->firings + NEXT_DUE)[row];
        for (uint32_t c = TIMES_FIRED; to->plan->clock == from->plan->clock && c < FIRINGS_COLUMNS;
             c++)
            memcpy(words(&to->plays, LAYERS, b->firings + c) + to_row,
                   words(&from->plays, LAYERS, a->firings + c) + row, sizeof(uint32_t));
    }
}

static void set_length(struct pool *pool, uint32_t row) {
    const struct plan *plan = pool->plan;
    uint32_t *flags = &flags_of(pool)[row];
    *flags = (*flags & ~(uint32_t)PLAY_ONE_OFF) | (plan->once ? PLAY_ONE_OFF : 0);
    if (plan->once) {
        shdi_set_end(pool, row, start_of(pool, row) + shd_time_from_seconds(plan->duration),
                     (float)plan->duration);
    } else {
        shdi_set_end(pool, row, NEVER, FOREVER);
    }
}

static void cross_fade(const struct store *store, struct tile *tile, struct pool *to,
                       struct pool *from, uint32_t row) {
    shd_time then = store_now(store, from->plan->clock), now = store_now(store, to->plan->clock);
    uint32_t lane = lanes_of(from)[row], copy = shdi_pool_append(tile, to, lane);
    for (uint32_t part = 0; part < LAYERS; part++)
        if (part != FADE) shdi_table_copy_part(&to->plays, copy, &from->plays, row, part);
    copy_firings(to, copy, from, row);
    flags_of(to)[copy] |= PLAY_FRESH;
    set_instant(&to->plays, PLAY, START_SECONDS, copy,
                MAX(now + (start_of(from, row) - then), -NEVER));
    if (end_of(from, row) < NEVER)
        set_instant(&to->plays, ENDING, END_SECONDS, copy,
                    MIN(now + (end_of(from, row) - then), NEVER));
    if (!owner_of_row(to, copy) && !(flags_of(to)[copy] & PLAY_OWN_END)) set_length(to, copy);

    bool started = start_of(from, row)<then, crowded = tile->plays[lane]> MOST_ROWS;
    if (started && !crowded) {
        floats(&to->plays, FADE, RAMP_TO)[copy] = 0;
        shdi_ramp_to(&to->plays, FADE, copy, now, now, 1, CROSS_FADE);
    }
    shdi_drop_row(store, from, row, then, CROSS_FADE);
    if (!started || crowded || float_at(&from->plays, FADE, RAMP_FROM, row) == 0)
        flags_of(from)[row] |= PLAY_GONE;
}

static bool reserve(struct store *store, struct tile *tile, const struct plan *old,
                    const struct plan *plan, bool parked) {
    struct pool *from = shdi_pool_find(tile, old, parked);
    if (!from || !from->plays.count) return true;
    if (!shdi_pool_need(store, from, STOP_PARTS)) return false;
    uint32_t shared = (uint32_t)from->plays.present[0] & (PART(LAYERS) - 1);
    return shdi_pool_reserve(store, tile, plan, parked, from->plays.count, shared);
}

shd_status shdi_replace_plays(struct store *store, struct plan *old, const struct plan *plan) {
    NEED(store, LIST_RESERVE(&store->allocator, store->retired, store->retired.count + 1));
    for (uint32_t t = 0; t < 2 * store->tile_count; t++)
        NEED(store, reserve(store, store->tiles.items[t / 2], old, plan, t % 2));
    for (uint32_t t = 0; t < 2 * store->tile_count; t++) {
        struct tile *tile = store->tiles.items[t / 2];
        struct pool *from = shdi_pool_find(tile, old, t % 2),
                    *to = shdi_pool_find(tile, plan, t % 2);
        if (!from) continue;
        for (uint32_t row = 0; row < from->plays.count; row++)
            if (carries_over(store, from, row)) cross_fade(store, tile, to, from, row);
        shdi_pool_sweep(tile, from);
    }
    store->retired.items[store->retired.count++] = old;
    return SHD_OK;
}

struct plan *shdi_version_find(const struct store *store, uint64_t id, uint64_t hash) {
    const struct entry *entry = shdi_catalog_find(&store->shakes, id);
    if (entry && entry->plan->copy.hash == hash) return entry->plan;
    FOR_EACH (struct plan *, plan, store->retired)
        if ((*plan)->id == id && (*plan)->copy.hash == hash) return *plan;
    return NULL;
}

shd_status shdi_retired_add(struct store *store, const shd_shake_def *def, struct plan **plan) {
    struct plan *fresh;
    NEED(store, LIST_RESERVE(&store->allocator, store->retired, store->retired.count + 1));
    TRY(shdi_plan_create(store, def, &fresh));
    *plan = shdi_version_find(store, fresh->id, fresh->copy.hash);
    if (*plan) {
        shdi_arena_release(&fresh->arena);
    } else {
        *plan = store->retired.items[store->retired.count++] = fresh;
    }
    return SHD_OK;
}

static bool still_plays(const struct store *store, const struct plan *plan) {
    for (uint32_t t = 0; t < 2 * store->tile_count; t++) {
        const struct pool *pool = shdi_pool_find(store->tiles.items[t / 2], plan, t % 2);
        if (pool && pool->plays.count) return true;
    }
    return false;
}

void shdi_retired_collect(struct store *store) {
    for (uint32_t r = store->retired.count; r-- > 0;) {
        struct plan *plan = store->retired.items[r];
        if (still_plays(store, plan)) continue;
        for (uint32_t t = 0; t < 2 * store->tiles.count; t++) {
            struct tile *tile = store->tiles.items[t / 2];
            struct pool *pool = shdi_pool_find(tile, plan, t % 2);
            if (!pool) continue;
            uint32_t place = (uint32_t)(pool - tile->pools.items);
            shdi_table_release(&pool->plays, &store->allocator);
            LIST_REMOVE(tile->pools, place);
        }
        shdi_arena_release(&plan->arena);
        LIST_REMOVE(store->retired, r);
    }
}
