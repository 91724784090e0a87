#include "plan/mixer.h"

#include "base/hash.h"

static struct squeeze plan_squeeze(const float knee[3], const float limit[3]) {
    struct squeeze squeeze;
    for (int c = 0; c < 3; c++) {
        squeeze.knee[c] = knee[c] == SHD_AUTO ? (float)(0.9 * limit[c]) : MIN(knee[c], limit[c]);
        squeeze.limit[c] = limit[c];
    }
    return squeeze;
}

static float per_square(float full_at) {
    return full_at > 0 ? 1 / (full_at * full_at) : 1 / (TINY * TINY);
}

/* The plan is all zero, and the definition is a whole copy with no more ducks than fit. */
static void plan_mixer(struct mixer_plan *mixer, const shd_mixer_def *def) {
    mixer->def = def;
    mixer->group_count = def->group_count;
    mixer->ceiling = plan_squeeze(def->ceiling.knee, def->ceiling.limit);
    for (uint32_t g = 0; g < def->group_count; g++) {
        const shd_group_def *group = &def->groups[g];
        mixer->squeezes[g] = plan_squeeze(group->knee, group->limit);
        if (group->held_down_by > 0) mixer->priority_groups |= 1u << g;
        for (uint32_t d = 0; d < group->duck_count; d++) {
            const shd_duck_def *duck = &group->ducks[d];
            uint32_t quietened = (uint32_t)shdi_group_index(def, duck->quietens);
            mixer->ducks_on[quietened] |= (uint64_t)1 << mixer->duck_count;
            mixer->ducks[mixer->duck_count++] = (struct duck_plan){
                g, quietened, duck, per_square(duck->full_at_move), per_square(duck->full_at_tilt)};
        }
    }
}

static shd_status fill_mixer(struct mixer_plan *mixer, const shd_mixer_def *given,
                             struct error *error) {
    NEED(error, shdi_def_copy(&shdi_mixer_type, given, &mixer->arena, &mixer->copy) == SHD_OK);
    const shd_mixer_def *def = mixer->copy.def;
    for (uint32_t g = 0, ducks = 0; g < def->group_count; g++) {
        ducks += def->groups[g].duck_count;
        if (ducks > SHD_MAX_DUCKS)
            return FAIL(error, SHD_LIMIT, "groups[%u].ducks: the limit is %d in a mixer", g,
                        SHD_MAX_DUCKS);
    }
    plan_mixer(mixer, def);
    return SHD_OK;
}

shd_status shdi_mixer_plan_create(struct allocator *allocator, const shd_mixer_def *def,
                                  struct mixer_plan **mixer, struct error *error) {
    struct arena arena = {allocator, NULL};
    *mixer = shdi_arena_take(&arena, sizeof **mixer);
    NEED(error, *mixer);
    (*mixer)->arena = arena;
    shd_status status = fill_mixer(*mixer, def, error);
    if (status != SHD_OK) shdi_arena_release(&(*mixer)->arena);
    return status;
}

/* What a profile's group makes of the world's duck number `index`. Of two ducks on one group, the
 * second stands for the second. */
static shd_duck_def override_duck(const shd_group_def *world, uint32_t index,
                                  const shd_group_def *profile) {
    shd_duck_def duck = world->ducks[index];
    uint32_t earlier = 0;
    for (uint32_t d = 0; d < index; d++)
        earlier += shdi_same_but_case(world->ducks[d].quietens, duck.quietens);
    for (uint32_t d = 0; d < profile->duck_count; d++)
        if (shdi_same_but_case(profile->ducks[d].quietens, duck.quietens) && !earlier--)
            return profile->ducks[d];
    duck.by = 0;
    return duck;
}

void shdi_profile_plan(struct profile_plan *plan, const shd_profile_def *profile,
                       const struct mixer_plan *world) {
    plan->def = *world->def;
    plan->def.groups =
        memcpy(plan->groups, world->def->groups, world->group_count * sizeof *plan->groups);
    if (profile->ceiling) plan->def.ceiling = *profile->ceiling;
    shd_duck_def *ducks = plan->ducks;
    for (uint32_t p = 0; p < profile->group_count; p++) {
        int g = shdi_group_index(world->def, profile->groups[p].name);
        if (g < 0) continue;
        const shd_group_def *own = &world->def->groups[g];
        shd_group_def *group = &plan->groups[g];
        *group = profile->groups[p];
        group->slider = own->slider;
        group->duck_count = own->duck_count;
        group->ducks = ducks;
        for (uint32_t d = 0; d < own->duck_count; d++)
            *ducks++ = override_duck(own, d, &profile->groups[p]);
    }
    memset(&plan->mixer, 0, sizeof plan->mixer);
    plan_mixer(&plan->mixer, &plan->def);
}

uint32_t shdi_priority_groups(const shd_profile_def *profile, const struct mixer_plan *world) {
    uint32_t groups = 0;
    for (uint32_t p = 0; p < profile->group_count; p++) {
        int g = shdi_group_index(world->def, profile->groups[p].name);
        if (g >= 0 && profile->groups[p].held_down_by > 0) groups |= 1u << g;
    }
    return groups;
}
