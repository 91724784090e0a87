/* The list of definitions in a snapshot. A world that has loaded more since can still restore it,
 * and one that differs is told where. */
#ifndef SHDI_STATE_DEFINITIONS_H
#define SHDI_STATE_DEFINITIONS_H

#include "state/store.h"

void shdi_definitions_write(const struct store *store, struct writer *writer);

/* Passes over the list. Unless the snapshot's `hash` of them all is the world's, it checks each. */
shd_status shdi_definitions_check(struct store *store, struct reader *reader, uint64_t hash);

#endif
