/* Snapshots of format 1, which were the tables of that release as they lay in memory: tiles of 512
 * slots, numbered parts, and columns counted in words. This rewrites one in today's format, and
 * leaves the checking of its values to the reader of that. */
#include "base/hash.h"
#include "defs/library/library.h"
#include "state/catalog.h"
#include "state/snapshot.h"

enum { OLD_TILE = 512, END_OF_PARTS = 255 };
enum {
    OLD_SCALE = 11,
    OLD_DUCK = 27,
    OLD_VALUE = 91,
    OLD_COMFORT = 155,
    OLD_WATCH,
    OLD_GROUP_COMFORT,
    OLD_PARTS = 173
};
enum { OLD_PLAY = 0, OLD_LAYERS = 7, OLD_PRIORITY = 8 };
enum { GENERATION_ID = 5, SEED_ID = 3, SERIAL_ID = 4, CHARACTER_FLAGS_ID = 20 };

/* Old columns in order: `count` of them with this wire id, from this index on. An id of 0 is a
 * column that has no counterpart, and a count of 0 ends the part. */
struct run {
    uint8_t count;
    uint16_t id;
    uint8_t index;
};

#define A_SHOT(copy)                                                                               \
    {3, 10, 3 * (copy)}, {4, 11, 4 * (copy)}, { 1, 12, copy }
#define ONE(id)                                                                                    \
    { 1, id, 0 }
#define A_RAMP ONE(45), ONE(46), ONE(47), ONE(48), ONE(49)

/* clang-format off */
static const struct run camera_parts[OLD_SCALE][16] = {
    {ONE(GENERATION_ID), ONE(2), ONE(1)},
    {A_SHOT(0), A_SHOT(1), A_SHOT(2), ONE(13), {3, 14, 0}, {3, 15, 0}, ONE(16), ONE(17)},
    {{9, 18, 0}},
    {ONE(CHARACTER_FLAGS_ID), ONE(30), ONE(31), ONE(32), ONE(35), ONE(33), ONE(34), ONE(21),
     ONE(22), ONE(23), {3, 24, 0}, {3, 25, 0}, {3, 26, 0}, ONE(27), ONE(28)},
    {{3, 36, 0}},
    {ONE(37), ONE(38), ONE(39), ONE(40)},
    {ONE(41), ONE(42)},
    {ONE(43), ONE(44)},
    {A_RAMP, ONE(50), ONE(51)},
    {ONE(52), ONE(53), ONE(54)},
    {ONE(60), {3, 61, 0}, ONE(62), ONE(63), {3, 64, 0}, ONE(65), {2, 66, 0}, ONE(67), ONE(68),
     {2, 69, 0}, {2, 70, 0}, {2, 71, 0}, {2, 72, 0}},
};
static const struct run comfort_part[] = {
    ONE(1000), ONE(1001), ONE(1002), {1, 1000, 1}, {1, 1001, 1}, {1, 1002, 1},
    ONE(1003), ONE(1004), ONE(1005), {0, 0, 0}};
static const struct run play_parts[OLD_LAYERS][8] = {
    {ONE(0), ONE(1), ONE(2), ONE(3), ONE(4), ONE(5), ONE(6)},
    {ONE(7), ONE(8), ONE(9)},
    {A_RAMP},
    {ONE(10), ONE(11)},
    {{4, 12, 0}},
    {{3, 13, 0}, ONE(14)},
    {ONE(15)},
};
/* clang-format on */

/* The built-in shakes that have been retuned since, and the hashes that they had. Their layers keep
 * the same state, so a play of one carries on as today's. */
static const struct {
    const char *name;
    uint64_t hash;
} retuned[] = {
    {"body_crouch", 0xb3e3cf93597b62edu},        {"body_jump", 0x41e172d6739b9d22u},
    {"handheld_breathing", 0xe2bd0c99e6527003u}, {"impact_hit_stop", 0xe60b7cd6a2b76906u},
    {"impact_crash", 0xa44c97661dfea187u},       {"screen_classic", 0x6797396ed89e104du},
};

/* Takes a world's hash of its catalogs back to what it would have been with the old built-in
 * shakes. */
static shd_status as_before_retuning(struct store *store, uint64_t *hash) {
    for (size_t r = 0; r < COUNT_OF(retuned); r++) {
        const struct plan *plan = plan_with_id(store, shd_name_id(retuned[r].name));
        struct library_shake built_in;
        if (!plan || !shdi_library_shake(retuned[r].name, &built_in)) continue;
        struct arena arena = {&store->allocator, NULL};
        struct def_copy copy;
        shd_status status = shdi_def_copy(&shdi_shake_type, &built_in.def, &arena, &copy);
        shdi_arena_release(&arena);
        NEED(&store->error, status == SHD_OK);
        if (copy.hash == plan->copy.hash)
            *hash ^= hash_combine(copy.hash, COMMAND_ADD_SHAKE) ^
                     hash_combine(retuned[r].hash, COMMAND_ADD_SHAKE);
    }
    return SHD_OK;
}

/* This format has one hash of all the definitions, so they must be just the same. */
static shd_status check_definitions(struct store *store, uint64_t definitions) {
    uint64_t catalogs = store->catalogs_hash;
    if (definitions == shdi_definitions_hash(store, catalogs)) return SHD_OK;
    TRY(as_before_retuning(store, &catalogs));
    if (definitions == shdi_definitions_hash(store, catalogs)) return SHD_OK;
    return FAIL(&store->error, SHD_MISMATCH,
                "the snapshot was made with other definitions: its space, shakes, mixer, "
                "thresholds, rigs or timelines differ");
}

static struct plan *version_of(const struct store *store, uint64_t id, uint64_t hash,
                               bool is_retired) {
    struct plan *plan = shdi_version_find(store, id, hash);
    for (size_t r = 0; !plan && !is_retired && r < COUNT_OF(retuned); r++)
        if (retuned[r].hash == hash) plan = plan_with_id(store, id);
    return plan;
}

/* What an old column has become. Its size is 0 if there was no such column. */
struct mapped {
    uint32_t key, size;
    int layer, word; /* For a word of a layer's firings; else the layer is -1. */
};

static struct mapped plain(uint32_t id, uint32_t index) {
    return (struct mapped){column_key(id, index), 4, -1, 0};
}

static struct mapped from_runs(const struct schema *schema, const struct run *run, uint64_t word) {
    for (; run->count; run++) {
        int c = shdi_schema_find(schema, column_key(run->id, run->index));
        uint32_t words = c < 0 ? 1 : (uint32_t)cell_size(&schema->columns[c]) / 4;
        if (word < run->count * words)
            return (struct mapped){column_key(run->id, run->index + (uint32_t)word / words),
                                   word % words ? 0 : 4 * words, -1, 0};
        word -= run->count * words;
    }
    return (struct mapped){0};
}

static struct mapped camera_column(const struct schema *schema, uint32_t part, uint64_t word) {
    if (part < OLD_SCALE) return from_runs(schema, camera_parts[part], word);
    if (part < OLD_DUCK && word < 2) return plain(80 + (uint32_t)word, part - OLD_SCALE);
    if (part >= OLD_DUCK && part < OLD_VALUE && word < 2)
        return plain(82 + (uint32_t)word, part - OLD_DUCK);
    if (part == OLD_VALUE && word == 0) return plain(0, 0);
    if (part == OLD_COMFORT) return from_runs(schema, comfort_part, word);
    if (part == OLD_WATCH && word < 2) return plain(1010 + (uint32_t)word, 0);
    if (part >= OLD_GROUP_COMFORT && part < OLD_PARTS && word < 3)
        return plain(1006 + (uint32_t)word, part - OLD_GROUP_COMFORT);
    return (struct mapped){0};
}

static uint32_t old_ring(const shd_layer_def *layer, const shd_driver_def *driver) {
    double latest = MIN(driver->reacts_after + layer->variation.delay, 1);
    uint32_t ring = latest > 0 ? 2 : 0;
    while (ring && ring < (uint32_t)(latest * 30 + 2.01)) ring *= 2;
    return ring;
}

/* Each layer had its drivers with their rings, its springs, and then four words and eight slots of
 * four words for its firings. */
static struct mapped layer_column(const struct plan *plan, uint64_t word) {
    FOR_LAYERS (layer, plan) {
        for (uint32_t d = 0; d < layer->def->driver_count; d++) {
            uint32_t element = layer->index * 8 + d;
            uint32_t words = 2 + old_ring(layer->def, &layer->def->drivers[d]);
            if (word < words)
                return word < 2 ? plain(20 + (uint32_t)word, element)
                                : plain(22, element * 32 + (uint32_t)word - 2);
            word -= words;
        }
        uint32_t springs = layer->def->kind == SHD_KIND_RESPONSE ? 4 * layer->axis_group_count : 0;
        if (word < springs) return plain(23 + word % 4, layer->index * 3 + (uint32_t)word / 4);
        word -= springs;
        if (!has_firings(layer)) continue;
        if (word < 2) return (struct mapped){column_key(28, layer->index), word ? 0 : 8, -1, 0};
        if (word < 4) return plain(word == 2 ? 27 : 29, layer->index);
        if (word < 36) return (struct mapped){0, 4, (int)layer->index, (int)word - 4};
        word -= 36;
    }
    return (struct mapped){0};
}

static struct mapped play_column(const struct plan *plan, uint32_t part, uint64_t word) {
    if (part < OLD_LAYERS) return from_runs(&plan->schema, play_parts[part], word);
    if (part == OLD_LAYERS) return layer_column(plan, word);
    return part == OLD_PRIORITY && word / 2 < plan->layer_count
               ? plain(30 + word % 2, (uint32_t)word / 2)
               : (struct mapped){0};
}

/* A walk over the columns of an old table: of plays if it has a plan, and else of cameras. */
struct old_table {
    struct reader reader;
    const struct schema *schema;
    const struct plan *plan;
    uint32_t rows;

    bool in_part;
    uint8_t part;
    uint64_t name, word; /* A named value has a name. The word is one past the column's. */
    struct mapped column;
    const unsigned char *cells;
};

static bool next_column(struct old_table *table) {
    uint64_t skip = 0;
    while (!table->reader.failed &&
           !(table->in_part && (skip = shdi_read_varint(&table->reader)))) {
        read_bytes(&table->reader, &table->part, 1);
        if (table->part == END_OF_PARTS) return false;
        table->name = !table->plan && table->part == OLD_VALUE ? read_u64(&table->reader) : 0;
        table->word = 0;
        table->in_part = true;
    }
    table->word += skip;
    table->column = table->plan ? play_column(table->plan, table->part, table->word - 1)
                                : camera_column(table->schema, table->part, table->word - 1);
    table->reader.failed |= !table->column.size;
    table->cells = read_in_place(&table->reader, (uint64_t)table->rows * table->column.size);
    return table->cells;
}

/* Moves the reader past a table, and returns a walk over it. */
static struct old_table take_table(struct reader *reader, const struct schema *schema,
                                   const struct plan *plan, uint32_t rows) {
    struct old_table table = {.reader = *reader, .schema = schema, .plan = plan, .rows = rows};
    struct old_table walk = table;
    while (next_column(&walk)) continue;
    *reader = walk.reader;
    return table;
}

/* A column that was left out reads as 0. */
static uint32_t word_in(const unsigned char *cells, size_t index) {
    uint32_t word = 0;
    if (cells) memcpy(&word, cells + 4 * index, 4);
    return word;
}

/* The first column of the first part: a camera's generation, or a play's lane. */
static const unsigned char *first_column(struct old_table table) {
    return next_column(&table) && table.part == 0 && table.word == 1 ? table.cells : NULL;
}

static void write_cells(struct writer *writer, const struct old_table *table, const uint32_t *rows,
                        uint32_t count) {
    const uint32_t known_flags = (1 << 22) - 1; /* The rest said which work a step could skip. */
    bool are_flags = !table->plan && table->column.key == column_key(CHARACTER_FLAGS_ID, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (are_flags) {
            write_u32(writer, word_in(table->cells, rows[i]) & known_flags);
        } else {
            write_bytes(writer, table->cells + (size_t)rows[i] * table->column.size,
                        table->column.size);
        }
    }
}

/* Drivers that now share their state with an earlier one have no column, and are left out. */
static void write_columns(struct writer *writer, struct old_table table, const uint32_t *rows,
                          uint32_t count) {
    while (next_column(&table)) {
        if (shdi_schema_find(table.schema, table.column.key) < 0) continue;
        write_u32(writer, table.column.key);
        write_cells(writer, &table, rows, count);
    }
}

static void write_firings(struct writer *writer, struct old_table table,
                          const struct layer_plan *layer, const uint32_t *rows, uint32_t count) {
    const unsigned char *words[32] = {0}; /* For each slot: seconds, counts, strength and key. */
    while (next_column(&table))
        if (table.column.layer == (int)layer->index) words[table.column.word] = table.cells;
    for (uint32_t i = 0; i < count; i++)
        for (size_t slot = 0; slot < 8; slot++) {
            const unsigned char *const *cells = words + 4 * slot;
            struct instant time = {(int32_t)word_in(cells[0], rows[i]), word_in(cells[1], rows[i])};
            struct wire_firing firing = {
                join_time(time), 0, word_in(cells[3], rows[i]), i, (uint16_t)layer->index,
                (uint16_t)slot};
            memcpy(&firing.strength, &(uint32_t){word_in(cells[2], rows[i])}, 4);
            if (firing.strength != 0) write_record(writer, &firing, sizeof firing);
        }
}

/* Writes the plays of one old pool that are on a page. With no writer, it only passes over it. */
static shd_status migrate_pool(struct store *store, struct reader *reader, uint32_t page,
                               struct writer *writer) {
    struct wire_block block;
    block.shake = read_u64(reader);
    block.version = read_u64(reader);
    block.disabled = read_u32(reader) != 0;
    block.clock = 0;
    uint32_t total = read_u32(reader);
    uint64_t retired_size = read_u64(reader);
    const void *retired = read_in_place(reader, retired_size);
    struct plan *plan = version_of(store, block.shake, block.version, retired_size != 0);
    SOUND(store, reader, (plan || retired_size) && block.shake && total <= reader->left / 4,
          "pool");
    if (!plan) TRY(shdi_version_decode(store, retired, (size_t)retired_size, &plan));
    block.version = plan->copy.hash;
    struct old_table table = take_table(reader, &plan->schema, plan, total);
    SOUND(store, reader, true, "column");
    const unsigned char *lanes = first_column(table);
    for (uint32_t row = 0; writer && row < total;) {
        uint32_t rows[BLOCK];
        for (block.count = 0; row < total && block.count < BLOCK; row++)
            if (word_in(lanes, row) / PAGE == page) rows[block.count++] = row;
        if (!block.count) break;
        write_bytes(writer, &block, sizeof block);
        for (uint32_t i = 0; i < block.count; i++)
            write_bytes(writer, &(uint8_t){word_in(lanes, rows[i]) % PAGE}, 1);
        write_columns(writer, table, rows, block.count);
        write_u32(writer, 0);
        FOR_LAYERS (layer, plan)
            if (has_firings(layer)) write_firings(writer, table, layer, rows, block.count);
        end_list(writer);
    }
    return SHD_OK;
}

/* The parts of an old tile, in the order in which they lie. */
struct old_tile {
    uint32_t lanes;
    const unsigned char *seeds; /* For each lane, its seed and its next serial. */
    struct old_table cameras;
    struct reader pools, keyed_columns, events;
    struct old_table viewer;
    struct reader shares;
    const unsigned char *generations;
};

static shd_status take_tile(struct store *store, struct reader *reader, struct old_tile *tile) {
    tile->lanes = read_u32(reader);
    SOUND(store, reader, tile->lanes && tile->lanes <= OLD_TILE, "tile");
    tile->seeds = read_in_place(reader, 8 * tile->lanes);
    tile->cameras = take_table(reader, &store->schema.schema, NULL, tile->lanes);
    tile->pools = *reader;
    for (uint32_t left = read_u32(reader); left; left--) TRY(migrate_pool(store, reader, 0, NULL));
    tile->keyed_columns = *reader;
    for (int kind = 0; kind < 4; kind++)
        read_in_place(reader, (uint64_t)read_u32(reader) * (16 + 4 * tile->lanes));
    tile->events = *reader;
    read_in_place(reader, (uint64_t)read_u32(reader) * sizeof(struct wire_event));
    tile->viewer = take_table(reader, &store->schema.schema, NULL, tile->lanes);
    tile->shares = *reader;
    read_in_place(reader, (uint64_t)read_u32(reader) * sizeof(struct wire_share));
    SOUND(store, reader, true, "tile");
    tile->generations = first_column(tile->cameras);
    return SHD_OK;
}

/* A keyed column had a number for every lane, where each camera now has entries of its own. */
static void write_entries(struct writer *writer, struct old_tile *tile, const uint32_t *lanes,
                          uint32_t count) {
    static const uint16_t kinds[] = {ENTRY_SCALE, ENTRY_EVENT_SHAKE, ENTRY_INSIDE, ENTRY_HELD};
    struct reader reader = tile->keyed_columns;
    for (size_t k = 0; k < COUNT_OF(kinds); k++)
        for (uint32_t left = read_u32(&reader); left; left--) {
            struct wire_entry entry = {.kind = kinds[k]};
            read_bytes(&reader, entry.key, sizeof entry.key);
            const unsigned char *values = read_in_place(&reader, 4 * tile->lanes);
            if (entry.kind == ENTRY_SCALE && entry.key[1] == 1)
                entry = (struct wire_entry){{entry.key[0], 0}, .kind = ENTRY_VOLUME_SCALE};
            for (uint32_t i = 0; i < count; i++) {
                memcpy(&entry.value, &(uint32_t){word_in(values, lanes[i])}, 4);
                entry.camera = lanes[i] % PAGE;
                if (entry.value != (k == 0 ? 1.f : 0.f)) write_record(writer, &entry, sizeof entry);
            }
        }
    end_list(writer);
}

/* Events and shares were the same records, but named their cameras by lane. */
static void write_events_and_shares(struct writer *writer, struct old_tile tile, uint32_t page) {
    for (uint32_t left = read_u32(&tile.events); left; left--) {
        struct wire_event event;
        read_bytes(&tile.events, &event, sizeof event);
        if (event.camera / PAGE != page) continue;
        event.camera %= PAGE;
        write_record(writer, &event, sizeof event);
    }
    end_list(writer);
    for (uint32_t left = read_u32(&tile.shares); left; left--) {
        struct wire_share share;
        read_bytes(&tile.shares, &share, sizeof share);
        if (share.camera / PAGE != page) continue;
        share.camera %= PAGE;
        write_record(writer, &share, sizeof share);
    }
    end_list(writer);
}

static shd_status write_page(struct store *store, struct writer *writer, struct old_tile tile,
                             uint32_t index, uint32_t page) {
    struct wire_page header = {0, index * (OLD_TILE / PAGE) + page};
    uint32_t lanes[PAGE];
    uint32_t count = 0;
    for (uint32_t lane = page * PAGE; lane < MIN(tile.lanes, (page + 1) * PAGE); lane++) {
        if (word_in(tile.generations, lane) % 2 == 0) continue;
        header.cameras |= (uint64_t)1 << lane % PAGE;
        lanes[count++] = lane;
    }
    if (!count) return SHD_OK;
    write_bytes(writer, &header, sizeof header);
    for (uint32_t k = 0; k < 2; k++) {
        write_u32(writer, column_key(k ? SERIAL_ID : SEED_ID, 0));
        for (uint32_t i = 0; i < count; i++)
            write_u32(writer, word_in(tile.seeds, 2 * lanes[i] + k));
    }
    write_columns(writer, tile.cameras, lanes, count);
    write_columns(writer, tile.viewer, lanes, count);
    write_u32(writer, 0);
    while (next_column(&tile.cameras)) {
        if (!tile.cameras.name) continue;
        write_u64(writer, tile.cameras.name);
        write_cells(writer, &tile.cameras, lanes, count);
    }
    write_u64(writer, 0);
    for (uint32_t left = read_u32(&tile.pools); left; left--)
        TRY(migrate_pool(store, &tile.pools, page, writer));
    write_u64(writer, 0);
    write_entries(writer, &tile, lanes, count);
    write_events_and_shares(writer, tile, page);
    return SHD_OK;
}

static void migrate_volume(struct reader *reader, struct writer *writer) {
    struct wire_volume volume;
    read_bytes(reader, &volume, offsetof(struct wire_volume, is_box));
    read_u32(reader); /* Its falloff was always 1. */
    volume.is_box = read_u32(reader);
    volume.tags = read_u32(reader);
    read_bytes(reader, &volume.shake, sizeof volume - offsetof(struct wire_volume, shake));
    read_bytes(reader, &volume.strength, sizeof volume.strength);
    uint32_t generation = read_u32(reader);
    write_u32(writer, generation);
    if (generation % 2) write_bytes(writer, &volume, sizeof volume);
}

shd_status shdi_migrate_snapshot_1(struct store *store, uint64_t definitions, struct reader body,
                                   struct writer *writer) {
    TRY(check_definitions(store, definitions));
    struct wire_world world;
    read_bytes(&body, &world, offsetof(struct wire_world, volume_count));
    uint32_t tile_count = read_u32(&body);
    world.volume_count = read_u32(&body);
    SOUND(store, &body,
          !read_u32(&body) && !world.clock_count && tile_count <= SHD_MAX_CAMERAS / OLD_TILE &&
              world.volume_count <= SHD_MAX_VOLUMES,
          "clock or count");
    write_bytes(writer, &world, sizeof world);
    for (uint32_t slot = 0; slot < world.volume_count; slot++) migrate_volume(&body, writer);
    write_u64(writer, 0); /* Retired versions go straight to the store, as their pools are read. */

    struct old_tile tile;
    struct reader again = body;
    for (uint32_t index = 0; index < tile_count; index++) {
        TRY(take_tile(store, &body, &tile));
        for (uint32_t lane = 0; lane < tile.lanes; lane++) {
            struct wire_free_slots run = {index * OLD_TILE + lane, 1,
                                          word_in(tile.generations, lane)};
            if (run.generation && run.generation % 2 == 0) write_bytes(writer, &run, sizeof run);
        }
    }
    SOUND(store, &body, body.left == 0, "length");
    write_bytes(writer, &(struct wire_free_slots){0, 0, 0}, sizeof(struct wire_free_slots));
    for (uint32_t index = 0; index < tile_count; index++) {
        TRY(take_tile(store, &again, &tile));
        for (uint32_t page = 0; page < OLD_TILE / PAGE; page++)
            TRY(write_page(store, writer, tile, index, page));
    }
    write_bytes(writer, &(struct wire_page){0, 0}, sizeof(struct wire_page));
    return SHD_OK;
}
