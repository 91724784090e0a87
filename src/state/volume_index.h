/* Which volumes are near a camera. A grid of cells lists them, and a camera looks into it only when
 * it has used up its clearance: the distance that it could go and meet none. */
#ifndef SHDI_STATE_VOLUME_INDEX_H
#define SHDI_STATE_VOLUME_INDEX_H

#include "state/store.h"

/* Room to index this many slots of volumes; and the indexing, which is done if any has changed. */
bool shdi_volumes_reserve(struct store *store, uint32_t count);
void shdi_volumes_index(struct store *store);

/* Sets a bit for each camera of a located tile that may lie within the bounds of some volume. */
void shdi_cameras_near_volumes(const struct store *store, struct tile *tile,
                               uint64_t lanes[TILE_WORDS]);

struct volume_set {
    uint64_t used; /* A bit for each word that is in use. The others hold nothing yet. */
    uint64_t words[SHD_MAX_VOLUMES / 64];
};

static inline bool is_in_set(const struct volume_set *set, size_t slot) {
    return has_bit(&set->used, slot / 64) && has_bit(set->words, slot);
}

static inline void add_to_set(struct volume_set *set, size_t slot) {
    if (!has_bit(&set->used, slot / 64)) set->words[slot / 64] = 0;
    set_bit(&set->used, slot / 64);
    set_bit(set->words, slot);
}

/* If a camera has no clearance left, adds the volumes within whose bounds it lies, and measures its
 * clearance anew, from all but those that were in the set already. */
void shdi_volumes_near_camera(const struct store *store, struct tile *tile, uint32_t lane,
                              struct volume_set *volumes);

#endif
