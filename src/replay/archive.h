/* A recording that is open for reading: finding its parts, and checking them as they are read. */
#ifndef SHDI_ARCHIVE_H
#define SHDI_ARCHIVE_H

#include "base/bytes.h"
#include "replay/parts.h"

struct part {
    uint64_t offset;
    struct part_head head;
};

static inline uint64_t part_end(const struct part *part) {
    return part->offset + HEAD_SIZE + part->head.size + SEAL_SIZE;
}

struct archive {
    shd_read_fn read;
    void *user;
    uint64_t size;    /* to the end of `last` */
    struct part last; /* the last sound one, which knows the duration */
    uint32_t format_version, motion_version;
    uint64_t left_out;    /* bytes after `last` that are more than a crash would leave */
    struct error warning; /* about those */
    struct allocator *allocator;
    struct error *error;
};

/* Sets the message and is SHD_DAMAGED. */
shd_status shdi_damaged(const struct archive *archive, uint64_t offset, const char *what);

/* Finds the last sound part. The caller has filled in all else, with `size` the file's. */
shd_status shdi_archive_open(struct archive *archive, struct buffer *buffer);

shd_status shdi_read_head(const struct archive *archive, uint64_t offset, struct part *part);

/* Reads a body into `buffer` and checks it. A 0 follows it there. */
shd_status shdi_read_body(const struct archive *archive, const struct part *part,
                          struct buffer *buffer, struct reader *body);

/* In version 2, an instant at which the host restored a snapshot belongs to the step before it. */
static inline bool holds_boundaries(const struct archive *archive) {
    return archive->format_version > 1;
}

/* The latest snapshot or cut from which steps lead to `time`, or the first if `time` is negative.
 * With `only_cuts` it passes over every snapshot but the first. */
shd_status shdi_find_start(const struct archive *archive, shd_time time, bool only_cuts,
                           struct part *part);

/* The earliest such start that is later than `time`, or SHD_NOT_FOUND. */
shd_status shdi_find_start_after(const struct archive *archive, shd_time time, bool only_cuts,
                                 struct part *part);

shd_status shdi_find_note(const struct archive *archive, const char *key, struct buffer *buffer,
                          struct reader *note);

#endif
