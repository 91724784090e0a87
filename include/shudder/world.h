/* Worlds: creating one, stepping it, and choosing its backend. */
#ifndef SHUDDER_WORLD_H
#define SHUDDER_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The axes and units of every position, velocity, rotation and radius that the host gives or gets.
 * Numbers inside a shake are always cm, degrees and seconds. */
typedef uint32_t shd_space;
enum {
    SHD_SPACE_UNREAL = 0,  /* cm, left-handed: X forward, Y right, Z up */
    SHD_SPACE_UNITY = 1,   /* m, left-handed: Y up, +Z forward */
    SHD_SPACE_GLTF = 2,    /* m, right-handed: Y up, -Z forward; also Godot and three.js */
    SHD_SPACE_BLENDER = 3, /* m, right-handed: Z up, +Y forward; a camera looks down its -Z */
    SHD_SPACE_2D = 4       /* pixels: X right, Y down; 1 px a cm */
};

/* Which way the host measures a field of view. It changes no pose, and tells exports, which write
 * vertical ones, how to convert. */
typedef uint32_t shd_fov_axis;
enum {
    SHD_FOV_UNSTATED = 0, /* taken as vertical */
    SHD_FOV_VERTICAL = 1,
    SHD_FOV_HORIZONTAL = 2 /* as in Unreal */
};

/* Returns `size` bytes aligned to `alignment` (a power of two, at most 64), or NULL. */
typedef void *(*shd_allocate_fn)(size_t size, size_t alignment, void *user);
typedef void (*shd_release_fn)(void *memory, size_t size, void *user);

/* Calls job(index, worker, context) once for each index below `count`, in any order, and returns
 * when all are done. `worker` is below the world's `workers`, and no two jobs that run at the same
 * time share one. Jobs neither allocate nor block. */
typedef void (*shd_job_fn)(uint32_t index, uint32_t worker, void *context);
typedef void (*shd_parallel_for_fn)(shd_job_fn job, uint32_t count, void *context, void *user);

typedef struct shd_world_def {
    uint32_t size;
    shd_space space;     /* SHD_SPACE_UNREAL */
    uint64_t seed;       /* 0 */
    shd_bool hold_peaks; /* 1: a step shows a peak that fell inside it */
    uint32_t workers;    /* 1; up to 256 */
    const char *backend; /* NULL: the default; else a name from shd_backend_name */

    shd_allocate_fn allocate; /* NULL: the C library's. Called only on the calling thread. */
    shd_release_fn release;   /* given together with `allocate` */
    void *allocator_user;

    shd_parallel_for_fn parallel_for; /* NULL: all work stays on the calling thread */
    void *parallel_for_user;

    shd_fov_axis fov_axis; /* SHD_FOV_UNSTATED */
    float aspect; /* 0: unknown; else the picture's width over its height, which horizontal needs */
} shd_world_def;

typedef struct shd_world_info {
    uint32_t size;
    shd_space space;
    uint64_t seed;
    shd_time time;       /* the sum of all steps: the clock that shd_sample takes */
    shd_time last_step;  /* how long the last step was */
    shd_time world_time; /* the sum of all steps, each times its time scale */
    double time_scale;
    uint64_t bytes; /* held from the allocator now */
    const char *backend;
    uint32_t camera_count;
    uint32_t shake_count;
    uint64_t play_count; /* with those that are fading out or waiting to start */
    /* How often a play did not start because its camera had SHD_MAX_PLAYS that were all to last.
     * Places, events, volumes and timelines have no status to say so; the last two try each step.
     */
    uint64_t plays_refused;
    shd_fov_axis fov_axis; /* these two are as in its definition */
    float aspect;
} shd_world_info;

/* The time of some cameras, for slowing or pausing one player. For a camera on a clock, "world
 * time" in these headers means that clock's. */
typedef struct shd_clock_def {
    uint32_t size;
    /* 0; 1 measures its cameras' shots in real time, as a live player's look moves. */
    shd_bool real_time_shots;
    const char *name;
    double time_scale; /* 1: times the world's */
} shd_clock_def;

SHD_API void shd_world_def_init(shd_world_def *def, size_t size);
SHD_API void shd_clock_def_init(shd_clock_def *def, size_t size);
SHD_API void shd_world_info_init(shd_world_info *info, size_t size);

/* A world allocates only to grow, and keeps what it has until it is destroyed: once a game has
 * reached its steady state, no call allocates. With no world to hold a message, creating one fails
 * with a status alone: SHD_UNSUPPORTED for the backend, SHD_INVALID for another field. It is also
 * SHD_UNSUPPORTED if the compiler has broken the arithmetic, and shd_world_error(NULL) says how. */
SHD_API shd_status shd_world_create(const shd_world_def *def, shd_world **world);
SHD_API void shd_world_destroy(shd_world *world); /* NULL is fine */

/* Grows ahead of need: room for `cameras` cameras and, unless `shake` is null, for `copies` plays
 * of it on each. */
SHD_API shd_status shd_world_reserve(shd_world *world, size_t cameras, shd_shake shake,
                                     uint32_t copies);

/* Why the last refused call was refused. Valid until the next call. */
SHD_API const char *shd_world_error(const shd_world *world);

/* What was odd about the shake added last, such as an unknown group; "" if nothing was. */
SHD_API const char *shd_world_warning(const shd_world *world);

SHD_API shd_status shd_world_get_info(shd_world *world, shd_world_info *info);

/* Advances the world by 0 s to a year, and works out every pose; a world lasts 50 years.
 *
 * A step grows the world when an event shake, a volume or a timeline starts more plays than ever
 * before. If that fails, the step is still taken, without those plays, and SHD_OUT_OF_MEMORY says
 * that this world no longer matches its peers. */
SHD_API shd_status shd_step(shd_world *world, double seconds);
SHD_API shd_status shd_step_time(shd_world *world, shd_time time);

/* Slows, pauses (0) or speeds up (to 1,000) all but comfort changes and `unscaled_time` shakes. */
SHD_API shd_status shd_set_time_scale(shd_world *world, double scale);

/* Adds a clock, which starts at the world's time, or changes the one with that name. Clocks are
 * state, as volumes are: a restore leaves those that the snapshot has. */
SHD_API shd_status shd_clock_add(shd_world *world, const shd_clock_def *def);

/* As shd_set_time_scale, for one clock (NULL: the world's own). */
SHD_API shd_status shd_set_clock_scale(shd_world *world, const char *clock, double scale);

/* Puts these cameras on a clock (NULL: the world's). Their plays keep their ages, and whatever
 * waits has as long left to wait. May allocate. */
SHD_API shd_status shd_set_clock(shd_world *world, const shd_camera *cameras, size_t count,
                                 const char *clock);

/* Makes the point `origin` the new 0, 0, 0, by taking it from every position that the world holds:
 * shots, characters, places, volumes, points of interest and aims. No motion comes of it. Give
 * positions from the new origin after this. May allocate. */
SHD_API shd_status shd_shift_origin(shd_world *world, const double origin[3]);

/* The backends that run on this processor, the default first; NULL past the last. All give the
 * same bits. */
SHD_API const char *shd_backend_name(uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
