/* Writing the state. It goes by camera, shake and order of start, leaves out what is at its
 * default, and names definitions by id. So the bytes do not depend on the layout of memory, on what
 * a world has allocated, or on the order in which it was given its shakes. */
#include "state/catalog.h"
#include "state/firings.h"
#include "state/snapshot.h"
#include "state/watchers.h"

_Static_assert(TILE % PAGE == 0, "a page lies within a tile");

/* Some rows of a table. */
struct rows {
    uint32_t items[BLOCK];
    uint32_t count;
    bool adjacent;
};

static void add_row(struct rows *rows, uint32_t row) {
    rows->adjacent = !rows->count || (rows->adjacent && row == rows->items[0] + rows->count);
    rows->items[rows->count++] = row;
}

/* Writes `tag` and then the cells, unless all are at their default. */
static void write_column(struct writer *writer, const void *tag, size_t tag_size,
                         const struct column *column, const void *all, const struct rows *rows) {
    uint64_t gathered[BLOCK];
    size_t size = rows->count * cell_size(column);
    const unsigned char *cells = strided(all, cell_size(column), rows->items[0]);
    if (!rows->adjacent) {
        shdi_column_gather(column, all, rows->items, rows->count, gathered);
        cells = (const unsigned char *)gathered;
    }
    if (!memcmp(cells, &column->fallback.bits, 4) && !memcmp(cells, cells + 4, size - 4)) return;
    write_bytes(writer, tag, tag_size);
    write_bytes(writer, cells, size);
}

/* Writes the columns whose wire ids are under `end`. */
static void write_columns(struct writer *writer, const struct table *table, const struct rows *rows,
                          uint32_t end) {
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++) {
        const struct column *column = &table->schema->columns[*c];
        if (wire_id_of(column) != DERIVED && wire_id_of(column) < end)
            write_column(writer, &column->key, sizeof column->key, column, table->view[*c], rows);
    }
    write_u32(writer, 0);
}

static void write_values(struct writer *writer, const struct value_names *names,
                         const uint8_t *by_name, const struct cameras *cameras,
                         const struct rows *rows) {
    static const struct column number = {.type = COLUMN_NUMBER};
    for (const uint8_t *slot = by_name; slot < by_name + names->count; slot++)
        if (has_part(cameras, PART_VALUE + *slot))
            write_column(writer, &names->ids[*slot], sizeof(uint64_t), &number,
                         cameras->values[*slot].number, rows);
    write_u64(writer, 0);
}

static void write_block(struct writer *writer, const struct pool *pool, const struct rows *rows) {
    struct wire_block block = {pool->id, pool->plan->copy.hash, rows->count, pool->key.parked,
                               pool->key.clock};
    uint8_t cameras[BLOCK];
    for (uint32_t i = 0; i < rows->count; i++)
        cameras[i] = pool->plays->play.lane[rows->items[i]] % PAGE;
    write_bytes(writer, &block, sizeof block);
    write_bytes(writer, cameras, rows->count);
    write_columns(writer, &pool->table, rows, UINT32_MAX);
    FOR_LAYERS (layer, pool->plan) {
        if (!has_firings(layer)) continue;
        for (uint32_t i = 0; i < rows->count; i++)
            FOR_FIRINGS (firing, pool, layer, rows->items[i]) {
                struct wire_firing saved = {
                    join_time(firing->time), firing->strength,      firing->key, i,
                    (uint16_t)layer->index,  (uint16_t)firing->slot};
                saved.slot |= direction_bit(firing->direction);
                write_record(writer, &saved, sizeof saved);
                write_direction(writer, firing->direction);
                if (firing->slot >= SHD_MAX_FIRINGS)
                    write_bytes(writer, &firing->fades_at, sizeof(float));
            }
    }
    end_list(writer);
}

static void write_plays(struct writer *writer, const struct tile *tile, const struct rows *lanes) {
    struct rows rows;
    FOR_POOLS (pool, tile) {
        rows.count = 0;
        for (uint32_t i = 0; pool->play_count && i < lanes->count; i++)
            FOR_ROWS (row, pool, lanes->items[i]) {
                add_row(&rows, row);
                if (rows.count < BLOCK) continue;
                write_block(writer, pool, &rows);
                rows.count = 0;
            }
        if (rows.count) write_block(writer, pool, &rows);
    }
    write_u64(writer, 0);
}

static void write_lists(struct writer *writer, const struct store *store, const struct tile *tile,
                        const struct rows *lanes, bool with_viewer) {
    const struct chains *chains = &tile->cameras.chains;
    const uint32_t *end = lanes->items + lanes->count;
    for (const uint32_t *lane = lanes->items; tile->entries.counts.live && lane < end; lane++)
        for (size_t chain = 0; chain < COUNT_OF(chains->entries); chain++)
            FOR_CHAIN (const struct entry, entry, tile->entries, chains->entries[chain][*lane]) {
                struct wire_entry saved = {{entry->key[0], entry->key[1]},
                                           entry->value,
                                           *lane % PAGE,
                                           (uint16_t)entry->kind};
                write_record(writer, &saved, sizeof saved);
            }
    end_list(writer);
    for (const uint32_t *lane = lanes->items; tile->events.counts.live && lane < end; lane++)
        FOR_CHAIN (const struct event, event, tile->events, chains->events[*lane]) {
            struct wire_event saved = {event->name, event->time, event->strength, *lane % PAGE,
                                       event->fired};
            saved.fired |= direction_bit(event->direction);
            write_record(writer, &saved, sizeof saved);
            write_direction(writer, event->direction);
        }
    end_list(writer);
    for (const uint32_t *lane = lanes->items;
         with_viewer && store->shares.counts.live && lane < end; lane++)
        FOR_SHARES (share, store, tile, *lane) {
            struct wire_share saved = {*lane % PAGE,  share->source, share->from,
                                       share->to,     share->length, share->elapsed_before,
                                       share->elapsed};
            write_record(writer, &saved, sizeof saved);
        }
    end_list(writer);
}

static void write_pages(struct writer *writer, const struct store *store, bool with_viewer) {
    uint8_t by_name[SHD_MAX_VALUES];
    for (uint32_t slot = 0; slot < store->values.count; slot++) {
        uint32_t at = slot;
        for (; at && store->values.ids[by_name[at - 1]] > store->values.ids[slot]; at--)
            by_name[at] = by_name[at - 1];
        by_name[at] = (uint8_t)slot;
    }
    struct rows lanes;
    FOR_TILES (tile, store)
        for (uint32_t first = 0; first < tile->lanes; first += PAGE) {
            struct wire_page page = {tile->in_use[first / PAGE],
                                     (tile->index * TILE + first) / PAGE};
            if (!page.cameras) continue;
            lanes.count = 0;
            FOR_EACH_BIT (bit, page.cameras) add_row(&lanes, first + (uint32_t)bit);
            write_bytes(writer, &page, sizeof page);
            write_columns(writer, &tile->cameras.table, &lanes,
                          with_viewer ? UINT32_MAX : FIRST_VIEWER_ID);
            write_values(writer, &store->values, by_name, &tile->cameras, &lanes);
            write_plays(writer, tile, &lanes);
            write_lists(writer, store, tile, &lanes, with_viewer);
        }
    write_bytes(writer, &(struct wire_page){0, 0}, sizeof(struct wire_page));
}

/* The generations of free slots are state, since they decide the handles of later cameras. */
static void write_free_slots(struct writer *writer, const struct store *store) {
    struct wire_free_slots run = {0, 0, 0};
    FOR_TILES (tile, store) {
        const uint32_t *generations = tile->cameras.identity.generation;
        uint32_t rows = tile->cameras.table.count;
        for (uint32_t lane = 0, alike; lane < rows && !has_bit(store->full_tiles, tile->index);
             lane += alike) {
            bool all_alike =
                lane % PADDING == 0 && !memcmp(generations + lane, generations + lane + 1,
                                               (rows - lane - 1) * sizeof *generations);
            alike = all_alike ? rows - lane : 1;
            if (generations[lane] % 2 || !generations[lane]) continue;
            uint32_t slot = tile->index * TILE + lane;
            if (slot != run.first + run.count || generations[lane] != run.generation) {
                if (run.count) write_bytes(writer, &run, sizeof run);
                run = (struct wire_free_slots){slot, 0, generations[lane]};
            }
            run.count += alike;
        }
    }
    if (run.count) write_bytes(writer, &run, sizeof run);
    write_bytes(writer, &(struct wire_free_slots){0, 0, 0}, sizeof run);
}

static void write_volume(struct writer *writer, const struct volume *volume) {
    const struct region *region = &volume->region;
    write_u32(writer, volume->generation);
    if (volume->generation % 2 == 0) return;
    struct wire_volume saved = {.radius = region->radius,
                                .blend = region->blend,
                                .is_box = region->is_box,
                                .tags = region->tags,
                                .strength = volume->strength,
                                .shake = volume->shake,
                                .on_enter = volume->on_enter,
                                .on_exit = volume->on_exit};
    memcpy(saved.position, region->position, sizeof saved.position);
    memcpy(saved.rotation, region->rotation, sizeof saved.rotation);
    memcpy(saved.half_size, region->half_size, sizeof saved.half_size);
    memcpy(saved.scales, volume->scales, sizeof saved.scales);
    write_bytes(writer, &saved, sizeof saved);
}

static void write_clock(struct writer *writer, const struct named_clock *clock) {
    const struct tick *tick = &clock->tick;
    struct wire_clock saved = {tick->start[WORLD_CLOCK], tick->end[WORLD_CLOCK], clock->time_scale,
                               tick->paused[WORLD_CLOCK], tick->real_time_shots};
    uint8_t length = (uint8_t)strlen(clock->name);
    write_bytes(writer, &saved, sizeof saved);
    write_bytes(writer, &length, 1);
    write_bytes(writer, clock->name, length);
}

void shdi_state_write(const struct store *store, bool with_viewer, struct writer *writer) {
    const struct tick *tick = &store->setting.tick;
    struct wire_world world = {store->seed,
                               tick->start[WORLD_CLOCK],
                               tick->start[REAL_CLOCK],
                               tick->end[WORLD_CLOCK],
                               tick->end[REAL_CLOCK],
                               store->time_scale,
                               store->hold_peaks,
                               tick->paused[WORLD_CLOCK],
                               (uint16_t)store->clock_count,
                               store->cameras_added,
                               store->volumes.count};
    write_bytes(writer, &world, sizeof world);
    for (uint32_t c = 0; c < store->clock_count; c++) write_clock(writer, &store->clocks[c]);
    FOR_EACH (const struct volume, volume, store->volumes) write_volume(writer, volume);
    /* A version that was replaced while it played is no longer among the definitions. */
    FOR_POINTERS (struct plan, plan, store->retired) {
        if (!shdi_version_plays(store, plan)) continue;
        write_u64(writer, plan->copy.size);
        write_u64(writer, plan->id);
        write_bytes(writer, plan->copy.bytes, plan->copy.size);
    }
    write_u64(writer, 0);
    write_free_slots(writer, store);
    write_pages(writer, store, with_viewer);
    if (with_viewer && store->held_until) write_u64(writer, (uint64_t)store->held_until);
}
