#include "replay/predicted.h"

#include "replay/plain.h"

/* The tracks of the page in hand. */
struct tracks {
    const struct record_layout *layout;
    uint64_t now; /* the world's time plus 1, so that a row of zeros is from before any time */
    uint32_t depth;
    size_t row_words, rows_offset, track_size;
    unsigned char *bytes;
    uint64_t (*moves)[3]; /* by slot in the page */
};

static struct tracks tracks_of(const struct history *history, const struct stream *stream,
                               shd_time now) {
    struct tracks tracks = {.layout = &stream->layout, .now = (uint64_t)now + 1};
    size_t models_size = stream->layout.count * sizeof(struct number_model);
    tracks.depth = history->is_deep ? DEEP : SHALLOW;
    tracks.row_words = 1 + (stream->layout.size + 7) / 8;
    tracks.rows_offset = sizeof(struct track) + (models_size + 7) / 8 * 8;
    tracks.track_size = tracks.rows_offset + tracks.depth * tracks.row_words * sizeof(uint64_t);
    return tracks;
}

static shd_status turn_to_page(struct history *history, struct stream *stream, uint32_t slot,
                               struct tracks *tracks) {
    tracks->bytes = shdi_page_of(history, stream, slot, PAGE_SLOTS * tracks->track_size);
    tracks->moves =
        shdi_page_of(history, &history->moves, slot, PAGE_SLOTS * sizeof *tracks->moves);
    return tracks->bytes && tracks->moves ? SHD_OK : SHD_OUT_OF_MEMORY;
}

/* All that predicts one record. */
struct past {
    struct track *track;
    struct number_model *models;
    const unsigned char *latest, *earlier, *earliest; /* the camera's last three records */
    const unsigned char *expected;
    unsigned char *record; /* where this one is to be kept */
    uint64_t *moves;
};

static inline uint64_t *row_of(const struct tracks *tracks, struct track *track, uint32_t row) {
    uint64_t *rows = (uint64_t *)((unsigned char *)track + tracks->rows_offset);
    return rows + (row & (tracks->depth - 1)) * tracks->row_words;
}

static inline unsigned char *record_in(uint64_t *row) { return (unsigned char *)(row + 1); }

/* Moves a camera's track to a row for the present time. After a rollback that is the row which the
 * same step filled before, and the record is expected to be as it was then. Otherwise it is a new
 * row, and the record is expected to be as the last one was. */
static inline struct past advance_track(const struct tracks *tracks, uint32_t slot) {
    struct track *track = (struct track *)(tracks->bytes + slot % PAGE_SLOTS * tracks->track_size);
    uint32_t latest = track->latest;
    for (uint32_t back = 0; back < tracks->depth; back++) {
        if (*row_of(tracks, track, latest) < tracks->now) break;
        latest--;
    }
    track->latest = latest + 1;
    uint64_t *row = row_of(tracks, track, latest + 1);
    struct past past = {.track = track,
                        .models = (struct number_model *)(track + 1),
                        .latest = record_in(row_of(tracks, track, latest)),
                        .earlier = record_in(row_of(tracks, track, latest - 1)),
                        .earliest = record_in(row_of(tracks, track, latest - 2)),
                        .record = record_in(row),
                        .moves = tracks->moves[slot % PAGE_SLOTS]};
    past.expected = *row == tracks->now ? past.record : past.latest;
    *row = tracks->now;
    return past;
}

static inline uint64_t load_number(const unsigned char *at, bool is_wide) {
    uint64_t wide;
    uint32_t narrow;
    if (is_wide) return *(uint64_t *)memcpy(&wide, at, sizeof wide);
    return *(uint32_t *)memcpy(&narrow, at, sizeof narrow);
}

/* A bit for each number in which two records differ. */
static inline uint64_t differences(const struct record_layout *layout, const unsigned char *a,
                                   const unsigned char *b) {
    uint64_t mask = 0;
    for (uint32_t n = layout->count; n-- > layout->wide_count;) {
        size_t at = layout->offsets[n];
        mask = 2 * mask + (load_number(a + at, false) != load_number(b + at, false));
    }
    for (uint32_t n = layout->wide_count; n-- > 0;) {
        size_t at = layout->offsets[n];
        mask = 2 * mask + (load_number(a + at, true) != load_number(b + at, true));
    }
    return mask;
}

static inline struct predictions predict_at(const struct past *past, size_t at, bool is_wide,
                                            uint64_t twin) {
    return predict(load_number(past->latest + at, is_wide),
                   load_number(past->earlier + at, is_wide),
                   load_number(past->earliest + at, is_wide), twin);
}

/* Where the twin of a wide number is kept. One that is no part of a position has `none`. */
static inline uint64_t *twin_of(const struct record_layout *layout, const struct past *past,
                                uint64_t number, uint64_t *none) {
    uint64_t axis = number - layout->position;
    return axis < 3 ? &past->moves[axis] : none;
}

/* A record is a 0 if it is as expected. Otherwise it is a 1, then which numbers differ from the
 * last record's, and then the change in each of those. */
static inline void put_record(struct bit_writer *writer, const struct tracks *tracks, uint32_t slot,
                              const unsigned char *record) {
    const struct record_layout *layout = tracks->layout;
    struct past past = advance_track(tracks, slot);
    uint64_t changed = differences(layout, record, past.latest);
    bool is_expected =
        !(past.expected == past.latest ? changed : differences(layout, record, past.expected));
    memcpy(past.record, record, layout->size);
    if (is_expected) {
        put_bits(writer, 0, 1);
        return;
    }
    put_bits(writer, changed == past.track->changed ? 1 : 3, 2);
    if (changed != past.track->changed) put_bits(writer, changed, layout->count);
    past.track->changed = changed;

    uint64_t wide = low_bits(changed, layout->wide_count);
    FOR_EACH_BIT (n, wide) {
        size_t at = layout->offsets[n];
        uint64_t *twin = twin_of(layout, &past, n, &(uint64_t){0});
        struct predictions predictions = predict_at(&past, at, true, *twin);
        *twin = load_number(record + at, true) - load_number(past.latest + at, true);
        put_change(writer, &past.models[n], true, &predictions, *twin);
    }
    FOR_EACH_BIT (n, changed ^ wide) {
        size_t at = layout->offsets[n];
        struct predictions predictions = predict_at(&past, at, false, 0);
        uint64_t change = load_number(record + at, false) - load_number(past.latest + at, false);
        put_change(writer, &past.models[n], false, &predictions, change);
    }
}

/* Returns the record where its track keeps it. */
static inline const void *get_record(struct bit_reader *reader, const struct tracks *tracks,
                                     uint32_t slot) {
    const struct record_layout *layout = tracks->layout;
    struct past past = advance_track(tracks, slot);
    bool is_expected = !get_bits(reader, 1);
    memmove(past.record, is_expected ? past.expected : past.latest, layout->size);
    if (is_expected) return past.record;
    if (get_bits(reader, 1)) past.track->changed = get_bits(reader, layout->count);

    uint64_t changed = past.track->changed, wide = low_bits(changed, layout->wide_count);
    FOR_EACH_BIT (n, wide) {
        size_t at = layout->offsets[n];
        uint64_t *twin = twin_of(layout, &past, n, &(uint64_t){0});
        struct predictions predictions = predict_at(&past, at, true, *twin);
        *twin = get_change(reader, &past.models[n], true, &predictions);
        uint64_t number = load_number(past.latest + at, true) + *twin;
        memcpy(past.record + at, &number, sizeof number);
    }
    FOR_EACH_BIT (n, changed ^ wide) {
        size_t at = layout->offsets[n];
        struct predictions predictions = predict_at(&past, at, false, 0);
        uint64_t change = get_change(reader, &past.models[n], false, &predictions);
        uint32_t number = (uint32_t)(load_number(past.latest + at, false) + change);
        memcpy(past.record + at, &number, sizeof number);
    }
    return past.record;
}

/* How many cameras from the first lie in its page, up to a page's worth. Their records make one
 * block, which a player that needs none of the page can pass over. */
static size_t block_length(const shd_camera *cameras, size_t count) {
    size_t length = 1;
    while (length < MIN(count, PAGE_SLOTS) &&
           cameras[length].slot / PAGE_SLOTS == cameras->slot / PAGE_SLOTS)
        length++;
    return length;
}

static bool is_broadcast(const struct command *command, size_t record_size) {
    if (command->count < 2) return false;
    for (size_t i = 1; command->stride && i < command->count; i++)
        if (memcmp(record_of(command, i), command->records, record_size) != 0) return false;
    return true;
}

/* A batch that comes only once has nothing to be predicted from, so the first one stays plain. */
shd_status shdi_choose_stream(struct history *history, const struct command *command,
                              struct stream **stream) {
    const struct command_type *type = &shdi_command_types[command->kind];
    *stream = NULL;
    if (!type->takes_cameras || !type->record || type->record->sized || !command->count ||
        is_broadcast(command, type->record->size))
        return SHD_OK;
    struct stream *found = shdi_stream_of(history, command);
    if (!found) return SHD_OUT_OF_MEMORY;
    if (found->era != history->era) {
        found->era = history->era;
        found->cameras.count = 0;
    } else if (found->layout.count) {
        *stream = found;
    }
    return SHD_OK;
}

static void encode_args(const void *subject, struct writer *writer) {
    const struct command *command = subject;
    const struct def_type *type = shdi_command_types[command->kind].args;
    if (type) shdi_def_encode(type, command->args, writer);
}

static void encode_camera_list(const void *subject, struct writer *writer) {
    const struct command *command = subject;
    shdi_write_varint(writer, command->count);
    shdi_cameras_encode(command->cameras, command->count, writer);
}

/* A count of 0 stands for the cameras of the stream's last batch. */
static shd_status put_cameras(struct history *history, struct stream *stream,
                              const struct command *command, struct buffer *out) {
    size_t size = command->count * sizeof *command->cameras;
    if (stream->cameras.count == command->count &&
        !memcmp(stream->cameras.items, command->cameras, size))
        return shdi_append_varint(out, 0);
    if (!LIST_RESERVE(history->allocator, stream->cameras, command->count))
        return SHD_OUT_OF_MEMORY;
    memcpy(stream->cameras.items, command->cameras, size);
    stream->cameras.count = (uint32_t)command->count;
    return shdi_append_encoded(out, encode_camera_list, command);
}

static shd_status get_cameras(struct history *history, struct stream *stream,
                              struct reader *reader) {
    uint64_t count = shdi_read_varint(reader);
    if (!count) return stream->era == history->era ? SHD_OK : SHD_DAMAGED;
    if (count > LARGEST_BATCH) return SHD_DAMAGED;
    if (!LIST_RESERVE(history->allocator, stream->cameras, (size_t)count)) return SHD_OUT_OF_MEMORY;
    stream->era = history->era;
    stream->cameras.count = (uint32_t)count;
    return shdi_cameras_decode(reader, stream->cameras.items, (size_t)count) ? SHD_OK : SHD_DAMAGED;
}

/* The zeros at a block's end are left out, so one that is all as expected has no bytes. */
static shd_status put_block(const struct tracks *tracks, const struct command *command,
                            size_t first, size_t end, struct buffer *out) {
    size_t most_bits = 2 + tracks->layout->count * (size_t)(1 + MOST_BITS_A_NUMBER);
    TRY(shdi_buffer_reserve(out, (end - first) * most_bits / 8 + 1 + sizeof(uint64_t)));
    size_t start = out->size;
    struct bit_writer writer = {.at = out->data + start};
    for (size_t i = first; i < end; i++)
        put_record(&writer, tracks, command->cameras[i].slot, record_of(command, i));
    out->size = (size_t)(writer.at - out->data) + (writer.count > 0);
    while (out->size > start && !out->data[out->size - 1]) out->size--;
    return end < command->count ? shdi_prefix_length(out, start) : SHD_OK;
}

shd_status shdi_predicted_encode(struct history *history, struct stream *stream, shd_time now,
                                 const struct command *command, struct buffer *out) {
    TRY(shdi_append_encoded(out, encode_args, command));
    TRY(put_cameras(history, stream, command, out));
    struct tracks tracks = tracks_of(history, stream, now);
    for (size_t first = 0; first < command->count;) {
        size_t end = first + block_length(command->cameras + first, command->count - first);
        TRY(turn_to_page(history, stream, command->cameras[first].slot, &tracks));
        TRY(put_block(&tracks, command, first, end, out));
        first = end;
    }
    return SHD_OK;
}

static bool has_any_of_page(const struct slot_set *set, uint32_t slot) {
    uint32_t first = slot - slot % PAGE_SLOTS;
    return low_bits(set->words[first / 64] >> first % 64, PAGE_SLOTS) != 0;
}

/* Appends the block's wanted cameras and their records to those that `command` has room for. */
static void get_block(const struct tracks *tracks, struct reader block, const shd_camera *cameras,
                      size_t count, const struct slot_set *only, struct command *command) {
    struct bit_reader reader = {block.at, block.left, 0};
    for (size_t i = 0; i < count; i++) {
        const void *record = get_record(&reader, tracks, cameras[i].slot);
        if (only && !has_slot(only, cameras[i].slot)) continue;
        memcpy(strided(command->records, command->stride, command->count), record, command->stride);
        ((shd_camera *)command->cameras)[command->count++] = cameras[i];
    }
}

static shd_status make_room_for_records(const struct stream *stream, struct arena *arena,
                                        const struct slot_set *only, struct command *command) {
    size_t count = only ? 0 : stream->cameras.count;
    for (uint32_t i = 0; only && i < stream->cameras.count; i++)
        count += has_slot(only, stream->cameras.items[i].slot);
    command->stride = shdi_command_types[command->kind].record->size;
    command->cameras = take_array(arena, count, sizeof *command->cameras);
    command->records = take_array(arena, count, command->stride);
    return command->cameras && command->records ? SHD_OK : SHD_OUT_OF_MEMORY;
}

shd_status shdi_predicted_decode(struct history *history, shd_time now, struct reader *reader,
                                 struct arena *arena, const struct slot_set *only,
                                 struct command *command) {
    if (!shdi_command_types[command->kind].takes_cameras) return SHD_DAMAGED;
    TRY(shdi_args_decode(reader, arena, command));
    struct stream *stream = shdi_stream_of(history, command);
    if (!stream) return SHD_OUT_OF_MEMORY;
    if (!stream->layout.count) return SHD_DAMAGED;
    TRY(get_cameras(history, stream, reader));
    TRY(make_room_for_records(stream, arena, only, command));

    struct tracks tracks = tracks_of(history, stream, now);
    const shd_camera *cameras = stream->cameras.items;
    for (size_t left = stream->cameras.count; left;) {
        size_t length = block_length(cameras, left);
        struct reader block = length < left ? read_prefixed(reader) : *reader;
        if (block.failed || cameras->slot >= SHD_MAX_CAMERAS) return SHD_DAMAGED;
        if (!only || has_any_of_page(only, cameras->slot)) {
            TRY(turn_to_page(history, stream, cameras->slot, &tracks));
            get_block(&tracks, block, cameras, length, only, command);
        }
        cameras += length;
        left -= length;
    }
    return SHD_OK;
}
