/* Seeking in a run: back through checkpoints, and forward by ticks or by long steps. */
#ifndef SHDF_SEEK_H
#define SHDF_SEEK_H

#include "scene/step.h"
#include "shudder/scene.h"

/* Takes the next tick, and saves a checkpoint when one is due. */
shd_status shdf_run_tick(struct run *run);

/* Brings the run to where it has taken `ticks` ticks, at least one. */
shd_status shdf_run_seek(struct run *run, uint64_t ticks, shd_seek how);

/* Takes long steps until every cue has fired. */
shd_status shdf_run_verify(struct run *run);

void shdf_checkpoints_release(struct checkpoints *checkpoints);

#endif
