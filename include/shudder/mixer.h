/* The mixer: groups, their limits and ducks, scales that the game pushes, and comfort for the
 * player. Group names ignore the case of ASCII letters. Rates are per second, as in
 * x += (target - x) (1 - exp(-rate dt)), and 0 means at once. docs/shakes.md gives the stages. */
#ifndef SHUDDER_MIXER_H
#define SHUDDER_MIXER_H

#include "event.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t shd_slider;
enum { SHD_SLIDER_SHAKE = 0, SHD_SLIDER_HANDHELD = 1, SHD_SLIDER_NEITHER = 2 };

/* While its own group is loud, a duck turns another down. */
typedef struct shd_duck_def {
    uint32_t size;
    float by;             /* 0.5; up to 1 */
    const char *quietens; /* another group */
    float full_at_move;   /* 3 cm */
    float full_at_tilt;   /* 1.5 degrees */
    float arrives_at;     /* 40 */
    float lets_go_at;     /* 3 */
} shd_duck_def;

typedef struct shd_group_def {
    uint32_t size;
    shd_slider slider; /* SHD_SLIDER_SHAKE */
    const char *name;
    float volume;         /* 1 */
    float keep_framed;    /* 0; up to 1 */
    float knee[3];        /* 45, 22.5, 15 (cm, tilt, lens): nothing changes up to here */
    float limit[3];       /* 60, 30, 30: never passed */
    float held_down_by;   /* 0; up to 1: how far a higher priority turns a lower down */
    float held_down_at;   /* 20 */
    float let_back_up_at; /* 2 */
    uint32_t duck_count;
    const shd_duck_def *ducks;
    /* 0; at 1, its pitch and yaw keep the size on screen that they have at 60 degrees. */
    float zoom_compensation;
    uint32_t reserved; /* 0 */
} shd_group_def;

/* The squeeze on the sum of all groups. */
typedef struct shd_ceiling {
    float knee[3];        /* SHD_AUTO: 90% of the limit */
    float limit[3];       /* 40, 25, 30 */
    uint32_t reserved[4]; /* 0 */
} shd_ceiling;

typedef struct shd_mixer_def {
    uint32_t size;
    uint32_t group_count;
    const shd_group_def *groups;
    shd_ceiling ceiling;
} shd_mixer_def;

/* Other numbers for some cameras, such as those of drivers. What it leaves out is the world's. */
typedef struct shd_profile_def {
    uint32_t size;
    uint32_t group_count;
    const char *name;
    /* Each gives all the numbers of the world's group with its name, which keeps its slider. Its
     * ducks are among that group's, and one that it leaves out is off. */
    const shd_group_def *groups;
    const shd_ceiling *ceiling;           /* NULL */
    const shd_thresholds_def *thresholds; /* NULL */
} shd_profile_def;

/* A group and its factor. Fixed. */
typedef struct shd_group_scale {
    const char *group;
    float scale;
} shd_group_scale;

/* A player's settings. They shape only the output, so peers may differ and keep the same state. */
typedef struct shd_comfort_def {
    uint32_t size;
    float handheld;         /* 1 */
    float shake;            /* 1 */
    shd_bool level_horizon; /* 0 */
    shd_bool at_once;       /* 0: eases at 8 a second, through pause too */
    uint32_t group_count;
    const shd_group_scale *groups; /* groups that are not listed go back to 1 */
    float move, tilt, lens;        /* 1, 1, 1: on that channel of every group */
    uint32_t reserved;             /* 0 */
} shd_comfort_def;

/* How far a pose may move a camera, along its own axes and in the world's units. Each is 1e9 by
 * default, which is no limit. Movement up to half of a limit is unchanged. */
typedef struct shd_move_limit_def {
    uint32_t size;
    float radius; /* in any direction */
    float forward, back, right, left, up, down;
} shd_move_limit_def;

SHD_API void shd_duck_def_init(shd_duck_def *def, size_t size);
SHD_API void shd_group_def_init(shd_group_def *def, size_t size);
SHD_API void shd_mixer_def_init(shd_mixer_def *def, size_t size); /* with no groups */
SHD_API void shd_profile_def_init(shd_profile_def *def, size_t size);
SHD_API void shd_comfort_def_init(shd_comfort_def *def, size_t size);
SHD_API void shd_move_limit_def_init(shd_move_limit_def *def, size_t size);

/* The world's copy, valid until the mixer next changes; see shd_def_at. A new world has the groups
 * handheld, body, posture, rumble, impacts, world and cinematic; in 2D, with ten times the room for
 * movement. */
SHD_API const shd_mixer_def *shd_get_mixer(const shd_world *world);

/* Replaces the mixer. Once a camera or volume has been added, groups can be changed and appended,
 * but no longer removed or reordered. Poses ease to the new mix over 0.25 s. Allocates. */
SHD_API shd_status shd_set_mixer(shd_world *world, const shd_mixer_def *def);

/* Copies out the world's group with that name. What it points to is valid until the mixer next
 * changes; see shd_def_at for its ducks. */
SHD_API shd_status shd_get_group(shd_world *world, const char *name, shd_group_def *def);

/* Replaces the group with that name, or appends it. Allocates. */
SHD_API shd_status shd_set_group(shd_world *world, const shd_group_def *def);

/* Adds a profile, or replaces the one with that name as shd_set_mixer would. Allocates. */
SHD_API shd_status shd_profile_add(shd_world *world, const shd_profile_def *def);

/* Cross-fades to a profile (NULL: the world's numbers) over `blend` seconds of world time.
 * Thresholds change at once. Naming the one that a camera has does nothing. May allocate. */
SHD_API shd_status shd_set_profile(shd_world *world, const shd_camera *cameras, size_t count,
                                   const char *profile, double blend);

/* A group's scales multiply, and ease at 8 a second. A source has one scale on a group, so pushing
 * again changes it, and popping one that is not there does nothing. A NULL group is every group.
 * A camera holds SHD_MAX_SCALES. May allocate. */
SHD_API shd_status shd_push_scale(shd_world *world, const shd_camera *cameras, size_t count,
                                  const char *group, const char *source, float scale);
SHD_API shd_status shd_pop_scale(shd_world *world, const shd_camera *cameras, size_t count,
                                 const char *group, const char *source);

/* What `source` pushed, or 1. With a NULL source, the product of all scales as it has eased so far,
 * those of volumes and points of interest included. */
SHD_API shd_status shd_get_scale(shd_world *world, shd_camera camera, const char *group,
                                 const char *source, float *scale);

SHD_API shd_status shd_set_comfort(shd_world *world, const shd_camera *cameras, size_t count,
                                   const shd_comfort_def *def);

/* The settings last given. `def->groups` is valid until the next call on the world. */
SHD_API shd_status shd_get_comfort(shd_world *world, shd_camera camera, shd_comfort_def *def);

/* Keeps the shake from pushing these cameras through a wall or out of a level; NULL lifts the
 * limits. A tighter one holds at once, even for the last step's pose, and a wider one eases. They
 * are the viewer's own, as comfort is, so a watcher needs its own. */
SHD_API shd_status shd_set_move_limits(shd_world *world, const shd_camera *cameras, size_t count,
                                       const shd_move_limit_def *defs, size_t stride);

#ifdef __cplusplus
}
#endif
#endif
