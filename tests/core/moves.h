/* Random calls on a world, valid and not, one of each kind that the API has. */
#ifndef SHUDDER_TESTS_MOVES_H
#define SHUDDER_TESTS_MOVES_H

#include "dice.h"

/* Makes calls about its own cameras. Its handles stay as they are when they go stale. */
struct player {
    shd_world *world;
    struct dice dice;
    shd_camera *cameras;
    uint32_t camera_count;
    shd_playback playbacks[4];
    shd_volume volumes[3];
};

/* Each is one call, whose status it returns. A world move may touch the cameras of others. */
shd_status camera_move(struct player *player);
shd_status world_move(struct player *player);

#endif
