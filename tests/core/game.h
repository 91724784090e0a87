/* A seeded sequence of random shakes, calls, steps, saves and restores, checked as it goes. It uses
 * no cmocka, so games may run on several threads. */
#ifndef SHUDDER_TESTS_GAME_H
#define SHUDDER_TESTS_GAME_H

#include "moves.h"
#include "support/host.h"

/* Where a game stands after a move. */
struct game_mark {
    uint64_t seen, state;
    const char *move; /* Its name. */
};

struct game_def {
    uint64_t seed;
    uint32_t moves;
    uint32_t cameras; /* The most that it has; 0 stands for 3. */
    const char *backend;
    uint32_t workers; /* 0 stands for no threads. */

    /* Cameras that take the first slots and play a game of their own. With any, the shakes are also
     * loaded in the opposite order. */
    uint32_t neighbours;

    /* If it refuses, the game lets it recover and repeats the call; or, with `keep_failing`,
     * carries on without. It may be NULL. */
    struct heap *heap;
    bool checks_refusals; /* They must leave the state hash alone. */
    bool validates;       /* It does so after every move, and not only at the end. */

    /* Now and then the game is restored into another world, and goes on there: a fresh one, one
     * that has come to rest, or one in the middle of a game of its own. */
    bool changes_worlds;

    struct game_mark *marks; /* It is NULL, or has room for one for each move. */
};

struct game_result {
    uint64_t seen;              /* A hash of every status and reading of the game's own cameras. */
    uint64_t state;             /* The state hash at the end. */
    uint32_t accepted, refused; /* These count calls. */
    uint32_t moving;            /* The poses that were not at rest. */
    uint32_t layouts;           /* All that layouts_of has given. */
    bool diverged;              /* A step said that it had run out of memory. */
    char broken[256];           /* The first promise that was broken, or "". */
};

struct game_result play_game(struct game_def def);

/* A number from the environment, such as SHUDDER_FIRST_SEED. */
uint64_t setting_or(const char *name, uint64_t fallback);

#endif
