/* Who watches whom. Watchers form trees: each camera has its target, and a list of those that watch
 * it. A watcher shows the camera at the root of its tree, through shares that cross-fade when that
 * changes. Every change visits only the cameras that it affects. */
#ifndef SHDI_STATE_WATCHERS_H
#define SHDI_STATE_WATCHERS_H

#include "state/batch.h"

/* The camera that it was told to watch, or null. */
static inline shd_camera watch_target(const struct tile *tile, uint32_t lane) {
    return (shd_camera){tile->cameras.watch.slot[lane], tile->cameras.watch.generation[lane]};
}

/* A link of 0 leads nowhere. */
static inline struct share *share_at(const struct store *store, uint32_t link) {
    return link ? &store->shares.items[link] : NULL;
}

/* A watcher's shares, and those in which a camera is shown. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_SHARES(one, store, tile, lane)                                                         \
    FOR_CHAIN (struct share, one, (store)->shares, (tile)->cameras.watch.shown[lane])
#define FOR_SHARES_OF_SOURCE(one, store, tile, lane)                                               \
    for (struct share *one = share_at(store, (tile)->cameras.watch.shown_in[lane]); one;           \
         one = share_at(store, one->siblings[1]))
/* NOLINTEND(bugprone-macro-parentheses) */

float shdi_share_weight(const struct share *share, float fraction);

/* Has a batch watch `target` (null: nobody), after a cross-fade. A cycle is refused. */
shd_status shdi_watchers_redirect(struct store *store, const struct batch *batch, shd_camera target,
                                  float blend);

/* Makes room for the next. */
shd_status shdi_watchers_reserve(struct store *store, const struct batch *batch);

/* Cuts every link to a batch of cameras that are about to be removed. Their watchers ease away from
 * their last poses. */
void shdi_watchers_forget(struct store *store, const struct batch *batch);

/* Drops a tile's shares that have faded out. */
void shdi_watchers_retire(struct store *store, struct tile *tile);

/* Works out every link from the targets and the shares, and cuts away from cameras that are gone.
 */
void shdi_watchers_relink(struct store *store);

#endif
