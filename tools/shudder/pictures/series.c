#include "series.h"

void series_add(struct series *series, double part, double x, double y) {
    struct point point = {(float)x, (float)y};
    uint32_t column = (uint32_t)(MAX(0, MIN(part, 1)) * SERIES_COLUMNS);
    series->low = MIN(series->low, point.y);
    series->high = MAX(series->high, point.y);
    if (column > series->column) {
        series->column = column;
        series->in_column = 0;
    }
    if (series->in_column < 2) {
        series->points[series->count++] = point;
        series->in_column++;
        return;
    }
    /* Of the three points in this column, drop the one that lies between the others. */
    struct point *pair = &series->points[series->count - 2];
    if ((point.y - pair[0].y) * (point.y - pair[1].y) <= 0) return;
    if (fabsf(point.y - pair[1].y) > fabsf(point.y - pair[0].y)) pair[0] = pair[1];
    pair[1] = point;
}
