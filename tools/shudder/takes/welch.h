/* The power spectrum of a take's poses, by Welch's method, and the spectrum that the same method
 * would find in a layer. The second allows for the filter, for aliasing and for the window's
 * leakage, so the two can be compared even for a take of a few seconds. */
#ifndef SHUDDER_WELCH_H
#define SHUDDER_WELCH_H

#include "../fft.h"
#include "takes/take.h"

/* A spectrum is an array of `bins` mean squares, which add up to that of the motion. */
struct welch {
    double rate;    /* samples a second */
    double cutoff;  /* of the filter that the poses went through */
    size_t length;  /* of the take, in samples */
    size_t segment; /* samples */
    size_t size;    /* of the transform */
    size_t bins;
    double bin_hz;

    double *window;             /* `segment` weights, whose squares add up to 1 */
    double *window_correlation; /* `size` lags */
    double complex *work;       /* `size` values */
};

void welch_init(struct welch *welch, const struct take *take, double cutoff);
void welch_release(struct welch *welch);

/* Adds `weight` times the spectrum of each axis to `spectra`, which holds one after another. */
void welch_measure(const struct welch *welch, const struct take *take, double weight,
                   double *spectra);

/* How far each axis is ahead of the axis `reference` at one frequency, in turns. */
void welch_phases(const struct welch *welch, const struct take *take, double hz, int reference,
                  double turns[POSE_AXES]);

/* The spectra of layers with an amount of 1. */
void welch_expect_noise(const struct welch *welch, double speed, double *spectrum);
void welch_expect_wave(const struct welch *welch, double speed, double *spectrum);

/* The mean square from `low` to `high` Hz. */
double welch_band(const struct welch *welch, const double *spectrum, double low, double high);

#endif
