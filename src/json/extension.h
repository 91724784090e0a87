#ifndef SHDF_EXTENSION_H
#define SHDF_EXTENSION_H

#include <ctype.h>

#include "base/common.h"

/* Says whether `path` ends in any letter case with `extension`, such as ".csv". */
static inline bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    if (length < tail) return false;
    for (size_t i = 0; i < tail; i++)
        if (tolower((unsigned char)path[length - tail + i]) != extension[i]) return false;
    return true;
}

#endif
