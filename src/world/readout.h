/* Measuring one play, for the readout and for explaining. */
#ifndef SHDI_WORLD_READOUT_H
#define SHDI_WORLD_READOUT_H

#include "world/world.h"

void shdi_measure_play(shd_world *world, const struct tile *tile, const struct pool *pool,
                       uint32_t row, shd_play_readout *readout);

#endif
