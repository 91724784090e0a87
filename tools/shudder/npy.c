/* Frames as one NumPy array (NPY 1.0) of samples by cameras by numbers. Its shape is known before
 * the first frame, so it streams, to a pipe too. */
#include <inttypes.h>
#include <stdlib.h>

#include "frames.h"

/* The data starts on a multiple of 64 bytes, and the longest shape fits before this one. */
enum { PREAMBLE_BYTES = 10, HEADER_BYTES = 128 - PREAMBLE_BYTES };
enum { POSE_NUMBERS = 7, VIEW_NUMBERS = 8 };

_Static_assert(sizeof(shd_pose) == POSE_NUMBERS * sizeof(float), "poses are written as they lie");

static bool begin(struct bake *bake) {
    const struct input *input = bake->input;
    char header[HEADER_BYTES];
    snprintf(header, sizeof header,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ", %" PRIu32 ", %d), }",
             bake->applied ? "<f8" : "<f4", (input->last + 1 - input->first) * input->rate.samples,
             input->info.camera_count, bake->applied ? VIEW_NUMBERS : POSE_NUMBERS);
    fprintf(bake->file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
    if (bake->applied)
        bake->state = allocate(input->info.camera_count, VIEW_NUMBERS * sizeof(double));
    return true;
}

static bool write_sample(struct bake *bake, const struct frame *frame) {
    size_t count = bake->input->info.camera_count;
    if (!bake->applied) return fwrite(frame->poses, sizeof(shd_pose), count, bake->file), true;
    double(*rows)[VIEW_NUMBERS] = bake->state;
    for (size_t i = 0; i < count; i++) {
        const shd_view *view = &frame->views[i];
        for (int a = 0; a < 3; a++) rows[i][a] = view->position[a];
        for (int a = 0; a < 4; a++) rows[i][3 + a] = view->rotation[a];
        rows[i][7] = fov_or_zoom(bake, view);
    }
    fwrite(rows, sizeof *rows, count, bake->file);
    return true;
}

static bool end(struct bake *bake, bool whole) {
    free(bake->state);
    return whole;
}

const struct format npy_format = {".npy", begin, write_sample, end};
