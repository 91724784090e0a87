/* The one path that every change takes: checked against its table, then handed to its subject. */
#include "sources/events.h"
#include "sources/watching.h"
#include "world/world.h"

static shd_status remove_cameras(struct store *store, const struct command *command,
                                 struct tile *selected) {
    bool watched = false;
    (void)command;
    FOR_SELECTED (tile, selected) {
        watched |= shdi_watch_forget_selected(store, tile);
        shdi_remove_selected(store, tile);
        shdi_events_forget_selected(tile);
    }
    if (watched) shdi_watch_mend(store);
    return SHD_OK;
}

static const struct handler {
    command_fn *whole;
    selection_fn *by_tile;
    quick_check_fn *plain;
    bool checks_cameras; /* as selecting does for `by_tile` */
} handlers[COMMAND_KINDS] = {
    [COMMAND_STEP] = {.whole = shdi_step},
    [COMMAND_TIME_SCALE] = {.whole = shdi_set_time_scale},
    [COMMAND_THRESHOLDS] = {.whole = shdi_set_thresholds},
    [COMMAND_MIXER] = {.whole = shdi_set_mixer},
    [COMMAND_ADD_SHAKE] = {.whole = shdi_add_shake},
    [COMMAND_ADD_RIG] = {.whole = shdi_add_rig},
    [COMMAND_ADD_TIMELINE] = {.whole = shdi_add_timeline},
    [COMMAND_ADD_CAMERAS] = {.whole = shdi_add_cameras},
    [COMMAND_REMOVE_CAMERAS] = {.by_tile = remove_cameras},
    [COMMAND_ENABLED] = {.by_tile = shdi_set_enabled},
    [COMMAND_TAGS] = {.whole = shdi_set_tags},
    [COMMAND_SHOTS] = {.whole = shdi_set_shots, .plain = shdi_shots_are_plain},
    [COMMAND_CHARACTERS] = {.whole = shdi_set_characters, .plain = shdi_characters_are_plain},
    [COMMAND_VALUES] = {.whole = shdi_set_values, .plain = shdi_values_are_plain},
    [COMMAND_FOCUS] = {.whole = shdi_set_focus},
    [COMMAND_TRAUMA] = {.whole = shdi_add_trauma},
    [COMMAND_PLAY] = {.whole = shdi_play, .checks_cameras = true},
    [COMMAND_PLAY_AT] = {.whole = shdi_play_at},
    [COMMAND_STRENGTH] = {.by_tile = shdi_set_strength},
    [COMMAND_STOP] = {.by_tile = shdi_stop},
    [COMMAND_EVENT] = {.by_tile = shdi_send_event},
    [COMMAND_EVENT_SHAKE] = {.by_tile = shdi_set_event_shake},
    [COMMAND_PUSH_SCALE] = {.by_tile = shdi_push_scale},
    [COMMAND_POP_SCALE] = {.by_tile = shdi_pop_scale},
    [COMMAND_COMFORT] = {.by_tile = shdi_set_comfort},
    [COMMAND_BODY] = {.by_tile = shdi_set_body},
    [COMMAND_RIG] = {.by_tile = shdi_set_rig},
    [COMMAND_HANDHELD] = {.by_tile = shdi_set_handheld},
    [COMMAND_ADD_VOLUME] = {.whole = shdi_add_volume},
    [COMMAND_SET_VOLUME] = {.whole = shdi_set_volume},
    [COMMAND_REMOVE_VOLUME] = {.whole = shdi_remove_volume},
    [COMMAND_INTEREST] = {.by_tile = shdi_set_interest},
    [COMMAND_TIMELINE] = {.by_tile = shdi_set_timeline},
    [COMMAND_WATCH] = {.by_tile = shdi_watch},
    [COMMAND_AIM] = {.whole = shdi_aim},
    [COMMAND_HEADS] = {.whole = shdi_set_heads},
    [COMMAND_MARK] = {.whole = shdi_mark_heads},
};

static shd_status check_records(struct store *store, const struct command *command,
                                const struct command_type *type) {
    quick_check_fn *plain = handlers[command->kind].plain;
    if (!command->records)
        return type->record->sized || !command->count
                   ? SHD_OK
                   : FAIL(&store->error, SHD_INVALID, "%s: is NULL", type->name);
    if (command->stride % 4 ||
        (command->stride && command->stride < (type->record->sized ? 8u : type->record->size)))
        return FAIL(&store->error, SHD_INVALID,
                    "stride: must be 0, or the bytes from one entry to the next, not %lu",
                    (unsigned long)command->stride);
    if (!command->count || (plain && plain(store, command))) return SHD_OK;
    for (size_t i = 0; i < (command->stride ? command->count : MIN(command->count, 1)); i++) {

        shd_status status = shdi_def_check(type->record, record_of(command, i), &store->error);
        if (status)
            return shdi_error_prefix(&store->error, "%s[%lu].", type->name, (unsigned long)i),
                   status;
    }
    return SHD_OK;
}

static shd_status check(struct store *store, const struct command *command,
                        const struct command_type *type) {
    if (type->args) TRY(shdi_def_check(type->args, command->args, &store->error));
    if (command->kind == COMMAND_ADD_CAMERAS &&
        command->count > SHD_MAX_CAMERAS - store->camera_count)
        return FAIL(&store->error, SHD_LIMIT,
                    "count: the limit is %d cameras in a world, and it has %u", SHD_MAX_CAMERAS,
                    store->camera_count);
    if (type->takes_cameras && command->count > LARGEST_BATCH)
        return FAIL(&store->error, SHD_LIMIT, "count: the limit is %d cameras in a batch",
                    LARGEST_BATCH);
    const struct handler *handler = &handlers[command->kind];
    if (type->takes_cameras && !handler->by_tile && !handler->checks_cameras)
        TRY(shdi_check_cameras(store, command->cameras, command->count));
    return type->record ? check_records(store, command, type) : SHD_OK;
}

static shd_status apply(struct store *store, const struct command *command) {
    const struct handler *handler = &handlers[command->kind];
    if (handler->whole) return handler->whole(store, command);
    struct tile *selected;
    TRY(shdi_select(store, command->cameras, command->count, &selected));
    shd_status status = handler->by_tile(store, command, selected);
    shdi_deselect(store, command->cameras, command->count);
    return status;
}

shd_status shdi_submit(shd_world *world, const struct command *command) {
    if (!world || (uint32_t)command->kind >= COMMAND_KINDS) return SHD_INVALID;
    const struct command_type *type = &shdi_command_types[command->kind];
    TRY(check(&world->store, command, type));

    /* The poses of a restored step must not depend on when they are first read. */
    if (command->kind != COMMAND_STEP) shdi_refresh_poses(world);

    /* Handlers and the observer see the arguments whole, whichever release the caller was built
     * with. */
    union any_def args;
    struct command whole = *command;
    if (type->args) shdi_def_load(type->args, command->args, &args), whole.args = &args;
    shd_status status = apply(&world->store, &whole);
    bool taken = status == SHD_OK || (status == SHD_OUT_OF_MEMORY && command->kind == COMMAND_STEP);
    if (taken && world->observer.accepted) world->observer.accepted(world->observer.user, &whole);
    if (world->discarded.blocks) shdi_arena_release(&world->discarded);
    return status;
}
