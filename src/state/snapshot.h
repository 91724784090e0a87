/* Snapshots and the state hash. */
#ifndef SHDI_STATE_SNAPSHOT_H
#define SHDI_STATE_SNAPSHOT_H

#include "shudder/snapshot.h"
#include "state/store.h"
#include "state/wire.h"

/* Writes all that comes between the header and the checksum. The hash leaves out the viewer's. */
void shdi_state_write(const struct store *store, bool with_viewer, struct writer *writer);

/* Reads that back, all or nothing. The flags are those of shd_snapshot_restore. */
shd_status shdi_state_read(struct store *store, struct reader body, uint32_t flags);

/* Whether poses wait for the steps to come to `until`. A rollback goes back a second at most. */
static inline bool is_worth_waiting(shd_time until, shd_time now) {
    return until > now && until - now <= SHD_SECOND;
}

/* Checks the `definitions` of a snapshot of format 1, and writes its state as today's. */
shd_status shdi_migrate_snapshot_1(struct store *store, uint64_t definitions, struct reader body,
                                   struct writer *writer);

/* Whether cells of a snapshot could be state. A checksum only catches accidents; this keeps any
 * bytes at all from overflowing a time or making a NaN. */
bool shdi_cells_are_sound(const void *cells, size_t count, enum column_type type);

#define SOUND(store, reader, condition, what)                                                      \
    do {                                                                                           \
        if (!(condition) || (reader)->failed)                                                      \
            return FAIL(&(store)->error, SHD_DAMAGED,                                              \
                        "the snapshot is damaged: it has a bad " what);                            \
    } while (0)

#endif
