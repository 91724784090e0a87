/* Running only some of a world's cameras, and swapping a shake under its plays. This alone of the
 * player reaches into the store. */
#ifndef SHDI_FOCUS_H
#define SHDI_FOCUS_H

#include "replay/slot_set.h"
#include "shudder/shake.h"

/* Adds a camera to a set; false if it was there already, or is null. */
bool shdi_keep(struct slot_set *kept, shd_camera camera);

/* Adds every camera that a kept one watches or aims at, however indirectly. `cameras` are all of
 * the world's, and `waiting` has room for as many. */
void shdi_keep_needed(shd_world *world, struct slot_set *kept, const shd_camera *cameras,
                      size_t count, shd_camera *waiting);

/* Leaves these cameras blank and out of every place's and volume's reach. They hold their slots, so
 * that later cameras get the handles that they had. */
shd_status shdi_blank_cameras(shd_world *world, const shd_camera *cameras, size_t count);

/* Lets steps pass over the tiles that have no kept slot; NULL wakes them all. */
void shdi_rest_tiles(shd_world *world, const struct slot_set *kept);

/* As shd_shake_add of a definition that has passed its checks, but with no cross-fade. */
shd_status shdi_swap_shake(shd_world *world, const shd_shake_def *def);

#endif
