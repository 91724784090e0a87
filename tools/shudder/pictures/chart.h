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

/* How far along a scale a value lies, held to 0..1. */
double scale_part(struct scale scale, double value);
double chart_x(const struct chart *chart, double x);
double chart_y(const struct chart *chart, double y);

/* A scale that holds `count` series, with some air. */
struct scale scale_for(const struct series *series, int count);

/* The background, with a line at each round x. */
void chart_begin(const struct chart *chart);

/* The numbers under the chart, each followed by `suffix`. */
void chart_label_x(const struct chart *chart, const char *suffix);

/* Lines at round values of y, with their numbers on the left; or one such line. */
void chart_rule_y(const struct chart *chart);
void chart_rule(const struct chart *chart, double y, colour ink, const char *label);

/* Shades the chart from one x to another. */
void chart_band(const struct chart *chart, double from, double to, colour ink, double alpha);

/* A line, and unless `shade` is 0, the area between it and 0. Nothing, if it stays at 0. */
void chart_series(const struct chart *chart, const struct series *series, colour ink, double shade);

/* A dotted line, for something to compare with. */
void chart_dotted_series(const struct chart *chart, const struct series *series, colour ink);

/* The axes of one channel of `pose`, which is POSE_AXES series. */
void chart_channel(const struct chart *chart, const struct series *pose, int channel);
bool channel_moves(const struct series *pose, int channel);

/* An entry of a legend, which ends at `right`. Returns where the one before it should end. */
double draw_key(cairo_t *cr, double right, double y, colour ink, const char *text);

#endif
