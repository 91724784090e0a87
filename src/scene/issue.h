#ifndef SHDF_ISSUE_H
#define SHDF_ISSUE_H

#include "scene/run.h"

/* Makes the call that a cue stands for. A failure leaves its message with the world. */
shd_status shdf_issue(struct run *run, const struct firing *firing, shd_time now);

#endif
