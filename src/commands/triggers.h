/* What fires event and repeat layers: events, time and travel. */
#ifndef SHDI_COMMANDS_TRIGGERS_H
#define SHDI_COMMANDS_TRIGGERS_H

#include "commands/commands.h"

/* A stage of the step. */
bool shdi_run_triggers(struct store *store, struct tile *tile);

#endif
