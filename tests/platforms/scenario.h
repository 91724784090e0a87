/* Scenes that drive every feature of the core through its public API, and hash all that comes out.
 * They need only a C11 compiler, so any build of the library can be held to the same hashes.
 *
 * Inputs are whole numbers put through at most one inexact operation: no libm, and nothing that a
 * compiler could fuse. */
#ifndef SHUDDER_PLATFORMS_SCENARIO_H
#define SHUDDER_PLATFORMS_SCENARIO_H

#include <shudder/shudder.h>
#include <stdbool.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Declares `name` as a shd_TYPE with its defaults. */
#define DEFAULTS(type, name)                                                                       \
    shd_##type name;                                                                               \
    shd_##type##_init(&(name), sizeof(name))

/* Ends the program, naming the call, if the world refuses it. */
#define MUST(run, call) must((run), (call) == SHD_OK, #call)

enum { MOST_CAMERAS = 601 };

enum { POSES, VIEWS, READINGS, STATES, SNAPSHOTS, COLUMNS };

struct golden {
    const char *scene;
    uint64_t hashes[COLUMNS];
};

struct run;

struct scene {
    const char *name;
    void (*play)(struct run *run);
    shd_space space;
    bool aged; /* starts 30 days in */
};

struct run {
    const struct scene *scene;
    shd_world *world;
    shd_camera cameras[MOST_CAMERAS];
    size_t count;
    uint32_t frames; /* hashed so far */
    uint64_t hashes[COLUMNS];

    FILE *recording; /* NULL, or where start_recording writes */
    shd_recorder *recorder;
};

extern const struct scene scenes[];
extern const size_t scene_count;

/* Plays a scene and gives its hashes. `backend` and `recording` may be NULL. */
void run_scene(const struct scene *scene, const char *backend, FILE *recording,
               uint64_t hashes[COLUMNS]);

/* Checks every hash inside a recording of scenes[0], then hashes its frames at 59.94 a second. */
void run_recording(FILE *recording, uint64_t hashes[COLUMNS]);

/* For the scenes. */
void must(const struct run *run, bool held, const char *what);
void add_cameras(struct run *run, size_t count);
shd_shake shake_named(struct run *run, const char *name);
void start_recording(struct run *run);

/* The same from 0 to range - 1 for the same two numbers. */
int pick(uint32_t a, uint32_t b, uint32_t range);

/* Hashes every camera's pose, view and aim, sampled inside the last step and at its end. */
void hash_motion(struct run *run);
/* Hashes the readout of one camera. */
void hash_readout(struct run *run, shd_camera camera);
/* Hashes the state and a snapshot, which it returns in memory for the caller to free. */
void *hash_state(struct run *run, size_t *size);
void hash_bytes(uint64_t *hash, const void *bytes, size_t size);

/* The shakes, groups, rigs and timeline of the scenes that use every feature. */
void define_everything(struct run *run);
/* Adds the shake "sway", or replaces it. */
void define_sway(struct run *run, float roughness);

void play_everything(struct run *run);

#endif
