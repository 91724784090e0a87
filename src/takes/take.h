/* Reading a take: from the bytes of a file to timed positions and rotations. It prints nothing and
 * keeps no state. Messages start with ": ", so that the caller can put the file's name in front. */
#ifndef SHDF_TAKE_H
#define SHDF_TAKE_H

#include "base/error.h"
#include "takes/format.h"
#include "takes/transform.h"

enum { POSE_AXES = 7, MAX_TAKE_BYTES = 256 << 20 };

/* Both are in metres and right-handed. The camera of computer vision has X right, Y down and Z
 * forward. The sensor body of the EuRoC data sets has X up, Y right and Z forward. */
extern const struct space shdf_optical_space, shdf_euroc_space;

/* What a file does not say of itself. */
struct take_options {
    bool is_chan;                /* Otherwise eight columns with no header are TUM's. */
    double fps;                  /* for frame numbers */
    struct rotation_order order; /* for angles about X, Y and Z */
    const struct space *space;   /* NULL for the format's usual one, which TAKE_APPLIED lacks */
    const char *camera;          /* NULL for the only one */
    const char *columns;         /* NULL, or names to use in place of the header's */
};

struct sample {
    double time; /* seconds from the first sample; it rises as a float too */
    union {
        struct transform transform; /* as read, in every format but TAKE_POSES */
        double pose[POSE_AXES];     /* in that format, and in all after isolate_shake */
        double numbers[8];
    };
};

struct take {
    enum take_format format;
    bool counts_frames; /* Its times come from frame numbers and the options' rate. */
    const struct space *space;
    double start; /* the time of the first sample, in seconds on the file's own clock */

    /* There are at least two. The caller frees them, after a failure too. */
    struct sample *samples;
    size_t count;

    /* What was left out: rows that have the time of the row before with other values, and the
     * headings that were not understood, in quotes. */
    size_t repeats;
    char unknown_columns[UNKNOWN_COLUMNS_BYTES];
};

shd_status shdf_read_take(const char *text, size_t size, const struct take_options *options,
                          struct take *take, struct error *error);

static inline double take_length(const struct take *take) {
    return take->samples[take->count - 1].time;
}

#endif
