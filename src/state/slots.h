/* The slots of cameras. A free slot holds defaults, but for its generation. */
#ifndef SHDI_STATE_SLOTS_H
#define SHDI_STATE_SLOTS_H

#include "state/tiles.h"

/* Room for `count` more cameras, in the lowest free slots; and then one of them. */
bool shdi_slots_reserve(struct store *store, size_t count);
shd_camera shdi_slot_take(struct store *store, uint32_t tags, uint32_t seed);

/* Frees a camera's slot, and forgets its plays, its entries and its events. */
void shdi_slot_free(struct store *store, struct tile *tile, uint32_t lane);

/* Works out which of a tile's slots are in use, after its generations have been written. */
void shdi_tile_recount(struct store *store, struct tile *tile);

/* Releases a tile with everything in it. */
void shdi_tile_release(struct store *store, struct tile *tile);

#endif
