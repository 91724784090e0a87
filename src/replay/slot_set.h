/* A set of cameras, with a bit for each slot. */
#ifndef SHDI_SLOT_SET_H
#define SHDI_SLOT_SET_H

#include "base/common.h"

struct slot_set {
    uint64_t words[SHD_MAX_CAMERAS / 64];
};

static inline bool has_slot(const struct slot_set *set, uint32_t slot) {
    return slot < SHD_MAX_CAMERAS && set->words[slot / 64] >> slot % 64 & 1;
}

static inline void add_slot(struct slot_set *set, uint32_t slot) {
    set->words[slot / 64] |= (uint64_t)1 << slot % 64;
}

#endif
