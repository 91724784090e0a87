/* The one mechanism behind bodies, rigs, volumes, points of interest and timelines: this owner
 * wants this shake at this weight. */
#ifndef SHDI_SOURCES_HOLDS_H
#define SHDI_SOURCES_HOLDS_H

#include "sources/sources.h"

#define LEAVE_AS_IT_IS (-1.f) /* a weight; 0 lets the play go */

#define CLIP_PARTS (PART(ENDING) | PART(STRENGTH_GAP))

struct hold {
    uint32_t owner;
    const struct plan *plan;
    double blend;         /* seconds to fade in and out; SHD_AUTO: as the shake does */
    const double *origin; /* or NULL */
};

/* Brings a tile's plays into line with a weight for each camera. A camera with no room is left
 * out. False if memory ran out, which it cannot after shdi_hold_reserve. */
bool shdi_hold(struct store *store, struct tile *tile, const struct hold *hold,
               const float weights[TILE]);

/* Room for holding a shake on all of a tile's selected cameras. */
bool shdi_hold_reserve(struct store *store, struct tile *tile, const struct hold *hold);

/* Room for letting go what `source` holds on them. Refuses if one could not then take `wanted`. */
shd_status shdi_hold_make_way(struct store *store, struct tile *selected, shd_source source,
                              uint32_t wanted);

/* On the cameras with a weight, lets go what `owner` holds other than `plans`, and holds those. */
void shdi_hold_only(struct store *store, struct tile *tile, struct hold hold,
                    const struct plan *const *plans, uint32_t count, const float weights[TILE]);

/* `weight` for the selected cameras, and LEAVE_AS_IT_IS for the rest. */
void shdi_weigh_selected(const struct tile *tile, float weight, float weights[TILE]);

#endif
