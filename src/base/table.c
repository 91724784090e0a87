#include "base/table.h"

static size_t words_per_row(struct column column) { return column_is_wide(column) ? 2 : 1; }

void shdi_table_init(struct table *table, const struct layout *layouts, uint32_t part_count) {
    static const uint16_t none[MOST_PARTS];
    *table = (struct table){.first = none, .layouts = layouts, .part_count = part_count};
}

void shdi_table_release(struct table *table, struct allocator *allocator) {
    shdi_release(allocator, table->words, table_bytes(table));
    shdi_table_init(table, table->layouts, table->part_count);
}

static void reset_columns(struct table *table, size_t first, size_t end, size_t row, size_t count) {
    for (size_t c = first; c < end; c += words_per_row(table->columns[c])) {
        struct column column = table->columns[c];
        uint32_t *cells = table->words + c * table->capacity + row * words_per_row(column);
        for (size_t i = 0; i < count * words_per_row(column); i++)
            memcpy(cells + i, &column.fallback, sizeof(uint32_t));
    }
}

/* Moves the table to a block with this capacity, and with `part` unless that is MOST_PARTS. */
static bool rebuild(struct table *table, struct allocator *allocator, size_t capacity,
                    uint32_t part) {
    struct table old = *table, grown = *table;
    uint32_t added = part < MOST_PARTS ? table->layouts[part].count : 0;
    grown.capacity = (uint32_t)capacity, grown.column_count += added;
    if (capacity > INT32_MAX / 8 / (grown.column_count + 1)) return false;
    grown.words = shdi_allocate(allocator, table_bytes(&grown));
    if (!grown.words) return false;

    struct column *columns = (struct column *)(grown.words + grown.column_count * capacity);
    uint16_t *first = (uint16_t *)(columns + grown.column_count);
    memcpy(first, old.first, old.part_count * sizeof *first);
    if (old.column_count) memcpy(columns, old.columns, old.column_count * sizeof *columns);
    if (part < MOST_PARTS) {
        if (added)
            memcpy(columns + old.column_count, old.layouts[part].columns, added * sizeof *columns);
        first[part] = (uint16_t)(old.column_count + 1);
        grown.present[part / 64] |= (uint64_t)1 << part % 64;
    }

    grown.columns = columns, grown.first = first;
    reset_columns(&grown, 0, grown.column_count, 0, capacity);
    for (size_t c = 0; c < old.column_count; c += words_per_row(columns[c]))
        memcpy(grown.words + c * capacity, old.words + c * old.capacity,
               old.count * words_per_row(columns[c]) * sizeof(uint32_t));
    *table = grown;
    shdi_release(allocator, old.words, table_bytes(&old));
    return true;
}

bool shdi_table_reserve(struct table *table, struct allocator *allocator, size_t rows) {

    if (rows <= table->capacity) return true;
    size_t capacity = MAX(rows, table->capacity + table->capacity / 4);
    if (rows <= TILE) capacity = MIN(capacity, TILE);
    /* An odd count of cache lines keeps neighbouring columns out of each other's cache sets. */
    return rebuild(table, allocator, ((capacity + PADDING - 1) / PADDING | 1) * PADDING,
                   MOST_PARTS);
}

bool shdi_table_add_part(struct table *table, struct allocator *allocator, uint32_t part) {
    return rebuild(table, allocator, table->capacity, part);
}

void shdi_table_reset_row(struct table *table, uint32_t row) {
    reset_columns(table, 0, table->column_count, row, 1);
}

void shdi_table_reset_columns(struct table *table, uint32_t part, uint32_t from, uint32_t end,
                              uint32_t row, uint32_t count) {
    size_t first = table->first[part] - 1u;
    reset_columns(table, first + from, first + end, row, count);
}

void shdi_table_reset_part(struct table *table, uint32_t part, uint32_t row, uint32_t count) {
    if (!table_has(table, part)) return;
    size_t first = table->first[part] - 1u;
    reset_columns(table, first, first + table->layouts[part].count, row, count);
}

void shdi_table_move_rows(struct table *table, uint32_t to, uint32_t from, uint32_t count) {
    if (to == from || !count) return;
    for (size_t c = 0, size; c < table->column_count; c += size) {
        uint32_t *cells = table->words + c * table->capacity;
        size = words_per_row(table->columns[c]);
        memmove(cells + to * size, cells + from * size, count * size * sizeof *cells);
    }
}

void shdi_table_copy_part(struct table *to, uint32_t to_row, const struct table *from,
                          uint32_t from_row, uint32_t part) {
    if (!table_has(from, part)) return;
    const struct layout *layout = &from->layouts[part];
    for (size_t c = 0, size; c < layout->count; c += size) {
        size = words_per_row(layout->columns[c]);
        memcpy(words(to, part, c) + to_row * size, words(from, part, c) + from_row * size,
               size * sizeof(uint32_t));
    }
}
