#include "state/slots.h"

#include "state/entries.h"
#include "state/pools.h"

static uint32_t count_bits(const uint64_t bits[TILE_WORDS]) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < TILE_WORDS; word++) count += bit_count(bits[word]);
    return count;
}

/* The first clear bit from `index` on. There is one. */
static uint32_t next_clear(const uint64_t *bits, uint32_t index) {
    while (!(~bits[index / 64] >> index % 64)) index = (index / 64 + 1) * 64;
    return index + lowest_bit(~bits[index / 64] >> index % 64);
}

bool shdi_slots_reserve(struct store *store, size_t count) {
    for (uint32_t index = 0; count; index++) {
        index = next_clear(store->full_tiles, index);
        uint32_t live =
            index < store->tiles.count ? count_bits(store->tiles.items[index]->in_use) : 0;
        uint32_t adding = (uint32_t)MIN(count, TILE - live);
        if (!shdi_tile_reserve(store, index, live + adding)) return false;
        count -= adding;
    }
    return true;
}

/* Call after changing tile->in_use. */
static void note_use(struct store *store, struct tile *tile) {
    uint64_t all = UINT64_MAX;
    tile->lanes = 0;
    for (uint32_t word = 0; word < TILE_WORDS; word++) {
        all &= tile->in_use[word];
        if (tile->in_use[word]) tile->lanes = 64 * word + highest_bit(tile->in_use[word]) + 1;
    }
    (all == UINT64_MAX ? set_bit : clear_bit)(store->full_tiles, tile->index);
    if (tile->lanes) store->tiles_in_use = MAX(store->tiles_in_use, tile->index + 1);
    while (store->tiles_in_use && !store->tiles.items[store->tiles_in_use - 1]->lanes)
        store->tiles_in_use--;
    note_moves(store, tile);
}

shd_camera shdi_slot_take(struct store *store, uint32_t tags, uint32_t seed) {
    struct tile *tile = store->tiles.items[next_clear(store->full_tiles, 0)];
    const struct identity *identity = &tile->cameras.identity;
    uint32_t lane = next_clear(tile->in_use, 0);
    identity->generation[lane]++;
    identity->status[lane] = CAMERA_NEW;
    identity->tags[lane] = tags;
    identity->seed[lane] = seed;
    set_bit(tile->in_use, lane);
    set_bit(tile->strayed, lane);
    note_use(store, tile);
    store->camera_count++;
    return camera_at(tile, lane);
}

void shdi_slot_free(struct store *store, struct tile *tile, uint32_t lane) {
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane) shdi_pool_remove(tile, pool, row);
    shdi_entries_forget(tile, lane);
    for (uint32_t *link = &tile->cameras.chains.events[lane]; *link;)
        CHAIN_REMOVE(tile->events, link);
    uint32_t generation = camera_at(tile, lane).generation;
    shdi_table_reset_row(&tile->cameras.table, lane);
    tile->cameras.identity.generation[lane] = generation + 1;
    clear_bit(tile->in_use, lane);
    note_use(store, tile);
    store->camera_count--;
}

void shdi_tile_recount(struct store *store, struct tile *tile) {
    store->camera_count -= count_bits(tile->in_use);
    memset(tile->in_use, 0, sizeof tile->in_use);
    for (uint32_t lane = 0; lane < tile->cameras.table.count; lane++)
        tile->in_use[lane / 64] |= (uint64_t)(tile->cameras.identity.generation[lane] % 2)
                                   << lane % 64;
    store->camera_count += count_bits(tile->in_use);
    memcpy(tile->strayed, tile->in_use, sizeof tile->strayed);
    note_use(store, tile);
}

void shdi_tile_release(struct store *store, struct tile *tile) {
    struct allocator *allocator = &store->allocator;
    FOR_POOLS (pool, tile) shdi_pool_release(allocator, pool);
    LIST_RELEASE(allocator, tile->pools);
    LIST_RELEASE(allocator, tile->events);
    LIST_RELEASE(allocator, tile->entries);
    shdi_release(allocator, tile->cameras.table.block, tile->cameras.table.block_size);
    shdi_release(allocator, tile, sizeof *tile);
}
