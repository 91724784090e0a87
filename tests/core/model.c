#include "model.h"

static double unit_range(double x) { return fmin(fmax(x, 0), 1); }

double smoothstep(double x) {
    x = unit_range(x);
    return x * x * (3 - 2 * x);
}

double model_ease(double from, double to, double rate, double t) {
    return to + (from - to) * exp(-rate * t);
}

static double ringing(double overshoot) { return overshoot > 0 ? PI / -log(overshoot) : 0; }
static double damping(double b) { return 4.7 + 2.9 / (1 + b); }

double model_kick_peak(double settles_in, double overshoot) {
    double b = ringing(overshoot);
    return (b > 0 ? atan(b) / b : 1) / damping(b) * settles_in;
}

double model_kick(double t, double settles_in, double overshoot, double rises_in) {
    if (t <= 0 || t >= settles_in) return 0;
    double b = ringing(overshoot), peak = model_kick_peak(1, overshoot), u = t / settles_in;
    if (rises_in != SHD_AUTO)
        u = t < rises_in ? peak * t / rises_in
                         : peak + (1 - peak) * (t - rises_in) / (settles_in - rises_in);
    double x = u * damping(b), top = peak * damping(b);
    double spring = b > 0 ? sin(b * x) * exp(-x) / (sin(b * top) * exp(-top)) : x * exp(1 - x);
    return spring * smoothstep((1 - u) / 0.15);
}

double model_default_kick(double t) { return model_kick(t, 0.4, 0.2, SHD_AUTO); }

double model_settle(double t, double settles_in, double speed) {
    double q = fmin(1 / (4 * speed), settles_in / 2);
    if (t >= settles_in) return 0;
    if (t < q) return smoothstep(t / q);
    double angle = 2 * PI * speed * (t - q), left = 1 - (t - q) / (settles_in - q);
    return (0.55 * cos(angle) + 0.3 * cos(1.47 * angle) + 0.15 * cos(2.13 * angle)) * left * left;
}

double model_wave(shd_wave shape, double turns) {
    switch (shape) {
    case SHD_WAVE_TRIANGLE: return asin(sin(2 * PI * turns)) * 2 / PI;
    case SHD_WAVE_SQUARE: return turns - floor(turns) < 0.5 ? 1 : -1;
    case SHD_WAVE_SAW: return 2 * (turns - floor(turns + 0.5));
    default: return sin(2 * PI * turns);
    }
}

double model_spring(double t, double settles_in, double overshoot) {
    double b = ringing(overshoot), x = t * damping(b) / settles_in;
    return 1 - exp(-x) * (b > 0 ? cos(b * x) + sin(b * x) / b : 1 + x);
}

double model_driver(const shd_driver_def *driver, double signal) {
    double x = unit_range((signal - driver->starts_at) / (driver->full_at - driver->starts_at));
    return driver->strength_at_start +
           (driver->strength_at_full - driver->strength_at_start) * pow(x, driver->power);
}

double model_fades(double t, double duration, double fade_in, double fade_out) {
    return smoothstep(t / fade_in) * smoothstep((duration - t) / fade_out);
}

double model_squeeze(double x, double knee, double limit) {
    if (x < 0) return -model_squeeze(-x, knee, limit);
    if (knee >= limit) return fmin(x, limit);
    double u = (x - knee) / (limit - knee);
    return x <= knee ? x : knee + (limit - knee) * u / sqrt(1 + u * u);
}

void model_squeeze_pose(double pose[AXES], const float knee[3], const float limit[3]) {
    double length = hypot(hypot(pose[FORWARD], pose[RIGHT]), pose[UP]);
    for (int axis = FORWARD; axis <= UP && length > 0; axis++)
        pose[axis] *= model_squeeze(length, knee[0], limit[0]) / length;
    for (int axis = PITCH; axis < AXES; axis++)
        pose[axis] = model_squeeze(pose[axis], knee[axis / 3], limit[axis / 3]);
}

struct vector plus(struct vector a, double times, struct vector b) {
    return (struct vector){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

double dot(struct vector a, struct vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/* Swings `a` toward `b` in their plane, and `b` with it. */
static void swing(struct vector *a, struct vector *b, double degrees) {
    const struct vector zero = {0, 0, 0}, was = *a;
    double c = cos(degrees * RADIANS), s = sin(degrees * RADIANS);
    *a = plus(plus(zero, c, was), s, *b);
    *b = plus(plus(zero, c, *b), -s, was);
}

struct frame model_turn(struct frame frame, double pitch, double yaw, double roll) {
    swing(&frame.forward, &frame.right, yaw);
    swing(&frame.forward, &frame.up, pitch);
    swing(&frame.up, &frame.right, roll);
    return frame;
}

static struct vector cross(struct vector a, struct vector b) {
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct vector model_rotate(const float rotation[4], struct vector v) {
    struct vector axis = {rotation[0], rotation[1], rotation[2]}, side = cross(axis, v);
    return plus(plus(v, 2.0 * rotation[3], side), 2, cross(axis, side));
}
