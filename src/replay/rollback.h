/* What the recorder and the player share of a rollback. The host saves snapshots, restores one, and
 * repeats steps until it has caught up. A recording holds just those calls, and the player keeps
 * snapshots of its own under the same marks. The repeated steps were never on the screen, so they
 * do not move the recording's clock. */
#ifndef SHDI_ROLLBACK_H
#define SHDI_ROLLBACK_H

#include "base/common.h"

enum { MOST_MARKS = 256, NO_MARK = MOST_MARKS };

/* How the world's clock stands to the recording's. */
struct pace {
    shd_time now;   /* the world's time */
    shd_time shown; /* the latest that it has had since the last cut */
};

/* Takes a step, and says whether the recording counts it. If so, `gained` is how far it moves the
 * recording's clock. */
static inline bool pace_step(struct pace *pace, shd_time length, shd_time *gained) {
    bool was_behind = pace->now < pace->shown;
    pace->now += length;
    if (was_behind && pace->now <= pace->shown) return false;
    *gained = pace->now - pace->shown;
    pace->shown = pace->now;
    return true;
}

/* A snapshot that the host has saved, as the recorder knows it. */
struct mark {
    uint64_t checksum;
    shd_time time;       /* the world's */
    bool is_abandoned;   /* a rollback has gone to before it, so it is the first to be reused */
    bool precedes_start; /* a player that starts from the latest snapshot does not have it */
};

struct marks {
    uint32_t count;
    struct mark items[MOST_MARKS];
};

/* The mark of the snapshot with this checksum, or NO_MARK. */
uint32_t shdi_find_mark(const struct marks *marks, uint64_t checksum);

/* Gives a snapshot a mark. Those from before `oldest` are reused, so that a player keeps few. */
uint32_t shdi_take_mark(struct marks *marks, uint64_t checksum, shd_time now, shd_time oldest);

void shdi_abandon_marks_after(struct marks *marks, shd_time time);

#endif
