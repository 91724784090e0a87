/* A file in memory, which counts what is done to it and can fail. Start from all zero. */
#ifndef SHUDDER_TESTS_TAPE_H
#define SHUDDER_TESTS_TAPE_H

#include <shudder/shudder.h>
#include <stdbool.h>

struct tape {
    unsigned char *bytes;
    size_t size, capacity;
    uint64_t calls; /* reads and writes so far */
    uint64_t
        fail_at; /* the call with this number, counted from 1, moves half its bytes and fails */
    uint64_t bytes_read;
};

shd_bool tape_write(const void *bytes, size_t size, void *user);
shd_bool tape_read(uint64_t offset, void *bytes, size_t size, void *user); /* aborts past the end */
void tape_release(struct tape *tape);

struct tape tape_of_snapshot(shd_world *world);

/* These two abort if they cannot. */
struct tape tape_load(const char *folder, const char *name);
void tape_store(const struct tape *tape, const char *folder, const char *name);

/* Makes the checksums right again after an edit, as far as the parts can be followed. */
void repair_recording(unsigned char *bytes, size_t size);
void repair_snapshot(unsigned char *bytes, size_t size);

#endif
