#include "sources/events.h"

#include "simd/maths.h"

bool shdi_events_reserve(struct store *store, struct tile *tile, size_t more) {
    return table_need(&tile->cameras, &store->allocator, MAILBOX) &&
           LIST_RESERVE(&store->allocator, tile->events, tile->events.count + more);
}

void shdi_event_add(struct tile *tile, struct event event) {
    tile->events.items[tile->events.count++] = event;
    words(&tile->cameras, MAILBOX, EVENT_COUNT)[event.lane] += !event.fired;
}

shd_status shdi_send_event(struct store *store, const struct command *command,
                           struct tile *selected) {
    const struct event_args *args = command->args;
    uint64_t name = shd_name_id(args->event);
    FOR_SELECTED (tile, selected) {
        NEED(store, shdi_events_reserve(store, tile, tile->selected[0] + tile->selected[1]));
        NEED(store, name != store->built_in_events[0] ||
                        table_need(&tile->cameras, &store->allocator, FOOTFALL));
    }
    for (size_t i = 0; i < command->count; i++) {
        const struct tile *tile = tile_of(store, command->cameras[i]);
        uint32_t lane = lane_of(command->cameras[i]);
        if (words(&tile->cameras, MAILBOX, EVENT_COUNT)[lane] + tile->lanes[lane].marks >
            MOST_WAITING)
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d events waiting on a camera",
                        (unsigned long)i, MOST_WAITING);
    }
    shd_time time = store_now(store, WORLD_CLOCK) + shd_time_from_seconds(args->delay);
    for (size_t i = 0; i < command->count; i++)
        shdi_event_add(tile_of(store, command->cameras[i]),
                       (struct event){name, time, args->strength,
                                      (uint16_t)lane_of(command->cameras[i]), false, 0});
    return SHD_OK;
}

void shdi_events_link(struct tile *tile) {
    struct table *cameras = &tile->cameras;
    shdi_table_reset_part(cameras, MAILBOX, 0, cameras->count);
    for (uint32_t e = tile->events.count; e-- > 0;) {
        struct event *event = &tile->events.items[e];
        uint32_t *first = &words(cameras, MAILBOX, FIRST_EVENT)[event->lane];
        words(cameras, MAILBOX, EVENT_COUNT)[event->lane] += !event->fired;
        if (event->fired) event->next = *first, *first = e + 1;
    }
}

void shdi_events_forget_selected(struct tile *tile) {
    uint32_t kept = 0;
    FOR_EACH (struct event, event, tile->events)
        if (!tile->lanes[event->lane].marks) tile->events.items[kept++] = *event;
    tile->events.count = kept;
    shdi_events_link(tile);
}

/* Sets the pace that lands the stride's next footfall one interval after this one. The stride
 * never jumps, and is locked from the second footstep on. */
static void lock_stride(const struct store *store, const struct table *cameras,
                        const struct event *event) {
    static const float shortest = 0.1f, longest = 2, usual = 0.5f; /* seconds between footsteps */
    uint32_t lane = event->lane;
    if (!(word_at(cameras, CHARACTER, CHARACTER_FLAGS, lane) & IS_PRESENT) ||
        !table_has(cameras, FOOTFALL))
        return;
    float *pace = &floats(cameras, FOOTFALL, FOOTFALL_RATE)[lane],
          *since = &floats(cameras, FOOTFALL, SINCE_FOOTFALL)[lane];
    float phase = floats(cameras, CHARACTER, STEP_PHASE)[lane],
          rate = floats(cameras, CHARACTER, STEP_RATE)[lane];
    float ago = (float)MIN(shd_time_to_seconds(store->setting.tick.end[WORLD_CLOCK] - event->time),
                           longest);
    float interval = *since - ago;
    if (*pace == 0 || interval < shortest || interval > longest)
        interval = rate > 0 ? v_clamp(1 / rate, shortest, longest) : usual;
    float left = v_round(phase - MIN(rate * ago, 1000)) + 1 - phase;
    *pace = v_clamp(left / MAX(interval - ago, shortest), 0.25f / interval, 4 / interval);
    *since = ago;
    words(cameras, CHARACTER, CHARACTER_FLAGS)[lane] |= HOST_STEPS;
    words(cameras, CAMERA, STATUS)[lane] &= ~(uint32_t)FIRED_FOOTSTEPS;
}

void shdi_events_begin(const struct store *store, struct tile *tile) {
    if (!tile->events.count) return;
    uint32_t kept = 0;
    FOR_EACH (struct event, event, tile->events) {
        if (event->fired) continue;
        event->fired = event->time <= store->setting.tick.end[WORLD_CLOCK];
        if (event->fired && event->name == store->built_in_events[0])
            lock_stride(store, &tile->cameras, event);
        tile->events.items[kept++] = *event;
    }
    tile->events.count = kept;
    shdi_events_link(tile);
}

/* The footstep `back` steps before the latest. */
static shd_time footstep_time(const struct store *store, const struct table *cameras, uint32_t lane,
                              uint32_t back) {
    const struct tick *tick = &store->setting.tick;
    float rate = float_at(cameras, CHARACTER, STEP_RATE, lane),
          steps = float_at(cameras, CHARACTER, STEP_PHASE, lane) + (float)back;
    shd_time time =
        tick->end[WORLD_CLOCK] - (rate > 0 ? shd_time_from_seconds(fabs((double)steps / rate)) : 0);
    return MAX(time, tick->start[WORLD_CLOCK]);
}

static float built_in_strength(const struct store *store, const struct table *cameras,
                               uint32_t lane, uint32_t fired) {
    float full_jolt = store->setting.thresholds.jolt_full_at;
    switch (fired) {
    case FIRED_LAND: return float_at(cameras, CHARACTER, LANDING, lane);
    case FIRED_CHARACTER_JOLT:
        return v_progress(float_at(cameras, CHARACTER, BURST, lane), full_jolt);
    case FIRED_CAMERA_JOLT: return v_progress(float_at(cameras, SHOT, SHOT_BURST, lane), full_jolt);
    case FIRED_WHIP_PAN: return float_at(cameras, SHOT, SHOT_WHIP, lane);
    default: return 1;
    }
}

bool shdi_next_event(struct event_walk *walk) {
    const struct store *store = walk->store;
    const struct table *cameras = &walk->tile->cameras;
    struct event *event = &walk->event;
    if (walk->built_in & FIRED_FOOTSTEPS) {
        walk->built_in--;
        event->name = store->built_in_events[0], event->strength = 1;
        event->time = footstep_time(store, cameras, walk->lane, walk->built_in & FIRED_FOOTSTEPS);
    } else if (walk->built_in) {
        uint32_t bit = lowest_bit(walk->built_in);
        walk->built_in -= 1u << bit;
        event->name = store->built_in_events[1 + bit - lowest_bit(FIRED_LAND)];
        event->strength =
            MAX(flush_tiny(built_in_strength(store, cameras, walk->lane, 1u << bit)), 0);
        event->time = store->setting.tick.start[WORLD_CLOCK];
    } else if (walk->sent) {
        *event = walk->tile->events.items[walk->sent - 1];
        walk->sent = event->next;
    } else {
        return false;
    }
    return true;
}

shd_time shdi_event_time(const struct store *store, const struct event *event, enum clock clock) {
    const struct tick *tick = &store->setting.tick;
    if (clock == WORLD_CLOCK) return event->time;
    shd_time into = event->time - tick->start[WORLD_CLOCK],
             length = tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK];
    if (into > 0 && into <= length)
        into = nearest_count((double)into / (double)length *
                             (double)(tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK]));
    return MAX(MIN(tick->start[REAL_CLOCK] + into, tick->end[REAL_CLOCK]), -NEVER);
}

shd_status shdi_set_event_shake(struct store *store, const struct command *command,
                                struct tile *selected) {
    const struct event_args *args = command->args;
    if (!shdi_plan_of(store, args->shake)) return SHD_STALE;
    uint64_t event = shd_name_id(args->event);
    for (size_t i = 0; args->strength > 0 && i < command->count; i++) {
        const struct tile *tile = tile_of(store, command->cameras[i]);
        uint32_t lane = lane_of(command->cameras[i]);
        if (shdi_sheets_saying(tile, EVENT_SHAKE_SHEETS, lane) >= SHD_MAX_EVENT_SHAKES &&
            !shdi_sheet_says(tile, EVENT_SHAKE_SHEETS, event, args->shake.id, lane))
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d event shakes on a camera", (unsigned long)i,
                        SHD_MAX_EVENT_SHAKES);
    }
    FOR_SELECTED (tile, selected) NEED(store, sheets_reserve(store, tile, EVENT_SHAKE_SHEETS, 1));
    store->has_sources = true;
    FOR_SELECTED (tile, selected)
        shdi_sheet_set_selected(tile, EVENT_SHAKE_SHEETS, event, args->shake.id, args->strength);
    return SHD_OK;
}

static bool play_for_event(struct store *store, struct tile *tile, uint32_t lane,
                           const struct sheet *sheet, const struct event *event) {
    const struct entry *entry = shdi_catalog_find(&store->shakes, sheet->key[1]);
    if (!entry) return true;
    const struct plan *plan = entry->plan;
    struct start start = shdi_start_of(store, plan, plan->once, plan->duration);
    start.time = shdi_event_time(store, event, plan->clock);
    start.strength = flush_tiny(MIN(sheet->values[lane] * event->strength, SHD_MAX_STRENGTH));
    start.heard = event->strength;
    struct pool *pool =
        shdi_pool_reserve(store, tile, plan, is_disabled(tile, lane), 1, shdi_start_parts(&start));
    if (!pool || !reserve_room(store, tile, lane, 1)) return false;
    shdi_start(store, tile, pool, lane, &start);
    return true;
}

bool shdi_run_event_shakes(struct store *store, struct tile *tile) {
    bool done = true;
    for (uint32_t lane = 0; tile->sheets[EVENT_SHAKE_SHEETS].count && lane < tile->cameras.count;
         lane++)
        for (struct event_walk walk = walk_events(store, tile, lane); shdi_next_event(&walk);)
            FOR_EACH (const struct sheet, sheet, tile->sheets[EVENT_SHAKE_SHEETS]) {
                if (sheet->key[0] == walk.event.name && sheet->values[lane] > 0)
                    done &= play_for_event(store, tile, lane, sheet, &walk.event);
            }
    return done;
}
