/* Which cameras a place or a volume reaches, found without measuring each against each. */
#ifndef SHDI_STATE_REACH_H
#define SHDI_STATE_REACH_H

#include "state/store.h"

/* Measures one camera. The weight is 0 if it is out of reach, or lacks the tags. */
struct reached shdi_reach(const struct region *region, const struct tile *tile, uint32_t lane);

/* Brings the tile's locations and their bounds up to date. */
void shdi_locate(const struct store *store, struct tile *tile);

/* Lists the cameras in reach, in order of slot, in store->reached. False if memory runs out. */
bool shdi_reach_all(struct store *store, const struct region *region);

/* Room to index this many slots of volumes; and the indexing, which is done if any has changed. */
bool shdi_volumes_reserve(struct store *store, uint32_t count);
void shdi_volumes_index(struct store *store);

/* Sets a bit for each of a tile's cameras that lies within the bounds of some volume. */
void shdi_cameras_near_volumes(const struct store *store, struct tile *tile,
                               uint64_t lanes[TILE_WORDS]);

struct volume_set {
    uint64_t words[SHD_MAX_VOLUMES / 64];
};

/* Adds the volumes within whose bounds one camera lies. Its tile has been located. */
void shdi_volumes_near_camera(const struct store *store, const struct tile *tile, uint32_t lane,
                              struct volume_set *volumes);

#endif
