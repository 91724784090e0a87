/* A player's comfort settings, as far as they have eased. */
#ifndef SHDI_KERNELS_COMFORT_H
#define SHDI_KERNELS_COMFORT_H

#include "kernels/lanes.h"

INLINE vf comfort_of_group(const struct lanes *cameras, uint32_t group, size_t i) {
    shd_slider slider = cameras->setting->mixer->def->groups[group].slider;
    vf scale = camera_eased(cameras, GROUP_COMFORT + group, 0, i);
    if (slider == SHD_SLIDER_NEITHER) return scale;
    return v_flush_tiny(scale * camera_eased(cameras, COMFORT, slider * EASED_COLUMNS, i));
}

INLINE vf levelling(const struct lanes *cameras, size_t i) {
    return camera_eased(cameras, COMFORT, COMFORT_LEVEL, i);
}

/* Fills scratch->by_group, and points `rows` at those that change anything. */
static inline void find_comfort(const struct lanes *cameras, struct comfort_rows *rows) {
    uint32_t groups = cameras->setting->mixer->group_count;
    *rows = (struct comfort_rows){0};
    if (!table_has(cameras->cameras, COMFORT)) return;
    for (uint32_t g = 0; g <= groups; g++) {
        float *out = cameras->scratch->by_group[g];
        vu matters = u_all(0);
        FOR_VECTORS (i, cameras->count) {
            vf value = g < groups ? comfort_of_group(cameras, g, i) : levelling(cameras, i);
            v_store(out + i, value);
            matters |= v_differ(value, v_all(g < groups ? 1.f : 0.f));
        }
        if (v_any(matters)) *(g < groups ? &rows->groups[g] : &rows->level) = out;
    }
}

#endif
