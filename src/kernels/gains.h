/* What turns a group up or down: its volume and scales, ducks, and a player's comfort. In the
 * scalar build a vector is one camera, so the world reads one camera's gains through these too. */
#ifndef SHDI_KERNELS_GAINS_H
#define SHDI_KERNELS_GAINS_H

#include "kernels/easing.h"

INLINE vf setting_at(const struct camera_lanes *tile, const struct eased *setting,
                     const uint32_t *index, size_t v) {
    return eased_at(setting->before, setting->after, index, v, tile->moment->fraction);
}

INLINE vf comfort_of_group(const struct camera_lanes *tile, uint32_t group, size_t v) {
    shd_slider slider = tile->setting->mixer->def->groups[group].slider;
    vf scale = setting_at(tile, &tile->cameras->group_comfort[group], NULL, v);
    if (slider == SHD_SLIDER_NEITHER) return scale;
    return v_flush_tiny(scale * setting_at(tile, &tile->cameras->sliders[slider], NULL, v));
}

/* Points the viewers at the tile's own comfort, wherever that changes anything. */
static inline void find_comfort(const struct camera_lanes *tile, struct viewers *viewers,
                                struct scratch *scratch) {
    uint32_t groups = tile->setting->mixer->group_count;
    for (uint32_t g = 0; g <= groups; g++) {
        float *row = take_rows(scratch, 1, tile->count);
        vu matters = u_splat(0);
        FOR_VECTORS (v, tile->count) {
            vf value = g < groups ? comfort_of_group(tile, g, v)
                                  : setting_at(tile, &tile->cameras->levelling, NULL, v);
            v_put(row, v, value);
            matters |= v_differ(value, v_splat(g < groups ? 1.f : 0.f));
        }
        if (!SHORTCUT(!v_any(matters)))
            *(g < groups ? &viewers->comfort[g] : &viewers->levelling) = row;
    }
    for (size_t c = 0; c < 3 && has_part(tile->cameras, PART_CHANNELS); c++) {
        float *row = take_rows(scratch, 1, tile->count);
        FOR_VECTORS (v, tile->count)
            v_put(row, v, setting_at(tile, &tile->cameras->channels[c], NULL, v));
        viewers->channels[c] = row;
    }
}

/* What the ducks leave of a group, for each viewer. A duck counts only as far as the viewer lets
 * its own group show. */
static inline void find_duck_gains(const struct camera_lanes *tile, const struct viewers *viewers,
                                   uint32_t group, vf *gains) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    const uint32_t *sources = viewers->sources;
    float fraction = tile->moment->fraction;
    FOR_VECTORS (v, viewers->count) gains[v] = v_splat(1);
    FOR_EACH_BIT (d, mixer->ducks_on[group]) {
        const struct duck duck = tile->cameras->ducks[d];
        const float *shown = viewers->comfort[mixer->ducks[d].from];
        FOR_VECTORS (v, viewers->count) {
            vf depth = eased_at(duck.before, duck.after, sources, v, fraction);
            if (shown) depth *= v_min(v_at(shown, v), v_splat(1));
            gains[v] = v_flush_tiny(gains[v] * (1.f - depth));
        }
    }
}

#endif
