/* The recorder watches a world's accepted commands, and gathers them into one part at a time. */
#include "replay/camera_log.h"
#include "replay/entries.h"
#include "replay/parts.h"
#include "world/observe.h"

/* A part is written once its body is this long, which bounds the memory at both ends. */
enum { FULL_PART = 32 << 10 };

struct shd_recorder {
    struct allocator allocator; /* a copy, since a recorder may outlive its world */
    shd_world *world;           /* NULL once the recording has ended */
    shd_write_fn write;
    void *user;
    uint32_t hash_every;
    shd_time snapshot_every, flush_every, longest_rollback;

    struct buffer buffer; /* the part being gathered: room for its head, then its body */
    size_t body_size;
    struct part_head head; /* the clock, the count of steps and the links as they stand */
    uint64_t written;
    shd_time written_time, snapshot_time;

    uint64_t definitions; /* the offset of the world's definitions; 0 if they have changed since */
    uint64_t snapshots;
    /* The offsets of snapshot 0, and of the latest whose number has each lowest bit. */
    uint64_t first_snapshot, snapshot_by_bit[64];

    shd_time world_clock; /* the world's time where the recording stands */
    shd_time behind;      /* how far a rollback has yet to catch up */

    struct camera_log cameras;
    bool cameras_changed; /* since they were last logged */

    shd_status status;
    struct error error;
};

#define OWNER shd_recorder_def
static const struct field recorder_fields[] = {
    {UNSIGNED(hash_every, 0, UINT32_MAX, 1)},
    {SECONDS(snapshot_every, 0, YEAR, 30)},
    {SECONDS(flush_every, 0, YEAR, 1)},
    {SECONDS(longest_rollback, 0, YEAR, 1)},
};
static const struct def_type recorder_type = DEF_TYPE("recorder", true, recorder_fields, NULL);
#undef OWNER

void shd_recorder_def_init(shd_recorder_def *def, size_t size) {
    shdi_def_init(&recorder_type, def, size);
}

static shd_status reserve_body(shd_recorder *recorder, uint64_t size) {
    if (size <= SIZE_MAX / 2 &&
        shdi_buffer_reserve(&recorder->buffer, &recorder->allocator, HEAD_SIZE + size + SEAL_SIZE))
        return SHD_OK;
    return FAIL(&recorder->error, SHD_OUT_OF_MEMORY, "the recorder is out of memory");
}

/* Writes after what the body has. */
static struct writer body_writer(const shd_recorder *recorder) {
    return (struct writer){.data = recorder->buffer.data + HEAD_SIZE,
                           .capacity = recorder->buffer.capacity - HEAD_SIZE - SEAL_SIZE,
                           .size = recorder->body_size};
}

static shd_status add_bytes(shd_recorder *recorder, const void *bytes, size_t size) {
    TRY(reserve_body(recorder, (uint64_t)recorder->body_size + MIN(size, SIZE_MAX / 2)));
    struct writer writer = body_writer(recorder);
    write_bytes(&writer, bytes, size);
    recorder->body_size = writer.size;
    return SHD_OK;
}

static shd_status add_command(shd_recorder *recorder, const struct command *command) {
    struct writer writer = body_writer(recorder);
    shdi_command_encode(command, &writer);
    if (writer.size > writer.capacity) {
        TRY(reserve_body(recorder, writer.size + FULL_PART));
        writer = body_writer(recorder);
        shdi_command_encode(command, &writer);
    }
    recorder->body_size = writer.size;
    return SHD_OK;
}

static shd_status add_hash(shd_recorder *recorder) {
    unsigned char entry[1 + sizeof(uint64_t)] = {HASH_ENTRY};
    uint64_t hash;
    TRY(shd_state_hash(recorder->world, &hash));
    memcpy(entry + 1, &hash, sizeof hash);
    return add_bytes(recorder, entry, sizeof entry);
}

static shd_status add_snapshot(shd_recorder *recorder) {
    size_t size;
    TRY(shd_snapshot_save(recorder->world, NULL, 0, &size));
    TRY(reserve_body(recorder, (uint64_t)recorder->body_size + size));
    unsigned char *end = body_writer(recorder).data + recorder->body_size;
    recorder->body_size += size;
    return shd_snapshot_save(recorder->world, end, size, &size);
}

static shd_status write_out(shd_recorder *recorder, const void *bytes, size_t size) {
    if (!recorder->write(bytes, size, recorder->user))
        return FAIL(&recorder->error, SHD_IO, "writing the recording failed after %llu bytes",
                    (unsigned long long)recorder->written);
    recorder->written += size;
    return SHD_OK;
}

/* Hands the gathered body to the host as one part, in one write. */
static shd_status write_part(shd_recorder *recorder, enum part_kind kind, uint64_t shortcut) {
    struct part_head head = recorder->head;
    size_t size = recorder->body_size;
    head.kind = (uint8_t)kind, head.size = size, head.shortcut = shortcut;
    shdi_head_sign(&head, recorder->written);
    unsigned char *part = memcpy(recorder->buffer.data, &head, HEAD_SIZE);
    uint64_t seal = shdi_seal(&head, part + HEAD_SIZE);
    memcpy(part + HEAD_SIZE + size, &seal, SEAL_SIZE);
    recorder->body_size = 0, recorder->written_time = head.time;
    return write_out(recorder, part, HEAD_SIZE + size + SEAL_SIZE);
}

/* The body is empty. */
static shd_status write_note(shd_recorder *recorder, const char *key, const void *bytes,
                             size_t size) {
    TRY(add_bytes(recorder, key, strlen(key) + 1));
    TRY(add_bytes(recorder, bytes, size));
    uint64_t offset = recorder->written;
    TRY(write_part(recorder, PART_NOTE, shd_name_id(key)));
    recorder->head.note = offset;
    return SHD_OK;
}

static shd_status write_camera_log(shd_recorder *recorder) {
    struct camera_log *log = &recorder->cameras;
    if (log->size) TRY(write_note(recorder, CAMERA_LOG_KEY, log->entries.data, log->size));
    log->size = 0;
    return SHD_OK;
}

static shd_status write_commands(shd_recorder *recorder) {
    if (recorder->body_size) TRY(write_part(recorder, PART_COMMANDS, 0));
    return write_camera_log(recorder);
}

static shd_status log_cameras(shd_recorder *recorder) {
    recorder->cameras_changed = false;
    if (!shdi_log_cameras(&recorder->cameras, recorder->world, recorder->head.time)) return SHD_OK;
    return FAIL(&recorder->error, SHD_OUT_OF_MEMORY, "the recorder is out of memory");
}

static shd_world_info world_info(shd_world *world) {
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    shd_world_get_info(world, &info);
    return info;
}

static void add_definition(void *user, const struct command *command) {
    shd_recorder *recorder = user;
    if (!recorder->status) recorder->status = add_command(recorder, command);
}

static shd_status write_definitions(shd_recorder *recorder) {
    shd_space space = world_info(recorder->world).space;
    TRY(add_bytes(recorder, &space, sizeof space));
    shdi_each_definition(recorder->world, add_definition, recorder);
    TRY(recorder->status);
    recorder->definitions = recorder->written;
    return write_part(recorder, PART_DEFINITIONS, 0);
}

static void use_slots(shd_recorder *recorder, uint32_t slots) {
    recorder->head.slots = MAX(recorder->head.slots, slots);
}

/* Borrows the body, which is empty. */
static shd_status use_slots_of_all(shd_recorder *recorder) {
    size_t count = world_info(recorder->world).camera_count;
    TRY(reserve_body(recorder, count * sizeof(shd_camera)));
    shd_camera *cameras = (shd_camera *)body_writer(recorder).data;
    TRY(shd_camera_list(recorder->world, cameras, count, &count));
    if (count) use_slots(recorder, cameras[count - 1].slot + 1);
    return SHD_OK;
}

/* Numbers the snapshot that is about to be written, and returns its shortcut. */
static uint64_t index_snapshot(shd_recorder *recorder) {
    uint64_t number = recorder->snapshots++, target = number & (number - 1);
    if (!number) return recorder->first_snapshot = recorder->written, 0;
    recorder->snapshot_by_bit[lowest_bit(number)] = recorder->written;
    return target ? recorder->snapshot_by_bit[lowest_bit(target)] : recorder->first_snapshot;
}

/* `gained` is how far the recording's clock moves with it, as a step of its own. */
static shd_status write_state(shd_recorder *recorder, enum part_kind kind, shd_time gained) {
    TRY(write_commands(recorder));
    if (!recorder->definitions) TRY(write_definitions(recorder));
    TRY(use_slots_of_all(recorder));
    TRY(log_cameras(recorder));
    TRY(add_bytes(recorder, &recorder->definitions, sizeof recorder->definitions));
    TRY(add_snapshot(recorder));
    recorder->head.time += gained, recorder->head.steps += gained > 0;
    uint64_t offset = recorder->written;
    TRY(write_part(recorder, kind, index_snapshot(recorder)));
    recorder->head.snapshot = offset;
    recorder->snapshot_time = recorder->head.time;
    recorder->world_clock = world_info(recorder->world).time;
    recorder->behind = 0;
    return write_camera_log(recorder);
}

static shd_status record_step(shd_recorder *recorder, shd_time length) {
    struct part_head *head = &recorder->head;
    if (recorder->cameras_changed) TRY(log_cameras(recorder));
    head->time += length, head->steps++, recorder->world_clock += length;
    if (recorder->hash_every && head->steps % recorder->hash_every == 0) TRY(add_hash(recorder));
    if (recorder->snapshot_every &&
        head->time - recorder->snapshot_time >= recorder->snapshot_every)
        return write_state(recorder, PART_SNAPSHOT, 0);
    bool due = head->time - recorder->written_time >= recorder->flush_every;
    return due ? write_commands(recorder) : SHD_OK;
}

/* The steps that a rollback repeats were shown once already. Only where they lead is recorded. */
static shd_status catch_up(shd_recorder *recorder, shd_time length) {
    recorder->behind -= length;
    return recorder->behind > 0 ? SHD_OK : write_state(recorder, PART_CUT, -recorder->behind);
}

static shd_status record(shd_recorder *recorder, const struct command *command) {
    const struct step_args *step = command->kind == COMMAND_STEP ? command->args : NULL;
    if (is_definition(command->kind)) recorder->definitions = 0;
    if (recorder->behind) return step ? catch_up(recorder, step->time) : SHD_OK;
    TRY(add_command(recorder, command));
    /* A camera takes the lowest free slot, so one that takes a new slot leaves none free. */
    if (command->kind == COMMAND_ADD_CAMERAS)
        use_slots(recorder, world_info(recorder->world).camera_count);
    if (command->kind == COMMAND_ADD_CAMERAS || command->kind == COMMAND_REMOVE_CAMERAS)
        recorder->cameras_changed = true;
    if (step) TRY(record_step(recorder, step->time));
    return recorder->body_size >= FULL_PART ? write_commands(recorder) : SHD_OK;
}

static void let_go(shd_recorder *recorder) {
    if (recorder->world) *shdi_observer(recorder->world) = (struct observer){0};
    recorder->world = NULL;
}

/* A failure ends the recording, since anything written after it would follow a gap. */
static shd_status stop_on_failure(shd_recorder *recorder, shd_status status) {
    if (status) recorder->status = status, let_go(recorder);
    return status;
}

static void on_accepted(void *user, const struct command *command) {
    stop_on_failure(user, record(user, command));
}

static void on_restored(void *user) {
    shd_recorder *recorder = user;
    recorder->behind = recorder->world_clock - world_info(recorder->world).time;
    if (recorder->behind <= 0 || recorder->behind > recorder->longest_rollback)
        stop_on_failure(recorder, write_state(recorder, PART_CUT, 0));
}

static void on_destroyed(void *user) { shd_recorder_finish(user); }

static shd_status write_beginning(shd_recorder *recorder) {
    struct preamble preamble = shdi_preamble();
    TRY(reserve_body(recorder, FULL_PART));
    TRY(write_out(recorder, &preamble, sizeof preamble));
    return write_state(recorder, PART_SNAPSHOT, 0);
}

shd_status shd_recorder_create(shd_world *world, const shd_recorder_def *def, shd_write_fn write,
                               void *user, shd_recorder **recorder) {
    if (recorder) *recorder = NULL;
    if (!world) return SHD_INVALID;
    struct error *error = shdi_error(world);
    if (!write || !recorder)
        return FAIL(error, SHD_INVALID, "%s: is NULL", write ? "recorder" : "write");
    if (shdi_observer(world)->accepted)
        return FAIL(error, SHD_LIMIT, "the world is being recorded; the limit is 1 recorder");
    TRY(shdi_def_check(&recorder_type, def, error));
    shd_recorder_def settings;
    shdi_def_load(&recorder_type, def, &settings);

    struct allocator allocator = *shdi_allocator(world);
    shd_recorder *made = shdi_allocate(&allocator, sizeof *made);
    if (!made) return FAIL(error, SHD_OUT_OF_MEMORY, "the recorder is out of memory");
    made->allocator = allocator, made->world = world;
    made->cameras.allocator = &made->allocator;
    made->write = write, made->user = user;
    made->hash_every = settings.hash_every;
    made->snapshot_every = shd_time_from_seconds(settings.snapshot_every);
    made->flush_every = shd_time_from_seconds(settings.flush_every);
    made->longest_rollback = shd_time_from_seconds(settings.longest_rollback);

    shd_status status = stop_on_failure(made, write_beginning(made));
    if (status) return *error = made->error, shd_recorder_destroy(made), status;
    *shdi_observer(world) = (struct observer){on_accepted, on_restored, on_destroyed, made};
    *recorder = made;
    return SHD_OK;
}

shd_recorder *shd_recorder_of(shd_world *world) {
    return world && shdi_observer(world)->accepted == on_accepted ? shdi_observer(world)->user
                                                                  : NULL;
}

shd_status shd_recorder_add_note(shd_recorder *recorder, const char *key, const void *bytes,
                                 size_t size) {
    if (!recorder) return SHD_INVALID;
    TRY(recorder->status);
    struct error *error = &recorder->error;
    if (!recorder->world) return FAIL(error, SHD_STALE, "the recording is finished");
    if (!key || !*key) return FAIL(error, SHD_INVALID, "key: is missing or empty");
    if (strlen(key) > SHD_MAX_NAME)
        return FAIL(error, SHD_LIMIT, "key: is longer than the limit of %d bytes", SHD_MAX_NAME);
    if (!bytes && size) return FAIL(error, SHD_INVALID, "bytes: is NULL, but its size is not 0");
    if (!strcmp(key, CAMERA_LOG_KEY))
        return FAIL(error, SHD_INVALID, "key: \"%s\" is the recorder's own", key);
    TRY(shd_recorder_flush(recorder));
    return stop_on_failure(recorder, write_note(recorder, key, bytes, size));
}

shd_status shd_recorder_name_camera(shd_recorder *recorder, shd_camera camera, const char *name) {
    if (!recorder) return SHD_INVALID;
    TRY(recorder->status);
    struct error *error = &recorder->error;
    if (!recorder->world) return FAIL(error, SHD_STALE, "the recording is finished");
    if (!camera.generation) return FAIL(error, SHD_STALE, "camera: is null");
    if (!name || !*name) return FAIL(error, SHD_INVALID, "name: is missing or empty");
    if (strlen(name) > SHD_MAX_CAMERA_NAME)
        return FAIL(error, SHD_LIMIT, "name: is longer than the limit of %d bytes",
                    SHD_MAX_CAMERA_NAME);
    if (!shdi_log_name(&recorder->cameras, camera, name)) return SHD_OK;
    return stop_on_failure(recorder,
                           FAIL(error, SHD_OUT_OF_MEMORY, "the recorder is out of memory"));
}

shd_status shd_recorder_flush(shd_recorder *recorder) {
    if (!recorder) return SHD_INVALID;
    if (!recorder->world) return recorder->status;
    if (recorder->cameras_changed && !recorder->behind)
        TRY(stop_on_failure(recorder, log_cameras(recorder)));
    return stop_on_failure(recorder, write_commands(recorder));
}

shd_status shd_recorder_finish(shd_recorder *recorder) {
    TRY(shd_recorder_flush(recorder));
    if (!recorder->world) return SHD_OK;
    let_go(recorder);
    return stop_on_failure(recorder, write_part(recorder, PART_END, 0));
}

void shd_recorder_destroy(shd_recorder *recorder) {
    if (!recorder) return;
    shd_recorder_finish(recorder);
    shdi_camera_log_release(&recorder->cameras);
    struct allocator allocator = recorder->allocator;
    shdi_buffer_release(&recorder->buffer, &allocator);
    shdi_release(&allocator, recorder, sizeof *recorder);
}

shd_status shd_recorder_get_info(const shd_recorder *recorder, shd_recorder_info *info) {
    if (!recorder) return SHD_INVALID;
    shd_recorder_info whole = {0, recorder->status, recorder->head.time, recorder->head.steps,
                               recorder->written};
    return shdi_def_hand_out(info, &whole, sizeof whole) ? SHD_OK : SHD_INVALID;
}

const char *shd_recorder_error(const shd_recorder *recorder) {
    return recorder ? recorder->error.text : "the recorder is NULL";
}
