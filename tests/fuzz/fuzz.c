#include "fuzz.h"

#include "base/memory.h"

enum { MOST_BYTES = 8 << 20 };

static size_t held;

static void *allocate(size_t size, size_t alignment, void *user) {
    if (size > MOST_BYTES - held) return NULL;
    held += size;
    return shdi_default_allocator().allocate(size, alignment, user);
}

static void release(void *memory, size_t size, void *user) {
    held -= size;
    shdi_default_allocator().release(memory, size, user);
}

shd_world_def small_world(void) {
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    def.allocate = allocate, def.release = release;
    return def;
}
