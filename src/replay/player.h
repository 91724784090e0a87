/* The player: player.c has its public calls, playing.c moves it through a recording, and viewer.c
 * lays the caller's focus and comfort over what was recorded. */
#ifndef SHDI_PLAYER_H
#define SHDI_PLAYER_H

#include "replay/archive.h"
#include "replay/contents.h"
#include "replay/entries.h"

struct viewer {
    struct slot_set *wanted; /* the focus, or NULL */
    struct slot_set *kept;   /* and every camera that those have been found to need */
    const shd_comfort_def *comfort;
    struct arena comfort_arena;
};

struct shd_player {
    struct allocator host;      /* the caller's */
    struct allocator allocator; /* the same, up to the limit; it serves the world too */
    uint64_t memory_limit;
    bool over_limit; /* the limit, not the host, refused the last allocation */
    shd_world_def world_def;
    bool check_hashes;

    struct archive archive; /* `read` is NULL until one is open */
    shd_world *world;
    uint64_t definitions; /* the offset of the world's definitions; 0 if they have changed since */

    /* Where it stands: just after a step, or after a snapshot. */
    bool has_world; /* the world is as the fields below say */
    bool can_go_on; /* and the viewer has not changed since */
    uint64_t step, checked_step;
    shd_time step_start, step_end;
    shd_time world_clock; /* the world's time at step_end */
    struct part part;
    struct reader entries; /* what is left of the part */

    struct buffer body;   /* of `part` */
    struct buffer aside;  /* of a part that is read out of turn */
    struct arena scratch; /* for one command */
    struct viewer viewer;
    struct contents contents;
    struct error error;
};

/* Not a failure: the focus has grown by a camera that was left out, so play again from a snapshot.
 * It never leaves shdi_play_to. */
enum { FOCUS_GREW = -1 };

/* The recorded world accepted all that is in a recording, so this turns a refusal of `what` into
 * SHD_DAMAGED. */
shd_status shdi_check_accepted(shd_player *player, shd_status status, const char *what);

/* Puts the world at the first snapshot. */
shd_status shdi_rewind(shd_player *player);

/* Plays to the step that holds `time`. `may_skip` lets it start from a later snapshot. */
shd_status shdi_play_to(shd_player *player, shd_time time, bool may_skip);

/* After a snapshot has been restored: leaves out all but the focus, and sets the comfort. */
shd_status shdi_viewer_restored(shd_player *player);

/* Gives a recorded command to the world, as far as the viewer lets it through. */
shd_status shdi_viewer_submit(shd_player *player, struct command *command);

#endif
