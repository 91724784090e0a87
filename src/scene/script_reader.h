/* What the readers of a script's parts share: the names and definitions that are known so far. */
#ifndef SHDF_SCRIPT_READER_H
#define SHDF_SCRIPT_READER_H

#include "json/extension.h"
#include "scene/script.h"
#include "shudder/scene.h"

#define LONGEST_STAGE 600 /* seconds */

struct script_reader {
    struct reading reading;
    struct script *script;
    struct camera_names *names;
    const char *path;           /* of the scene */
    text_list *files;           /* gains each file that is read */
    struct shakes replacements; /* those of shd_scene_def.shakes */
    uint32_t copies;            /* as in shd_scene_def */

    size_t bytes;                                           /* of includes and tracks so far */
    json_t *shakes, *rigs, *timelines, *profiles, *volumes; /* the names declared so far */
    json_t *included;                                       /* for each included shake, its file */
    shd_mixer_def mixer;                                    /* as the cues so far have left these */
    shd_thresholds_def thresholds;
    LIST(const struct volume_keys *) volume_defs; /* by index; NULL while removed */
};

/* The caller sets the first seven fields before it begins. */
void shdf_reader_begin(struct script_reader *reader);
void shdf_reader_end(struct script_reader *reader);

/* Reads the file that `name` gives, from the folder of the file `beside`, and adds it to the files
 * that were read. The text is the caller's, after a failure too. */
shd_status shdf_load_beside(struct script_reader *reader, const char *beside, const char *name,
                            const char **path, struct document *bytes);

/* Does that, and hands the bytes to `use`, whose message then gains the file's name. */
typedef shd_status use_file_fn(struct script_reader *reader, const char *path,
                               const struct document *bytes, void *context);
shd_status shdf_read_beside(struct script_reader *reader, const char *beside, const char *name,
                            use_file_fn *use, void *context);

/* Each shake replaces any earlier one with its name. */
shd_status shdf_add_shakes(struct script_reader *reader, json_t *json, bool is_included);

/* Merges the `groups` of `json` into a copy of the reader's mixer. */
shd_status shdf_read_mixer(struct script_reader *reader, json_t *json);

/* Fills in a profile from the `mixer` and `thresholds` of `json`, over the reader's own. */
shd_status shdf_read_profile(struct script_reader *reader, json_t *json, shd_profile_def *profile);

shd_status shdf_keep_volume(struct script_reader *reader, const struct volume_keys *volume,
                            bool is_new, uint32_t *index);

/* Sets `track_rate`, and returns the tick rate that puts a tick on every frame of that track. */
double shdf_fit_ticks(struct script *script);

/* Numbers the script's cameras and their copies. */
shd_status shdf_name_cameras(struct script_reader *reader);

/* read_cues.c, read_track.c and read_path.c read parts, and read_script.c reads a whole scene
 * through them. */
shd_status shdf_read_cues(struct script_reader *reader, json_t *json);
shd_status shdf_read_track(struct script_reader *reader, json_t *json, struct camera_keys *camera);
shd_status shdf_read_track_file(struct script_reader *reader, const char *beside,
                                const shd_track_def *def, struct camera_keys *camera);
shd_status shdf_read_path(struct script_reader *reader, const shd_track_def *def, const char *name,
                          const struct document *bytes, struct camera_keys *camera);
shd_status shdf_read_script(struct script_reader *reader, json_t *json);

/* stage.c stages the shakes of `json`, or with none, the built-in shake or rig that `path` names.
 */
shd_status shdf_stage(struct script_reader *reader, json_t *json, const shd_scene_def *def);

#endif
