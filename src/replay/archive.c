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

/* Whether a part whose head is in the file ends there too. */
static bool is_whole(const struct archive *archive, const struct part *part) {
    uint64_t room = archive->size - part->offset - HEAD_SIZE;
    return room >= SEAL_SIZE && part->head.size <= room - SEAL_SIZE;
}

shd_status shdi_read_head(const struct archive *archive, uint64_t offset, struct part *part) {
    if (offset < FIRST_PART || offset > archive->size - HEAD_SIZE)
        return shdi_damaged(archive, offset, "no part starts here");
    part->offset = offset;
    TRY(read_at(archive, offset, &part->head, HEAD_SIZE));
    if (!shdi_head_is_sound(&part->head, offset))
        return shdi_damaged(archive, offset, "the head of a part fails its checks");
    if (!is_whole(archive, part) || part->head.time > archive->last.head.time ||
        part->head.steps > archive->last.head.steps)
        return shdi_damaged(archive, offset, "a part goes past the end of the recording");
    return SHD_OK;
}

shd_status shdi_read_body(const struct archive *archive, const struct part *part,
                          struct buffer *buffer, struct reader *body) {
    if (!shdi_buffer_reserve(buffer, archive->allocator, part->head.size + SEAL_SIZE))
        return SHD_OUT_OF_MEMORY;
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
    for (size_t left = 0; !left && archive->size > FIRST_PART;) {
        left = (size_t)MIN(archive->size - FIRST_PART, sizeof window);
        TRY(read_at(archive, archive->size - left, window, left));
        while (left && !window[left - 1]) left--, archive->size--;
    }
    return SHD_OK;
}

/* The last sound head that lies wholly before `end`, or SHD_NOT_FOUND. */
static shd_status find_head_before(const struct archive *archive, uint64_t end, struct part *part) {
    unsigned char window[SCAN_WINDOW];
    while (end >= FIRST_PART + HEAD_SIZE) {
        size_t size = (size_t)MIN(end - FIRST_PART, sizeof window);
        uint64_t start = end - size;
        TRY(read_at(archive, start, window, size));
        for (size_t at = size - HEAD_SIZE + 1; at--;) {
            if (window[at] != 'P') continue;
            part->offset = start + at;
            memcpy(&part->head, window + at, HEAD_SIZE);
            if (shdi_head_is_sound(&part->head, part->offset)) return SHD_OK;
        }
        end = start + HEAD_SIZE - 1;
    }
    return SHD_NOT_FOUND;
}

/* A cut leaves some of a head, or a head with some of its part. Anything else is damage. */
static shd_status find_last_part(struct archive *archive) {
    struct part *last = &archive->last;
    shd_status status = find_head_before(archive, archive->size, last);
    if (status == SHD_NOT_FOUND && archive->size >= FIRST_PART + HEAD_SIZE)
        return shdi_damaged(archive, FIRST_PART, "the head of a part fails its checks");
    TRY(status);
    uint64_t allowed_after = HEAD_SIZE - 1;
    if (!is_whole(archive, last)) {
        archive->size = last->offset, allowed_after = 0;
        TRY(find_head_before(archive, archive->size, last));
        if (!is_whole(archive, last)) return shdi_damaged(archive, last->offset, "parts overlap");
    }
    if (last->head.kind == PART_END) allowed_after = 0;
    if (archive->size - part_end(last) > allowed_after)
        return shdi_damaged(archive, part_end(last), "what follows is no part of a recording");
    archive->size = part_end(last);
    return SHD_OK;
}

static uint64_t last_state(const struct archive *archive) {
    const struct part *last = &archive->last;
    return holds_state(last->head.kind) ? last->offset : last->head.snapshot;
}

shd_status shdi_archive_open(struct archive *archive, struct buffer *buffer) {
    struct preamble preamble;
    if (archive->size < sizeof preamble)
        return FAIL(archive->error, SHD_DAMAGED, "not a recording: it has only %d bytes",
                    (int)archive->size);
    TRY(read_at(archive, 0, &preamble, sizeof preamble));
    TRY(shdi_preamble_check(&preamble, archive->error));
    TRY(drop_trailing_zeros(archive));
    shd_status status = find_last_part(archive);
    if (status == SHD_NOT_FOUND || (!status && !last_state(archive)))
        return FAIL(archive->error, SHD_DAMAGED,
                    "the recording is cut short before its first snapshot, so none of it can play");
    TRY(status);
    return shdi_read_body(archive, &archive->last, buffer, &(struct reader){0});
}

static shd_status read_state_head(const struct archive *archive, uint64_t offset,
                                  struct part *part) {
    TRY(shdi_read_head(archive, offset, part));
    if (holds_state(part->head.kind)) return SHD_OK;
    return shdi_damaged(archive, offset, "a link to a snapshot leads to another kind of part");
}

/* The last step has to be played, not restored, for the very end to lie inside it. */
static bool is_too_late(const struct archive *archive, const struct part *part, shd_time time) {
    return part->head.snapshot &&
           (part->head.time > time || part->head.steps == archive->last.head.steps);
}

/* Shortcuts halve the way, so this reads some (log n) ^ 2 of n snapshots' heads at most. */
shd_status shdi_find_state(const struct archive *archive, shd_time time, struct part *part) {
    TRY(read_state_head(archive, last_state(archive), part));
    while (is_too_late(archive, part, time)) {
        struct part far;
        TRY(read_state_head(archive, part->head.shortcut, &far));
        if (is_too_late(archive, &far, time)) {
            *part = far;
        } else {
            TRY(read_state_head(archive, part->head.snapshot, part));
        }
    }
    return SHD_OK;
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
