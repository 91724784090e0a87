/* Replacing a shake while it runs. */
#ifndef SHDI_COMMANDS_REPLACE_H
#define SHDI_COMMANDS_REPLACE_H

#include "state/store.h"

/* The seconds in which a shake or a timeline gives way to its new version. */
#define CROSS_FADE 0.1

/* The seconds in which a shake or a timeline gives way to its new version. */

/* The second cross-fades every play of `old` to `plan` over `fade` seconds, in the room that the
 * first has made. */
shd_status shdi_replace_reserve(struct store *store, const struct plan *old,
                                const struct plan *plan);
void shdi_replace_plays(struct store *store, const struct plan *old, const struct plan *plan,
                        double fade);

#endif
