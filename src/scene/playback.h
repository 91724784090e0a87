/* A recording behind a scene, and the note in which a recording keeps what only a scene knows. */
#ifndef SHDF_PLAYBACK_H
#define SHDF_PLAYBACK_H

#include "json/document.h"
#include "scene/holders.h"
#include "shudder/scene.h"

struct playback {
    FILE *file;
    shd_player *player;
    shd_time duration;
    bool cut_short, is_of_scene;
    uint32_t slot_count, camera_count;
    struct holders holders;
    shd_camera *listed;  /* scratch that can hold every slot */
    shd_camera *handles; /* by camera, as of the last seek */
    char note_key[SHD_MAX_NAME + 1];
    struct error *error;
};

/* Takes over `file`, and fills `names`. */
shd_status shdf_playback_open(struct playback *playback, FILE *file, const shd_scene_def *def,
                              struct camera_names *names, struct reading *reading);
void shdf_playback_release(struct playback *playback);

/* Plays only the cameras whose byte in `wanted` is set. */
shd_status shdf_playback_focus(struct playback *playback, const unsigned char *wanted);

/* Replaces recorded shakes by name, and warns of those that replace none. */
shd_status shdf_playback_replace(struct playback *playback, struct shakes shakes,
                                 struct reading *reading);

shd_status shdf_playback_seek(struct playback *playback, shd_time time, shd_time *sample_time);
shd_status shdf_playback_verify(struct playback *playback);

/* Finds a note of the game's own. */
shd_status shdf_playback_note(struct playback *playback, uint32_t index, const char **key,
                              const void **bytes, size_t *size);

shd_status shdf_add_scene_note(shd_recorder *recorder, const struct camera_names *names,
                               shd_time duration);

#endif
