/* Seeded random numbers and definitions, from the ordinary to the extreme and the invalid. */
#ifndef SHUDDER_TESTS_DICE_H
#define SHUDDER_TESTS_DICE_H

#include "support/build.h"

#include <stdbool.h>

#define SHAKE_NAMES 5

struct dice {
    uint64_t state;
    uint32_t spoil_in; /* that many rolls from now gives an invalid number or name; 0 for never */
};

uint32_t roll_below(struct dice *dice, uint32_t count);
bool one_in(struct dice *dice, uint32_t count);

/* Mostly within `usual` of 0; else 0, a tiny number, `low`, `high` or anything between them. */
double roll(struct dice *dice, double usual, double low, double high);
void roll_floats(struct dice *dice, float *out, int count, double usual, double low, double high);
void roll_position(struct dice *dice, double position[3]);
void roll_rotation(struct dice *dice, float rotation[4]);
float roll_strength(struct dice *dice);
double roll_seconds(struct dice *dice); /* up to an hour */

const char *shake_name(uint32_t index);
const char *roll_shake_name(struct dice *dice);
const char *roll_group(struct dice *dice);
const char *roll_event(struct dice *dice);
const char *roll_signal(struct dice *dice);

/* A shake with room for all that it points to. */
struct rolled_shake {
    shd_shake_def def;
    shd_layer_def layers[3];
    shd_driver_def drivers[3][2];
    shd_key keys[3][5];
};

void roll_keys(struct dice *dice, shd_key *keys, uint32_t count, double low, double high);
void roll_shake(struct dice *dice, const char *name, struct rolled_shake *shake);

#endif
