/* Watching: a spectator's camera shows another's shake. Chains are resolved as they change, so each
 * gaze names the camera at the end of one. */
#ifndef SHDI_SOURCES_WATCHING_H
#define SHDI_SOURCES_WATCHING_H

#include "sources/sources.h"

selection_fn shdi_watch;

/* The camera that it was told to watch, or null. */
shd_camera shdi_watch_target(const struct tile *tile, uint32_t lane);

/* Before the selected cameras are removed. Returns whether any other camera may depend on them. */
bool shdi_watch_forget_selected(struct store *store, struct tile *tile);

/* Cuts away from cameras that no longer exist, after a removal or a restore. */
void shdi_watch_mend(struct store *store);

/* At the start of a step: moves cross-fades on, and drops those that are over. */
void shdi_gazes_begin(const struct store *store, struct tile *tile);

/* Chains each tile's audience, if gazes have moved. */
void shdi_link_audiences(struct store *store);

float shdi_gaze_weight(const struct gaze *gaze, float fraction);

#endif
