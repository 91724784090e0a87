/* The entries of a recording's parts: commands, steps, hashes, and the saves and restores of a
 * rollback. docs/formats.md has the layout. */
#ifndef SHDI_ENTRIES_H
#define SHDI_ENTRIES_H

#include "replay/predicted.h"

/* An entry starts with its kind. A command adds twice its own kind, and 1 if it is predicted. */
enum entry_kind {
    ENTRY_STATE_HASH,
    ENTRY_POSE_HASH,
    ENTRY_STEP,
    ENTRY_SAVE,     /* the host saved a snapshot, which the player is to keep under a mark */
    ENTRY_ROLLBACK, /* the host restored the snapshot of a mark */
    ENTRY_COMMAND = 8
};

struct entry_read {
    enum entry_kind kind;
    uint64_t number;        /* the hash, the length of the step, or the mark */
    uint32_t flags;         /* of a rollback: those of shd_snapshot_restore */
    struct command command; /* it still needs the world's checks */
};

static inline bool is_definition(enum command_kind kind) {
    return kind == COMMAND_THRESHOLDS || kind == COMMAND_MIXER || kind == COMMAND_ADD_SHAKE ||
           kind == COMMAND_ADD_RIG || kind == COMMAND_ADD_TIMELINE || kind == COMMAND_ADD_PROFILE;
}

/* Whether a command can make one camera depend on another. */
static inline bool links_cameras(enum command_kind kind) {
    return kind == COMMAND_WATCH || kind == COMMAND_AIM;
}

/* Appends a command that a world has accepted at its time `now`. With no history it is plain. */
shd_status shdi_append_command(struct buffer *out, struct history *history, shd_time now,
                               const struct command *command);

/* Appends an entry of any other kind. */
shd_status shdi_append_entry(struct buffer *out, enum entry_kind kind, uint64_t number,
                             uint32_t flags);

/* What reading an entry needs. */
struct decoding {
    struct arena *arena;         /* for all that a command points to */
    const struct slot_set *only; /* NULL, or the cameras that a command keeps */
    shd_time now;                /* the world's time */
    /* NULL to skim: a command may then have only its kind, unless it links cameras. */
    struct history *history;
};

/* Each version of the format has one of these. They return SHD_DAMAGED without a message. */
typedef shd_status read_entry_fn(struct reader *entries, const struct decoding *decoding,
                                 struct entry_read *entry);
read_entry_fn shdi_read_entry;

/* Reads what a new world is made from, at the start of a part of definitions. */
typedef shd_status read_world_fn(struct reader *body, struct arena *arena, shd_world_def *world);
read_world_fn shdi_read_world;

#endif
