/* Measuring one play, for the readout and for explaining. */
#ifndef SHDI_WORLD_READOUT_H
#define SHDI_WORLD_READOUT_H

#include "state/plays.h"

void shdi_measure_play(const struct store *store, const struct tile *tile, struct play_at play,
                       shd_play_readout *readout);

#endif
