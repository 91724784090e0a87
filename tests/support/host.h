/* What a host lends to a world: an allocator that counts and can fail, and a job system. */
#ifndef SHUDDER_TESTS_HOST_H
#define SHUDDER_TESTS_HOST_H

#include "platforms/flush.h"

#include <shudder/shudder.h>
#include <stdbool.h>

/* Start from all zero. New memory is filled with garbage, so that nothing can count on zeros. */
struct heap {
    uint64_t calls;    /* requests so far, refused ones too */
    uint64_t refusals; /* those that got NULL */
    uint64_t bytes;    /* held now, by the sizes that the world states */
    uint64_t blocks;   /* held now */
    uint64_t fail_at;  /* refuses the request with this number, counted from 1; 0 for none */
    bool keep_failing; /* and every one after it */
};

void use_heap(shd_world_def *def, struct heap *heap);

/* Runs each parallel_for on `def->workers` threads. `def` must outlive the world. */
void use_threads(shd_world_def *def, uint32_t workers);

#endif
