#include "replay/tolerance.h"

#include "shudder/readout.h"
#include "world/observe.h"

static bool plays_until_stopped(shd_world *world, shd_shake shake) {
    shd_shake_info info = {.size = sizeof info};
    return shd_shake_get_info(world, shake, &info) == SHD_OK &&
           info.plays == SHD_PLAYS_UNTIL_STOPPED;
}

static uint32_t serials_apart(uint32_t a, uint32_t b) { return MIN(a - b, b - a); }

/* A play that lasts until it is stopped cannot have ended by itself. So if its handle is stale, it
 * has another serial, and the nearest one of that shake is taken for it. False if there is none. */
static bool find_renumbered(shd_world *world, shd_camera camera, struct change_args *args) {
    uint32_t wanted = args->serial;
    bool found = false;
    shd_play_readout play = {.size = sizeof play};
    for (uint32_t i = 0; shd_read_play(world, camera, i, &play) == SHD_OK; i++) {
        if (play.source != SHD_SOURCE_PLAY || play.stopping || play.playback.shake != args->key ||
            !plays_until_stopped(world, play.shake))
            continue;
        uint32_t serial = play.playback.serial;
        if (!found || serials_apart(serial, wanted) < serials_apart(args->serial, wanted))
            args->serial = serial;
        found = true;
    }
    return found;
}

/* If the play has ended, the host would have been refused, and have gone on. */
static shd_status change_stale_play(shd_world *world, const struct command *command) {
    struct change_args args = *(const struct change_args *)command->args;
    if (!args.one_play || command->count != 1) return SHD_STALE;
    if (!find_renumbered(world, *command->cameras, &args)) return SHD_OK;
    struct command renumbered = *command;
    renumbered.args = &args;
    return shdi_submit(world, &renumbered);
}

/* A camera that has no room is passed over, so that no camera depends on its neighbours. */
static shd_status submit_to_each(shd_world *world, const struct command *command) {
    for (size_t i = 0; i < command->count; i++) {
        struct command one = *command;
        one.cameras += i;
        one.count = 1;
        if (one.records) one.records = record_of(command, i);
        shd_status status = shdi_submit(world, &one);
        if (status != SHD_LIMIT) TRY(status);
    }
    return SHD_OK;
}

shd_status shdi_submit_tolerantly(shd_world *world, const struct command *command) {
    shd_status status = shdi_submit(world, command);
    if (status == SHD_STALE && (command->kind == COMMAND_STOP || command->kind == COMMAND_STRENGTH))
        return change_stale_play(world, command);
    if (status == SHD_LIMIT && shdi_command_types[command->kind].takes_cameras)
        return submit_to_each(world, command);
    return status;
}
