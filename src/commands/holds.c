#include "commands/holds.h"

static bool is_held(const struct store *store, const struct pool *pool, uint32_t row,
                    const struct hold *hold) {
    return owner_of(pool, row) == hold->owner && is_live(store, pool, row);
}

static struct play_at find_held(const struct store *store, const struct tile *tile, uint32_t lane,
                                const struct plan *plan, const struct hold *hold) {
    struct pool *pool = shdi_pool_find(tile, plan, pool_key_of(tile, lane));
    FOR_ROWS (row, pool, lane)
        if (is_held(store, pool, row, hold)) return (struct play_at){pool, row};
    return (struct play_at){NULL, 0};
}

static bool is_clip(const struct hold *hold) {
    return owner_source(hold->owner) == SHD_SOURCE_TIMELINE;
}

static struct start start_of_hold(const struct tile *tile, uint32_t lane, const struct plan *plan,
                                  const struct hold *hold) {
    struct start start = shdi_start_of(plan, false, 0);
    bool is_first_body =
        hold->owner == SHD_SOURCE_BODY && tile->cameras.identity.status[lane] & CAMERA_NEW;
    start.flags |=
        hold->owner << OWNER_SHIFT | (hold->blend != SHD_AUTO || is_first_body ? PLAY_INSTANT : 0);
    start.strength = hold->weight;
    start.origin = hold->origin;
    start.parts = hold->blend > 0 ? PART(FADE_PART) : 0;
    /* A clip moves the same way however often the play head comes back to it. */
    start.has_seed = is_clip(hold);
    start.seed = hold->owner;
    return start;
}

/* A timeline sets the strength of its clips by itself. */
static bool changes_strength(struct play_at play, const struct hold *hold) {
    return hold->weight > 0 && !is_clip(hold) &&
           hold->weight != play.pool->plays->play.strength[play.row];
}

/* `in_all` is how many plays the camera may get from this command. */
static bool reserve(struct store *store, struct tile *tile, uint32_t lane, const struct plan *plan,
                    const struct hold *hold, struct play_at play, uint32_t in_all) {
    if (play.pool) {
        uint32_t parts =
            hold->weight == 0 || *flags_of(play.pool, play.row) & PLAY_STOPPING ? STOP_PARTS : 0;
        if (hold->origin && plan->needs_origin) parts |= PART(ORIGIN_PART);
        return pool_need(store, tile, play.pool,
                         parts | (changes_strength(play, hold) ? PART(GAP_PART) : 0));
    }
    struct start start = start_of_hold(tile, lane, plan, hold);
    return hold->weight == 0 || shdi_start_reserve(store, tile, lane, &start, in_all);
}

static void adjust(const struct store *store, struct play_at play, const struct hold *hold) {
    struct pool *pool = play.pool;
    uint32_t *flags = flags_of(pool, play.row);
    shd_time now = now_of(store, pool);
    if (hold->weight == 0) {
        if (!(*flags & PLAY_STOPPING)) shdi_stop_row(store, pool, play.row, now, hold->blend);
        return;
    }
    if (*flags & PLAY_STOPPING) {
        *flags &= ~(uint32_t)PLAY_STOPPING;
        shdi_fade_to(pool, play.row, now, now, 1,
                     hold->blend == SHD_AUTO ? pool->plan->def->fade_in : hold->blend);
        set_end(pool, play.row, NEVER, FOREVER);
    }
    if (hold->origin && pool->plan->needs_origin)
        for (size_t axis = 0; axis < 3; axis++)
            pool->plays->origin.position[axis][play.row] = hold->origin[axis];
    if (changes_strength(play, hold)) shdi_ease_strength(pool, play.row, hold->weight);
}

static void apply(struct store *store, struct tile *tile, uint32_t lane, const struct plan *plan,
                  const struct hold *hold, struct play_at play) {
    if (play.pool) {
        adjust(store, play, hold);
    } else if (hold->weight > 0) {
        struct start start = start_of_hold(tile, lane, plan, hold);
        play = shdi_start(store, tile, lane, &start);
        if (play.pool && hold->blend > 0)
            shdi_fade_in(play.pool, play.row, now_of(store, play.pool), hold->blend);
    }
}

bool shdi_hold(struct store *store, struct tile *tile, uint32_t lane, const struct plan *plan,
               const struct hold *hold) {
    struct play_at play = find_held(store, tile, lane, plan, hold);
    if (!reserve(store, tile, lane, plan, hold, play, 1)) return false;
    apply(store, tile, lane, plan, hold, play);
    return true;
}

static bool is_unwanted(const struct store *store, const struct pool *pool, uint32_t row,
                        const struct held_shakes *shakes, const struct hold *hold) {
    bool unwanted = is_held(store, pool, row, hold);
    for (uint32_t s = 0; s < shakes->count; s++) unwanted &= shakes->plans[s] != pool->plan;
    return unwanted;
}

shd_status shdi_hold_only_reserve(struct store *store, struct tile *tile, uint32_t lane,
                                  const struct held_shakes *shakes, const struct hold *hold) {
    if (tile->cameras.identity.play_count[lane] + shakes->count > SHD_MAX_PLAYS &&
        shdi_lasting_plays(store, tile, lane, hold->owner) + shakes->count > SHD_MAX_PLAYS)
        return FAIL(
            &store->error, SHD_LIMIT,
            "cameras: the limit is %d plays on a camera, and the one in slot %u has no room",
            SHD_MAX_PLAYS, camera_at(tile, lane).slot);
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane)
            NEED(&store->error, !is_unwanted(store, pool, row, shakes, hold) ||
                                    pool_need(store, tile, pool, STOP_PARTS));
    /* A play that is on its way out may be dropped to make room for another, and then start anew.
     */
    bool meets_cap = tile->cameras.identity.play_count[lane] + shakes->count > SHD_MAX_PLAYS;
    for (uint32_t s = 0; s < shakes->count; s++) {
        struct play_at play = find_held(store, tile, lane, shakes->plans[s], hold);
        NEED(&store->error,
             reserve(store, tile, lane, shakes->plans[s], hold, play, shakes->count));
        NEED(&store->error, !meets_cap || reserve(store, tile, lane, shakes->plans[s], hold,
                                                  (struct play_at){NULL, 0}, shakes->count));
    }
    return SHD_OK;
}

void shdi_hold_only(struct store *store, struct tile *tile, uint32_t lane,
                    const struct held_shakes *shakes, const struct hold *hold) {
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane)
            if (is_unwanted(store, pool, row, shakes, hold))
                shdi_stop_row(store, pool, row, now_of(store, pool), hold->blend);
    for (uint32_t s = 0; s < shakes->count; s++)
        apply(store, tile, lane, shakes->plans[s], hold,
              find_held(store, tile, lane, shakes->plans[s], hold));
}
