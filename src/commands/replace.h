/* Replacing a shake while it runs. */
#ifndef SHDI_COMMANDS_REPLACE_H
#define SHDI_COMMANDS_REPLACE_H

#include "state/store.h"

/* Cross-fades every play of `old` to `plan`, over `fade` seconds. All or nothing. */
shd_status shdi_replace_plays(struct store *store, const struct plan *old, const struct plan *plan,
                              double fade);

/* Adds a shake that has passed its checks, or replaces the one with its name in that way. */
shd_status shdi_define_shake(struct store *store, const shd_shake_def *def, double fade);

#endif
