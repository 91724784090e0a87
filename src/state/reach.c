#include "state/reach.h"

#include "kernels/search.h"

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

/* The box around all that a region reaches, with room for rounding. */
static struct bounds bounds_of(const struct region *region) {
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

bool shdi_reach_all(struct store *store, const struct region *region) {
    struct bounds box = bounds_of(region);
    store->reached.count = 0;
    FOR_TILES (tile, store) {
        if (!tile->lanes) continue;
        shdi_locate(store, tile);
        if (!overlap(&tile->bounds, &box)) continue;
        struct camera_lanes cameras = camera_lanes(store, tile, NULL);
        uint64_t lanes[TILE_WORDS] = {0};
        store->backend->find_within(&cameras, &box, lanes);
        FOR_LANES (lane, lanes) {
            struct reached reached = shdi_reach(region, tile, lane);
            if (!LIST_RESERVE(&store->allocator, store->reached, store->reached.count + 1))
                return false;
            if (reached.weight > 0) store->reached.items[store->reached.count++] = reached;
        }
    }
    return true;
}

/* A volume is entered at the finest level at which it spans this many cells or fewer on each axis.
 */
enum { SPAN = 3, MOST_CELLS = SPAN * SPAN * SPAN, BUCKETS_A_VOLUME = 64 };

static uint32_t buckets_for(uint32_t volumes) {
    return BUCKETS_A_VOLUME << highest_bit(2 * volumes - 1);
}

bool shdi_volumes_reserve(struct store *store, uint32_t count) {
    struct allocator *allocator = &store->allocator;
    struct volume_index *index = &store->volume_index;
    index->is_stale = true;
    return !count || (LIST_RESERVE(allocator, store->volumes, count) &&
                      LIST_RESERVE(allocator, index->bounds, count) &&
                      LIST_RESERVE(allocator, index->slots, count * MOST_CELLS) &&
                      LIST_RESERVE(allocator, index->starts, buckets_for(count) + 1));
}

static bool fits_level(const struct bounds *box, uint32_t level) {
    for (size_t axis = 0; axis < 3; axis++)
        if (cell_along(box->high[axis], level) - cell_along(box->low[axis], level) >= SPAN)
            return false;
    return true;
}

/* Lists the bucket of each cell that a box touches, notes its level, and returns how many. */
static uint32_t buckets_of(struct volume_grid *grid, const struct bounds *box,
                           uint32_t buckets[MOST_CELLS]) {
    uint32_t level = 0;
    while (!fits_level(box, level)) level++;
    grid->levels |= (uint64_t)1 << level;
    uint32_t low[3], end[3];
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = cell_along(box->low[axis], level);
        end[axis] = cell_along(box->high[axis], level) + 1;
    }
    uint32_t count = 0;
    for (uint32_t x = low[0]; x != end[0]; x++)
        for (uint32_t y = low[1]; y != end[1]; y++)
            for (uint32_t z = low[2]; z != end[2]; z++)
                buckets[count++] = bucket_of(x, y, z, level, grid->mask);
    return count;
}

/* It is a counting sort: the first pass finds where each bucket ends, and the second fills each one
 * from its end. */
void shdi_volumes_index(struct store *store) {
    struct volume_index *index = &store->volume_index;
    if (!index->is_stale) return;
    index->is_stale = false;
    index->grid.levels = 0;
    if (!store->volumes.count) return;
    uint32_t *starts = index->starts.items;
    index->grid = (struct volume_grid){0, buckets_for(store->volumes.count) - 1, starts};
    memset(starts, 0, (index->grid.mask + 2) * sizeof *starts);
    for (int filling = 0; filling < 2; filling++) {
        for (uint32_t slot = 0; slot < store->volumes.count; slot++) {
            if (store->volumes.items[slot].generation % 2 == 0) continue;
            if (!filling) index->bounds.items[slot] = bounds_of(&store->volumes.items[slot].region);
            uint32_t buckets[MOST_CELLS];
            for (uint32_t i = buckets_of(&index->grid, &index->bounds.items[slot], buckets);
                 i-- > 0;) {
                if (filling) {
                    index->slots.items[--starts[buckets[i]]] = (uint16_t)slot;
                } else {
                    starts[buckets[i]]++;
                }
            }
        }
        for (uint32_t bucket = 0; !filling && bucket <= index->grid.mask; bucket++)
            starts[bucket + 1] += starts[bucket];
    }
}

void shdi_cameras_near_volumes(const struct store *store, struct tile *tile,
                               uint64_t lanes[TILE_WORDS]) {
    const struct volume_index *index = &store->volume_index;
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    FOR_EACH_BIT (level, index->grid.levels) {
        uint32_t buckets[TILE];
        uint64_t found[TILE_WORDS] = {0};
        store->backend->find_in_grid(&cameras, &index->grid, (uint32_t)level, buckets, found);
        FOR_LANES_BELOW (lane, found, tile->lanes) {
            vec3 location = vec3_at(tile->cameras.identity.location, lane);
            uint64_t within = 0;
            for (uint32_t at = index->grid.starts[buckets[lane]];
                 at < index->grid.starts[buckets[lane] + 1]; at++)
                within |= is_within(&index->bounds.items[index->slots.items[at]], location) & 1;
            lanes[lane / 64] |= within << lane % 64;
        }
    }
}

void shdi_volumes_near_camera(const struct store *store, const struct tile *tile, uint32_t lane,
                              struct volume_set *volumes) {
    const struct volume_index *index = &store->volume_index;
    vec3 location = vec3_at(tile->cameras.identity.location, lane);
    FOR_EACH_BIT (level, index->grid.levels) {
        uint32_t bucket = bucket_at(location, (uint32_t)level, index->grid.mask);
        for (uint32_t at = index->grid.starts[bucket]; at < index->grid.starts[bucket + 1]; at++)
            if (is_within(&index->bounds.items[index->slots.items[at]], location))
                set_bit(volumes->words, index->slots.items[at]);
    }
}
