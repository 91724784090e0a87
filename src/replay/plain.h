/* The plain form of a command, which can be read without anything that came before it: its
 * arguments, its cameras as runs, and its records. Of those only the first is stored whole, and for
 * the others the fields that vary. So a broadcast is stored once. */
#ifndef SHDI_PLAIN_H
#define SHDI_PLAIN_H

#include "defs/commands.h"
#include "replay/slot_set.h"

/* `subject` is a struct command that a world has accepted. Its kind is not written. */
void shdi_plain_encode(const void *subject, struct writer *writer);

/* Fills a command whose kind is set, with all that it points to in `arena`. It still needs the
 * world's checks. Unless `only` is NULL, a command other than a removal loses the cameras that are
 * not in it. */
shd_status shdi_plain_decode(struct reader *reader, struct arena *arena,
                             const struct slot_set *only, struct command *command);

/* The pieces that the predicted form shares. */
void shdi_cameras_encode(const shd_camera *cameras, size_t count, struct writer *writer);
bool shdi_cameras_decode(struct reader *reader, shd_camera *cameras, size_t count);
shd_status shdi_args_decode(struct reader *reader, struct arena *arena, struct command *command);

static inline void *take_array(struct arena *arena, uint64_t count, size_t item_size) {
    return count <= SIZE_MAX / item_size ? shdi_arena_take(arena, (size_t)count * item_size) : NULL;
}

#endif
