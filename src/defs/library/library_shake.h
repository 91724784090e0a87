/* Room for the definition of any built-in shake. */
#ifndef SHDI_LIBRARY_SHAKE_H
#define SHDI_LIBRARY_SHAKE_H

#include "base/common.h"
#include "shudder/shake.h"

enum { LIBRARY_LAYERS = 6, LIBRARY_DRIVERS = 2 /* a layer */ };

/* `def` points into this struct, so use it where it was filled. Text and keys are constants. */
struct library_shake {
    shd_shake_def def;
    shd_layer_def layers[LIBRARY_LAYERS];
    shd_driver_def drivers[LIBRARY_LAYERS][LIBRARY_DRIVERS];
};

#endif
