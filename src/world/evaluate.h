/* From a tile's plays to poses, at one moment: the same path for a step and for a sample. */
#ifndef SHDI_WORLD_EVALUATE_H
#define SHDI_WORLD_EVALUATE_H

#include "kernels/carry.h"
#include "state/watchers.h"
#include "state/workers.h"
#include "world/passes.h"

struct moment shdi_moment_of_step(const struct store *store);

enum purpose {
    FOR_STEP,    /* It moves the ducks and the watchers' cross-fades on. */
    FOR_RESTORE, /* It shows the last step again, and changes no state. */
    FOR_RELEASE, /* The same for any moment, and without the carries. */
    FOR_SAMPLE,  /* As for a restore, but for another moment, into cameras.sampled_pose. */
    FOR_REMIX    /* The same as a sample, but without the carries. */
};

struct evaluation {
    struct moment moment;
    enum purpose purpose;
    /* For a step: the setting with only as much real time as the viewer has not seen before. */
    const struct setting *viewer;
};

/* Takes empty buses from a scratch. */
void shdi_take_buses(const struct store *store, const struct tile *tile, struct buses *buses,
                     struct scratch *scratch);

/* Chooses the shakes that sound in any of some groups, and whose own group is among some others.
 * Each has a bit for a group. */
struct chosen_shakes {
    uint32_t sounding_in, owned_by;
};

/* Adds a tile's plays of those shakes to the buses. */
void shdi_sum_tile(const struct store *store, const struct camera_lanes *cameras,
                   const struct tile *tile, struct chosen_shakes chosen, struct buses *buses,
                   struct scratch scratch);

static inline struct pose take_pose(struct scratch *scratch, size_t count) {
    struct pose pose;
    for (size_t axis = 0; axis < AXES; axis++) pose.axes[axis] = take_rows(scratch, 1, count);
    return pose;
}

/* Mixes the buses for some viewers, each under the profiles of the camera that it is shown. */
void shdi_mix(const struct store *store, const struct tile *tile,
              const struct camera_lanes *cameras, const struct buses *buses,
              const struct viewers *viewers, const struct pose *out, struct scratch scratch);

/* Mixes the tile's own poses, and its cameras' shares in their watchers'. */
void shdi_mix_tile(struct store *store, struct tile *tile, const struct buses *buses,
                   const struct evaluation *evaluation, struct scratch scratch);

/* The first does all of the above. The second adds up what a tile's watchers show, once every tile
 * that they watch has been mixed, and adds the carries. Their context is a struct evaluation. */
tile_fn shdi_evaluate_tile, shdi_finish_poses;

static inline bool poses_need_finishing(const struct store *store) {
    return store->shares.counts.live || store->has_carries;
}

/* These add to store->sampled_tiles. The caller empties that first, and clears `is_sampled` after.
 */
static inline void list_tile(struct store *store, struct tile *tile) {
    if (!tile->is_sampled) store->sampled_tiles.items[store->sampled_tiles.count++] = tile;
    tile->is_sampled = true;
}

/* A camera's tile, and those of the cameras that it shows. */
static inline void list_for_sampling(struct store *store, struct tile *tile, uint32_t lane) {
    list_tile(store, tile);
    FOR_SHARES (share, store, tile, lane) list_tile(store, tile_of(store, share->source.slot));
}

/* Whether a camera's carry holds its whole pose. Ask only while store->held_until is set. */
static inline bool holds_pose(const struct tile *tile, uint32_t lane) {
    return tile->cameras.carry.left[lane] > 0 && is_carried(&tile->cameras, lane) &&
           !is_disabled(tile, lane);
}

void shdi_evaluate_restored(struct store *store);

static inline void refresh_poses(struct store *store) {
    if (store->poses_are_stale) shdi_evaluate_restored(store);
}

#endif
