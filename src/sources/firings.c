/* Firing event and repeat layers into their slots. */
#include "base/hash.h"
#include "simd/geometry.h"
#include "sources/events.h"

/* One layer of one play. */
struct firing_layer {
    const struct store *store;
    struct pool *pool;
    const struct layer_plan *layer;
    uint32_t row;
};

static size_t slot_column(const struct firing_layer *it, uint32_t slot) {
    return it->layer->firings + FIRST_FIRING + slot * FIRING_COLUMNS;
}

/* The first slot that is spent, so that most stay empty and cost nothing; else the oldest. */
static uint32_t choose_slot(const struct firing_layer *it, uint32_t number) {
    const struct table *plays = &it->pool->plays;
    /* A clip must sum in the same order whether it was played to here or scrubbed. */
    if (owner_source(owner_of_row(it->pool, it->row)) == SHD_SOURCE_TIMELINE)
        return number % SHD_MAX_FIRINGS;
    shd_time spent = it->store->setting.tick.start[it->pool->plan->clock] -
                     shd_time_from_seconds(it->layer->kept);
    shd_time oldest = NEVER;
    uint32_t chosen = 0;
    for (uint32_t slot = 0; slot < SHD_MAX_FIRINGS; slot++) {
        shd_time time = instant_at(plays, LAYERS, slot_column(it, slot) + FIRING_SECONDS, it->row);
        if (floats(plays, LAYERS, slot_column(it, slot) + FIRING_STRENGTH)[it->row] == 0 ||
            time < spent)
            return slot;
        if (time < oldest) oldest = time, chosen = slot;
    }
    return chosen;
}

static uint32_t *times_fired(const struct firing_layer *it) {
    return &words(&it->pool->plays, LAYERS, it->layer->firings + TIMES_FIRED)[it->row];
}

static void fire(const struct firing_layer *it, shd_time time, float strength) {
    struct table *plays = &it->pool->plays;
    if (time < start_of(it->pool, it->row) || time >= end_of(it->pool, it->row) || strength == 0)
        return;
    uint32_t number = (*times_fired(it))++;
    size_t column = slot_column(it, choose_slot(it, number));
    set_instant(plays, LAYERS, column + FIRING_SECONDS, it->row, time);
    floats(plays, LAYERS, column + FIRING_STRENGTH)[it->row] = strength;
    words(plays, LAYERS, column + FIRING_KEY)[it->row] =
        (uint32_t)hash_combine(words(plays, PLAY, KEY)[it->row], number);
}

static void fire_on_events(const struct firing_layer *it, const struct tile *tile) {
    const struct plan *plan = it->pool->plan;
    for (struct event_walk walk = walk_events(it->store, tile, lanes_of(it->pool)[it->row]);
         shdi_next_event(&walk);) {
        if (walk.event.name != it->layer->event) continue;
        fire(it, shdi_event_time(it->store, &walk.event, plan->clock), walk.event.strength);
        if (plan->needs_heard) floats(&it->pool->plays, HEARD, 0)[it->row] = walk.event.strength;
    }
}

/* After a hitch only the last few fire, with the numbers that they would have had. */
static int64_t skip_overdue(const struct firing_layer *it, int64_t due) {
    int64_t skipped = MAX(due - SHD_MAX_FIRINGS, 0);
    *times_fired(it) += (uint32_t)skipped;
    return skipped;
}

static void fire_on_time(const struct firing_layer *it) {
    shd_time *next = &times(&it->pool->plays, LAYERS, it->layer->firings + NEXT_DUE)[it->row];
    shd_time start = start_of(it->pool, it->row), every = it->layer->every;
    shd_time age =
        MIN(it->store->setting.tick.end[it->pool->plan->clock], end_of(it->pool, it->row) - 1) -
        start;
    if (*next > age) return;
    int64_t due = (age - *next) / every + 1;
    for (int64_t k = skip_overdue(it, due); k < due; k++) fire(it, start + *next + k * every, 1);
    *next = MIN(*next + due * every, NEVER);
}

static void fire_on_travel(const struct firing_layer *it, const struct tile *tile) {
    const struct tick *tick = &it->store->setting.tick;
    enum clock clock = it->pool->plan->clock;
    uint32_t lane = lanes_of(it->pool)[it->row];
    shd_time from = MAX(tick->start[clock], start_of(it->pool, it->row)), to = tick->end[clock];
    if (from >= to || !table_has(&tile->cameras, SHOT)) return;
    double speed = vec3_length(
        vec3_load(floats(&tile->cameras, SHOT, SHOT_VELOCITY) + lane, tile->cameras.capacity));
    double share = (double)(to - from) / (double)(to - tick->start[clock]),
           every = it->layer->def->every_cm;
    double travel =
        speed * shd_time_to_seconds(tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK]) * share;
    float *travelled = &floats(&it->pool->plays, LAYERS, it->layer->firings + TRAVELLED)[it->row];
    if (travel == 0) return;
    double before = MIN(fabsf(*travelled), every);
    int64_t due = (int64_t)MIN((before + travel) / every, 1e15);
    for (int64_t k = skip_overdue(it, due); k < due; k++) {
        double along = ((double)(k + 1) * every - before) / travel;
        fire(it, from + nearest_count(MIN(along, 1) * (double)(to - from)), 1);
    }
    *travelled = flush_tiny((float)MIN(MAX(before + travel - (double)due * every, 0), every));
}

void shdi_fire_layers(const struct store *store, const struct tile *tile, struct pool *pool) {
    const struct plan *plan = pool->plan;
    for (const struct layer_plan *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++)
        for (struct firing_layer it = {store, pool, layer, 0};
             has_firings(layer) && it.row < pool->plays.count; it.row++) {
            if (layer->when == SHD_WHEN_EVENT) {
                fire_on_events(&it, tile);
            } else if (layer->every > 0) {
                fire_on_time(&it);
            } else if (layer->def->every_cm > 0) {
                fire_on_travel(&it, tile);
            }
        }
}
