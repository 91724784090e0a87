/* A recorded match, with what the live world showed, to hold a player against. */
#ifndef SHUDDER_TESTS_TAKE_H
#define SHUDDER_TESTS_TAKE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "match.h"
#include "support/build.h"
#include "support/host.h"
#include "tape.h"

/* An instant inside a step that has a length. */
struct frame {
    shd_time time; /* on the recording's clock */
    uint64_t step, hash, picture;
};

struct take {
    struct match match;
    struct tape tape;
    shd_recorder *recorder;
    shd_time duration;
    uint64_t steps;
    uint32_t slots; /* of the cameras that have taken a step */
    bool restored;  /* since the last frame, so that the next step's start is not its own */
    uint32_t frame_count;
    struct frame frames[640];
};

/* Snapshots every second and parts every 0.1 s, so that a short match has many of each. */
shd_recorder_def dense_def(void);

/* Starts to record `take->match`, which has begun. */
void take_begin(struct take *take, const shd_recorder_def *def);
void take_advance(struct take *take, uint32_t steps);

/* Notes a step of this length that the caller has just taken. */
void take_note_step(struct take *take, shd_time length);

/* Restores a snapshot, and takes the match back to where it was then. */
void take_restore(struct take *take, const struct tape *snapshot, const struct match *then);

/* Finishes the recording, and destroys the recorder and the world. */
void take_end(struct take *take);

/* All three, for a new match that is revised halfway. */
void take_match(struct take *take, const shd_recorder_def *def, uint64_t dice, uint32_t steps);

shd_player_def player_def(void);
shd_player *new_player(const shd_player_def *def);
shd_player *open_player(const shd_player_def *def, struct tape *tape);
shd_player_info info_of(const shd_player *player);

#define assert_player(player, call, status) check_player(player, call, status, __FILE__, __LINE__)
void check_player(shd_player *player, shd_status got, shd_status wanted, const char *file,
                  int line);

/* Seeks to the frame, and compares the step, the state and the picture. */
void assert_shows(shd_player *player, const struct frame *frame);

/* The same for every frame, forward and then in a scattered order. */
void assert_plays_back(struct take *take);

#endif
