#include "replay/entries.h"

#include "replay/plain.h"

shd_status shdi_append_command(struct buffer *out, struct history *history, shd_time now,
                               const struct command *command) {
    struct stream *stream = NULL;
    if (history) TRY(shdi_choose_stream(history, command, &stream));
    TRY(shdi_append_varint(out, ENTRY_COMMAND + 2u * command->kind + (stream != NULL)));
    size_t start = out->size;
    TRY(stream ? shdi_predicted_encode(history, stream, now, command, out)
               : shdi_append_encoded(out, shdi_plain_encode, command));
    return shdi_prefix_length(out, start);
}

static size_t hash_size(enum entry_kind kind) { return kind == ENTRY_STATE_HASH ? 8 : 4; }

shd_status shdi_append_entry(struct buffer *out, enum entry_kind kind, uint64_t number,
                             uint32_t flags) {
    TRY(shdi_append_varint(out, kind));
    if (kind <= ENTRY_POSE_HASH) return shdi_append(out, &number, hash_size(kind));
    TRY(shdi_append_varint(out, number));
    return kind == ENTRY_ROLLBACK ? shdi_append_varint(out, flags) : SHD_OK;
}

static shd_status read_command(struct reader *entries, const struct decoding *decoding,
                               uint64_t code, struct command *command) {
    struct reader body = read_prefixed(entries);
    if (body.failed || code / 2 >= COMMAND_KINDS || code / 2 == COMMAND_STEP) return SHD_DAMAGED;
    command->kind = (enum command_kind)(code / 2);
    bool is_predicted = code % 2;
    if (!decoding->history && (is_predicted || !links_cameras(command->kind))) return SHD_OK;
    if (is_predicted)
        return shdi_predicted_decode(decoding->history, decoding->now, &body, decoding->arena,
                                     decoding->only, command);
    TRY(shdi_plain_decode(&body, decoding->arena, decoding->only, command));
    return body.left ? SHD_DAMAGED : SHD_OK;
}

shd_status shdi_read_entry(struct reader *entries, const struct decoding *decoding,
                           struct entry_read *entry) {
    uint64_t code = shdi_read_varint(entries);
    *entry = (struct entry_read){.kind = (enum entry_kind)MIN(code, ENTRY_COMMAND)};
    switch (entry->kind) {
    case ENTRY_COMMAND:
        return read_command(entries, decoding, code - ENTRY_COMMAND, &entry->command);
    case ENTRY_STATE_HASH:
    case ENTRY_POSE_HASH: read_bytes(entries, &entry->number, hash_size(entry->kind)); break;
    case ENTRY_STEP:
    case ENTRY_SAVE: entry->number = shdi_read_varint(entries); break;
    case ENTRY_ROLLBACK:
        entry->number = shdi_read_varint(entries);
        entry->flags = (uint32_t)shdi_read_varint(entries);
        break;
    default: return SHD_DAMAGED;
    }
    return entries->failed ? SHD_DAMAGED : SHD_OK;
}

shd_status shdi_read_world(struct reader *body, struct arena *arena, shd_world_def *world) {
    return shdi_def_decode(&shdi_world_type, body, arena, world);
}
