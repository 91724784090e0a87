/* A glTF 2.0 file, as .gltf or .glb: its JSON, and the numbers behind its accessors. Messages start
 * with ": ", so that the caller can put the file's name in front. */
#ifndef SHDF_GLTF_FILE_H
#define SHDF_GLTF_FILE_H

#include "json/document.h"

/* Reads the file that a buffer's `uri` names. The text is the caller's, after a failure too. */
typedef shd_status load_buffer_fn(void *user, const char *path, struct document *bytes);

/* The caller sets the first three fields. */
struct gltf {
    load_buffer_fn *load;
    void *user;
    struct error *error;

    json_t *json;
    const unsigned char *binary; /* the second chunk of a .glb, where the caller's bytes lie */
    size_t binary_size;
    struct document *buffers; /* Each is loaded when it is first needed. */
};

/* `count` elements of `width` numbers each, which have been found to lie inside their buffer. */
struct accessor {
    const unsigned char *first;
    size_t stride, count, width;
    json_int_t component;
};

/* glTF may write a whole number as 1.0. This is -1 for anything that is no index or size. */
static inline json_int_t whole_number(json_t *json) {
    double number = json_is_number(json) ? json_number_value(json) : -1;
    return number >= 0 && number < 0x1p53 && number == floor(number) ? (json_int_t)number : -1;
}

/* Says whether bytes are meant as glTF: a .glb, or a JSON object. */
bool shdf_is_gltf(const char *bytes, size_t size);

/* The bytes must last until the file is closed, which it has to be after a failure too. */
shd_status shdf_gltf_open(struct gltf *gltf, const char *bytes, size_t size);
void shdf_gltf_close(struct gltf *gltf);

/* Finds the object that `index` refers to in one of the file's lists, such as "nodes". */
shd_status shdf_gltf_item(const struct gltf *gltf, json_t *owner, const char *list, json_t *index,
                          json_t **item);

/* Every number is finite. */
shd_status shdf_gltf_accessor(struct gltf *gltf, json_t *index, size_t width, size_t most,
                              struct accessor *accessor);
double shdf_accessor_number(const struct accessor *accessor, size_t element, size_t index);

#endif
