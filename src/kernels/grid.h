/* Cells of space, by which volumes and cameras are looked up. Those of level n are 2^n units wide
 * and centred on multiples of that. They are hashed into buckets, so space has no edge. */
#ifndef SHDI_KERNELS_GRID_H
#define SHDI_KERNELS_GRID_H

#include "simd/geometry.h"

INLINE vf in_cells(vf location, uint32_t level) {
    return v_clamp(location * v_from_bits(u_splat((127 - level) << 23)), -1e6f, 1e6f);
}

INLINE vu cell_along(vf cells) { return v_to_int(v_round(cells)); }

INLINE vu hash_of_cell(vu x, vu y, vu z, uint32_t level) {
    vu sum = x * 0x9e3779b1u + y * 0x85ebca77u + z * 0xc2b2ae3du + level * 0x27d4eb2fu;
    return sum ^ sum >> 14;
}

/* The hash of the cell that holds a location. */
INLINE vu hash_at(vec3 at, uint32_t level) {
    return hash_of_cell(cell_along(in_cells(at.x, level)), cell_along(in_cells(at.y, level)),
                        cell_along(in_cells(at.z, level)), level);
}

#endif
