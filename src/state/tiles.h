/* Tiles, and the parts of the cameras in them. */
#ifndef SHDI_STATE_TILES_H
#define SHDI_STATE_TILES_H

#include "state/store.h"

/* Makes sure that tile `index` and those before it exist, and that it has room for `lanes`. */
bool shdi_tile_reserve(struct store *store, uint32_t index, uint32_t lanes);

/* Adds a part, and any other that the kernels expect beside it. */
bool shdi_tile_add_part(struct store *store, struct tile *tile, uint32_t part);

static inline bool need_part(struct store *store, struct tile *tile, uint32_t part) {
    return has_part(&tile->cameras, part) || shdi_tile_add_part(store, tile, part);
}

/* The parts that characters with these flags are kept in. */
bool shdi_need_character(struct store *store, struct tile *tile, uint32_t flags);

#endif
