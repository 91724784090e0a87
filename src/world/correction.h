/* Easing away what a rollback corrects. From the restore until the steps have caught up, each
 * camera's carry holds the pose that it last showed. It then becomes an ordinary carry, of the
 * difference from the pose that the same instant has now. */
#ifndef SHDI_WORLD_CORRECTION_H
#define SHDI_WORLD_CORRECTION_H

#include "kernels/carry.h"
#include "state/store.h"

/* It only means something while store->held_until is set. */
static inline bool holds_pose(const struct tile *tile, uint32_t lane) {
    return tile->cameras.carry.left[lane] > 0 && is_carried(&tile->cameras, lane) &&
           !is_disabled(tile, lane);
}

/* After a step or a restore: lets the poses go, if they have no more to wait for. */
void shdi_release_poses(struct store *store);

#endif
