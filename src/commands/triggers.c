#include "commands/triggers.h"

#include "commands/events.h"
#include "simd/geometry.h"
#include "state/firings.h"

/* One layer of one play. */
struct trigger {
    struct store *store;
    struct tile *tile;
    struct pool *pool;
    const struct layer_plan *layer;
    uint32_t row;
};

static void repeat(const struct trigger *it, shd_time time) {
    shdi_fire(it->store, it->pool, it->layer, it->row, time, 1, 0);
}

static void fire_on_events(const struct trigger *it) {
    const struct plays *plays = it->pool->plays;
    for (struct event_walk walk = walk_events(it->store, it->tile, plays->play.lane[it->row]);
         shdi_next_event(&walk);) {
        if (walk.event.name != it->layer->event) continue;
        shdi_fire(
            it->store, it->pool, it->layer, it->row,
            shdi_event_time(tick_of_pool(it->store, it->pool), &walk.event, it->pool->plan->clock),
            walk.event.strength, it->layer->def->directional ? shdi_event_direction(&walk) : 0);
        if (it->pool->plan->needs_last_event)
            plays->last_event.strength[it->row] = walk.event.strength;
    }
}

/* After a hitch only the last few fire, with the numbers that they would have had. */
static int64_t skip_overdue(const struct trigger *it, int64_t due) {
    int64_t skipped = MAX(due - SHD_MAX_FIRINGS, 0);
    firings_of(it->pool, it->layer)->count[it->row] += (uint32_t)skipped;
    return skipped;
}

static const struct repeat_state *repeat_of(const struct trigger *it) {
    return LAYER_STATE(struct repeat_state, it->pool->plays, it->layer->repeat);
}

static void fire_on_time(const struct trigger *it) {
    shd_time *next = &repeat_of(it)->next_due[it->row];
    shd_time start = start_of(it->pool, it->row);
    shd_time every = it->layer->every;
    shd_time age = MIN(tick_of_pool(it->store, it->pool)->end[it->pool->plan->clock],
                       end_of(it->pool, it->row) - 1) -
                   start;
    if (*next > age) return;
    int64_t due = (age - *next) / every + 1;
    for (int64_t k = skip_overdue(it, due); k < due; k++) repeat(it, start + *next + k * every);
    *next = MIN(*next + due * every, NEVER);
}

static void fire_on_travel(const struct trigger *it) {
    const struct tick *tick = tick_of_pool(it->store, it->pool);
    enum clock clock = it->pool->plan->clock;
    shd_time from = MAX(tick->start[clock], start_of(it->pool, it->row));
    shd_time to = tick->end[clock];
    if (from >= to) return;
    double speed = vec3_length(
        vec3_at(it->tile->cameras.motion.velocity, it->pool->plays->play.lane[it->row]));
    double share = (double)(to - from) / (double)(to - tick->start[clock]);
    enum clock moves_on = clock_of_shots(tick);
    double travel =
        speed * shd_time_to_seconds(tick->end[moves_on] - tick->start[moves_on]) * share;
    if (travel == 0) return;
    float *travelled = &repeat_of(it)->travelled[it->row];
    double every = it->layer->def->every_cm;
    double before = MIN(fabsf(*travelled), every);
    int64_t due = (int64_t)MIN((before + travel) / every, 1e15);
    for (int64_t k = skip_overdue(it, due); k < due; k++) {
        double along = ((double)(k + 1) * every - before) / travel;
        repeat(it, from + nearest_count(MIN(along, 1) * (double)(to - from)));
    }
    *travelled = flush_tiny((float)MIN(MAX(before + travel - (double)due * every, 0), every));
}

/* Runs one play's trigger as a task, once there is room for all that it could fire. */
static inline bool run(const struct trigger *it, void (*trigger)(const struct trigger *)) {
    if (!begin_task(it->tile)) return true;
    if (!NODES_RESERVE(&it->store->allocator, it->pool->firings, FIRING_SLOTS)) return false;
    trigger(it);
    end_task(it->tile);
    return true;
}

static bool run_event_layer(struct trigger it, const uint64_t eventful[TILE_WORDS]) {
    const struct cameras *cameras = &it.tile->cameras;
    uint32_t bits = 0;
    FOR_LANES_BELOW (lane, eventful, it.tile->lanes) {
        if (!bits) bits = shdi_fired_bits(it.store, it.layer->event);
        if (SHORTCUT(!(cameras->identity.status[lane] & bits) && !cameras->chains.events[lane]))
            continue;
        FOR_ROWS (row, it.pool, lane) {
            it.row = row;
            if (!run(&it, fire_on_events)) return false;
        }
    }
    return true;
}

static bool run_repeat_layer(struct trigger it) {
    if (it.layer->every <= 0 && it.layer->def->every_cm <= 0) return true;
    for (it.row = 0; it.row < it.pool->table.count; it.row++) {
        if (*flags_of(it.pool, it.row) & PLAY_HOLE) continue;
        if (!(it.layer->every > 0 ? run(&it, fire_on_time) : run(&it, fire_on_travel)))
            return false;
    }
    return true;
}

bool shdi_run_triggers(struct store *store, struct tile *tile) {
    uint64_t eventful[TILE_WORDS];
    bool searched = false;
    bool is_eventful = false;
    FOR_POOLS (pool, tile) {
        if (!pool->play_count || pool->key.parked || !pool->plan->fires) continue;
        if (!searched) is_eventful = shdi_find_eventful(store, tile, eventful);
        searched = true;
        shdi_firings_retire(store, pool);
        FOR_EACH_BIT (l, pool->plan->repeat_layers | (is_eventful ? pool->plan->event_layers : 0)) {
            const struct layer_plan *layer = &pool->plan->layers[l];
            struct trigger trigger = {store, tile, pool, layer, 0};
            if (!(layer->when == SHD_WHEN_EVENT ? run_event_layer(trigger, eventful)
                                                : run_repeat_layer(trigger)))
                return false;
        }
    }
    return true;
}
