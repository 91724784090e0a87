/* A structure of arrays. Its columns come in parts, and a table gets a part only on first use. A
 * missing part behaves exactly as one that holds its defaults, so adding one changes no state.
 *
 * A table is read through its view: a struct of typed pointers, one for each column of its schema.
 * One list of rows declares both the view and the schema; cameras.h and plays.h have those lists.
 */
#ifndef SHDI_SCHEMA_TABLE_H
#define SHDI_SCHEMA_TABLE_H

#include "base/clock.h"
#include "base/memory.h"

enum {
    TILE = 512,   /* The cameras in a tile. */
    PADDING = 16, /* The lanes of the widest vector. A capacity is a multiple of this. */
    MOST_PARTS = 192
};

static inline uint32_t padded(size_t rows) {
    return (uint32_t)(rows + PADDING - 1) / PADDING * PADDING;
}

/* What a column holds, which gives its C type and the values that a snapshot may put in it. */
enum column_type {
    COLUMN_BITS,
    COLUMN_SECONDS, /* These two are the halves of an instant. */
    COLUMN_COUNTS,
    COLUMN_NUMBER, /* A float of either sign, small enough to square. */
    COLUMN_SMALL,  /* The same, within two million. */
    COLUMN_GAIN,   /* A float from 0 to a million. */
    COLUMN_UNIT,   /* A float from -1 to 1, give or take rounding. */
    COLUMN_ID,     /* From here on they take eight bytes, and default to 0. */
    COLUMN_TIME,
    COLUMN_POSITION
};
typedef uint32_t cell_BITS, cell_SECONDS, cell_COUNTS;
typedef float cell_NUMBER, cell_SMALL, cell_GAIN, cell_UNIT;
typedef uint64_t cell_ID;
typedef shd_time cell_TIME;
typedef double cell_POSITION;

/* In place of a wire id: the column is worked out from others, and is never saved. */
enum { DERIVED = 0 };

struct column {
    /* In a snapshot: its wire id times 65,536, plus its index among those of that id. */
    uint32_t key;
    uint16_t part, type;
    union {
        float number;
        uint32_t bits;
    } fallback;
};

static inline uint32_t column_key(uint32_t wire_id, uint32_t index) {
    return wire_id << 16 | index;
}
static inline uint32_t wire_id_of(const struct column *column) { return column->key >> 16; }
static inline size_t cell_size(const struct column *column) {
    return column->type >= COLUMN_ID ? 8 : 4;
}

/* A list of rows takes two macros: ONE(name, type, wire id, default) declares a column, and
 * MANY(name, count, type, wire id, default) an array of them. */
struct column_row {
    uint16_t count, type, wire_id;
    double fallback;
};
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VIEW_ONE(name, type, wire_id, fallback) cell_##type *name;
#define VIEW_MANY(name, count, type, wire_id, fallback) cell_##type *name[count];
#define ROW_ONE(name, type, wire_id, fallback) {1, COLUMN_##type, wire_id, fallback},
#define ROW_MANY(name, count, type, wire_id, fallback) {count, COLUMN_##type, wire_id, fallback},
#define VIEW_OF(ROWS)                                                                              \
    { ROWS(VIEW_ONE, VIEW_MANY) }
#define ROWS_OF(ROWS)                                                                              \
    (const struct column_row[]) {                                                                  \
        ROWS(ROW_ONE, ROW_MANY) { 0 }                                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

struct schema {
    struct column *columns; /* In the order of the view's pointers. */
    uint16_t *by_key;       /* Their indices, in order of key. */
    uint32_t count;
    /* If it is set, the view of a missing column points at TILE read-only cells of its default,
     * which is 0, 1, 60 or the root of a half. If not, it is NULL. */
    bool shows_defaults;
};

/* Appends the columns of `rows` to a schema with room for them, and returns the index of the first.
 * `element` tells apart the copies of one list, such as the scale of each group. */
uint32_t shdi_schema_add(struct schema *schema, const struct column_row *rows, uint32_t part,
                         uint32_t element);
void shdi_schema_sort(struct schema *schema);

/* The index of the column that snapshots know by this key, or -1. */
int shdi_schema_find(const struct schema *schema, uint32_t key);

struct table {
    const struct schema *schema;
    void **view;
    uint32_t count, capacity;
    uint64_t parts[MOST_PARTS / 64];
    uint16_t *present; /* The columns that it has, in order of key. */
    uint32_t present_count;
    unsigned char *block; /* It holds the cells, column after column, and then `present`. */
    size_t block_size;
};

static inline bool table_has(const struct table *table, uint32_t part) {
    return table->parts[part / 64] >> part % 64 & 1;
}

/* The same as shdi_schema_find, but quick where keys rise and the table has their columns. `place`
 * starts at 0. */
static inline int table_find(const struct table *table, uint32_t key, uint32_t *place) {
    const struct column *columns = table->schema->columns;
    while (*place < table->present_count && columns[table->present[*place]].key < key) ++*place;
    bool is_next = *place < table->present_count && columns[table->present[*place]].key == key;
    return is_next && key >> 16 != DERIVED ? table->present[(*place)++]
                                           : shdi_schema_find(table->schema, key);
}

/* Leaves a table with no parts and no rows. It keeps any block that it had, to use again. */
void shdi_table_init(struct table *table, const struct schema *schema, void *view);

/* Gives a table this capacity and these parts, neither of which is less than it had. The columns
 * move. If memory runs out, the table stays as it was. */
bool shdi_table_grow(struct table *table, struct allocator *allocator, size_t capacity,
                     const uint64_t parts[MOST_PARTS / 64]);

/* These put defaults in some rows: of one column, of every column, or of one part's. */
void shdi_column_reset(const struct column *column, void *cells, size_t first, size_t count);
void shdi_table_reset_row(struct table *table, uint32_t row);
void shdi_table_reset_part(struct table *table, uint32_t part, uint32_t first, uint32_t count);

/* Copies a row's columns before `end`, in which the two schemas agree, but for the derived ones.
 * `to` has every part that `from` has. */
void shdi_table_copy_row(struct table *to, uint32_t to_row, const struct table *from,
                         uint32_t from_row, uint32_t end);

/* Writes the cells of the listed rows one after another, at any alignment. */
void shdi_column_gather(const struct column *column, const void *cells, const uint32_t *rows,
                        size_t count, void *to);

#endif
