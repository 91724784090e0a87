/* Warnings about shakes that load, but will disappoint. */
#ifndef SHUDDER_ADVICE_H
#define SHUDDER_ADVICE_H

#include "command.h"

/* Warns about every shake in the scene's world, as shown at `fps`. `name` is the input's, for
 * messages. */
void advise(shd_scene *scene, const char *name, double fps);

#endif
