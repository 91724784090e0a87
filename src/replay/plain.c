#include "replay/plain.h"

static bool is_counted(const struct command_type *type) {
    return type->takes_cameras || type->record;
}

/* How many cameras from the first have its generation and slots `gap` apart. */
static size_t run_length(const shd_camera *cameras, size_t count, uint32_t gap) {
    size_t length = 1;
    while (length < count && cameras[length].generation == cameras->generation &&
           cameras[length].slot - cameras[length - 1].slot == gap)
        length++;
    return length;
}

void shdi_cameras_encode(const shd_camera *cameras, size_t count, struct writer *writer) {
    while (count) {
        uint32_t gap = count > 1 ? cameras[1].slot - cameras[0].slot : 0;
        size_t length = run_length(cameras, count, gap);
        shdi_write_varint(writer, cameras->slot);
        shdi_write_varint(writer, cameras->generation);
        shdi_write_varint(writer, length);
        if (length > 1) shdi_write_varint(writer, gap);
        cameras += length;
        count -= length;
    }
}

/* Record `index` with every field of this release. Only a sized one can lack any. */
static const unsigned char *whole_record(const struct def_type *type, const struct command *command,
                                         size_t index, union any_def *room) {
    const void *record = strided(command->records, command->stride, index);
    if (!type->sized) return record;
    shdi_def_load(type, record, room);
    return room->bytes;
}

/* A bit for each field that is not the same in all records. */
static uint64_t varying_fields(const struct def_type *type, const struct command *command) {
    if (!command->records || !command->stride) return 0;
    union any_def first_room, room;
    const unsigned char *first = whole_record(type, command, 0, &first_room);
    uint64_t all = ((uint64_t)1 << type->field_count) - 1, varying = 0;
    for (size_t i = 1; i < command->count && varying != all; i++) {
        const unsigned char *record = whole_record(type, command, i, &room);
        FOR_EACH_BIT (f, all & ~varying) {
            const struct field *field = &type->fields[f];
            if (memcmp(record + field->offset, first + field->offset, plain_size(field)) != 0)
                varying |= (uint64_t)1 << f;
        }
    }
    return varying;
}

static void encode_records(const struct def_type *type, const struct command *command,
                           struct writer *writer) {
    uint64_t varying = varying_fields(type, command);
    shdi_def_encode(type, command->records, writer);
    shdi_write_varint(writer, varying);
    for (size_t i = 1; varying && i < command->count; i++) {
        union any_def room;
        const unsigned char *record = whole_record(type, command, i, &room);
        FOR_EACH_BIT (f, varying) {
            write_bytes(writer, record + type->fields[f].offset, plain_size(&type->fields[f]));
        }
    }
}

void shdi_plain_encode(const void *subject, struct writer *writer) {
    const struct command *command = subject;
    const struct command_type *type = &shdi_command_types[command->kind];
    if (type->args) shdi_def_encode(type->args, command->args, writer);
    if (is_counted(type)) shdi_write_varint(writer, command->count);
    if (type->takes_cameras) shdi_cameras_encode(command->cameras, command->count, writer);
    if (type->record && command->count) encode_records(type->record, command, writer);
}

/* The members of a stored batch that a command keeps. */
struct stored_batch {
    uint64_t stored;
    size_t count;
    shd_camera *cameras;
    uint32_t *places; /* where each was in the stored batch; NULL if all are kept */
};

/* Counts the cameras to keep, and stores them too if the batch has room for them. */
static bool read_runs(struct reader *reader, const struct slot_set *only,
                      struct stored_batch *batch) {
    batch->count = 0;
    for (uint64_t place = 0; place < batch->stored;) {
        uint64_t first = shdi_read_varint(reader);
        uint64_t generation = shdi_read_varint(reader);
        uint64_t length = shdi_read_varint(reader);
        uint64_t gap = length > 1 ? shdi_read_varint(reader) : 0;
        if (!length || length > batch->stored - place || (first | generation | gap) >> 32)
            return false;
        uint32_t slot = (uint32_t)first;
        for (uint64_t end = place + length; place < end; place++, slot += (uint32_t)gap) {
            if (only && !has_slot(only, slot)) continue;
            if (batch->places) batch->places[batch->count] = (uint32_t)place;
            if (batch->cameras)
                batch->cameras[batch->count] = (shd_camera){slot, (uint32_t)generation};
            batch->count++;
        }
    }
    return !reader->failed;
}

bool shdi_cameras_decode(struct reader *reader, shd_camera *cameras, size_t count) {
    return read_runs(reader, NULL, &(struct stored_batch){.stored = count, .cameras = cameras});
}

static shd_status decode_cameras(struct reader *reader, struct arena *arena,
                                 const struct slot_set *only, struct stored_batch *batch) {
    if (only) {
        struct reader ahead = *reader;
        if (!read_runs(&ahead, only, batch)) return SHD_DAMAGED;
        batch->places = take_array(arena, batch->count, sizeof *batch->places);
        if (!batch->places) return SHD_OUT_OF_MEMORY;
    }
    batch->cameras = take_array(arena, batch->count, sizeof *batch->cameras);
    if (!batch->cameras) return SHD_OUT_OF_MEMORY;
    return read_runs(reader, only, batch) ? SHD_OK : SHD_DAMAGED;
}

static shd_status decode_whole(const struct def_type *type, struct reader *reader,
                               struct arena *arena, const void **def) {
    void *whole = shdi_arena_take(arena, type->size);
    *def = whole;
    return whole ? shdi_def_decode(type, reader, arena, whole) : SHD_OUT_OF_MEMORY;
}

static shd_status decode_records(const struct def_type *type, struct reader *reader,
                                 struct arena *arena, const struct stored_batch *batch,
                                 struct command *command) {
    TRY(decode_whole(type, reader, arena, &command->records));
    uint64_t varying = shdi_read_varint(reader);
    if (varying >> type->field_count) return SHD_DAMAGED;
    if (!varying) return SHD_OK;

    size_t row_size = 0;
    FOR_EACH_BIT (f, varying) {
        row_size += plain_size(&type->fields[f]);
    }
    const unsigned char *rows = read_in_place(reader, (batch->stored - 1) * row_size);
    if (!rows) return SHD_DAMAGED;
    unsigned char *records = take_array(arena, batch->count, type->size);
    if (!records) return SHD_OUT_OF_MEMORY;
    for (size_t i = 0; i < batch->count; i++) {
        unsigned char *record = memcpy(records + i * type->size, command->records, type->size);
        size_t place = batch->places ? batch->places[i] : i;
        if (!place) continue;
        const unsigned char *from = rows + (place - 1) * row_size;
        FOR_EACH_BIT (f, varying) {
            memcpy(record + type->fields[f].offset, from, plain_size(&type->fields[f]));
            from += plain_size(&type->fields[f]);
        }
    }
    command->records = records;
    command->stride = type->size;
    return SHD_OK;
}

shd_status shdi_args_decode(struct reader *reader, struct arena *arena, struct command *command) {
    const struct def_type *type = shdi_command_types[command->kind].args;
    return type ? decode_whole(type, reader, arena, &command->args) : SHD_OK;
}

shd_status shdi_plain_decode(struct reader *reader, struct arena *arena,
                             const struct slot_set *only, struct command *command) {
    const struct command_type *type = &shdi_command_types[command->kind];
    TRY(shdi_args_decode(reader, arena, command));
    struct stored_batch batch = {.stored = is_counted(type) ? shdi_read_varint(reader) : 0};
    if (batch.stored > LARGEST_BATCH) return SHD_DAMAGED;
    batch.count = (size_t)batch.stored;
    if (command->kind == COMMAND_REMOVE_CAMERAS) only = NULL;
    if (type->takes_cameras) TRY(decode_cameras(reader, arena, only, &batch));
    command->cameras = batch.cameras;
    command->count = batch.count;
    if (type->record && batch.stored)
        TRY(decode_records(type->record, reader, arena, &batch, command));
    return reader->failed ? SHD_DAMAGED : SHD_OK;
}
