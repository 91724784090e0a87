/* Starting a run, and stepping it. A failure ends its world. */
#ifndef SHDF_STEP_H
#define SHDF_STEP_H

#include "scene/run.h"

/* Prepares the run and starts it. */
shd_status shdf_run_make(struct run *run);

/* Makes a new world that has the script's definitions and nothing else. */
shd_status shdf_run_define(struct run *run);

/* Makes a new world that stands at time 0, before the first tick. */
shd_status shdf_run_start(struct run *run);

/* Issues the cues up to the end of tick number `ticks`, and steps there at once. */
shd_status shdf_run_step(struct run *run, uint64_t ticks);

/* Passes on a status from the world, with its message. */
shd_status shdf_run_check(struct run *run, shd_status status);

#endif
