/* The frame of a recording: a preamble, then checksummed parts. docs/formats.md has the layout. */
#ifndef SHDI_PARTS_H
#define SHDI_PARTS_H

#include "base/error.h"
#include "replay/buffer.h"
#include "shudder/recording.h"

/* Both structs are stored as they stand: they have no padding, and the core is little-endian. */
struct preamble {
    char magic[8];
    uint32_t format_version, motion_version;
    uint64_t checksum;
};

enum part_kind {
    PART_DEFINITIONS, /* what a world is made from, then the commands that define it */
    PART_SNAPSHOT,    /* where its definitions are, then the state that playing arrives at */
    PART_CUT,         /* the same, of a state that the host jumped to */
    PART_COMMANDS,
    PART_NOTE,
    PART_END,
    PART_ROLLBACK, /* as a cut, of a state that a rollback went to and that a player may lack */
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
    /* In snapshot or cut number n, from 0, this is a link to number n & (n - 1). In a note it is
     * the hash of the key. In a rollback it is the mark, with the restore's flags above bit 32. */
    uint64_t shortcut;
    uint64_t checksum; /* of the above and of its offset, so that a copy elsewhere is no head */
};

enum { HEAD_SIZE = sizeof(struct part_head), SEAL_SIZE = 8 };

/* Whether playing can start from a part of this kind. */
static inline bool is_start(uint32_t kind) { return kind == PART_SNAPSHOT || kind == PART_CUT; }

static inline bool holds_state(uint32_t kind) { return is_start(kind) || kind == PART_ROLLBACK; }

shd_status shdi_preamble_check(const struct preamble *preamble, struct error *error);

/* Fills in the marker and the checksum of a head that will lie at `offset`. */
void shdi_head_sign(struct part_head *head, uint64_t offset);
bool shdi_head_is_sound(const struct part_head *head, uint64_t offset);

/* The checksum that follows a body. Its last byte is never 0, which tells a whole part from the
 * zeros that a file system may leave after a crash. */
uint64_t shdi_seal(const struct part_head *head, const void *body);

/* Writes parts through a host's function, and links them. Start from all zero but the first two. */
struct part_writer {
    shd_write_fn write;
    void *user;
    uint64_t written;
    uint64_t definitions, snapshot, note; /* the offset of the latest of each */
    uint64_t starts;                      /* how many snapshots and cuts there have been */
    /* The offsets of start number 0, and of the latest start whose number has each lowest bit. */
    uint64_t first_start, start_by_bit[64];
};

shd_status shdi_write_preamble(struct part_writer *writer, struct error *error);

/* Writes a part in one call. `head` lacks its links and its checksum. `bytes` has room for the
 * head, then the body, and then room for the seal. A state's link to its definitions is filled in.
 */
shd_status shdi_write_part(struct part_writer *writer, struct part_head head, unsigned char *bytes,
                           struct error *error);

#endif
