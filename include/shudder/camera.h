/* Cameras, and what the host tells them each frame. Everything given here stays as it is until it
 * is given again. Positions go up to 1e12 units, velocities and values to 1e9. */
#ifndef SHUDDER_CAMERA_H
#define SHUDDER_CAMERA_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shd_camera_def {
    uint32_t size;
    uint32_t tags;     /* 1: a mask that places and volumes choose cameras by */
    uint32_t seed;     /* used if has_seed */
    shd_bool has_seed; /* 0: the seed is the number of cameras added before it */
} shd_camera_def;

enum {
    SHD_SHOT_CUT = 1,        /* the camera and its character jumped here, which is no motion */
    SHD_SHOT_HAS_SUBJECT = 2 /* `subject` is given */
};

/* Where the host put the camera. At first it is at the origin, level, with a 60 degree view.
 * Fixed: anything new that a host tells each camera gets a batch call of its own. */
typedef struct shd_shot {
    double position[3];
    double subject[3]; /* what to keep framed */
    float rotation[4]; /* a quaternion x, y, z, w, of length 0.5 to 2 */
    float fov;         /* 0 to 360 degrees */
    uint32_t flags;
} shd_shot;

enum {
    SHD_CHARACTER_GROUNDED = 1,
    SHD_CHARACTER_CROUCHING = 2,
    SHD_CHARACTER_SPRINTING = 4, /* counts only while it moves */
    SHD_CHARACTER_AIMING = 8,
    SHD_CHARACTER_SWIMMING = 16,
    SHD_CHARACTER_HAS_POSITION = 32, /* else distances are measured to the camera */
    SHD_CHARACTER_HAS_HEADING = 64,  /* else it faces where the camera does */
    /* As sending a "footstep" does, this ends the built-in ones until the character is absent. */
    SHD_CHARACTER_SENDS_FOOTSTEPS = 128,
    SHD_CHARACTER_ABSENT = 256, /* the camera has no character, as at first */
    /* A vehicle or a mount carries it: it takes no steps, and a sharp turn can be a jolt. */
    SHD_CHARACTER_RIDING = 512
};

/* Whoever carries the camera. It does not move the camera. Fixed, as a shot is. */
typedef struct shd_character {
    double position[3];
    float velocity[3];
    float heading; /* degrees to the right of the world's forward */
    uint32_t flags;
    uint32_t reserved; /* 0 */
} shd_character;

/* What a character stands on. All 0, as at first, is the world's own still ground. Fixed. */
typedef struct shd_ground {
    float up[3];       /* the way that the character stands, of any length; 0 is the world's up */
    float velocity[3]; /* of the train, lift or deck */
} shd_ground;

SHD_API void shd_camera_def_init(shd_camera_def *def, size_t size);

/* Each writes the new handles. `def` and `defs` may be NULL. May allocate. */
SHD_API shd_status shd_camera_add(shd_world *world, const shd_camera_def *def, shd_camera *camera);
SHD_API shd_status shd_camera_add_many(shd_world *world, shd_camera *cameras, size_t count,
                                       const shd_camera_def *defs, size_t stride);

/* Their plays end, their watchers ease back to their own shake, and aims at them hold still.
 * Allocates the first time that a watcher has to. */
SHD_API shd_status shd_camera_remove(shd_world *world, shd_camera camera);
SHD_API shd_status shd_camera_remove_many(shd_world *world, const shd_camera *cameras,
                                          size_t count);

/* Writes up to `capacity` cameras in order of slot, and how many there are to `count`. */
SHD_API shd_status shd_camera_list(shd_world *world, shd_camera *cameras, size_t capacity,
                                   size_t *count);

/* A disabled camera rests, for its watchers too, and costs next to nothing. It still tracks its
 * signals and its plays still age, so it is mid-shake when enabled again. */
SHD_API shd_status shd_set_enabled(shd_world *world, const shd_camera *cameras, size_t count,
                                   shd_bool enabled);

SHD_API shd_status shd_set_tags(shd_world *world, const shd_camera *cameras, size_t count,
                                uint32_t tags);

/* Where the cameras are at the end of the next step. Camera signals come from successive shots,
 * which may arrive on a slower tick, down to 20 Hz. A camera that gets no more has not crashed. */
SHD_API shd_status shd_set_shots(shd_world *world, const shd_camera *cameras, size_t count,
                                 const shd_shot *shots, size_t stride);

SHD_API shd_status shd_set_characters(shd_world *world, const shd_camera *cameras, size_t count,
                                      const shd_character *characters, size_t stride);

/* A character's velocity is still given in the world. Its steps, jumps, landings and speeds are
 * then measured against the ground, while it feels the ground's own acceleration and jolts. Its
 * heading tips with `up` by the shortest turn, and `level_horizon` levels about `up`. */
SHD_API shd_status shd_set_grounds(shd_world *world, const shd_camera *cameras, size_t count,
                                   const shd_ground *grounds, size_t stride);

/* Sets the signal "value.NAME", which is 0 at first. `name` is without "value.". */
SHD_API shd_status shd_set_values(shd_world *world, const shd_camera *cameras, size_t count,
                                  const char *name, const float *values, size_t stride);

/* Sets the signal "focus": 0 to 1. */
SHD_API shd_status shd_set_focus(shd_world *world, const shd_camera *cameras, size_t count,
                                 const float *focus, size_t stride);

/* Adds -1,000 to 1,000 to the signal "trauma", which stays within 0 to 1 and drains 1 a second. */
SHD_API shd_status shd_add_trauma(shd_world *world, const shd_camera *cameras, size_t count,
                                  const float *trauma, size_t stride);

/* The rotation of a camera turned from level by yaw, then pitch, then roll (degrees, signed as in
 * a pose), with the same bits on every machine. */
SHD_API shd_status shd_rotation_from_angles(shd_space space, float pitch, float yaw, float roll,
                                            float rotation[4]);

#ifdef __cplusplus
}
#endif
#endif
