/* The numbers that a camera keeps under keys: its scales, event shakes and profiles, and what
 * volumes have done to it. Each camera has its own, in order of key, so none pays for its
 * neighbours'. */
#ifndef SHDI_STATE_ENTRIES_H
#define SHDI_STATE_ENTRIES_H

#include "state/tiles.h"

enum {
    INTEREST_SOURCE = 2
}; /* The source of a point of interest's scales, in place of a name's id. */

static inline bool is_scale(enum camera_entry kind) {
    return kind == ENTRY_SCALE || kind == ENTRY_VOLUME_SCALE;
}

/* An entry with this value is the same as none. */
static inline float neutral_value(enum camera_entry kind) { return is_scale(kind) ? 1.f : 0.f; }

/* The first link of the chain that holds a camera's entries of this kind, among others. */
static inline uint32_t *entries_of(const struct tile *tile, uint32_t lane, enum camera_entry kind) {
    return &tile->cameras.chains.entries[kind >= ENTRY_VOLUME_SCALE && kind <= ENTRY_HELD][lane];
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_ENTRIES(one, tile, lane, of_kind)                                                      \
    FOR_CHAIN (const struct entry, one, (tile)->entries, *entries_of(tile, lane, of_kind))         \
        if (one->kind != (of_kind)) {                                                              \
        } else
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool entries_reserve(struct store *store, struct tile *tile, size_t more) {
    return need_part(store, tile, PART_CHAINS) &&
           NODES_RESERVE(&store->allocator, tile->entries, more);
}

/* Room for a scale on each of these groups, for this many cameras. */
bool shdi_scales_reserve(struct store *store, struct tile *tile, uint32_t groups, size_t cameras);

float shdi_entry_get(const struct tile *tile, uint32_t lane, enum camera_entry kind, uint64_t a,
                     uint64_t b);

/* A new entry needs reserved room, and a scale its group's part. */
void shdi_entry_set(struct tile *tile, uint32_t lane, enum camera_entry kind, uint64_t a,
                    uint64_t b, float value);

void shdi_entries_forget(struct tile *tile, uint32_t lane);

#endif
