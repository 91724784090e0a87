/* Reads recordings of format version 1 as today's entries. Their parts are framed as today's are,
 * and shd_snapshot_restore reads their snapshots. */
#ifndef SHDI_RECORDING_VERSION_1_H
#define SHDI_RECORDING_VERSION_1_H

#include "replay/entries.h"

read_entry_fn shdi_read_entry_1;
read_world_fn shdi_read_world_1;

#endif
