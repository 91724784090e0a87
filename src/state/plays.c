#include "state/plays.h"

#include "base/hash.h"
#include "kernels/axes.h"
#include "kernels/easing.h"

struct start shdi_start_of(const struct plan *plan, bool once, double duration) {
    return (struct start){
        .plan = plan,
        .flags = PLAY_FRESH | (once ? PLAY_ONE_OFF : 0),
        .strength = 1,
        .length = once ? shd_time_from_seconds(duration) : NEVER,
        .duration = once ? (float)duration : FOREVER,
        .event_strength = 1,
    };
}

void shdi_start_toward(const struct store *store, struct start *start, const float direction[3]) {
    vec3 way = vec3_flush_tiny(to_own_axes(&store->setting.space->world, vec3_splat(direction)));
    start->directed = way.x != 0 || way.y != 0 || way.z != 0;
    if (!start->directed) return;
    way = vec3_flush_tiny(vec3_scale(way, 1 / vec3_length(way)));
    quat q = quat_from_angles(vec3_pitch(way), vec3_yaw(way), 0);
    float rotation[4] = {q.v.x, q.v.y, q.v.z, q.w};
    for (size_t k = 0; k < 4; k++) start->direction[k] = flush_tiny(rotation[k]);
}

/* `only_one` and `most_at_once` do not apply to a play that has an owner. */
static bool meets_copy_rules(const struct start *start) {
    const shd_shake_def *def = start->plan->def;
    return (def->only_one != SHD_ONLY_ONE_NO || def->most_at_once) &&
           !(start->flags >> OWNER_SHIFT);
}

uint32_t shdi_start_parts(const struct start *start) {
    uint32_t parts = start->parts | (start->length != NEVER ? PART(ENDING_PART) : 0);
    if (start->directed) parts |= PART(DIRECTION_PART);
    if (start->origin && start->plan->needs_origin) parts |= PART(ORIGIN_PART);
    if (meets_copy_rules(start) && start->plan->def->only_one == SHD_ONLY_ONE_CARRY_ON)
        parts |= PART(GAP_PART);
    return parts;
}

static uint32_t most_copies(const shd_shake_def *def) {
    return def->only_one != SHD_ONLY_ONE_NO ? 1 : def->most_at_once;
}

static bool may_drop_a_copy(const struct pool *pool, uint32_t lane, const struct start *start,
                            uint32_t more) {
    if (!meets_copy_rules(start)) return false;
    FOR_ROWS (row, pool, lane) more++;
    return more > most_copies(start->plan->def);
}

bool shdi_start_reserve(struct store *store, struct tile *tile, uint32_t lane,
                        const struct start *start, uint32_t in_all) {
    bool meets_cap = tile->cameras.identity.play_count[lane] + in_all > SHD_MAX_PLAYS;
    struct pool *own = shdi_pool_open(store, tile, start->plan, pool_key_of(tile, lane),
                                      shdi_start_parts(start) | (meets_cap ? STOP_PARTS : 0));
    if (!own || !shdi_pool_promise(store, tile, own)) return false;
    if (STOP_PARTS & ~own->table.parts[0] && may_drop_a_copy(own, lane, start, in_all) &&
        !pool_need(store, tile, own, STOP_PARTS))
        return false;
    if (!meets_cap) return true;
    FOR_POOLS (pool, tile)
        if (pool->play_count && !pool_need(store, tile, pool, STOP_PARTS)) return false;
    return true;
}

static void set_ramp(const struct ramp *ramp, uint32_t row, float from, shd_time from_time,
                     float to, double seconds) {
    ramp->from[row] = from;
    ramp->to[row] = to;
    ramp->length[row] = (float)seconds;
    put_time(ramp->seconds, ramp->counts, row, from_time);
}

void shdi_ramp_to(const struct ramp *ramp, uint32_t row, shd_time now, shd_time from_time, float to,
                  double seconds) {
    set_ramp(ramp, row, flush_tiny(ramp_at(ramp, NULL, row, split_time(now))), from_time, to,
             seconds);
}

float shdi_fade_at(const struct pool *pool, uint32_t row, shd_time at) {
    const struct ramp *ramp = &pool->plays->fade;
    if (!ramp->to) return 1;
    return flush_tiny(shaped_ramp_at(pool->plan->fade_shape, ramp, NULL, row, split_time(at)));
}

void shdi_fade_to(const struct pool *pool, uint32_t row, shd_time now, shd_time from_time, float to,
                  double seconds) {
    set_ramp(&pool->plays->fade, row, shdi_fade_at(pool, row, now), from_time, to, seconds);
}

void shdi_fade_in(const struct pool *pool, uint32_t row, shd_time now, double seconds) {
    pool->plays->fade.to[row] = 0;
    shdi_fade_to(pool, row, now, now, 1, seconds);
}

void shdi_stop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade) {
    uint32_t *flags = flags_of(pool, row);
    if (fade == SHD_AUTO) fade = pool->plan->def->fade_out;
    /* One that has shown nothing by then has nothing to fade. */
    if (start_of(pool, row) >= at && *flags & PLAY_FRESH) fade = 0;
    shd_time end = at + shd_time_from_seconds(fade);
    if (*flags & PLAY_STOPPING && end >= end_of(pool, row)) return;
    *flags |= PLAY_STOPPING;
    shdi_fade_to(pool, row, now_of(store, pool), at, 0, fade);
    set_end(pool, row, MIN(end, end_of(pool, row)), pool->plays->ending.duration[row]);
}

void shdi_drop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade) {
    shdi_stop_row(store, pool, row, at, fade);
    *flags_of(pool, row) |= PLAY_DROPPED;
}

void shdi_wait_for_walk(const struct pool *pool, uint32_t row) {
    const struct plan *plan = pool->plan;
    if (plan->way_home == 0 ||
        (*flags_of(pool, row) & (PLAY_ONE_OFF | PLAY_STOPPING)) != PLAY_ONE_OFF)
        return;
    float duration = pool->plays->ending.duration[row];
    double way_home =
        pool->plays->play.strength[row] * (plan->way_home + plan->way_home_a_second * duration);
    shd_time end =
        start_of(pool, row) + shd_time_from_seconds(MAX(MIN(duration + way_home, LONGEST_PLAY), 0));
    set_end(pool, row, MAX(end, end_of(pool, row)), duration);
}

void shdi_ease_strength(const struct pool *pool, uint32_t row, float strength) {
    const struct both_ends *gap = &pool->plays->gap;
    float change = pool->plays->play.strength[row] - strength;
    gap->before[row] = flush_tiny(v_clamp(gap->before[row] + change, -1e6f, 1e6f));
    gap->after[row] = flush_tiny(v_clamp(gap->after[row] + change, -1e6f, 1e6f));
    pool->plays->play.strength[row] = strength;
    shdi_wait_for_walk(pool, row);
}

shd_playback shdi_handle_of(const struct tile *tile, struct play_at at) {
    if (!at.pool) return (shd_playback){{0, 0}, 0, 0};
    const struct play *play = &at.pool->plays->play;
    return (shd_playback){camera_at(tile, play->lane[at.row]), (uint32_t)at.pool->id,
                          play->serial[at.row]};
}

struct play_at shdi_find_play(const struct store *store, shd_playback playback) {
    if (!camera_is_live(store, playback.camera)) return (struct play_at){NULL, 0};
    FOR_POOLS (pool, tile_of(store, playback.camera.slot)) {
        if ((uint32_t)pool->id != playback.shake) continue;
        FOR_ROWS (row, pool, playback.camera.slot % TILE)
            if (pool->plays->play.serial[row] == playback.serial && is_live(store, pool, row))
                return (struct play_at){pool, row};
    }
    return (struct play_at){NULL, 0};
}

static bool can_be_dropped(const struct pool *pool, uint32_t row) {
    return *flags_of(pool, row) & (PLAY_ONE_OFF | PLAY_STOPPING);
}

uint32_t shdi_lasting_plays(const struct store *store, const struct tile *tile, uint32_t lane,
                            shd_source except) {
    uint32_t count = 0;
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane) {
            bool excepted =
                except != SHD_SOURCE_PLAY && owner_source(owner_of(pool, row)) == except;
            count += !can_be_dropped(pool, row) && !excepted && is_live(store, pool, row);
        }
    return count;
}

/* How much a play has left to show from `age` on: the RMS, roughly, of its next second. A shake
 * with no continuous layer is taken to die away over its duration. */
static double left_to_show(const struct plan *plan, double strength, double age, double duration) {
    double left = duration - MAX(age, 0);
    if (left <= 0) return 0;
    double share = plan->continuous ? 1 : MIN(left / duration, 1);
    return strength * plan->size * share * sqrt(share * MIN(left, 1));
}

static double left_of_start(const struct start *start) {
    return left_to_show(start->plan, start->strength, shd_time_to_seconds(-start->delay),
                        start->duration);
}

static double left_of_row(const struct pool *pool, uint32_t row, shd_time at) {
    const struct plays *plays = pool->plays;
    double duration = plays->ending.duration ? plays->ending.duration[row] : FOREVER;
    double strength = plays->play.strength[row];
    if (*flags_of(pool, row) & PLAY_STOPPING) {
        duration = MIN(duration, shd_time_to_seconds(end_of(pool, row) - start_of(pool, row)));
        strength *= shdi_fade_at(pool, row, at);
    }
    return left_to_show(pool->plan, strength, shd_time_to_seconds(at - start_of(pool, row)),
                        duration);
}

/* Whether a new play is the one to drop. Of two with as much left, the older goes. */
static bool gives_way(const struct start *start, double left_of_other) {
    double left = left_of_start(start);
    return left < left_of_other || (left == 0 && start->plan->size > 0);
}

/* At the cap, drops whichever play that would end anyway has least left. Says whether the new one
 * has room, is itself the one to drop, or is refused. */
enum room { HAS_ROOM, GIVES_WAY, NO_ROOM };
static enum room make_room(const struct store *store, struct tile *tile, uint32_t lane,
                           const struct start *start) {
    uint32_t rows = tile->cameras.identity.play_count[lane];
    if (rows < SHD_MAX_PLAYS) return HAS_ROOM;
    struct play_at least = {NULL, 0};
    double least_left = 0;
    uint32_t least_age = 0;
    uint32_t live = 0;
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane) {
            if (!is_live(store, pool, row)) {
                if (rows >= MOST_ROWS) shdi_pool_remove(tile, pool, row);
                continue;
            }
            live++;
            if (!can_be_dropped(pool, row)) continue;
            uint32_t age = tile->cameras.identity.next_serial[lane] - pool->plays->play.serial[row];
            double left = left_of_row(pool, row, now_of(store, pool));
            if (least.pool && (left > least_left || (left == least_left && age < least_age)))
                continue;
            least = (struct play_at){pool, row};
            least_left = left;
            least_age = age;
        }
    if (live < SHD_MAX_PLAYS) return HAS_ROOM;
    if (!least.pool) return NO_ROOM;
    if (start->flags & PLAY_ONE_OFF && gives_way(start, least_left)) return GIVES_WAY;
    shdi_drop_row(store, least.pool, least.row, now_of(store, least.pool), DROP_FADE);
    return live == SHD_MAX_PLAYS ? HAS_ROOM : NO_ROOM;
}

/* When a new play meets the copy rules: as it starts, so that a delay leaves no gap. */
static shd_time takes_over_at(const struct store *store, const struct pool *pool,
                              const struct start *start) {
    return now_of(store, pool) + MAX(start->delay, 0);
}

static bool is_copy(const struct store *store, const struct pool *pool, uint32_t row) {
    return !(*flags_of(pool, row) & (PLAY_STOPPING | PLAY_DROPPED)) && !owner_of(pool, row) &&
           is_running(store, pool, row);
}

uint32_t shdi_copy_in_the_way(const struct store *store, const struct pool *pool, uint32_t lane,
                              const struct start *start) {
    if (!pool) return NO_ROW;
    uint32_t most = most_copies(pool->plan->def);
    uint32_t copies = 0;
    FOR_ROWS (row, pool, lane) copies += is_copy(store, pool, row);
    if (!most || copies < most) return NO_ROW;
    shd_time at = takes_over_at(store, pool, start);
    uint32_t least = NO_ROW;
    double least_left = HUGE_VAL;
    FOR_ROWS (row, pool, lane) {
        double left = is_copy(store, pool, row) ? left_of_row(pool, row, at) : HUGE_VAL;
        if (left < least_left) least = row;
        least_left = MIN(least_left, left);
    }
    return least;
}

static uint32_t key_of(const struct store *store, const struct start *start, uint32_t camera_seed,
                       uint32_t serial) {
    if (start->plan->def->same_every_time) return (uint32_t)hash_combine(start->plan->id, 0);
    uint64_t own = (uint64_t)camera_seed << 32 | (start->has_seed ? start->seed : serial);
    return (uint32_t)hash_combine(hash_combine(start->plan->id, store->seed) + start->has_seed,
                                  own);
}

static uint32_t add_play(const struct store *store, struct tile *tile, struct pool *pool,
                         uint32_t lane, const struct start *start) {
    const struct plays *plays = pool->plays;
    uint32_t row = shdi_pool_add(tile, pool, lane);
    uint32_t serial = tile->cameras.identity.next_serial[lane]++;
    plays->play.flags[row] = start->flags;
    plays->play.serial[row] = serial;
    plays->play.key[row] = key_of(store, start, tile->cameras.identity.seed[lane], serial);
    plays->play.strength[row] = start->strength;
    shd_time time = now_of(store, pool) + start->delay;
    set_start(pool, row, time);
    if (start->length != NEVER) set_end(pool, row, time + start->length, start->duration);
    shdi_wait_for_walk(pool, row);
    if (start->plan->needs_last_event) plays->last_event.strength[row] = start->event_strength;
    if (start->directed)
        for (size_t k = 0; k < 4; k++) plays->direction.rotation[k][row] = start->direction[k];
    if (start->origin && start->plan->needs_origin) {
        for (size_t axis = 0; axis < 3; axis++)
            plays->origin.position[axis][row] = start->origin[axis];
        plays->origin.is_given[row] = 1;
    }
    return row;
}

/* A play that is dropped at once still takes its serial, so later plays keep their randomness. */
static struct play_at drop_at_once(struct tile *tile, uint32_t lane) {
    tile->cameras.identity.next_serial[lane]++;
    return (struct play_at){NULL, GAVE_WAY};
}

struct play_at shdi_start(struct store *store, struct tile *tile, uint32_t lane,
                          const struct start *start) {
    struct pool *pool = shdi_pool_find(tile, start->plan, pool_key_of(tile, lane));
    uint32_t copy =
        meets_copy_rules(start) ? shdi_copy_in_the_way(store, pool, lane, start) : NO_ROW;
    if (copy != NO_ROW && start->plan->def->only_one == SHD_ONLY_ONE_CARRY_ON) {
        bool is_over = start->length != NEVER && start->length <= MAX(-start->delay, 0);
        if (start->strength > pool->plays->play.strength[copy] && !is_over)
            shdi_ease_strength(pool, copy, start->strength);
        *flags_of(pool, copy) |= PLAY_JOINED;
        return (struct play_at){pool, copy};
    }
    if (copy != NO_ROW) {
        /* Starting a sustained shake over is also how to turn it down, to half at the most. */
        bool sets_level =
            start->plan->continuous && start->plan->def->only_one == SHD_ONLY_ONE_START_OVER;
        shd_time at = takes_over_at(store, pool, start);
        if (gives_way(start, left_of_row(pool, copy, at) * (sets_level ? 0.5 : 1)))
            return drop_at_once(tile, lane);
        shdi_drop_row(store, pool, copy, at, DROP_FADE);
    }
    enum room room = make_room(store, tile, lane, start);
    if (room == HAS_ROOM) return (struct play_at){pool, add_play(store, tile, pool, lane, start)};
    if (room == GIVES_WAY) return drop_at_once(tile, lane);
    tile->plays_refused++;
    return (struct play_at){NULL, 0};
}
