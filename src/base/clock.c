#include "base/clock.h"

shd_time shd_time_from_seconds(double seconds) {
    if (isnan(seconds)) return 0;
    seconds = MAX(-100 * YEAR, MIN(seconds, 100 * YEAR));
    /* Whole seconds apart from the rest, so that a large time keeps all that a double knows. */
    shd_time whole = (shd_time)seconds;
    return whole * SHD_SECOND + nearest_count((seconds - (double)whole) * SHD_SECOND);
}

double shd_time_to_seconds(shd_time time) { return (double)time / SHD_SECOND; }
