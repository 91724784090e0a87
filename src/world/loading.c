/* Adding several definitions as one change. All are prepared before any is installed, and the
 * observer then sees them as the commands that would have added them one by one. */
#include "commands/define.h"
#include "commands/replace.h"
#include "defs/library/library.h"
#include "world/evaluate.h"
#include "world/world.h"

struct loading {
    const shd_shake_def *defs;
    size_t count, stride;
    const shd_rig_def *rig; /* Or NULL. */
    struct plan **plans;    /* Room for `count`. */
};

static shd_status prepare_shake(struct store *store, const struct loading *loading, size_t index,
                                uint32_t *new_names) {
    const shd_shake_def *given = strided(loading->defs, loading->stride, index);
    shd_shake_def def;
    shd_status status = shdi_def_check(&shdi_shake_type, given, &store->error);
    if (status != SHD_OK) {
        shdi_error_prefix(&store->error, "shakes[%lu].", (unsigned long)index);
        return status;
    }
    shdi_def_load(&shdi_shake_type, given, &def);
    uint64_t id = shd_name_id(def.name);
    for (size_t earlier = 0; earlier < index; earlier++)
        if (loading->plans[earlier]->id == id)
            return FAIL(&store->error, SHD_INVALID, "shakes[%lu].name: \"%s\" is there twice",
                        (unsigned long)index, def.name);
    status = shdi_shake_prepare(store, &def, new_names, &loading->plans[index]);
    if (status != SHD_OK) shdi_error_prefix(&store->error, "%s: ", def.name);
    return status;
}

static void tell_observer(const shd_world *world, enum command_kind kind, const void *def) {
    if (world->observer.accepted)
        world->observer.accepted(world->observer.user, &(struct command){kind, .args = def});
}

static shd_status load(shd_world *world, const struct loading *loading) {
    struct store *store = &world->store;
    uint32_t values = store->values.count;
    uint32_t new_names = 0;
    shd_status status = SHD_OK;
    refresh_poses(store);
    store->command_count++;
    shdi_versions_collect(store);
    for (size_t i = 0; status == SHD_OK && i < loading->count; i++)
        status = prepare_shake(store, loading, i, &new_names);
    if (status == SHD_OK && loading->rig) status = shdi_add_rig_ahead(store, loading->rig);
    if (store->discarded.blocks) shdi_arena_release(&store->discarded);
    if (status != SHD_OK) {
        shdi_shakes_abandon(store, values);
        return status;
    }
    struct error warnings = {""};
    for (struct plan *const *plan = loading->plans; plan < loading->plans + loading->count;
         plan++) {
        shdi_shake_install(store, *plan, CROSS_FADE);
        if (store->warning.text[0])
            shdi_error_append(&warnings, "%s: %s\n", (*plan)->def->name, store->warning.text);
        tell_observer(world, COMMAND_ADD_SHAKE, (*plan)->def);
    }
    if (loading->rig) tell_observer(world, COMMAND_ADD_RIG, loading->rig);
    store->warning = warnings;
    return SHD_OK;
}

shd_status shd_shake_add_many(shd_world *world, const shd_shake_def *defs, size_t count,
                              size_t stride) {
    if (!count) return world ? SHD_OK : SHD_INVALID;
    NOT_NULL(world, defs);
    struct store *store = &world->store;
    if (count > SHD_MAX_SHAKES)
        return FAIL(&store->error, SHD_LIMIT, "count: the limit is %d shakes in a world",
                    SHD_MAX_SHAKES);
    TRY(shdi_check_stride(store, stride, 8));
    size_t size = count * sizeof(struct plan *);
    struct loading loading = {defs, count, stride, NULL, shdi_allocate(&store->allocator, size)};
    NEED(&store->error, loading.plans);
    shd_status status = load(world, &loading);
    shdi_release(&store->allocator, loading.plans, size);
    return status;
}

shd_status shd_rig_from_library(shd_world *world, const char *name) {
    NOT_NULL(world, name);
    struct store *store = &world->store;
    shd_rig_def rig;
    if (shdi_catalog_find(&store->rigs, shd_name_id(name))) return SHD_OK;
    if (!shdi_library_rig(name, &rig))
        return shdi_library_lacks("rig", name, shd_library_rig_name, &store->error);
    struct library_shake shakes[LIBRARY_RIG_SHAKES];
    struct plan *plans[LIBRARY_RIG_SHAKES];
    struct loading loading = {&shakes->def, 0, sizeof *shakes, &rig, plans};
    for (uint32_t s = 0; s <= rig.also_running_count; s++) {
        const char *shake = s ? rig.also_running[s - 1] : rig.handheld;
        if (!plan_with_id(store, shd_name_id(shake)))
            loading.count += shdi_library_shake(shake, &shakes[loading.count]);
    }
    return load(world, &loading);
}
