/* The --size of a film or a window. */
#ifndef SHUDDER_SIZE_H
#define SHUDDER_SIZE_H

#include "../command.h"

struct size {
    uint32_t width, height;
};

static inline const char *read_size(char *text, void *to) {
    struct size *size = to;
    char *by = strpbrk(text, "xX");
    if (by) *by = '\0';
    bool good = by && !read_count(text, &size->width) && !read_count(by + 1, &size->height) &&
                size->width >= 160 && size->height >= 90 && MAX(size->width, size->height) <= 8192;
    return good ? NULL : "WIDTHxHEIGHT, from 160x90 to 8192x8192";
}

#endif
