/* JSON to structs, through the core's field tables. A struct is an object with a key for each
 * field, except as `enum form` says. Internal functions of this library start with shdf_.
 *
 * A message grows as its failure travels outward: it starts as ": must be ...", gains the path to
 * the value, and last the file's name. */
#ifndef SHDF_JSON_H
#define SHDF_JSON_H

#include <jansson.h>

#include "defs/types.h"
#include "shudder/files.h"

/* Flags for this library's own tables. */
enum {
    IS_PAIRS = 64,   /* see FORM_PAIRS */
    READ_LATER = 128 /* shdf_read_object allows the key, and leaves it to the caller */
};

/* A row for a struct whose keys stand among its owner's. */
#define INLINE(member, of)                                                                         \
    .name = "", .kind = FIELD_STRUCT, .offset = offsetof(OWNER, member), .width = 1, .type = &(of)

/* A row that only allows and describes a key. */
#define LATER(key, of_kind) .name = (key), .kind = (of_kind), .flags = READ_LATER

enum form {
    /* A field of width 1 is a plain value, and a wider one a list of those. In a list, a
     * shdi_name_type is a string, and a shdi_key_type [time, value] or [time, value, blend].
     * SHD_AUTO is said by leaving the key out. A REQUIRED number must be given. */
    FORM_PLAIN,
    FORM_HIDDEN, /* no key: has_X, which giving X sets and null clears; and an aim's target */
    FORM_INLINE,
    FORM_ANGLES, /* a quaternion, given as [pitch, yaw, roll] */
    FORM_PAIRS   /* a list, which may be an object from its first field to its second */
};

enum form shdf_form(const struct def_type *type, const struct field *field);

/* Finds the field behind a key, inline ones included. It is NULL if there is none. */
const struct field *shdf_find_field(const struct def_type *type, const char *key);

typedef LIST(const char *) text_list;

struct reading {
    struct arena *arena; /* for text and lists */
    struct error *error;
    text_list *warnings; /* NULL where there can be none */
    shd_space space;     /* of rotations */
    shd_kind kind;       /* of the layer that is being read */
    /* May be NULL. Sees each name outside a shake, with its key, and may refuse it. */
    shd_status (*check_name)(struct reading *reading, const char *key, const char *name);
};

/* Reads and checks an object's keys, over what `def` holds already. */
shd_status shdf_read_object(struct reading *reading, const struct def_type *type, json_t *json,
                            void *def);

/* Does the same over the defaults, in whatever form the type has. */
shd_status shdf_read_new(struct reading *reading, const struct def_type *type, json_t *json,
                         void *def);

/* Reads one key of `object`, READ_LATER or not. */
shd_status shdf_read_key(struct reading *reading, const struct def_type *type, const char *key,
                         json_t *object, void *def);

/* Points `pointer` at `count` zeroed elements in the arena, or fails. */
#define TAKE(reading, pointer, count)                                                              \
    TRY(((pointer) = shdi_arena_take((reading)->arena, (count) * sizeof *(pointer)))               \
            ? SHD_OK                                                                               \
            : NO_MEMORY((reading)->error))

/* Allocates a list's elements, if their number is within the limit. NULL is an empty list. */
shd_status shdf_take_list(struct reading *reading, json_t *json, size_t most, size_t item_size,
                          void *items);

shd_status shdf_copy_text(struct reading *reading, const char *text, const char **copy);

/* Appends a copy of `text`. */
shd_status shdf_append_text(struct reading *reading, text_list *list, const char *text);

enum { MOST_WARNINGS = 1000 };

/* Adds a warning, unless it is there already. The last that fits says that there are more. */
shd_status shdf_warn(struct reading *reading, const char *format, ...) SHDI_PRINTF(2, 3);

static inline bool has_all_warnings(const struct reading *reading) {
    return reading->warnings->count > MOST_WARNINGS;
}

/* The first says which fields an object gives, a bit each. The second copies the numbers among
 * those. */
uint32_t shdf_given(const struct def_type *type, json_t *object);
void shdf_merge(const struct def_type *type, uint32_t given, const void *from, void *to);

/* Each puts a place in front of a failure's message, and passes the status on. */
shd_status shdf_at_key(struct error *error, const char *key, shd_status status);
shd_status shdf_at_index(struct error *error, size_t index, shd_status status);
shd_status shdf_in_list(struct error *error, const char *key, size_t index, shd_status status);
shd_status shdf_in_file(struct error *error, const char *path, shd_status status);

/* Fails with ": must be `wanted`, not" and what `json` is. */
shd_status shdf_wrong(struct error *error, const char *wanted, json_t *json);

/* Hands a failure's message to the host. */
shd_status shdf_report(const struct error *error, shd_message *message, shd_status status);

#define NO_MEMORY(error) FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory")

#endif
