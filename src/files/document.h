/* From a file's bytes to a JSON tree. Messages start with ": ", for the file's name to go before.
 */
#ifndef SHDF_DOCUMENT_H
#define SHDF_DOCUMENT_H

#include <stdio.h>

#include "files/json.h"

struct document {
    char *text; /* from malloc */
    size_t size;
};

/* SHD_NOT_FOUND if there is no such file. */
shd_status shdf_open_file(const char *path, FILE **file, struct error *error);

/* Appends from `file` until it ends or the document has `most` bytes. */
shd_status shdf_read_bytes(FILE *file, size_t most, struct document *document, struct error *error);

/* The tree is the caller's to release. */
shd_status shdf_parse(const char *text, size_t size, json_t **json, struct error *error);

/* Reads and parses a file, and adds its size to `bytes`. */
shd_status shdf_parse_file(const char *path, json_t **json, size_t *bytes, struct error *error);

/* Whether a tree is meant as a scene; else it is meant as shakes. */
bool shdf_is_scene(json_t *json);

struct shakes {
    const shd_shake_def *items;
    uint32_t count;
};

/* Reads one shake, or a list of them with different names. */
shd_status shdf_read_shakes(struct reading *reading, json_t *json, struct shakes *shakes);

/* Puts a name in a set. With `once`, one that is there already is refused. */
shd_status shdf_declare(json_t *names, const char *name, size_t value, bool once,
                        struct error *error);

#endif
