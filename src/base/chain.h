/* Short linked lists that share one growing array. A link is an index into that array, so it stays
 * good when the array moves, and 0 ends a chain. A node's first member is its link, `next`. */
#ifndef SHDI_CHAIN_H
#define SHDI_CHAIN_H

#include "base/memory.h"

struct node_counts {
    uint32_t live;
    uint32_t highest;    /* No node past this one has been used. */
    uint32_t first_free; /* The chain of those that have been given back. */
};

/* The macros evaluate `nodes` more than once. LIST_RELEASE frees the array. */
#define NODES(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t capacity;                                                                         \
        struct node_counts counts;                                                                 \
    }

/* Makes room for `more` nodes, which moves those that there are. */
#define NODES_RESERVE(allocator, nodes, more)                                                      \
    LIST_RESERVE(allocator, nodes, (size_t)(nodes).counts.live + (more) + 1)

/* Puts a copy of `node` in reserved room, ahead of the one that `*link` names. */
#define CHAIN_INSERT(nodes, link, node)                                                            \
    chain_insert((nodes).items, LIST_ITEM_SIZE(nodes), &(nodes).counts, link, node)
#define CHAIN_APPEND(nodes, first, node)                                                           \
    CHAIN_INSERT(nodes, chain_end((nodes).items, LIST_ITEM_SIZE(nodes), first), node)

/* Gives back the node that `*link` names, which then names the next. */
#define CHAIN_REMOVE(nodes, link) chain_remove(&(nodes).items[*(link)].next, &(nodes).counts, link)

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_CHAIN(type, node, nodes, first)                                                        \
    for (type *node = (first) ? (nodes).items + (first) : NULL; node;                              \
         node = node->next ? (nodes).items + node->next : NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t *chain_end(void *items, size_t size, uint32_t *link) {
    while (*link) link = strided(items, size, *link);
    return link;
}

/* Returns the new node's index. */
static inline uint32_t chain_insert(void *items, size_t size, struct node_counts *counts,
                                    uint32_t *link, const void *node) {
    uint32_t index = counts->first_free ? counts->first_free : ++counts->highest;
    uint32_t *next = strided(items, size, index);
    if (counts->first_free) counts->first_free = *next;
    counts->live++;
    memcpy(next, node, size);
    *next = *link;
    *link = index;
    return index;
}

static inline void chain_remove(uint32_t *next, struct node_counts *counts, uint32_t *link) {
    uint32_t index = *link;
    *link = *next;
    *next = counts->first_free;
    counts->first_free = index;
    counts->live--;
}

#endif
