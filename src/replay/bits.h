/* Streams of bits, the lowest bit of each byte first. */
#ifndef SHDI_BITS_H
#define SHDI_BITS_H

#include "base/common.h"

enum { MOST_BITS = 56 }; /* that one call moves */

/* How many bits it takes to write `x`: 0 for 0. */
static inline uint32_t bit_length(uint64_t x) {
#if defined(__GNUC__)
    return (uint32_t)(63 ^ __builtin_clzll(x | 1)) + (x != 0);
#else
    uint32_t length = 0;
    while (length < 64 && x >> length) length++;
    return length;
#endif
}

/* `count` is under 64. */
static inline uint64_t low_bits(uint64_t x, uint32_t count) {
    return x & (((uint64_t)1 << count) - 1);
}

/* Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ... */
static inline uint64_t zigzag(uint64_t x) { return x << 1 ^ (0 - (x >> 63)); }
static inline uint64_t unzigzag(uint64_t x) { return x >> 1 ^ (0 - (x & 1)); }

/* The caller provides room for all that it writes, and for 8 bytes more. */
struct bit_writer {
    unsigned char *at;
    uint64_t pending; /* the bits of the byte at `at` */
    uint32_t count;   /* and how many they are */
};

/* `bits` has no set bit beyond its `count`. */
static inline void put_bits(struct bit_writer *writer, uint64_t bits, uint32_t count) {
    writer->pending |= bits << writer->count;
    writer->count += count;
    memcpy(writer->at, &writer->pending, sizeof writer->pending);
    writer->at += writer->count / 8;
    writer->pending >>= writer->count & ~7u;
    writer->count %= 8;
}

/* The Rice code of a small number, which is half of it in 0 bits, a 1, and its lowest bit; and then
 * up to 64 more bits. Nearly always one write takes them all. */
static inline void put_rice_and_bits(struct bit_writer *writer, uint32_t number, uint64_t bits,
                                     uint32_t count) {
    uint32_t zeros = number / 2;
    uint64_t end = number % 2 * 2 + 1;
    if (zeros + 2 + count <= MOST_BITS) {
        put_bits(writer, (bits << 2 | end) << zeros, zeros + 2 + count);
        return;
    }
    put_bits(writer, 0, zeros / 2);
    put_bits(writer, end << (zeros - zeros / 2), zeros - zeros / 2 + 2);
    put_bits(writer, low_bits(bits, count / 2), count / 2);
    put_bits(writer, bits >> count / 2, count - count / 2);
}

/* Bits past the end read as 0. */
struct bit_reader {
    const unsigned char *bytes;
    size_t size;
    size_t position; /* in bits */
};

/* At least the next MOST_BITS bits. */
static inline uint64_t peek_bits(const struct bit_reader *reader) {
    size_t byte = reader->position / 8;
    uint64_t bits = 0;
    if (byte + sizeof bits <= reader->size) {
        memcpy(&bits, reader->bytes + byte, sizeof bits);
    } else if (byte < reader->size) {
        memcpy(&bits, reader->bytes + byte, reader->size - byte);
    }
    return bits >> reader->position % 8;
}

static inline uint64_t get_bits(struct bit_reader *reader, uint32_t count) {
    uint64_t bits = low_bits(peek_bits(reader), count);
    reader->position += count;
    return bits;
}

static inline uint64_t get_long_bits(struct bit_reader *reader, uint32_t count) {
    if (count <= MOST_BITS) return get_bits(reader, count);
    uint64_t low = get_bits(reader, 32);
    return low | get_bits(reader, count - 32) << 32;
}

/* Gives up at some number over `most`. */
static inline uint32_t get_rice(struct bit_reader *reader, uint32_t most) {
    uint32_t number = 0;
    for (; !low_bits(peek_bits(reader), 32) && number <= most; number += 64) reader->position += 32;
    uint64_t bits = peek_bits(reader);
    uint32_t zeros = lowest_bit(bits | (uint64_t)1 << 32);
    reader->position += zeros + 2;
    return number + 2 * zeros + (uint32_t)(bits >> (zeros + 1) & 1);
}

#endif
