/* Random calls on a world, valid and not, one of each kind that the API has. */
#ifndef SHUDDER_TESTS_MOVES_H
#define SHUDDER_TESTS_MOVES_H

#include "dice.h"

/* Makes calls about its own cameras. Its other handles stay as they are when they go stale. */
struct player {
    shd_world *world;
    struct dice dice;
    uint32_t first_slot, most_cameras; /* Its cameras are those in this range of slots. */
    shd_camera *cameras;
    uint32_t camera_count;
    shd_camera removed; /* The last of them to go. */
    shd_playback playbacks[4];
    shd_volume volumes[3];
    float widest[3]; /* The highest limits that allow_ceiling has been given. */
    const char *last_move;
};

/* Lists its cameras anew, as it must after a restore. free() releases the list. */
void find_cameras(struct player *player);

/* Its poses may now reach this ceiling as well as the mixer's. */
void allow_ceiling(struct player *player, const shd_ceiling *ceiling);

shd_status add_cameras(struct player *player, uint32_t count);

/* Each is one call, whose status it returns. The last two may touch the cameras of others, and
 * only the last changes definitions. */
shd_status camera_move(struct player *player);
shd_status world_move(struct player *player);
shd_status defining_move(struct player *player);

/* Zeroed memory. It aborts if there is none. */
void *take_memory(size_t count, size_t size);

#endif
