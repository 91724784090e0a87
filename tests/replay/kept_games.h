/* The games whose files are kept in data/, for kept.c, which tests them, and keep.c, which writes
 * them. Beside each recording NAME.shudder lie NAME.shown, with what its release showed, and
 * NAME-STEP.snapshot for some of its steps. */
#ifndef SHUDDER_TESTS_KEPT_GAMES_H
#define SHUDDER_TESTS_KEPT_GAMES_H

#include "take.h"

enum { GAMES = 13, MOST_KEPT_CAMERAS = 640, MOST_SNAPSHOTS = 12 };

struct game {
    const char *name;
    uint32_t version;                       /* of the recording's format */
    uint64_t snapshots[MOST_SNAPSHOTS + 1]; /* the steps that they follow, and then a 0 */
    /* A bit for each of the first slots whose motion has been corrected since. */
    uint64_t corrected;
};

extern const struct game games[GAMES];

/* What one camera showed in one step. A .shown file is an array of these, in order of step. */
struct shown {
    uint64_t step;
    shd_time time; /* on the recording's clock */
    shd_camera camera;
    shd_view view; /* the view, the aim and `sampled` are those at `time` */
    shd_angles aim;
    shd_pose sampled;
    shd_pose stepped; /* at the step's end */
};
_Static_assert(sizeof(struct shown) == 136, "the stored form has no padding");

struct file_name {
    char text[64];
};

struct file_name name_of(const struct game *game, const char *ending);
struct file_name snapshot_name(const struct game *game, uint64_t step);

/* Fills in what `world` shows of `shown->camera` at `time` on its own clock. */
void look(shd_world *world, shd_time time, struct shown *shown);

size_t list_cameras(shd_world *world, shd_camera cameras[MOST_KEPT_CAMERAS]);

#endif
