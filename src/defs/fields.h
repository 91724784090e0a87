/* Field tables. One table describes each definition and command, and drives its defaults, its
 * checks, its binary form, its JSON and the schema. A field's place in its table is its tag in the
 * binary form, and defaults are left out of that form: so append fields, and never change a
 * default. */
#ifndef SHDI_FIELDS_H
#define SHDI_FIELDS_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

enum field_kind {
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_INT,    /* int32_t */
    FIELD_UINT,   /* uint32_t */
    FIELD_BOOL,   /* shd_bool */
    FIELD_CHOICE, /* uint32_t: an index into `choices` */
    FIELD_BITS,   /* 64 bits that need no check: a handle, a seed or a time */
    FIELD_TEXT,   /* const char *, of at most `max` bytes; NULL and "" are the same */
    FIELD_STRUCT, /* a `type`, in place */
    FIELD_OPTION, /* a pointer to a `type`, or NULL */
    FIELD_LIST    /* a pointer to at most `max` of `type`, counted by a uint32_t */
};

enum {
    MAY_BE_AUTO = 1, /* SHD_AUTO is allowed beside the range */
    REQUIRED = 2,    /* text, an option or a list that may not be empty */
    IS_ROTATION = 4, /* a quaternion, whose default is 0, 0, 0, 1 */
    IS_SIGNAL = 8    /* text that names a signal */
};

struct field {
    const char *name;
    enum field_kind kind;
    uint16_t offset, count_offset;
    uint8_t width; /* 1, or the length of a fixed array of numbers or lists */
    uint8_t flags;
    uint8_t only_for; /* the layer kinds that use it, a bit each; 0 for all */
    double min, max, fallback;
    const double *fallbacks; /* where the numbers of an array differ; else NULL */
    const char *unit;        /* or NULL */
    const char *about;
    const char *const *choices; /* ends with NULL */
    const struct def_type *type;
};

struct def_type {
    const char *name;
    uint16_t size;
    bool sized; /* starts with its own size, so that it can grow */
    const struct field *fields;
    uint8_t field_count;
    /* Rules that span fields, for a loaded copy whose fields have passed. May be NULL. */
    shd_status (*check)(const void *def, struct error *error);
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_FIELD(name, of)                                                                   \
    for (const struct field *name = (of)->fields; name < (of)->fields + (of)->field_count; name++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* This is large enough for a loaded copy of any type. */
union any_def {
    unsigned char bytes[512];
    double align;
    void *pointer;
};

/* Fills `size` bytes with the defaults. */
void shdi_def_init(const struct def_type *type, void *def, size_t size);

/* Copies a caller's struct, of any release's size, to a whole one with tiny numbers at 0. NULL
 * gives the defaults. What it points to is not copied. */
void shdi_def_load(const struct def_type *type, const void *def, void *whole);

/* Copies a whole struct of `size` bytes, all but its own `size`, to a caller's of any release's.
 * False if that is NULL, or was not filled by its shd_..._init. */
bool shdi_def_hand_out(void *out, const void *whole, size_t size);

/* Says whether a caller's struct could have this `size` in some release. */
static inline bool is_struct_size(size_t size) {
    return size >= 8 && size <= 4096 && size % 4 == 0;
}

/* Checks a caller's struct and all that it points to. The message starts with the field's path. */
shd_status shdi_def_check(const struct def_type *type, const void *def, struct error *error);

/* Checks that the words into which a struct inside another will grow are still 0. */
shd_status shdi_reserved_check(const uint32_t reserved[4], struct error *error);

/* Finds element `index` of a caller's array. */
const void *shdi_def_element(const struct def_type *type, const void *first, size_t index);

/* These get and set number `index` of a field whose kind comes before FIELD_BITS. */
double shdi_field_get(const struct field *field, const void *def, size_t index);
void shdi_field_set(const struct field *field, void *def, size_t index, double value);
double shdi_field_fallback(const struct field *field, size_t index);

/* The bytes of a field whose kind is FIELD_BITS or before. */
static inline size_t plain_size(const struct field *field) {
    return field->width *
           (size_t)(field->kind == FIELD_DOUBLE || field->kind == FIELD_BITS ? 8 : 4);
}

/* The pointer in a text, option or list field, and how many things it points to. */
const void *shdi_field_items(const struct field *field, const void *def, size_t index,
                             uint32_t *count);
void shdi_field_set_items(const struct field *field, void *def, size_t index, const void *items,
                          uint32_t count);

bool shdi_field_is_default(const struct field *field, const void *def);

/* Writes the binary form of a struct that has passed its check. */
void shdi_def_encode(const struct def_type *type, const void *def, struct writer *writer);

/* Fills a whole struct, with its text and lists in `arena`. The result still needs its check. */
shd_status shdi_def_decode(const struct def_type *type, struct reader *reader, struct arena *arena,
                           void *whole);

/* A deep copy of a definition, with the binary form that it was made from. */
struct def_copy {
    const void *def;
    const unsigned char *bytes;
    size_t size;
    uint64_t hash;
};

shd_status shdi_def_copy(const struct def_type *type, const void *def, struct arena *arena,
                         struct def_copy *copy);

/* Rows of a table, for the struct that OWNER names where they stand. */
#define MEMBER_WIDTH(member, unit) (uint8_t)(sizeof(((OWNER *)0)->member) / (unit))
#define AT(member, of_kind) .name = #member, .kind = (of_kind), .offset = offsetof(OWNER, member)
#define RANGE(low, high, value) .min = (low), .max = (high), .fallback = (value)
#define FLOATS(member, low, high, value)                                                           \
    AT(member, FIELD_FLOAT), .width = MEMBER_WIDTH(member, 4), RANGE(low, high, value)
#define DOUBLES(member, low, high, value)                                                          \
    AT(member, FIELD_DOUBLE), .width = MEMBER_WIDTH(member, 8), RANGE(low, high, value)
#define SECONDS(member, low, high, value) DOUBLES(member, low, high, value), .unit = "s"
#define STRENGTH(member, value) FLOATS(member, 0, SHD_MAX_STRENGTH, value)
#define POSITION(member) DOUBLES(member, -FARTHEST, FARTHEST, 0)
#define INTEGER(member, low, high, value) AT(member, FIELD_INT), .width = 1, RANGE(low, high, value)
#define UNSIGNED(member, low, high, value)                                                         \
    AT(member, FIELD_UINT), .width = 1, RANGE(low, high, value)
#define BOOLEAN(member, value) AT(member, FIELD_BOOL), .width = 1, RANGE(0, 1, value)
#define CHOICE(member, names)                                                                      \
    AT(member, FIELD_CHOICE), .width = 1, RANGE(0, (int)COUNT_OF(names) - 2, 0), .choices = (names)
#define BITS(member) AT(member, FIELD_BITS), .width = MEMBER_WIDTH(member, 8)
#define TEXT(member, longest) AT(member, FIELD_TEXT), .width = 1, .max = (longest)
#define NAME(member) TEXT(member, SHD_MAX_NAME)
#define STRUCT(member, of) AT(member, FIELD_STRUCT), .width = 1, .type = &(of)
#define OPTION(member, of) AT(member, FIELD_OPTION), .width = 1, .type = &(of)
#define LISTS(member, counter, of, most, how_many)                                                 \
    AT(member, FIELD_LIST), .width = (how_many), .count_offset = offsetof(OWNER, counter),         \
                            .type = &(of), .max = (most)
#define LIST_OF(member, counter, of, most) LISTS(member, counter, of, most, 1)

#define DEF_TYPE(title, is_sized, table, rules)                                                    \
    { title, sizeof(OWNER), is_sized, table, COUNT_OF(table), rules }

#define FARTHEST 1e12 /* a position, in the world's units */
#define LARGEST 1e9   /* a velocity, a radius or a signal */

#endif
