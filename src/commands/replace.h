/* Replacing a shake while it runs. */
#ifndef SHDI_COMMANDS_REPLACE_H
#define SHDI_COMMANDS_REPLACE_H

#include "state/store.h"

/* Cross-fades every play of `old` to `plan`. All or nothing. */
shd_status shdi_replace_plays(struct store *store, const struct plan *old, const struct plan *plan);

#endif
