/* The arena, for the workloads that time single calls in the middle of it. */
#ifndef SHUDDER_BENCH_ARENA_H
#define SHUDDER_BENCH_ARENA_H

#include "crowd.h"

enum {
    MATCH_SIZE = 64,     /* cameras */
    MATCH_SIDE = 8000,   /* cm: the side of the square that a match starts in */
    MATCH_PITCH = 20000, /* cm from one match to the next */
    MATCHES_IN_A_ROW = 128,
    SHUFFLED = 1 /* a variant: each match has its cameras in slots all over the world */
};

enum deed { FIRE, HIT, GRENADE, REJOIN, WATCH };

struct action {
    enum deed deed;
    uint32_t who;
    uint32_t other; /* the weapon that fires, or the player to watch */
    float x, y;     /* the direction of a hit, or where in its match a grenade falls */
};

void arena_set_up(struct crowd *crowd);

/* The game's side of a step, and the engine's. */
void arena_simulate(struct crowd *crowd);
void arena_shake(struct crowd *crowd);

void arena_carry_out(struct crowd *crowd, const struct action *action);

/* Removes a random volume, and adds one elsewhere in its match. */
void arena_replace_volume(struct crowd *crowd);

static inline bool spectates(uint32_t camera) { return camera % 8 == 7; }

/* A random player in the same match. */
uint32_t player_near(struct crowd *crowd, uint32_t camera);

/* Where a camera's match begins, on axis 0 or 1. */
double match_corner(uint32_t camera, int axis);

/* One of the two volumes of a camera's match, at a random spot in it. */
shd_volume_def match_volume(struct crowd *crowd, uint32_t camera, shd_shape shape);

#endif
