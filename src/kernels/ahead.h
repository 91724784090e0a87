/* Reading ahead. A tile's columns are too short for the processor to see them coming, so the
 * kernels that are long on arithmetic fetch the next tile as they go. This changes no result. */
#ifndef SHDI_KERNEL_AHEAD_H
#define SHDI_KERNEL_AHEAD_H

#include "kernels/backend.h"
#include "simd/vector.h"

enum { AHEAD_PER_LANE = 48 /* bytes */ };

/* Where a loop over `count` lanes should read ahead. Once all is fetched, that is the scratch. */
static inline uintptr_t claim_ahead(struct scratch *scratch, size_t count) {
    struct ahead *ahead = &scratch->ahead;
    if (ahead->next == ahead->count) return (uintptr_t)scratch->play.whole;
    struct range *range = &ahead->ranges[ahead->next];
    uintptr_t from = range->from;
    range->from += count * AHEAD_PER_LANE;
    ahead->next += range->from >= range->to;
    return from;
}

INLINE void read_ahead(uintptr_t from, size_t i) {
    for (size_t byte = 0; byte + 63 < LANES * AHEAD_PER_LANE; byte += 64)
        prefetch(from + i * AHEAD_PER_LANE + byte);
}

#endif
