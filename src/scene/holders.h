/* Which of a scene's cameras each handle in a recording stands for. */
#ifndef SHDF_HOLDERS_H
#define SHDF_HOLDERS_H

#include "scene/names.h"

struct holder {
    shd_camera handle;
    uint32_t camera;
};

struct holders {
    struct holder *items; /* by handle */
    uint32_t count;
    bool by_slot; /* Any other handle stands for the camera that is numbered as its slot. */
};

struct stays {
    const shd_camera_stay *items;
    size_t count;
    uint32_t slot_count;
};

/* For the recording of a scene, whose cameras `names` holds already. */
shd_status shdf_find_holders(struct holders *holders, struct stays stays,
                             const struct camera_names *names, struct reading *reading);

/* For the recording of a game, whose cameras this adds to `names`. */
shd_status shdf_name_holders(struct holders *holders, struct stays stays,
                             struct camera_names *names, struct reading *reading);

/* Spreads a world's cameras, which are in order of slot, to their places among `handles`. */
void shdf_place_handles(const struct holders *holders, const shd_camera *listed, size_t count,
                        shd_camera *handles, uint32_t camera_count);

#endif
