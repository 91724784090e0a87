/* The records of a snapshot, which its writer, its reader and migrations share. They have no
 * padding, and nothing in them follows the layout of memory. docs/formats.md describes the whole.
 */
#ifndef SHDI_STATE_WIRE_H
#define SHDI_STATE_WIRE_H

#include "base/bytes.h"

#define SNAPSHOT_MAGIC 0x50414e5344485389u /* "\x89SHDSNAP" */

/* A page is 64 slots, and a block is up to 256 of the plays of one shake on them. */
enum { PAGE = 64, BLOCK = 256 };

/* Every snapshot starts with this, and ends with a checksum of all that is before it. */
struct wire_header {
    uint64_t magic;
    uint32_t format_version, motion_version;
    uint64_t definitions;
};

struct wire_world {
    uint64_t seed;
    shd_time world_start, real_start, world_end, real_end;
    double time_scale;
    uint32_t hold_peaks;
    uint16_t paused, clock_count;
    uint32_t cameras_added, volume_count;
};

/* A named clock is this, the length of its name in a byte, and the name. */
struct wire_clock {
    shd_time start, end;
    double time_scale;
    uint32_t paused, real_time_shots;
};

/* A volume is its generation and then, if that is odd, this. */
struct wire_volume {
    double position[3];
    float rotation[4], half_size[3];
    float radius, blend;
    uint32_t is_box, tags;
    float strength;
    uint64_t shake, on_enter, on_exit;
    float scales[16];
};

/* Free slots that have been used, side by side and with one generation. A count of 0 ends them. */
struct wire_free_slots {
    uint32_t first, count, generation;
};

/* With no cameras, it ends the pages. */
struct wire_page {
    uint64_t cameras; /* A bit for each slot in use. */
    uint64_t number;
};

/* A shake of 0 ends a page's blocks, and has nothing after it. */
struct wire_block {
    uint64_t shake, version;
    uint32_t count;
    uint16_t disabled, clock;
};

/* Each list of these ends with a byte of LIST_END; a 0 comes before each record. */
enum { LIST_END = 1 };

static inline void write_record(struct writer *writer, const void *record, size_t size) {
    write_bytes(writer, &(uint8_t){0}, 1);
    write_bytes(writer, record, size);
}

static inline void end_list(struct writer *writer) { write_bytes(writer, &(uint8_t){LIST_END}, 1); }

/* False at the end of the list, or of the bytes. */
static inline bool read_record(struct reader *reader, void *record, size_t size) {
    uint8_t mark;
    read_bytes(reader, &mark, 1);
    reader->failed |= mark > LIST_END;
    if (!mark) read_bytes(reader, record, size);
    return !mark && !reader->failed;
}

/* With this bit in a firing's `slot` or an event's `fired`, a packed direction follows it. */
enum { HAS_DIRECTION = 0x8000 };

static inline uint16_t direction_bit(uint32_t direction) { return direction ? HAS_DIRECTION : 0; }

static inline void write_direction(struct writer *writer, uint32_t direction) {
    if (direction) write_u32(writer, direction);
}

/* It takes the bit out of `field`. */
static inline uint32_t read_direction(struct reader *reader, uint16_t *field) {
    if (!(*field & HAS_DIRECTION)) return 0;
    *field -= HAS_DIRECTION;
    return read_u32(reader);
}

/* One that is fading out, in a slot from SHD_MAX_FIRINGS on, ends with its `fades_at`. */
struct wire_firing {
    shd_time time;
    float strength;
    uint32_t key;
    uint32_t play; /* Its place in the block. */
    uint16_t layer, slot;
};

struct wire_entry {
    uint64_t key[2];
    float value;
    uint16_t camera, kind; /* A camera is its slot within the page. */
};

struct wire_event {
    uint64_t name;
    shd_time time;
    float strength;
    uint16_t camera, fired;
};

struct wire_share {
    uint32_t camera;
    shd_camera source;
    float from, to, length;
    float elapsed_before, elapsed;
};

_Static_assert(sizeof(struct wire_world) == 64 && sizeof(struct wire_volume) == 160 &&
                   sizeof(struct wire_block) == 24 && sizeof(struct wire_firing) == 24 &&
                   sizeof(struct wire_entry) == 24 && sizeof(struct wire_event) == 24 &&
                   sizeof(struct wire_share) == 32 && sizeof(struct wire_clock) == 32,
               "these structs are the format");

#endif
