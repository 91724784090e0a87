/* A log of cues as a table: a header of their keys, and a row for each. Messages start with ": ",
 * so that the caller can put the file's name in front. */
#ifndef SHDF_CUE_LOG_H
#define SHDF_CUE_LOG_H

#include "scene/script.h"

/* Takes over one row, as the JSON of its cue. */
typedef shd_status log_row_fn(void *user, json_t *cue, uint32_t line);

/* `name` is the file's, for the warnings. */
shd_status shdf_read_cue_log(struct reading *reading, const char *name,
                             const struct document *bytes, log_row_fn *use, void *user);

#endif
