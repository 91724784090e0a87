/* Which numbers hold for a camera. During a cross-fade it has several profiles, whose weights add
 * up to 1. The id 0 stands for the world's own numbers. */
#ifndef SHDI_STATE_PROFILES_H
#define SHDI_STATE_PROFILES_H

#include "state/store.h"

/* The profile with this id, or NULL for 0. */
const struct named_def *shdi_profile_with_id(const struct store *store, uint64_t id);

const struct mixer_plan *shdi_mixer_with(const struct store *store, uint64_t id);
const shd_thresholds_def *shdi_thresholds_with(const struct store *store, uint64_t id);

/* Those of the profile that a camera has, or is fading to. */
static inline const struct mixer_plan *mixer_of(const struct store *store, const struct tile *tile,
                                                uint32_t lane) {
    return shdi_mixer_with(store, tile->cameras.profile.id[lane]);
}

static inline const shd_thresholds_def *thresholds_of(const struct store *store,
                                                      const struct tile *tile, uint32_t lane) {
    return shdi_thresholds_with(store, tile->cameras.profile.id[lane]);
}

/* At a fraction of the last step. */
float shdi_profile_weight(const struct tile *tile, uint32_t lane, uint64_t id, float fraction);

/* The least id above `id` among a camera's profiles, or 0. */
uint64_t shdi_next_profile(const struct tile *tile, uint32_t lane, uint64_t id);

/* The widest limits among the profiles that show in a camera's pose, with no knee. */
struct squeeze shdi_widest_ceiling(const struct store *store, const struct tile *tile,
                                   uint32_t lane, float fraction);

/* The same for its own shake alone, which is all that a tile may look at while others step. */
struct squeeze shdi_own_ceiling(const struct store *store, const struct tile *tile, uint32_t lane,
                                float fraction);

/* It needs PART_PROFILE, and room for an entry. */
void shdi_fade_to_profile(struct tile *tile, uint32_t lane, uint64_t id, float blend);

/* Takes a tile's cross-fades across the step. */
void shdi_profiles_advance(const struct store *store, struct tile *tile);

#endif
