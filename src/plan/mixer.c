#include "plan/mixer.h"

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

static shd_status fill_mixer(struct mixer_plan *mixer, const shd_mixer_def *given,
                             struct error *error) {
    NEED(error, shdi_def_copy(&shdi_mixer_type, given, &mixer->arena, &mixer->copy) == SHD_OK);
    const shd_mixer_def *def = mixer->copy.def;
    mixer->def = def;
    mixer->group_count = def->group_count;
    mixer->ceiling = plan_squeeze(def->ceiling.knee, def->ceiling.limit);
    for (uint32_t g = 0; g < def->group_count; g++) {
        const shd_group_def *group = &def->groups[g];
        mixer->squeezes[g] = plan_squeeze(group->knee, group->limit);
        if (group->held_down_by > 0) mixer->priority_groups |= 1u << g;
        if (mixer->duck_count + group->duck_count > SHD_MAX_DUCKS)
            return FAIL(error, SHD_LIMIT, "groups[%u].ducks: the limit is %d in a mixer", g,
                        SHD_MAX_DUCKS);
        for (uint32_t d = 0; d < group->duck_count; d++) {
            const shd_duck_def *duck = &group->ducks[d];
            uint32_t quietened = (uint32_t)shdi_group_index(def, duck->quietens);
            mixer->ducks_on[quietened] |= (uint64_t)1 << mixer->duck_count;
            mixer->ducks[mixer->duck_count++] = (struct duck_plan){
                g, quietened, duck, per_square(duck->full_at_move), per_square(duck->full_at_tilt)};
        }
    }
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
