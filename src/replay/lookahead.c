/* Reading ahead of the player without playing. Entries are skimmed, so this costs little more than
 * reading their bytes. */
#include "replay/player.h"

/* More links than this are left for playing to find. */
enum { MOST_LINKS = 1 << 20 };

/* Moves on to the next part, of which only commands are read. SHD_NOT_FOUND at the end. */
static shd_status skim_next_part(shd_player *player, struct place_in_file *place) {
    const struct archive *archive = &player->archive;
    if (part_end(&place->part) >= archive->size) return SHD_NOT_FOUND;
    TRY(shdi_read_head(archive, part_end(&place->part), &place->part));
    if (place->part.head.kind != PART_COMMANDS) return SHD_OK;
    return shdi_read_body(archive, &place->part, &player->aside, &place->entries);
}

shd_status shdi_restore_follows(shd_player *player, bool *follows) {
    struct place_in_file place = player->at;
    *follows = false;
    while (!*follows) {
        if (place.entries.left) {
            struct entry_read entry;
            TRY(shdi_next_entry(player, &place, true, &entry));
            if (entry.kind == ENTRY_STEP) break;
            *follows = entry.kind == ENTRY_ROLLBACK;
        } else {
            shd_status status = skim_next_part(player, &place);
            if (status == SHD_NOT_FOUND) break;
            TRY(status);
            *follows = place.part.head.kind == PART_CUT || place.part.head.kind == PART_ROLLBACK;
        }
    }
    return SHD_OK;
}

static shd_status add_links(shd_player *player, const struct command *command) {
    struct viewer *viewer = &player->viewer;
    for (size_t i = 0; i < command->count && viewer->links.count < MOST_LINKS; i++) {
        struct camera_link link = {command->cameras[i].slot, shdi_link_target(command, i)};
        if (!link.target.generation || has_slot(viewer->kept, link.target.slot)) continue;
        if (!LIST_RESERVE(&player->allocator, viewer->links, viewer->links.count + 1))
            return SHD_OUT_OF_MEMORY;
        viewer->links.items[viewer->links.count++] = link;
    }
    return SHD_OK;
}

static shd_status gather_links(shd_player *player) {
    struct place_in_file place = player->at;
    while (player->viewer.links.count < MOST_LINKS) {
        if (place.entries.left) {
            struct entry_read entry;
            TRY(shdi_next_entry(player, &place, true, &entry));
            if (entry.kind == ENTRY_COMMAND && links_cameras(entry.command.kind))
                TRY(add_links(player, &entry.command));
        } else {
            TRY(skim_next_part(player, &place));
            uint32_t kind = place.part.head.kind;
            if (kind == PART_CUT || (kind == PART_SNAPSHOT && is_faithful(player))) break;
        }
    }
    return SHD_OK;
}

/* Damage ahead is for the seek that meets it to report. */
shd_status shdi_find_links(shd_player *player) {
    player->viewer.links.count = 0;
    shd_status status = gather_links(player);
    return status == SHD_NOT_FOUND || status == SHD_DAMAGED ? SHD_OK : status;
}
