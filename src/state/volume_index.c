#include "state/volume_index.h"

#include "state/cells.h"
#include "state/reach.h"

enum { BUCKETS_A_VOLUME = 16 };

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

/* It is a counting sort: the first pass finds where each bucket ends, and the second fills each one
 * from its end. */
void shdi_volumes_index(struct store *store) {
    struct volume_index *index = &store->volume_index;
    if (!index->is_stale) return;
    index->is_stale = false;
    index->version++;
    index->levels = 0;
    if (!store->volumes.count) return;
    uint32_t *starts = index->starts.items;
    index->mask = buckets_for(store->volumes.count) - 1;
    memset(starts, 0, (index->mask + 2) * sizeof *starts);
    for (int filling = 0; filling < 2; filling++) {
        for (uint32_t slot = 0; slot < store->volumes.count; slot++) {
            const struct volume *volume = &store->volumes.items[slot];
            if (volume->generation % 2 == 0) continue;
            if (!filling) index->bounds.items[slot] = shdi_bounds_of(&volume->region);
            uint32_t level = level_of(&index->bounds.items[slot]);
            uint32_t hashes[MOST_CELLS];
            index->levels |= (uint64_t)1 << level;
            for (uint32_t i = cells_of(&index->bounds.items[slot], level, hashes); i-- > 0;) {
                if (filling) {
                    index->slots.items[--starts[hashes[i] & index->mask]] = (uint16_t)slot;
                } else {
                    starts[hashes[i] & index->mask]++;
                }
            }
        }
        for (uint32_t bucket = 0; !filling && bucket <= index->mask; bucket++)
            starts[bucket + 1] += starts[bucket];
    }
}

void shdi_cameras_near_volumes(const struct store *store, struct tile *tile,
                               uint64_t lanes[TILE_WORDS]) {
    const struct volume_index *index = &store->volume_index;
    float *clearance = tile->cameras.identity.clearance;
    if (!index->levels) return;
    if (!SHORTCUT(tile->volumes_version == index->version))
        memset(clearance, 0, tile->cameras.table.count * sizeof *clearance);
    tile->volumes_version = index->version;
    store->backend->find_at_most(clearance, tile->lanes, 0, lanes);
}

/* How far a location is outside a box, along the axis on which that is most. */
static float gap_to(const struct bounds *box, const float at[3]) {
    float gap = 0;
    for (size_t axis = 0; axis < 3; axis++)
        gap = v_max(gap, v_max(box->low[axis] - at[axis], at[axis] - box->high[axis]));
    return gap;
}

/* A camera is clear up to the nearest volume of its cells, or else to a little past their nearest
 * wall: half of the margin, since rounding may take the rest. */
void shdi_volumes_near_camera(const struct store *store, struct tile *tile, uint32_t lane,
                              struct volume_set *volumes) {
    const struct volume_index *index = &store->volume_index;
    const struct identity *identity = &tile->cameras.identity;
    if (identity->clearance[lane] > 0) return;
    float at[3] = {identity->location[0][lane], identity->location[1][lane],
                   identity->location[2][lane]};
    float clearance = FOREVER;
    FOR_EACH_BIT (bit, index->levels) {
        uint32_t level = (uint32_t)bit;
        float off_centre = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            float x = in_cells(at[axis], level);
            off_centre = v_max(off_centre, v_abs(x - v_round(x)));
        }
        clearance = v_min(clearance,
                          (0.5f + GRID_MARGIN / 2 - off_centre) * v_from_bits((127 + level) << 23));
        const uint32_t *start = &index->starts.items[hash_at(vec3_splat(at), level) & index->mask];
        for (uint32_t i = start[0]; i < start[1]; i++) {
            uint32_t slot = index->slots.items[i];
            if (is_in_set(volumes, slot)) continue;
            float gap = gap_to(&index->bounds.items[slot], at);
            clearance = v_min(clearance, gap);
            if (gap < TINY) add_to_set(volumes, slot);
        }
    }
    identity->clearance[lane] = v_flush_tiny(clearance);
}
