/* What a shd_scene holds: a run of a script, or a recording. */
#ifndef SHDF_SCENE_H
#define SHDF_SCENE_H

#include "scene/playback.h"
#include "scene/seek.h"

struct shd_scene {
    struct allocator allocator;
    struct arena arena;
    struct error error;
    struct reading reading; /* of those two */
    const char *path;
    text_list files, warnings;

    shd_origin origin;
    shd_space space;
    shd_fov_axis fov_axis;
    float aspect;
    shd_time duration;
    struct camera_names names;
    struct shakes replacements; /* from shd_scene_def.shakes */
    struct script script;
    struct run run;
    struct playback playback;

    /* The cameras that it shows. Where that is all of them, the two arrays are NULL. */
    uint32_t shown_count;
    uint32_t *shown_cameras;
    shd_camera *shown_handles;
    char name[CAMERA_NAME_SIZE];
};

/* Puts the input's name in front of a failure's message, and passes the status on. */
static inline shd_status in_scene(shd_scene *scene, shd_status status) {
    return shdf_in_file(&scene->error, scene->path, status);
}

#endif
