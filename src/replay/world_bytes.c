#include "replay/world_bytes.h"

#include "base/hash.h"
#include "shudder/pose.h"
#include "shudder/snapshot.h"

shd_world_info shdi_world_info(shd_world *world) {
    shd_world_info info = {.size = sizeof info};
    shd_world_get_info(world, &info);
    return info;
}

/* It measures first: a save that does not fit would leave a message in the host's world. */
shd_status shdi_append_snapshot(struct buffer *buffer, shd_world *world) {
    size_t size;
    TRY(shd_snapshot_save(world, NULL, 0, &size));
    TRY(shdi_buffer_reserve(buffer, size));
    TRY(shd_snapshot_save(world, buffer->data + buffer->size, size, &size));
    buffer->size += size;
    return SHD_OK;
}

shd_status shdi_list_into(struct buffer *scratch, shd_world *world, size_t spare,
                          shd_camera **cameras, size_t *count) {
    *count = shdi_world_info(world).camera_count;
    scratch->size = 0;
    TRY(shdi_buffer_reserve(scratch, (*count + 1) * (uint64_t)(sizeof **cameras + spare)));
    *cameras = (shd_camera *)scratch->data;
    return shd_camera_list(world, *cameras, *count, count);
}

shd_status shdi_pose_hash(shd_world *world, struct buffer *scratch, uint32_t *hash) {
    shd_camera *cameras;
    size_t count;
    TRY(shdi_list_into(scratch, world, sizeof(shd_pose), &cameras, &count));
    shd_pose *poses = (shd_pose *)(cameras + count);
    TRY(shd_camera_pose_many(world, cameras, count, poses, sizeof *poses));
    *hash = (uint32_t)shdi_hash_bytes(poses, count * sizeof *poses, 0);
    return SHD_OK;
}
