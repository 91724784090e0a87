/* Thinning a take's poses to the keys of a curve. */
#ifndef SHUDDER_KEYS_H
#define SHUDDER_KEYS_H

#include "base/memory.h"
#include "shudder/shake.h"
#include "takes/take.h"

struct thinned {
    const shd_key *keys; /* in the arena */
    uint32_t count;      /* 0 for an axis that stays within the tolerance of rest */
    double worst;        /* the largest distance of a sample from the curve */
};

/* Chooses keys whose curve, as the core plays it, passes within `tolerance` of every sample. */
shd_status thin_axis(const struct take *take, int axis, double tolerance, bool loops,
                     struct arena *arena, struct thinned *thinned, struct error *error);

#endif
