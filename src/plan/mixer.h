/* A mixer compiled for the kernels. */
#ifndef SHDI_PLAN_MIXER_H
#define SHDI_PLAN_MIXER_H

#include "defs/types.h"

/* Indexed by move, tilt and lens. The knee is at most the limit. */
struct squeeze {
    float knee[3], limit[3];
};

struct duck_plan {
    uint32_t from, to;
    const shd_duck_def *def;
    float per_move, per_tilt; /* These take squared lengths to a squared level. */
};

struct mixer_plan {
    struct def_copy copy;
    const shd_mixer_def *def;
    struct arena arena; /* It holds all of this. */
    struct squeeze squeezes[SHD_MAX_GROUPS], ceiling;
    struct duck_plan ducks[SHD_MAX_DUCKS];
    uint64_t ducks_on[SHD_MAX_GROUPS]; /* A bit for each duck that quietens the group. */
    uint32_t group_count, duck_count;
    uint32_t priority_groups; /* A bit for each group in which priority counts. */
};

/* The definition has passed its checks. Releasing the plan's arena frees it. */
shd_status shdi_mixer_plan_create(struct allocator *allocator, const shd_mixer_def *def,
                                  struct mixer_plan **mixer, struct error *error);

#endif
