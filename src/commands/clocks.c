/* Named clocks. Every instant that a camera keeps is on its own clock, so moving to another shifts
 * them all by the difference between the two. */
#include "commands/commands.h"
#include "simd/maths.h"
#include "state/firings.h"
#include "state/twins.h"

/* The slot of the clock with this name, or 0. */
static uint32_t slot_named(const struct store *store, const char *name) {
    for (uint32_t c = 0; c < store->clock_count; c++)
        if (!strcmp(store->clocks[c].name, name)) return c + 1;
    return 0;
}

/* No name stands for the world's clock. */
static shd_status find_clock(struct store *store, const char *name, uint32_t *slot) {
    bool is_named = shd_name_id(name) != 0;
    *slot = is_named ? slot_named(store, name) : 0;
    if (*slot || !is_named) return SHD_OK;
    return FAIL(&store->error, SHD_NOT_FOUND,
                "clock: the world has no clock named \"%s\"; add it with shd_clock_add", name);
}

shd_status shdi_add_clock(struct store *store, const struct command *command, struct batch *batch) {
    const shd_clock_def *def = command->args;
    uint32_t slot = slot_named(store, def->name);
    (void)batch;
    if (!slot && store->clock_count == SHD_MAX_CLOCKS)
        return FAIL(&store->error, SHD_LIMIT, "one clock too many: the limit is %d in a world",
                    SHD_MAX_CLOCKS);
    struct named_clock *clock = &store->clocks[slot ? slot - 1 : store->clock_count++];
    if (!slot) {
        memmove(clock->name, def->name, strlen(def->name) + 1);
        clock->tick = store->setting.tick;
    }
    clock->time_scale = def->time_scale;
    clock->tick.real_time_shots = def->real_time_shots;
    return SHD_OK;
}

shd_status shdi_set_time_scale(struct store *store, const struct command *command,
                               struct batch *batch) {
    const struct time_scale_args *args = command->args;
    uint32_t slot;
    (void)batch;
    TRY(find_clock(store, args->clock, &slot));
    *(slot ? &store->clocks[slot - 1].time_scale : &store->time_scale) = args->scale;
    return SHD_OK;
}

/* A ramp that goes nowhere has no use for its instant, and may be in a part that is missing. */
static void shift_ramp(const struct ramp *ramp, uint32_t row, shd_time shift) {
    if (!ramp->to || ramp->from[row] == ramp->to[row]) return;
    shd_time start = join_time((struct instant){(int32_t)ramp->seconds[row], ramp->counts[row]});
    put_time(ramp->seconds, ramp->counts, row, start + shift);
}

/* A delay's cells stand for its clock's thirtieths of a second, which fall elsewhere on the other
 * clock. Each new cell takes what the ring held that long ago. */
static void shift_delay(const struct pool *pool, const struct driver_plan *driver, uint32_t row,
                        shd_time from, shd_time to) {
    enum { TICK = SHD_SECOND / DELAY_RATE };
    float *const *ring = LAYER_STATE(float *, pool->plays,
                                     driver->column + sizeof(struct both_ends) / sizeof(void *));
    uint32_t last = driver->ring - 1;
    float ago[LONGEST_DELAY_RING];
    for (uint32_t back = 0; back <= last; back++)
        ago[back] = ring[(uint32_t)(from / TICK - back) & last][row];
    float offset = (float)(to % TICK - from % TICK) / TICK;
    for (uint32_t back = 0; back <= last; back++) {
        float at = v_clamp((float)back + offset, 0, (float)last);
        uint32_t later = (uint32_t)at;
        ring[(uint32_t)(to / TICK - back) & last][row] =
            flush_tiny(v_lerp(ago[later], ago[MIN(later + 1, last)], at - (float)later));
    }
}

static void move_play(const struct store *store, struct tile *tile, struct pool *from,
                      uint32_t from_row, struct key_change change) {
    struct pool *pool;
    uint32_t row = shdi_move_to_twin(tile, from, from_row, change, &pool);
    shd_time shift = now_of(store, pool) - now_of(store, from);
    if (!shift) return;
    set_start(pool, row, start_of(pool, row) + shift);
    if (end_of(pool, row) < NEVER)
        set_end(pool, row, end_of(pool, row) + shift, pool->plays->ending.duration[row]);
    shift_ramp(&pool->plays->fade, row, shift);
    shdi_firings_shift(pool, row, shift);
    for (uint32_t d = 0; d < pool->plan->driver_count; d++)
        if (pool->plan->drivers[d].ring)
            shift_delay(pool, &pool->plan->drivers[d], row, now_of(store, from),
                        now_of(store, pool));
}

static void shift_aim(const struct action *aim, uint32_t lane, shd_time shift) {
    if (!aim->end[lane] && !(aim->flags[lane] & AIM_WAITING)) return;
    aim->start[lane] = clamp_time(aim->start[lane] + shift);
    if (aim->end[lane] < NEVER) aim->end[lane] = clamp_time(aim->end[lane] + shift);
}

static void move_camera(const struct store *store, struct tile *tile, uint32_t lane,
                        struct key_change change) {
    const struct cameras *cameras = &tile->cameras;
    shd_time then = tick_of(store, tile, lane)->now[WORLD_CLOCK];
    cameras->clock.slot[lane] = (uint32_t)change.clock;
    shd_time shift = tick_of(store, tile, lane)->now[WORLD_CLOCK] - then;
    FOR_POOLS (pool, tile)
        if (changes_key(pool->key, change))
            FOR_ROWS (row, pool, lane) move_play(store, tile, pool, row, change);
    FOR_CHAIN (struct event, event, tile->events, cameras->chains.events[lane])
        event->time = clamp_time(event->time + shift);
    shift_ramp(&cameras->transient_scale, lane, shift);
    shift_aim(&cameras->action, lane, shift);
    shift_aim(&cameras->delayed_action, lane, shift);
}

shd_status shdi_set_clock(struct store *store, const struct command *command, struct batch *batch) {
    uint32_t slot;
    TRY(find_clock(store, ((const struct clock_args *)command->args)->clock, &slot));
    struct key_change change = {KEPT, (int)slot};
    if (slot) TRY(shdi_batch_need(store, batch, PART_CLOCK));
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, shdi_twins_reserve(store, tile, change));
    FOR_BATCH (tile, lane, batch)
        if (tile->cameras.clock.slot[lane] != slot) move_camera(store, tile, lane, change);
    return SHD_OK;
}
