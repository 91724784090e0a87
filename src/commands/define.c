#include "commands/define.h"

#include "base/hash.h"
#include "commands/replace.h"
#include "commands/timelines.h"

static shd_status reserve_places(struct store *store, catalog *list, const char *what,
                                 uint32_t more) {
    uint32_t most = list == &store->profiles ? SHD_MAX_PROFILES : SHD_MAX_SHAKES;
    if (list->count + more > most)
        return FAIL(&store->error, SHD_LIMIT, "one %s too many: the limit is %u in a world", what,
                    most);
    NEED(&store->error, LIST_RESERVE(&store->allocator, *list, list->count + more));
    return SHD_OK;
}

/* Adds a definition to the store's hash of them all, or takes it out again. */
static void toggle_hash(struct store *store, enum command_kind kind, const struct def_copy *copy) {
    store->catalogs_hash ^= hash_combine(copy->hash, kind);
}

shd_status shdi_shake_prepare(struct store *store, const shd_shake_def *def, uint32_t *new_names,
                              struct plan **plan) {
    const struct plan *old = plan_with_id(store, shd_name_id(def->name));
    *new_names += !old;
    TRY(reserve_places(store, &store->shakes, "shake", *new_names));
    /* It waits among the retired, which are freed when nothing plays them, until it is installed.
     */
    TRY(shdi_version_add(store, def, plan));
    return old && old != *plan ? shdi_replace_reserve(store, old, *plan) : SHD_OK;
}

void shdi_shake_install(struct store *store, struct plan *plan, double fade) {
    const struct plan *old = plan_with_id(store, plan->id);
    if (old != plan) {
        if (old) shdi_replace_plays(store, old, plan, fade);
        if (old) toggle_hash(store, COMMAND_ADD_SHAKE, &old->copy);
        toggle_hash(store, COMMAND_ADD_SHAKE, &plan->copy);
        shdi_version_install(store, plan);
    }
    shdi_plan_route(plan, store->mixer, &store->warning);
}

/* The versions may name the values, so they go first. */
void shdi_shakes_abandon(struct store *store, uint32_t values) {
    shdi_versions_collect(store);
    store->values.count = values;
}

shd_status shdi_define_shake(struct store *store, const shd_shake_def *def, double fade) {
    struct plan *plan;
    uint32_t values = store->values.count;
    shdi_versions_collect(store);
    shd_status status = shdi_shake_prepare(store, def, &(uint32_t){0}, &plan);
    if (status != SHD_OK) {
        shdi_shakes_abandon(store, values);
        return status;
    }
    shdi_shake_install(store, plan, fade);
    return SHD_OK;
}

shd_status shdi_add_shake(struct store *store, const struct command *command, struct batch *batch) {
    const shd_shake_def *def = command->args;
    shd_shake shake = {shd_name_id(def->name)};
    (void)batch;
    TRY(shdi_define_shake(store, def, CROSS_FADE));
    if (command->result) *(shd_shake *)command->result = shake;
    return SHD_OK;
}

static shd_status plan_clips(struct store *store, struct named_def *named) {
    const shd_timeline_def *def = named->copy.def;
    struct clip *clips = shdi_arena_take(&named->arena, def->clip_count * sizeof *clips);
    NEED(&store->error, clips);
    for (uint32_t c = 0; c < def->clip_count; c++) {
        const shd_clip_def *clip = &def->clips[c];
        if (!shdi_plan_named(store, "shake", clip->shake)) {
            shdi_error_prefix(&store->error, "clips[%u].", c);
            return SHD_NOT_FOUND;
        }
        clips[c] = (struct clip){shd_name_id(clip->shake), shd_time_from_seconds(clip->start),
                                 shd_time_from_seconds(clip->end), .strength = clip->strength};
        NEED(&store->error,
             shdi_curve_prepare(&clips[c].curve, clip->keys, clip->key_count, -1, &named->arena));
    }
    named->clips = clips;
    return shdi_restart_timeline(store, shd_name_id(def->name));
}

static shd_status check_rig(struct store *store, struct named_def *named) {
    const shd_rig_def *def = named->copy.def;
    if (def->handheld && !shdi_plan_named(store, "handheld", def->handheld)) return SHD_NOT_FOUND;
    for (uint32_t s = 0; s < def->also_running_count; s++)
        if (!shdi_plan_named(store, "also_running", def->also_running[s])) return SHD_NOT_FOUND;
    return SHD_OK;
}

shd_status shdi_add_named(struct store *store, const struct command *command, catalog *list,
                          const char *name, finish_fn *finish) {
    const struct def_type *type = shdi_command_types[command->kind].args;
    struct definition *old = shdi_catalog_find(list, shd_name_id(name));
    TRY(reserve_places(store, list, type->name, !old));
    struct arena arena = {&store->allocator, NULL};
    struct named_def *named = shdi_arena_take(&arena, sizeof *named);
    NEED(&store->error, named);
    named->arena = arena;
    shd_status status = shdi_def_copy(type, command->args, &named->arena, &named->copy);
    if (status) shdi_error_set(&store->error, "out of memory");
    bool same = !status && old && old->named->copy.hash == named->copy.hash;
    if (!status && !same && finish) status = finish(store, named);
    if (status || same) {
        store->discarded = named->arena;
        return status;
    }
    toggle_hash(store, command->kind, &named->copy);
    if (old) {
        toggle_hash(store, command->kind, &old->named->copy);
        store->discarded = old->named->arena;
        old->named = named;
    } else {
        uint32_t place = shdi_catalog_place(list, shd_name_id(name));
        LIST_INSERT(*list, place, ((struct definition){shd_name_id(name), .named = named}));
    }
    return SHD_OK;
}

shd_status shdi_add_rig(struct store *store, const struct command *command, struct batch *batch) {
    (void)batch;
    return shdi_add_named(store, command, &store->rigs, ((const shd_rig_def *)command->args)->name,
                          check_rig);
}

shd_status shdi_add_rig_ahead(struct store *store, const shd_rig_def *def) {
    return shdi_add_named(store, &(struct command){COMMAND_ADD_RIG, .args = def}, &store->rigs,
                          def->name, NULL);
}

shd_status shdi_add_timeline(struct store *store, const struct command *command,
                             struct batch *batch) {
    (void)batch;
    return shdi_add_named(store, command, &store->timelines,
                          ((const shd_timeline_def *)command->args)->name, plan_clips);
}

/* The index of the first duck of a profile's group that the world's group lacks, or their count. */
static uint32_t first_missing_duck(const shd_group_def *group, const shd_group_def *own) {
    for (uint32_t d = 0; d < group->duck_count; d++) {
        const char *target = group->ducks[d].quietens;
        uint32_t wanted = 0;
        uint32_t there = 0;
        for (uint32_t i = 0; i <= d; i++)
            wanted += shdi_same_but_case(group->ducks[i].quietens, target);
        for (uint32_t i = 0; i < own->duck_count; i++)
            there += shdi_same_but_case(own->ducks[i].quietens, target);
        if (wanted > there) return d;
    }
    return group->duck_count;
}

/* A profile may only name what a mixer has, since a camera keeps its state by their indices. */
static shd_status check_profile_group(struct store *store, const shd_profile_def *def, uint32_t p) {
    const shd_group_def *group = &def->groups[p];
    uint32_t index;
    TRY(shdi_group_find(store, group->name, &index));
    for (uint32_t earlier = 0; earlier < p; earlier++)
        if (shdi_same_but_case(def->groups[earlier].name, group->name))
            return FAIL(&store->error, SHD_INVALID, "name: \"%s\" is there twice", group->name);
    const shd_group_def *own = &store->mixer->def->groups[index];
    uint32_t d = first_missing_duck(group, own);
    if (d == group->duck_count) return SHD_OK;
    return FAIL(&store->error, SHD_NOT_FOUND,
                "ducks[%u]: the world's group \"%s\" has no such duck on \"%s\"; give it one, with "
                "a `by` of 0",
                d, own->name, group->ducks[d].quietens);
}

/* A world's definitions must always load into a new one, as those of a recording do. */
static shd_status check_profile_fits(struct store *store, const shd_profile_def *def,
                                     const shd_mixer_def *mixer) {
    for (uint32_t p = 0; p < def->group_count; p++) {
        const shd_group_def *group = &def->groups[p];
        int g = shdi_group_index(mixer, group->name);
        if (g < 0)
            return FAIL(&store->error, SHD_INVALID,
                        "groups: must keep \"%s\", since the profile \"%s\" has numbers for it",
                        group->name, def->name);
        uint32_t d = first_missing_duck(group, &mixer->groups[g]);
        if (d < group->duck_count)
            return FAIL(
                &store->error, SHD_INVALID,
                "groups[%d].ducks: must keep the one on \"%s\", since the profile \"%s\" has "
                "numbers for it; a `by` of 0 turns it off",
                g, group->ducks[d].quietens, def->name);
    }
    return SHD_OK;
}

shd_status shdi_profile_prepare(struct store *store, struct named_def *named) {
    const shd_profile_def *def = named->copy.def;
    for (uint32_t p = 0; p < def->group_count; p++) {
        shd_status status = check_profile_group(store, def, p);
        if (status == SHD_OK) continue;
        shdi_error_prefix(&store->error, "groups[%u].", p);
        return status;
    }
    named->profile = shdi_arena_take(&named->arena, sizeof *named->profile);
    NEED(&store->error, named->profile);
    shdi_profile_plan(named->profile, def, store->mixer);
    FOR_TILES (tile, store)
        NEED(&store->error, shdi_pools_fit_mixer(store, tile, &named->profile->mixer));
    return SHD_OK;
}

static shd_status make_way_for_mixer(struct store *store, const struct mixer_plan *mixer) {
    const struct mixer_plan *old = store->mixer;
    bool has_had_any = store->cameras_added || store->camera_count || store->volumes.count;
    /* Cameras and volumes keep their scales by a group's index. */
    for (uint32_t g = 0; has_had_any && g < old->group_count; g++)
        if (shdi_group_index(mixer->def, old->def->groups[g].name) != (int)g)
            return FAIL(
                &store->error, SHD_INVALID,
                "groups[%u]: must still be \"%s\", since the world has had cameras or volumes", g,
                old->def->groups[g].name);
    FOR_EACH (const struct definition, profile, store->profiles)
        TRY(check_profile_fits(store, profile->named->copy.def, mixer->def));
    NEED(&store->error, shdi_scratch_reserve(store, 1, mixer->group_count, 1));
    FOR_TILES (tile, store) NEED(&store->error, shdi_pools_fit_mixer(store, tile, mixer));
    return SHD_OK;
}

/* A duck keeps its depth if it is between the same groups at the same place in the list. */
static void reset_changed_ducks(struct store *store, const struct mixer_plan *old,
                                const struct mixer_plan *mixer) {
    for (uint32_t d = 0; d < old->duck_count; d++) {
        if (d < mixer->duck_count && old->ducks[d].from == mixer->ducks[d].from &&
            old->ducks[d].to == mixer->ducks[d].to)
            continue;
        FOR_TILES (tile, store)
            shdi_table_reset_part(&tile->cameras.table, PART_DUCK + d, 0, tile->lanes);
    }
}

shd_status shdi_mixer_prepare(struct store *store, const shd_mixer_def *def,
                              struct mixer_plan **mixer) {
    TRY(shdi_mixer_plan_create(&store->allocator, def, mixer, &store->error));
    store->discarded = (*mixer)->arena;
    FOR_EACH (const struct definition, profile, store->profiles)
        (*mixer)->priority_groups |= shdi_priority_groups(profile->named->copy.def, *mixer);
    return make_way_for_mixer(store, *mixer);
}

void shdi_mixer_install(struct store *store, struct mixer_plan *mixer) {
    store->discarded = store->mixer ? store->mixer->arena : (struct arena){0};
    if (store->mixer) reset_changed_ducks(store, store->mixer, mixer);
    store->setting.mixer = store->mixer = mixer;
    FOR_EACH (const struct definition, profile, store->profiles)
        shdi_profile_plan(profile->named->profile, profile->named->copy.def, mixer);
    FOR_EACH (struct definition, shake, store->shakes) shdi_plan_route(shake->plan, mixer, NULL);
    FOR_POINTERS (struct plan, plan, store->retired) shdi_plan_route(plan, mixer, NULL);
}

shd_status shdi_set_thresholds(struct store *store, const struct command *command,
                               struct batch *batch) {
    unsigned char bytes[sizeof(union any_def)];
    struct writer writer = {.data = bytes, .capacity = sizeof bytes};
    (void)batch;
    store->setting.thresholds = *(const shd_thresholds_def *)command->args;
    shdi_def_encode(&shdi_thresholds_type, command->args, &writer);
    store->thresholds_hash = shdi_hash_bytes(bytes, writer.size, 0);
    return SHD_OK;
}
