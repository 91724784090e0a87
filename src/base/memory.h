/* Memory from the host's allocator, and two ways to hold it. */
#ifndef SHDI_MEMORY_H
#define SHDI_MEMORY_H

#include "base/common.h"
#include "shudder/world.h"

struct allocator {
    shd_allocate_fn allocate;
    shd_release_fn release;
    void *user;
    uint64_t bytes; /* held now */
    bool locked;    /* It refuses everything, since the host's jobs are running. */
};

/* The C library's allocator. */
struct allocator shdi_default_allocator(void);

/* Zeroed and aligned to a cache line, or NULL. */
void *shdi_allocate(struct allocator *allocator, size_t size);
void shdi_release(struct allocator *allocator, void *memory, size_t size);

/* A growing array. The macros evaluate `list` more than once. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
#define LIST_ITEM_SIZE(list) sizeof((list).items[0]) /* NOLINT(bugprone-sizeof-expression) */
#define LIST_RESERVE(allocator, list, wanted)                                                      \
    ((wanted) <= (list).capacity ||                                                                \
     shdi_grow(allocator, &(list).items, &(list).capacity, wanted, LIST_ITEM_SIZE(list)))
#define LIST_RELEASE(allocator, list)                                                              \
    shdi_release(allocator, (void *)(list).items, (list).capacity *LIST_ITEM_SIZE(list))
#define LIST_SHIFT(list, to, from)                                                                 \
    memmove((void *)((list).items + (to)), (void *)((list).items + (from)),                        \
            ((list).count - (from)) * LIST_ITEM_SIZE(list))
#define LIST_INSERT(list, index, item)                                                             \
    (LIST_SHIFT(list, (index) + 1, index), (list).count++, (list).items[index] = (item))
#define LIST_REMOVE(list, index) (LIST_SHIFT(list, index, (index) + 1), (list).count--)

/* Declares `item` and points it at each element of a list in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH(type, item, list)                                                                 \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

bool shdi_grow(struct allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
               size_t item_size);

/* Many pieces that are released together. */
struct arena {
    struct allocator *allocator;
    struct arena_block *blocks;
};

/* Zeroed and aligned for any field, or NULL. */
void *shdi_arena_take(struct arena *arena, size_t size);

/* Forgets the pieces but keeps the largest block, so that a reused arena stops allocating. */
void shdi_arena_reset(struct arena *arena);
void shdi_arena_release(struct arena *arena);

#endif
