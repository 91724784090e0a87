/* A mixer compiled for the kernels. */
#ifndef SHDI_PLAN_MIXER_H
#define SHDI_PLAN_MIXER_H

#include "defs/types.h"

/* Indexed by move, tilt and lens. The knee is at most the limit. */
struct squeeze {
    float knee[3], limit[3];
};

/* The same limits with no knee, which only clamps. */
static inline struct squeeze hard_limit(const struct squeeze *squeeze) {
    const float *limit = squeeze->limit;
    return (struct squeeze){{limit[0], limit[1], limit[2]}, {limit[0], limit[1], limit[2]}};
}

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
    /* A bit for each group where priority counts, here or in a profile. */
    uint32_t priority_groups;
};

/* The definition has passed its checks. Releasing the plan's arena frees it. */
shd_status shdi_mixer_plan_create(struct allocator *allocator, const shd_mixer_def *def,
                                  struct mixer_plan **mixer, struct error *error);

/* The world's mixer with a profile's numbers. Its groups and ducks have the same indices. */
struct profile_plan {
    struct mixer_plan mixer;
    shd_mixer_def def;
    shd_group_def groups[SHD_MAX_GROUPS];
    shd_duck_def ducks[SHD_MAX_DUCKS];
};

/* The profile is a whole copy. A group or a duck that the world lacks plays no part. */
void shdi_profile_plan(struct profile_plan *plan, const shd_profile_def *profile,
                       const struct mixer_plan *world);

/* A bit for each of a mixer's groups in which a profile makes priority count. */
uint32_t shdi_priority_groups(const shd_profile_def *profile, const struct mixer_plan *world);

#endif
