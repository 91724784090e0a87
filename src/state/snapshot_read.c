/* Reading the state. One walk runs twice: first to check everything and reserve all the memory, and
 * then to copy, which cannot fail. What is derived is worked out at the end. */
#include "base/hash.h"
#include "state/catalog.h"
#include "state/entries.h"
#include "state/firings.h"
#include "state/slots.h"
#include "state/snapshot.h"
#include "state/volume_index.h"
#include "state/watchers.h"

enum {
    MOST_ENTRIES = SHD_MAX_PROFILES + 1 + SHD_MAX_SCALES + SHD_MAX_EVENT_SHAKES +
                   2 * SHD_MAX_GROUPS + 2 * SHD_MAX_VOLUMES
};

struct restore {
    struct store *store;
    struct reader reader;
    bool copying;
    uint32_t first_kept; /* Cameras that are still there keep their parts from this one on. */
    bool keep_viewer;
    bool comforts_newcomers; /* Cameras that are not there now take the snapshot's comfort. */
    uint32_t clock_count;

    struct tile *tile;      /* That of the page in hand. */
    uint32_t first_lane;    /* Where the page starts in it. */
    uint64_t cameras;       /* The page's slots that are in use. */
    size_t entries, events; /* How many the tile has had so far. */
    size_t shares;          /* How many the world has. */
    bool has_watchers;
};

#define CHECK(r, condition, what) SOUND((r)->store, &(r)->reader, condition, what)
#define RESERVE(r, reserved) NEED(&(r)->store->error, (r)->copying || (reserved))

static bool is_within(float x, double most) { return x >= 0 && x <= most; }
static bool is_in_page(const struct restore *r, uint32_t camera) {
    return camera < PAGE && r->cameras >> camera & 1;
}

/* Takes the cells of one column. They are checked on the first walk. */
static shd_status read_cells(struct restore *r, const struct column *column, uint32_t count,
                             const void **cells) {
    *cells = read_in_place(&r->reader, count * cell_size(column));
    CHECK(r, *cells && (r->copying || shdi_cells_are_sound(*cells, count, column->type)), "value");
    return SHD_OK;
}

/* Copies a cell to each camera of the page, a run of neighbours at a time. */
static void copy_to_cameras(const struct restore *r, void *column, const unsigned char *cells,
                            size_t size) {
    for (uint64_t left = r->cameras; left;) {
        uint32_t first = lowest_bit(left);
        uint64_t past = left + ((uint64_t)1 << first); /* The carry clears the run. */
        size_t length = (past ? lowest_bit(past) : PAGE) - first;
        memcpy(strided(column, size, r->first_lane + first), cells, length * size);
        cells += length * size;
        left &= past;
    }
}

static void forget_parts(struct cameras *cameras, uint32_t lane, uint32_t first) {
    for (const uint16_t *c = cameras->table.present;
         c < cameras->table.present + cameras->table.present_count; c++) {
        const struct column *column = &cameras->table.schema->columns[*c];
        if (column->part >= first) shdi_column_reset(column, cameras->table.view[*c], lane, 1);
    }
}

static void forget_viewer(struct store *store, struct cameras *cameras, uint32_t lane,
                          uint32_t first_kept) {
    while (first_kept == PART_WATCH && cameras->watch.shown[lane])
        CHAIN_REMOVE(store->shares, &cameras->watch.shown[lane]);
    forget_parts(cameras, lane, first_kept);
}

static uint32_t union_of(const void *cells, uint32_t count) {
    uint32_t all = 0;
    for (uint32_t i = 0, word; i < count; i++) {
        memcpy(&word, strided(cells, sizeof word, i), sizeof word);
        all |= word;
    }
    return all;
}

static bool are_at_most(const void *cells, uint32_t count, uint32_t most) {
    for (uint32_t i = 0, word; i < count; i++) {
        memcpy(&word, strided(cells, sizeof word, i), sizeof word);
        if (word > most) return false;
    }
    return true;
}

/* A camera that the restore brings back has no comfort of its own to keep, and takes the
 * snapshot's. `columns` reads the page's columns again. */
static void give_comfort_to_newcomers(const struct restore *r, struct reader columns) {
    struct cameras *cameras = &r->tile->cameras;
    uint64_t newcomers = 0;
    FOR_EACH_BIT (camera, r->cameras) {
        uint32_t lane = r->first_lane + (uint32_t)camera;
        if (cameras->identity.record[lane] == cameras->identity.generation[lane]) continue;
        newcomers |= (uint64_t)1 << camera;
        forget_viewer(r->store, cameras, lane, r->first_kept);
        cameras->identity.record[lane] = cameras->identity.generation[lane];
    }
    for (uint32_t key; newcomers && (key = read_u32(&columns)) != 0;) {
        int c = shdi_schema_find(cameras->table.schema, key);
        const struct column *column = &cameras->table.schema->columns[c];
        size_t size = cell_size(column);
        const void *cells = read_in_place(&columns, bit_count(r->cameras) * size);
        if (column->part < PART_COMFORT) continue;
        FOR_EACH_BIT (camera, newcomers) {
            uint32_t index = bit_count(r->cameras & (((uint64_t)1 << camera) - 1));
            memcpy(strided(cameras->table.view[c], size, r->first_lane + camera),
                   strided(cells, size, index), size);
        }
    }
}

static shd_status read_camera_columns(struct restore *r) {
    struct store *store = r->store;
    struct reader columns = r->reader;
    struct table *table = &r->tile->cameras.table;
    uint32_t count = bit_count(r->cameras);
    for (uint32_t key, place = 0; (key = read_u32(&r->reader)) != 0;) {
        int c = table_find(table, key, &place);
        CHECK(r, c >= 0, "column");
        const struct column *column = &table->schema->columns[c];
        const void *cells;
        TRY(read_cells(r, column, count, &cells));
        CHECK(r, column->part != PART_CLOCK || are_at_most(cells, count, r->clock_count), "clock");
        bool may_be_taken = r->comforts_newcomers && column->part >= PART_COMFORT;
        if (r->keep_viewer && wire_id_of(column) >= FIRST_VIEWER_ID && !may_be_taken) continue;
        RESERVE(r, need_part(store, r->tile, column->part));
        /* A character at the origin, or with a heading of 0, has only its flag in the snapshot. */
        RESERVE(r, c != offsetof(struct cameras, character.flags) / sizeof(void *) ||
                       shdi_need_character(store, r->tile, union_of(cells, count)));
        r->has_watchers |= column->part == PART_WATCH;
        if (r->copying && column->part < r->first_kept)
            copy_to_cameras(r, table->view[c], cells, cell_size(column));
    }
    for (uint64_t name; (name = read_u64(&r->reader)) != 0;) {
        uint32_t slot;
        const void *cells;
        TRY(read_cells(r, &(struct column){.type = COLUMN_NUMBER}, count, &cells));
        TRY(shdi_value_add(&store->values, name, &slot, &store->error));
        RESERVE(r, need_part(store, r->tile, PART_VALUE + slot));
        if (r->copying)
            copy_to_cameras(r, r->tile->cameras.values[slot].number, cells, sizeof(float));
    }
    if (r->copying)
        FOR_EACH_BIT (camera, r->cameras)
            r->tile->cameras.identity.generation[r->first_lane + camera] |= 1;
    if (r->copying && r->comforts_newcomers && has_part(&r->tile->cameras, PART_COMFORT))
        give_comfort_to_newcomers(r, columns);
    return SHD_OK;
}

/* The rows of a block start at `first`, and hold defaults. */
static shd_status read_play_columns(struct restore *r, struct pool *pool, uint32_t first,
                                    uint32_t count) {
    for (uint32_t key, place = 0; (key = read_u32(&r->reader)) != 0;) {
        int c = table_find(&pool->table, key, &place);
        CHECK(r, c >= 0, "column");
        const struct column *column = &pool->plan->schema.columns[c];
        const void *cells;
        TRY(read_cells(r, column, count, &cells));
        RESERVE(r, pool_need(r->store, r->tile, pool, PART(column->part)));
        if (r->copying)
            memcpy(strided(pool->table.view[c], cell_size(column), first), cells,
                   count * cell_size(column));
    }
    for (struct wire_firing saved; read_record(&r->reader, &saved, sizeof saved);) {
        uint32_t direction = read_direction(&r->reader, &saved.slot);
        CHECK(r,
              saved.play < count && saved.layer < pool->plan->layer_count &&
                  has_firings(&pool->plan->layers[saved.layer]) && saved.slot < FIRING_SLOTS &&
                  saved.time == clamp_time(saved.time) && is_within(saved.strength, 1e6),
              "firing");
        RESERVE(r, LIST_RESERVE(&r->store->allocator, pool->firings,
                                (size_t)pool->promised.firings + 2));
        pool->promised.firings++;
        struct firing firing = {.slot = (uint8_t)saved.slot,
                                .time = split_time(saved.time),
                                .strength = saved.strength,
                                .key = saved.key,
                                .direction = direction};
        if (saved.slot >= SHD_MAX_FIRINGS) read_bytes(&r->reader, &firing.fades_at, sizeof(float));
        CHECK(r, is_within(firing.fades_at, FOREVER), "firing");
        if (r->copying)
            shdi_firing_put(pool, &pool->plan->layers[saved.layer], first + saved.play, firing);
    }
    return SHD_OK;
}

static shd_status read_block(struct restore *r, uint64_t shake) {
    struct store *store = r->store;
    struct wire_block block = {.shake = shake};
    read_bytes(&r->reader, &block.version, sizeof block - sizeof shake);
    const struct plan *plan = shdi_version_find(store, block.shake, block.version);
    const uint8_t *cameras = read_in_place(&r->reader, block.count);
    CHECK(r, plan && plan_with_id(store, block.shake), "shake");
    CHECK(r,
          cameras && block.count && block.count <= BLOCK && block.disabled <= 1 &&
              block.clock <= r->clock_count,
          "block");
    for (uint32_t i = 0; !r->copying && i < block.count; i++)
        CHECK(r, is_in_page(r, cameras[i]), "camera");

    struct pool *pool = shdi_pool_open(store, r->tile, plan,
                                       (struct pool_key){block.disabled, (uint8_t)block.clock}, 0);
    NEED(&store->error, pool);
    pool->promised.rows += block.count;
    RESERVE(r, shdi_pool_grow(store, r->tile, pool, pool->promised.rows, 0));
    struct table *table = &pool->table;
    uint32_t first = table->count;
    if (r->copying) {
        for (const uint16_t *c = table->present; c < table->present + table->present_count; c++)
            shdi_column_reset(&plan->schema.columns[*c], table->view[*c], first, block.count);
        for (uint32_t i = 0; i < block.count; i++)
            pool->plays->play.lane[first + i] = r->first_lane + cameras[i];
        table->count += block.count;
    }
    TRY(read_play_columns(r, pool, first, block.count));
    for (uint32_t i = 0; r->copying && i < block.count; i++) {
        pool->plays->play.flags[first + i] &= ~(uint32_t)PLAY_HOLE;
        r->tile->cameras.identity.play_count[r->first_lane + cameras[i]]++;
    }
    return SHD_OK;
}

static shd_status read_entries(struct restore *r) {
    uint16_t counts[PAGE] = {0};
    for (struct wire_entry saved; read_record(&r->reader, &saved, sizeof saved);) {
        uint64_t keys = is_scale(saved.kind)              ? r->store->mixer->group_count
                        : saved.kind == ENTRY_EVENT_SHAKE ? UINT64_MAX
                                                          : SHD_MAX_VOLUMES;
        CHECK(r,
              is_in_page(r, saved.camera) && ++counts[saved.camera] <= MOST_ENTRIES && saved.kind &&
                  saved.kind < ENTRY_KINDS && saved.key[0] < keys &&
                  is_within(saved.value, 1.001e6),
              "entry");
        r->entries++;
        RESERVE(r, need_part(r->store, r->tile, PART_CHAINS) &&
                       LIST_RESERVE(&r->store->allocator, r->tile->entries, r->entries + 1));
        RESERVE(r, !is_scale(saved.kind) ||
                       need_part(r->store, r->tile, PART_SCALE + (uint32_t)saved.key[0]));
        if (r->copying)
            shdi_entry_set(r->tile, r->first_lane + saved.camera, saved.kind, saved.key[0],
                           saved.key[1], saved.value);
    }
    return SHD_OK;
}

static shd_status read_events(struct restore *r) {
    struct tile *tile = r->tile;
    uint32_t latest[PAGE] = {0};
    for (struct wire_event saved; read_record(&r->reader, &saved, sizeof saved);) {
        uint32_t direction = read_direction(&r->reader, &saved.fired);
        CHECK(r,
              is_in_page(r, saved.camera) && saved.fired <= 1 &&
                  saved.time == clamp_time(saved.time) &&
                  is_within(saved.strength, SHD_MAX_STRENGTH),
              "event");
        r->events++;
        RESERVE(r, need_part(r->store, tile, PART_CHAINS) &&
                       LIST_RESERVE(&r->store->allocator, tile->events, r->events + 1));
        RESERVE(r, saved.name != r->store->built_in_events[0] ||
                       need_part(r->store, tile, PART_FOOTFALL));
        if (!r->copying) continue;
        uint32_t *link = latest[saved.camera]
                             ? &tile->events.items[latest[saved.camera]].next
                             : &tile->cameras.chains.events[r->first_lane + saved.camera];
        latest[saved.camera] = CHAIN_INSERT(
            tile->events, link,
            (&(struct event){0, saved.fired, saved.name, saved.time, saved.strength, direction}));
    }
    return SHD_OK;
}

static shd_status read_shares(struct restore *r) {
    struct store *store = r->store;
    uint32_t latest[PAGE] = {0};
    for (struct wire_share saved; read_record(&r->reader, &saved, sizeof saved);) {
        CHECK(r,
              is_in_page(r, saved.camera) && is_within(saved.from, 1.001) &&
                  is_within(saved.to, 1) && is_within(saved.length, HOUR) &&
                  is_within(saved.elapsed_before, YEAR) && is_within(saved.elapsed, YEAR),
              "watcher");
        if (r->keep_viewer) continue;
        r->shares++;
        r->has_watchers = true;
        RESERVE(r, LIST_RESERVE(&store->allocator, store->shares, r->shares + 1));
        if (!r->copying) continue;
        struct share share = {.source = saved.source,
                              .from = saved.from,
                              .to = saved.to,
                              .length = saved.length,
                              .elapsed_before = saved.elapsed_before,
                              .elapsed = saved.elapsed};
        uint32_t *link = latest[saved.camera]
                             ? &store->shares.items[latest[saved.camera]].next
                             : &r->tile->cameras.watch.shown[r->first_lane + saved.camera];
        latest[saved.camera] = CHAIN_INSERT(store->shares, link, &share);
    }
    return SHD_OK;
}

static shd_status read_pages(struct restore *r) {
    struct store *store = r->store;
    for (uint64_t next = 0;;) {
        struct wire_page page;
        read_bytes(&r->reader, &page, sizeof page);
        if (!page.cameras) return SHD_OK;
        CHECK(r, page.number >= next && page.number < SHD_MAX_CAMERAS / PAGE, "page");
        next = page.number + 1;
        uint32_t slot = (uint32_t)page.number * PAGE;
        RESERVE(r,
                shdi_tile_reserve(store, slot / TILE, slot % TILE + highest_bit(page.cameras) + 1));
        if (r->tile != tile_of(store, slot)) r->entries = r->events = 0;
        r->tile = tile_of(store, slot);
        r->first_lane = slot % TILE;
        r->cameras = page.cameras;
        TRY(read_camera_columns(r));
        for (uint64_t shake; (shake = read_u64(&r->reader)) != 0;) TRY(read_block(r, shake));
        TRY(read_entries(r));
        TRY(read_events(r));
        TRY(read_shares(r));
    }
}

static shd_status read_free_slots(struct restore *r) {
    for (uint32_t next = 0;;) {
        struct wire_free_slots run;
        read_bytes(&r->reader, &run, sizeof run);
        if (!run.count) return SHD_OK;
        CHECK(r,
              run.first >= next && run.first < SHD_MAX_CAMERAS &&
                  run.count <= SHD_MAX_CAMERAS - run.first && run.generation % 2 == 0,
              "slot");
        next = run.first + run.count;
        for (uint32_t slot = run.first, count; slot < next; slot += count) {
            count = MIN(next - slot, TILE - slot % TILE);
            RESERVE(r, shdi_tile_reserve(r->store, slot / TILE, slot % TILE + count));
            struct column same = {.type = COLUMN_BITS, .fallback.bits = run.generation};
            if (r->copying)
                shdi_column_reset(&same, tile_of(r->store, slot)->cameras.identity.generation,
                                  slot % TILE, count);
        }
    }
}

static shd_status read_volume(struct restore *r, struct volume *volume) {
    uint32_t generation = read_u32(&r->reader);
    struct wire_volume saved = {.radius = 0};
    if (generation % 2) read_bytes(&r->reader, &saved, sizeof saved);
    bool sound = shdi_cells_are_sound(saved.position, 3, COLUMN_POSITION) &&
                 shdi_cells_are_sound(saved.rotation, 4, COLUMN_UNIT) &&
                 is_within(saved.radius, FARTHEST) && is_within(saved.blend, FARTHEST) &&
                 is_within(saved.strength, SHD_MAX_STRENGTH);
    for (size_t i = 0; i < SHD_MAX_GROUPS; i++)
        sound &= is_within(saved.scales[i], SHD_MAX_STRENGTH) &&
                 is_within(saved.half_size[i % 3], FARTHEST);
    CHECK(r, sound, "volume");
    if (!r->copying) return SHD_OK;
    *volume = (struct volume){{.radius = saved.radius,
                               .blend = saved.blend,
                               .falloff = 1,
                               .is_box = saved.is_box,
                               .tags = saved.tags},
                              saved.shake,
                              saved.on_enter,
                              saved.on_exit,
                              .strength = saved.strength,
                              .generation = generation};
    memcpy(volume->region.position, saved.position, sizeof saved.position);
    memcpy(volume->region.rotation, saved.rotation, sizeof saved.rotation);
    memcpy(volume->region.half_size, saved.half_size, sizeof saved.half_size);
    memcpy(volume->scales, saved.scales, sizeof saved.scales);
    return SHD_OK;
}

static shd_status read_retired(struct restore *r) {
    for (uint64_t size; (size = read_u64(&r->reader)) != 0;) {
        uint64_t id = read_u64(&r->reader);
        const void *bytes = read_in_place(&r->reader, size);
        CHECK(r, bytes, "definition");
        struct plan *plan =
            shdi_version_find(r->store, id, shdi_hash_bytes(bytes, (size_t)size, 0));
        if (!plan && !r->copying) TRY(shdi_version_decode(r->store, bytes, (size_t)size, &plan));
    }
    return SHD_OK;
}

static bool is_step(shd_time start, shd_time end) {
    return start >= 0 && start <= end && end <= LONGEST_LIFE + SHD_SECOND;
}

/* The world's own tick has been read, and gives the real clock. */
static shd_status read_clock(struct restore *r, struct named_clock *clock) {
    struct wire_clock saved;
    uint8_t length;
    read_bytes(&r->reader, &saved, sizeof saved);
    read_bytes(&r->reader, &length, 1);
    const void *name = read_in_place(&r->reader, length);
    CHECK(r,
          name && length && length <= SHD_MAX_NAME && !memchr(name, 0, length) &&
              is_step(saved.start, saved.end) && saved.time_scale >= 0 &&
              saved.time_scale <= SHD_MAX_STRENGTH && saved.paused <= 1 &&
              saved.real_time_shots <= 1,
          "clock");
    if (!r->copying) return SHD_OK;
    *clock = (struct named_clock){.time_scale = flush_tiny_double(saved.time_scale),
                                  .tick = r->store->setting.tick};
    memcpy(clock->name, name, length);
    set_tick(&clock->tick, WORLD_CLOCK, saved.start, saved.end);
    clock->tick.paused[WORLD_CLOCK] = saved.paused;
    clock->tick.real_time_shots = saved.real_time_shots;
    return SHD_OK;
}

static shd_status read_world(struct restore *r) {
    struct store *store = r->store;
    struct wire_world saved;
    read_bytes(&r->reader, &saved, sizeof saved);
    CHECK(r,
          is_step(saved.world_start, saved.world_end) &&
              is_step(saved.real_start, saved.real_end) && saved.time_scale >= 0 &&
              saved.time_scale <= SHD_MAX_STRENGTH && saved.hold_peaks <= 1 && saved.paused <= 1 &&
              saved.volume_count <= SHD_MAX_VOLUMES && saved.clock_count <= SHD_MAX_CLOCKS,
          "clock or count");
    RESERVE(r, shdi_volumes_reserve(store, saved.volume_count));
    if (r->copying) {
        set_tick(&store->setting.tick, WORLD_CLOCK, saved.world_start, saved.world_end);
        set_tick(&store->setting.tick, REAL_CLOCK, saved.real_start, saved.real_end);
        store->setting.tick.paused[WORLD_CLOCK] = saved.paused;
        store->time_scale = flush_tiny_double(saved.time_scale);
        store->hold_peaks = saved.hold_peaks;
        store->seed = saved.seed;
        store->cameras_added = saved.cameras_added;
        store->volumes.count = saved.volume_count;
        store->clock_count = saved.clock_count;
    }
    r->clock_count = saved.clock_count;
    for (uint32_t c = 0; c < saved.clock_count; c++) TRY(read_clock(r, &store->clocks[c]));
    for (uint32_t slot = 0; slot < saved.volume_count; slot++)
        TRY(read_volume(r, &store->volumes.items[slot]));
    TRY(read_retired(r));
    TRY(read_free_slots(r));
    TRY(read_pages(r));
    shd_time held_until = r->reader.left ? (shd_time)read_u64(&r->reader) : 0;
    CHECK(r, !held_until || is_worth_waiting(held_until, saved.real_end), "length");
    if (r->copying && !r->keep_viewer) store->held_until = held_until;
    CHECK(r, r->reader.left == 0, "length");
    return SHD_OK;
}

/* Leaves every slot as if it had never been used, but with its old generation in identity.record.
 */
static void clear_tile(struct tile *tile, uint32_t first_kept) {
    struct table *table = &tile->cameras.table;
    uint32_t generations[TILE];
    if (!table->count) return;
    memcpy(generations, tile->cameras.identity.generation, tile->lanes * sizeof *generations);
    for (const uint16_t *c = table->present;
         tile->lanes && c < table->present + table->present_count; c++) {
        const struct column *column = &table->schema->columns[*c];
        if (column->part < first_kept) shdi_column_reset(column, table->view[*c], 0, tile->lanes);
    }
    memset(tile->cameras.identity.generation, 0, table->count * sizeof *generations);
    memset(tile->cameras.identity.record, 0, table->count * sizeof *generations);
    memcpy(tile->cameras.identity.record, generations, tile->lanes * sizeof *generations);
    /* The leap from the shake that was last felt to the restored one is no motion. */
    if (first_kept <= PART_RUMBLE && has_part(&tile->cameras, PART_RUMBLE))
        memset(tile->cameras.rumble.has_last, 0, tile->lanes * sizeof(uint32_t));
    FOR_POOLS (pool, tile) shdi_pool_clear(pool);
    tile->events.counts = tile->entries.counts = (struct node_counts){0};
    memset(tile->entry_counts, 0, sizeof tile->entry_counts);
}

/* A slot that now holds another camera does not keep the old one's comfort and watching. */
static void forget_other_viewers(struct store *store, struct tile *tile, uint32_t first_kept) {
    struct cameras *cameras = &tile->cameras;
    FOR_LANES (lane, tile->in_use) {
        if (cameras->identity.record[lane] == cameras->identity.generation[lane]) continue;
        forget_viewer(store, cameras, lane, first_kept);
    }
}

static void note_placements(const struct tile *tile) {
    const struct cameras *cameras = &tile->cameras;
    if (!has_part(cameras, PART_PLACEMENT)) return;
    for (uint32_t lane = 0; lane < tile->lanes; lane++)
        cameras->placement.is_given[lane] =
            cameras->character.flags[lane] & SHD_CHARACTER_HAS_POSITION;
}

/* Works out all that is derived, and was not kept up as the rows were read. */
static void rebuild_derived(struct store *store) {
    FOR_TILES (tile, store) {
        shdi_tile_recount(store, tile);
        note_placements(tile);
        FOR_POOLS (pool, tile)
            if (pool->table.count) shdi_pool_reindex(pool);
        tile->resting = false;
    }
    shdi_watchers_relink(store);
    finish_ticks(store);
    store->poses_are_stale = true;
}

/* Puts each camera's pose in its carry; see world/correction.h. */
static void hold_poses(struct store *store) {
    if (!store->held_until) store->held_until = store->setting.tick.end[REAL_CLOCK];
    FOR_TILES (tile, store) {
        const struct cameras *cameras = &tile->cameras;
        FOR_LANES (lane, tile->in_use) {
            for (size_t axis = 0; axis < AXES; axis++)
                cameras->carry.axes[axis][lane] = cameras->pose.axes[axis][lane];
            cameras->carry.left_before[lane] = cameras->carry.left[lane] = 1;
            cameras->carry.comfort[lane] = cameras->comfort.stamp[lane];
        }
    }
}

shd_status shdi_state_read(struct store *store, struct reader body, uint32_t flags) {
    bool keep_viewer = flags & (SHD_RESTORE_KEEP_VIEWER | SHD_RESTORE_EASE);
    bool eases = flags & SHD_RESTORE_EASE && store->setting.tick.end[REAL_CLOCK] > 0;
    uint32_t first_kept = keep_viewer                   ? PART_WATCH
                          : flags & SHD_RESTORE_COMFORT ? CAMERA_PARTS
                                                        : PART_COMFORT;
    struct restore check = {.store = store,
                            .reader = body,
                            .first_kept = first_kept,
                            .keep_viewer = keep_viewer,
                            .comforts_newcomers = !flags || flags & SHD_RESTORE_EASE};
    struct restore copy = check;
    copy.copying = true;
    store->command_count++;
    TRY(read_world(&check));
    FOR_TILES (tile, store)
        NEED(&store->error, (!check.has_watchers || need_part(store, tile, PART_WATCH)) &&
                                (!eases || !tile->lanes || need_part(store, tile, PART_CARRY)));

    if (eases) hold_poses(store);
    FOR_TILES (tile, store) clear_tile(tile, first_kept);
    if (!keep_viewer) store->shares.counts = (struct node_counts){0};
    shd_status status = read_world(&copy);
    FOR_TILES (tile, store)
        if (keep_viewer || has_part(&tile->cameras, PART_COMFORT))
            forget_other_viewers(store, tile, first_kept);
    rebuild_derived(store);
    return status;
}
