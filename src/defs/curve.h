/* Keyframes, for curve layers and for the strength of a timeline's clips. */
#ifndef SHDI_CURVE_H
#define SHDI_CURVE_H

#include "base/memory.h"
#include "shudder/shake.h"

struct curve {
    const shd_key *keys;
    const float *slopes; /* at each key, per second */
    uint32_t count;
    float keys_a_second; /* on average: a first guess that is right for a recorded take */
};

/* With a `period`, a curve that ends on its first value at that time is smooth across the seam. */
bool shdi_curve_prepare(struct curve *curve, const shd_key *keys, uint32_t count, float period,
                        struct arena *arena);

/* Holds the first and last values outside the keys. The curve has at least one. */
float shdi_curve_at(const struct curve *curve, float time);

#endif
