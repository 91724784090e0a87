/* Files, where Windows differs from POSIX. Paths are UTF-8, and offsets have 64 bits. */
#ifndef SHDF_SYSTEM_H
#define SHDF_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Opens a file to read its bytes. NULL, with errno set, if it cannot. */
FILE *shdf_fopen(const char *path);

/* Each is false for a file that cannot seek, such as a pipe. The second leaves it at its end. */
bool shdf_seek_to(FILE *file, uint64_t offset);
bool shdf_file_size(FILE *file, uint64_t *size);

#endif
