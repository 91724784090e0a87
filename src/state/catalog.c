#include "state/catalog.h"

#include "base/hash.h"
#include "state/pools.h"
#include "state/workers.h"

uint32_t shdi_catalog_place(const catalog *list, uint64_t id) {
    uint32_t low = 0;
    if (!list->count) return 0;
    for (uint32_t left = list->count; left > 1; left -= left / 2)
        low += list->items[low + left / 2].id < id ? left / 2 : 0;
    return low + (list->items[low].id < id);
}

struct definition *shdi_catalog_find(const catalog *list, uint64_t id) {
    uint32_t place = shdi_catalog_place(list, id);
    return place < list->count && list->items[place].id == id ? &list->items[place] : NULL;
}

struct plan *shdi_plan_of(struct store *store, shd_shake shake) {
    struct definition *found = shdi_catalog_find(&store->shakes, shake.id);
    if (!found)
        shdi_error_set(&store->error, "shake: is null, or has not been added to this world");
    return found ? found->plan : NULL;
}

static struct definition *definition_named(struct store *store, const catalog *list,
                                           const char *field, const char *what, const char *name) {
    struct definition *found = shdi_catalog_find(list, shd_name_id(name));
    if (!found)
        shdi_error_set(&store->error, "%s: the world has no %s named \"%s\"", field, what,
                       name ? name : "");
    return found;
}

struct plan *shdi_plan_named(struct store *store, const char *field, const char *name) {
    struct definition *found = definition_named(store, &store->shakes, field, "shake", name);
    return found ? found->plan : NULL;
}

const struct named_def *shdi_def_named(struct store *store, const catalog *list, const char *what,
                                       const char *name) {
    struct definition *found = definition_named(store, list, what, what, name);
    return found ? found->named : NULL;
}

shd_status shdi_group_find(struct store *store, const char *name, uint32_t *group) {
    const shd_mixer_def *mixer = store->mixer->def;
    for (*group = 0; name && *group < mixer->group_count; ++*group)
        if (shdi_same_but_case(mixer->groups[*group].name, name)) return SHD_OK;
    shdi_error_set(&store->error, "group: there is none named \"%s\"; the groups are",
                   name ? name : "");
    for (uint32_t g = 0; g < mixer->group_count; g++)
        shdi_error_append(&store->error, "%s %s", g ? "," : "", mixer->groups[g].name);
    return SHD_NOT_FOUND;
}

shd_status shdi_group_scales(struct store *store, const shd_group_scale *list, uint32_t count,
                             float scales[SHD_MAX_GROUPS]) {
    for (uint32_t group = 0; group < SHD_MAX_GROUPS; group++) scales[group] = 1;
    for (uint32_t i = 0, group; i < count; i++) {
        TRY(shdi_group_find(store, list[i].group, &group));
        scales[group] = flush_tiny(list[i].scale);
    }
    return SHD_OK;
}

uint64_t shdi_definitions_hash(const struct store *store, uint64_t catalogs_hash) {
    uint64_t hash = hash_combine(catalogs_hash, store->space);
    return hash_combine(hash_combine(hash, store->mixer->copy.hash), store->thresholds_hash);
}

struct plan *shdi_version_find(const struct store *store, uint64_t id, uint64_t hash) {
    struct plan *current = plan_with_id(store, id);
    if (current && current->copy.hash == hash) return current;
    FOR_POINTERS (struct plan, plan, store->retired)
        if (plan->id == id && plan->copy.hash == hash) return plan;
    return NULL;
}

/* Adds it to the retired, in reserved room. */
static void retire(struct store *store, struct plan *plan) {
    uint32_t place = 0;
    FOR_POINTERS (struct plan, other, store->retired)
        place += other->id != plan->id ? other->id < plan->id : other->copy.hash < plan->copy.hash;
    LIST_INSERT(store->retired, place, plan);
}

shd_status shdi_version_add(struct store *store, const shd_shake_def *def, struct plan **plan) {
    struct plan_target target = {&store->allocator, store->backend->kinds, store->mixer,
                                 &store->values, &store->error};
    struct plan *fresh;
    NEED(&store->error, LIST_RESERVE(&store->allocator, store->retired, store->retired.count + 1));
    TRY(shdi_plan_create(&target, def, &fresh));
    *plan = shdi_version_find(store, fresh->id, fresh->copy.hash);
    if (*plan) {
        shdi_arena_release(&fresh->arena);
    } else {
        *plan = fresh;
        retire(store, fresh);
    }
    NEED(&store->error, shdi_scratch_reserve(store, 0, 0, (*plan)->clock + 1));
    return SHD_OK;
}

shd_status shdi_version_decode(struct store *store, const void *bytes, size_t size,
                               struct plan **plan) {
    struct arena arena = {&store->allocator, NULL};
    shd_shake_def def;
    shd_status status =
        shdi_def_decode(&shdi_shake_type, &(struct reader){bytes, size, false}, &arena, &def);
    if (!status) status = shdi_def_check(&shdi_shake_type, &def, &store->error);
    if (!status) status = shdi_version_add(store, &def, plan);
    shdi_arena_release(&arena);
    NEED(&store->error, status != SHD_OUT_OF_MEMORY);
    return status ? FAIL(&store->error, SHD_DAMAGED,
                         "the snapshot is damaged: it has a bad definition")
                  : SHD_OK;
}

void shdi_version_install(struct store *store, struct plan *plan) {
    for (uint32_t r = store->retired.count; r-- > 0;)
        if (store->retired.items[r] == plan) LIST_REMOVE(store->retired, r);
    uint32_t place = shdi_catalog_place(&store->shakes, plan->id);
    struct plan *old = plan_with_id(store, plan->id);
    if (old) {
        retire(store, old);
        store->shakes.items[place].plan = plan;
    } else {
        LIST_INSERT(store->shakes, place, ((struct definition){plan->id, .plan = plan}));
    }
}

bool shdi_version_plays(const struct store *store, const struct plan *plan) {
    FOR_TILES (tile, store)
        FOR_POOL_KEYS (key, store) {
            const struct pool *pool = shdi_pool_find(tile, plan, key);
            if (pool && pool->play_count) return true;
        }
    return false;
}

void shdi_versions_collect(struct store *store) {
    for (uint32_t r = store->retired.count; r-- > 0;) {
        struct plan *plan = store->retired.items[r];
        if (shdi_version_plays(store, plan)) continue;
        FOR_TILES (tile, store)
            for (uint32_t p = tile->pools.count; p-- > 0;) {
                if (tile->pools.items[p]->plan != plan) continue;
                shdi_pool_release(&store->allocator, tile->pools.items[p]);
                LIST_REMOVE(tile->pools, p);
            }
        shdi_arena_release(&plan->arena);
        LIST_REMOVE(store->retired, r);
    }
}
