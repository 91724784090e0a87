/* Recordings: all that a world was told, to be played on any machine to the same bits. The host
 * moves the bytes. docs/programmer.md is the guide, and docs/formats.md describes the file.
 *
 * A recording has a clock of its own, which is 0 where it begins and never runs backward. Its steps
 * are numbered from 1. */
#ifndef SHUDDER_RECORDING_H
#define SHUDDER_RECORDING_H

#include "mixer.h"
#include "shake.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SHD_RECORDING_VERSION 2
/* The first eight bytes of every recording. */
#define SHD_RECORDING_MAGIC "\x89SHDREC\n"
#define SHD_MAX_CAMERA_NAME 255 /* bytes */

typedef struct shd_recorder shd_recorder;
typedef struct shd_player shd_player;

/* Each returns 1 if it moved all `size` bytes, else 0, and calls nothing in this library. A write
 * appends, on the thread that is using the world. */
typedef shd_bool (*shd_write_fn)(const void *bytes, size_t size, void *user);
typedef shd_bool (*shd_read_fn)(uint64_t offset, void *bytes, size_t size, void *user);

/* Times are seconds on the recording's clock, up to a year. */
typedef struct shd_recorder_def {
    uint32_t size;
    /* 1: steps between hashes; 0: none. Each covers the poses, and one a second the whole state.
     * With more, a player names the stretch in which a replay diverged instead of the step. */
    uint32_t hash_every;
    double snapshot_every; /* 30: the most that a seek has to replay; 0: only at the start */
    double flush_every;    /* 1: the most that a crash can lose; 0: writes at every step */
    /* 1: a restore that goes back this far or less is a rollback, and the steps that catch up are
     * not shown. Any other restore is recorded as a cut. */
    double longest_rollback;
    /* 0: nothing. Else at least this much of the recording's end stays in memory, for
     * shd_player_open_last and shd_recorder_save_last. */
    double keep_last;
} shd_recorder_def;

typedef struct shd_recorder_info {
    uint32_t size;
    shd_status status; /* SHD_OK, or the failure that stopped the recording */
    shd_time duration;
    uint64_t step_count;
    uint64_t written; /* bytes */
} shd_recorder_info;

typedef struct shd_player_def {
    uint32_t size;
    shd_bool check_hashes; /* 1 */
    /* 4 GiB: the bytes that the player and its world may hold; a recording that needs more is
     * SHD_LIMIT. It also bounds the work of each command, so lower it for files from strangers. */
    uint64_t memory_limit;
    /* NULL: the defaults. Gives the backend, allocator, workers and parallel_for; the rest comes
     * from the recording. */
    const shd_world_def *world;
} shd_player_def;

typedef struct shd_player_info {
    uint32_t size;
    shd_bool cut_short; /* it was never finished, and plays up to its last sound part */
    shd_time duration;
    uint64_t step_count;
    uint64_t step;       /* the last one played; after SHD_MISMATCH, the one whose hash differs */
    shd_time step_end;   /* where that step ends; 1 more if a seek found that it holds its end */
    uint32_t slot_count; /* 1 more than the highest slot that any of its cameras ever has */
    uint32_t reserved;
    uint32_t format_version, motion_version; /* the recording's */
    uint64_t bytes_left_out; /* at the file's end, for being damaged or no part of the recording */
    /* 0 if either version is an earlier one. Its checksums are still checked, but it plays under
     * today's motion, and a seek plays on from its start or its last cut. */
    shd_bool can_check_hashes;
    uint32_t padding;
} shd_player_info;

/* A stretch of a recording for which a camera is in the world. Fixed. */
typedef struct shd_camera_stay {
    shd_camera camera;
    shd_time start, end; /* of its first step, and of its last */
    const char *name;    /* from shd_recorder_name_camera; or NULL */
} shd_camera_stay;

SHD_API void shd_recorder_def_init(shd_recorder_def *def, size_t size);
SHD_API void shd_recorder_info_init(shd_recorder_info *info, size_t size);
SHD_API void shd_player_def_init(shd_player_def *def, size_t size);
SHD_API void shd_player_info_init(shd_player_info *info, size_t size);

/* Writes the world as it is now, at any point of a match, and from then on every call that changes
 * it. A world has one recorder at a time, which uses its allocator, and only to grow. `def` may be
 * NULL, and so may `write` if `keep_last` is given. If this is refused, shd_world_error says why.
 *
 * A later failure to write or allocate stops the recording and leaves the world alone. What was
 * written still plays, and every call on the recorder then returns that failure. */
SHD_API shd_status shd_recorder_create(shd_world *world, const shd_recorder_def *def,
                                       shd_write_fn write, void *user, shd_recorder **recorder);

/* The recorder that is recording this world; or NULL. */
SHD_API shd_recorder *shd_recorder_of(shd_world *world);

/* Stores the host's own bytes, such as the name of the map, under a key of up to SHD_MAX_NAME
 * bytes. A later note replaces an earlier one with the same key. */
SHD_API shd_status shd_recorder_add_note(shd_recorder *recorder, const char *key, const void *bytes,
                                         size_t size);

/* Says what scenes and the shudder command are to call a camera, in UTF-8. The name holds for the
 * camera's whole life, and a later one replaces it. Cameras that have one name in turn, as when a
 * player rejoins, are shown as one. */
SHD_API shd_status shd_recorder_name_camera(shd_recorder *recorder, shd_camera camera,
                                            const char *name);

/* Writes what is waiting. */
SHD_API shd_status shd_recorder_flush(shd_recorder *recorder);

/* Writes what `keep_last` has kept as a finished recording of its own, with every note and name.
 * Its clock starts at the oldest snapshot that it needs, so measure back from its duration. The
 * recorder goes on, also if `write` fails, and it may have finished. */
SHD_API shd_status shd_recorder_save_last(shd_recorder *recorder, shd_write_fn write, void *user);

/* Writes the end, and lets go of the world. SHD_OK means that the whole recording was written.
 * Destroying the world or the recorder finishes too; finishing again does nothing. */
SHD_API shd_status shd_recorder_finish(shd_recorder *recorder);
SHD_API void shd_recorder_destroy(shd_recorder *recorder); /* NULL is fine */

SHD_API shd_status shd_recorder_get_info(const shd_recorder *recorder, shd_recorder_info *info);
SHD_API const char *shd_recorder_error(const shd_recorder *recorder);

/* `def` may be NULL. A player is used by one thread at a time. */
SHD_API shd_status shd_player_create(const shd_player_def *def, shd_player **player);
SHD_API void shd_player_destroy(shd_player *player); /* NULL is fine */

/* Opens the `size` bytes behind `read`, in place of any other recording, and stands before the
 * first step. It reads only the two ends, so damage between them is reported by the seek that meets
 * it. Damage at the end is left out, with a warning. `read` and `user` are kept. Focus, comfort and
 * shakes stay as they were set. */
SHD_API shd_status shd_player_open(shd_player *player, shd_read_fn read, void *user, uint64_t size);

/* Opens a copy of what shd_recorder_save_last would write. Call it on the thread that uses the
 * recorder's world; after that the player needs neither, and the game goes on. */
SHD_API shd_status shd_player_open_last(shd_player *player, shd_recorder *recorder);

/* Brings the world to the step that holds `time`, from 0 to the duration, forward or backward. A
 * boundary belongs to the step that starts there, unless the host restored a snapshot there: the
 * screen showed the step that ends there. The very end belongs to the last step. `sample_time`
 * (may be NULL) is the same instant on the world's clock, for shd_sample_def.time.
 *
 * SHD_MISMATCH if a hash differs on the way, SHD_DAMAGED if a part fails its checks. After a
 * failure there is no world until a seek succeeds. */
SHD_API shd_status shd_player_seek(shd_player *player, shd_time time, shd_time *sample_time);

/* Plays every step from the start, checking every part and hash, and stays at the end. */
SHD_API shd_status shd_player_verify(shd_player *player);

/* The player's world, to read and sample but not to change; or NULL. Ask again after each open,
 * seek or verify, which may replace it. Handles are those that the recorded world had. */
SHD_API shd_world *shd_player_world(shd_player *player);

/* From the next seek on, plays only these cameras and those that they watch or aim at, to the same
 * bits; a count of 0 plays all again. Only slots count, so a focus covers every camera that ever
 * has one of them. What the others show means nothing, and hashes go unchecked. */
SHD_API shd_status shd_player_set_cameras(shd_player *player, const shd_camera *cameras,
                                          size_t count);

/* From the next seek on, every camera has had this comfort all along; NULL: as recorded. */
SHD_API shd_status shd_player_set_comfort(shd_player *player, const shd_comfort_def *def);

/* From the next seek on, every camera has had rumble on all along, at 1; 0: as recorded. Hashes go
 * unchecked, and a seek plays on from the recording's start or its last cut. */
SHD_API shd_status shd_player_set_rumble(shd_player *player, shd_bool on);

/* From the next seek on, these shakes stand in for the recorded ones with their names, as if they
 * had all along; a count of 0 undoes it. One whose name the recording lacks does nothing. Hashes go
 * unchecked, and a seek plays on from the recording's start or its last cut. */
SHD_API shd_status shd_player_set_shakes(shd_player *player, const shd_shake_def *defs,
                                         uint32_t count);

/* The note's bytes, with a 0 after them, valid until the next call on the player; or
 * SHD_NOT_FOUND. `size` may be NULL. */
SHD_API shd_status shd_player_find_note(shd_player *player, const char *key, const void **bytes,
                                        size_t *size);

/* The key of each note, in the file's order, valid until the next call on the player;
 * SHD_NOT_FOUND past the last. */
SHD_API shd_status shd_player_note_at(shd_player *player, uint32_t index, const char **key);

/* Every camera's stays, in order of arrival, valid until the player opens another recording. A
 * camera has several if restores bring it back. Only a recording from release 1.0 has to be played
 * through for this, once; the player stays where it is. */
SHD_API shd_status shd_player_list_cameras(shd_player *player, const shd_camera_stay **stays,
                                           size_t *count);

SHD_API shd_status shd_player_get_info(const shd_player *player, shd_player_info *info);

/* Why the last refused call was refused. Valid until the next call. */
SHD_API const char *shd_player_error(const shd_player *player);

/* What was left out of the open recording, and why; "" if nothing was. */
SHD_API const char *shd_player_warning(const shd_player *player);

#ifdef __cplusplus
}
#endif
#endif
