/* Little-endian byte streams. Neither end fails midway: look at it once when you are done. */
#ifndef SHDI_BYTES_H
#define SHDI_BYTES_H

#include "base/common.h"

/* Counts every byte, and stores them while they fit: with no buffer, it measures. */
struct writer {
    unsigned char *data;
    size_t capacity, size;
    bool hashing; /* folds the buffer into `hash` each time it fills, and starts it again */
    uint64_t hash;
};

void shdi_write_past_end(struct writer *writer, const void *bytes, size_t size);

static inline void write_bytes(struct writer *writer, const void *bytes, size_t size) {
    if (writer->size + size > writer->capacity) {
        shdi_write_past_end(writer, bytes, size);
    } else if (size) {
        memcpy(writer->data + writer->size, bytes, size);
        writer->size += size;
    }
}

static inline void write_u32(struct writer *writer, uint32_t x) { write_bytes(writer, &x, 4); }
static inline void write_u64(struct writer *writer, uint64_t x) { write_bytes(writer, &x, 8); }

/* Seven bits a byte, lowest first; the top bit says that more follow. */
void shdi_write_varint(struct writer *writer, uint64_t x);

/* Reading past the end gives zeros and sets `failed`. */
struct reader {
    const unsigned char *at;
    size_t left;
    bool failed;
};

/* The next `size` bytes where they lie, or NULL. */
static inline const void *read_in_place(struct reader *reader, uint64_t size) {
    if (reader->failed || size > reader->left) return reader->failed = true, NULL;
    reader->at += size;
    reader->left -= (size_t)size;
    return reader->at - size;
}

static inline void read_bytes(struct reader *reader, void *bytes, size_t size) {
    const void *from = read_in_place(reader, size);
    if (from) {
        memcpy(bytes, from, size);
    } else {
        memset(bytes, 0, size);
    }
}

static inline uint32_t read_u32(struct reader *reader) {
    uint32_t x;
    read_bytes(reader, &x, 4);
    return x;
}

static inline uint64_t read_u64(struct reader *reader) {
    uint64_t x;
    read_bytes(reader, &x, 8);
    return x;
}

uint64_t shdi_read_varint(struct reader *reader);

#endif
