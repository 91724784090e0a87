/* What a take's columns turn out to be, for its layout and for its readers alike. */
#ifndef SHDF_FORMAT_H
#define SHDF_FORMAT_H

enum take_format {
    TAKE_CHAN,    /* positions and angles about X, Y and Z */
    TAKE_TUM,     /* positions and quaternions */
    TAKE_APPLIED, /* the same with a camera or a field of view, as from bake --applied */
    TAKE_POSES    /* offsets in the camera's own frame, as from bake */
};

/* The room for a list of the headings that were not understood. */
enum { UNKNOWN_COLUMNS_BYTES = 256 };

#endif
