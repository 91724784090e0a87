/* The documented formulas in plain double precision on libm. They share no code with the library.
 * Times are in seconds, and layers have an amount of 1. */
#ifndef SHUDDER_TESTS_MODEL_H
#define SHUDDER_TESTS_MODEL_H

#include "stage.h"

double smoothstep(double x);

/* `from` on its way to `to`, after `t` at that rate. */
double model_ease(double from, double to, double rate, double t);

/* `rises_in` may be SHD_AUTO. */
double model_kick(double t, double settles_in, double overshoot, double rises_in);
double model_default_kick(double t);
double model_kick_peak(double settles_in, double overshoot); /* its time */

double model_settle(double t, double settles_in, double speed);
double model_wave(shd_wave shape, double turns);

/* A response's spring, `t` after its signal jumped from 0 to 1. */
double model_spring(double t, double settles_in, double overshoot);

double model_driver(const shd_driver_def *driver, double signal);
double model_fades(double t, double duration, double fade_in, double fade_out);

double model_squeeze(double x, double knee, double limit);
void model_squeeze_pose(double pose[AXES], const float knee[3], const float limit[3]);

struct vector {
    double x, y, z;
};

struct vector plus(struct vector a, double times, struct vector b);
double dot(struct vector a, struct vector b);

/* A camera's axes, as vectors in any one space. */
struct frame {
    struct vector forward, right, up;
};

/* Turned by yaw, then pitch, then roll about its own axes, in degrees signed as in a pose. */
struct frame model_turn(struct frame frame, double pitch, double yaw, double roll);

/* The vector turned by a quaternion x, y, z, w. */
struct vector model_rotate(const float rotation[4], struct vector v);

#endif
