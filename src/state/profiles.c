#include "state/profiles.h"

#include "kernels/easing.h"
#include "state/catalog.h"
#include "state/entries.h"
#include "state/watchers.h"

const struct named_def *shdi_profile_with_id(const struct store *store, uint64_t id) {
    const struct definition *found = id ? shdi_catalog_find(&store->profiles, id) : NULL;
    return found ? found->named : NULL;
}

const struct mixer_plan *shdi_mixer_with(const struct store *store, uint64_t id) {
    const struct named_def *named = shdi_profile_with_id(store, id);
    return named ? &named->profile->mixer : store->mixer;
}

const shd_thresholds_def *shdi_thresholds_with(const struct store *store, uint64_t id) {
    const struct named_def *named = shdi_profile_with_id(store, id);
    const shd_profile_def *def = named ? named->copy.def : NULL;
    return def && def->thresholds ? def->thresholds : &store->setting.thresholds;
}

/* The share that the profiles from before the cross-fade still have. */
static float share_left(const struct profile *profile, uint32_t lane, float fraction) {
    return flush_tiny(
        v_smoothstep(eased_at(profile->left_before, profile->left, NULL, lane, fraction)));
}

float shdi_profile_weight(const struct tile *tile, uint32_t lane, uint64_t id, float fraction) {
    float left = share_left(&tile->cameras.profile, lane, fraction);
    float weight = tile->cameras.profile.id[lane] == id ? 1 - left : 0;
    if (left == 0) return weight;
    return flush_tiny(weight + left * MIN(shdi_entry_get(tile, lane, ENTRY_PROFILE, 0, id), 1));
}

uint64_t shdi_next_profile(const struct tile *tile, uint32_t lane, uint64_t id) {
    uint64_t own = tile->cameras.profile.id[lane];
    if (tile->entry_counts[ENTRY_PROFILE]) {
        FOR_ENTRIES (entry, tile, lane, ENTRY_PROFILE) {
            if (entry->key[1] > id) return own > id ? MIN(own, entry->key[1]) : entry->key[1];
        }
    }
    return own > id ? own : 0;
}

static void widen(struct squeeze *widest, const struct squeeze *ceiling) {
    for (size_t c = 0; c < 3; c++)
        widest->knee[c] = widest->limit[c] = MAX(widest->limit[c], ceiling->limit[c]);
}

struct squeeze shdi_own_ceiling(const struct store *store, const struct tile *tile, uint32_t lane,
                                float fraction) {
    struct squeeze widest = {{0}, {0}};
    uint64_t id = 0;
    do {
        if (shdi_profile_weight(tile, lane, id, fraction) > 0)
            widen(&widest, &shdi_mixer_with(store, id)->ceiling);
        id = shdi_next_profile(tile, lane, id);
    } while (id);
    return widest;
}

struct squeeze shdi_widest_ceiling(const struct store *store, const struct tile *tile,
                                   uint32_t lane, float fraction) {
    if (!tile->cameras.watch.shown[lane]) return shdi_own_ceiling(store, tile, lane, fraction);
    struct squeeze widest = {{0}, {0}};
    FOR_SHARES (share, store, tile, lane) {
        uint32_t slot = share->source.slot;
        struct squeeze source =
            shdi_own_ceiling(store, tile_of(store, slot), slot % TILE, fraction);
        widen(&widest, &source);
    }
    return widest;
}

/* Multiplies the weights of a camera's earlier profiles. One that comes to 0 is forgotten. */
static void scale_weights(struct tile *tile, uint32_t lane, float factor) {
    for (uint32_t link = *entries_of(tile, lane, ENTRY_PROFILE); link;) {
        struct entry entry = tile->entries.items[link];
        link = entry.next;
        if (entry.kind == ENTRY_PROFILE)
            shdi_entry_set(tile, lane, ENTRY_PROFILE, entry.key[0], entry.key[1],
                           flush_tiny(entry.value * factor));
    }
}

void shdi_fade_to_profile(struct tile *tile, uint32_t lane, uint64_t id, float blend) {
    const struct profile *profile = &tile->cameras.profile;
    uint64_t old = profile->id[lane];
    if (id == old) return;
    float weight = shdi_profile_weight(tile, lane, old, 1);
    scale_weights(tile, lane, blend > 0 ? share_left(profile, lane, 1) : 0);
    if (blend > 0) shdi_entry_set(tile, lane, ENTRY_PROFILE, 0, old, weight);
    profile->id[lane] = id;
    profile->left_before[lane] = profile->left[lane] = blend > 0 ? 1 : 0;
    profile->length[lane] = blend;
}

void shdi_profiles_advance(const struct store *store, struct tile *tile) {
    const struct profile *profile = &tile->cameras.profile;
    for (uint32_t lane = 0; lane < tile->lanes; lane++) {
        if (profile->left_before[lane] == 0) continue;
        float left = profile->left[lane];
        float passed =
            tick_of(store, tile, lane)->seconds[WORLD_CLOCK] / MAX(profile->length[lane], TINY);
        profile->left_before[lane] = left;
        profile->left[lane] = flush_tiny(MAX(left - passed, 0));
        if (left > 0) continue;
        profile->length[lane] = 0;
        scale_weights(tile, lane, 0);
    }
}
