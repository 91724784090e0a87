/* Moving cameras' plays to the twins of their pools: those of the same shakes under another key. */
#ifndef SHDI_STATE_TWINS_H
#define SHDI_STATE_TWINS_H

#include "state/pools.h"

/* A new value for one half of a key. The other half is KEPT. */
enum { KEPT = -1 };
struct key_change {
    int parked, clock;
};

static inline struct pool_key changed_key(struct pool_key key, struct key_change change) {
    return (struct pool_key){change.parked == KEPT ? key.parked : change.parked != 0,
                             change.clock == KEPT ? key.clock : (uint8_t)change.clock};
}

static inline bool changes_key(struct pool_key key, struct key_change change) {
    return rank_of_key(changed_key(key, change)) != rank_of_key(key);
}

/* Makes room for the plays of a tile's marked cameras. */
bool shdi_twins_reserve(struct store *store, struct tile *tile, struct key_change change);

/* Moves a play, whose key changes, to reserved room. Returns its row in `*twin`. */
uint32_t shdi_move_to_twin(struct tile *tile, struct pool *pool, uint32_t row,
                           struct key_change change, struct pool **twin);

#endif
