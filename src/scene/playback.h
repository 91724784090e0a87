/* A recording behind a scene, and the note in which a recording keeps what only a scene knows. */
#ifndef SHDF_PLAYBACK_H
#define SHDF_PLAYBACK_H

#include "json/document.h"
#include "scene/names.h"
#include "shudder/scene.h"

/* A handle in the recording, and the scene's camera that it stands for. */
struct holder {
    shd_camera handle;
    uint32_t camera;
};

struct playback {
    FILE *file;
    shd_player *player;
    shd_time duration;
    bool cut_short, is_of_scene;
    uint32_t slot_count, camera_count, holder_count;
    struct holder
        *holders;       /* by handle; any other handle stands for the camera numbered as its slot */
    shd_camera *listed; /* scratch that can hold every slot */
    shd_camera *handles; /* by camera, as of the last seek */
    struct error *error;
};

/* Takes over `file`, and fills `names`. */
shd_status shdf_playback_open(struct playback *playback, FILE *file, const shd_scene_def *def,
                              struct camera_names *names, struct reading *reading);
void shdf_playback_release(struct playback *playback);

/* Plays only the cameras whose byte in `wanted` is set. */
shd_status shdf_playback_focus(struct playback *playback, const unsigned char *wanted);

shd_status shdf_playback_seek(struct playback *playback, shd_time time, shd_time *sample_time);
shd_status shdf_playback_verify(struct playback *playback);

shd_status shdf_add_scene_note(shd_recorder *recorder, const struct camera_names *names,
                               shd_time duration);

#endif
