/* What a shd_scene holds: a run of a script, or a recording. */
#ifndef SHDF_SCENE_H
#define SHDF_SCENE_H

#include "scene/playback.h"
#include "scene/run.h"

struct shd_scene {
    struct allocator allocator;
    struct arena arena;
    struct error error;
    const char *path;
    name_list files, warnings;

    shd_origin origin;
    shd_space space;
    shd_time duration;
    struct cast cast;
    struct script script;
    struct run run;
    struct playback playback;
    const shd_shake *staged; /* by camera of the cast; or NULL */

    /* The cameras that it shows. Where that is all of them, the three arrays are NULL. */
    uint32_t shown_count;
    uint32_t *shown_cameras, *shown_slots;
    shd_camera *shown_handles;
    char name[CAMERA_NAME_SIZE];
};

/* Puts the input's name in front of a failure's message, and passes the status on. */
static inline shd_status in_scene(shd_scene *scene, shd_status status) {
    return shdf_in_file(&scene->error, scene->path, status);
}

#endif
