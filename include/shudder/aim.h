/* Aim: a camera, or the head of a character, tracks a target. The shot stands for the body: the aim
 * is measured from its position and about its rotation. Angles are degrees, signed as in a pose. */
#ifndef SHUDDER_AIM_H
#define SHUDDER_AIM_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A direction. Fixed. */
typedef struct shd_angles {
    float pitch, yaw;
} shd_angles;

typedef uint32_t shd_aim_at;
enum {
    SHD_AIM_AT_NOTHING = 0, /* returns to neutral */
    SHD_AIM_AT_POINT = 1,
    SHD_AIM_AT_CAMERA = 2 /* its character's head if that has a position, else its shot */
};

/* One action. A head that has found its target stays on it as the body moves. At the action's end
 * the head stays where it points. */
typedef struct shd_aim_def {
    uint32_t size;
    shd_aim_at at; /* SHD_AIM_AT_NOTHING */
    double point[3];
    shd_camera camera;
    float offset[3];               /* 0: a world vector added to the target */
    float speed;                   /* 1: times 120 degrees a second; 100 or more, and 0, snap */
    float pitch_limit;             /* 45, either way */
    float yaw_limit;               /* 70, either way; both count the animated head */
    double delay;                  /* 0: seconds of world time until it starts */
    double duration;               /* SHD_AUTO: no end */
    shd_bool realign_at_start;     /* 0 */
    shd_bool realign_continuously; /* 0; 1 realigns at every step after the first large move */
} shd_aim_def;

/* The aim is an offset from a remembered direction of the animated head, so that small bobs show
 * through. Marks say when to remember anew; a large move is one of over 20 degrees. */
typedef uint32_t shd_mark;
enum {
    SHD_MARK_LINE_START = 0,        /* realigns after a large move */
    SHD_MARK_POSE_CHANGE_START = 1, /* the same at every step until it ends */
    SHD_MARK_POSE_CHANGE_END = 2    /* always realigns */
};

SHD_API void shd_aim_def_init(shd_aim_def *def, size_t size);

/* Replaces each camera's action, which goes on until the new one's delay has passed. One action can
 * wait like that, and the next call replaces it. `defs` may be NULL. These four may allocate. */
SHD_API shd_status shd_aim(shd_world *world, const shd_camera *cameras, size_t count,
                           const shd_aim_def *defs, size_t stride);

/* How far each character's head is above its position, along its up, in the world's units; 0 at
 * first. Aims at these cameras look there. */
SHD_API shd_status shd_set_head_heights(shd_world *world, const shd_camera *cameras, size_t count,
                                        const float *heights, size_t stride);

/* The animated head's direction relative to the body, within 360 degrees; 0, 0 at first. */
SHD_API shd_status shd_set_heads(shd_world *world, const shd_camera *cameras, size_t count,
                                 const shd_angles *heads, size_t stride);

SHD_API shd_status shd_mark_heads(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_mark mark);

/* The offsets after the last step, for the host to add to its animation. shd_apply adds them to
 * the shot. */
SHD_API shd_status shd_get_aims(shd_world *world, const shd_camera *cameras, size_t count,
                                shd_angles *aims, size_t stride);

#ifdef __cplusplus
}
#endif
#endif
