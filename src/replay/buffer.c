#include "replay/buffer.h"

enum { LONGEST_VARINT = 10 };

shd_status shdi_buffer_reserve(struct buffer *buffer, uint64_t more) {
    if (more <= buffer->capacity - buffer->size) return SHD_OK;
    if (more > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4) return SHD_OUT_OF_MEMORY;
    /* Some is kept spare, since one snapshot is seldom quite the size of the last. */
    size_t wanted = buffer->size + (size_t)more;
    size_t capacity = wanted + wanted / 2;
    unsigned char *data = shdi_allocate(buffer->allocator, capacity);
    if (!data) return SHD_OUT_OF_MEMORY;
    if (buffer->size) memcpy(data, buffer->data, buffer->size);
    shdi_release(buffer->allocator, buffer->data, buffer->capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return SHD_OK;
}

void shdi_buffer_release(struct buffer *buffer) {
    shdi_release(buffer->allocator, buffer->data, buffer->capacity);
    *buffer = (struct buffer){.allocator = buffer->allocator};
}

shd_status shdi_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (!size) return SHD_OK;
    TRY(shdi_buffer_reserve(buffer, size));
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return SHD_OK;
}

static struct writer writer_at_end(const struct buffer *buffer) {
    return (struct writer){
        .data = buffer->data, .capacity = buffer->capacity, .size = buffer->size};
}

shd_status shdi_append_varint(struct buffer *buffer, uint64_t number) {
    TRY(shdi_buffer_reserve(buffer, LONGEST_VARINT));
    struct writer writer = writer_at_end(buffer);
    shdi_write_varint(&writer, number);
    buffer->size = writer.size;
    return SHD_OK;
}

shd_status shdi_append_encoded(struct buffer *buffer, encode_fn *encode, const void *subject) {
    struct writer writer = writer_at_end(buffer);
    encode(subject, &writer);
    if (writer.size > writer.capacity) {
        TRY(shdi_buffer_reserve(buffer, writer.size - buffer->size));
        writer = writer_at_end(buffer);
        encode(subject, &writer);
    }
    buffer->size = writer.size;
    return SHD_OK;
}

shd_status shdi_prefix_length(struct buffer *buffer, size_t start) {
    unsigned char prefix[LONGEST_VARINT];
    struct writer writer = {.data = prefix, .capacity = sizeof prefix};
    size_t length = buffer->size - start;
    shdi_write_varint(&writer, length);
    TRY(shdi_buffer_reserve(buffer, writer.size));
    memmove(buffer->data + start + writer.size, buffer->data + start, length);
    memcpy(buffer->data + start, prefix, writer.size);
    buffer->size += writer.size;
    return SHD_OK;
}
