/* Unreal's camera shakes: Perlin, wave and composite patterns, and legacy oscillations. */
#ifndef SHUDDER_UNREAL_H
#define SHUDDER_UNREAL_H

#include "unreal_class.h"

/* `blueprint` has inherited all that it can. What it still leaves out has Unreal's defaults. */
shd_status read_unreal_shake(const struct unreal_class *blueprint, struct engine_shake *shake,
                             struct error *error);

#endif
