/* The firings of a play's event and repeat layers. Each layer of a play has a chain of them, so a
 * play costs only the firings that it has. */
#ifndef SHDI_STATE_FIRINGS_H
#define SHDI_STATE_FIRINGS_H

#include "state/plays.h"

static inline const struct firing_state *firings_of(const struct pool *pool,
                                                    const struct layer_plan *layer) {
    return LAYER_STATE(struct firing_state, pool->plays, layer->firings);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_FIRINGS(one, pool, layer, row)                                                         \
    FOR_CHAIN (struct firing, one, (pool)->firings, firings_of(pool, layer)->first[row])
/* NOLINTEND(bugprone-macro-parentheses) */

/* Puts a firing in its slot, in place of any other, in reserved room. */
void shdi_firing_put(struct pool *pool, const struct layer_plan *layer, uint32_t row,
                     struct firing firing);

/* Fires a layer at `time`, if the play runs then. It needs room for one firing. */
void shdi_fire(const struct store *store, struct pool *pool, const struct layer_plan *layer,
               uint32_t row, shd_time time, float strength, uint32_t direction);

/* Forgets the firings that could no longer show when the step began. */
void shdi_firings_retire(const struct store *store, struct pool *pool);

/* Moves a play's firings along its clock. */
void shdi_firings_shift(struct pool *pool, uint32_t row, shd_time shift);

/* Gives a play of another pool the firings of each layer that fires there in the same way, at the
 * same place. It needs room for them. */
void shdi_firings_copy(struct pool *to, uint32_t to_row, const struct pool *from, uint32_t row);

#endif
