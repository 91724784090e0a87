/* Reading the result: poses, and shots with the shake applied. Reading changes no state. If a call
 * is refused, its outputs may be partly written. */
#ifndef SHUDDER_POSE_H
#define SHUDDER_POSE_H

#include "aim.h"
#include "camera.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Offsets in the frame of the camera. Always finite, never -0, and exactly 0 at rest. Fixed. */
typedef struct shd_pose {
    float forward, right, up; /* cm */
    float pitch, yaw, roll;   /* degrees: looks up, turns right, lowers the right side */
    float lens;               /* degrees added to the field of view */
} shd_pose;

/* A shot with its aim and pose applied, in the world's space: turned by the aim, moved along the
 * axes that it then has, and turned by yaw, pitch and roll about the camera's own. With
 * `level_horizon`, yaw is about the ground's up, except in a steep view. 2D uses only right, up,
 * roll and lens. Fixed. */
typedef struct shd_view {
    double position[3];
    float rotation[4];
    /* The shot's plus the lens, which counts for less near 0 and 180; in 2D, the shot's. */
    float fov;
    float zoom; /* 2 ^ (-lens / 30) in 2D; else 1 */
} shd_view;

/* The levels of a gamepad's two motors, from 0 to 1. Fixed. */
typedef struct shd_rumble {
    float low, high; /* from the slow part of the shake, and from the fast */
} shd_rumble;

/* An instant inside the last step, and where to put what it shows. */
typedef struct shd_sample_def {
    uint32_t size;
    uint32_t reserved; /* 0 */
    shd_time time;     /* on the clock of shd_world_info.time; both ends of the step count */
    /* 0: motion is continuous. Else a kick or settle that peaked in (time - window, time] shows
     * its peak. A window may reach up to 1/8 s before the step began. */
    shd_time window;

    /* Any of these may be NULL. */
    shd_pose *poses;
    size_t pose_stride;
    shd_view *views;
    size_t view_stride;
    shd_shot *shots; /* interpolated between the step's ends */
    size_t shot_stride;
    shd_angles *aims;
    size_t aim_stride;
} shd_sample_def;

/* What a view depends on, beside its shot and its pose. */
typedef struct shd_compose_def {
    uint32_t size;
    shd_bool level_horizon; /* 0: as in the player's comfort */
    shd_angles aim;         /* 0, 0: as from shd_get_aims */
    float up[3];            /* 0, 0, 0: as in the camera's ground */
} shd_compose_def;

SHD_API void shd_sample_def_init(shd_sample_def *def, size_t size);
SHD_API void shd_compose_def_init(shd_compose_def *def, size_t size);

/* What the last step worked out. Batches in order of slot are the fastest. */
SHD_API shd_status shd_camera_pose(shd_world *world, shd_camera camera, shd_pose *pose);
SHD_API shd_status shd_camera_pose_many(shd_world *world, const shd_camera *cameras, size_t count,
                                        shd_pose *poses, size_t stride);

/* Composes each camera's latest shot with the last step's aim and pose. */
SHD_API shd_status shd_apply(shd_world *world, const shd_camera *cameras, size_t count,
                             shd_view *views, size_t stride);

/* The same for any shot and pose, with no world. It serves what belongs to one screen, such as a
 * field-of-view slider or a look read after the tick. `def` may be NULL. A number out of range
 * gives SHD_INVALID. */
SHD_API shd_status shd_compose(shd_space space, const shd_shot *shot, const shd_pose *pose,
                               const shd_compose_def *def, shd_view *view);

/* For motion blur, slow motion, or rendering at another rate. Sample before giving the next step's
 * commands, and many cameras in one call. Allocates the first time that it meets a camera. */
SHD_API shd_status shd_sample(shd_world *world, const shd_camera *cameras, size_t count,
                              const shd_sample_def *def);

/* The player's slider for rumble: 0 (off, as at first), or a factor of which 1 is usual. It is the
 * viewer's own, as comfort is. While it is on, a step measures the shake 120 times a second. */
SHD_API shd_status shd_set_rumble_strength(shd_world *world, const shd_camera *cameras,
                                           size_t count, float strength);

/* Smooth levels, as of the last step, from the shake that each camera shows. They leave out the
 * groups on the handheld slider, and every layer of a shake whose own group is one of those. They
 * take no notice of comfort, framing, zoom or move limits. */
SHD_API shd_status shd_get_rumble(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_rumble *levels, size_t stride);

#ifdef __cplusplus
}
#endif
#endif
