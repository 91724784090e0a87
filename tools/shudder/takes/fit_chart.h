/* The chart of `shudder fit`. It is drawn in pictures/, and a build without cairo refuses it. */
#ifndef SHUDDER_FIT_CHART_H
#define SHUDDER_FIT_CHART_H

#include "takes/take.h"

enum { FIT_CHART_POINTS = 240 };

/* Each curve is an axis's RMS in a third of an octave, after the filter, at points evenly spaced in
 * octaves. */
struct fit_chart {
    const char *name, *take_name;
    double low, high; /* Hz */
    double error;     /* dB */
    double take[POSE_AXES][FIT_CHART_POINTS], fit[POSE_AXES][FIT_CHART_POINTS];
};

static inline double fit_chart_hz(const struct fit_chart *chart, int point) {
    return chart->low * pow(chart->high / chart->low, point / (FIT_CHART_POINTS - 1.0));
}

/* Writes a PNG or SVG file, and reports a failure. */
bool write_fit_chart(const char *path, struct fit_chart *chart);

#endif
