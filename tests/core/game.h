/* A seeded sequence of random shakes, calls, steps, saves and restores, checked as it goes. It uses
 * no cmocka, so games may run on several threads. */
#ifndef SHUDDER_TESTS_GAME_H
#define SHUDDER_TESTS_GAME_H

#include "moves.h"
#include "support/host.h"

struct game_def {
    uint64_t seed;
    uint32_t moves;
    const char *backend;
    uint32_t workers; /* 0: no threads */

    /* Cameras that take the first slots and play a game of their own. With any, the shakes are also
     * loaded in the opposite order. */
    uint32_t neighbours;

    /* If it refuses, the game lets it recover and repeats the call; or, with `keep_failing`,
     * carries on without. May be NULL. */
    struct heap *heap;
    bool checks_refusals; /* that they leave the state hash alone */
};

struct game_result {
    uint64_t seen;     /* a hash of every status, pose, aim and view of the game's own cameras */
    uint64_t state;    /* the state hash at the end */
    uint32_t accepted; /* calls */
    uint32_t refused;
    uint32_t moving;  /* poses that were not at rest */
    bool diverged;    /* a step said that it had run out of memory */
    char broken[256]; /* the first promise that was broken, or "" */
};

struct game_result play_game(struct game_def def);

#endif
