#include "state/reach.h"

#include "simd/geometry.h"
#include "state/grid.h"

static quat rotation_of(const struct region *region) {
    return (quat){vec3_splat(region->rotation), region->rotation[3]};
}

/* It is 0 inside the shape. */
static float distance_outside(const struct region *region, vec3 offset) {
    if (!region->is_box) return v_max(vec3_length(offset) - region->radius, 0);
    vec3 own = quat_rotate(quat_inverse(rotation_of(region)), offset);
    vec3 past =
        vec3_sub((vec3){v_abs(own.x), v_abs(own.y), v_abs(own.z)}, vec3_splat(region->half_size));
    return vec3_length(
        vec3_flush_tiny((vec3){v_max(past.x, 0), v_max(past.y, 0), v_max(past.z, 0)}));
}

struct reached shdi_reach(const struct region *region, const struct tile *tile, uint32_t lane) {
    struct reached reached = {.slot = tile->index * TILE + lane};
    for (size_t axis = 0; axis < 3; axis++)
        reached.offset[axis] =
            flush_tiny((float)(position_of(&tile->cameras, lane, axis) - region->position[axis]));
    reached.outside = distance_outside(region, vec3_splat(reached.offset));
    float left = 1 - v_progress(reached.outside, region->blend);
    if (!(tile->cameras.identity.tags[lane] & region->tags))
        return reached; /* A free slot has none. */
    if (reached.outside <= 0) {
        reached.weight = 1;
    } else if (left > 0) {
        reached.weight = flush_tiny(
            region->falloff == 1 ? left
                                 : v_exp2(v_max(region->falloff * v_log2(v_max(left, TINY)), -40)));
    }
    return reached;
}

struct bounds shdi_bounds_of(const struct region *region) {
    const float *half = region->half_size;
    struct bounds bounds;
    for (size_t axis = 0; axis < 3; axis++) {
        vec3 along =
            quat_rotate(quat_inverse(rotation_of(region)), (vec3){axis == 0, axis == 1, axis == 2});
        double size = region->radius;
        if (region->is_box)
            size = (fabs(along.x) + 1e-4) * half[0] + (fabs(along.y) + 1e-4) * half[1] +
                   (fabs(along.z) + 1e-4) * half[2];
        size = SHORTCUT(true) ? (size + region->blend) * 1.001 + 4 * TINY : 4 * FARTHEST;
        bounds.low[axis] = (float)(region->position[axis] - size);
        bounds.high[axis] = (float)(region->position[axis] + size);
    }
    return bounds;
}

void shdi_locate(const struct store *store, struct tile *tile) {
    if (SHORTCUT(tile->is_located)) return;
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    tile->bounds = store->backend->locate(&cameras);
    tile->is_located = true;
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
    FOR_TILES_IN_USE (tile, store) {
        if (!tile->lanes) continue;
        shdi_locate(store, tile);
        store->camera_index.searched++;
        if (!overlap(&tile->bounds, box)) continue;
        struct camera_lanes cameras = camera_lanes(store, tile, NULL);
        uint64_t lanes[TILE_WORDS] = {0};
        store->backend->find_within(&cameras, box, lanes);
        store->camera_index.searched += tile->lanes / 8;
        FOR_LANES (lane, lanes)
            if (!list_if_reached(store, region, tile, lane)) return false;
    }
    return true;
}

bool shdi_camera_index_reserve(struct store *store, size_t tiles) {
    return tiles < 2 ||
           LIST_RESERVE(&store->allocator, store->camera_index.links, 2 * tiles * TILE);
}

/* The links are the head of each bucket's chain, and then the next for each slot. */
static void index_cameras(struct store *store, uint32_t level) {
    struct camera_index *index = &store->camera_index;
    if (!shdi_camera_index_reserve(store, store->tiles.count)) return;
    index->buckets = TILE << highest_bit(store->tiles.count);
    index->level = level;
    index->searched = 0;
    uint32_t *links = memset(index->links.items, 0, index->buckets * sizeof *links);
    FOR_TILES (tile, store) {
        if (tile->lanes) shdi_locate(store, tile);
        FOR_LANES (lane, tile->in_use) {
            float *const *at = tile->cameras.identity.location;
            uint32_t hash = hash_at((float[]){at[0][lane], at[1][lane], at[2][lane]}, level);
            uint32_t slot = tile->index * TILE + lane;
            links[index->buckets + slot] = links[hash & (index->buckets - 1)];
            links[hash & (index->buckets - 1)] = index->buckets + slot;
        }
    }
}

static bool reach_by_cells(struct store *store, const struct region *region, uint32_t *hashes,
                           uint32_t count) {
    struct camera_index *index = &store->camera_index;
    for (uint32_t i = 0; i < count; i++) {
        hashes[i] &= index->buckets - 1;
        bool is_new = true;
        for (uint32_t before = 0; before < i; before++) is_new &= hashes[before] != hashes[i];
        if (!is_new) continue;
        for (uint32_t link = index->links.items[hashes[i]]; link; link = index->links.items[link]) {
            uint32_t slot = link - index->buckets;
            index->searched++;
            if (!list_if_reached(store, region, tile_of(store, slot), slot % TILE)) return false;
        }
    }
    index->searched -= store->reached.count;
    return true;
}

/* Tiles are quick to search while neighbours in space share them. Where they do not, the cameras
 * are sorted into cells as soon as searching has cost what that does. */
bool shdi_reach_all(struct store *store, const struct region *region) {
    struct camera_index *index = &store->camera_index;
    struct bounds box = shdi_bounds_of(region);
    store->reached.count = 0;
    if (SHORTCUT(store->tiles.count > 1 && index->searched > store->camera_count / 2))
        index_cameras(store, level_of(&box));
    uint32_t hashes[MOST_CELLS];
    uint32_t count = index->buckets ? cells_of(&box, index->level, hashes) : 0;
    return count ? reach_by_cells(store, region, hashes, count)
                 : reach_by_tiles(store, region, &box);
}
