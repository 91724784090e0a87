/* The one mechanism behind bodies, rigs, volumes, points of interest and timelines: this owner
 * wants this shake at this weight on this camera. */
#ifndef SHDI_COMMANDS_HOLDS_H
#define SHDI_COMMANDS_HOLDS_H

#include "commands/commands.h"

struct hold {
    uint32_t owner;
    double blend;         /* Seconds to fade in and out; SHD_AUTO: as the shake does. */
    const double *origin; /* Or NULL. */
    float weight;         /* 0 lets the play go. */
};

/* Starts the play or brings it to its weight. A camera that is full is left out. If memory runs
 * out it changes nothing and returns false; doing it twice is the same as once. */
bool shdi_hold(struct store *store, struct tile *tile, uint32_t lane, const struct plan *plan,
               const struct hold *hold);

/* All that one owner holds on a camera. */
struct held_shakes {
    const struct plan *plans[MOST_HELD + 1];
    uint32_t count;
};

/* The second holds these shakes, and lets go of the owner's others. It cannot fail after the first,
 * which refuses a camera that has no room for them. */
shd_status shdi_hold_only_reserve(struct store *store, struct tile *tile, uint32_t lane,
                                  const struct held_shakes *shakes, const struct hold *hold);
void shdi_hold_only(struct store *store, struct tile *tile, uint32_t lane,
                    const struct held_shakes *shakes, const struct hold *hold);

#endif
