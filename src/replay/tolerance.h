/* Giving recorded commands to a world that has other motion or other shakes than the recorded one.
 * Its plays may then end at other times, and get other serials. */
#ifndef SHDI_TOLERANCE_H
#define SHDI_TOLERANCE_H

#include "defs/commands.h"

/* As shdi_submit, but it does what the host would have where such a difference is the only fault.
 */
shd_status shdi_submit_tolerantly(shd_world *world, const struct command *command);

#endif
