/* Driving the signals of a staged shake. Few signals can simply be set, so a camera and its
 * character move in the way that produces them, in the default space: X forward, Y right, Z up. */
#ifndef SHDF_SWEEP_H
#define SHDF_SWEEP_H

#include "defs/signals.h"
#include "defs/types.h"

/* A swept signal goes from `rest` to `full`, stays there, and comes back. */
struct sweep {
    const char *name; /* NULL if nothing depends on it */
    double rest, full;
    bool is_set; /* by the host */
};

/* What one staged camera is to do. */
struct stage {
    shd_shake shake;                                    /* null for a rig */
    struct sweep sweeps[SIGNAL_VALUE + SHD_MAX_VALUES]; /* by enum signal, then the named values */
    uint32_t value_count;
    double travel; /* cm a second that the camera covers besides */
    bool walks;
    double start, duration, tick_rate;
    const struct track *track; /* the path that moves the camera in place of the sweeps; or NULL */
    float strength;
    uint32_t burst_count; /* plays, the first at the start */
    double burst_interval;
};

/* Where that camera has got to. It starts as all zeros. */
struct stage_state {
    double position[3], angles[3], fov;
    double camera_gain[3], character_gain[3]; /* the speed that accelerations have added */
    double heading;
    uint32_t plays; /* of the burst so far */
    shd_shot shot;  /* these two are as last set, so that a recording holds no repeats */
    shd_character character;
};

/* Gives the cameras their commands for one tick. A failure leaves its message with the world. */
shd_status shdf_sweep(const struct stage *stage, struct stage_state *state, uint64_t tick,
                      shd_world *world, const shd_camera *cameras, size_t count);

#endif
