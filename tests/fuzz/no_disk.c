/* The linker sends the library's fopen here, so that no input reaches the disk. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for fmemopen */

#include <errno.h>

#include "fuzz.h"

static const void *file_bytes;
static size_t file_size;

void set_every_file(const void *bytes, size_t size) {
    file_bytes = bytes;
    file_size = size;
}

FILE *open_in_memory(const char *path, const char *mode) __asm__("__wrap_fopen");
FILE *open_large_file(const char *path, const char *mode) __asm__("__wrap_fopen64");
FILE *open_on_disk(const char *path, const char *mode) __asm__("__real_fopen");

FILE *open_in_memory(const char *path, const char *mode) {
    if (mode[0] != 'r') return open_on_disk(path, mode); /* libFuzzer saves what it finds */
    errno = ENOENT;
    return file_size ? fmemopen((void *)file_bytes, file_size, mode) : NULL;
}

FILE *open_large_file(const char *path, const char *mode) { return open_in_memory(path, mode); }
