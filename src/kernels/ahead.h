/* Reading ahead. A tile's columns are too short for the processor to see them coming, so the
 * kernels that are long on arithmetic fetch the next tile as they go. This changes no result. */
#ifndef SHDI_KERNEL_AHEAD_H
#define SHDI_KERNEL_AHEAD_H

#include "kernels/backend.h"
#include "simd/vector.h"

/* The bytes a lane that a loop can fetch without waiting for them, by how much work it does. Memory
 * is the limit for a large crowd, so fetching is spread evenly over the step. */
enum effort { LIGHT_LOOP = 8, HEAVY_LOOP = 16, POSITION_LOOP = 24, HEAVIEST_LOOP = 48 };

/* A loop's share of what is to be fetched. */
struct claim {
    uintptr_t from;
    size_t per_lane;
    enum effort effort;
};

INLINE struct claim claim_ahead(struct scratch *scratch, size_t count, enum effort effort) {
    struct ahead *ahead = &scratch->ahead;
    if (ahead->next == ahead->count) return (struct claim){(uintptr_t)ahead, 0, effort};
    struct range *range = &ahead->ranges[ahead->next];
    struct claim claim = {range->from, effort, effort};
    if (range->to - range->from > count * effort) {
        range->from += count * effort;
    } else {
        claim.per_lane = (uint32_t)(range->to - range->from) / (uint32_t)count + 1;
        ahead->next++;
    }
    return claim;
}

INLINE void read_ahead(struct claim claim, size_t i) {
    for (size_t byte = 0; LANES > 1 && byte < LANES * (size_t)claim.effort; byte += 64)
        prefetch_far(claim.from + i * claim.per_lane + byte);
}

#endif
