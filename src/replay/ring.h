/* The last seconds of a recording, kept in memory. They can be written out at any time as a
 * recording of their own, whose clock starts at the oldest snapshot that is kept. */
#ifndef SHDI_RING_H
#define SHDI_RING_H

#include "replay/camera_log.h"

struct ring_name {
    shd_camera camera;
    shd_time last_seen; /* when it was named, or the latest snapshot that had the camera */
    char text[SHD_MAX_CAMERA_NAME + 1];
};

struct ring {
    shd_time length;     /* how much it keeps at least; 0 if the recorder has no ring */
    struct buffer parts; /* each as shdi_write_part takes it, with its head in place */
    LIST(struct ring_name) names;
};

/* Takes a copy of a part. At a snapshot or cut it drops what is no longer needed, and `log` says
 * which cameras there are. */
shd_status shdi_ring_add(struct ring *ring, const struct part_head *head, const void *body,
                         const struct camera_log *log);

shd_status shdi_ring_name(struct ring *ring, shd_camera camera, const char *name, shd_time time);

/* Writes a finished recording. `end` has the recorder's clock, steps and slots as they are now. */
shd_status shdi_ring_save(struct ring *ring, struct part_head end, struct part_writer *writer,
                          struct error *error);

void shdi_ring_release(struct ring *ring);

#endif
