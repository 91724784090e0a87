/* Telling what a file that is given to `import` holds. */
#ifndef SHUDDER_FILE_KIND_H
#define SHUDDER_FILE_KIND_H

#include "base/error.h"

enum file_kind { FILE_TAKE, FILE_UNREAL_JSON, FILE_UNITY_YAML };

/* A file of a kind that is known, and cannot be read, is refused with what to export instead.
 * Anything else is taken for a take. */
shd_status find_file_kind(const char *path, const char *text, size_t size, enum file_kind *kind,
                          struct error *error);

bool has_text(const char *text, size_t size, const char *wanted);

#endif
