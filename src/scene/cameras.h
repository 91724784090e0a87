/* A run's cameras: adding them, moving them, and changing them key by key. A call that fails leaves
 * its message with the world. */
#ifndef SHDF_CAMERAS_H
#define SHDF_CAMERAS_H

#include "scene/run.h"

/* Fills `batch` with those of `cameras` that are in the world and take part in the firing, which
 * may be NULL for all. Returns how many there are. */
size_t shdf_gather(struct run *run, struct range cameras, const struct firing *firing);

/* Takes one camera out of the batch, and returns how many are left. */
size_t shdf_leave_out(struct run *run, size_t count, shd_camera camera);

/* The handle is null if that camera is not in the world. */
shd_camera shdf_handle_of(const struct run *run, uint32_t camera);

/* With no firing, this adds the cameras that are present from the start. */
shd_status shdf_add_cameras(struct run *run, const struct firing *firing, shd_time now);
shd_status shdf_remove_cameras(struct run *run, const struct firing *firing, size_t count);
shd_status shdf_change_cameras(struct run *run, const struct cue *cue, size_t count);
shd_status shdf_set_body(struct run *run, size_t count, const char *const *names, uint32_t shakes);
shd_status shdf_follow_tracks(struct run *run, shd_time since, shd_time time);

/* A step with a cut shows the new shot all through. So a path's cut that falls between two ticks
 * gets a step of no length, and both ticks are true to the path. */
shd_status shdf_take_cuts(struct run *run, shd_time now);

/* A scene's recording takes slot i for camera i, so any other handle has to be named in it. */
void shdf_record_name(struct run *run, uint32_t camera);

#endif
