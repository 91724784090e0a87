/* The numbers of workloads/match.json, for the workloads built on it and for its baseline.
 * Amounts run forward, right, up, pitch, yaw, roll, lens, from the first axis that a layer uses. */
#ifndef SHUDDER_BENCH_MATCH_H
#define SHUDDER_BENCH_MATCH_H

#include "crowd.h"

#include <math.h>

#define DT (1.0f / STEPS_A_SECOND)

enum {
    FIRE_EVERY = 20, /* steps between one camera's shots */
    QUAKE_EVERY = 4  /* one camera in this many feels the earthquake */
};

static const uint32_t match_sizes[] = {4, 64, 16384, 1048576, 0};

static const float breath_amount[6] = {0.4f, 0.6f, 0.8f, 0.35f, 0.3f, 0.15f};
static const float drift_amount[3] = {0.5f, 0.7f, 0.3f};
static const float stride_amount[6] = {0.5f, 1.2f, 2, 0.4f, 0.2f, 0.5f};
static const float lean_amount[3] = {0, 0, 3};
static const float kick_amount[7] = {-3, 0.3f, 0.5f, 2, 0.4f, 0.6f, 0.8f};
static const float settle_amount[3] = {0.3f, 0.2f, 0.25f};
static const float quake_amount[6] = {30, 40, 50, 3, 2, 2};

/* The groups that the match plays into, and the default mixer's bounds on move, tilt and lens. */
enum { HANDHELD, BODY, POSTURE, IMPACTS, WORLD, GROUPS, CEILING = GROUPS, AXES = 7 };

static const struct bounds {
    float knee[3], limit[3];
} bounds[] = {
    [HANDHELD] = {{7, 6, 10}, {14, 13, 20}},   [BODY] = {{7, 6, 10}, {14, 13, 20}},
    [POSTURE] = {{7, 6, 10}, {14, 13, 20}},    [IMPACTS] = {{45, 22.5f, 15}, {60, 30, 30}},
    [WORLD] = {{45, 22.5f, 15}, {60, 30, 30}}, [CEILING] = {{36, 22.5f, 27}, {40, 25, 30}},
};

/* The share of the way that one step eases, at `rate` a second. Compilers fold it. */
#define EASE(rate) (1 - expf(-DT * (rate)))

#endif
