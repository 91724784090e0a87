/* A curve of bounded size. Where there are more points than pixels, it keeps the extremes. */
#ifndef SHUDDER_SERIES_H
#define SHUDDER_SERIES_H

#include "../command.h"

enum { SERIES_COLUMNS = 1500 };

struct point {
    float x, y;
};

struct series {
    float low, high; /* This range includes 0. */
    uint32_t count, column, in_column;
    struct point points[2 * (SERIES_COLUMNS + 1)];
};

/* `part` is how far along the whole curve the point lies, from 0 to 1, and never goes back. */
void series_add(struct series *series, double part, double x, double y);

/* Returns the value furthest from 0. */
static inline double series_peak(const struct series *series) {
    return series->high >= -series->low ? series->high : series->low;
}

#endif
