/* The caller's focus and comfort, laid over a recording.
 *
 * Under a focus the other cameras are parked: they cost nothing, and hold their slots so that later
 * cameras get the handles and seeds that they had. Their commands are dropped as they are read. */
#include "replay/player.h"
#include "world/observe.h"

/* Adds a camera to those that are played; false if it was one already, or is null. */
static bool keep(struct slot_set *kept, shd_camera camera) {
    if (!camera.generation || camera.slot >= SHD_MAX_CAMERAS || has_slot(kept, camera.slot))
        return false;
    add_slot(kept, camera.slot);
    return true;
}

/* Keeps every camera that a kept one watches or aims at, however indirectly. */
static shd_status keep_needed(shd_player *player, const shd_camera *cameras, size_t count) {
    struct slot_set *kept = player->viewer.kept;
    shd_camera *waiting = shdi_arena_take(&player->scratch, count * sizeof *waiting);
    if (!waiting) return SHD_OUT_OF_MEMORY;
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (has_slot(kept, cameras[i].slot)) waiting[left++] = cameras[i];
    while (left) {
        shd_camera needs[4];
        for (uint32_t i = shdi_camera_needs(player->world, waiting[--left], needs); i--;)
            if (keep(kept, needs[i])) waiting[left++] = needs[i];
    }
    return SHD_OK;
}

/* For cameras that have just come into the world. Reorders `cameras`. */
static shd_status welcome(shd_player *player, shd_camera *cameras, size_t count) {
    const struct viewer *viewer = &player->viewer;
    size_t playing = 0;
    for (size_t i = 0; i < count; i++)
        if (!viewer->kept || has_slot(viewer->kept, cameras[i].slot)) {
            cameras[playing++] = cameras[i];
        } else {
            shdi_park_camera(player->world, cameras[i]);
        }
    if (!viewer->comfort || !playing) return SHD_OK;
    shd_status status = shd_set_comfort(player->world, cameras, playing, viewer->comfort);
    if (status) shdi_error_set(&player->error, "comfort: %s", shd_world_error(player->world));
    return status;
}

static bool changes_nothing(const struct viewer *viewer) {
    return !viewer->kept && !viewer->comfort;
}

shd_status shdi_viewer_restored(shd_player *player) {
    if (changes_nothing(&player->viewer)) return SHD_OK;
    size_t count;
    TRY(shd_cameras_list(player->world, NULL, 0, &count));
    shdi_arena_reset(&player->scratch);
    shd_camera *cameras = shdi_arena_take(&player->scratch, count * sizeof *cameras);
    if (!cameras) return SHD_OUT_OF_MEMORY;
    TRY(shd_cameras_list(player->world, cameras, count, &count));
    if (player->viewer.kept) TRY(keep_needed(player, cameras, count));
    return welcome(player, cameras, count);
}

/* Keeps the cameras that a command points others at; true if any had been left out. */
static bool keep_targets(struct slot_set *kept, const struct command *command) {
    if (command->kind == COMMAND_WATCH)
        return keep(kept, ((const struct watch_args *)command->args)->target);
    bool grew = false;
    for (size_t i = 0; command->kind == COMMAND_AIM && i < command->count; i++) {
        const shd_aim_def *aim = strided(command->records, command->stride, i);
        if (aim->at == SHD_AIM_AT_CAMERA) grew |= keep(kept, aim->camera);
    }
    return grew;
}

shd_status shdi_viewer_submit(shd_player *player, struct command *command) {
    const struct viewer *viewer = &player->viewer;
    if (viewer->comfort && command->kind == COMMAND_COMFORT) return SHD_OK;
    if (viewer->kept && shdi_command_types[command->kind].takes_cameras) {
        if (!command->count) return SHD_OK;
        if (keep_targets(viewer->kept, command)) return FOCUS_GREW;
    }
    if (command->kind == COMMAND_ADD_CAMERAS && !changes_nothing(viewer)) {
        command->result = shdi_arena_take(&player->scratch, command->count * sizeof(shd_camera));
        if (!command->result) return SHD_OUT_OF_MEMORY;
    }
    TRY(shdi_check_accepted(player, shdi_submit(player->world, command),
                            shdi_command_types[command->kind].name));
    return command->result ? welcome(player, command->result, command->count) : SHD_OK;
}
