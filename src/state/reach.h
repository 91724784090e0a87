/* How far a place or a volume reaches. */
#ifndef SHDI_STATE_REACH_H
#define SHDI_STATE_REACH_H

#include "state/store.h"

/* Measures one camera. The weight is 0 if it is out of reach, or lacks the tags. */
struct reached shdi_reach(const struct region *region, const struct tile *tile, uint32_t lane);

/* The box around all that a region reaches, with room for rounding. */
struct bounds shdi_bounds_of(const struct region *region);

#endif
