/* Staging: writing the scene in which a shake shows. Its events are sent, and the signals that it
 * listens to are acted out by a character and a moving camera. */
#ifndef SHDF_STAGE_H
#define SHDF_STAGE_H

#include "defs/signals.h"
#include "json/document.h"
#include "shudder/scene.h"

#define LONGEST_STAGE 600 /* seconds */
enum { STAGE_RATE = 120, MOST_STAGED_CUES = 300000 };

struct staging {
    const shd_scene_def *def;
    struct reading *reading;
    json_t *scene;     /* the result, which the caller releases, also after a failure */
    shd_shake *shakes; /* for each of its cameras */
    bool failed;       /* there was no memory for a part of it */
};

/* Stages the shakes of `json`; or if that is NULL, the built-in shake or rig called `name`. */
shd_status shdf_stage(struct staging *staging, json_t *json, const char *name);

/* What a signal does on stage: it goes from `rest` to `full`, stays, and comes back. */
struct sweep {
    const char *name; /* NULL if nothing listens to it */
    double rest, full;
    bool is_set; /* by the host */
};

/* The part of one camera. */
struct role {
    const char *camera;
    struct sweep sweeps[SIGNAL_VALUE + SHD_MAX_VALUES]; /* by enum signal, then the named values */
    uint32_t value_count;
    double travel; /* cm a second that the camera covers besides */
    bool walks;
    double duration; /* of the whole stage */
};

/* The most cues that acting a role out takes in a tick, after the first. */
uint32_t shdf_cues_a_tick(const struct role *role);

/* Appends the cues that act a role's signals out, tick by tick. */
void shdf_act(struct staging *staging, const struct role *role);

/* Appends a cue, which is NULL if there was no memory for it. `camera` may be NULL. */
void shdf_stage_cue(struct staging *staging, double at, const char *camera, const char *verb,
                    json_t *keys);

#endif
