/* The caller's focus, comfort, rumble and shakes, laid over a recording. Under a focus the other
 * cameras are left blank, and their commands are dropped as they are read. */
#include <stdlib.h>

#include "replay/focus.h"
#include "replay/player.h"
#include "replay/tolerance.h"
#include "replay/world_bytes.h"
#include "world/observe.h"

/* Longer chains of cameras that watch or aim at one another are left for playing to find. */
enum { LONGEST_CHAIN = 16 };

/* ---- Shakes ---- */

static int by_shake_id(const void *left, const void *right) {
    const struct replacement *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

shd_status shdi_viewer_copy_shakes(struct viewer *viewer, const shd_shake_def *defs, uint32_t count,
                                   struct error *error) {
    if (!count) return SHD_OK;
    struct replacement *shakes = shdi_arena_take(&viewer->shake_arena, count * sizeof *shakes);
    if (!shakes) return SHD_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        struct def_copy copy;
        TRY(shdi_def_copy(&shdi_shake_type, shdi_def_element(&shdi_shake_type, defs, i),
                          &viewer->shake_arena, &copy));
        shakes[i].def = copy.def;
        shakes[i].id = shd_name_id(shakes[i].def->name);
    }
    qsort(shakes, count, sizeof *shakes, by_shake_id);
    for (uint32_t i = 1; i < count; i++)
        if (shakes[i].id == shakes[i - 1].id)
            return FAIL(error, SHD_INVALID, "defs: two are named \"%s\"", shakes[i].def->name);
    viewer->shakes = shakes;
    viewer->shake_count = count;
    return SHD_OK;
}

static const struct replacement *find_replacement(const struct viewer *viewer, const char *name) {
    struct replacement key = {.id = shd_name_id(name)};
    if (!viewer->shake_count) return NULL;
    return bsearch(&key, viewer->shakes, viewer->shake_count, sizeof key, by_shake_id);
}

static shd_status add_replacement(shd_player *player, const struct replacement *shake) {
    player->definitions = 0;
    shd_status status = shdi_swap_shake(player->world, shake->def);
    if (status)
        shdi_error_set(&player->error, "shake \"%s\": %s", shake->def->name,
                       shd_world_error(player->world));
    return status;
}

shd_status shdi_viewer_replace_shakes(shd_player *player) {
    const struct viewer *viewer = &player->viewer;
    for (uint32_t i = 0; i < viewer->shake_count; i++) {
        const struct replacement *shake = &viewer->shakes[i];
        if (shd_shake_find(player->world, shake->def->name, &(shd_shake){0}) == SHD_OK)
            TRY(add_replacement(player, shake));
    }
    return SHD_OK;
}

/* ---- Focus and comfort ---- */

void shdi_viewer_reset_focus(shd_player *player) {
    const struct viewer *viewer = &player->viewer;
    size_t words = (player->archive.last.head.slots + 63) / 64;
    if (viewer->kept) memcpy(viewer->kept, viewer->wanted, words * sizeof *viewer->kept->words);
}

/* For cameras that have just come into the world. Reorders `cameras`. */
static shd_status welcome(shd_player *player, shd_camera *cameras, size_t count) {
    const struct viewer *viewer = &player->viewer;
    size_t others = 0;
    for (size_t i = 0; viewer->kept && i < count; i++) {
        shd_camera camera = cameras[i];
        if (has_slot(viewer->kept, camera.slot)) continue;
        cameras[i] = cameras[others];
        cameras[others++] = camera;
    }
    TRY(shdi_blank_cameras(player->world, cameras, others));
    shdi_rest_tiles(player->world, viewer->kept);
    if (viewer->rumble && others < count)
        TRY(shd_set_rumble_strength(player->world, cameras + others, count - others, 1));
    if (!viewer->comfort || others == count) return SHD_OK;
    shd_status status =
        shd_set_comfort(player->world, cameras + others, count - others, viewer->comfort);
    if (status) shdi_error_set(&player->error, "comfort: %s", shd_world_error(player->world));
    return status;
}

static bool leaves_cameras_alone(const struct viewer *viewer) {
    return !viewer->kept && !viewer->comfort && !viewer->rumble;
}

/* Keeps the cameras that kept ones will watch or aim at. True if any had been left out. */
static bool follow_links(const struct viewer *viewer) {
    bool grew = false;
    for (uint32_t i = 0; i < viewer->links.count; i++) {
        const struct camera_link *link = &viewer->links.items[i];
        if (has_slot(viewer->kept, link->slot)) grew |= shdi_keep(viewer->kept, link->target);
    }
    return grew;
}

static size_t count_kept(const struct slot_set *kept, const shd_camera *cameras, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += has_slot(kept, cameras[i].slot);
    return found;
}

/* `cameras` has room for as many again. */
static shd_status widen_focus(shd_player *player, shd_camera *cameras, size_t count,
                              bool is_start) {
    struct slot_set *kept = player->viewer.kept;
    size_t before = count_kept(kept, cameras, count);
    shdi_keep_needed(player->world, kept, cameras, count, cameras + count);
    if (!is_start) return count_kept(kept, cameras, count) > before ? FOCUS_GREW : SHD_OK;
    for (int pass = 0; pass < LONGEST_CHAIN; pass++) {
        if (!follow_links(&player->viewer)) break;
        shdi_keep_needed(player->world, kept, cameras, count, cameras + count);
    }
    return SHD_OK;
}

shd_status shdi_viewer_restored(shd_player *player, bool is_start) {
    if (leaves_cameras_alone(&player->viewer)) return welcome(player, NULL, 0);
    shd_camera *cameras;
    size_t count;
    TRY(shdi_list_into(&player->listed, player->world, sizeof *cameras, &cameras, &count));
    if (player->viewer.kept) TRY(widen_focus(player, cameras, count, is_start));
    return welcome(player, cameras, count);
}

/* ---- Commands ---- */

shd_camera shdi_link_target(const struct command *command, size_t index) {
    if (command->kind == COMMAND_WATCH) return ((const struct watch_args *)command->args)->target;
    const shd_aim_def *aim = record_of(command, index);
    return aim->at == SHD_AIM_AT_CAMERA ? aim->camera : (shd_camera){0, 0};
}

/* Keeps the cameras that a command points others at. True if any had been left out. */
static bool keep_targets(struct slot_set *kept, const struct command *command) {
    bool grew = false;
    for (size_t i = 0; i < command->count; i++)
        grew |= shdi_keep(kept, shdi_link_target(command, i));
    return grew;
}

shd_status shdi_viewer_submit(shd_player *player, struct command *command) {
    const struct viewer *viewer = &player->viewer;
    const struct command_type *type = &shdi_command_types[command->kind];
    if (command->kind == COMMAND_COMFORT && viewer->comfort) return SHD_OK;
    if (command->kind == COMMAND_RUMBLE && viewer->rumble) return SHD_OK;
    if (command->kind == COMMAND_ADD_SHAKE) {
        const shd_shake_def *recorded = command->args;
        const struct replacement *shake = find_replacement(viewer, recorded->name);
        if (shake) return add_replacement(player, shake);
    }
    if (viewer->kept && type->takes_cameras) {
        if (!command->count) return SHD_OK;
        if (links_cameras(command->kind) && keep_targets(viewer->kept, command)) return FOCUS_GREW;
    }
    if (command->kind == COMMAND_ADD_CAMERAS && !leaves_cameras_alone(viewer)) {
        command->result = shdi_arena_take(&player->scratch, command->count * sizeof(shd_camera));
        if (!command->result) return SHD_OUT_OF_MEMORY;
    }
    shd_status status = is_faithful(player) ? shdi_submit(player->world, command)
                                            : shdi_submit_tolerantly(player->world, command);
    TRY(shdi_check_accepted(player, status, type->name));
    return command->result ? welcome(player, command->result, command->count) : SHD_OK;
}
