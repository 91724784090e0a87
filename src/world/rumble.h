/* Rumble: the levels of each player's motors. */
#ifndef SHDI_WORLD_RUMBLE_H
#define SHDI_WORLD_RUMBLE_H

#include "world/evaluate.h"

/* Takes them across the viewer's part of a step, once every tile has been stepped. */
void shdi_advance_rumble(struct store *store, const struct tick *viewer);

#endif
