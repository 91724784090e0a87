/* From a tile's plays to poses, at one moment: the same path for a step and for a sample. */
#ifndef SHDI_WORLD_EVALUATE_H
#define SHDI_WORLD_EVALUATE_H

#include "state/workers.h"
#include "world/passes.h"

struct moment shdi_moment_of_step(const struct store *store);

enum purpose {
    FOR_STEP,    /* It moves the ducks and the watchers' cross-fades on. */
    FOR_RESTORE, /* It shows the last step again, and changes no state. */
    FOR_SAMPLE,  /* The same for another moment, into cameras.sampled_pose. */
    FOR_REMIX    /* The same as a sample, but without the carries. */
};

struct evaluation {
    struct moment moment;
    enum purpose purpose;
};

/* Takes empty buses from a scratch. */
void shdi_take_buses(const struct store *store, const struct tile *tile, struct buses *buses,
                     struct scratch *scratch);

/* Adds all of a tile's plays to them. */
void shdi_sum_tile(const struct store *store, const struct camera_lanes *cameras,
                   const struct tile *tile, struct buses *buses, struct scratch scratch);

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

void shdi_evaluate_restored(struct store *store);

static inline void refresh_poses(struct store *store) {
    if (store->poses_are_stale) shdi_evaluate_restored(store);
}

#endif
