/* Finding the cameras that a place reaches. Tiles are quick to search while neighbours in space
 * share them. Where they do not, the cameras are filed under cells, and kept so as they move. */
#ifndef SHDI_STATE_CAMERA_INDEX_H
#define SHDI_STATE_CAMERA_INDEX_H

#include "state/store.h"

/* Brings the tile's locations and their bounds up to date. A worker may call it. */
void shdi_locate(const struct store *store, struct tile *tile);

/* Room to file the cameras of this many tiles. Without it, places are only slower. */
bool shdi_camera_index_reserve(struct store *store, size_t tiles);

/* Files the cameras that have changed cell, if there is an index. A step does, so that no place has
 * to. */
void shdi_camera_index_update(struct store *store);

/* Lists the cameras in reach, in no set order, in store->reached. False if memory runs out. */
bool shdi_reach_all(struct store *store, const struct region *region);

#endif
