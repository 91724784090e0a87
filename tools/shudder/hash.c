#include <inttypes.h>

#include "base/hash.h"
#include "frames.h"

static bool begin(struct bake *bake) {
    bake->state = allocate(1, sizeof(uint64_t));
    return true;
}

static bool add_frame(struct bake *bake, const struct frame *frame) {
    uint64_t *hash = bake->state;
    size_t count = bake->input->info.camera_count;
    *hash = bake->applied ? shdi_hash_bytes(frame->views, count * sizeof *frame->views, *hash)
                          : shdi_hash_bytes(frame->poses, count * sizeof *frame->poses, *hash);
    return true;
}

static bool print_hash(struct bake *bake, bool whole) {
    if (whole) fprintf(bake->file, "%016" PRIx64 "\n", *(uint64_t *)bake->state);
    return true;
}

static bool run(int argc, char **argv) {
    static const struct format format = {NULL, begin, add_frame, print_hash, false};
    struct input input;
    input_init(&input);
    struct bake bake = {.input = &input};
    const char *path = NULL;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write the line", read_text, &path},
        BAKE_FLAGS(&bake),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    bool ok =
        input_open(&input, name) && input_frames(&input) && write_frames(&bake, &format, path);
    input_close(&input);
    return ok;
}

const struct subcommand hash_subcommand = {
    "hash",
    "INPUT",
    1,
    1,
    "Print one hash of the frames that bake would write.",
    "It covers every bit of every pose, and is the same on every machine, backend and number of\n"
    "threads.",
    run};
