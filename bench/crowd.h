/* A crowd is one workload at one size: a world, and what a game would keep beside it. */
#ifndef SHUDDER_BENCH_CROWD_H
#define SHUDDER_BENCH_CROWD_H

#include "engine.h"

#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { STEPS_A_SECOND = 60 };

struct crowd;

struct workload {
    const char *name;
    const char *about;
    void (*set_up)(struct crowd *crowd);
    void (*run)(struct crowd *crowd);     /* what is timed: one step, unless `about` differs */
    void (*prepare)(struct crowd *crowd); /* NULL, or the untimed work before each run */
    const uint32_t *sizes;                /* ends in 0; NULL for 16,384 cameras */
    const struct engine *engine;          /* NULL for the library */
    shd_space space;
    uint32_t variant;    /* for set_up */
    uint32_t threads;    /* 0 for one */
    uint32_t warm_up;    /* runs before timing; 0 for 40 */
    uint32_t length;     /* timed runs until it starts again; 0 for a workload that never drifts */
    uint32_t iterations; /* runs in a batch, fixed where `prepare` takes far longer than `run` */
    bool every_backend;
    bool worldless; /* keeps all of its state itself */
};

struct crowd {
    const struct workload *workload;
    const struct engine *engine;
    const char *backend;
    uint32_t count;
    uint32_t units; /* what the time of a run is shared among: the cameras, or its calls */
    uint32_t runs;  /* so far, the warm-up included */
    uint64_t dice;
    struct block *blocks; /* all that crowd_allocate has given out */

    shd_world *world;
    shd_camera *cameras;
    shd_pose *poses;

    /* The rest is NULL or 0 unless the workload uses it. */
    shd_shot *shots;
    shd_character *characters;
    shd_view *views;
    void *state;        /* the workload's own */
    uint64_t own_bytes; /* what a worldless workload holds */
};

/* Sets the workload up, and does not warm it up. `backend` may be NULL. */
struct crowd *crowd_create(const struct workload *workload, uint32_t count, const char *backend);
void crowd_destroy(struct crowd *crowd);

/* The memory is zeroed, aligned for any vector, and freed with the crowd. */
void *crowd_allocate(struct crowd *crowd, size_t count, size_t size);

/* How many runs take the workload to its steady state. */
uint32_t warm_up_of(const struct workload *workload);

/* One run with its preparation, untimed. */
void crowd_advance(struct crowd *crowd);

/* Does so many runs, and returns the seconds that they took without their preparation. */
double crowd_time(struct crowd *crowd, uint64_t runs);

shd_world_info crowd_info(const struct crowd *crowd);

/* Ends the program if a call was refused: a benchmark of refusals would look fast. */
void check(const struct crowd *crowd, shd_status status);

/* Random numbers that are the same on every machine: one below `sides`, and one in a range. */
uint32_t roll(struct crowd *crowd, uint32_t sides);
float between(struct crowd *crowd, float low, float high);

/* Puts the cameras in a random order of slot, as on a server that has run for a day. */
void shuffle_cameras(struct crowd *crowd);

void step(struct crowd *crowd);
void step_and_read(struct crowd *crowd);

shd_shake library_shake(struct crowd *crowd, const char *name);

/* A layer with amounts for move and tilt, either of which may be NULL. */
shd_layer_def layer_of(shd_kind kind, const float *move, const float *tilt);

shd_shake add_shake(struct crowd *crowd, const char *name, const char *group, shd_plays plays,
                    const shd_layer_def *layers, uint32_t count);

#endif
