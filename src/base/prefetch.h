/* Memory that will soon be needed. A loop that is busy with arithmetic takes a piece of it and asks
 * for a few lines in each turn, so that waiting for them costs no time. */
#ifndef SHDI_PREFETCH_H
#define SHDI_PREFETCH_H

#include "base/common.h"

struct prefetch_list {
    struct {
        uintptr_t next, end;
    } spans[96];
    uint32_t count, done;
};

/* These are hints, which are harmless at any address. */
static inline void prefetch_bytes(uintptr_t first, size_t size) {
#if defined(__GNUC__)
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)(first + at), 0, 2);
    }
#else
    (void)first;
    (void)size;
#endif
}

/* A list that is full leaves the rest to the processor. */
static inline void prefetch_later(struct prefetch_list *list, const void *first, size_t size) {
    if (!size || list->count == COUNT_OF(list->spans)) return;
    list->spans[list->count].next = (uintptr_t)first;
    list->spans[list->count++].end = (uintptr_t)first + size;
}

/* Takes `size` bytes for the caller to prefetch, and returns their address, or 0 if none are left.
 * Spans that are much shorter than that are prefetched on the way. */
static inline uintptr_t take_prefetch(struct prefetch_list *list, size_t size) {
    for (; list->done < list->count; list->done++) {
        uintptr_t first = list->spans[list->done].next;
        uintptr_t end = list->spans[list->done].end;
        if (first < end && end - first > size / 2) {
            list->spans[list->done].next += size;
            return first;
        }
        if (first < end) prefetch_bytes(first, end - first);
    }
    return 0;
}

/* Prefetches all that is left, and empties the list. */
static inline void prefetch_rest(struct prefetch_list *list) {
    take_prefetch(list, SIZE_MAX);
    list->count = list->done = 0;
}

#endif
