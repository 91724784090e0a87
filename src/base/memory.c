#include "base/memory.h"

#include <stdlib.h>

enum { LONG_LIST = 64 }; /* A list doubles until it is this long, and then grows by an eighth. */

/* Not aligned_alloc, which Windows lacks: the byte before the memory says how far it was moved. */
static void *default_allocate(size_t size, size_t alignment, void *user) {
    (void)user;
    unsigned char *start = size <= SIZE_MAX - alignment ? malloc(size + alignment) : NULL;
    if (!start) return NULL;
    size_t moved = alignment - (uintptr_t)start % alignment;
    start[moved - 1] = (unsigned char)moved;
    return start + moved;
}

static void default_release(void *memory, size_t size, void *user) {
    (void)size;
    (void)user;
    unsigned char *bytes = memory;
    free(bytes - bytes[-1]);
}

struct allocator shdi_default_allocator(void) {
    return (struct allocator){.allocate = default_allocate, .release = default_release};
}

void *shdi_allocate(struct allocator *allocator, size_t size) {
    if (allocator->locked) return NULL;
    void *memory = allocator->allocate(size, CACHE_LINE, allocator->user);
    if (!memory) return NULL;
    allocator->bytes += size;
    return memset(memory, 0, size);
}

void shdi_release(struct allocator *allocator, void *memory, size_t size) {
    if (!memory) return;
    allocator->bytes -= size;
    allocator->release(memory, size, allocator->user);
}

bool shdi_grow(struct allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
               size_t item_size) {
    if (wanted > INT32_MAX / 2 || wanted > SIZE_MAX / 2 / item_size) return false;
    size_t room = *capacity < LONG_LIST ? MAX(*capacity, 4) : MAX(*capacity / 8, LONG_LIST / 2);
    size_t grown = MAX(wanted, *capacity + room);
    void *old, *fresh = shdi_allocate(allocator, grown * item_size);
    if (!fresh) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(fresh, old, *capacity * item_size);
    shdi_release(allocator, old, *capacity * item_size);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

struct arena_block {
    struct arena_block *next;
    size_t size, used;
    uint64_t words[];
};

void *shdi_arena_take(struct arena *arena, size_t size) {
    if (size > SIZE_MAX / 4) return NULL;
    size = (size + 7) / 8 * 8;
    struct arena_block *block = arena->blocks;
    if (!block || block->size - block->used < size) {
        size_t room = MAX(size, block ? block->size / 2 + 512 : 1024);
        block = shdi_allocate(arena->allocator, sizeof *block + room);
        if (!block) return NULL;
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
    }
    void *piece = (char *)block->words + block->used;
    block->used += size;
    return memset(piece, 0, size);
}

static void release_blocks(struct allocator *allocator, struct arena_block *block) {
    while (block) {
        struct arena_block *next = block->next;
        shdi_release(allocator, block, sizeof *block + block->size);
        block = next;
    }
}

void shdi_arena_reset(struct arena *arena) {
    if (!arena->blocks) return;
    release_blocks(arena->allocator, arena->blocks->next);
    arena->blocks->next = NULL;
    arena->blocks->used = 0;
}

void shdi_arena_release(struct arena *arena) {
    /* The arena may live inside one of its own blocks. */
    struct arena_block *blocks = arena->blocks;
    arena->blocks = NULL;
    release_blocks(arena->allocator, blocks);
}
