/* Restoring a snapshot. One walk runs twice: first to check everything and reserve all the memory,
 * and then to copy, which cannot fail. */
#include "sources/events.h"
#include "sources/watching.h"
#include "store/reach.h"
#include "store/replace.h"
#include "store/shots.h"
#include "world/snapshot_check.h"

struct restore {
    shd_world *world;
    struct store *store;
    struct reader reader;
    bool copying, keep_viewer;
    uint32_t lanes; /* of the tile in hand */
};

#define SOUND(restore, condition, what)                                                            \
    do {                                                                                           \
        if (!(condition) || (restore)->reader.failed)                                              \
            return FAIL(&(restore)->store->error, SHD_DAMAGED,                                     \
                        "the snapshot is damaged: it has a bad " what);                            \
    } while (0)

/* A character at the origin, or with a heading of 0, has only its flag in the snapshot. */
static bool need_character_parts(struct store *store, struct table *cameras,
                                 const unsigned char *cells, uint32_t count) {
    uint32_t all = 0;
    for (uint32_t lane = 0, flags; lane < count; lane++)
        memcpy(&flags, cells + lane * sizeof flags, sizeof flags), all |= flags;
    return shdi_need_character(store, cameras, all);
}

/* A subject counts only beside a shot, and comfort for one group only beside the sliders. */
static bool need_part(struct store *store, struct table *table, uint32_t part) {
    if (table->layouts == store->schema.parts) {
        if ((part == SHOT || part == SUBJECT) && !shdi_need_shots(store, table)) return false;
        if (part >= GROUP_COMFORT && !table_need(table, &store->allocator, COMFORT)) return false;
    }
    return table_need(table, &store->allocator, part);
}

/* With no table, the columns are only checked and passed over. */
static shd_status restore_columns(struct restore *r, struct table *table,
                                  const struct layout *layout, uint32_t part, uint32_t count) {
    uint64_t next = 0; /* the first column that is still to be filled */
    for (uint64_t c = 0, skip;; c++) {
        skip = shdi_read_varint(&r->reader);
        SOUND(r, skip <= layout->count - c, "column");
        c = skip ? c + skip - 1 : layout->count;
        if (r->copying && table && c > next)
            shdi_table_reset_columns(table, part, (uint32_t)next, (uint32_t)c, 0, count);
        if (!skip) return SHD_OK;
        struct column column = layout->columns[c];
        size_t size = count * (size_t)(column_is_wide(column) ? 8 : 4);
        const unsigned char *cells = read_in_place(&r->reader, size);
        if (!r->copying) {
            while (next < c) next += column_is_wide(layout->columns[next]) ? 2 : 1;
            SOUND(r, cells && next == c && shdi_column_is_sound(cells, count, column, r->lanes),
                  "value");
            if (layout == &r->store->schema.parts[CHARACTER] && c == CHARACTER_FLAGS)
                NEED(r->store, need_character_parts(r->store, table, cells, count));
        } else if (table) {
            memcpy(table_column(table, part, (size_t)c), cells, size);
        }
        next = c + (column_is_wide(column) ? 2 : 1);
    }
}

/* Restores the parts from `first` to before `end`; those that the snapshot lacks get their
 * defaults. */
static shd_status restore_parts(struct restore *r, struct table *table,
                                const struct layout *layouts, uint32_t first, uint32_t end,
                                uint32_t count) {
    uint64_t seen[MOST_PARTS / 64] = {0};
    for (;;) {
        uint8_t tag;
        read_bytes(&r->reader, &tag, 1);
        if (tag == END_OF_PARTS) break;
        uint32_t part = tag, slot = 0;
        SOUND(r, part >= first && part < end && (part <= VALUE || part >= VIEWER_PARTS), "part");
        if (part == VALUE) TRY(shdi_value_add(r->store, read_u64(&r->reader), &slot));
        part += slot;
        SOUND(r, !(seen[part / 64] >> part % 64 & 1), "part");
        seen[part / 64] |= (uint64_t)1 << part % 64;
        NEED(r->store, !table || need_part(r->store, table, part));

        TRY(restore_columns(r, table, &layouts[part], part, count));
    }
    for (uint32_t word = 0; r->copying && table && word < COUNT_OF(seen); word++)
        FOR_EACH_BIT (bit, table->present[word] & ~seen[word]) {
            uint32_t part = word * 64 + (uint32_t)bit;
            if (part >= first && part < end) shdi_table_reset_part(table, part, 0, count);
        }
    return SHD_OK;
}

/* A version that was replaced while it played is no longer among the definitions, so it is here. */
static shd_status plan_retired(struct restore *r, const struct snapshot_pool *saved,
                               const void *bytes, struct plan **plan) {
    struct arena arena = {&r->store->allocator, NULL};
    shd_shake_def def;
    shd_status status =
        shdi_def_decode(&shdi_shake_type,
                        &(struct reader){bytes, (size_t)saved->retired_size, false}, &arena, &def);
    if (!status && shdi_def_check(&shdi_shake_type, &def, &r->store->error)) status = SHD_DAMAGED;
    if (!status) status = shdi_retired_add(r->store, &def, plan);
    shdi_arena_release(&arena);
    NEED(r->store, status != SHD_OUT_OF_MEMORY);
    SOUND(r, !status && (*plan)->id == saved->shake && (*plan)->copy.hash == saved->version,
          "definition");
    NEED(r->store, shdi_scratch_reserve(r->world, 0, (*plan)->clock + 1));
    return SHD_OK;
}

static shd_status restore_pool(struct restore *r, struct tile *tile, struct snapshot_pool *last) {
    struct store *store = r->store;
    struct snapshot_pool saved;
    read_bytes(&r->reader, &saved, sizeof saved);
    const void *definition = read_in_place(&r->reader, saved.retired_size);
    bool in_order = saved.shake != last->shake       ? saved.shake > last->shake
                    : saved.version != last->version ? saved.version > last->version
                                                     : saved.parked > last->parked;
    /* Each play has a serial, so a pool cannot have more of them than the snapshot has words. */
    SOUND(r,
          in_order && saved.parked <= 1 && saved.count &&
              saved.count <= (MOST_ROWS + 1) * r->lanes && saved.count <= r->reader.left / 4,
          "pool");
    *last = saved;
    struct plan *plan = shdi_version_find(store, saved.shake, saved.version);
    SOUND(r, shdi_catalog_find(&store->shakes, saved.shake) && (plan || saved.retired_size),
          "shake");
    if (!plan) TRY(plan_retired(r, &saved, definition, &plan));

    struct pool *pool = shdi_pool_reserve(store, tile, plan, saved.parked, 0, 0);
    NEED(store, pool && shdi_table_reserve(&pool->plays, &store->allocator, saved.count));
    TRY(restore_parts(r, &pool->plays, plan->layouts, 0, PLAY_PARTS, saved.count));
    if (!r->copying) return SHD_OK;
    pool->plays.count = saved.count, pool->calm.settled = false;
    for (uint32_t row = 0; row < saved.count; row++) tile->plays[lanes_of(pool)[row]]++;
    shdi_pool_check_order(pool);
    return SHD_OK;
}

static shd_status restore_sheets(struct restore *r, struct tile *tile, enum sheet_kind kind) {
    uint32_t count = read_u32(&r->reader);
    size_t size = 2 * sizeof(uint64_t) + r->lanes * sizeof(float);
    uint64_t last[2] = {0, 0}, key[2];
    SOUND(r, count <= r->reader.left / size, "list");
    NEED(r->store, LIST_RESERVE(&r->store->allocator, tile->sheets[kind], count));
    for (uint32_t s = 0; s < count; s++) {
        const unsigned char *saved = read_in_place(&r->reader, size);
        memcpy(key, saved, sizeof key);
        uint64_t keys = kind == SCALE_SHEETS         ? r->store->mixer->group_count
                        : kind == EVENT_SHAKE_SHEETS ? UINT64_MAX
                                                     : SHD_MAX_VOLUMES;
        SOUND(r,
              (key[0] != last[0] ? key[0] > last[0] : key[1] > last[1]) && key[0] < keys &&
                  shdi_column_is_sound(saved + sizeof key, r->lanes,
                                       (struct column){COLUMN_GAIN, {0}}, 0),
              "sheet");
        NEED(r->store, kind != SCALE_SHEETS || table_need(&tile->cameras, &r->store->allocator,
                                                          SCALE + (uint32_t)key[0]));
        memcpy(last, key, sizeof key);
        if (!r->copying) continue;
        shdi_sheet_clear(&tile->sheets[kind].items[s], kind);
        memcpy(&tile->sheets[kind].items[s], saved, size);
    }
    if (r->copying) tile->sheets[kind].count = count;
    return SHD_OK;
}

static shd_status restore_events(struct restore *r, struct tile *tile) {
    struct allocator *allocator = &r->store->allocator;
    uint32_t count = read_u32(&r->reader);
    SOUND(r, count <= r->reader.left / EVENT_BYTES, "list");
    NEED(r->store, !count || (LIST_RESERVE(allocator, tile->events, count) &&
                              table_need(&tile->cameras, allocator, MAILBOX)));
    for (uint32_t e = 0; e < count; e++) {
        struct event event = {0};
        read_bytes(&r->reader, &event, EVENT_BYTES);
        SOUND(r, shdi_event_is_sound(&event, r->lanes), "event");
        NEED(r->store, event.name != r->store->built_in_events[0] ||
                           table_need(&tile->cameras, allocator, FOOTFALL));
        if (r->copying) tile->events.items[e] = event;
    }
    if (r->copying) tile->events.count = count;
    return SHD_OK;
}

static shd_status restore_viewer(struct restore *r, struct tile *tile) {
    bool wanted = !r->keep_viewer;
    TRY(restore_parts(r, wanted ? &tile->cameras : NULL, r->store->schema.parts, VIEWER_PARTS,
                      DERIVED_PARTS, r->lanes));
    uint32_t count = read_u32(&r->reader);
    SOUND(r, count <= r->reader.left / GAZE_BYTES, "list");
    r->store->audiences_stale |= wanted && count; /* growing moves the gazes */
    NEED(r->store, !wanted || LIST_RESERVE(&r->store->allocator, tile->gazes, count));
    for (uint32_t g = 0; g < count; g++) {
        struct gaze gaze = {0};
        read_bytes(&r->reader, &gaze, GAZE_BYTES);
        SOUND(r, shdi_gaze_is_sound(&gaze, r->lanes), "watcher");
        if (r->copying && wanted) tile->gazes.items[g] = gaze;
    }
    if (r->copying && wanted) tile->gazes.count = count;
    r->store->watched |= tile->gazes.count || table_has(&tile->cameras, WATCH);
    return SHD_OK;
}

static void empty_tile(struct tile *tile) {
    FOR_EACH (struct pool, pool, tile->pools) pool->plays.count = 0, pool->in_order = true;
    memset(tile->lanes, 0, tile->cameras.count * sizeof *tile->lanes);
    memset(tile->plays, 0, tile->cameras.count * sizeof *tile->plays);
    for (int kind = 0; kind < SHEET_KINDS; kind++) tile->sheets[kind].count = 0;
    tile->events.count = tile->live = 0;
    tile->resting = false;
    shdi_order_shots(&tile->cameras);
}

/* A slot that now holds another camera does not keep the old one's comfort and watching. */
static void forget_other_viewers(struct tile *tile, const uint32_t *generations, uint32_t known) {
    bool same[TILE] = {0};
    uint32_t kept = 0;
    for (uint32_t lane = 0; lane < tile->cameras.count; lane++) {
        same[lane] = lane < known && generations[lane] == camera_at(tile, lane).generation;
        for (uint32_t part = VIEWER_PARTS; !same[lane] && part < DERIVED_PARTS; part++)
            shdi_table_reset_part(&tile->cameras, part, lane, 1);
    }
    FOR_EACH (struct gaze, gaze, tile->gazes)
        if (same[gaze->lane]) tile->gazes.items[kept++] = *gaze;
    tile->gazes.count = kept;
}

static shd_status restore_tile(struct restore *r, uint32_t index) {
    struct store *store = r->store;
    r->lanes = read_u32(&r->reader);
    SOUND(r, r->lanes && r->lanes <= TILE, "tile");
    const unsigned char *lanes = read_in_place(&r->reader, (size_t)r->lanes * LANE_BYTES);
    SOUND(r, lanes, "tile");
    NEED(store, shdi_tile_reserve(store, index, r->lanes));
    struct tile *tile = store->tiles.items[index];
    uint32_t generations[TILE], known = tile->cameras.count;
    if (r->copying && r->keep_viewer)
        memcpy(generations, words(&tile->cameras, CAMERA, GENERATION), known * sizeof *generations);
    if (r->copying) empty_tile(tile), tile->cameras.count = r->lanes;

    TRY(restore_parts(r, &tile->cameras, store->schema.parts, 0, VIEWER_PARTS, r->lanes));
    struct snapshot_pool last = {0};
    for (uint32_t pools = read_u32(&r->reader); pools; pools--) TRY(restore_pool(r, tile, &last));
    for (int kind = 0; kind < SHEET_KINDS; kind++)
        TRY(restore_sheets(r, tile, (enum sheet_kind)kind));
    TRY(restore_events(r, tile));
    TRY(restore_viewer(r, tile));
    if (!r->copying) return SHD_OK;

    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        memcpy(&tile->lanes[lane], lanes + (size_t)lane * LANE_BYTES, LANE_BYTES);
        note_lane(tile, lane);
        tile->live += lane_is_live(tile, lane);
    }
    if (r->keep_viewer) forget_other_viewers(tile, generations, known);
    shdi_find_cells(store, tile);
    store->camera_count += tile->live;
    store->has_sources |=
        tile->sheets[EVENT_SHAKE_SHEETS].count || table_has(&tile->cameras, TIMELINE);
    store->aims_across |= table_has(&tile->cameras, AIM);
    shdi_events_link(tile);
    return SHD_OK;
}

static void take_world(shd_world *world, const struct snapshot_world *saved) {
    struct store *store = &world->store;
    struct tick *tick = &store->setting.tick;
    for (uint32_t t = saved->tile_count; t < store->tile_count; t++) {
        struct tile *tile = store->tiles.items[t];
        empty_tile(tile);
        tile->cameras.count = tile->gazes.count = 0;
    }
    for (int clock = 0; clock < CLOCKS; clock++)
        set_tick(tick, (enum clock)clock, saved->start[clock], saved->end[clock]);
    tick->paused[WORLD_CLOCK] = saved->paused;
    world->time_scale = flush_tiny_double(saved->time_scale), world->hold_peaks = saved->hold_peaks,
    world->poses_stale = true;
    store->seed = saved->seed, store->cameras_added = saved->cameras_added,
    store->tile_count = saved->tile_count;
    store->volumes.count = saved->volume_count, store->camera_count = store->first_open_tile = 0;
}

static shd_status restore_world(struct restore *r) {
    struct store *store = r->store;
    struct snapshot_world saved;
    read_bytes(&r->reader, &saved, sizeof saved);
    SOUND(r, shdi_world_is_sound(&saved), "clock or count");
    NEED(store, LIST_RESERVE(&store->allocator, store->volumes, saved.volume_count));
    if (r->copying) take_world(r->world, &saved);
    for (uint32_t v = 0; v < saved.volume_count; v++) {
        struct volume volume;
        read_bytes(&r->reader, &volume, sizeof volume);
        SOUND(r, shdi_volume_is_sound(&volume), "volume");
        if (r->copying) store->volumes.items[v] = volume;
    }
    for (uint32_t t = 0; t < saved.tile_count; t++) {
        TRY(restore_tile(r, t));
        SOUND(r, r->lanes == TILE || t == saved.tile_count - 1, "tile");
    }
    SOUND(r, r->reader.left == 0, "length");
    return SHD_OK;
}

static shd_status check_envelope(shd_world *world, const unsigned char *bytes, size_t size) {
    struct error *error = &world->store.error;
    struct snapshot_header header = {0};
    uint64_t checksum;
    if (size >= sizeof header + sizeof checksum) memcpy(&header, bytes, sizeof header);
    if (header.magic != SNAPSHOT_MAGIC)
        return FAIL(error, SHD_DAMAGED, "this is not a Shudder snapshot");
    memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    if (checksum != shdi_hash_bytes(bytes, size - sizeof checksum, 0))
        return FAIL(error, SHD_DAMAGED,
                    "the snapshot is damaged or cut short: its checksum is wrong");
    if (header.format_version != SHD_SNAPSHOT_VERSION ||
        header.motion_version != SHD_MOTION_VERSION)
        return FAIL(error, SHD_UNSUPPORTED,
                    "the snapshot has format version %u and motion version %u; this release reads "
                    "%d and %d",
                    header.format_version, header.motion_version, SHD_SNAPSHOT_VERSION,
                    SHD_MOTION_VERSION);
    if (header.definitions != definitions_hash(world))
        return FAIL(error, SHD_MISMATCH,
                    "the snapshot was made with other definitions: its space, shakes, mixer, "
                    "thresholds, rigs or timelines differ");
    return SHD_OK;
}

shd_status shd_snapshot_restore(shd_world *world, const void *buffer, size_t size, uint32_t flags) {
    NOT_NULL(world, buffer);
    struct store *store = &world->store;
    if (flags > SHD_RESTORE_KEEP_VIEWER)
        return FAIL(&store->error, SHD_INVALID,
                    "flags: must be 0 or SHD_RESTORE_KEEP_VIEWER, not %u", flags);
    TRY(check_envelope(world, buffer, size));
    struct reader body = {(const unsigned char *)buffer + sizeof(struct snapshot_header),
                          size - sizeof(struct snapshot_header) - sizeof(uint64_t), false};
    uint32_t values = store->value_count;
    shd_status status = restore_world(&(struct restore){world, store, body, false, flags != 0, 0});
    if (status == SHD_OK)
        status = restore_world(&(struct restore){world, store, body, true, flags != 0, 0});
    if (status != SHD_OK) return store->value_count = values, status;
    shdi_watch_mend(store);
    if (world->observer.restored) world->observer.restored(world->observer.user);
    return SHD_OK;
}
