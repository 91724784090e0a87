#include "host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Aligns no better than asked, and keeps the way back to malloc's pointer before the block. */
static void *allocate(size_t size, size_t alignment, void *user) {
    struct heap *heap = user;
    heap->calls++;
    if (heap->fail_at &&
        (heap->keep_failing ? heap->calls >= heap->fail_at : heap->calls == heap->fail_at)) {
        heap->refusals++;
        return NULL;
    }
    unsigned char *raw = malloc(size + alignment);
    if (!raw) return NULL;
    size_t skip = alignment - (uintptr_t)raw % alignment;
    raw[skip - 1] = (unsigned char)skip;
    heap->bytes += size, heap->blocks++;
    return memset(raw + skip, 0xff, size);
}

static void release(void *memory, size_t size, void *user) {
    struct heap *heap = user;
    unsigned char *block = memory;
    heap->bytes -= size, heap->blocks--;
    free(block - block[-1]);
}

void use_heap(shd_world_def *def, struct heap *heap) {
    def->allocate = allocate, def->release = release, def->allocator_user = heap;
}

struct loop {
    shd_job_fn job;
    void *context;
    uint32_t count;
    atomic_uint taken, workers;
};

/* Takes jobs from the last to the first, since a world may not count on their order. */
static void *work(void *argument) {
    struct loop *loop = argument;
    uint32_t worker = atomic_fetch_add(&loop->workers, 1);
    for (uint32_t i; (i = atomic_fetch_add(&loop->taken, 1)) < loop->count;)
        loop->job(loop->count - 1 - i, worker, loop->context);
    return NULL;
}

static void parallel_for(shd_job_fn job, uint32_t count, void *context, void *user) {
    const shd_world_def *def = user;
    struct loop loop = {job, context, count, 0, 0};
    pthread_t threads[256];
    uint32_t started = 0;
    for (; started < def->workers && started < count; started++)
        if (pthread_create(&threads[started], NULL, work, &loop)) abort();
    while (started) pthread_join(threads[--started], NULL);
}

void use_threads(shd_world_def *def, uint32_t workers) {
    def->workers = workers, def->parallel_for = parallel_for, def->parallel_for_user = def;
}
