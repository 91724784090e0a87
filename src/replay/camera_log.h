/* Which camera was in the world when, and what the host called it. The recorder appends this log
 * as notes that all share one key, so that a player can list the cameras without playing. */
#ifndef SHDI_CAMERA_LOG_H
#define SHDI_CAMERA_LOG_H

#include "replay/parts.h"

#define CAMERA_LOG_KEY "shudder.cameras"

/* From `time` on, these slots hold cameras of this generation, or none if that is 0. With a
 * `name_size`, the entry instead names one camera, and the name follows it without a closing 0. */
struct camera_entry {
    shd_time time;
    uint32_t slot, count, generation, name_size;
};

struct camera_log {
    struct buffer
        entries; /* those that have not been written yet; its allocator serves the lists */
    LIST(uint32_t) generations; /* by slot, as the entries leave them */
    LIST(shd_camera) listed;    /* scratch */
};

/* Logs how the world's cameras differ from those of the last call. */
shd_status shdi_log_cameras(struct camera_log *log, shd_world *world, shd_time time);

shd_status shdi_log_name(struct camera_log *log, shd_camera camera, const char *name);
void shdi_camera_log_release(struct camera_log *log);

#endif
