/* The definitions that a world holds, found by the id of their name. */
#ifndef SHDI_STATE_CATALOG_H
#define SHDI_STATE_CATALOG_H

#include "state/store.h"

/* The place of `id` in a catalog, or where it would go. */
uint32_t shdi_catalog_place(const catalog *list, uint64_t id);
struct definition *shdi_catalog_find(const catalog *list, uint64_t id);

/* The current version of a shake, or NULL. */
static inline struct plan *plan_with_id(const struct store *store, uint64_t id) {
    const struct definition *found = shdi_catalog_find(&store->shakes, id);
    return found ? found->plan : NULL;
}

/* These set the store's error where they return NULL. */
struct plan *shdi_plan_of(struct store *store, shd_shake shake);
struct plan *shdi_plan_named(struct store *store, const char *field, const char *name);
const struct named_def *shdi_def_named(struct store *store, const catalog *list, const char *what,
                                       const char *name);

/* A group's index, with an error that lists the groups. */
shd_status shdi_group_find(struct store *store, const char *name, uint32_t *group);

/* The scale that a list gives each group, or 1. */
shd_status shdi_group_scales(struct store *store, const shd_group_scale *list, uint32_t count,
                             float scales[SHD_MAX_GROUPS]);

/* A hash of the space and of every definition, given that of the catalogs. */
uint64_t shdi_definitions_hash(const struct store *store, uint64_t catalogs_hash);

/* The version of a shake with this hash, current or retired; or NULL. */
struct plan *shdi_version_find(const struct store *store, uint64_t id, uint64_t hash);

/* Finds that version of a checked shake, or compiles it as a retired one. */
shd_status shdi_version_add(struct store *store, const shd_shake_def *def, struct plan **plan);

/* The same from its binary form, which may be damaged. */
shd_status shdi_version_decode(struct store *store, const void *bytes, size_t size,
                               struct plan **plan);

/* Swaps a retired version with the current one. */
void shdi_version_install(struct store *store, struct plan *plan);

bool shdi_version_plays(const struct store *store, const struct plan *plan);

/* Frees the retired versions that no longer play. */
void shdi_versions_collect(struct store *store);

#endif
