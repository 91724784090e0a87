/* Plays that the host starts, on cameras or at a place, and changes to them. */
#include "commands/commands.h"
#include "state/camera_index.h"

static shd_status read_start(struct store *store, shd_shake shake, const shd_play_def *given,
                             struct start *start) {
    const struct plan *plan = shdi_plan_of(store, shake);
    if (!plan) return SHD_STALE;
    if (SHORTCUT(!given)) {
        *start = shdi_start_of(plan, plan->once, plan->duration);
        return SHD_OK;
    }
    shd_play_def def;
    shdi_def_load(&shdi_play_type, given, &def);
    bool timed = def.duration != SHD_AUTO;
    bool once = def.plays == SHD_PLAYS_AUTO ? plan->once || timed : def.plays == SHD_PLAYS_ONCE;
    *start = shdi_start_of(plan, once, timed ? def.duration : plan->duration);
    if (timed || def.plays != SHD_PLAYS_AUTO) start->flags |= PLAY_OWN_END;
    start->strength = def.strength;
    start->delay = shd_time_from_seconds(def.delay);
    start->seed = def.seed;
    start->has_seed = def.has_seed;
    shdi_start_toward(store, start, def.direction);
    return SHD_OK;
}

/* Loads the start of a command's play number `index`. */
static shd_status load_start(struct store *store, const struct command *command, size_t index,
                             struct start *start) {
    struct play_record record = *(const struct play_record *)record_of(command, index);
    record.def.size = sizeof record.def;
    shd_status status = read_start(store, record.shake, &record.def, start);
    if (status) shdi_error_prefix(&store->error, "play each[%lu].", (unsigned long)index);
    return status;
}

/* Whether a camera near its cap can take one more play, by dropping a one-off if need be. The cell
 * of identity.record, which plays do not use, counts the lasting ones that it has been promised. */
static bool has_room(const struct store *store, struct tile *tile, uint32_t lane,
                     const struct start *start, bool all_alike) {
    const shd_shake_def *def = start->plan->def;
    uint32_t *promised = &tile->cameras.identity.record[lane];
    uint32_t most = def->only_one != SHD_ONLY_ONE_NO ? 1 : def->most_at_once;
    bool replaces =
        shdi_copy_in_the_way(store, shdi_pool_find(tile, start->plan, pool_key_of(tile, lane)),
                             lane, start) != NO_ROW;
    if (all_alike && most && *promised == most) return true;
    if (!replaces &&
        shdi_lasting_plays(store, tile, lane, SHD_SOURCE_PLAY) + *promised >= SHD_MAX_PLAYS)
        return false;
    *promised += !(start->flags & PLAY_ONE_OFF) && !(replaces && all_alike);
    return true;
}

/* `start` is that of every play if they are all alike, and otherwise only room for one. */
static shd_status start_plays(struct store *store, const struct command *command,
                              struct batch *batch, struct start *start, bool all_alike) {
    FOR_BATCH (tile, lane, batch) tile->cameras.identity.record[lane] = 0;
    for (size_t i = 0; i < command->count; i++) {
        struct tile *tile = tile_of(store, command->cameras[i].slot);
        uint32_t lane = command->cameras[i].slot % TILE;
        uint32_t times = batch->has_repeats ? times_named(tile, lane) : 1;
        if (!all_alike) TRY(load_start(store, command, i, start));
        NEED(&store->error, shdi_start_reserve(store, tile, lane, start, times));
        if (tile->cameras.identity.play_count[lane] + times > SHD_MAX_PLAYS &&
            !has_room(store, tile, lane, start, all_alike))
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d plays on a camera, and none of its plays "
                        "ends by itself",
                        (unsigned long)i, SHD_MAX_PLAYS);
    }
    shd_playback *handles = command->result;
    for (size_t i = 0; i < command->count; i++) {
        struct tile *tile = tile_of(store, command->cameras[i].slot);
        if (!all_alike) TRY(load_start(store, command, i, start));
        struct play_at play = shdi_start(store, tile, command->cameras[i].slot % TILE, start);
        if (handles) handles[i] = shdi_handle_of(tile, play);
    }
    return SHD_OK;
}

shd_status shdi_play(struct store *store, const struct command *command, struct batch *batch) {
    const struct play_args *args = command->args;
    struct start start;
    TRY(read_start(store, args->shake, args->def, &start));
    return start_plays(store, command, batch, &start, true);
}

shd_status shdi_play_each(struct store *store, const struct command *command, struct batch *batch) {
    struct start start;
    TRY(shdi_check_records(store, command));
    return start_plays(store, command, batch, &start, false);
}

/* The start that one camera in reach gets. */
static struct start start_in_reach(const struct store *store, struct start start,
                                   const shd_place_def *place, const struct reached *camera) {
    const float *offset = camera->offset;
    float distance = sqrtf(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
    start.strength = flush_tiny(start.strength * camera->weight);
    if (place->speed > 0)
        start.delay += shd_time_from_seconds(MIN((double)distance / place->speed, DAY));
    if (place->directional && distance > 0) shdi_start_toward(store, &start, offset);
    return start;
}

shd_status shdi_play_at(struct store *store, const struct command *command, struct batch *batch) {
    const struct play_args *args = command->args;
    struct start start;
    shd_place_def place;
    (void)batch;
    TRY(read_start(store, args->shake, args->def, &start));
    shdi_def_load(&shdi_place_type, args->place, &place);
    struct region region = {
        .position = {place.position[0], place.position[1], place.position[2]},
        .radius = MIN(place.inner, place.outer > 0 ? place.outer : place.inner),
        .blend = MAX(place.outer - place.inner, 0),
        .falloff = place.falloff,
        .tags = place.tags,
    };
    start.origin = place.position;
    if (place.directional) start.parts |= PART(DIRECTION_PART);
    NEED(&store->error, shdi_reach_all(store, &region));
    FOR_EACH (const struct reached, camera, store->reached)
        NEED(&store->error, shdi_start_reserve(store, tile_of(store, camera->slot),
                                               camera->slot % TILE, &start, 1));

    size_t played = 0;
    FOR_EACH (const struct reached, camera, store->reached) {
        struct start own = start_in_reach(store, start, &place, camera);
        struct play_at play =
            shdi_start(store, tile_of(store, camera->slot), camera->slot % TILE, &own);
        played += play.pool || play.row == GAVE_WAY;
    }
    plan_with_id(store, args->shake.id)->last_place = region;
    if (command->result) *(size_t *)command->result = played;
    return SHD_OK;
}

/* Goes through the plays that a command names: first to give their pools the parts that the change
 * needs, and then to make it. Plays that have an owner are left to that. */
static bool visit_plays(struct store *store, const struct command *command, struct tile *tile,
                        bool changing) {
    const struct change_args *args = command->args;
    bool stops = command->kind == COMMAND_STOP;
    FOR_POOLS (pool, tile) {
        if (args->one_play ? (uint32_t)pool->id != args->key
                           : args->shake.id && pool->id != args->shake.id)
            continue;
        FOR_LANES (lane, tile->marked)
            FOR_ROWS (row, pool, lane) {
                if (owner_of(pool, row) ||
                    (args->one_play && pool->plays->play.serial[row] != args->serial))
                    continue;
                if (!pool_need(store, tile, pool, stops ? STOP_PARTS : PART(GAP_PART)))
                    return false;
                if (changing && stops)
                    shdi_stop_row(store, pool, row, now_of(store, pool), args->fade);
                if (changing && !stops) shdi_ease_strength(pool, row, args->strength);
            }
    }
    return true;
}

shd_status shdi_change_plays(struct store *store, const struct command *command,
                             struct batch *batch) {
    const struct change_args *args = command->args;
    if (args->shake.id && !shdi_plan_of(store, args->shake)) return SHD_STALE;
    for (size_t i = 0; args->one_play && i < command->count; i++)
        if (!shdi_find_play(store, (shd_playback){command->cameras[i], args->key, args->serial})
                 .pool)
            return FAIL(&store->error, SHD_STALE, "playback: is null, or that play has ended");
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, visit_plays(store, command, tile, false));
    FOR_BATCH_TILES (tile, batch) visit_plays(store, command, tile, true);
    return SHD_OK;
}
