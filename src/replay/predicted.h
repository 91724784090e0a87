/* The predicted form of a command, for records that cameras are given again and again. Each record
 * is stored as its difference from what the camera's earlier ones predict, and a record that a
 * rollback gives again unchanged takes one bit. docs/formats.md has the layout. */
#ifndef SHDI_PREDICTED_H
#define SHDI_PREDICTED_H

#include "replay/buffer.h"
#include "replay/history.h"
#include "replay/slot_set.h"

/* Finds the stream in which to predict a command, or NULL if its plain form is the better one. */
shd_status shdi_choose_stream(struct history *history, const struct command *command,
                              struct stream **stream);

/* These mirror the plain form's calls. `now` is the world's time. */
shd_status shdi_predicted_encode(struct history *history, struct stream *stream, shd_time now,
                                 const struct command *command, struct buffer *out);
shd_status shdi_predicted_decode(struct history *history, shd_time now, struct reader *reader,
                                 struct arena *arena, const struct slot_set *only,
                                 struct command *command);

#endif
