/* Time as a count, and as the two 32-bit halves that vectors work with. */
#ifndef SHDI_CLOCK_H
#define SHDI_CLOCK_H

#include "base/common.h"

#define HOUR 3600.0
#define DAY 86400.0
#define YEAR (365 * DAY)

#define LONGEST_LIFE ((shd_time)50 * 365 * 86400 * SHD_SECOND) /* of a world */

/* Later than any world gets; its seconds still fit in 31 bits. */
#define NEVER ((shd_time)2000000000 * SHD_SECOND)

/* The longest a sample's window may reach before the step. What has peaked is kept this long. */
#define LONGEST_WINDOW 0.125

/* A duration or a distance that is never reached, and that a float can still square. */
#define FOREVER 1e12f

/* The world's clock follows the time scale, and the real one does not. */
enum clock { WORLD_CLOCK, REAL_CLOCK, CLOCKS };

struct instant {
    int32_t seconds;
    uint32_t counts; /* below SHD_SECOND */
};

static inline struct instant split_time(shd_time time) {
    shd_time seconds = time / SHD_SECOND - (time % SHD_SECOND < 0);
    return (struct instant){(int32_t)seconds, (uint32_t)(time - seconds * SHD_SECOND)};
}

static inline shd_time join_time(struct instant instant) {
    return (shd_time)instant.seconds * SHD_SECOND + instant.counts;
}

static inline shd_time clamp_time(shd_time time) { return MAX(MIN(time, NEVER), -NEVER); }

static inline shd_time nearest_count(double counts) {
    return (shd_time)(counts < 0 ? counts - 0.5 : counts + 0.5);
}

#endif
