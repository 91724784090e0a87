/* Evenly spaced instants, for ticks and for frames. Instant n is worked out from n alone, so no
 * error builds up and any range of them can be found without the rest. */
#ifndef SHDI_PACE_H
#define SHDI_PACE_H

#include "base/clock.h"

struct pace {
    double counts; /* between instants; at least 1 */
};

/* `rate` instants cover `seconds`. */
static inline struct pace pace_of(double rate, double seconds) {
    double television = 6 * (double)nearest_count(rate * 1.001 / 6); /* 24 for 23.976, ... */
    if (television >= 24 && television < 1000 && fabs(rate * 1.001 - television) < 0.005)
        rate = television / 1.001;
    double counts = SHD_SECOND * seconds / rate, whole = (double)nearest_count(counts);
    return (struct pace){fabs(counts - whole) < counts * 1e-14 ? whole : counts};
}

static inline shd_time pace_time(struct pace pace, uint64_t n) {
    shd_time whole = (shd_time)pace.counts;
    return (shd_time)n * whole + nearest_count((double)n * (pace.counts - (double)whole));
}

/* The last instant at or before `time`, which is not negative. */
static inline uint64_t pace_index(struct pace pace, shd_time time) {
    uint64_t n = (uint64_t)((double)time / pace.counts);
    while (pace_time(pace, n + 1) <= time) n++;
    while (pace_time(pace, n) > time) n--;
    return n;
}

#endif
