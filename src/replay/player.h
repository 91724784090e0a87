/* The player. player.c has its public calls, playing.c moves it through a recording, restoring.c
 * puts its world into a stored state, lookahead.c reads ahead of it, and viewer.c lays the caller's
 * focus, comfort and shakes over what was recorded. */
#ifndef SHDI_PLAYER_H
#define SHDI_PLAYER_H

#include "replay/archive.h"
#include "replay/contents.h"
#include "replay/entries.h"
#include "replay/rollback.h"

/* A command ahead that makes the camera in a slot watch or aim at another. */
struct camera_link {
    uint32_t slot;
    shd_camera target;
};

struct replacement {
    uint64_t id;
    const shd_shake_def *def;
};

struct viewer {
    struct slot_set *wanted; /* the focus, or NULL */
    struct slot_set *kept;   /* and every camera that those have been found to need */
    LIST(struct camera_link) links;

    const shd_comfort_def *comfort;
    struct arena comfort_arena;
    bool rumble; /* Every camera has it on, whatever was recorded. */

    const struct replacement *shakes; /* in order of id */
    uint32_t shake_count;
    struct arena shake_arena;
};

/* A place among the entries. */
struct place_in_file {
    struct part part;
    struct reader entries; /* what is left of the part */
};

struct shd_player {
    struct allocator host;      /* the caller's */
    struct allocator allocator; /* the same, up to the limit; it serves the world too */
    uint64_t memory_limit;
    bool over_limit; /* the limit, not the host, refused the last allocation */
    shd_world_def world_def;
    bool check_hashes;

    struct archive archive; /* `read` is NULL until one is open */
    struct buffer copy;     /* the recording itself, if it came from a recorder's ring */
    read_entry_fn *read_entry;
    read_world_fn *read_world;
    shd_world *world;
    uint64_t definitions; /* the offset of the world's definitions; 0 if they have changed since */

    /* Between calls it stands just after a step, or after a snapshot. */
    bool has_world; /* the world is as the fields below say */
    bool can_go_on; /* and the viewer has not changed since */
    uint64_t step;
    uint64_t poses_checked, state_checked; /* the last steps known to be right */
    shd_time step_start, step_end;
    bool holds_end;       /* the step has been found to hold the instant of its end as well */
    shd_time restored_at; /* when the recorded host last restored a snapshot, or -1 */
    struct pace pace;
    struct part start; /* the snapshot or cut that it last restored */
    struct place_in_file at;
    struct history history;
    struct buffer marks[MOST_MARKS]; /* its own snapshots; one that is empty has not been saved */

    struct buffer body;   /* of the part that it is at */
    struct buffer aside;  /* of a part that is read out of turn */
    struct buffer listed; /* cameras and their poses, for a moment */
    struct arena scratch; /* for one command */
    struct viewer viewer;
    struct contents contents;
    struct error error;
};

/* Whether this release moves as the one that recorded did, and hashes as it did. */
static inline bool can_check_hashes(const struct archive *archive) {
    return archive->format_version == SHD_RECORDING_VERSION &&
           archive->motion_version == SHD_MOTION_VERSION;
}

/* Whether playing arrives at the recording's own states. If not, its hashes mean nothing, and
 * starting from one of its snapshots would give other bits than playing up to it does. */
static inline bool is_faithful(const shd_player *player) {
    return can_check_hashes(&player->archive) && !player->viewer.shake_count &&
           !player->viewer.rumble;
}

/* Not a failure: the focus has grown by a camera that was left out, so play again from the start
 * that was last restored. It never leaves shdi_play_to. */
enum { FOCUS_GREW = -1 };

/* ---- playing.c ---- */

/* Puts the world at the first snapshot. */
shd_status shdi_rewind(shd_player *player);

/* Plays to the step that holds `time`. `may_skip` lets it start from a later snapshot. */
shd_status shdi_play_to(shd_player *player, shd_time time, bool may_skip);

/* ---- restoring.c ---- */

/* The recorded world accepted all that is in a recording, so this turns a refusal of `what` into
 * SHD_DAMAGED. */
shd_status shdi_check_accepted(shd_player *player, shd_status status, const char *what);

/* Reads an entry of the part at `place`. With `skim`, the history is left alone. */
shd_status shdi_next_entry(shd_player *player, struct place_in_file *place, bool skim,
                           struct entry_read *entry);

/* Restores a snapshot or a cut, and stands after it. */
shd_status shdi_start_from(shd_player *player, struct part start);

/* The recorded host's calls. `stored` is the state to restore if the mark is not there, or NULL. */
shd_status shdi_save_mark(shd_player *player, uint64_t mark);
shd_status shdi_roll_back(shd_player *player, uint64_t mark, uint32_t flags,
                          const struct part *stored);

/* ---- lookahead.c ---- */

/* Whether the recorded host restored a snapshot before it took its next step. */
shd_status shdi_restore_follows(shd_player *player, bool *follows);

/* Fills the viewer's links from the commands up to the next state that the player will restore. */
shd_status shdi_find_links(shd_player *player);

/* ---- viewer.c ---- */

/* Narrows the focus to the cameras that were asked for. */
void shdi_viewer_reset_focus(shd_player *player);

/* After a stored state has been restored, gives the world the caller's shakes. */
shd_status shdi_viewer_replace_shakes(shd_player *player);

/* After any state has been restored, leaves out all but the focus, and sets the comfort. The focus
 * may grow only at a start. */
shd_status shdi_viewer_restored(shd_player *player, bool is_start);

/* Gives a recorded command to the world, as far as the viewer lets it through. */
shd_status shdi_viewer_submit(shd_player *player, struct command *command);

/* The camera at which a command that links cameras points its camera `index`; it may be null. */
shd_camera shdi_link_target(const struct command *command, size_t index);

/* Copies shakes that have passed their checks into `viewer`, which has none. */
shd_status shdi_viewer_copy_shakes(struct viewer *viewer, const shd_shake_def *defs, uint32_t count,
                                   struct error *error);

#endif
