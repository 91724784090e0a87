/* The public calls of snapshots: the header and the checksum around the state. */
#include "state/snapshot.h"

#include "base/hash.h"
#include "commands/define.h"
#include "state/definitions.h"
#include "world/correction.h"
#include "world/evaluate.h"
#include "world/world.h"

shd_status shd_snapshot_save(shd_world *world, void *buffer, size_t capacity, size_t *size) {
    NOT_NULL(world, size);
    struct store *store = &world->store;
    struct writer writer = {.data = buffer, .capacity = buffer ? capacity : 0};
    struct wire_header header = {SNAPSHOT_MAGIC, SHD_SNAPSHOT_VERSION, SHD_MOTION_VERSION,
                                 shdi_definitions_hash(store, store->catalogs_hash)};
    write_bytes(&writer, &header, sizeof header);
    shdi_definitions_write(store, &writer);
    shdi_state_write(store, true, &writer);
    *size = writer.size + sizeof(uint64_t);
    if (!buffer) return SHD_OK;
    if (*size > capacity)
        return FAIL(&store->error, SHD_LIMIT, "capacity: the snapshot takes %.0f bytes, not %.0f",
                    (double)*size, (double)capacity);
    uint64_t checksum = shdi_hash_bytes(buffer, writer.size, 0);
    write_u64(&writer, checksum);
    if (world->observer.saved) world->observer.saved(world->observer.user, checksum);
    return SHD_OK;
}

shd_status shd_state_hash(shd_world *world, uint64_t *hash) {
    NOT_NULL(world, hash);
    unsigned char block[4096];
    struct writer writer = {.data = block, .capacity = sizeof block, .hashing = true};
    shdi_state_write(&world->store, false, &writer);
    *hash = shdi_hash_bytes(block, writer.size, writer.hash);
    return SHD_OK;
}

static shd_status check_envelope(struct store *store, const unsigned char *bytes, size_t size,
                                 struct wire_header *header) {
    uint64_t checksum;
    *header = (struct wire_header){0};
    if (size >= sizeof *header + sizeof checksum) memcpy(header, bytes, sizeof *header);
    if (header->magic != SNAPSHOT_MAGIC)
        return FAIL(&store->error, SHD_DAMAGED, "this is not a Shudder snapshot");
    memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    if (checksum != shdi_hash_bytes(bytes, size - sizeof checksum, 0))
        return FAIL(&store->error, SHD_DAMAGED,
                    "the snapshot is damaged or cut short: its checksum is wrong");
    if (header->format_version - 1 >= SHD_SNAPSHOT_VERSION ||
        header->motion_version - 1 >= SHD_MOTION_VERSION)
        return FAIL(&store->error, SHD_UNSUPPORTED,
                    "the snapshot has format version %u and motion version %u; this release reads "
                    "those up to %d and %d",
                    header->format_version, header->motion_version, SHD_SNAPSHOT_VERSION,
                    SHD_MOTION_VERSION);
    return SHD_OK;
}

/* The migration runs once to measure, and once to write. */
static shd_status migrate_and_read(struct store *store, uint64_t definitions, struct reader body,
                                   uint32_t flags) {
    struct writer measure = {0};
    TRY(shdi_migrate_snapshot_1(store, definitions, body, &measure));
    struct writer writer = {.data = shdi_allocate(&store->allocator, measure.size),
                            .capacity = measure.size};
    NEED(&store->error, writer.data);
    shd_status status = shdi_migrate_snapshot_1(store, definitions, body, &writer);
    if (status == SHD_OK)
        status = shdi_state_read(store, (struct reader){writer.data, writer.size, false}, flags);
    shdi_release(&store->allocator, writer.data, writer.capacity);
    return status;
}

static shd_status check_and_read(struct store *store, uint64_t definitions, struct reader body,
                                 uint32_t flags) {
    TRY(shdi_definitions_check(store, &body, definitions));
    return shdi_state_read(store, body, flags);
}

shd_status shd_snapshot_restore(shd_world *world, const void *buffer, size_t size, uint32_t flags) {
    NOT_NULL(world, buffer);
    struct store *store = &world->store;
    struct wire_header header;
    if (flags != SHD_RESTORE_COMFORT &&
        flags & ~(uint32_t)(SHD_RESTORE_KEEP_VIEWER | SHD_RESTORE_EASE))
        return FAIL(&store->error, SHD_INVALID,
                    "flags: must be 0, SHD_RESTORE_KEEP_VIEWER, SHD_RESTORE_COMFORT or "
                    "SHD_RESTORE_EASE, not %u",
                    flags);
    TRY(check_envelope(store, buffer, size, &header));
    struct reader body = {(const unsigned char *)buffer + sizeof header,
                          size - sizeof header - sizeof(uint64_t), false};
    if (flags & SHD_RESTORE_EASE) refresh_poses(store);
    uint32_t values = store->values.count;
    shd_status status = (header.format_version == 1 ? migrate_and_read : check_and_read)(
        store, header.definitions, body, flags);
    if (status != SHD_OK) {
        shdi_shakes_abandon(store, values);
        return status;
    }
    shdi_release_poses(store);
    uint64_t checksum;
    memcpy(&checksum, (const unsigned char *)buffer + size - sizeof checksum, sizeof checksum);
    if (world->observer.restored) world->observer.restored(world->observer.user, checksum, flags);
    return SHD_OK;
}
