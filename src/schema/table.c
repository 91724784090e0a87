#include "schema/table.h"

uint32_t shdi_schema_add(struct schema *schema, const struct column_row *rows, uint32_t part,
                         uint32_t element) {
    uint32_t first = schema->count;
    for (const struct column_row *row = rows; row->count; row++)
        for (uint32_t i = 0; i < row->count; i++) {
            struct column *column = &schema->columns[schema->count++];
            *column = (struct column){column_key(row->wire_id, element * row->count + i),
                                      (uint16_t)part,
                                      row->type,
                                      {(float)row->fallback}};
            if (row->type < COLUMN_NUMBER) column->fallback.bits = (uint32_t)row->fallback;
        }
    return first;
}

void shdi_schema_sort(struct schema *schema) {
    for (uint32_t c = 0; c < schema->count; c++) {
        uint32_t at = c;
        for (; at && schema->columns[schema->by_key[at - 1]].key > schema->columns[c].key; at--)
            schema->by_key[at] = schema->by_key[at - 1];
        schema->by_key[at] = (uint16_t)c;
    }
}

int shdi_schema_find(const struct schema *schema, uint32_t key) {
    const uint16_t *found = schema->by_key;
    for (uint32_t left = schema->count; left > 1; left -= left / 2)
        found += schema->columns[found[left / 2]].key <= key ? left / 2 : 0;
    return schema->columns[*found].key == key && key >> 16 != DERIVED ? *found : -1;
}

#define TIMES_8(...)                                                                               \
    __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__,     \
        __VA_ARGS__
#define TIMES_512(x) TIMES_8(TIMES_8(TIMES_8(x)))
_Static_assert(TILE <= 512, "a column of defaults covers a tile");

static void *default_cells(const struct column *column) {
    static const uint64_t zeros[TILE] = {0};
    static const float others[][512] = {{TIMES_512(1)}, {TIMES_512(60)}, {TIMES_512(0.70710678f)}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (column->fallback.number == others[i][0]) return (void *)others[i];
    return column->fallback.bits ? NULL : (void *)zeros;
}

void shdi_table_init(struct table *table, const struct schema *schema, void *view) {
    *table = (struct table){schema, view, .block = table->block, .block_size = table->block_size};
    for (uint32_t c = 0; c < schema->count; c++)
        table->view[c] = schema->shows_defaults ? default_cells(&schema->columns[c]) : NULL;
}

void shdi_column_reset(const struct column *column, void *cells, size_t first, size_t count) {
    unsigned char *at = strided(cells, cell_size(column), first);
    uint32_t bits = column->fallback.bits;
    for (size_t word = 0, words = count * cell_size(column) / 4; word < words; word++)
        memcpy(at + 4 * word, &bits, 4);
}

enum { COLUMNS_A_GAP = 4 };

bool shdi_table_grow(struct table *table, struct allocator *allocator, size_t capacity,
                     const uint64_t parts[MOST_PARTS / 64]) {
    const struct schema *schema = table->schema;
    struct table grown = *table;
    memcpy(grown.parts, parts, sizeof grown.parts);
    grown.capacity = padded(capacity);
    grown.present_count = 0;
    size_t row_size = 0;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (!table_has(&grown, column->part)) continue;
        row_size += cell_size(column);
        grown.present_count++;
    }
    if (capacity > INT32_MAX / (row_size + 1)) return false;
    /* Columns that lay a power of two apart would fight over the same cache sets, so there is a gap
     * after every few. */
    size_t gap = grown.capacity >= TILE / 2 ? CACHE_LINE : 0;
    size_t end = row_size * grown.capacity + grown.present_count / COLUMNS_A_GAP * gap;
    size_t size = end + (grown.present_count + 1) * sizeof *grown.present;
    if (size > table->block_size) {
        grown.block = shdi_allocate(allocator, size);
        grown.block_size = size;
        if (!grown.block) return false;
    }

    /* Within one block a column only ever moves up, so the last goes first. */
    grown.present = (uint16_t *)(grown.block + end);
    for (uint32_t c = schema->count, place = grown.present_count; c-- > 0;) {
        const struct column *column = &schema->columns[c];
        if (!table_has(&grown, column->part)) continue;
        size_t kept = table_has(table, column->part) ? table->count : 0;
        end -= cell_size(column) * grown.capacity + (place-- % COLUMNS_A_GAP ? 0 : gap);
        if (kept) memmove(grown.block + end, table->view[c], kept * cell_size(column));
        grown.view[c] = grown.block + end;
        shdi_column_reset(column, grown.view[c], kept, grown.capacity - kept);
    }
    for (uint32_t k = 0, listed = 0; k < schema->count; k++)
        if (table_has(&grown, schema->columns[schema->by_key[k]].part))
            grown.present[listed++] = schema->by_key[k];
    if (grown.block != table->block) shdi_release(allocator, table->block, table->block_size);
    *table = grown;
    return true;
}

void shdi_table_reset_row(struct table *table, uint32_t row) {
    const struct column *columns = table->schema->columns;
    void *const *view = table->view;
    for (const uint16_t *c = table->present, *end = c + table->present_count; c < end; c++) {
        if (cell_size(&columns[*c]) == 8) {
            memset(strided(view[*c], 8, row), 0, 8);
        } else {
            memcpy(strided(view[*c], 4, row), &columns[*c].fallback, 4);
        }
    }
}

void shdi_table_reset_part(struct table *table, uint32_t part, uint32_t first, uint32_t count) {
    if (!table_has(table, part)) return;
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++)
        if (table->schema->columns[*c].part == part)
            shdi_column_reset(&table->schema->columns[*c], table->view[*c], first, count);
}

void shdi_table_copy_row(struct table *to, uint32_t to_row, const struct table *from,
                         uint32_t from_row, uint32_t end) {
    for (const uint16_t *c = from->present; c < from->present + from->present_count; c++) {
        const struct column *column = &from->schema->columns[*c];
        if (*c < end && wire_id_of(column) != DERIVED)
            shdi_column_gather(column, from->view[*c], &from_row, 1,
                               strided(to->view[*c], cell_size(column), to_row));
    }
}

void shdi_column_gather(const struct column *column, const void *cells, const uint32_t *rows,
                        size_t count, void *to) {
    if (cell_size(column) == 8) {
        for (size_t i = 0; i < count; i++) memcpy(strided(to, 8, i), strided(cells, 8, rows[i]), 8);
    } else {
        for (size_t i = 0; i < count; i++) memcpy(strided(to, 4, i), strided(cells, 4, rows[i]), 4);
    }
}
