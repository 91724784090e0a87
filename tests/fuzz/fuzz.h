/* What the fuzz targets share. tools/fuzz builds and runs them. */
#ifndef SHUDDER_TESTS_FUZZ_H
#define SHUDDER_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "replay/match.h"
#include "replay/tape.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Settings for a world that is refused more than a few megabytes, so that no input is slow merely
 * by asking for a large one. */
shd_world_def small_world(void);

/* In a target that links no_disk.c, every file that is read holds these bytes; with none, there is
 * no such file. */
void set_every_file(const void *bytes, size_t size);

#endif
