/* A chart: a box with two scales, and what can be drawn against them. */
#ifndef SHUDDER_CHART_H
#define SHUDDER_CHART_H

#include "axes.h"
#include "series.h"

struct scale {
    double low, high; /* at the left and right, or at the bottom and top */
    bool logarithmic;
};

struct chart {
    cairo_t *cr;
    struct box box;
    struct scale x, y;
};

/* Returns how far along a scale a value lies, clamped to 0..1. */
double scale_part(struct scale scale, double value);
double chart_x(const struct chart *chart, double x);
double chart_y(const struct chart *chart, double y);

/* These return a scale that holds a range, or `count` series, with some padding. */
struct scale padded_scale(double low, double high);
struct scale scale_for(const struct series *series, int count);

/* Draws the background, with a line at each round x. */
void chart_begin(const struct chart *chart);

/* Draws the numbers under the chart, each followed by `suffix`. */
void chart_label_x(const struct chart *chart, const char *suffix);

/* The first draws lines at round values of y, with their numbers on the left. The second draws one
 * such line. */
void chart_rule_y(const struct chart *chart);
void chart_rule(const struct chart *chart, double y, colour ink, const char *label);

/* Shades the chart from one x to another. */
void chart_band(const struct chart *chart, double from, double to, colour ink, double alpha);

/* Draws a line, and unless `shade` is 0, the area between it and 0. A series that stays at 0 is not
 * drawn. */
void chart_series(const struct chart *chart, const struct series *series, colour ink, double shade);

/* Draws a thin, faint line, for one of many. */
void chart_faint_series(const struct chart *chart, const struct series *series, colour ink,
                        double alpha);

/* Draws a dotted line, for something to compare with. */
void chart_dotted_series(const struct chart *chart, const struct series *series, colour ink);

/* Draws the axes of one channel of `pose`, which is POSE_AXES series. */
void chart_channel(const struct chart *chart, const struct series *pose, int channel);
bool channel_moves(const struct series *pose, int channel);

/* Draws an entry of a legend that ends at `right`, and returns where the one before it should end.
 */
double draw_key(cairo_t *cr, double right, double y, colour ink, const char *text);

#endif
