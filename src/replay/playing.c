/* Moving through a recording: starting from a snapshot, then giving the world its commands again.
 */
#include "replay/player.h"
#include "replay/world_bytes.h"
#include "shudder/snapshot.h"
#include "world/observe.h"

/* A seek this far ahead or less plays on without looking for a snapshot, so that rendering reads
 * the file in order, and checks every step. */
#define SHORT_SEEK (2 * (shd_time)SHD_SECOND)

static shd_status damaged(const shd_player *player, const char *what) {
    return shdi_damaged(&player->archive, player->at.part.offset, what);
}

/* What the focus needed where it stood, it may not need here. */
static shd_status start_afresh(shd_player *player, struct part start) {
    shdi_viewer_reset_focus(player);
    return shdi_start_from(player, start);
}

/* A cut that moves the clock stands for the end of the step that the world last took. */
static shd_status play_cut(shd_player *player, struct part cut) {
    shd_time start = player->step_end;
    bool is_step = cut.head.time > start;
    if (cut.head.time < start || cut.head.steps != player->step + is_step)
        return shdi_damaged(&player->archive, cut.offset, "a cut does not follow the step before");
    TRY(start_afresh(player, cut));
    player->step_start = start;
    return SHD_OK;
}

/* Every part is checked as it is passed, whether it is needed or not. */
static shd_status enter_next_part(shd_player *player) {
    const struct part_head *head = &player->at.part.head;
    if (head->time != player->step_end || head->steps != player->step)
        return damaged(player, "the steps of a part do not add up to what its head says");
    struct part next;
    TRY(shdi_read_head(&player->archive, part_end(&player->at.part), &next));
    if (next.head.kind == PART_CUT) return play_cut(player, next);
    player->at.part = next;
    TRY(shdi_read_body(&player->archive, &next, &player->body, &player->at.entries));
    if (next.head.kind == PART_COMMANDS) return SHD_OK;
    player->at.entries.left = 0;
    if (next.head.time != player->step_end || next.head.steps != player->step)
        return damaged(player, "the steps of a part do not add up to what its head says");
    if (next.head.kind == PART_ROLLBACK)
        return shdi_roll_back(player, (uint32_t)next.head.shortcut,
                              (uint32_t)(next.head.shortcut >> 32), &next);
    if (next.head.kind != PART_SNAPSHOT) return SHD_OK;
    if (player->viewer.kept && is_faithful(player)) return start_afresh(player, next);
    shdi_history_forget(&player->history);
    return SHD_OK;
}

static shd_status report_divergence(shd_player *player, uint64_t checked) {
    shdi_error_set(&player->error, "the replay differs from the recording at step %llu (%.6f s)",
                   (unsigned long long)player->step, shd_time_to_seconds(player->step_end));
    if (checked + 1 < player->step)
        shdi_error_append(&player->error, " or before: step %llu is the last known to be right",
                          (unsigned long long)checked);
    return SHD_MISMATCH;
}

/* Comfort changes the poses, but is no part of the state. */
static shd_status check_hash(shd_player *player, const struct entry_read *entry) {
    if (entry->kind == ENTRY_STATE_HASH) {
        uint64_t hash;
        TRY(shd_state_hash(player->world, &hash));
        if (hash != entry->number) return report_divergence(player, player->state_checked);
        player->state_checked = player->step;
    } else if (!player->viewer.comfort) {
        uint32_t hash;
        TRY(shdi_pose_hash(player->world, &player->listed, &hash));
        if (hash != entry->number) return report_divergence(player, player->poses_checked);
        player->poses_checked = player->step;
    }
    return SHD_OK;
}

/* A step's hashes follow it in the same part. Those that are not checked here are passed over. */
static shd_status check_hashes(shd_player *player) {
    if (!player->check_hashes || player->viewer.kept || !is_faithful(player)) return SHD_OK;
    while (player->at.entries.left && *player->at.entries.at <= ENTRY_POSE_HASH) {
        struct entry_read entry;
        TRY(shdi_next_entry(player, &player->at, false, &entry));
        TRY(check_hash(player, &entry));
    }
    return SHD_OK;
}

/* `is_counted` is set unless the step repeats one that a rollback took back. */
static shd_status play_step(shd_player *player, shd_time length, bool *is_counted) {
    TRY(shdi_check_accepted(player, shd_step_time(player->world, length), "step"));
    shd_time gained;
    *is_counted = pace_step(&player->pace, length, &gained);
    if (!*is_counted) return SHD_OK;
    player->step++;
    player->step_start = player->step_end;
    player->step_end += gained;
    const struct part_head *head = &player->at.part.head;
    if (player->step_end > head->time || player->step > head->steps)
        return damaged(player, "the steps of a part do not add up to what its head says");
    return check_hashes(player);
}

static shd_status play_entry(shd_player *player, bool *ended_step) {
    if (!player->at.entries.left) {
        uint64_t step = player->step;
        TRY(enter_next_part(player));
        *ended_step = player->step > step;
        return SHD_OK;
    }
    struct entry_read entry;
    TRY(shdi_next_entry(player, &player->at, false, &entry));
    switch (entry.kind) {
    case ENTRY_STEP: return play_step(player, (shd_time)entry.number, ended_step);
    case ENTRY_SAVE: return shdi_save_mark(player, entry.number);
    case ENTRY_ROLLBACK: return shdi_roll_back(player, entry.number, entry.flags, NULL);
    case ENTRY_COMMAND:
        if (is_definition(entry.command.kind)) player->definitions = 0;
        return shdi_viewer_submit(player, &entry.command);
    default: return SHD_OK;
    }
}

/* Plays to the end of the next step, or goes back to the last start if the focus has grown. */
static shd_status play_next_step(shd_player *player) {
    for (bool ended_step = false; !ended_step;) {
        shd_status status = play_entry(player, &ended_step);
        if (status == FOCUS_GREW) return shdi_start_from(player, player->start);
        TRY(status);
    }
    return SHD_OK;
}

/* The screen showed a step's end before the host restored anything, so that instant does too. */
static shd_status play_on(shd_player *player, shd_time time) {
    const struct archive *archive = &player->archive;
    player->holds_end = false;
    while (player->step_end <= time && player->step < archive->last.head.steps) {
        if (player->step_end == time && time > 0 && holds_boundaries(archive))
            TRY(shdi_restore_follows(player, &player->holds_end));
        if (player->holds_end) break;
        TRY(play_next_step(player));
    }
    if (player->step_end < time) return damaged(player, "the steps end before the recording does");
    return SHD_OK;
}

static bool has_passed(const shd_player *player, shd_time time) {
    if (time < player->step_start) return true;
    return time == player->restored_at && time > 0 && holds_boundaries(&player->archive);
}

/* Leaves the world where playing on will reach `time`. */
static shd_status approach(shd_player *player, shd_time time) {
    bool must_restart = !player->can_go_on || has_passed(player, time);
    if (!must_restart && time - player->step_end <= SHORT_SEEK) return SHD_OK;
    /* An ease that is under way in a snapshot holds what the recorded comfort let through. */
    shd_time settled = player->viewer.comfort && time > 0 ? MAX(time - SHD_SECOND, 0) : time;
    struct part start;
    TRY(shdi_find_start(&player->archive, settled, !is_faithful(player), &start));
    if (!must_restart && start.head.time <= player->step_end) return SHD_OK;
    return start_afresh(player, start);
}

static shd_status settle(shd_player *player, shd_status status) {
    player->has_world = player->can_go_on = status == SHD_OK;
    return status;
}

shd_status shdi_rewind(shd_player *player) {
    player->can_go_on = player->holds_end = false;
    return settle(player, approach(player, -1));
}

/* Adds to a message of damage the times that are lost with it. */
static void say_what_is_lost(shd_player *player) {
    struct error message = player->error;
    struct part next;
    shd_time from = player->step_end;
    shd_status status = shdi_find_start_after(&player->archive, from, !is_faithful(player), &next);
    player->error = message;
    if (status == SHD_OK) {
        shdi_error_append(&player->error, "; it cannot be played from %.3f s to %.3f s",
                          shd_time_to_seconds(from), shd_time_to_seconds(next.head.time));
    } else if (status == SHD_NOT_FOUND) {
        shdi_error_append(&player->error, "; it cannot be played from %.3f s on",
                          shd_time_to_seconds(from));
    }
}

/* A short seek plays on, but its time may lie beyond the snapshot that follows the damage. */
static shd_status skip_damage(shd_player *player, shd_time time) {
    struct part start;
    TRY(shdi_find_start(&player->archive, time, !is_faithful(player), &start));
    if (start.offset <= player->at.part.offset) return SHD_DAMAGED;
    TRY(start_afresh(player, start));
    return play_on(player, time);
}

shd_status shdi_play_to(shd_player *player, shd_time time, bool may_skip) {
    if (may_skip) TRY(settle(player, approach(player, time)));
    shd_status status = play_on(player, time);
    if (status == SHD_DAMAGED && may_skip) status = skip_damage(player, time);
    if (status == SHD_DAMAGED) say_what_is_lost(player);
    return settle(player, status);
}
