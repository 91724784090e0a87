/* The frame of a recording: a preamble, then checksummed parts. docs/formats.md has the layout. */
#ifndef SHDI_PARTS_H
#define SHDI_PARTS_H

#include "base/error.h"
#include "base/memory.h"
#include "shudder/recording.h"

/* Both structs are stored as they stand: they have no padding, and the core is little-endian. */
struct preamble {
    char magic[8];
    uint32_t format_version, motion_version;
    uint64_t checksum;
};

enum part_kind {
    PART_DEFINITIONS, /* the space, then the commands that define a world */
    PART_SNAPSHOT,    /* where its definitions are, then the state that playing arrives at */
    PART_CUT,         /* the same, of a state that the host jumped to */
    PART_COMMANDS,
    PART_NOTE,
    PART_END,
    PART_KINDS
};

/* Every link leads backward, so that the file is only ever appended to; 0 leads nowhere. */
struct part_head {
    char marker[3];
    uint8_t kind;
    uint32_t slots;    /* 1 more than the highest camera slot so far */
    uint64_t size;     /* of the body */
    shd_time time;     /* the recording's clock after this part */
    uint64_t steps;    /* and its count of steps */
    uint64_t snapshot; /* the latest snapshot or cut before this part */
    uint64_t note;     /* the latest note before it */
    /* In snapshot or cut number n, from 0, a link to number n & (n - 1); in a note, the hash of its
     * key. */
    uint64_t shortcut;
    uint64_t checksum; /* of the above and of its offset, so that a copy elsewhere is no head */
};

enum { HEAD_SIZE = sizeof(struct part_head), SEAL_SIZE = 8 };

static inline bool holds_state(uint32_t kind) { return kind == PART_SNAPSHOT || kind == PART_CUT; }

struct preamble shdi_preamble(void);
shd_status shdi_preamble_check(const struct preamble *preamble, struct error *error);

/* Fills in the marker and the checksum of a head that will lie at `offset`. */
void shdi_head_sign(struct part_head *head, uint64_t offset);
bool shdi_head_is_sound(const struct part_head *head, uint64_t offset);

/* The checksum that follows a body. Its last byte is never 0, which tells a whole part from the
 * zeros that a file system may leave after a crash. */
uint64_t shdi_seal(const struct part_head *head, const void *body);

/* Bytes that may outgrow a LIST. */
struct buffer {
    unsigned char *data;
    size_t capacity;
};

/* Makes room for `size` bytes, keeping those that it has. */
bool shdi_buffer_reserve(struct buffer *buffer, struct allocator *allocator, uint64_t size);
void shdi_buffer_release(struct buffer *buffer, struct allocator *allocator);

#endif
