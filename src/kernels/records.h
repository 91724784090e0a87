/* Finding the host's record for each lane. A batch may name any of a tile's cameras in any order,
 * and all of them take this one path. */
#ifndef SHDI_KERNELS_RECORDS_H
#define SHDI_KERNELS_RECORDS_H

#include "kernels/backend.h"
#include "simd/vector.h"

#define ALL_LANES ((1u << LANES) - 1)

/* A bit for each lane of vector `v` that has a record. */
INLINE uint32_t marked_lanes(const struct records *records, size_t v) {
    return (uint32_t)(records->marked[v * LANES / 64] >> v * LANES % 64) & ALL_LANES;
}

/* Points each marked lane at its record, and the others at `spare`. */
INLINE void find_records(const struct cameras *cameras, const struct records *records, size_t v,
                         uint32_t marked, const void *spare, char *at[LANES]) {
    const uint32_t *index = cameras->identity.record + v * LANES;
    if (marked == ALL_LANES) {
        char *first = records->first;
        size_t stride = records->stride;
        for (size_t lane = 0; lane < LANES; lane++) at[lane] = first + index[lane] * stride;
        return;
    }
    for (size_t lane = 0; lane < LANES; lane++) at[lane] = (char *)spare;
    FOR_EACH_BIT (lane, marked) at[lane] = records->first + index[lane] * records->stride;
}

#endif
