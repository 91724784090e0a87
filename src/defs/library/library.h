/* The built-in shakes and rigs, as ordinary definitions. */
#ifndef SHDI_LIBRARY_H
#define SHDI_LIBRARY_H

#include "base/error.h"
#include "defs/library/library_shake.h"
#include "shudder/source.h"

enum { LIBRARY_RIG_SHAKES = 3 };

/* False if the library has no such name. */
bool shdi_library_shake(const char *name, struct library_shake *out);
bool shdi_library_rig(const char *name, shd_rig_def *out);

/* Fails with the nearest of `names`. `what` is "shake" or "rig". */
shd_status shdi_library_lacks(const char *what, const char *name,
                              const char *(*names)(uint32_t index), struct error *error);

#endif
