/* Replacing a shake while it runs. */
#ifndef SHDI_STORE_REPLACE_H
#define SHDI_STORE_REPLACE_H

#include "store/store.h"

/* Cross-fades every play of `old` to `plan`, and retires `old`. All or nothing. */
shd_status shdi_replace_plays(struct store *store, struct plan *old, const struct plan *plan);

/* The version of a shake with this hash, current or retired; or NULL. */
struct plan *shdi_version_find(const struct store *store, uint64_t id, uint64_t hash);

/* Finds that version of a checked shake, or plans it as a retired one. */
shd_status shdi_retired_add(struct store *store, const shd_shake_def *def, struct plan **plan);

/* Frees the retired versions that no longer play. */
void shdi_retired_collect(struct store *store);

#endif
