/* When each cue fires, and on which copies, at a cost that follows the firings alone.
 *
 * A staggered cue makes copy i wait (i stagger) mod every. That is periodic in i, so the copies
 * that fire together are evenly spaced: a wave needs no list of them, only its first. */
#ifndef SHDF_SCHEDULE_H
#define SHDF_SCHEDULE_H

#include "scene/active_set.h"

/* A cue on the copies first, first + step, first + 2 step, ... of each family that it covers. */
struct firing {
    const struct cue *cue;
    shd_time time;
    uint32_t first, step;
};

struct schedule {
    struct timer *timers; /* one for each cue */
    struct due *heap;     /* the next firing of each, the soonest first, and ties in file order */
    uint32_t timer_count, heap_count;
};

/* Work is counted in visits, each to one camera: by a tick, a frame or a cue. This is the work of
 * the first two, and refuses too much. */
shd_status shdf_check_duration(double seconds, double tick_rate, uint32_t cameras, double *visits,
                               struct error *error);

/* Also refuses a script that is too much work. */
shd_status shdf_schedule_make(struct schedule *schedule, const struct script *script,
                              const struct active_set *active, struct arena *arena,
                              struct error *error);

/* Makes the first firing at or after `time` the next. */
void shdf_schedule_start(struct schedule *schedule, shd_time time);

/* Takes the next firing, if it comes before `end`. */
bool shdf_schedule_next(struct schedule *schedule, shd_time end, struct firing *firing);

#endif
