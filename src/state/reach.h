/* Which cameras a place or a volume reaches, found without measuring each against each. */
#ifndef SHDI_STATE_REACH_H
#define SHDI_STATE_REACH_H

#include "state/store.h"

/* Measures one camera. The weight is 0 if it is out of reach, or lacks the tags. */
struct reached shdi_reach(const struct region *region, const struct tile *tile, uint32_t lane);

/* The box around all that a region reaches, with room for rounding. */
struct bounds shdi_bounds_of(const struct region *region);

/* Brings the tile's locations and their bounds up to date. */
void shdi_locate(const struct store *store, struct tile *tile);

/* Room to sort the cameras of this many tiles into cells. Without it, places are only slower. */
bool shdi_camera_index_reserve(struct store *store, size_t tiles);

/* Lists the cameras in reach, in no set order, in store->reached. False if memory runs out. */
bool shdi_reach_all(struct store *store, const struct region *region);

#endif
