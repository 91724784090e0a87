/* The built-in shakes and rigs, as ordinary definitions. */
#ifndef SHDI_LIBRARY_H
#define SHDI_LIBRARY_H

#include "base/common.h"
#include "shudder/source.h"

enum { LIBRARY_LAYERS = 6, LIBRARY_DRIVERS = 2 /* a layer */, LIBRARY_RIG_SHAKES = 3 };

/* `def` points into this struct, so use it where it was filled. Text and keys are constants. */
struct library_shake {
    shd_shake_def def;
    shd_layer_def layers[LIBRARY_LAYERS];
    shd_driver_def drivers[LIBRARY_LAYERS][LIBRARY_DRIVERS];
};

/* False if the library has no such name. */
bool shdi_library_shake(const char *name, struct library_shake *out);
bool shdi_library_rig(const char *name, shd_rig_def *out);

#endif
