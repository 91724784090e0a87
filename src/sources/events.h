/* Events: those sent to a camera, those its sensing fired, and what listens to them. */
#ifndef SHDI_SOURCES_EVENTS_H
#define SHDI_SOURCES_EVENTS_H

#include "sources/sources.h"

enum { MOST_WAITING = 1024 }; /* sent events on one camera */

selection_fn shdi_send_event, shdi_set_event_shake;

bool shdi_events_reserve(struct store *store, struct tile *tile, size_t more);

/* Adds an event in reserved room. */
void shdi_event_add(struct tile *tile, struct event event);

/* At the start of a step: forgets the last step's events, and fires those that are due. */
void shdi_events_begin(const struct store *store, struct tile *tile);

/* Chains each camera's fired events, after the list has changed. */
void shdi_events_link(struct tile *tile);

void shdi_events_forget_selected(struct tile *tile);

/* Goes through the events that fired on a camera in the last step, the built-in ones first. */
struct event_walk {
    const struct store *store;
    const struct tile *tile;
    uint32_t lane;
    uint32_t built_in, sent; /* what is left of each */
    struct event event;
};

static inline struct event_walk walk_events(const struct store *store, const struct tile *tile,
                                            uint32_t lane) {
    const struct table *cameras = &tile->cameras;
    return (struct event_walk){store,
                               tile,
                               lane,
                               words(cameras, CAMERA, STATUS)[lane] & FIRED_ANY,
                               word_at(cameras, MAILBOX, FIRST_EVENT, lane),
                               {0}};
}

bool shdi_next_event(struct event_walk *walk);

/* When an event happened, on a play's clock. */
shd_time shdi_event_time(const struct store *store, const struct event *event, enum clock clock);

/* False if memory ran out. */
bool shdi_run_event_shakes(struct store *store, struct tile *tile);

/* firings.c: fires a pool's event and repeat layers. */
void shdi_fire_layers(const struct store *store, const struct tile *tile, struct pool *pool);

#endif
