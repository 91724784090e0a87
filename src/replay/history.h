/* What cameras were last told, from which their next records are predicted. The recorder and the
 * player each keep a history, and change it in the same way. Both forget it at every snapshot, so
 * that playing can start there. */
#ifndef SHDI_HISTORY_H
#define SHDI_HISTORY_H

#include "defs/commands.h"
#include "replay/residuals.h"

enum {
    PAGE_SLOTS = 16,   /* cameras whose tracks are allocated, and stored, together */
    MOST_NUMBERS = 56, /* in a record that can be predicted */
    SHALLOW = 4,       /* records that a track keeps */
    DEEP = 32          /* the same once a rollback has shown that steps may be repeated */
};

/* Where the numbers of a type of record lie. The wide ones, of 8 bytes and not 4, come first. */
struct record_layout {
    uint32_t size; /* of a record */
    uint32_t count, wide_count;
    uint32_t position; /* the first of the three numbers of a position; else MOST_NUMBERS */
    uint16_t offsets[MOST_NUMBERS];
};

/* One camera's part in a stream. After it come a model for each number, and then a ring of rows. A
 * row is the world's time when a record was given, and then the record. */
struct track {
    uint64_t changed; /* a bit for each number that the last stored record changed */
    uint32_t latest;  /* the row */
};

struct page {
    uint64_t era; /* its bytes are stale unless this is the history's */
    size_t capacity;
    unsigned char *bytes;
};

/* The records of one kind of command with one set of arguments, such as the values of one name. */
struct stream {
    uint32_t key;
    uint64_t era; /* in which a batch last came */
    struct record_layout layout;
    LIST(shd_camera) cameras; /* of the last predicted batch */
    LIST(struct page) pages;
};

struct history {
    struct allocator *allocator;
    uint64_t era; /* rises each time that it forgets */
    bool is_deep;
    LIST(struct stream) streams;
    struct stream moves; /* for each camera, the last change of any position that it was given */
};

void shdi_history_forget(struct history *history);
void shdi_history_deepen(struct history *history);
void shdi_history_release(struct history *history);

/* The stream of a command, or NULL if memory runs out. It is valid
 * until the next call. */
struct stream *shdi_stream_of(struct history *history, const struct command *command);

/* The `size` bytes that a stream keeps for the page that holds `slot`, all 0 at first; or NULL. */
void *shdi_page_of(struct history *history, struct stream *stream, uint32_t slot, size_t size);

#endif
