/* Plays that the host starts on cameras, and changes to them. */
#include "sources/sources.h"
#include "store/volley.h"

shd_status shdi_read_start(struct store *store, const struct play_args *args, struct start *start) {
    const struct plan *plan = shdi_plan_of(store, args->shake);
    if (!plan) return SHD_STALE;
    shd_play_def def;
    shdi_def_load(&shdi_play_type, args->def, &def);
    bool timed = def.duration != SHD_AUTO;
    bool once = def.plays == SHD_PLAYS_AUTO ? plan->once || timed : def.plays == SHD_PLAYS_ONCE;
    *start = shdi_start_of(store, plan, once, timed ? def.duration : plan->duration);
    if (timed || def.plays != SHD_PLAYS_AUTO) start->flags |= PLAY_OWN_END;
    start->strength = def.strength;
    start->time += shd_time_from_seconds(def.delay);
    start->seed = def.seed, start->has_seed = def.has_seed;
    shdi_start_toward(store, start, def.direction);
    return SHD_OK;
}

/* Whether a camera can take this play `times` over, dropping one-offs as need be. */
static bool has_room(const struct store *store, const struct tile *tile, uint32_t lane,
                     const struct start *start, uint32_t times) {
    const shd_shake_def *def = start->plan->def;
    const struct pool *pool = shdi_pool_find(tile, start->plan, is_disabled(tile, lane));
    if (shdi_copy_in_the_way(store, pool, lane) < pool->plays.count) return true;
    if (start->flags & PLAY_ONE_OFF || def->only_one != SHD_ONLY_ONE_NO) times = 1;
    if (def->most_at_once) times = MIN(times, def->most_at_once);
    return shdi_lasting_plays(store, tile, lane, SHD_SOURCE_PLAY) + times <= SHD_MAX_PLAYS;
}

static shd_status play_each(struct store *store, const struct command *command,
                            struct tile *selected, const struct start *start) {
    FOR_SELECTED (tile, selected)
        NEED(store, shdi_start_reserve(store, tile, start, tile->selected));
    for (size_t i = 0; i < command->count; i++) {
        struct tile *tile = tile_of(store, command->cameras[i]);
        uint32_t lane = lane_of(command->cameras[i]), times = tile->lanes[lane].marks;
        if (tile->plays[lane] + times <= SHD_MAX_PLAYS) continue;
        NEED(store, shdi_reserve_drops(store, tile));
        if (!has_room(store, tile, lane, start, times))
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d plays on a camera, and none of its plays "
                        "ends by itself",
                        (unsigned long)i, SHD_MAX_PLAYS);
    }
    shd_playback *handles = command->result;
    for (size_t i = 0; i < command->count; i++) {
        struct tile *tile = tile_of(store, command->cameras[i]);
        uint32_t lane = lane_of(command->cameras[i]);
        shd_playback handle =
            shdi_start(store, tile, tile->reserved[is_disabled(tile, lane)], lane, start);
        if (handles) handles[i] = handle;
    }
    return SHD_OK;
}

shd_status shdi_play(struct store *store, const struct command *command) {
    struct start start;
    struct tile *selected;
    bool started;
    TRY(shdi_read_start(store, command->args, &start));
    TRY(shdi_try_volley(store, command, &start, &started));
    if (started) return SHD_OK;
    TRY(shdi_select(store, command->cameras, command->count, &selected));
    shd_status status = play_each(store, command, selected, &start);
    shdi_deselect(store, command->cameras, command->count);
    return status;
}

bool shdi_find_play(const struct store *store, shd_playback playback) {
    if (!camera_is_live(store, playback.camera)) return false;
    FOR_EACH (const struct pool, pool, tile_of(store, playback.camera)->pools) {
        if ((uint32_t)pool->id != playback.shake) continue;
        FOR_ROWS_ON (row, pool, lane_of(playback.camera)) {
            if (words(&pool->plays, PLAY, SERIAL)[row] == playback.serial &&
                row_is_live(store, pool, row))
                return true;
        }
    }
    return false;
}

typedef void change_fn(const struct store *store, struct pool *pool, uint32_t row,
                       const struct change_args *args);

/* Gives `parts` to the pools of the plays that `args` names or, with `change`, changes those plays.
 */
static bool visit_plays(struct store *store, struct tile *tile, const struct change_args *args,
                        uint32_t parts, change_fn *change) {
    FOR_EACH (struct pool, pool, tile->pools) {
        if (args->one_play ? (uint32_t)pool->id != args->key
                           : args->shake.id && pool->id != args->shake.id)
            continue;
        FOR_SELECTED_ROWS (row, tile, pool) {
            if (owner_of_row(pool, row) ||
                (args->one_play && words(&pool->plays, PLAY, SERIAL)[row] != args->serial))
                continue;
            if (!shdi_pool_need(store, pool, parts)) return false;
            if (change) change(store, pool, row, args);
        }
    }
    return true;
}

static shd_status change_plays(struct store *store, const struct command *command,
                               struct tile *selected, uint32_t parts, change_fn *change) {
    const struct change_args *args = command->args;
    if (args->shake.id && !shdi_plan_of(store, args->shake)) return SHD_STALE;
    for (size_t i = 0; args->one_play && i < command->count; i++)
        if (!shdi_find_play(store, (shd_playback){command->cameras[i], args->key, args->serial}))
            return FAIL(&store->error, SHD_STALE, "playback: is null, or that play has ended");
    FOR_SELECTED (tile, selected) NEED(store, visit_plays(store, tile, args, parts, NULL));
    FOR_SELECTED (tile, selected) visit_plays(store, tile, args, parts, change);
    return SHD_OK;
}

static void change_strength(const struct store *store, struct pool *pool, uint32_t row,
                            const struct change_args *args) {
    (void)store;
    shdi_ease_strength(pool, row, args->strength);
}

static void stop(const struct store *store, struct pool *pool, uint32_t row,
                 const struct change_args *args) {
    double fade = args->fade == SHD_AUTO ? pool->plan->def->fade_out : args->fade;
    shdi_stop_row(store, pool, row, store_now(store, pool->plan->clock), fade);
}

shd_status shdi_set_strength(struct store *store, const struct command *command,
                             struct tile *selected) {
    return change_plays(store, command, selected, PART(STRENGTH_GAP), change_strength);
}

shd_status shdi_stop(struct store *store, const struct command *command, struct tile *selected) {
    return change_plays(store, command, selected, STOP_PARTS, stop);
}
