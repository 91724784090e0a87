#include "store/reach.h"

#include "kernels/cells.h"

void shdi_find_cells(const struct store *store, struct tile *tile) {
    const struct table *cameras = &tile->cameras;
    if (table_has(cameras, SHOT))
        find_cells(store->setting.space, doubles(cameras, SHOT_TOLD, 0), cameras->capacity,
                   cameras->count, words(cameras, SHOT, SHOT_CELL));
    if (table_has(cameras, WHEREABOUTS))
        find_cells(store->setting.space, doubles(cameras, WHEREABOUTS, 0), cameras->capacity,
                   cameras->count, words(cameras, WHEREABOUTS, CHARACTER_CELL));
}

static struct cell_box box_around(const struct store *store, const struct region *region) {
    const float *half = region->half_size;
    double size = region->is_box ? half[0] + half[1] + half[2] : region->radius;
    return cells_around(store->setting.space, region->position,
                        (size + region->blend) * 1.001 + 2 * TINY);
}

/* Fills in only their slots, and fetches what the rest will be worked out from. */
static uint32_t list_tile(const struct store *store, const struct tile *tile, struct cell_box box,
                          struct reached *reached) {
    struct lanes cameras = camera_lanes(store, tile, NULL, store->scratch);
    uint32_t *lanes = store->scratch->index,
             count = store->backend->list_nearby(&cameras, box, lanes);
    for (uint32_t i = 0; i < count; i++) {
        size_t part = listener_part(&tile->cameras, lanes[i]);
        reached[i].slot = tile->index * TILE + lanes[i];
        for (size_t axis = 0; axis < 3 && table_has(&tile->cameras, part); axis++)
            prefetch((uintptr_t)(doubles(&tile->cameras, part, 2 * axis) + lanes[i]));
        prefetch((uintptr_t)(own_column(tile, TAGS) + lanes[i]));
        fetch_lane(tile, lanes[i]);
    }
    return count;
}

/* Of up to TILE cameras that are near, keeps those that are reached. `kept` is not past `near`. */
static uint32_t weigh(const struct store *store, const struct region *region,
                      const struct reached *near, uint32_t count, struct reached *kept) {
    scratch_row *rows = store->scratch->sum;
    for (uint32_t i = 0; i < count; i++) {
        const struct table *cameras = &store->tiles.items[near[i].slot / TILE]->cameras;
        size_t lane = near[i].slot % TILE, part = listener_part(cameras, lane);
        const double *x = table_has(cameras, part) ? doubles(cameras, part, 0) + lane : NULL;
        for (size_t axis = 0; axis < 3; axis++)
            rows[REACH_OFFSET + axis][i] =
                (float)((x ? x[axis * cameras->capacity] : 0) - region->position[axis]);
    }
    for (uint32_t i = count; i % PADDING; i++)
        for (size_t axis = 0; axis < 3; axis++) rows[REACH_OFFSET + axis][i] = 0;
    store->backend->weigh(store->scratch, region, count);
    uint32_t reached = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = near[i].slot,
                 tags = own_column(store->tiles.items[slot / TILE], TAGS)[slot % TILE];
        kept[reached] = (struct reached){
            slot,
            rows[REACH_WEIGHT][i],
            rows[REACH_OUTSIDE][i],
            {rows[REACH_OFFSET][i], rows[REACH_OFFSET + 1][i], rows[REACH_OFFSET + 2][i]}};
        reached += (rows[REACH_WEIGHT][i] > 0) &
                   ((tags & region->tags) != 0); /* a free slot has no tags */
    }
    return reached;
}

uint32_t shdi_reach_tile(const struct store *store, const struct tile *tile,
                         const struct region *region, struct reached reached[TILE]) {
    return weigh(store, region, reached, list_tile(store, tile, box_around(store, region), reached),
                 reached);
}

static void fetch_column(const struct table *cameras, size_t part, size_t column) {
    if (table_has(cameras, part))
        prefetch_bytes(words(cameras, part, column), cameras->count * sizeof(uint32_t));
}

static void fetch_cells(const struct store *store, uint32_t index) {
    if (index == store->tile_count) return;
    const struct table *cameras = &store->tiles.items[index]->cameras;
    fetch_column(cameras, SHOT, SHOT_CELL);
    fetch_column(cameras, WHEREABOUTS, CHARACTER_CELL);
    if (table_has(cameras, WHEREABOUTS)) fetch_column(cameras, CHARACTER, CHARACTER_FLAGS);
    fetch_tiles(store->tiles.items + index, store->tile_count - index);
}

bool shdi_reach_all(struct store *store, const struct region *region) {
    struct cell_box box = box_around(store, region);
    uint32_t near = 0;
    for (uint32_t t = 0; t < store->tile_count; t++) {
        const struct tile *tile = store->tiles.items[t];
        if (!LIST_RESERVE(&store->allocator, store->reached, near + tile->cameras.count))
            return false;
        fetch_cells(store, t + 1);
        near += list_tile(store, tile, box, store->reached.items + near);
    }
    struct reached *all = store->reached.items;
    store->reached.count = 0;
    for (uint32_t first = 0; first < near; first += TILE)
        store->reached.count +=
            weigh(store, region, all + first, MIN(near - first, TILE), all + store->reached.count);
    return true;
}
