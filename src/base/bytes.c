#include "base/bytes.h"

#include "base/hash.h"

void shdi_write_past_end(struct writer *writer, const void *bytes, size_t size) {
    const unsigned char *from = bytes;
    while (writer->hashing && writer->size + size > writer->capacity) {
        size_t fits = writer->capacity - writer->size;
        memcpy(writer->data + writer->size, from, fits);
        writer->hash = shdi_hash_bytes(writer->data, writer->capacity, writer->hash);
        writer->size = 0;
        from += fits;
        size -= fits;
    }
    if (writer->hashing) memcpy(writer->data + writer->size, from, size);
    writer->size += size;
}

void shdi_write_varint(struct writer *writer, uint64_t x) {
    unsigned char bytes[10];
    size_t size = 0;
    for (; x >= 0x80; x >>= 7) bytes[size++] = (unsigned char)(x | 0x80);
    bytes[size++] = (unsigned char)x;
    write_bytes(writer, bytes, size);
}

uint64_t shdi_read_varint(struct reader *reader) {
    uint64_t x = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        unsigned char byte;
        read_bytes(reader, &byte, 1);
        x |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return x;
    }
    reader->failed = true;
    return 0;
}
