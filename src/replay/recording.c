/* Turns what a world is told into entries, and gathers those into one part at a time. */
#include "replay/recorder.h"
#include "replay/world_bytes.h"
#include "shudder/snapshot.h"
#include "world/observe.h"

/* A part is written once it is this long, which bounds the memory at both ends. */
enum { FULL_PART = 32 << 10 };

/* Hashing the whole state costs more than a step does, so most hashes are of the poses alone. */
#define STATE_HASH_EVERY ((shd_time)SHD_SECOND)

/* Hands on the gathered body as one part. */
static shd_status finish_part(shd_recorder *recorder, enum part_kind kind, uint64_t shortcut) {
    struct buffer *part = &recorder->part;
    TRY(shdi_buffer_reserve(part, SEAL_SIZE));
    struct part_head head = recorder->head;
    head.kind = (uint8_t)kind;
    head.size = part->size - HEAD_SIZE;
    head.shortcut = shortcut;
    part->size = HEAD_SIZE;
    recorder->written_at = head.time;
    if (recorder->ring.length)
        TRY(shdi_ring_add(&recorder->ring, &head, part->data + HEAD_SIZE, &recorder->cameras));
    if (!recorder->file.write) return SHD_OK;
    return shdi_write_part(&recorder->file, head, part->data, &recorder->error);
}

static shd_status write_note(shd_recorder *recorder, const char *key, const void *bytes,
                             size_t size) {
    TRY(shdi_append(&recorder->part, key, strlen(key) + 1));
    TRY(shdi_append(&recorder->part, bytes, size));
    return finish_part(recorder, PART_NOTE, shd_name_id(key));
}

/* Writes the entries that have gathered, and then the log of cameras. */
static shd_status write_entries(shd_recorder *recorder) {
    struct buffer *log = &recorder->cameras.entries;
    if (recorder->part.size > HEAD_SIZE) TRY(finish_part(recorder, PART_COMMANDS, 0));
    if (log->size) TRY(write_note(recorder, CAMERA_LOG_KEY, log->data, log->size));
    log->size = 0;
    return SHD_OK;
}

static shd_status log_cameras(shd_recorder *recorder) {
    if (!recorder->cameras_changed) return SHD_OK;
    recorder->cameras_changed = false;
    return shdi_log_cameras(&recorder->cameras, recorder->world, recorder->head.time);
}

static void encode_world(const void *world, struct writer *writer) {
    shd_world_info info = shdi_world_info((shd_world *)world);
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    def.space = info.space;
    def.fov_axis = info.fov_axis;
    def.aspect = info.aspect;
    shdi_def_encode(&shdi_world_type, &def, writer);
}

struct defining {
    struct buffer *part;
    shd_status status;
};

static void add_definition(void *user, const struct command *command) {
    struct defining *defining = user;
    if (defining->status) return;
    defining->status = shdi_append_command(defining->part, NULL, 0, command);
}

static shd_status write_definitions(shd_recorder *recorder) {
    struct defining defining = {&recorder->part, SHD_OK};
    TRY(shdi_append_encoded(&recorder->part, encode_world, recorder->world));
    shdi_each_definition(recorder->world, add_definition, &defining);
    TRY(defining.status);
    recorder->definitions_changed = false;
    return finish_part(recorder, PART_DEFINITIONS, 0);
}

static void use_slots(shd_recorder *recorder, uint32_t slots) {
    recorder->head.slots = MAX(recorder->head.slots, slots);
}

/* No entries are waiting. */
static shd_status write_state(shd_recorder *recorder, enum part_kind kind, uint64_t shortcut) {
    if (recorder->definitions_changed) TRY(write_definitions(recorder));
    shd_camera *cameras;
    size_t count;
    TRY(shdi_list_into(&recorder->scratch, recorder->world, 0, &cameras, &count));
    if (count) use_slots(recorder, cameras[count - 1].slot + 1);

    TRY(shdi_append(&recorder->part, &(uint64_t){0}, sizeof(uint64_t)));
    recorder->is_saving = true;
    shd_status status = shdi_append_snapshot(&recorder->part, recorder->world);
    recorder->is_saving = false;
    TRY(status);
    return finish_part(recorder, kind, shortcut);
}

/* Writes a state from which playing can start, so nothing after it may lean on what came before. */
static shd_status write_start(shd_recorder *recorder, enum part_kind kind) {
    TRY(write_entries(recorder));
    TRY(log_cameras(recorder));
    TRY(write_state(recorder, kind, 0));
    shdi_history_forget(&recorder->history);
    for (uint32_t i = 0; i < recorder->marks.count; i++)
        recorder->marks.items[i].precedes_start = true;
    recorder->snapshot_at = recorder->head.time;
    recorder->pace.now = recorder->pace.shown = shdi_world_info(recorder->world).time;
    return write_entries(recorder);
}

shd_status shdi_record_beginning(shd_recorder *recorder) {
    TRY(shdi_buffer_reserve(&recorder->part, FULL_PART));
    recorder->part.size = HEAD_SIZE;
    recorder->definitions_changed = recorder->cameras_changed = true;
    if (recorder->file.write) TRY(shdi_write_preamble(&recorder->file, &recorder->error));
    return write_start(recorder, PART_SNAPSHOT);
}

static shd_status add_hashes(shd_recorder *recorder) {
    uint32_t poses;
    TRY(shdi_pose_hash(recorder->world, &recorder->scratch, &poses));
    TRY(shdi_append_entry(&recorder->part, ENTRY_POSE_HASH, poses, 0));
    if (recorder->head.time - recorder->state_hashed_at < STATE_HASH_EVERY) return SHD_OK;
    recorder->state_hashed_at = recorder->head.time;
    uint64_t state;
    TRY(shd_state_hash(recorder->world, &state));
    return shdi_append_entry(&recorder->part, ENTRY_STATE_HASH, state, 0);
}

static shd_status record_step(shd_recorder *recorder, shd_time length) {
    struct part_head *head = &recorder->head;
    TRY(shdi_append_entry(&recorder->part, ENTRY_STEP, (uint64_t)length, 0));
    shd_time gained;
    if (!pace_step(&recorder->pace, length, &gained)) return SHD_OK;
    TRY(log_cameras(recorder));
    head->time += gained;
    head->steps++;
    if (recorder->hash_every && head->steps % recorder->hash_every == 0) TRY(add_hashes(recorder));
    if (recorder->snapshot_every && head->time - recorder->snapshot_at >= recorder->snapshot_every)
        return write_start(recorder, PART_SNAPSHOT);
    bool is_due = head->time - recorder->written_at >= recorder->flush_every;
    return is_due ? write_entries(recorder) : SHD_OK;
}

static shd_status write_if_full(shd_recorder *recorder) {
    return recorder->part.size >= FULL_PART ? write_entries(recorder) : SHD_OK;
}

shd_status shdi_record_command(shd_recorder *recorder, const struct command *command) {
    if (command->kind == COMMAND_STEP) {
        TRY(record_step(recorder, ((const struct step_args *)command->args)->time));
        return write_if_full(recorder);
    }
    TRY(shdi_append_command(&recorder->part, &recorder->history, recorder->pace.now, command));
    if (is_definition(command->kind)) recorder->definitions_changed = true;
    if (command->kind == COMMAND_ADD_CAMERAS || command->kind == COMMAND_REMOVE_CAMERAS)
        recorder->cameras_changed = true;
    /* A camera takes the lowest free slot, so one that takes a new slot leaves none free. */
    if (command->kind == COMMAND_ADD_CAMERAS)
        use_slots(recorder, shdi_world_info(recorder->world).camera_count);
    return write_if_full(recorder);
}

shd_status shdi_record_save(shd_recorder *recorder, uint64_t checksum) {
    if (recorder->is_saving || !recorder->longest_rollback) return SHD_OK;
    struct marks *marks = &recorder->marks;
    uint32_t known = shdi_find_mark(marks, checksum);
    if (known != NO_MARK && !marks->items[known].precedes_start &&
        !marks->items[known].is_abandoned)
        return SHD_OK;
    shd_time oldest = recorder->pace.shown - recorder->longest_rollback;
    uint32_t mark = shdi_take_mark(marks, checksum, recorder->pace.now, oldest);
    TRY(shdi_append_entry(&recorder->part, ENTRY_SAVE, mark, 0));
    return write_if_full(recorder);
}

shd_status shdi_record_restore(shd_recorder *recorder, uint64_t checksum, uint32_t flags) {
    struct marks *marks = &recorder->marks;
    shd_time now = shdi_world_info(recorder->world).time;
    shd_time back = recorder->pace.shown - now;
    uint32_t mark = shdi_find_mark(marks, checksum);
    recorder->cameras_changed = true;
    if (back < 0 || back > recorder->longest_rollback || (!back && mark == NO_MARK)) {
        marks->count = 0;
        return write_start(recorder, PART_CUT);
    }
    recorder->pace.now = now;
    shdi_abandon_marks_after(marks, now);
    shdi_history_deepen(&recorder->history);
    if (mark == NO_MARK || marks->items[mark].precedes_start) {
        TRY(write_entries(recorder));
        return write_state(recorder, PART_ROLLBACK, (uint64_t)flags << 32 | mark);
    }
    TRY(shdi_append_entry(&recorder->part, ENTRY_ROLLBACK, mark, flags));
    return write_if_full(recorder);
}

shd_status shdi_record_waiting(shd_recorder *recorder) {
    if (recorder->pace.now == recorder->pace.shown) TRY(log_cameras(recorder));
    return write_entries(recorder);
}

shd_status shdi_record_note(shd_recorder *recorder, const char *key, const void *bytes,
                            size_t size) {
    TRY(shdi_record_waiting(recorder));
    return write_note(recorder, key, bytes, size);
}

shd_status shdi_record_end(shd_recorder *recorder) {
    TRY(shdi_record_waiting(recorder));
    return finish_part(recorder, PART_END, 0);
}
