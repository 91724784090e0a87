/* A crowd is one workload at one size: a world, and what a game would keep beside it. */
#ifndef SHUDDER_BENCH_CROWD_H
#define SHUDDER_BENCH_CROWD_H

#include <shudder/shudder.h>
#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    STEPS_A_SECOND = 60,
    FIRE_EVERY = 20, /* steps between one match camera's shots */
    QUAKE_EVERY = 4, /* one match camera in this many feels the earthquake */
    FIELD = 100000   /* cm: the side of the square that placed cameras stand in */
};

struct crowd;

struct workload {
    const char *name;
    const char *about;
    void (*set_up)(struct crowd *crowd);
    void (*run)(struct crowd *crowd);     /* what is timed: one step, unless `about` differs */
    void (*prepare)(struct crowd *crowd); /* NULL, or the untimed work before each run */
    const uint32_t *sizes;                /* ends in 0; NULL for 16,384 cameras */
    uint32_t variant;                     /* for set_up */
    uint32_t threads;                     /* 0 for one */
    uint32_t samples;                     /* of noise, for each camera and step, where counted */
    uint32_t iterations;                  /* fixed where `prepare` takes far longer than `run` */
    uint32_t warm_up;                     /* runs before timing; 0 for two rounds of fire */
    bool every_backend;
    bool yardstick; /* uses no world */
};

struct crowd {
    const struct workload *workload;
    uint32_t count;
    uint32_t frame;

    shd_world *world;
    shd_camera *cameras;
    shd_pose *poses;

    /* The rest is NULL or 0 unless the workload uses it. */
    shd_shot *shots;
    shd_character *characters;
    shd_view *views;
    shd_shake body[2], rifle, quake, blast;
    uint32_t shake_count;
    shd_camera *volleys;             /* the cameras in the order that they fire */
    uint32_t volley[FIRE_EVERY + 1]; /* where each step's volley starts */
    void *memory;                    /* a yardstick's state, or a snapshot */
    size_t memory_size;
    uint64_t places, reached; /* calls of shd_play_at, and the cameras that they reached */
};

/* Sets the workload up and runs it into its steady state. `backend` may be NULL. */
struct crowd *crowd_create(const struct workload *workload, uint32_t count, const char *backend);
void crowd_destroy(struct crowd *crowd);

/* Bytes that the world or the yardstick holds. */
uint64_t crowd_bytes(const struct crowd *crowd);

/* Ends the program if a call was refused: a benchmark of refusals would look fast. */
void check(const struct crowd *crowd, shd_status status);

/* Zeroed and aligned for any vector; ends the program if there is no room. */
void *allocate(size_t count, size_t size);

void step(struct crowd *crowd);
void step_and_read(struct crowd *crowd);

/* Gives each camera a level shot at a random spot of the field, facing a random way. */
void place_at_random(struct crowd *crowd);

/* A layer with amounts for move and tilt, either of which may be NULL. */
shd_layer_def layer_of(shd_kind kind, const float *move, const float *tilt);

shd_shake add_shake(struct crowd *crowd, const char *name, const char *group, shd_plays plays,
                    const shd_layer_def *layers, uint32_t count);

#endif
