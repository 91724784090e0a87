#include "commands/events.h"

#include "kernels/direction.h"
#include "state/profiles.h"

enum { MOST_WAITING = 1024 }; /* Sent events on one camera. */

shd_status shdi_send_event(struct store *store, const struct command *command,
                           struct batch *batch) {
    const struct event_args *args = command->args;
    vec3 way = to_own_axes(&store->setting.space->world, vec3_splat(args->direction));
    struct event event = {0, false,          shd_name_id(args->event),
                          0, args->strength, pack_direction(way)};
    for (size_t i = 0; i < command->count; i++) {
        const struct tile *tile = tile_of(store, command->cameras[i].slot);
        uint32_t lane = command->cameras[i].slot % TILE;
        uint32_t waiting = times_named(tile, lane);
        FOR_CHAIN (const struct event, sent, tile->events, tile->cameras.chains.events[lane])
            waiting += !sent->fired;
        if (waiting > MOST_WAITING)
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d events waiting on a camera",
                        (unsigned long)i, MOST_WAITING);
    }
    if (event.name == store->built_in_events[0]) TRY(shdi_batch_need(store, batch, PART_FOOTFALL));
    FOR_BATCH_TILES (tile, batch)
        NEED(&store->error, events_reserve(store, tile, tile->marked_count));
    FOR_BATCH (tile, lane, batch) {
        event.time =
            tick_of(store, tile, lane)->now[WORLD_CLOCK] + shd_time_from_seconds(args->delay);
        for (uint32_t left = times_named(tile, lane); left; left--) add_event(tile, lane, event);
    }
    return SHD_OK;
}

/* Sets the pace that lands the stride's next footfall one interval after this one. The stride
 * never jumps, and is locked from the second footstep on. */
static void lock_stride(const struct tick *tick, const struct cameras *cameras, uint32_t lane,
                        shd_time time) {
    const float shortest = 0.1f; /* These three are seconds between footsteps. */
    const float longest = 2;
    const float usual = 0.5f;
    if (!(cameras->character.flags[lane] & IS_PRESENT) || !has_part(cameras, PART_FOOTFALL)) return;
    const struct footfall *footfall = &cameras->footfall;
    float phase = cameras->stride.phase[lane];
    float rate = cameras->stride.rate[lane];
    float ago = (float)MIN(shd_time_to_seconds(tick->end[WORLD_CLOCK] - time), longest);
    float interval = footfall->since[lane] - ago;
    if (footfall->rate[lane] == 0 || interval < shortest || interval > longest)
        interval = rate > 0 ? v_clamp(1 / rate, shortest, longest) : usual;
    float left = v_round(phase - MIN(rate * ago, 1000)) + 1 - phase;
    footfall->rate[lane] =
        v_clamp(left / MAX(interval - ago, shortest), 0.25f / interval, 4 / interval);
    footfall->since[lane] = ago;
    cameras->character.flags[lane] |= HOST_STEPS;
    cameras->identity.status[lane] &= ~(uint32_t)FIRED_FOOTSTEPS;
}

void shdi_events_begin(const struct store *store, struct tile *tile) {
    if (!tile->events.counts.live) return;
    FOR_FLAGGED (lane, store, tile, tile->cameras.chains.events)
        for (uint32_t *link = &tile->cameras.chains.events[lane]; *link;) {
            struct event *event = &tile->events.items[*link];
            if (event->fired) {
                CHAIN_REMOVE(tile->events, link);
                continue;
            }
            const struct tick *tick = tick_of(store, tile, lane);
            event->fired = event->time <= tick->end[WORLD_CLOCK];
            if (event->fired && event->name == store->built_in_events[0])
                lock_stride(tick, &tile->cameras, lane, event->time);
            link = &event->next;
        }
}

bool shdi_find_eventful(const struct store *store, const struct tile *tile,
                        uint64_t lanes[TILE_WORDS]) {
    memset(lanes, 0, TILE_WORDS * sizeof *lanes);
    mark_flagged(store, tile, tile->cameras.identity.status, FIRED_ANY, lanes);
    if (tile->events.counts.live)
        mark_flagged(store, tile, tile->cameras.chains.events, UINT32_MAX, lanes);
    uint64_t any = 0;
    for (size_t word = 0; word < TILE_WORDS; word++) any |= lanes[word];
    return any;
}

/* The footstep `back` steps before the latest. */
static shd_time footstep_time(const struct tick *tick, const struct stride *stride, uint32_t lane,
                              uint32_t back) {
    float rate = stride->rate[lane];
    float steps = stride->phase[lane] + (float)back;
    shd_time ago = rate > 0 ? shd_time_from_seconds(fabs((double)steps / rate)) : 0;
    return MAX(tick->end[WORLD_CLOCK] - ago, tick->start[WORLD_CLOCK]);
}

static float built_in_strength(const struct store *store, const struct tile *tile, uint32_t lane,
                               uint32_t fired) {
    const struct cameras *cameras = &tile->cameras;
    float full_jolt = thresholds_of(store, tile, lane)->jolt_full_at;
    switch (fired) {
    case FIRED_LAND: return cameras->character.landing[lane];
    case FIRED_CHARACTER_JOLT: return v_progress(cameras->character_burst.size[lane], full_jolt);
    case FIRED_CAMERA_JOLT: return v_progress(cameras->shot_burst.size[lane], full_jolt);
    case FIRED_WHIP_PAN: return cameras->motion.whip[lane];
    default: return 1;
    }
}

uint32_t shdi_fired_bits(const struct store *store, uint64_t name) {
    uint32_t bits = name == store->built_in_events[0] ? FIRED_FOOTSTEPS : 0;
    for (size_t e = 1; e < COUNT_OF(store->built_in_events); e++)
        if (name == store->built_in_events[e]) bits |= (uint32_t)FIRED_LAND << (e - 1);
    return bits;
}

bool shdi_next_event(struct event_walk *walk) {
    const struct store *store = walk->store;
    const struct cameras *cameras = &walk->tile->cameras;
    if (walk->built_in & FIRED_FOOTSTEPS) {
        walk->built_in--;
        shd_time time = footstep_time(tick_of(store, walk->tile, walk->lane), &cameras->stride,
                                      walk->lane, walk->built_in & FIRED_FOOTSTEPS);
        walk->event = (struct event){0, true, store->built_in_events[0], time, 1, 0};
        return true;
    }
    if (walk->built_in) {
        uint32_t bit = lowest_bit(walk->built_in);
        float strength = flush_tiny(built_in_strength(store, walk->tile, walk->lane, 1u << bit));
        walk->sensed = 1u << bit;
        walk->built_in -= 1u << bit;
        walk->event = (struct event){0,
                                     true,
                                     store->built_in_events[1 + bit - lowest_bit(FIRED_LAND)],
                                     tick_of(store, walk->tile, walk->lane)->start[WORLD_CLOCK],
                                     MAX(strength, 0),
                                     0};
        return true;
    }
    walk->sensed = 0;
    while (walk->sent) {
        walk->event = walk->tile->events.items[walk->sent];
        walk->sent = walk->event.next;
        if (walk->event.fired) return true;
    }
    return false;
}

/* A jolt throws a camera on the way that it was going, as against the way that it goes now. */
uint32_t shdi_event_direction(const struct event_walk *walk) {
    const struct cameras *cameras = &walk->tile->cameras;
    uint32_t lane = walk->lane;
    if (walk->sensed == FIRED_CHARACTER_JOLT)
        return pack_direction(vec3_sub(vec3_at(cameras->character_burst.from, lane),
                                       vec3_at(cameras->character.last_velocity, lane)));
    if (walk->sensed != FIRED_CAMERA_JOLT) return walk->event.direction;
    const struct basis *world = &walk->store->setting.space->world;
    return pack_direction(vec3_sub(vec3_at(cameras->shot_burst.from, lane),
                                   to_own_axes(world, vec3_at(cameras->motion.velocity, lane))));
}

shd_time shdi_event_time(const struct tick *tick, const struct event *event, enum clock clock) {
    if (clock == WORLD_CLOCK) return event->time;
    shd_time into = event->time - tick->start[WORLD_CLOCK];
    shd_time length = tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK];
    if (into > 0 && into <= length)
        into = nearest_count((double)into / (double)length *
                             (double)(tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK]));
    return MAX(MIN(tick->start[REAL_CLOCK] + into, tick->end[REAL_CLOCK]), -NEVER);
}

shd_status shdi_set_event_shake(struct store *store, const struct command *command,
                                struct batch *batch) {
    const struct event_args *args = command->args;
    if (!shdi_plan_of(store, args->shake)) return SHD_STALE;
    uint64_t event = shd_name_id(args->event);
    for (size_t i = 0; args->strength > 0 && i < command->count; i++) {
        const struct tile *tile = tile_of(store, command->cameras[i].slot);
        uint32_t others = 0;
        FOR_ENTRIES (entry, tile, command->cameras[i].slot % TILE, ENTRY_EVENT_SHAKE)
            others += entry->key[0] != event || entry->key[1] != args->shake.id;
        if (others >= SHD_MAX_EVENT_SHAKES)
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d event shakes on a camera", (unsigned long)i,
                        SHD_MAX_EVENT_SHAKES);
    }
    FOR_BATCH_TILES (tile, batch)
        NEED(&store->error, entries_reserve(store, tile, MIN(tile->marked_count, TILE)));
    FOR_BATCH (tile, lane, batch)
        shdi_entry_set(tile, lane, ENTRY_EVENT_SHAKE, event, args->shake.id, args->strength);
    return SHD_OK;
}

static bool play_for_event(struct store *store, struct tile *tile, uint32_t lane,
                           const struct entry *entry, const struct event *event) {
    const struct plan *plan = plan_with_id(store, entry->key[1]);
    if (!plan || !begin_task(tile)) return true;
    struct start start = shdi_start_of(plan, plan->once, plan->duration);
    const struct tick *tick = tick_of(store, tile, lane);
    start.delay = shdi_event_time(tick, event, plan->clock) - tick->now[plan->clock];
    start.strength = flush_tiny(MIN(entry->value * event->strength, SHD_MAX_STRENGTH));
    start.event_strength = event->strength;
    start.directed = event->direction != 0;
    if (start.directed) {
        quat way = unpack_direction(event->direction);
        memcpy(start.direction, (float[]){way.v.x, way.v.y, way.v.z, way.w},
               sizeof start.direction);
    }
    if (!shdi_start_reserve(store, tile, lane, &start, 1)) return false;
    shdi_start(store, tile, lane, &start);
    end_task(tile);
    return true;
}

bool shdi_run_event_shakes(struct store *store, struct tile *tile) {
    uint64_t lanes[TILE_WORDS];
    if (!tile->entry_counts[ENTRY_EVENT_SHAKE]) return true;
    shdi_find_eventful(store, tile, lanes);
    FOR_LANES (lane, lanes)
        for (struct event_walk walk = walk_events(store, tile, lane); shdi_next_event(&walk);)
            FOR_ENTRIES (entry, tile, lane, ENTRY_EVENT_SHAKE) {
                if (entry->key[0] == walk.event.name &&
                    !play_for_event(store, tile, lane, entry, &walk.event))
                    return false;
            }
    return true;
}
