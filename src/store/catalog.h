/* The definitions that a world holds, found by the id of their name. */
#ifndef SHDI_STORE_CATALOG_H
#define SHDI_STORE_CATALOG_H

#include "store/store.h"

/* The place of `id` in a catalog, or where it would go. */
uint32_t shdi_catalog_place(const catalog *list, uint64_t id);
struct entry *shdi_catalog_find(const catalog *list, uint64_t id);

/* These set the store's error where they return NULL. */
struct plan *shdi_plan_of(struct store *store, shd_shake shake);
struct plan *shdi_plan_named(struct store *store, const char *field, const char *name);
const struct named_def *shdi_def_named(struct store *store, const catalog *list, const char *what,
                                       const char *name);

/* The slot of a named value, or -1. */
int shdi_value_find(const struct store *store, uint64_t id);

/* Finds the slot, or takes the next. */
shd_status shdi_value_add(struct store *store, uint64_t id, uint32_t *slot);

/* A group's index, with an error that lists the groups. */
shd_status shdi_group_find(struct store *store, const char *name, uint32_t *group);

#endif
