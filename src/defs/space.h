/* How each space's axes and units relate to Shudder's own: forward, right and up, in cm. */
#ifndef SHDI_SPACE_H
#define SHDI_SPACE_H

#include "shudder/world.h"

/* Forward, right and up are sign[i] times the host's axis[i]. */
struct basis {
    uint8_t axis[3];
    float sign[3];
};

struct space {
    struct basis world, camera;
    float handed;   /* -1 where the bases mirror ours, which flips the sense of a rotation */
    float cm;       /* in one unit */
    float level[4]; /* the rotation of a camera that looks along the world's forward */
    shd_bool flat;
};

extern const struct space shdi_spaces[SHD_SPACE_2D + 1];

#endif
