#include "state/volume_index.h"

#include "simd/maths.h"
#include "state/reach.h"

/* A volume is listed in each cell that it comes within MARGIN cells of, so that a camera beside a
 * wall still has some clearance. It takes the finest level at which that is SPAN cells or fewer on
 * each axis. */
enum { SPAN = 3, MOST_CELLS = SPAN * SPAN * SPAN, BUCKETS_A_VOLUME = 32 };
#define MARGIN 0.25f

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

/* A location in the cells of a level, which are 2^level units wide and centred on whole numbers. */
static float in_cells(float location, uint32_t level) {
    return v_clamp(location * v_from_bits((127 - level) << 23), -1e6f, 1e6f);
}

static uint32_t bucket_of(const uint32_t cell[3], uint32_t level, uint32_t mask) {
    uint32_t sum = cell[0] * 0x9e3779b1u + cell[1] * 0x85ebca77u + cell[2] * 0xc2b2ae3du;
    return (sum + level * 0x27d4eb2fu) >> 14 & mask;
}

/* The cells from `low` to before `end` that list a box. False if they are too many. */
static bool cells_of(const struct bounds *box, uint32_t level, uint32_t low[3], uint32_t end[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        low[axis] = v_to_int(v_round(in_cells(box->low[axis], level) - MARGIN));
        end[axis] = v_to_int(v_round(in_cells(box->high[axis], level) + MARGIN)) + 1;
        if (end[axis] - low[axis] > SPAN) return false;
    }
    return true;
}

/* Lists the bucket of each of a box's cells, notes its level, and returns how many. */
static uint32_t buckets_of(struct volume_index *index, const struct bounds *box,
                           uint32_t buckets[MOST_CELLS]) {
    uint32_t level = 0;
    uint32_t low[3], end[3];
    while (!cells_of(box, level, low, end)) level++;
    index->levels |= (uint64_t)1 << level;
    uint32_t count = 0;
    for (uint32_t x = low[0]; x != end[0]; x++)
        for (uint32_t y = low[1]; y != end[1]; y++)
            for (uint32_t z = low[2]; z != end[2]; z++)
                buckets[count++] = bucket_of((uint32_t[]){x, y, z}, level, index->mask);
    return count;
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
            uint32_t buckets[MOST_CELLS];
            for (uint32_t i = buckets_of(index, &index->bounds.items[slot], buckets); i-- > 0;) {
                if (filling) {
                    index->slots.items[--starts[buckets[i]]] = (uint16_t)slot;
                } else {
                    starts[buckets[i]]++;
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
        uint32_t cell[3];
        float off_centre = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            float x = in_cells(at[axis], level);
            cell[axis] = v_to_int(v_round(x));
            off_centre = v_max(off_centre, v_abs(x - v_round(x)));
        }
        clearance =
            v_min(clearance, (0.5f + MARGIN / 2 - off_centre) * v_from_bits((127 + level) << 23));
        const uint32_t *start = &index->starts.items[bucket_of(cell, level, index->mask)];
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
