/* Putting the player's world into a state: one that the recording stores, or one that the player
 * saved where the recorded host did. */
#include "replay/player.h"
#include "replay/world_bytes.h"
#include "shudder/snapshot.h"
#include "world/observe.h"

shd_status shdi_check_accepted(shd_player *player, shd_status status, const char *what) {
    if (status == SHD_OK || status == SHD_OUT_OF_MEMORY) return status;
    shdi_damaged(&player->archive, player->at.part.offset, "the world refuses ");
    shdi_error_append(&player->error, "\"%s\": %s", what, shd_world_error(player->world));
    return status == SHD_UNSUPPORTED ? status : SHD_DAMAGED;
}

shd_status shdi_next_entry(shd_player *player, struct place_in_file *place, bool skim,
                           struct entry_read *entry) {
    shdi_arena_reset(&player->scratch);
    struct decoding decoding = {.arena = &player->scratch, .now = player->pace.now};
    if (!skim) {
        decoding.only = player->viewer.kept;
        decoding.history = &player->history;
    }
    shd_status status = player->read_entry(&place->entries, &decoding, entry);
    if (status != SHD_DAMAGED) return status;
    return shdi_damaged(&player->archive, place->part.offset, "a command cannot be read");
}

static shd_status create_world(shd_player *player, struct place_in_file *place) {
    shd_world_def recorded;
    shd_status status = player->read_world(&place->entries, &player->scratch, &recorded);
    if (status == SHD_OK) {
        player->world_def.space = recorded.space;
        player->world_def.fov_axis = recorded.fov_axis;
        player->world_def.aspect = recorded.aspect;
        status = shd_world_create(&player->world_def, &player->world);
    }
    if (status != SHD_INVALID && status != SHD_DAMAGED) return status;
    return shdi_damaged(&player->archive, place->part.offset,
                        "the space or the field of view is unknown");
}

/* A world cannot forget a definition, so it takes a new world to have other ones. */
static shd_status build_world(shd_player *player, uint64_t definitions) {
    const struct archive *archive = &player->archive;
    shd_world_destroy(player->world);
    player->world = NULL;
    player->definitions = 0;

    struct place_in_file place;
    TRY(shdi_read_head(archive, definitions, &place.part));
    if (place.part.head.kind != PART_DEFINITIONS)
        return shdi_damaged(archive, definitions,
                            "a link to definitions leads to another kind of part");
    TRY(shdi_read_body(archive, &place.part, &player->aside, &place.entries));
    TRY(create_world(player, &place));
    while (place.entries.left) {
        struct entry_read entry;
        TRY(shdi_next_entry(player, &place, false, &entry));
        if (entry.kind != ENTRY_COMMAND || !is_definition(entry.command.kind))
            return shdi_damaged(archive, definitions, "a command defines nothing");
        TRY(shdi_check_accepted(player, shdi_submit(player->world, &entry.command), "definition"));
    }
    player->definitions = definitions;
    return SHD_OK;
}

static shd_status restore_stored(shd_player *player, const struct part *part) {
    struct reader body;
    player->at = (struct place_in_file){.part = *part};
    TRY(shdi_read_body(&player->archive, part, &player->body, &body));
    uint64_t definitions = read_u64(&body);
    if (!definitions || definitions != player->definitions) TRY(build_world(player, definitions));
    shd_status status =
        shd_snapshot_restore(player->world, body.at, body.left, SHD_RESTORE_COMFORT);
    TRY(shdi_check_accepted(player, status, "restore"));
    return shdi_viewer_replace_shakes(player);
}

shd_status shdi_start_from(shd_player *player, struct part start) {
    TRY(restore_stored(player, &start));
    player->start = start;
    player->pace.now = player->pace.shown = shdi_world_info(player->world).time;
    player->step = player->poses_checked = player->state_checked = start.head.steps;
    player->step_start = player->step_end = start.head.time;
    player->restored_at = start.head.kind == PART_CUT ? start.head.time : -1;
    shdi_history_forget(&player->history);
    for (size_t i = 0; i < MOST_MARKS; i++) player->marks[i].size = 0;
    if (player->viewer.kept) TRY(shdi_find_links(player));
    return shdi_viewer_restored(player, true);
}

shd_status shdi_save_mark(shd_player *player, uint64_t mark) {
    if (mark >= MOST_MARKS)
        return shdi_damaged(&player->archive, player->at.part.offset, "a mark is out of range");
    player->marks[mark].size = 0;
    return shdi_append_snapshot(&player->marks[mark], player->world);
}

/* The player's own snapshot comes first, since the stored one knows nothing of other shakes. */
shd_status shdi_roll_back(shd_player *player, uint64_t mark, uint32_t flags,
                          const struct part *stored) {
    const struct archive *archive = &player->archive;
    if (mark < MOST_MARKS && player->marks[mark].size) {
        const struct buffer *saved = &player->marks[mark];
        shd_status status = shd_snapshot_restore(player->world, saved->data, saved->size, flags);
        TRY(shdi_check_accepted(player, status, "rollback"));
    } else if (stored) {
        TRY(restore_stored(player, stored));
    } else {
        return shdi_damaged(archive, player->at.part.offset, "a rollback goes to no snapshot");
    }
    player->pace.now = shdi_world_info(player->world).time;
    if (player->pace.now > player->pace.shown)
        return shdi_damaged(archive, player->at.part.offset, "a rollback goes forward");
    player->restored_at = player->step_end;
    shdi_history_deepen(&player->history);
    return shdi_viewer_restored(player, false);
}
