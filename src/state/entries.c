#include "state/entries.h"

#include "kernels/easing.h"

bool shdi_scales_reserve(struct store *store, struct tile *tile, uint32_t groups, size_t cameras) {
    FOR_EACH_BIT (group, groups)
        if (!need_part(store, tile, PART_SCALE + (uint32_t)group)) return false;
    return !groups || entries_reserve(store, tile, bit_count(groups) * cameras);
}

static int compare(const struct entry *entry, enum camera_entry kind, uint64_t a, uint64_t b) {
    if (entry->kind != kind) return entry->kind < kind ? -1 : 1;
    if (entry->key[0] != a) return entry->key[0] < a ? -1 : 1;
    return entry->key[1] < b ? -1 : entry->key[1] > b;
}

/* The link to the entry with this key, or to where it would go. */
static uint32_t *find_link(const struct tile *tile, uint32_t lane, enum camera_entry kind,
                           uint64_t a, uint64_t b, bool *found) {
    uint32_t *link = entries_of(tile, lane, kind);
    while (*link && compare(&tile->entries.items[*link], kind, a, b) < 0)
        link = &tile->entries.items[*link].next;
    *found = *link && compare(&tile->entries.items[*link], kind, a, b) == 0;
    return link;
}

float shdi_entry_get(const struct tile *tile, uint32_t lane, enum camera_entry kind, uint64_t a,
                     uint64_t b) {
    bool found;
    const uint32_t *link = find_link(tile, lane, kind, a, b, &found);
    return found ? tile->entries.items[*link].value : neutral_value(kind);
}

static void multiply_scales(struct tile *tile, uint32_t lane, uint64_t group) {
    float product = shdi_entry_get(tile, lane, ENTRY_VOLUME_SCALE, group, 0);
    FOR_ENTRIES (entry, tile, lane, ENTRY_SCALE) {
        if (entry->key[0] == group) product = bounded_gain(product * entry->value);
    }
    tile->cameras.scales[group].target[lane] = product;
}

static void remove_entry(struct tile *tile, uint32_t *link) {
    tile->entry_counts[tile->entries.items[*link].kind]--;
    CHAIN_REMOVE(tile->entries, link);
}

void shdi_entry_set(struct tile *tile, uint32_t lane, enum camera_entry kind, uint64_t a,
                    uint64_t b, float value) {
    bool found;
    uint32_t *link = find_link(tile, lane, kind, a, b, &found);
    if (value == (found ? tile->entries.items[*link].value : neutral_value(kind))) return;
    if (!found) {
        CHAIN_INSERT(tile->entries, link, (&(struct entry){0, kind, {a, b}, value}));
        tile->entry_counts[kind]++;
    } else if (value == neutral_value(kind)) {
        remove_entry(tile, link);
    } else {
        tile->entries.items[*link].value = value;
    }
    if (is_scale(kind)) multiply_scales(tile, lane, a);
}

void shdi_entries_forget(struct tile *tile, uint32_t lane) {
    for (size_t chain = 0; chain < COUNT_OF(tile->cameras.chains.entries); chain++)
        for (uint32_t *link = &tile->cameras.chains.entries[chain][lane]; *link;)
            remove_entry(tile, link);
}
