#include "state/camera_index.h"

#include "state/cells.h"
#include "state/reach.h"

enum { FEW_TILES = 4 }; /* A search of this many is as quick as one of cells. */

void shdi_locate(const struct store *store, struct tile *tile) {
    const struct camera_index *index = &store->camera_index;
    if (SHORTCUT(tile->is_located)) return;
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    tile->bounds = store->backend->locate(&cameras);
    tile->is_located = true;
    if (tile->index < index->tiles)
        store->backend->find_strayed(&cameras, index->hashes.items + (size_t)tile->index * TILE,
                                     index->level, tile->strayed);
}

static bool overlap(const struct bounds *a, const struct bounds *b) {
    bool apart = false;
    for (size_t axis = 0; axis < 3; axis++)
        apart |= (a->low[axis] > b->high[axis]) | (b->low[axis] > a->high[axis]);
    return !apart;
}

static bool list_if_reached(struct store *store, const struct region *region,
                            const struct tile *tile, uint32_t lane) {
    struct reached reached = shdi_reach(region, tile, lane);
    if (!LIST_RESERVE(&store->allocator, store->reached, store->reached.count + 1)) return false;
    if (reached.weight > 0) store->reached.items[store->reached.count++] = reached;
    return true;
}

/* Looks at the box of each tile, and at the cameras of those that overlap. */
static bool reach_by_tiles(struct store *store, const struct region *region,
                           const struct bounds *box) {
    size_t searched = 0;
    FOR_TILES_IN_USE (tile, store) {
        if (!tile->lanes) continue;
        shdi_locate(store, tile);
        if (!overlap(&tile->bounds, box)) continue;
        struct camera_lanes cameras = camera_lanes(store, tile, NULL);
        uint64_t lanes[TILE_WORDS] = {0};
        store->backend->find_within(&cameras, box, lanes);
        searched++;
        FOR_LANES (lane, lanes)
            if (!list_if_reached(store, region, tile, lane)) return false;
    }
    size_t work = searched * TILE / 8;
    if (searched > FEW_TILES && work > store->reached.count) store->camera_index.wasted += work;
    return true;
}

bool shdi_camera_index_reserve(struct store *store, size_t tiles) {
    struct camera_index *index = &store->camera_index;
    return tiles <= FEW_TILES || (LIST_RESERVE(&store->allocator, index->hashes, tiles * TILE) &&
                                  LIST_RESERVE(&store->allocator, index->links, 2 * tiles * TILE));
}

/* The link that heads a bucket's ring of slots. */
static uint32_t head_of(const struct camera_index *index, uint32_t hash) {
    return index->tiles * TILE + (hash & (index->buckets - 1));
}

/* A slot that falls free stays where it is, since nothing reaches it. */
static void file_strayed(struct camera_index *index, struct tile *tile) {
    struct ring_link *links = index->links.items;
    FOR_LANES (lane, tile->strayed) {
        uint32_t slot = tile->index * TILE + lane;
        uint32_t hash = hash_at(vec3_at(tile->cameras.identity.location, lane), index->level);
        uint32_t head = head_of(index, hash);
        links[links[slot].before].after = links[slot].after;
        links[links[slot].after].before = links[slot].before;
        links[slot] = (struct ring_link){head, links[head].after};
        links[links[head].after].before = slot;
        links[head].after = slot;
        index->hashes.items[slot] = hash;
    }
    memset(tile->strayed, 0, sizeof tile->strayed);
}

/* It begins empty, with every camera strayed. */
static void start_index(struct store *store, uint32_t level) {
    struct camera_index *index = &store->camera_index;
    index->tiles = 0;
    index->wasted = 0;
    if (!shdi_camera_index_reserve(store, store->tiles.count)) return;
    index->tiles = store->tiles.count;
    index->buckets = TILE << highest_bit(index->tiles);
    index->level = level;
    index->is_current = false;
    for (uint32_t link = 0; link < index->tiles * TILE + index->buckets; link++)
        index->links.items[link] = (struct ring_link){link, link};
    FOR_TILES (tile, store) memcpy(tile->strayed, tile->in_use, sizeof tile->strayed);
}

void shdi_camera_index_update(struct store *store) {
    struct camera_index *index = &store->camera_index;
    if (index->tiles < store->tiles_in_use) index->tiles = 0;
    if (!index->tiles || index->is_current) return;
    FOR_TILES_IN_USE (tile, store) {
        if (tile->lanes) shdi_locate(store, tile);
        file_strayed(index, tile);
    }
    index->is_current = true;
}

static bool reach_by_cells(struct store *store, const struct region *region, uint32_t *hashes,
                           uint32_t count) {
    struct camera_index *index = &store->camera_index;
    const struct ring_link *links = index->links.items;
    size_t looked_at = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t head = hashes[i] = head_of(index, hashes[i]);
        bool is_new = true;
        for (uint32_t before = 0; before < i; before++) is_new &= hashes[before] != head;
        for (uint32_t slot = links[head].after; is_new && slot != head; slot = links[slot].after) {
            if (!list_if_reached(store, region, tile_of(store, slot), slot % TILE)) return false;
            looked_at++;
        }
    }
    if (looked_at > TILE + 8 * (size_t)store->reached.count) index->wasted += looked_at;
    return true;
}

/* The index is made, or made again at another level, once searching has wasted what that costs. */
bool shdi_reach_all(struct store *store, const struct region *region) {
    struct camera_index *index = &store->camera_index;
    struct bounds box = shdi_bounds_of(region);
    store->reached.count = 0;
    if (SHORTCUT(store->tiles.count > FEW_TILES && index->wasted > store->camera_count / 2))
        start_index(store, level_of(&box));
    shdi_camera_index_update(store);
    uint32_t hashes[MOST_CELLS];
    uint32_t count = index->tiles ? cells_of(&box, index->level, hashes) : 0;
    return count ? reach_by_cells(store, region, hashes, count)
                 : reach_by_tiles(store, region, &box);
}
