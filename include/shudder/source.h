/* Sources that keep shakes running: bodies, rigs, volumes, points of interest, timelines and
 * watching. They name shakes that the world already has, and any of them may allocate. */
#ifndef SHUDDER_SOURCE_H
#define SHUDDER_SOURCE_H

#include "mixer.h"
#include "shake.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A shot style. */
typedef struct shd_rig_def {
    uint32_t size;
    float transient_scale; /* 1: on one-off shakes */
    const char *name;
    const char *about;    /* NULL */
    const char *handheld; /* NULL: the camera's fallback */
    const char *const *also_running;
    uint32_t also_running_count; /* up to 16 */
} shd_rig_def;

typedef uint32_t shd_shape;
enum { SHD_SHAPE_BOX = 0, SHD_SHAPE_SPHERE = 1 };

/* A region, in the world's units. It measures to the character if that has a position, else to the
 * camera. */
typedef struct shd_volume_def {
    uint32_t size;
    shd_shape shape; /* SHD_SHAPE_BOX */
    double position[3];
    float rotation[4];    /* 0, 0, 0, 1 */
    float half_size[3];   /* box: 0, along its own X, Y and Z */
    float radius;         /* sphere: 0 */
    float blend;          /* 0: full inside, fading to nothing this far outside */
    float strength;       /* 1 */
    const char *shake;    /* NULL */
    const char *on_enter; /* NULL: an event, sent as a camera crosses into the shape */
    const char *on_exit;  /* NULL: and out of it */
    const shd_group_scale *scales;
    uint32_t scale_count;
    uint32_t tags; /* all: holds the cameras that share a bit with it */
} shd_volume_def;

typedef struct shd_interest_def {
    uint32_t size;
    float strength; /* 1 */
    double position[3];
    const char *shake;             /* NULL */
    const char *const *suppresses; /* groups to silence */
    uint32_t suppress_count;
    shd_bool aims; /* 1: the camera aims at the position */
    float speed;   /* 1: of that aim */
} shd_interest_def;

typedef struct shd_clip_def {
    uint32_t size;
    float strength; /* 1 */
    const char *shake;
    double start, end;   /* seconds on the timeline, up to a day; the shake plays once over them */
    const shd_key *keys; /* none: 1. A curve on the strength, timed from the clip's start. */
    uint32_t key_count;
} shd_clip_def;

typedef struct shd_timeline_def {
    uint32_t size;
    uint32_t clip_count; /* up to 4,096 */
    const shd_clip_def *clips;
    const char *name;
} shd_timeline_def;

SHD_API void shd_rig_def_init(shd_rig_def *def, size_t size);
SHD_API void shd_volume_def_init(shd_volume_def *def, size_t size);
SHD_API void shd_interest_def_init(shd_interest_def *def, size_t size);
SHD_API void shd_clip_def_init(shd_clip_def *def, size_t size);
SHD_API void shd_timeline_def_init(shd_timeline_def *def, size_t size);

/* The shakes (up to 16) that always run for the camera's character. Those given before a camera's
 * first step start at full strength; later ones fade in, and those left out fade out. */
SHD_API shd_status shd_set_body(shd_world *world, const shd_camera *cameras, size_t count,
                                const shd_shake *shakes, size_t shake_count);

/* Adds a rig, or replaces the one with that name for later calls of shd_set_rig. */
SHD_API shd_status shd_rig_add(shd_world *world, const shd_rig_def *def);

/* Adds a built-in rig and its shakes, unless the world has a rig of that name. All or nothing. */
SHD_API shd_status shd_rig_from_library(shd_world *world, const char *name);
SHD_API const char *shd_library_rig_name(uint32_t index); /* NULL past the last */

/* The world's copy, valid until the rig is replaced; see shd_def_at. */
SHD_API shd_status shd_rig_find(shd_world *world, const char *name, const shd_rig_def **def);

/* Cross-fades to a rig (NULL: none) over `blend` seconds. A shake in both rigs carries on. */
SHD_API shd_status shd_set_rig(shd_world *world, const shd_camera *cameras, size_t count,
                               const char *rig, double blend);

/* The fallback: the handheld shake (null: none) that runs unless the camera's rig names one. */
SHD_API shd_status shd_set_handheld(shd_world *world, const shd_camera *cameras, size_t count,
                                    shd_shake shake, double blend);

/* Volumes take hold in the next step. Setting one moves or changes it. */
SHD_API shd_status shd_volume_add(shd_world *world, const shd_volume_def *def, shd_volume *volume);
SHD_API shd_status shd_volume_set(shd_world *world, shd_volume volume, const shd_volume_def *def);
SHD_API shd_status shd_volume_remove(shd_world *world, shd_volume volume);

/* Lets a point of interest hold these cameras, in place of any other; give it again to move it.
 * NULL lets them go, and their aim returns to neutral. */
SHD_API shd_status shd_set_interest(shd_world *world, const shd_camera *cameras, size_t count,
                                    const shd_interest_def *def);

/* Adds a timeline, or replaces the one with that name. */
SHD_API shd_status shd_timeline_add(shd_world *world, const shd_timeline_def *def);

/* Puts these cameras on a timeline (NULL: none; one at a time) with the play head at `head`
 * seconds. It moves on with world time if `playing`. A head shows the same however it got there. */
SHD_API shd_status shd_set_timeline(shd_world *world, const shd_camera *cameras, size_t count,
                                    const char *timeline, double head, shd_bool playing);

/* These cameras show the shake of `target` (null: their own again), under their own comfort,
 * after a cross-fade of `blend` seconds. Chains resolve to their end; a cycle is SHD_INVALID. */
SHD_API shd_status shd_watch(shd_world *world, const shd_camera *cameras, size_t count,
                             shd_camera target, double blend);

#ifdef __cplusplus
}
#endif
#endif
