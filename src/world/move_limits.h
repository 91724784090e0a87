/* The host's limits on movement. They shape poses only as those are handed out. */
#ifndef SHDI_WORLD_MOVE_LIMITS_H
#define SHDI_WORLD_MOVE_LIMITS_H

#include "state/store.h"

/* Takes a tile's limits across a step. */
void shdi_ease_move_limits(const struct tile *tile, const struct tick *tick);

/* The same poses, within the limits of the marked cameras: those at a moment, or if that is NULL
 * the latest. */
struct pose shdi_limit_moves(const struct tile *tile, const struct pose *poses,
                             const struct moment *moment, struct scratch *scratch);

bool shdi_has_no_room(const struct cameras *cameras, uint32_t lane);

#endif
