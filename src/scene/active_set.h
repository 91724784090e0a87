/* The cameras that a run plays: all of a scene's, or only those that are needed. A camera's index
 * is its place among them, in the scene's order. */
#ifndef SHDF_ACTIVE_SET_H
#define SHDF_ACTIVE_SET_H

#include "scene/script.h"

/* Neighbouring copies of one family. */
struct span {
    uint32_t family, camera, copy, index, count; /* the three in the middle are the first one's */
};

struct active_set {
    struct span *spans;
    uint32_t span_count, camera_count;
};

/* `wanted` has a byte for each camera of the scene, and gains those that the wanted ones watch or
 * aim at. False if there is no memory. */
bool shdf_active_set_make(struct active_set *active, const struct script *script,
                          const struct camera_names *names, unsigned char *wanted,
                          struct arena *arena);

/* The index of the first span that ends after `camera`. */
uint32_t shdf_first_span(const struct active_set *active, uint32_t camera);

/* Steps `next` through the spans that meet `range`, giving the part of each that is inside. */
static inline bool next_span(const struct active_set *active, struct range range, uint32_t *next,
                             struct span *part) {
    uint32_t end = range.first + range.count;
    if (*next == active->span_count || active->spans[*next].camera >= end) return false;
    *part = active->spans[(*next)++];
    uint32_t skipped = MAX(part->camera, range.first) - part->camera;
    part->camera += skipped;
    part->copy += skipped;
    part->index += skipped;
    part->count = MIN(part->count - skipped, end - part->camera);
    return true;
}

#define FOR_EACH_SPAN(part, active, range)                                                         \
    for (uint32_t part##_index = shdf_first_span(active, (range).first);                           \
         next_span(active, range, &part##_index, &(part));)

/* The index is NO_CAMERA for a camera that is not played. */
uint32_t shdf_index_of(const struct active_set *active, uint32_t camera);

#endif
