/* How a camera's motion is spread over frequencies, gathered piece by piece in bounded memory. */
#ifndef SHUDDER_SPECTRUM_H
#define SHUDDER_SPECTRUM_H

#include "axes.h"

enum {
    SPECTRUM_RATE = 2400,    /* samples a second: over twice a layer's top speed */
    SPECTRUM_PIECE = 1 << 17 /* samples: 55 s, which resolves 0.02 Hz */
};

struct spectrum {
    uint64_t total;
    uint32_t pending;
    float samples[POSE_AXES][SPECTRUM_PIECE];
    double energy[POSE_AXES][SPECTRUM_PIECE / 2];
};

void spectrum_add(struct spectrum *spectrum, const shd_pose *pose);
void spectrum_finish(struct spectrum *spectrum);

/* Returns the mean square of an axis's motion from `low` to `high` Hz. */
double spectrum_power(const struct spectrum *spectrum, int axis, double low, double high);

#endif
