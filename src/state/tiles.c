#include "state/tiles.h"

#include "state/workers.h"

static bool add_tile(struct store *store) {
    struct allocator *allocator = &store->allocator;
    uint32_t count = store->tiles.count + 1;
    if (!LIST_RESERVE(allocator, store->tiles, count) ||
        !LIST_RESERVE(allocator, store->batch_tiles, count) ||
        !LIST_RESERVE(allocator, store->sampled_tiles, count))
        return false;
    struct tile *tile = shdi_allocate(allocator, sizeof *tile);
    if (!tile) return false;
    shdi_table_init(&tile->cameras.table, &store->schema.schema, &tile->cameras);
    tile->index = store->tiles.count;
    store->tiles.items[store->tiles.count++] = tile;
    return true;
}

bool shdi_tile_reserve(struct store *store, uint32_t index, uint32_t lanes) {
    while (store->tiles.count <= index)
        if (!add_tile(store)) return false;
    struct table *table = &store->tiles.items[index]->cameras.table;
    if (lanes <= table->count) return true;
    uint32_t rows = MIN(MAX(padded(lanes), 2 * table->count), TILE);
    uint64_t parts[MOST_PARTS / 64];
    memcpy(parts, table->parts, sizeof parts);
    set_bit(parts, PART_CAMERA);
    if (!shdi_scratch_reserve(store, rows, 0, 0) ||
        !shdi_table_grow(table, &store->allocator, rows, parts))
        return false;
    table->count = rows;
    return true;
}

bool shdi_tile_add_part(struct store *store, struct tile *tile, uint32_t part) {
    struct table *table = &tile->cameras.table;
    uint64_t parts[MOST_PARTS / 64];
    memcpy(parts, table->parts, sizeof parts);
    set_bit(parts, part);
    if (part == PART_CLOCK || part == PART_PROFILE) {
        store->workers.has_passes = true;
        if (!shdi_scratch_reserve(store, 0, 0, 0)) return false;
    }
    store->has_carries |= part == PART_CARRY;
    if (part == PART_SUBJECT) set_bit(parts, PART_SHOT);
    if (part == PART_DELAYED_ACTION) set_bit(parts, PART_AIM);
    if (part == PART_CHARACTER) set_bit(parts, PART_STRIDE);
    if (part == PART_STRIDE) set_bit(parts, PART_CHARACTER);
    if (part > PART_COMFORT) set_bit(parts, PART_COMFORT);
    store->has_rumble |= part == PART_RUMBLE || part == PART_RUMBLE_SLIDER;
    if (part == PART_RUMBLE_SLIDER) set_bit(parts, PART_RUMBLE);
    return shdi_table_grow(table, &store->allocator, table->count, parts);
}

bool shdi_need_character(struct store *store, struct tile *tile, uint32_t flags) {
    return need_part(store, tile, PART_CHARACTER) &&
           (!(flags & SHD_CHARACTER_HAS_POSITION) || need_part(store, tile, PART_PLACEMENT)) &&
           (!(flags & SHD_CHARACTER_HAS_HEADING) || need_part(store, tile, PART_HEADING));
}
