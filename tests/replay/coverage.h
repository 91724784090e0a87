/* What a release's kept files hold between them, and what they leave out. */
#ifndef SHUDDER_TESTS_COVERAGE_H
#define SHUDDER_TESTS_COVERAGE_H

#include "tape.h"

/* Notes each command that a player gives this world from now on. */
void note_commands(shd_world *world);
void note_parts(const struct tape *recording);

/* Notes the columns that a snapshot of this world holds. */
void note_columns(const shd_world *world);

/* Prints each command, kind of part and column that was never noted, and returns how many. */
int report_what_is_missing(void);

#endif
