/* Easing away what a rollback corrects. From the restore until the steps have caught up, each
 * camera's carry holds the pose that it last showed. It then becomes an ordinary carry, of the
 * difference from the pose that the same instant has now. */
#ifndef SHDI_WORLD_CORRECTION_H
#define SHDI_WORLD_CORRECTION_H

#include "state/store.h"

/* After a step or a restore: lets the poses go, if they have no more to wait for. */
void shdi_release_poses(struct store *store);

#endif
