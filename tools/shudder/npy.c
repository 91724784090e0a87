/* Frames as one NumPy array (NPY 1.0) of samples by cameras by numbers. Its shape is known before
 * the first frame, so it streams, to a pipe too. */
#include <fcntl.h>
#include <inttypes.h>

#include "frames.h"

/* The data starts on a multiple of 64 bytes, and the longest shape fits before this one. */
enum { PREAMBLE_BYTES = 10, HEADER_BYTES = 128 - PREAMBLE_BYTES };
enum { POSE_NUMBERS = 7, VIEW_NUMBERS = 8, RUMBLE_NUMBERS = 2 };
enum { SEND_EVERY = 2 << 20 }; /* bytes */

_Static_assert(sizeof(shd_pose) == POSE_NUMBERS * sizeof(float), "poses are written as they lie");

struct array {
    off_t written, sent; /* bytes; the disk has been asked to take the second */
    double rows[];       /* room for one sample's */
};

static bool begin(struct bake *bake) {
    const struct input *input = bake->input;
    int width =
        (bake->applied ? VIEW_NUMBERS : POSE_NUMBERS) + (input->def.rumble ? RUMBLE_NUMBERS : 0);
    char header[HEADER_BYTES];
    snprintf(header, sizeof header,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 ", %" PRIu32 ", %d), }",
             bake->applied ? "<f8" : "<f4", (input->last + 1 - input->first) * input->rate.samples,
             input->info.camera_count, width);
    fprintf(bake->file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_BYTES, 0, HEADER_BYTES - 1, header);
    size_t rows = bake->applied || input->def.rumble ? input->info.camera_count : 0;
    bake->state = allocate(1, sizeof(struct array) + rows * (size_t)width * sizeof(double));
    return true;
}

/* The file is synced before it gets its name. This hint starts the disk on it now, so that the
 * writing overlaps the evaluation instead of following it. */
static void put(struct bake *bake, const void *bytes, size_t size) {
    struct array *array = bake->state;
    array->written += (off_t)fwrite(bytes, 1, size, bake->file);
#ifdef POSIX_FADV_DONTNEED
    off_t whole = array->written / SEND_EVERY * SEND_EVERY;
    if (whole == array->sent) return;
    posix_fadvise(fileno(bake->file), array->sent, whole - array->sent, POSIX_FADV_DONTNEED);
    array->sent = whole;
#endif
}

static void put_poses(struct bake *bake, const struct frame *frame, size_t count) {
    if (!frame->rumble) {
        put(bake, frame->poses, count * sizeof(shd_pose));
        return;
    }
    char *rows = (char *)((struct array *)bake->state)->rows;
    size_t width = sizeof(shd_pose) + sizeof(shd_rumble);
    for (size_t i = 0; i < count; i++) {
        memcpy(rows + i * width, &frame->poses[i], sizeof(shd_pose));
        memcpy(rows + i * width + sizeof(shd_pose), &frame->rumble[i], sizeof(shd_rumble));
    }
    put(bake, rows, count * width);
}

static void put_views(struct bake *bake, const struct frame *frame, size_t count) {
    double *rows = ((struct array *)bake->state)->rows;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const shd_view *view = &frame->views[i];
        for (int a = 0; a < 3; a++) rows[used++] = view->position[a];
        for (int a = 0; a < 4; a++) rows[used++] = view->rotation[a];
        rows[used++] = fov_or_zoom(bake, view);
        if (!frame->rumble) continue;
        rows[used++] = frame->rumble[i].low;
        rows[used++] = frame->rumble[i].high;
    }
    put(bake, rows, used * sizeof *rows);
}

static bool write_sample(struct bake *bake, const struct frame *frame) {
    (bake->applied ? put_views : put_poses)(bake, frame, bake->input->info.camera_count);
    return true;
}

const struct format npy_format = {".npy", begin, write_sample, NULL, false};
