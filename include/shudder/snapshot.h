/* Snapshots of all that changes in a world, for rollback and seeking, and a hash of it for finding
 * desyncs. Both are the same on every machine. docs/formats.md describes the bytes. */
#ifndef SHUDDER_SNAPSHOT_H
#define SHUDDER_SNAPSHOT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHD_SNAPSHOT_VERSION 2

/* With none, a camera that is there both now and in the snapshot keeps its comfort, which here
 * includes its move limits and its slider for rumble. */
enum {
    SHD_RESTORE_KEEP_VIEWER = 1, /* leave watching as it is now, as well as comfort */
    SHD_RESTORE_COMFORT = 2, /* take comfort from the snapshot too; it goes with no other flag */
    /* For a rollback. It keeps the viewer, and poses stay as they are until the steps have caught
     * up with the time of the restore. What was mispredicted then fades over 0.25 s. If the
     * snapshot is later, or more than a second earlier, it fades from now. A camera that it
     * brings back has the comfort that it had. The first such restore allocates. */
    SHD_RESTORE_EASE = 4
};

/* Writes the snapshot's length to `size`, and the snapshot to `buffer` unless that is NULL.
 * SHD_LIMIT if it does not fit in `capacity`. Never allocates. */
SHD_API shd_status shd_snapshot_save(shd_world *world, void *buffer, size_t capacity, size_t *size);

/* All or nothing. The world needs the same space, mixer and thresholds as the one that was saved,
 * and its shakes, rigs, timelines and profiles, though it may have more; else SHD_MISMATCH names
 * what differs. Handles that were valid then are valid again. Allocates only if the world has never
 * been as large. */
SHD_API shd_status shd_snapshot_restore(shd_world *world, const void *buffer, size_t size,
                                        uint32_t flags);

/* Equal in worlds that were given the same commands and steps. Comfort, rumble, watching
 * and what a restore eases away are the viewer's own, and are left out. */
SHD_API shd_status shd_state_hash(shd_world *world, uint64_t *hash);

#ifdef __cplusplus
}
#endif
#endif
