#include "replay/archive.h"

enum { FIRST_PART = sizeof(struct preamble), SCAN_WINDOW = 4096 };

shd_status shdi_damaged(const struct archive *archive, uint64_t offset, const char *what) {
    return FAIL(archive->error, SHD_DAMAGED, "damaged at byte %llu: %s", (unsigned long long)offset,
                what);
}

static shd_status read_at(const struct archive *archive, uint64_t offset, void *bytes,
                          size_t size) {
    if (archive->read(offset, bytes, size, archive->user)) return SHD_OK;
    return FAIL(archive->error, SHD_IO, "reading the recording failed at byte %llu",
                (unsigned long long)offset);
}

/* Whether a part whose head lies before `end` does so as a whole. */
static bool is_whole(const struct part *part, uint64_t end) {
    uint64_t room = end - part->offset - HEAD_SIZE;
    return room >= SEAL_SIZE && part->head.size <= room - SEAL_SIZE;
}

shd_status shdi_read_head(const struct archive *archive, uint64_t offset, struct part *part) {
    if (offset < FIRST_PART || offset > archive->size - HEAD_SIZE)
        return shdi_damaged(archive, offset, "no part starts here");
    part->offset = offset;
    TRY(read_at(archive, offset, &part->head, HEAD_SIZE));
    if (!shdi_head_is_sound(&part->head, offset))
        return shdi_damaged(archive, offset, "the head of a part fails its checks");
    if (!is_whole(part, archive->size) || part->head.time > archive->last.head.time ||
        part->head.steps > archive->last.head.steps)
        return shdi_damaged(archive, offset, "a part goes past the end of the recording");
    return SHD_OK;
}

shd_status shdi_read_body(const struct archive *archive, const struct part *part,
                          struct buffer *buffer, struct reader *body) {
    TRY(shdi_buffer_reserve(buffer, part->head.size + SEAL_SIZE));
    size_t size = (size_t)part->head.size;
    TRY(read_at(archive, part->offset + HEAD_SIZE, buffer->data, size + SEAL_SIZE));
    uint64_t seal = shdi_seal(&part->head, buffer->data);
    if (memcmp(buffer->data + size, &seal, SEAL_SIZE) != 0)
        return shdi_damaged(archive, part->offset, "the part that starts here fails its checksum");
    buffer->data[size] = 0;
    *body = (struct reader){buffer->data, size, false};
    return SHD_OK;
}

/* A crash can leave a file longer than what reached the disk, with zeros for the rest. */
static shd_status drop_trailing_zeros(struct archive *archive) {
    unsigned char window[SCAN_WINDOW];
    while (archive->size > FIRST_PART) {
        size_t size = (size_t)MIN(archive->size - FIRST_PART, sizeof window);
        TRY(read_at(archive, archive->size - size, window, size));
        for (; size; size--) {
            if (window[size - 1]) return SHD_OK;
            archive->size--;
        }
    }
    return SHD_OK;
}

/* What a search from the end of the file has passed over. */
struct tail {
    uint64_t magic;    /* where another recording starts, or 0 */
    uint64_t cut_head; /* where a sound head starts whose part runs past the file's end, or 0 */
};

/* The last sound head that lies wholly before `end`, or SHD_NOT_FOUND. */
static shd_status find_head_before(const struct archive *archive, uint64_t end, struct part *part,
                                   struct tail *tail) {
    unsigned char window[SCAN_WINDOW];
    while (end >= FIRST_PART + HEAD_SIZE) {
        size_t size = (size_t)MIN(end - FIRST_PART, sizeof window);
        uint64_t start = end - size;
        TRY(read_at(archive, start, window, size));
        for (size_t at = size - HEAD_SIZE + 1; at--;) {
            if (!memcmp(window + at, SHD_RECORDING_MAGIC, 8)) tail->magic = start + at;
            if (window[at] != 'P') continue;
            part->offset = start + at;
            memcpy(&part->head, window + at, HEAD_SIZE);
            if (shdi_head_is_sound(&part->head, part->offset)) return SHD_OK;
        }
        end = start + HEAD_SIZE - 1;
    }
    return SHD_NOT_FOUND;
}

/* The last part before `end` whose head and body are both sound, or SHD_NOT_FOUND. */
static shd_status find_part_before(const struct archive *archive, uint64_t end,
                                   struct buffer *buffer, struct part *part, struct tail *tail) {
    for (;; end = part->offset) {
        TRY(find_head_before(archive, end, part, tail));
        if (!is_whole(part, archive->size)) tail->cut_head = part->offset;
        if (!is_whole(part, end)) continue;
        shd_status status = shdi_read_body(archive, part, buffer, &(struct reader){0});
        if (status != SHD_DAMAGED) return status;
    }
}

/* An end holds nothing, so it counts only if the part before it is sound too. */
static shd_status find_last_part(struct archive *archive, struct buffer *buffer,
                                 struct tail *tail) {
    struct part *last = &archive->last, before;
    TRY(find_part_before(archive, archive->size, buffer, last, tail));
    if (last->head.kind != PART_END) return SHD_OK;
    TRY(find_part_before(archive, last->offset, buffer, &before, &(struct tail){0}));
    if (part_end(&before) != last->offset) *last = before;
    return SHD_OK;
}

/* A crash leaves some of a head, or a head with some of its part. Anything else gets a warning. */
static void leave_out_tail(struct archive *archive, const struct tail *tail) {
    uint64_t end = part_end(&archive->last), rest = archive->size - end;
    bool is_finished = archive->last.head.kind == PART_END;
    archive->size = end;
    if (!rest || (!is_finished && (rest < HEAD_SIZE || tail->cut_head == end))) return;
    archive->left_out = rest;
    if (tail->magic >= end) {
        shdi_error_set(&archive->warning,
                       "another recording starts at byte %llu, and is left out; copy the bytes "
                       "from there on to a file of their own to play it",
                       (unsigned long long)tail->magic);
    } else {
        shdi_error_set(&archive->warning, "%s at byte %llu, so the last %llu byte%s left out",
                       is_finished ? "the recording ends" : "the recording is damaged",
                       (unsigned long long)end, (unsigned long long)rest,
                       rest == 1 ? " is" : "s are");
    }
}

static uint64_t last_start(const struct archive *archive) {
    const struct part *last = &archive->last;
    return is_start(last->head.kind) ? last->offset : last->head.snapshot;
}

shd_status shdi_archive_open(struct archive *archive, struct buffer *buffer) {
    struct preamble preamble;
    if (archive->size < sizeof preamble)
        return FAIL(archive->error, SHD_DAMAGED, "not a recording: it has only %d bytes",
                    (int)archive->size);
    TRY(read_at(archive, 0, &preamble, sizeof preamble));
    TRY(shdi_preamble_check(&preamble, archive->error));
    archive->format_version = preamble.format_version;
    archive->motion_version = preamble.motion_version;
    TRY(drop_trailing_zeros(archive));
    struct tail tail = {0};
    shd_status status = find_last_part(archive, buffer, &tail);
    if (status == SHD_NOT_FOUND || (!status && !last_start(archive)))
        return FAIL(archive->error, SHD_DAMAGED,
                    "the recording is cut short or damaged before the end of its first snapshot, "
                    "so none of it can play");
    TRY(status);
    leave_out_tail(archive, &tail);
    return SHD_OK;
}

static shd_status read_start_head(const struct archive *archive, uint64_t offset,
                                  struct part *part) {
    TRY(shdi_read_head(archive, offset, part));
    if (is_start(part->head.kind)) return SHD_OK;
    return shdi_damaged(archive, offset, "a link to a snapshot leads to another kind of part");
}

/* The last step has to be played, not restored, for the very end to lie inside it. */
static bool is_too_late(const struct archive *archive, const struct part *part, shd_time time) {
    const struct part_head *head = &part->head;
    if (!head->snapshot) return false;
    if (head->kind == PART_CUT && head->time == time && holds_boundaries(archive)) return true;
    return head->time > time || head->steps == archive->last.head.steps;
}

/* Shortcuts halve the way, so this reads some (log n) ^ 2 of n snapshots' heads at most. */
shd_status shdi_find_start(const struct archive *archive, shd_time time, bool only_cuts,
                           struct part *part) {
    TRY(read_start_head(archive, last_start(archive), part));
    while (is_too_late(archive, part, time)) {
        struct part far;
        TRY(read_start_head(archive, part->head.shortcut, &far));
        if (is_too_late(archive, &far, time)) {
            *part = far;
        } else {
            TRY(read_start_head(archive, part->head.snapshot, part));
        }
    }
    while (only_cuts && part->head.kind != PART_CUT && part->head.snapshot)
        TRY(read_start_head(archive, part->head.snapshot, part));
    return SHD_OK;
}

shd_status shdi_find_start_after(const struct archive *archive, shd_time time, bool only_cuts,
                                 struct part *part) {
    shd_status status = SHD_NOT_FOUND;
    struct part start;
    for (uint64_t offset = last_start(archive); offset; offset = start.head.snapshot) {
        TRY(read_start_head(archive, offset, &start));
        if (start.head.time <= time) break;
        if (is_too_late(archive, &start, INT64_MAX) || (only_cuts && start.head.kind != PART_CUT))
            continue;
        *part = start;
        status = SHD_OK;
    }
    return status;
}

shd_status shdi_find_note(const struct archive *archive, const char *key, struct buffer *buffer,
                          struct reader *note) {
    uint64_t id = shd_name_id(key);
    for (struct part part = archive->last;;) {
        if (part.head.kind == PART_NOTE && part.head.shortcut == id) {
            TRY(shdi_read_body(archive, &part, buffer, note));
            if (!strcmp((const char *)note->at, key) && read_in_place(note, strlen(key) + 1))
                return SHD_OK;
        }
        if (!part.head.note)
            return FAIL(archive->error, SHD_NOT_FOUND, "the recording has no note \"%s\"", key);
        TRY(shdi_read_head(archive, part.head.note, &part));
    }
}
