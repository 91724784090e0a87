#include "store/catalog.h"

#include "base/hash.h"

uint32_t shdi_catalog_place(const catalog *list, uint64_t id) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (list->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct entry *shdi_catalog_find(const catalog *list, uint64_t id) {
    uint32_t place = shdi_catalog_place(list, id);
    return place < list->count && list->items[place].id == id ? &list->items[place] : NULL;
}

struct plan *shdi_plan_of(struct store *store, shd_shake shake) {
    struct entry *entry = shdi_catalog_find(&store->shakes, shake.id);
    if (!entry)
        shdi_error_set(&store->error, "shake: is null, or has not been added to this world");
    return entry ? entry->plan : NULL;
}

static struct entry *entry_named(struct store *store, const catalog *list, const char *field,
                                 const char *what, const char *name) {
    struct entry *entry = shdi_catalog_find(list, shd_name_id(name));
    if (!entry)
        shdi_error_set(&store->error, "%s: the world has no %s named \"%s\"", field, what,
                       name ? name : "");
    return entry;
}

struct plan *shdi_plan_named(struct store *store, const char *field, const char *name) {
    struct entry *entry = entry_named(store, &store->shakes, field, "shake", name);
    return entry ? entry->plan : NULL;
}

const struct named_def *shdi_def_named(struct store *store, const catalog *list, const char *what,
                                       const char *name) {
    struct entry *entry = entry_named(store, list, what, what, name);
    return entry ? entry->named : NULL;
}

int shdi_value_find(const struct store *store, uint64_t id) {
    for (uint32_t slot = 0; slot < store->value_count; slot++)
        if (store->values[slot] == id) return (int)slot;
    return -1;
}

shd_status shdi_value_add(struct store *store, uint64_t id, uint32_t *slot) {
    int found = shdi_value_find(store, id);
    if (found < 0 && store->value_count == SHD_MAX_VALUES)
        return FAIL(&store->error, SHD_LIMIT,
                    "one named value too many: the limit is %d in a world", SHD_MAX_VALUES);
    *slot = found < 0 ? store->value_count++ : (uint32_t)found;
    store->values[*slot] = id;
    return SHD_OK;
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
