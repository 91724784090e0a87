/* A recording behind a scene, and the note in which a recording keeps what only a scene knows. */
#ifndef SHDF_PLAYBACK_H
#define SHDF_PLAYBACK_H

#include "json/document.h"
#include "scene/names.h"
#include "shudder/scene.h"

struct playback {
    FILE *file;
    shd_player *player;
    shd_time duration;
    bool cut_short;
    uint32_t slots;
    shd_camera *handles; /* by slot, as of the last seek */
    struct error *error;
};

/* Takes over `file`, and fills the cast, in which camera i has slot i. */
shd_status shdf_playback_open(struct playback *playback, FILE *file, const shd_scene_def *def,
                              struct cast *cast, struct reading *reading);
void shdf_playback_release(struct playback *playback);

/* Plays only the cameras with these slots. */
shd_status shdf_playback_focus(struct playback *playback, const uint32_t *slots, uint32_t count);

shd_status shdf_playback_seek(struct playback *playback, shd_time time, shd_time *sample_time);
shd_status shdf_playback_verify(struct playback *playback);

shd_status shdf_add_scene_note(shd_recorder *recorder, const struct cast *cast, shd_time duration);

#endif
