#include "tape.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "replay/parts.h"

shd_bool tape_write(const void *bytes, size_t size, void *user) {
    struct tape *tape = user;
    bool fails = ++tape->calls == tape->fail_at;
    if (fails) size /= 2;
    if (!tape->bytes || tape->size + size > tape->capacity) {
        tape->capacity = 2 * (tape->size + size) + 1;
        unsigned char *grown = realloc(tape->bytes, tape->capacity);
        if (!grown) abort();
        tape->bytes = grown;
    }
    memcpy(tape->bytes + tape->size, bytes, size);
    tape->size += size;
    return !fails;
}

shd_bool tape_read(uint64_t offset, void *bytes, size_t size, void *user) {
    struct tape *tape = user;
    if (offset > tape->size || size > tape->size - offset) abort();
    bool fails = ++tape->calls == tape->fail_at;
    memcpy(bytes, tape->bytes + offset, fails ? size / 2 : size);
    tape->bytes_read += size;
    return !fails;
}

void tape_release(struct tape *tape) {
    free(tape->bytes);
    *tape = (struct tape){0};
}

struct tape tape_of_snapshot(shd_world *world) {
    struct tape tape = {0};
    if (shd_snapshot_save(world, NULL, 0, &tape.capacity) != SHD_OK) abort();
    tape.bytes = malloc(tape.capacity);
    if (!tape.bytes || shd_snapshot_save(world, tape.bytes, tape.capacity, &tape.size)) abort();
    return tape;
}

static FILE *open_file(const char *folder, const char *name, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    if (!file) perror(path), abort();
    return file;
}

struct tape tape_load(const char *folder, const char *name) {
    FILE *file = open_file(folder, name, "rb");
    struct tape tape = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file));) tape_write(block, size, &tape);
    fclose(file);
    return tape;
}

void tape_store(const struct tape *tape, const char *folder, const char *name) {
    FILE *file = open_file(folder, name, "wb");
    if (fwrite(tape->bytes, 1, tape->size, file) != tape->size || fclose(file)) abort();
}

void repair_snapshot(unsigned char *bytes, size_t size) {
    if (size < 8) return;
    uint64_t checksum = shdi_hash_bytes(bytes, size - 8, 0);
    memcpy(bytes + size - 8, &checksum, 8);
}

void repair_recording(unsigned char *bytes, size_t size) {
    size_t offset = sizeof(struct preamble);
    if (size < offset) return;
    uint64_t checksum = shdi_hash_bytes(bytes, offsetof(struct preamble, checksum), 0);
    memcpy(bytes + offsetof(struct preamble, checksum), &checksum, sizeof checksum);
    while (size - offset >= HEAD_SIZE + SEAL_SIZE) {
        struct part_head head;
        memcpy(&head, bytes + offset, HEAD_SIZE);
        shdi_head_sign(&head, offset);
        memcpy(bytes + offset, &head, HEAD_SIZE);
        if (head.size > size - offset - HEAD_SIZE - SEAL_SIZE) return;
        unsigned char *body = bytes + offset + HEAD_SIZE;
        if (holds_state(head.kind) && head.size > 8) repair_snapshot(body + 8, head.size - 8);
        uint64_t seal = shdi_seal(&head, body);
        memcpy(body + head.size, &seal, SEAL_SIZE);
        offset += HEAD_SIZE + head.size + SEAL_SIZE;
    }
}
