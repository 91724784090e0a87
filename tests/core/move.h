/* What the files of moves share. */
#ifndef SHUDDER_TESTS_MOVE_H
#define SHUDDER_TESTS_MOVE_H

#include "moves.h"

#define DAY 86400

/* The call being made, with the cameras that it is about. */
struct move {
    struct player *player;
    shd_world *world;
    struct dice *dice;
    shd_camera *cameras;
    uint32_t count;
    void *records; /* Zeroed room for a union record for each camera. */
};

union record {
    shd_shot shot;
    shd_character character;
    struct own_play {
        shd_shake shake;
        shd_play_def def;
    } play;
};

#define BATCH(move) (move)->world, (move)->cameras, (move)->count

/* Each of these is now and then null, forged or stale. */
shd_camera any_camera(struct move *m);
shd_shake any_shake(struct move *m);

shd_play_def any_play(struct move *m);
const char *any_name(struct move *m); /* Of a clock or a profile, or NULL. */

struct named_move {
    shd_status (*make)(struct move *);
    const char *name;
    uint32_t weight;
};
#define MOVE(function, weight)                                                                     \
    { function, #function, weight }

/* Chooses a move by weight, and a batch for it, and makes it. */
shd_status make_one_of(struct player *player, const struct named_move *moves, size_t count);

#endif
