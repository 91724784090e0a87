/* Reading ahead. A tile's columns are too short for the processor to see them coming, so the
 * kernels that are long on arithmetic fetch the next tile as they go. This changes no result. */
#ifndef SHDI_KERNEL_AHEAD_H
#define SHDI_KERNEL_AHEAD_H

#include "kernels/backend.h"
#include "simd/vector.h"

enum { AHEAD_PER_LANE = 48 /* bytes, at most */ };

/* A loop's share of what is to be fetched. */
struct claim {
    uintptr_t from;
    size_t per_lane;
};

static inline struct claim claim_ahead(struct scratch *scratch, size_t count) {
    struct ahead *ahead = &scratch->ahead;
    if (ahead->next == ahead->count) return (struct claim){(uintptr_t)scratch->play.whole, 0};
    struct range *range = &ahead->ranges[ahead->next];
    struct claim claim = {range->from, AHEAD_PER_LANE};
    if (range->to - range->from > count * AHEAD_PER_LANE) {
        range->from += count * AHEAD_PER_LANE;
    } else {
        claim.per_lane = (uint32_t)(range->to - range->from) / (uint32_t)count + 1;
        ahead->next++;
    }
    return claim;
}

INLINE void read_ahead(struct claim claim, size_t i) {
    for (size_t byte = 0; byte + 63 < LANES * AHEAD_PER_LANE; byte += 64)
        prefetch(claim.from + i * claim.per_lane + byte);
}

#endif
