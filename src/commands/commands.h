/* The functions that apply commands: one for each row of the table in defs/commands.h, in the file
 * of its subject. Each gets checked arguments and an open batch. They work on the store and never
 * issue commands, or a replay would run those twice. */
#ifndef SHDI_COMMANDS_COMMANDS_H
#define SHDI_COMMANDS_COMMANDS_H

#include "state/batch.h"
#include "state/catalog.h"
#include "state/entries.h"
#include "state/plays.h"

typedef shd_status command_fn(struct store *store, const struct command *command,
                              struct batch *batch);

#define DECLARE_COMMAND(number, kind, handler, ...) command_fn handler;
COMMANDS(DECLARE_COMMAND)

/* That records of this size could lie so far apart. */
shd_status shdi_check_stride(struct store *store, size_t stride, size_t size);

/* Checks a command's records against their table. One that has a record for each camera calls this
 * before anything else, unless it has a quicker way to know that they would pass. */
shd_status shdi_check_records(struct store *store, const struct command *command);

/* For a loop over sized records, which may be one for all or be left out: loads `whole` unless it
 * holds record `index` from the turn before. */
static inline void load_record(const struct command *command, size_t index, void *whole) {
    if (index == 0 || (command->records && command->stride))
        shdi_def_load(shdi_command_types[command->kind].record,
                      command->records ? record_of(command, index) : NULL, whole);
}

/* Some stages of a step may need memory, which a worker cannot get. They then return false, and are
 * run again on the calling thread. One that must not repeat itself divides its work into tasks. */
static inline bool begin_task(struct tile *tile) {
    return tile->progress.tasks_seen++ >= tile->progress.tasks_done;
}
static inline void end_task(struct tile *tile) { tile->progress.tasks_done++; }

#endif
