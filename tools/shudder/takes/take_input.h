/* The TAKE of `import` and `fit`, with the flags that say how to read and filter it. */
#ifndef SHUDDER_TAKE_INPUT_H
#define SHUDDER_TAKE_INPUT_H

#include "../command.h"
#include "json/document.h"
#include "takes/take.h"

struct take_input {
    struct take_options options;
    double cutoff; /* Hz; 0 until take_input_settle, and with keep_all */
    bool keep_all, keep_cuts;
    bool has_fps; /* The rate was given, and is not the default. */

    /* These are set by take_input_read. The samples are poses. */
    const char *path;
    struct take take;
    double removed[3]; /* the fractions of move, tilt and lens that the filter took */
};

read_flag_fn read_take_space, read_take_rate;

/* Rows for a table of flags. */
/* clang-format off */
#define TAKE_FLAGS(input)                                                                          \
    {"fps", 0, "RATE", "of a take that has frames and no times (24)", read_take_rate,              \
     &(input)->options.fps},                                                                       \
    {"rotation-order", 0, "ORDER", "of a take's angles (XYZ; Nuke's and Unity's is ZXY)",          \
     read_rotation_order, &(input)->options.order},                                                \
    {"space", 0, "SPACE", "a take's axes and units: a scene's space, optical or euroc",            \
     read_take_space, &(input)->options.space},                                                    \
    {"columns", 0, "NAMES", "what each column is, as in \"time(ms),-,x,y,z,rx,ry,rz\"", read_text, \
     &(input)->options.columns},                                                                   \
    {"camera", 0, "NAME", "the camera to take from a CSV that has several", read_text,             \
     &(input)->options.camera},                                                                    \
    {"cutoff", 0, "HZ", "slower motion is the intended move, and is left out (0.25)",              \
     read_take_rate, &(input)->cutoff},                                                            \
    {"keep-cuts", 0, NULL, "a sudden jump is shake, and no cut", read_switch, &(input)->keep_cuts},\
    {"keep-all", 0, NULL, "leave nothing out", read_switch, &(input)->keep_all}
/* clang-format on */

/* Checks the flags, and fills in the defaults of those that were not given. */
void take_input_settle(struct take_input *input);

/* Reads a file, or standard input for "-", up to one byte past the limit on a take. It reports a
 * failure. The caller frees the text, after a failure too. */
bool read_source_file(const char *path, struct document *bytes);

/* Reads and filters the take in `bytes`, and reports a failure or what was left out. The caller
 * frees the take's samples, after a failure too. */
bool take_input_read(struct take_input *input, const char *path, const struct document *bytes);

/* Says how the take was read and filtered, with all that had to be assumed. */
void take_input_describe(const struct take_input *input, char *text, size_t size);

/* Says how much of the motion the filter took. */
void take_input_report_filter(const struct take_input *input, FILE *report);

#endif
