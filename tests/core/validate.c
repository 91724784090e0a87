#include "validate.h"

#include "kernels/easing.h"
#include "state/entries.h"
#include "state/firings.h"
#include "state/reach.h"
#include "state/watchers.h"
#include "world/world.h"

/* Each check returns the rule that is broken, or NULL. */
#define RULE(holds, rule)                                                                          \
    do {                                                                                           \
        if (!(holds)) return rule;                                                                 \
    } while (0)
#define CHECK(call)                                                                                \
    do {                                                                                           \
        const char *broken = (call);                                                               \
        if (broken) return broken;                                                                 \
    } while (0)

/* `found` is how many nodes the chains hold. */
#define CHECK_NODES(nodes, found)                                                                  \
    CHECK(check_nodes((nodes).items, LIST_ITEM_SIZE(nodes), (nodes).capacity, (nodes).counts,      \
                      found))

static const char *check_nodes(const void *items, size_t size, uint32_t capacity,
                               struct node_counts counts, uint32_t found) {
    RULE(found == counts.live, "every live node is in one chain");
    RULE(!counts.highest || counts.highest < capacity, "nodes stay within their array");
    for (uint32_t link = counts.first_free; link && found <= counts.highest; found++)
        link = *(const uint32_t *)strided(items, size, link);
    RULE(found == counts.highest, "every other node is free");
    return NULL;
}

/* A new camera takes a free slot as it finds it. */
static const char *check_free_slot(const struct tile *tile, uint32_t lane) {
    const struct table *table = &tile->cameras.table;
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++) {
        const struct column *column = &table->schema->columns[*c];
        if (wire_id_of(column) == DERIVED || table->view[*c] == tile->cameras.identity.generation)
            continue;
        const uint64_t fallback = column->fallback.bits;
        const void *cell = strided(table->view[*c], cell_size(column), lane);
        RULE(cell_size(column) == 8 ? !memcmp(cell, &fallback, 8) : !memcmp(cell, &fallback, 4),
             "a free slot holds defaults");
    }
    return NULL;
}

static const char *check_slots(const struct store *store, const struct tile *tile,
                               uint32_t *cameras) {
    const struct identity *identity = &tile->cameras.identity;
    uint32_t live = 0;
    uint32_t lanes = 0;
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < tile->cameras.table.count; lane++) {
        bool is_live = identity->generation[lane] % 2;
        RULE(has_bit(tile->in_use, lane) == is_live, "in_use follows the generations");
        RULE(!identity->repeats[lane], "a closed batch leaves no repeats");
        if (!is_live && lane < tile->lanes + PADDING) CHECK(check_free_slot(tile, lane));
        live += is_live;
        if (is_live) lanes = lane + 1;
    }
    for (uint32_t word = 0; word < TILE_WORDS; word++) {
        RULE(!tile->marked[word] && !tile->marked_count, "a closed batch leaves no marks");
        bits += bit_count(tile->in_use[word]);
    }
    RULE(bits == live && tile->lanes == lanes, "a tile's lanes end at its last camera");
    RULE(has_bit(store->full_tiles, tile->index) == (live == TILE), "full_tiles has the full ones");
    RULE(padded(lanes) <= store->workers.lanes, "the scratch has room for every tile");
    *cameras += live;
    return NULL;
}

static const char *check_flags(const struct store *store, const struct tile *tile) {
    const struct cameras *cameras = &tile->cameras;
    RULE(!tile->is_sampled, "is_sampled is clear between calls");
    RULE(store->has_carries || !has_part(cameras, PART_CARRY), "has_carries covers every tile");
    FOR_LANES (lane, tile->in_use) {
        for (size_t axis = 0; tile->resting && axis < AXES; axis++)
            RULE(cameras->pose.axes[axis][lane] == 0, "a resting tile's poses are 0");
        for (uint32_t d = 0; tile->resting && d < store->mixer->duck_count; d++)
            RULE(cameras->ducks[d].before[lane] == 0 && cameras->ducks[d].after[lane] == 0,
                 "a resting tile's ducks are 0");
        for (size_t axis = 0; tile->is_located && axis < 3; axis++) {
            float at = (float)position_of(cameras, lane, axis);
            RULE(cameras->identity.location[axis][lane] == at, "a location is the position");
            RULE(at >= tile->bounds.low[axis] && at <= tile->bounds.high[axis],
                 "a tile's bounds hold its cameras");
        }
    }
    return NULL;
}

/* Only a volume that a camera's entries recall may be nearer than its clearance. */
static const char *check_clearances(const struct store *store, const struct tile *tile) {
    const struct volume_index *index = &store->volume_index;
    const struct identity *identity = &tile->cameras.identity;
    if (index->is_stale || tile->volumes_version != index->version) return NULL;
    FOR_LANES (lane, tile->in_use)
        for (uint32_t slot = 0; slot < store->volumes.count; slot++) {
            const struct volume *volume = &store->volumes.items[slot];
            if (volume->generation % 2 == 0 ||
                shdi_entry_get(tile, lane, ENTRY_HELD, slot, volume->shake) > 0 ||
                shdi_entry_get(tile, lane, ENTRY_INSIDE, slot, volume->generation) > 0)
                continue;
            struct bounds box = shdi_bounds_of(&volume->region);
            float gap = 0;
            for (size_t axis = 0; axis < 3; axis++) {
                float at = identity->location[axis][lane];
                gap = MAX(gap, MAX(box.low[axis] - at, at - box.high[axis]));
            }
            RULE(identity->clearance[lane] <= gap * 1.0001f, "no volume is within a clearance");
        }
    return NULL;
}

static bool entry_precedes(const struct entry *a, const struct entry *b) {
    if (a->kind != b->kind) return a->kind < b->kind;
    return a->key[0] != b->key[0] ? a->key[0] < b->key[0] : a->key[1] < b->key[1];
}

static const char *check_scales(const struct store *store, const struct tile *tile, uint32_t lane) {
    for (uint32_t group = 0; group < store->mixer->group_count; group++) {
        float product = shdi_entry_get(tile, lane, ENTRY_VOLUME_SCALE, group, 0);
        FOR_ENTRIES (entry, tile, lane, ENTRY_SCALE) {
            if (entry->key[0] == group) product = bounded_gain(product * entry->value);
        }
        RULE(tile->cameras.scales[group].target[lane] == product,
             "a scale's target is the product of its entries");
    }
    return NULL;
}

static const char *check_chains(const struct store *store, const struct tile *tile) {
    const struct chains *chains = &tile->cameras.chains;
    uint32_t counts[ENTRY_KINDS] = {0};
    uint32_t entries = 0;
    uint32_t events = 0;
    FOR_LANES (lane, tile->in_use) {
        for (size_t chain = 0; chain < COUNT_OF(chains->entries); chain++)
            FOR_CHAIN (const struct entry, entry, tile->entries, chains->entries[chain][lane]) {
                RULE(entries_of(tile, lane, entry->kind) == &chains->entries[chain][lane],
                     "an entry is in the chain for its kind");
                RULE(!entry->next || entry_precedes(entry, &tile->entries.items[entry->next]),
                     "entries are in order of key");
                RULE(entry->value != neutral_value(entry->kind), "a neutral entry is not kept");
                counts[entry->kind]++;
                entries++;
            }
        FOR_CHAIN (const struct event, event, tile->events, chains->events[lane]) events++;
        CHECK(check_scales(store, tile, lane));
    }
    RULE(!memcmp(counts, tile->entry_counts, sizeof counts), "entry_counts counts the entries");
    CHECK_NODES(tile->entries, entries);
    CHECK_NODES(tile->events, events);
    return NULL;
}

static const char *check_firings(const struct pool *pool, uint32_t row, uint32_t *firings) {
    FOR_LAYERS (layer, pool->plan) {
        if (!has_firings(layer)) continue;
        FOR_FIRINGS (firing, pool, layer, row) {
            RULE(firing->slot <
                     (firing->next ? pool->firings.items[firing->next].slot : FIRING_SLOTS),
                 "firings are in order of slot");
            RULE(firing->lane == pool->plays->play.lane[row] && firing->layer == layer->index,
                 "a firing knows its camera and its layer");
            ++*firings;
        }
    }
    return NULL;
}

/* Adds each camera's plays to `counts`. */
static const char *check_pool(const struct store *store, const struct tile *tile,
                              const struct pool *pool, uint32_t counts[TILE]) {
    RULE(pool->id == pool->plan->id &&
             shdi_version_find(store, pool->id, pool->plan->copy.hash) == pool->plan,
         "a pool's plan is one of the world's");
    RULE(pool->dense <= pool->table.count && pool->table.count <= pool->table.capacity,
         "a pool's rows fit");
    uint32_t rows = 0;
    for (uint32_t row = 0; row < padded(pool->table.count); row++) {
        bool is_hole = *flags_of(pool, row) & PLAY_HOLE;
        RULE(is_hole || row < pool->table.count, "a pool's padding is holes");
        RULE(is_hole || row >= pool->dense || pool->plays->play.lane[row] == row,
             "a dense row is on its own lane");
        rows += !is_hole;
    }
    uint32_t plays = 0;
    uint32_t cameras = 0;
    uint32_t firings = 0;
    FOR_LANES_BELOW (lane, tile->in_use, rows ? TILE : 0) {
        uint32_t least = 0;
        FOR_ROWS (row, pool, lane) {
            RULE(row >= least && !(*flags_of(pool, row) & PLAY_HOLE),
                 "the index gives a camera's plays in order of row");
            RULE(rank_of_key(pool->key) == rank_of_key(pool_key_of(tile, lane)),
                 "a play is in a pool with its camera's key");
            CHECK(check_firings(pool, row, &firings));
            cameras += !least;
            least = row + 1;
            counts[lane]++;
            plays++;
        }
    }
    RULE(plays == rows, "the index finds every play, on a live camera");
    RULE(plays == pool->play_count && cameras == pool->camera_count, "a pool's counts are right");
    RULE(!plays || !pool->idle_steps, "a pool that plays is not idle");
    CHECK_NODES(pool->firings, firings);
    return NULL;
}

static bool pool_precedes(const struct pool *a, const struct pool *b) {
    if (a->id != b->id) return a->id < b->id;
    return a->plan != b->plan ? a->plan->copy.hash < b->plan->copy.hash
                              : rank_of_key(a->key) < rank_of_key(b->key);
}

static const char *check_pools(const struct store *store, const struct tile *tile) {
    uint32_t counts[TILE] = {0};
    const struct pool *last = NULL;
    FOR_POOLS (pool, tile) {
        CHECK(check_pool(store, tile, pool, counts));
        RULE(!last || pool_precedes(last, pool), "pools are in order of shake");
        last = pool;
    }
    for (uint32_t lane = 0; lane < tile->lanes; lane++)
        RULE(tile->cameras.identity.play_count[lane] == counts[lane],
             "a camera's play_count counts its rows");
    for (uint32_t lane = 0; lane < tile->lanes; lane++)
        RULE(tile->cameras.placement.is_given[lane] ==
                 (tile->cameras.character.flags[lane] & SHD_CHARACTER_HAS_POSITION),
             "a placement has its character's flag");
    return NULL;
}

/* Every link between watchers is made from both of its ends, so the counts come in pairs. */
struct link_counts {
    uint32_t targets, watchers, shares, sources;
};

static const char *check_watchers(const struct store *store, const struct tile *tile, uint32_t lane,
                                  struct link_counts *counts) {
    shd_camera camera = camera_at(tile, lane);
    shd_camera target = watch_target(tile, lane);
    RULE(!target.generation || camera_is_live(store, target), "a watcher's target is live");
    counts->targets += target.generation != 0;
    for (uint32_t link = tile->cameras.watch.first_watcher[lane], last = 0; link;) {
        const struct tile *other = tile_of(store, link - 1);
        uint32_t at = (link - 1) % TILE;
        RULE(watch_target(other, at).slot == camera.slot &&
                 watch_target(other, at).generation == camera.generation &&
                 other->cameras.watch.siblings[0][at] == last,
             "a camera lists those that watch it");
        counts->watchers++;
        last = link;
        link = other->cameras.watch.siblings[1][at];
    }
    return NULL;
}

static const char *check_shares(const struct store *store, const struct tile *tile, uint32_t lane,
                                struct link_counts *counts) {
    shd_camera camera = camera_at(tile, lane);
    shd_camera root = camera;
    for (uint32_t depth = 0;
         watch_target(tile_of(store, root.slot), root.slot % TILE).generation;) {
        root = watch_target(tile_of(store, root.slot), root.slot % TILE);
        RULE(++depth < store->camera_count, "watchers form no cycle");
    }
    uint32_t shown = camera.slot;
    uint32_t wanted = 0;
    FOR_SHARES (share, store, tile, lane) {
        RULE(share->watcher == camera.slot && camera_is_live(store, share->source),
             "a share joins two live cameras");
        if (share->to > 0) shown = share->source.slot;
        wanted += share->to > 0;
        counts->shares++;
    }
    RULE(wanted == (tile->cameras.watch.shown[lane] != 0), "a watcher fades toward one camera");
    RULE(shown == root.slot, "a watcher shows the root of its tree");
    uint32_t last = 0;
    FOR_SHARES_OF_SOURCE (share, store, tile, lane) {
        RULE(share->source.slot == camera.slot && share->siblings[0] == last,
             "a camera lists the shares that show it");
        last = (uint32_t)(share - store->shares.items);
        counts->sources++;
    }
    return NULL;
}

static const char *check_catalog(const catalog *list) {
    for (uint32_t i = 1; i < list->count; i++)
        RULE(list->items[i - 1].id < list->items[i].id, "a catalog is in order of id");
    return NULL;
}

const char *validate(shd_world *world) {
    const struct store *store = &world->store;
    struct link_counts links = {0};
    uint32_t cameras = 0;
    uint32_t index = 0;
    for (size_t back = 1; back <= store->workers.lanes * sizeof(float); back++)
        RULE(!store->workers.scratches[store->workers.scratch_size - back],
             "the last row of the scratch is never needed");
    RULE(!store->allocator.locked, "the allocator is open between calls");
    RULE(!memcmp(store->setting.tick.now, store->setting.tick.end, sizeof store->setting.tick.now),
         "between steps, now is the end of the last");
    CHECK(check_catalog(&store->shakes));
    CHECK(check_catalog(&store->rigs));
    CHECK(check_catalog(&store->timelines));
    FOR_TILES (tile, store) {
        RULE(tile->index == index++, "a tile knows its place");
        CHECK(check_slots(store, tile, &cameras));
        CHECK(check_flags(store, tile));
        CHECK(check_chains(store, tile));
        CHECK(check_clearances(store, tile));
        RULE(tile->index + 1 == store->tiles_in_use
                 ? tile->lanes
                 : !tile->lanes || tile->index < store->tiles_in_use,
             "the tiles in use end with the last that has a camera");
        RULE(!store->camera_index.is_current || !tile->lanes || tile->is_located,
             "no camera has moved since they were indexed");
        CHECK(check_pools(store, tile));
        FOR_LANES (lane, tile->in_use) {
            CHECK(check_watchers(store, tile, lane, &links));
            CHECK(check_shares(store, tile, lane, &links));
        }
    }
    RULE(cameras == store->camera_count, "camera_count counts the cameras");
    RULE(links.targets == links.watchers, "every watcher is in its target's list");
    RULE(links.shares == links.sources, "every share is in its source's list");
    CHECK_NODES(store->shares, links.shares);
    return NULL;
}

struct copying {
    shd_world *to;
    shd_status status;
};

static void copy_definition(void *user, const struct command *command) {
    struct copying *copying = user;
    if (!copying->status) copying->status = shdi_submit(copying->to, command);
}

shd_status copy_definitions(shd_world *to, shd_world *from) {
    struct copying copying = {to, SHD_OK};
    shdi_each_definition(from, copy_definition, &copying);
    return copying.status;
}

uint32_t layouts_of(shd_world *world) {
    const struct store *store = &world->store;
    uint32_t layouts = 0;
    FOR_TILES (tile, store) {
        if (tile->lanes && tile->resting) layouts |= 1u << RESTING_TILE;
        if (tile->lanes && tile->index) layouts |= 1u << SECOND_TILE;
        FOR_POOLS (pool, tile) {
            if (!pool->play_count) continue;
            layouts |= 1u << (pool->dense ? DENSE_POOL : PACKED_POOL);
            if (pool->key.parked) layouts |= 1u << PARKED_POOL;
            if (pool->plan != plan_with_id(store, pool->id)) layouts |= 1u << OLD_VERSION;
        }
    }
    return layouts;
}
