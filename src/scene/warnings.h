/* What a scene may say without error, but will show nothing for. */
#ifndef SHDF_WARNINGS_H
#define SHDF_WARNINGS_H

#include "scene/script.h"

/* Appends to the reading's warnings. `world` has the script's definitions. */
shd_status shdf_warn_of_script(const struct script *script, shd_world *world,
                               struct reading *reading);

/* Warns that a shake from shd_scene_def.shakes replaces none of the world's. */
shd_status shdf_warn_of_replacement(const char *name, shd_world *world, struct reading *reading);

#endif
