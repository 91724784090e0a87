/* Opening an input for a picture, which shows only a few cameras of a crowd. */
#ifndef SHUDDER_CAMERAS_H
#define SHUDDER_CAMERAS_H

#include "../input.h"

enum { MAX_SHOWN = 16, NAME_SIZE = SHD_MAX_NAME + 16 };

/* Opens `name` with its first MAX_SHOWN cameras, and tries its cues. `all` is how many cameras it
 * has. The scene before it stays if this fails. */
bool reopen_cameras(struct input *input, const char *name, uint32_t *all, shd_message *error);

/* This does the same, and reports the error or the warnings. */
bool open_cameras(struct input *input, const char *name, uint32_t *all);

/* A picture calls an input by its name without the folder. */
static inline const char *title_of(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

/* Returns null if the camera shows its own shake. */
static inline shd_camera watched_by(shd_world *world, shd_camera camera) {
    shd_camera_readout state = {.size = sizeof state};
    shd_read_camera(world, camera, &state);
    return state.watching;
}

/* Returns the camera whose shake this one shows: the end of its chain of watching, or itself. */
static inline shd_camera source_of(shd_world *world, shd_camera camera) {
    for (shd_camera next; (next = watched_by(world, camera)).generation;) camera = next;
    return camera;
}

#endif
