/* The recorder: recorder.c has its public calls, and recording.c turns what a world is told into
 * parts. */
#ifndef SHDI_RECORDER_H
#define SHDI_RECORDER_H

#include "replay/entries.h"
#include "replay/ring.h"
#include "replay/rollback.h"

struct shd_recorder {
    struct allocator allocator; /* a copy, since a recorder may outlive its world */
    shd_world *world;           /* NULL once the recording has ended */
    uint32_t hash_every;
    shd_time snapshot_every, flush_every, longest_rollback;

    /* Parts go to either of these, or to both. */
    struct part_writer file;
    struct ring ring;

    struct buffer part;    /* the one being gathered: room for its head, then its body */
    struct part_head head; /* the clock, the count of steps and the slots as they stand */
    shd_time written_at, snapshot_at, state_hashed_at; /* on the recording's clock */
    bool definitions_changed;                          /* since they were last written */

    struct history history;
    struct pace pace;
    struct marks marks;
    bool is_saving; /* the snapshot being saved is the recorder's own, not the host's */

    struct camera_log cameras;
    bool cameras_changed; /* since they were last logged */

    struct buffer scratch;
    shd_status status;
    struct error error;
};

/* These return SHD_OUT_OF_MEMORY without a message. After any failure the recording must stop. */
shd_status shdi_record_beginning(shd_recorder *recorder);
shd_status shdi_record_command(shd_recorder *recorder, const struct command *command);
shd_status shdi_record_save(shd_recorder *recorder, uint64_t checksum);
shd_status shdi_record_restore(shd_recorder *recorder, uint64_t checksum, uint32_t flags);
shd_status shdi_record_note(shd_recorder *recorder, const char *key, const void *bytes,
                            size_t size);
shd_status shdi_record_waiting(shd_recorder *recorder);
shd_status shdi_record_end(shd_recorder *recorder);

#endif
