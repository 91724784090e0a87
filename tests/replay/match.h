/* A match that uses every kind of layer and every command, in steps of uneven length. What it does
 * follows from its struct alone, so a test rolls the game back by copying that. */
#ifndef SHUDDER_TESTS_MATCH_H
#define SHUDDER_TESTS_MATCH_H

#include <shudder/shudder.h>
#include <stdbool.h>

enum { MOST_PLAYERS = 12 };

struct match {
    shd_world *world;
    uint64_t dice;
    uint32_t steps;
    uint32_t revision;              /* how often its definitions have been changed */
    bool other_viewer;              /* chooses other comfort and watching, and all else the same */
    const shd_comfort_def *comfort; /* unless NULL, given to every camera before each step */
    shd_time time;
    uint32_t count;
    shd_camera cameras[MOST_PLAYERS];
    shd_volume volume;
    shd_playback playback;
};

/* A world with a match's definitions, added forward or backward, and no cameras. */
shd_world *match_world(const shd_world_def *def, uint32_t revision, bool backward);

/* `def` may be NULL. The world is the caller's to destroy. */
struct match match_begin(const shd_world_def *def, uint64_t dice);

/* Gives a few commands, and takes a step. Returns its length, which may be 0. */
shd_time match_advance(struct match *match);

/* Replaces a shake that is always running, and changes the mixer. */
void match_revise(struct match *match);

/* A hash of the poses, views and aims of some cameras at an instant of the last step. */
uint64_t picture_of(shd_world *world, const shd_camera *cameras, size_t count, shd_time time);

/* The same for the first MOST_PLAYERS cameras, with their handles and the last step's poses. */
uint64_t picture(shd_world *world, shd_time time);

/* Of the first MOST_PLAYERS cameras. */
bool poses_are_finite(shd_world *world);

uint64_t state_hash(shd_world *world);

#endif
