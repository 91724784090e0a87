/* Tiles, and the cameras in them. */
#ifndef SHDI_STORE_TILES_H
#define SHDI_STORE_TILES_H

#include "store/store.h"

static inline struct tile *tile_of(const struct store *store, shd_camera camera) {
    return store->tiles.items[camera.slot / TILE];
}

static inline uint32_t lane_of(shd_camera camera) { return camera.slot % TILE; }

/* CAMERA is every tile's first part, so its columns need no looking up. */
static inline uint32_t *own_column(const struct tile *tile, size_t column) {
    return tile->cameras.words + column * tile->cameras.capacity;
}

static inline shd_camera camera_at(const struct tile *tile, uint32_t lane) {
    return (shd_camera){tile->index * TILE + lane, tile->lanes[lane].generation};
}

static inline bool lane_is_live(const struct tile *tile, uint32_t lane) {
    return tile->lanes[lane].generation % 2;
}

static inline bool camera_is_live(const struct store *store, shd_camera camera) {
    return camera.slot / TILE < store->tile_count && camera.generation % 2 &&
           tile_of(store, camera)->lanes[lane_of(camera)].generation == camera.generation;
}

static inline bool is_disabled(const struct tile *tile, uint32_t lane) {
    return tile->lanes[lane].disabled;
}

/* Call after changing a camera's GENERATION or CAMERA_DISABLED. */
static inline void note_lane(struct tile *tile, uint32_t lane) {
    tile->lanes[lane].generation = own_column(tile, GENERATION)[lane];
    tile->lanes[lane].disabled = own_column(tile, STATUS)[lane] & CAMERA_DISABLED;
}

/* Fetches what starting a play will read of a camera. */
static inline void fetch_lane(const struct tile *tile, uint32_t lane) {
    prefetch((uintptr_t)&tile->lanes[lane]), prefetch((uintptr_t)&tile->plays[lane]);
}

/* Makes sure that tile `index` and those before it exist, and that it has room for `lanes`. */
bool shdi_tile_reserve(struct store *store, uint32_t index, uint32_t lanes);
void shdi_tile_release(struct store *store, struct tile *tile);

static inline void fetch_pools(const struct tile *tile) {
    prefetch_bytes(tile->pools.items, MIN(tile->pools.count, 8) * sizeof(struct pool));
}

/* For a loop that is about to look at tiles[0]. To find a column takes two loads, of which the
 * second needs the first, so each is fetched a tile earlier than what needs it. */
static inline void fetch_tiles(struct tile *const *tiles, size_t count) {
    if (count > 2) prefetch_bytes(tiles[2], offsetof(struct tile, plays));
    if (count > 1) prefetch_bytes(tiles[1]->cameras.first, CAMERA_PARTS * sizeof(uint16_t));
}

/* A tile's cameras as the lanes of a kernel. */
static inline struct lanes camera_lanes(const struct store *store, const struct tile *tile,
                                        const struct moment *moment, struct scratch *scratch) {
    return (struct lanes){&store->setting, moment, scratch, &tile->cameras,
                          .count = tile->cameras.count};
}

shd_status shdi_add_cameras(struct store *store, const struct command *command);

/* Frees the selected cameras' slots, and forgets their plays and sheets. */
void shdi_remove_selected(struct store *store, struct tile *tile);

#endif
