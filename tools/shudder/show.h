/* A definition as JSON. */
#ifndef SHUDDER_SHOW_H
#define SHUDDER_SHOW_H

#include "command.h"

/* One of the two is NULL. The text is the caller's to free; NULL means a failure, which it has
 * reported. */
char *json_of(const shd_shake_def *shake, const shd_rig_def *rig);

#endif
