/* One library shake, alone on one camera, with its motion written down. */
#ifndef SHUDDER_TESTS_LIBRARY_STAGE_H
#define SHUDDER_TESTS_LIBRARY_STAGE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/build.h"

#define OK(call) assert_int_equal(call, SHD_OK)

enum { RATE = 240 /* steps a second */, MOST_FRAMES = 8192 };

struct stage {
    shd_world *world;
    shd_camera camera;
    shd_shake shake;
    const shd_shake_def *def;
    shd_playback playback;
    bool plays_once;
    size_t frames;
    double motion[AXES][MOST_FRAMES];
};

/* Loads the shake and plays it. Peaks are not held, so the motion is a plain function of time. */
struct stage *stage_open(const char *name, uint64_t seed);
void stage_close(struct stage *stage);

/* Takes one step and writes down the pose. */
void stage_step(struct stage *stage);
void stage_run(struct stage *stage, double seconds);

/* Gives the camera a character on the ground, going forward at `speed` cm/s. */
void stage_walk(struct stage *stage, float speed);

/* Tells the camera what happens at its present time on a course that, within COURSE_SECONDS, takes
 * every signal that the library hears to its full value and fires every event at full strength. */
void stage_course(struct stage *stage);
enum { COURSE_SECONDS = 20 };

/* The largest size that `count` axes reach together, from `axis` on. */
double stage_peak(const struct stage *stage, int axis, int count);

#endif
