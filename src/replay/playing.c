/* Moving through a recording: restoring a snapshot, then giving the world its commands again. */
#include "replay/player.h"
#include "world/observe.h"

/* A seek this far ahead or less plays on without looking for a snapshot, so that rendering reads
 * the file once, in order, and checks every step. */
#define SHORT_SEEK (2 * (shd_time)SHD_SECOND)

static shd_status damaged(const shd_player *player, const char *what) {
    return shdi_damaged(&player->archive, player->part.offset, what);
}

shd_status shdi_check_accepted(shd_player *player, shd_status status, const char *what) {
    if (status == SHD_OK || status == SHD_OUT_OF_MEMORY) return status;
    damaged(player, "the world refuses ");
    shdi_error_append(&player->error, "\"%s\": %s", what, shd_world_error(player->world));
    return status == SHD_UNSUPPORTED ? status : SHD_DAMAGED;
}

static shd_status read_command(shd_player *player, struct reader *entries,
                               struct command *command) {
    shdi_arena_reset(&player->scratch);
    shd_status status =
        shdi_command_decode(entries, &player->scratch, player->viewer.kept, command);
    return status == SHD_DAMAGED ? damaged(player, "a command cannot be read") : status;
}

/* A world cannot forget a definition, so it takes a new world to have other ones. */
static shd_status build_world(shd_player *player, uint64_t definitions) {
    shd_world_destroy(player->world);
    player->world = NULL, player->definitions = 0;

    struct reader body;
    TRY(shdi_read_head(&player->archive, definitions, &player->part));
    if (player->part.head.kind != PART_DEFINITIONS)
        return damaged(player, "a link to definitions leads to another kind of part");
    TRY(shdi_read_body(&player->archive, &player->part, &player->aside, &body));
    player->world_def.space = read_u32(&body);
    shd_status status = shd_world_create(&player->world_def, &player->world);
    if (status == SHD_INVALID) return damaged(player, "the space is unknown");
    TRY(status);
    while (body.left) {
        struct command command;
        TRY(read_command(player, &body, &command));
        if (!is_definition(command.kind)) return damaged(player, "a command defines nothing");
        TRY(shdi_check_accepted(player, shdi_submit(player->world, &command), "definition"));
    }
    player->definitions = definitions;
    return SHD_OK;
}

static shd_status restore(shd_player *player, struct part part) {
    struct reader body;
    TRY(shdi_read_body(&player->archive, &part, &player->body, &body));
    uint64_t definitions = read_u64(&body);
    if (!definitions || definitions != player->definitions) TRY(build_world(player, definitions));
    player->part = part, player->entries = (struct reader){0};
    TRY(shdi_check_accepted(player, shd_snapshot_restore(player->world, body.at, body.left, 0),
                            "restore"));

    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    TRY(shd_world_get_info(player->world, &info));
    player->world_clock = info.time;
    player->step = player->checked_step = part.head.steps;
    player->step_start = player->step_end = part.head.time;
    return shdi_viewer_restored(player);
}

/* A cut that moves the clock stands for the end of the step that the world last took. */
static shd_status play_cut(shd_player *player, struct part cut) {
    shd_time start = player->step_end;
    bool is_step = cut.head.time > start;
    if (cut.head.time < start || cut.head.steps != player->step + is_step)
        return shdi_damaged(&player->archive, cut.offset, "a cut does not follow the step before");
    TRY(restore(player, cut));
    player->step_start = start;
    return SHD_OK;
}

/* Every part is checked as it is passed, whether it is needed or not. */
static shd_status enter_next_part(shd_player *player) {
    if (player->part.head.time != player->step_end || player->part.head.steps != player->step)
        return damaged(player, "the steps of a part do not add up to what its head says");
    struct part next;
    TRY(shdi_read_head(&player->archive, part_end(&player->part), &next));
    if (next.head.kind == PART_CUT) return play_cut(player, next);
    player->part = next;
    TRY(shdi_read_body(&player->archive, &next, &player->body, &player->entries));
    if (next.head.kind != PART_COMMANDS) player->entries.left = 0;
    return SHD_OK;
}

static shd_status report_divergence(shd_player *player) {
    shdi_error_set(&player->error, "the replay differs from the recording at step %llu (%.6f s)",
                   (unsigned long long)player->step, shd_time_to_seconds(player->step_end));
    if (player->checked_step + 1 < player->step)
        shdi_error_append(&player->error, " or before: step %llu is the last known to be right",
                          (unsigned long long)player->checked_step);
    return SHD_MISMATCH;
}

static shd_status check_hash(shd_player *player) {
    struct reader *entries = &player->entries;
    if (!entries->left || *entries->at != HASH_ENTRY) return SHD_OK;
    read_in_place(entries, 1);
    uint64_t recorded = read_u64(entries), hash;
    if (entries->failed) return damaged(player, "a hash cannot be read");
    if (!player->check_hashes || player->viewer.kept) return SHD_OK;
    TRY(shd_state_hash(player->world, &hash));
    if (hash != recorded) return report_divergence(player);
    player->checked_step = player->step;
    return SHD_OK;
}

static shd_status count_step(shd_player *player, shd_time length) {
    player->step++;
    player->step_start = player->step_end;
    player->step_end += length, player->world_clock += length;
    if (player->step_end > player->part.head.time || player->step > player->part.head.steps)
        return damaged(player, "the steps of a part do not add up to what its head says");
    return check_hash(player);
}

static shd_status play_entry(shd_player *player) {
    if (!player->entries.left) return enter_next_part(player);
    struct command command;
    TRY(read_command(player, &player->entries, &command));
    if (is_definition(command.kind)) player->definitions = 0;
    TRY(shdi_viewer_submit(player, &command));
    if (command.kind != COMMAND_STEP) return SHD_OK;
    return count_step(player, ((const struct step_args *)command.args)->time);
}

static shd_status restore_before(shd_player *player, shd_time time) {
    struct part state;
    TRY(shdi_find_state(&player->archive, time, &state));
    return restore(player, state);
}

/* Leaves the world where playing on will reach `time`. */
static shd_status approach(shd_player *player, shd_time time) {
    if (!player->can_go_on || time < player->step_start) {
        /* What the focus needed where it stood, it may not need here. */
        if (player->viewer.kept) *player->viewer.kept = *player->viewer.wanted;
        return restore_before(player, time);
    }
    if (time - player->step_end <= SHORT_SEEK) return SHD_OK;
    struct part state;
    TRY(shdi_find_state(&player->archive, time, &state));
    return state.head.time > player->step_end ? restore(player, state) : SHD_OK;
}

static shd_status play_on(shd_player *player, shd_time time) {
    const struct part_head *last = &player->archive.last.head;
    while (player->step_end <= time && player->step < last->steps) {
        shd_status status = play_entry(player);
        TRY(status == FOCUS_GREW ? restore_before(player, player->step_end) : status);
    }
    if (player->step_end < time) return damaged(player, "the steps end before the recording does");
    return SHD_OK;
}

static shd_status settle(shd_player *player, shd_status status) {
    player->has_world = player->can_go_on = status == SHD_OK;
    return status;
}

shd_status shdi_rewind(shd_player *player) {
    player->can_go_on = false;
    return settle(player, approach(player, -1));
}

shd_status shdi_play_to(shd_player *player, shd_time time, bool may_skip) {
    shd_status status = may_skip ? approach(player, time) : SHD_OK;
    return settle(player, status ? status : play_on(player, time));
}
