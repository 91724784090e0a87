/* From a file's bytes to a JSON tree. Messages start with ": ", to follow the file's name. */
#ifndef SHDF_DOCUMENT_H
#define SHDF_DOCUMENT_H

#include <stdio.h>

#include "json/json.h"

struct document {
    char *text; /* from malloc */
    size_t size;
};

/* Returns SHD_NOT_FOUND if there is no such file. */
shd_status shdf_open_file(const char *path, FILE **file, struct error *error);

/* Appends from `file` until it ends or the document has `most` bytes. */
shd_status shdf_read_bytes(FILE *file, size_t most, struct document *document, struct error *error);

/* Reads a file, up to one byte past the limit. The text is the caller's, after a failure too. */
shd_status shdf_read_file(const char *path, struct document *document, struct error *error);

/* The tree is the caller's to release. */
shd_status shdf_parse(const char *text, size_t size, json_t **json, struct error *error);

/* Does the same for the JSON of other programs, with no comments and no limit on a value's length.
 */
shd_status shdf_parse_strictly(const char *text, size_t size, json_t **json, struct error *error);

/* Reading goes between these two, which act on this thread alone. Jansson aborts where a locale's
 * decimal point is longer than a byte, and messages must spell numbers as the file does. False if
 * there is no memory. */
bool shdf_use_c_locale(void **before);
void shdf_restore_locale(void *before);

/* A tree that is not meant as a scene is meant as shakes. */
bool shdf_is_scene(json_t *json);

struct shakes {
    const shd_shake_def *items;
    uint32_t count;
};

/* Reads one shake, or a list of them with different names. */
shd_status shdf_read_shakes(struct reading *reading, json_t *json, struct shakes *shakes);

/* Gives a world those of the shakes that it has by name already. */
shd_status shdf_replace_shakes(shd_world *world, struct shakes shakes);

/* Puts a name in a set. With `once`, one that is there already is refused. */
shd_status shdf_declare(json_t *names, const char *name, size_t value, bool once,
                        struct error *error);

#endif
