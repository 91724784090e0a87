/* The recorder's public calls, and its hold on a world. */
#include "replay/recorder.h"

#include "world/observe.h"

/* A ring has this many snapshots in its length, and so holds up to one such part more. */
enum { SNAPSHOTS_A_RING = 4 };

#define OWNER shd_recorder_def
static const struct field recorder_fields[] = {
    {UNSIGNED(hash_every, 0, UINT32_MAX, 1)}, {SECONDS(snapshot_every, 0, YEAR, 30)},
    {SECONDS(flush_every, 0, YEAR, 1)},       {SECONDS(longest_rollback, 0, YEAR, 1)},
    {SECONDS(keep_last, 0, YEAR, 0)},
};
static const struct def_type recorder_type = DEF_TYPE("recorder", true, recorder_fields, NULL);
#undef OWNER

void shd_recorder_def_init(shd_recorder_def *def, size_t size) {
    shdi_def_init(&recorder_type, def, size);
}

static void let_go(shd_recorder *recorder) {
    if (recorder->world) *shdi_observer(recorder->world) = (struct observer){0};
    recorder->world = NULL;
}

/* Gives a failed allocation, wherever it was, its message. */
static shd_status name_failure(struct error *error, shd_status status) {
    if (status != SHD_OUT_OF_MEMORY) return status;
    return FAIL(error, status, "the recorder is out of memory");
}

/* A failure ends the recording, since anything written after it would follow a gap. */
static shd_status stop_on_failure(shd_recorder *recorder, shd_status status) {
    if (status == SHD_OK) return SHD_OK;
    recorder->status = name_failure(&recorder->error, status);
    let_go(recorder);
    return status;
}

static void on_accepted(void *recorder, const struct command *command) {
    stop_on_failure(recorder, shdi_record_command(recorder, command));
}

static void on_saved(void *recorder, uint64_t checksum) {
    stop_on_failure(recorder, shdi_record_save(recorder, checksum));
}

static void on_restored(void *recorder, uint64_t checksum, uint32_t flags) {
    stop_on_failure(recorder, shdi_record_restore(recorder, checksum, flags));
}

static void on_destroyed(void *recorder) { shd_recorder_finish(recorder); }

static void set_up_recorder(shd_recorder *recorder, const shd_recorder_def *def) {
    struct allocator *allocator = &recorder->allocator;
    recorder->part.allocator = allocator;
    recorder->scratch.allocator = allocator;
    recorder->history.allocator = allocator;
    recorder->ring.parts.allocator = allocator;
    recorder->cameras.entries.allocator = allocator;

    recorder->hash_every = def->hash_every;
    recorder->snapshot_every = shd_time_from_seconds(def->snapshot_every);
    recorder->flush_every = shd_time_from_seconds(def->flush_every);
    recorder->longest_rollback = shd_time_from_seconds(def->longest_rollback);
    recorder->ring.length = shd_time_from_seconds(def->keep_last);
    if (!recorder->ring.length) return;
    shd_time gap = MAX(recorder->ring.length / SNAPSHOTS_A_RING, 1);
    if (!recorder->snapshot_every || recorder->snapshot_every > gap) recorder->snapshot_every = gap;
}

shd_status shd_recorder_create(shd_world *world, const shd_recorder_def *def, shd_write_fn write,
                               void *user, shd_recorder **recorder) {
    if (recorder) *recorder = NULL;
    if (!world) return SHD_INVALID;
    struct error *error = shdi_error(world);
    if (!recorder) return FAIL(error, SHD_INVALID, "recorder: is NULL");
    TRY(shdi_def_check(&recorder_type, def, error));
    shd_recorder_def settings;
    shdi_def_load(&recorder_type, def, &settings);
    if (!write && !shd_time_from_seconds(settings.keep_last))
        return FAIL(error, SHD_INVALID, "write: is NULL, and keep_last is 0");
    if (shdi_observer(world)->accepted)
        return FAIL(error, SHD_LIMIT, "the world is being recorded; the limit is 1 recorder");

    struct allocator allocator = *shdi_allocator(world);
    shd_recorder *made = shdi_allocate(&allocator, sizeof *made);
    if (!made) return name_failure(error, SHD_OUT_OF_MEMORY);
    made->allocator = allocator;
    made->world = world;
    made->file.write = write;
    made->file.user = user;
    set_up_recorder(made, &settings);

    shd_status status = stop_on_failure(made, shdi_record_beginning(made));
    if (status) {
        *error = made->error;
        shd_recorder_destroy(made);
        return status;
    }
    *shdi_observer(world) = (struct observer){.accepted = on_accepted,
                                              .saved = on_saved,
                                              .restored = on_restored,
                                              .destroyed = on_destroyed,
                                              .user = made};
    *recorder = made;
    return SHD_OK;
}

shd_recorder *shd_recorder_of(shd_world *world) {
    return world && shdi_observer(world)->accepted == on_accepted ? shdi_observer(world)->user
                                                                  : NULL;
}

static shd_status check_recording(shd_recorder *recorder) {
    if (!recorder) return SHD_INVALID;
    TRY(recorder->status);
    if (recorder->world) return SHD_OK;
    return FAIL(&recorder->error, SHD_STALE, "the recording is finished");
}

shd_status shd_recorder_add_note(shd_recorder *recorder, const char *key, const void *bytes,
                                 size_t size) {
    TRY(check_recording(recorder));
    struct error *error = &recorder->error;
    if (!key || !*key) return FAIL(error, SHD_INVALID, "key: is missing or empty");
    if (strlen(key) > SHD_MAX_NAME)
        return FAIL(error, SHD_LIMIT, "key: is longer than the limit of %d bytes", SHD_MAX_NAME);
    if (!bytes && size) return FAIL(error, SHD_INVALID, "bytes: is NULL, but its size is not 0");
    if (!strcmp(key, CAMERA_LOG_KEY))
        return FAIL(error, SHD_INVALID, "key: \"%s\" is the recorder's own", key);
    return stop_on_failure(recorder, shdi_record_note(recorder, key, bytes, size));
}

shd_status shd_recorder_name_camera(shd_recorder *recorder, shd_camera camera, const char *name) {
    TRY(check_recording(recorder));
    struct error *error = &recorder->error;
    if (!camera.generation) return FAIL(error, SHD_STALE, "camera: is null");
    if (!name || !*name) return FAIL(error, SHD_INVALID, "name: is missing or empty");
    if (strlen(name) > SHD_MAX_CAMERA_NAME)
        return FAIL(error, SHD_LIMIT, "name: is longer than the limit of %d bytes",
                    SHD_MAX_CAMERA_NAME);
    shd_status status = shdi_log_name(&recorder->cameras, camera, name);
    if (!status && recorder->ring.length)
        status = shdi_ring_name(&recorder->ring, camera, name, recorder->head.time);
    return stop_on_failure(recorder, status);
}

shd_status shd_recorder_flush(shd_recorder *recorder) {
    if (!recorder) return SHD_INVALID;
    if (!recorder->world) return recorder->status;
    return stop_on_failure(recorder, shdi_record_waiting(recorder));
}

shd_status shd_recorder_save_last(shd_recorder *recorder, shd_write_fn write, void *user) {
    if (!recorder) return SHD_INVALID;
    TRY(recorder->status);
    struct error *error = &recorder->error;
    if (!write) return FAIL(error, SHD_INVALID, "write: is NULL");
    if (!recorder->ring.length)
        return FAIL(error, SHD_INVALID, "the recorder keeps nothing, since its keep_last is 0");
    TRY(shd_recorder_flush(recorder));
    struct part_writer writer = {.write = write, .user = user};
    return name_failure(error, shdi_ring_save(&recorder->ring, recorder->head, &writer, error));
}

shd_status shd_recorder_finish(shd_recorder *recorder) {
    if (!recorder) return SHD_INVALID;
    if (!recorder->world) return recorder->status;
    TRY(stop_on_failure(recorder, shdi_record_end(recorder)));
    let_go(recorder);
    return SHD_OK;
}

void shd_recorder_destroy(shd_recorder *recorder) {
    if (!recorder) return;
    shd_recorder_finish(recorder);
    shdi_camera_log_release(&recorder->cameras);
    shdi_history_release(&recorder->history);
    shdi_ring_release(&recorder->ring);
    shdi_buffer_release(&recorder->part);
    shdi_buffer_release(&recorder->scratch);
    struct allocator allocator = recorder->allocator;
    shdi_release(&allocator, recorder, sizeof *recorder);
}

shd_status shd_recorder_get_info(const shd_recorder *recorder, shd_recorder_info *info) {
    if (!recorder) return SHD_INVALID;
    shd_recorder_info whole = {.status = recorder->status,
                               .duration = recorder->head.time,
                               .step_count = recorder->head.steps,
                               .written = recorder->file.written};
    return shdi_def_hand_out(info, &whole, sizeof whole) ? SHD_OK : SHD_INVALID;
}

const char *shd_recorder_error(const shd_recorder *recorder) {
    return recorder ? recorder->error.text : "the recorder is NULL";
}
