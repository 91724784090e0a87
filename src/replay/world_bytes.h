/* What the recorder and the player both read from a world. */
#ifndef SHDI_WORLD_BYTES_H
#define SHDI_WORLD_BYTES_H

#include "replay/buffer.h"
#include "shudder/camera.h"

shd_world_info shdi_world_info(shd_world *world);

/* Appends a snapshot. */
shd_status shdi_append_snapshot(struct buffer *buffer, shd_world *world);

/* Lists the world's cameras at the start of `scratch`, with `spare` bytes for each after them. */
shd_status shdi_list_into(struct buffer *scratch, shd_world *world, size_t spare,
                          shd_camera **cameras, size_t *count);

/* A hash of every camera's pose, which costs a small part of what one of the state does. */
shd_status shdi_pose_hash(shd_world *world, struct buffer *scratch, uint32_t *hash);

#endif
