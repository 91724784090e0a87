/* What a step will touch of the next tile. This has no bearing on any result, and only has to guess
 * well: for a large crowd, each needless byte is time. */
#include "store/shots.h"
#include "world/world.h"

static void want_character(struct ahead *ahead, const struct tile *tile) {
    const struct table *cameras = &tile->cameras;
    if (tile->news & CHARACTER_NEWS) {
        want_columns(ahead, cameras, CHARACTER, 0, LANDING);
    } else {
        want_columns(ahead, cameras, CHARACTER, 0, tile->characters_busy ? LAST_VELOCITY : PACE);
    }
}

static void want_part(struct ahead *ahead, const struct tile *tile, size_t part) {
    const struct table *cameras = &tile->cameras;
    if (part == CAMERA) {
        want_columns(ahead, cameras, CAMERA, STATUS, CAMERA_COLUMNS);
    } else if (part == CHARACTER) {
        want_character(ahead, tile);
    } else if (part == SHOT) {
        want_columns(ahead, cameras, SHOT_AFTER, 0, FOV);
        if (!shots_are_shared(cameras)) want_columns(ahead, cameras, SHOT_TOLD, 0, FOV);
        want_columns(ahead, cameras, SHOT, SHOT_FLAGS, SHOT_CELL);

    } else if (part >= VALUE && part < VIEWER_PARTS) {
        if (tile->news & VALUE_NEWS) want_columns(ahead, cameras, part, 0, 1);
    } else if (part != WHEREABOUTS && part != SAMPLED_POSE && !tile->resting) {
        want_columns(ahead, cameras, part, 0, cameras->layouts[part].count);
    }
}

static void want_plays(struct ahead *ahead, const struct tile *tile, const struct pool *pool) {
    const struct table *plays = &pool->plays;
    const struct plan *plan = pool->plan;
    if (!pool->calm.settled || !pool->in_order) {
        want_ahead(ahead, plays->words, table_bytes(plays));
        return;
    }
    want_columns(ahead, plays, PLAY, plan->shows_by_age ? KEY : STRENGTH, PLAY_COLUMNS);
    if (pool_advances(tile, pool)) {
        want_columns(ahead, plays, LAYERS, 0, plan->layouts[LAYERS].count);
    } else {
        FOR_EACH_BIT (column, plan->shown_columns)
            want_columns(ahead, plays, LAYERS, column, column + 1);
    }
    FOR_EACH_BIT (part, plays->present[0] & ~(PART(PLAY) | PART(LAYERS)))
        want_columns(ahead, plays, part, 0, plan->layouts[part].count);
}

void shdi_plan_ahead(struct ahead *ahead, struct tile *const *next, size_t left) {
    ahead->next = ahead->count = 0;
    if (!left) return;
    const struct tile *tile = next[0];
    for (size_t word = 0; word < COUNT_OF(tile->cameras.present); word++)
        FOR_EACH_BIT (bit, tile->cameras.present[word]) want_part(ahead, tile, 64 * word + bit);
    FOR_EACH (const struct pool, pool, tile->pools) {
        if (!pool->parked && pool->plays.count) want_plays(ahead, tile, pool);
    }
    if (!tile->resting) want_ahead(ahead, tile->plays, sizeof tile->plays);
    if (left > 2) fetch_pools(next[2]);
    for (uint32_t p = 0; left > 1 && p < MIN(next[1]->pools.count, 8); p++)
        prefetch((uintptr_t)next[1]->pools.items[p].plays.first);
    if (left > 1) fetch_tiles(next + 1, left - 1);
}
