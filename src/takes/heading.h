/* What the heading of one column says, such as "Time (ms)", "PosX" or "q_w". */
#ifndef SHDF_HEADING_H
#define SHDF_HEADING_H

#include "base/common.h"

/* clang-format off */
enum column {
    COLUMN_FRAME, COLUMN_TIME, COLUMN_CAMERA,
    COLUMN_X, COLUMN_Y, COLUMN_Z,
    COLUMN_QX, COLUMN_QY, COLUMN_QZ, COLUMN_QW,
    COLUMN_RX, COLUMN_RY, COLUMN_RZ, COLUMN_RW, /* With an RW, the four are a quaternion. */
    COLUMN_FOV,
    COLUMN_FORWARD, COLUMN_RIGHT, COLUMN_UP, COLUMN_PITCH, COLUMN_YAW, COLUMN_ROLL, COLUMN_LENS,
    COLUMN_UNKNOWN
};
/* clang-format on */

enum measure { MEASURE_NONE, MEASURE_SECONDS, MEASURE_FRAMES, MEASURE_CM, MEASURE_DEGREES };

struct unit {
    enum measure measure;
    double size; /* in that measure */
    const char *names;
};

struct heading {
    enum column column;
    const struct unit *unit; /* the last that it names, or NULL */
    bool has_unknown_unit;   /* It has a word in brackets that means nothing here. */
    bool mentions_time;
};

struct heading shdf_parse_heading(const char *text);

/* The name that messages and docs give a column. */
const char *shdf_column_name(enum column column);

/* What a column's numbers measure. */
enum measure shdf_column_measure(enum column column);

#endif
