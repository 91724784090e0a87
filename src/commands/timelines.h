/* Timelines. A clip is a held play whose age and strength are set from the play head at every step,
 * so that a head shows the same however it got there. */
#ifndef SHDI_COMMANDS_TIMELINES_H
#define SHDI_COMMANDS_TIMELINES_H

#include "commands/commands.h"

/* Drops the clips of a timeline that is being replaced. */
shd_status shdi_restart_timeline(struct store *store, uint64_t id);

/* A stage of the step. */
bool shdi_run_timelines(struct store *store, struct tile *tile);

#endif
