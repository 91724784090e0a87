#include "store/plays.h"

#include "base/hash.h"
#include "kernels/easing.h"

struct start shdi_start_of(const struct store *store, const struct plan *plan, bool once,
                           double duration) {
    return (struct start){
        .plan = plan,
        .flags = PLAY_FRESH | (once ? PLAY_ONE_OFF : 0),
        .strength = 1,
        .time = store_now(store, plan->clock),
        .length = once ? shd_time_from_seconds(duration) : NEVER,
        .duration = once ? (float)duration : FOREVER,
        .key = hash_combine(plan->id, plan->def->same_every_time ? 0 : store->seed),
        .heard = 1,
    };
}

void shdi_start_toward(const struct store *store, struct start *start, const float direction[3]) {
    vec3 way = vec3_flush_tiny(to_own_axes(&store->setting.space->world, vec3_all(direction)));
    start->directed = way.x != 0 || way.y != 0 || way.z != 0;
    if (!start->directed) return;
    way = vec3_flush_tiny(vec3_scale(way, 1 / vec3_length(way)));
    quat q = quat_from_angles(vec3_pitch(way), vec3_yaw(way), 0);
    start->direction[0] = flush_tiny(q.v.x), start->direction[1] = flush_tiny(q.v.y);
    start->direction[2] = flush_tiny(q.v.z), start->direction[3] = flush_tiny(q.w);
}

uint32_t shdi_start_parts(const struct start *start) {
    const struct plan *plan = start->plan;
    uint32_t parts = start->length != NEVER ? PART(ENDING) : 0;
    if (start->directed) parts |= PART(DIRECTION);
    if (start->origin && plan->needs_origin) parts |= PART(ORIGIN);
    if (has_copy_rules(plan))
        parts |= plan->def->only_one == SHD_ONLY_ONE_CARRY_ON ? PART(STRENGTH_GAP) : STOP_PARTS;
    return parts;
}

bool shdi_start_reserve(struct store *store, struct tile *tile, const struct start *start,
                        const uint32_t more[2]) {
    for (int parked = 0; parked < 2; parked++) {
        tile->reserved[parked] = more[parked]
                                     ? shdi_pool_reserve(store, tile, start->plan, parked,
                                                         more[parked], shdi_start_parts(start))
                                     : NULL;
        if (more[parked] && !tile->reserved[parked]) return false;
    }
    if (more[false] && more[true]) /* the second may have moved the first */
        tile->reserved[false] = shdi_pool_find(tile, start->plan, false);
    return true;
}

bool shdi_reserve_drops(struct store *store, struct tile *tile) {
    FOR_EACH (struct pool, pool, tile->pools)
        if (!shdi_pool_need(store, pool, STOP_PARTS)) return false;
    return true;
}

float shdi_ramp_at(const struct table *table, uint32_t part, uint32_t row, shd_time time) {
    float elapsed = seconds_since(word_at(table, part, RAMP_SECONDS, row),
                                  word_at(table, part, RAMP_COUNTS, row), split_time(time));
    return flush_tiny(ramp_value(float_at(table, part, RAMP_FROM, row),
                                 float_at(table, part, RAMP_TO, row), elapsed,
                                 float_at(table, part, RAMP_LENGTH, row)));
}

void shdi_ramp_to(struct table *table, uint32_t part, uint32_t row, shd_time now,
                  shd_time from_time, float to, double seconds) {
    floats(table, part, RAMP_FROM)[row] = shdi_ramp_at(table, part, row, now);
    floats(table, part, RAMP_TO)[row] = to;
    floats(table, part, RAMP_LENGTH)[row] = (float)seconds;
    set_instant(table, part, RAMP_SECONDS, row, from_time);
}

void shdi_set_end(struct pool *pool, uint32_t row, shd_time end, float duration) {
    set_instant(&pool->plays, ENDING, END_SECONDS, row, MIN(end, NEVER));
    floats(&pool->plays, ENDING, DURATION)[row] = duration;
}

void shdi_stop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade) {
    /* One that has shown nothing by then has nothing to fade. */
    if (start_of(pool, row) >= at && flags_of(pool)[row] & PLAY_FRESH) fade = 0;
    shd_time end = at + shd_time_from_seconds(fade);
    if (flags_of(pool)[row] & PLAY_STOPPING && end >= end_of(pool, row)) return;
    flags_of(pool)[row] |= PLAY_STOPPING;
    shdi_ramp_to(&pool->plays, FADE, row, store_now(store, pool->plan->clock), at, 0, fade);
    set_instant(&pool->plays, ENDING, END_SECONDS, row, MIN(end, end_of(pool, row)));
}

void shdi_drop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade) {
    shdi_stop_row(store, pool, row, at, fade);
    flags_of(pool)[row] |= PLAY_DROPPED;
}

void shdi_ease_strength(struct pool *pool, uint32_t row, float strength) {
    float *target = &floats(&pool->plays, PLAY, STRENGTH)[row];
    for (int end = EASED_BEFORE; end <= EASED_AFTER; end++) {
        float *gap = &floats(&pool->plays, STRENGTH_GAP, end)[row];
        *gap = flush_tiny(v_clamp(*gap + (*target - strength), -1e6f, 1e6f));
    }
    *target = strength;
}

shd_playback shdi_handle_of(const struct tile *tile, const struct pool *pool, uint32_t row) {
    return (shd_playback){camera_at(tile, lanes_of(pool)[row]), (uint32_t)pool->id,
                          words(&pool->plays, PLAY, SERIAL)[row]};
}

static bool can_be_dropped(const struct pool *pool, uint32_t row) {
    return flags_of(pool)[row] & (PLAY_ONE_OFF | PLAY_STOPPING);
}

uint32_t shdi_lasting_plays(const struct store *store, const struct tile *tile, uint32_t lane,
                            uint32_t except) {
    uint32_t count = 0;
    FOR_EACH (const struct pool, pool, tile->pools)
        FOR_ROWS_ON (row, pool, lane) {
            bool excepted =
                except != SHD_SOURCE_PLAY && owner_source(owner_of_row(pool, row)) == except;
            count += row_is_live(store, pool, row) && !can_be_dropped(pool, row) && !excepted;
        }
    return count;
}

/* Frees the rows of a camera's plays that have been dropped or have ended. */
static void sweep_camera(const struct store *store, struct tile *tile, uint32_t lane) {
    FOR_EACH (struct pool, pool, tile->pools) {
        FOR_ROWS_ON (row, pool, lane)
            if (!row_is_live(store, pool, row)) flags_of(pool)[row] |= PLAY_GONE;
        shdi_pool_sweep(tile, pool);
    }
}

/* At the cap, drops the oldest play that would end anyway. False if there is none. */
static bool make_room(const struct store *store, struct tile *tile, uint32_t lane) {
    if (tile->plays[lane] < SHD_MAX_PLAYS) return true;
    if (tile->plays[lane] >= MOST_ROWS) sweep_camera(store, tile, lane);
    uint32_t live = 0, oldest_row = 0, oldest_age = 0, next = tile->lanes[lane].next_serial;
    struct pool *oldest = NULL;
    FOR_EACH (struct pool, pool, tile->pools)
        FOR_ROWS_ON (row, pool, lane) {
            if (!row_is_live(store, pool, row)) continue;
            uint32_t age = next - words(&pool->plays, PLAY, SERIAL)[row];
            if (can_be_dropped(pool, row) && age >= oldest_age)
                oldest = pool, oldest_row = row, oldest_age = age;
            live++;
        }
    if (live < SHD_MAX_PLAYS) return true;
    if (oldest)
        shdi_drop_row(store, oldest, oldest_row, store_now(store, oldest->plan->clock), DROP_FADE);
    return oldest && live == SHD_MAX_PLAYS;
}

/* Running at `time`, and free of any owner. */
static bool is_copy(const struct pool *pool, uint32_t row, shd_time time) {
    return !(flags_of(pool)[row] & (PLAY_STOPPING | PLAY_DROPPED)) && !owner_of_row(pool, row) &&
           end_of(pool, row) > time;
}

uint32_t shdi_copy_in_the_way(const struct store *store, const struct pool *pool, uint32_t lane) {
    const shd_shake_def *def = pool->plan->def;
    uint32_t most = def->only_one != SHD_ONLY_ONE_NO ? 1 : def->most_at_once, copies = 0,
             oldest = 0;
    if (!most) return pool->plays.count;
    FOR_ROWS_ON (row, pool, lane) {
        if (is_copy(pool, row, store_now(store, pool->plan->clock)) && !copies++) oldest = row;
    }
    return copies >= most ? oldest : pool->plays.count;
}

static void fill_cells(struct table *plays, size_t part, size_t column, uint32_t first,
                       const void *value) {
    uint32_t *cells = words(plays, part, column);
    for (uint32_t row = first, end = plays->count; row < end; row++)
        memcpy(cells + row, value, sizeof *cells);
}

static void fill_instants(struct table *plays, size_t part, size_t column, uint32_t first,
                          shd_time time) {
    struct instant instant = split_time(MIN(time, NEVER));
    fill_cells(plays, part, column, first, &instant.seconds),
        fill_cells(plays, part, column + 1, first, &instant.counts);
}

/* What the rows from `first` on have in common. */
static void fill_rows(struct table *plays, uint32_t first, const struct start *start) {
    const struct plan *plan = start->plan;
    uint32_t filled = PART(PLAY) | (start->length != NEVER ? PART(ENDING) : 0);
    FOR_EACH_BIT (part, plays->present[0] & ~filled)
        shdi_table_reset_part(plays, (uint32_t)part, first, plays->count - first);
    fill_cells(plays, PLAY, FLAGS, first, &start->flags);
    fill_cells(plays, PLAY, STRENGTH, first, &start->strength);
    fill_instants(plays, PLAY, START_SECONDS, first, start->time);
    if (start->length != NEVER) {
        fill_instants(plays, ENDING, END_SECONDS, first, start->time + start->length);
        fill_cells(plays, ENDING, DURATION, first, &start->duration);
    }
    for (int i = 0; start->directed && i < 4; i++)
        fill_cells(plays, DIRECTION, i, first, &start->direction[i]);
    if (plan->needs_heard) fill_cells(plays, HEARD, 0, first, &start->heard);
    for (uint32_t row = first; start->origin && plan->needs_origin && row < plays->count; row++) {
        for (int axis = 0; axis < 3; axis++)
            doubles(plays, ORIGIN, ORIGIN_XYZ + 2 * axis)[row] = start->origin[axis];
        words(plays, ORIGIN, HAS_ORIGIN)[row] = 1;
    }
}

void shdi_add_plays(struct tile *tile, struct pool *pool, const shd_camera *cameras, size_t count,
                    const struct start *start) {
    struct table *plays = &pool->plays;
    uint32_t *serials = words(plays, PLAY, SERIAL), *keys = words(plays, PLAY, KEY);

    uint32_t first = plays->count;
    bool same = start->plan->def->same_every_time;
    for (size_t i = 0; i < count; i++) {
        uint32_t lane = lane_of(cameras[i]), row = pool_take_row(tile, pool, lane),
                 serial = tile->lanes[lane].next_serial++;
        uint64_t own =
            (uint64_t)tile->lanes[lane].seed << 32 | (start->has_seed ? start->seed : serial);
        serials[row] = serial;
        keys[row] = (uint32_t)(same ? start->key : hash_combine(start->key + start->has_seed, own));
    }
    fill_rows(plays, first, start);
}

shd_playback shdi_start(struct store *store, struct tile *tile, struct pool *pool, uint32_t lane,
                        const struct start *start) {
    const struct plan *plan = start->plan;
    bool ruled = has_copy_rules(plan) && !(start->flags >> OWNER_SHIFT);
    uint32_t copy = ruled ? shdi_copy_in_the_way(store, pool, lane) : pool->plays.count;
    if (copy < pool->plays.count && plan->def->only_one == SHD_ONLY_ONE_CARRY_ON) {
        if (start->strength > floats(&pool->plays, PLAY, STRENGTH)[copy])
            shdi_ease_strength(pool, copy, start->strength);
        flags_of(pool)[copy] |= PLAY_JOINED;
        return shdi_handle_of(tile, pool, copy);
    }
    /* The old copy gives way when the new one starts, so that a delay leaves no gap. */
    if (copy < pool->plays.count)
        shdi_drop_row(store, pool, copy, MAX(start->time, store_now(store, plan->clock)),
                      DROP_FADE);
    if (!make_room(store, tile, lane)) return (shd_playback){{0, 0}, 0, 0};

    shdi_add_plays(tile, pool, &(shd_camera){lane, 0}, 1, start);
    return shdi_handle_of(tile, pool, pool->plays.count - 1);
}
