/* Shakes as JSON, in the library shudder-files. docs/shakes.md describes the files.
 *
 * Text is UTF-8, and may have a byte-order mark, comments and trailing commas. No call depends on
 * the locale. This library uses the C library's allocator; base.h's other rules hold here too. */
#ifndef SHUDDER_FILES_H
#define SHUDDER_FILES_H

#include "source.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHD_MAX_FILE_BYTES 67108864 /* of one JSON file */

/* Why a file was refused: its name, the place in it, and what would be right. Wherever a call
 * takes one, it may be NULL. Fixed. */
typedef struct shd_message {
    char text[1024];
} shd_message;

/* The checked definitions from a file that holds one shake, or a list of them. */
typedef struct shd_shake_file shd_shake_file;

SHD_API shd_status shd_shake_file_open(const char *path, shd_shake_file **file, shd_message *error);

/* The same from `size` bytes in memory. `path` (may be NULL) only names them in messages. */
SHD_API shd_status shd_shake_file_parse(const char *text, size_t size, const char *path,
                                        shd_shake_file **file, shd_message *error);
SHD_API void shd_shake_file_destroy(shd_shake_file *file); /* NULL is fine */

/* The shakes in the file's order, for shd_shake_add; NULL past the last. They are valid until the
 * file is destroyed; see shd_def_at. */
SHD_API const shd_shake_def *shd_shake_file_shake(const shd_shake_file *file, uint32_t index);

/* Adds a file's shakes to a world, or replaces those with the same names, so calling it again
 * reloads. It adds all of them or none.
 * After SHD_OK, `error` has a line for each shake that drew a warning, as far as they fit. */
SHD_API shd_status shd_shakes_from_file(shd_world *world, const char *path, shd_message *error);

/* JSON that reads back to the same motion, with defaults left out. Each writes the length with the
 * closing 0 to `size`, and the text to `buffer` unless that is NULL. SHD_LIMIT if it does not fit
 * in `capacity`. */
SHD_API shd_status shd_shake_to_json(const shd_shake_def *def, char *buffer, size_t capacity,
                                     size_t *size, shd_message *error);
SHD_API shd_status shd_rig_to_json(const shd_rig_def *def, char *buffer, size_t capacity,
                                   size_t *size, shd_message *error);

#ifdef __cplusplus
}
#endif
#endif
