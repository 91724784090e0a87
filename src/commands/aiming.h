/* Aim actions: their targets, their timing, and the remembered direction of the head. */
#ifndef SHDI_COMMANDS_AIMING_H
#define SHDI_COMMANDS_AIMING_H

#include "commands/commands.h"

static inline shd_camera target_of(const struct action *action, uint32_t lane) {
    return (shd_camera){action->slot[lane], action->generation[lane]};
}

/* Forgets the action that waits for its delay, if there is one. */
void shdi_cancel_delayed_aim(struct tile *tile, uint32_t lane);

/* The tile has PART_AIM, and PART_DELAYED_ACTION if there is a delay. */
void shdi_start_aim(const struct store *store, struct tile *tile, uint32_t lane,
                    const shd_aim_def *def);

/* Takes a tile's aims across the step. Of other tiles it reads only what no step changes. */
void shdi_advance_aims(const struct store *store, const struct camera_lanes *cameras,
                       struct tile *tile, struct scratch scratch);

#endif
