/* What the command asks of the system: memory and the time. */
#include <stdlib.h>
#include <time.h>

#include "command.h"

void *allocate(size_t count, size_t size) {
    void *memory = calloc(MAX(count, 1), size);
    if (memory) return memory;
    fail("out of memory");
    exit(EXIT_BAD_INPUT);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
