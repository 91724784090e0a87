/* The cameras that a run plays: all of a cast, or only those that are needed. They take the world's
 * slots in the cast's order. */
#ifndef SHDF_ACTIVE_SET_H
#define SHDF_ACTIVE_SET_H

#include "scene/script.h"

/* Neighbouring copies of one family, in neighbouring slots. */
struct span {
    uint32_t family, camera, copy, slot, count; /* the three in the middle are the first one's */
};

struct roster {
    struct span *spans;
    uint32_t span_count, slot_count;
};

/* `wanted` has a byte for each camera of the cast, and gains those that the wanted ones watch or
 * aim at. False if there is no memory. */
bool shdf_roster_make(struct roster *roster, const struct script *script, const struct cast *cast,
                      unsigned char *wanted, struct arena *arena);

/* The index of the first span that ends after `camera`. */
uint32_t shdf_first_span(const struct roster *roster, uint32_t camera);

/* Steps `index` through the spans that meet `range`, giving the part of each that is inside. */
static inline bool next_span(const struct roster *roster, struct range range, uint32_t *index,
                             struct span *part) {
    uint32_t end = range.first + range.count;
    if (*index == roster->span_count || roster->spans[*index].camera >= end) return false;
    *part = roster->spans[(*index)++];
    uint32_t skipped = MAX(part->camera, range.first) - part->camera;
    part->camera += skipped, part->copy += skipped, part->slot += skipped;
    part->count = MIN(part->count - skipped, end - part->camera);
    return true;
}

#define FOR_EACH_SPAN(part, roster, range)                                                         \
    for (uint32_t part##_index = shdf_first_span(roster, (range).first);                           \
         next_span(roster, range, &part##_index, &(part));)

/* NO_CAMERA for a camera that is not played. */
uint32_t shdf_slot_of(const struct roster *roster, uint32_t camera);

#endif
