/* Aim actions: their targets, their timing, and the remembered direction of the head. */
#ifndef SHDI_COMMANDS_AIMING_H
#define SHDI_COMMANDS_AIMING_H

#include "commands/commands.h"

/* The tile has PART_AIM. */
void shdi_start_aim(const struct store *store, struct tile *tile, uint32_t lane,
                    const shd_aim_def *def);

/* Takes a tile's aims across the step. Of other tiles it reads only what no step changes. */
void shdi_advance_aims(const struct store *store, const struct camera_lanes *tile,
                       struct scratch scratch);

#endif
