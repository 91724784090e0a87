/* The frames of a host whose timing may be untidy, and a tally of the events that they fire. */
#ifndef SHUDDER_TESTS_FRAMES_H
#define SHUDDER_TESTS_FRAMES_H

#include "core/model.h"

#define GROUNDED SHD_CHARACTER_GROUNDED

struct host {
    double frame_rate;
    double tick_rate;   /* at which it moves things; 0 for every frame */
    double clock_noise; /* seconds either way in the measured length of a frame */
    bool ticks_only;    /* it gives shots only in frames that had a tick */
};

struct frames {
    struct host host;
    int count;
    double time;      /* the true time at the end of this frame */
    double tick_time; /* that of the latest tick */
    double length;    /* of this frame, as the host measured it */
    bool tells;
    uint32_t random;
    double clock_error;
};

/* Moves to the next frame. False once that ends after `until`. */
bool next_frame(struct frames *frames, double until);

/* Gives the shot if the host would, and steps. */
shd_pose show(const struct frames *frames, shd_shot shot);

/* From 0 to 1. */
double next_random(uint32_t *state);

struct tally {
    int count;
    double strength, first_time; /* of the first */
};

/* Adds the events of this name from the last step, which ended at `time`. */
void tally(const char *name, double time, struct tally *tally);

/* Fails with the host's timing in the message. */
#define EXPECT(host, value, low, high) check_for_host(host, #value, value, low, high, HERE)
void check_for_host(struct host host, const char *what, double value, double low, double high,
                    const char *file, int line);

shd_shake from_library(const char *name);

/* Where a point is in the camera's view: ahead, to the right and above. */
struct vector in_view(const double point[3]);

#endif
