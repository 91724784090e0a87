/* Volumes: regions that hold a shake, scale groups and send events. */
#ifndef SHDI_COMMANDS_VOLUMES_H
#define SHDI_COMMANDS_VOLUMES_H

#include "commands/commands.h"

/* A stage of the step. The volumes have been indexed, and the tile located. */
bool shdi_run_volumes(struct store *store, struct tile *tile);

#endif
