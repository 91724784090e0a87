#include "state/definitions.h"

#include "state/catalog.h"
#include "state/snapshot.h"

/* The list of profiles is left out of a snapshot that has none. */
enum { SHAKES, RIGS, TIMELINES, PROFILES, CATALOGS };
static const char *const kinds[CATALOGS] = {"shake", "rig", "timeline", "profile"};

static const catalog *catalog_of(const struct store *store, size_t kind) {
    if (kind == PROFILES) return &store->profiles;
    return kind == SHAKES ? &store->shakes : kind == RIGS ? &store->rigs : &store->timelines;
}

static const struct def_copy *copy_of(const struct definition *definition, size_t kind) {
    return kind == SHAKES ? &definition->plan->copy : &definition->named->copy;
}

static const char *name_of(const struct def_copy *copy, size_t kind) {
    if (kind == SHAKES) return ((const shd_shake_def *)copy->def)->name;
    if (kind == PROFILES) return ((const shd_profile_def *)copy->def)->name;
    return kind == RIGS ? ((const shd_rig_def *)copy->def)->name
                        : ((const shd_timeline_def *)copy->def)->name;
}

void shdi_definitions_write(const struct store *store, struct writer *writer) {
    uint16_t head[2] = {(uint16_t)store->space, store->profiles.count > 0};
    write_bytes(writer, head, sizeof head);
    write_u64(writer, store->mixer->copy.hash);
    write_u64(writer, store->thresholds_hash);
    for (size_t kind = 0; kind < (head[1] ? CATALOGS : PROFILES); kind++) {
        FOR_EACH (const struct definition, definition, *catalog_of(store, kind)) {
            const struct def_copy *copy = copy_of(definition, kind);
            uint8_t length = (uint8_t)strlen(name_of(copy, kind));
            write_bytes(writer, &length, 1);
            write_bytes(writer, name_of(copy, kind), length);
            write_u64(writer, copy->hash);
        }
        write_bytes(writer, &(uint8_t){0}, 1);
    }
}

static shd_status check_one(struct store *store, size_t kind, const void *text, uint8_t length,
                            uint64_t hash) {
    char name[UINT8_MAX + 1];
    memcpy(name, text, length);
    name[length] = '\0';
    const struct definition *found = shdi_catalog_find(catalog_of(store, kind), shd_name_id(name));
    if (!found)
        return FAIL(&store->error, SHD_MISMATCH,
                    "the snapshot needs the %s \"%s\", which this world lacks", kinds[kind], name);
    if (copy_of(found, kind)->hash == hash) return SHD_OK;
    return FAIL(&store->error, SHD_MISMATCH,
                "the snapshot was made with another version of the %s \"%s\"", kinds[kind], name);
}

shd_status shdi_definitions_check(struct store *store, struct reader *reader, uint64_t hash) {
    bool all_the_same = hash == shdi_definitions_hash(store, store->catalogs_hash);
    const char *other = NULL;
    uint16_t head[2];
    read_bytes(reader, head, sizeof head);
    if (head[0] != store->space) other = "another space";
    if (read_u64(reader) != store->mixer->copy.hash && !other) other = "another mixer";
    if (read_u64(reader) != store->thresholds_hash && !other) other = "other thresholds";
    SOUND(store, reader, head[1] <= 1, "list of definitions");
    if (other) return FAIL(&store->error, SHD_MISMATCH, "the snapshot was made with %s", other);
    for (size_t kind = 0; kind < (head[1] ? CATALOGS : PROFILES);) {
        uint8_t length;
        read_bytes(reader, &length, 1);
        const void *text = read_in_place(reader, length);
        uint64_t version = length ? read_u64(reader) : 0;
        SOUND(store, reader, true, "list of definitions");
        if (length && !all_the_same) TRY(check_one(store, kind, text, length, version));
        kind += !length;
    }
    return SHD_OK;
}
