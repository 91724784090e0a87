/* Whether what a snapshot holds could be a world's state. A checksum only catches accidents; these
 * keep any bytes at all from reaching past an array or overflowing a time. */
#ifndef SHDI_WORLD_SNAPSHOT_CHECK_H
#define SHDI_WORLD_SNAPSHOT_CHECK_H

#include "world/snapshot.h"

/* `lanes` is how many cameras the tile has. */
bool shdi_column_is_sound(const unsigned char *cells, size_t count, struct column column,
                          uint32_t lanes);
bool shdi_world_is_sound(const struct snapshot_world *saved);
bool shdi_volume_is_sound(const struct volume *volume);
bool shdi_event_is_sound(const struct event *event, uint32_t lanes);
bool shdi_gaze_is_sound(const struct gaze *gaze, uint32_t lanes);

#endif
