/* Reading a player's cameras in every way that the API has, and checking what comes out. */
#ifndef SHUDDER_TESTS_READINGS_H
#define SHUDDER_TESTS_READINGS_H

#include "moves.h"

struct readings {
    uint64_t hash;      /* Of all that has been read, but for slots. */
    uint32_t moving;    /* The poses that were not at rest. */
    const char *broken; /* The first promise that was broken, or NULL. */
};

void note_bytes(struct readings *readings, const void *data, size_t size);
bool is_at_rest(shd_pose pose);

/* Reads what the last step worked out for each camera. */
void read_step(const struct player *player, struct readings *readings);

/* Samples some cameras inside the last step, and looks into one as a debug overlay would. */
shd_status read_closely(struct player *player, struct readings *readings);

#endif
