/* Events: those sent to a camera, those that its sensing fired, and the shakes that wait for them.
 */
#ifndef SHDI_COMMANDS_EVENTS_H
#define SHDI_COMMANDS_EVENTS_H

#include "commands/commands.h"

static inline bool events_reserve(struct store *store, struct tile *tile, size_t more) {
    return need_part(store, tile, PART_CHAINS) &&
           NODES_RESERVE(&store->allocator, tile->events, more);
}

/* It needs reserved room. */
static inline void add_event(struct tile *tile, uint32_t lane, struct event event) {
    CHAIN_APPEND(tile->events, &tile->cameras.chains.events[lane], &event);
}

/* At the start of a step: forgets the last step's events, and fires those that are due. */
void shdi_events_begin(const struct store *store, struct tile *tile);

/* Sets a bit for each camera on which an event may have fired in this step, and returns whether
 * there is one. */
bool shdi_find_eventful(const struct store *store, const struct tile *tile,
                        uint64_t lanes[TILE_WORDS]);

/* Goes through the events that fired on a camera in the last step, the built-in ones first. */
struct event_walk {
    const struct store *store;
    const struct tile *tile;
    uint32_t lane;
    uint32_t built_in, sent; /* What is left of each. */
    uint32_t sensed;         /* The FIRED_ bit of the event in hand, if it has one of its own. */
    struct event event;
};

static inline struct event_walk walk_events(const struct store *store, const struct tile *tile,
                                            uint32_t lane) {
    return (struct event_walk){store,
                               tile,
                               lane,
                               tile->cameras.identity.status[lane] & FIRED_ANY,
                               tile->cameras.chains.events[lane],
                               0,
                               {0}};
}

bool shdi_next_event(struct event_walk *walk);

/* The packed direction of the event in hand: the one that it was sent with, or that of a jolt. */
uint32_t shdi_event_direction(const struct event_walk *walk);

/* The bits of identity.status that stand for the event with this name, if it is a built-in one. */
uint32_t shdi_fired_bits(const struct store *store, uint64_t name);

/* When an event happened, on a play's clock. The tick is its camera's. */
shd_time shdi_event_time(const struct tick *tick, const struct event *event, enum clock clock);

/* A stage of the step. */
bool shdi_run_event_shakes(struct store *store, struct tile *tile);

#endif
