/* A growing run of bytes, which may outgrow a LIST. */
#ifndef SHDI_BUFFER_H
#define SHDI_BUFFER_H

#include "base/bytes.h"
#include "base/memory.h"

struct buffer {
    struct allocator *allocator;
    unsigned char *data;
    size_t size, capacity;
};

/* Makes room for `more` bytes after those that the buffer has. This and the calls that append
 * return SHD_OUT_OF_MEMORY without a message. */
shd_status shdi_buffer_reserve(struct buffer *buffer, uint64_t more);
void shdi_buffer_release(struct buffer *buffer);

shd_status shdi_append(struct buffer *buffer, const void *bytes, size_t size);
shd_status shdi_append_varint(struct buffer *buffer, uint64_t number);

/* Appends what `encode` writes. It is called a second time if the buffer had to grow. */
typedef void encode_fn(const void *subject, struct writer *writer);
shd_status shdi_append_encoded(struct buffer *buffer, encode_fn *encode, const void *subject);

/* Puts the length of all that follows `start` in front of it, as a varint. */
shd_status shdi_prefix_length(struct buffer *buffer, size_t start);

/* Reads a length and that many bytes. If they are not there, both readers have failed. */
static inline struct reader read_prefixed(struct reader *reader) {
    uint64_t size = shdi_read_varint(reader);
    const unsigned char *bytes = read_in_place(reader, size);
    return (struct reader){bytes, reader->failed ? 0 : (size_t)size, reader->failed};
}

#endif
