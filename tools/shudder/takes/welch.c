#include "welch.h"

#include <stdlib.h>

#include "../command.h"
#include "filter.h"

#define MAX_RATE 240.0

/* A segment lasts four cycles of the cutoff, within these bounds in seconds. */
#define MIN_SEGMENT 16.0
#define MAX_SEGMENT 64.0

/* The window is Tukey's, and fades over this part of a segment at each end. */
#define TAPER 0.4

/* A noise layer has this many lattice points for each unit of its speed. */
#define NOISE_POINTS (1 / 0.215)

/* Aliases from further up than this many times the rate are too faint to count. */
enum { MAX_FOLDS = 3 };

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The median interval gives the tracker's own rate, even where it dropped some samples. It is then
 * rounded to fit the take's length, as a file's times have few digits. */
static double sampling_rate(const struct take *take) {
    size_t count = take->count - 1;
    double *intervals = allocate(count, sizeof *intervals);
    for (size_t i = 0; i < count; i++)
        intervals[i] = take->samples[i + 1].time - take->samples[i].time;
    qsort(intervals, count, sizeof *intervals, compare_doubles);
    double median = intervals[count / 2];
    double steps = 0;
    for (size_t i = 0; i < count; i++) steps += fmax(round(intervals[i] / median), 1);
    free(intervals);
    return fmin(steps / take_length(take), MAX_RATE);
}

static void make_window(struct welch *welch) {
    double energy = 0;
    for (size_t i = 0; i < welch->segment; i++) {
        double edge = ((double)MIN(i, welch->segment - 1 - i) + 0.5) / (double)welch->segment;
        welch->window[i] = 0.5 - 0.5 * cos(M_PI * fmin(edge / TAPER, 1));
        energy += welch->window[i] * welch->window[i];
    }
    for (size_t i = 0; i < welch->segment; i++) {
        welch->window[i] /= sqrt(energy);
        welch->work[i] = welch->window[i];
    }
    fft(welch->work, welch->size);
    for (size_t k = 0; k < welch->size; k++) welch->work[k] = squared_magnitude(welch->work[k]);
    fft(welch->work, welch->size);
    for (size_t lag = 0; lag < welch->size; lag++)
        welch->window_correlation[lag] = creal(welch->work[lag]) / (double)welch->size;
}

void welch_init(struct welch *welch, const struct take *take, double cutoff) {
    *welch = (struct welch){.rate = sampling_rate(take), .cutoff = cutoff, .size = 2};
    double seconds = fmin(fmax(4 / cutoff, MIN_SEGMENT), MAX_SEGMENT);
    welch->length = (size_t)(take_length(take) * welch->rate + 1.001);
    welch->segment = MIN(welch->length, (size_t)(seconds * welch->rate) + 1);
    /* Padding to twice the segment keeps the window's correlation from wrapping round. A short take
     * gets more, so that the lowest bands still have bins of their own. */
    double padded = fmin(2 * (seconds * welch->rate + 1), 8 * (double)welch->segment);
    while ((double)welch->size < padded) welch->size *= 2;
    welch->bins = welch->size / 2 + 1;
    welch->bin_hz = welch->rate / (double)welch->size;
    welch->window = allocate(welch->segment, sizeof *welch->window);
    welch->window_correlation = allocate(welch->size, sizeof *welch->window_correlation);
    welch->work = allocate(welch->size, sizeof *welch->work);
    make_window(welch);
}

void welch_release(struct welch *welch) {
    free(welch->window);
    free(welch->window_correlation);
    free(welch->work);
}

/* Segments overlap by half or more, and the last ends with the take. */
static size_t count_segments(const struct welch *welch, const struct take *take, double *hop) {
    double spare = round(take_length(take) * welch->rate + 1) - (double)welch->segment;
    double hops = fmax(ceil(2 * spare / (double)welch->segment), 0);
    *hop = hops > 0 ? spare / hops : 0;
    return (size_t)hops + 1;
}

/* Fills `poses` with one segment, times the window. */
static void cut_segment(const struct welch *welch, const struct take *take, double start,
                        double (*poses)[POSE_AXES]) {
    for (size_t i = 0; i < welch->segment; i++) {
        pose_at(take, fmin((round(start) + (double)i) / welch->rate, take_length(take)), poses[i]);
        for (int a = 0; a < POSE_AXES; a++) poses[i][a] *= welch->window[i];
    }
}

/* Each bin but the first and the last stands for its mirror image too. */
static double one_sided(const struct welch *welch, size_t bin) {
    return (bin == 0 || bin == welch->bins - 1 ? 1 : 2) / (double)welch->size;
}

void welch_measure(const struct welch *welch, const struct take *take, double weight,
                   double *spectra) {
    double(*poses)[POSE_AXES] = allocate(welch->segment, sizeof *poses);
    double hop;
    size_t segments = count_segments(welch, take, &hop);
    for (size_t s = 0; s < segments; s++) {
        cut_segment(welch, take, (double)s * hop, poses);
        for (int a = 0; a < POSE_AXES; a++) {
            bool moves = false;
            for (size_t i = 0; i < welch->size; i++) {
                welch->work[i] = i < welch->segment ? poses[i][a] : 0;
                moves |= creal(welch->work[i]) != 0;
            }
            if (!moves) continue;
            fft(welch->work, welch->size);
            for (size_t k = 0; k < welch->bins; k++)
                spectra[a * welch->bins + k] += squared_magnitude(welch->work[k]) *
                                                one_sided(welch, k) * weight / (double)segments;
        }
    }
    free(poses);
}

void welch_phases(const struct welch *welch, const struct take *take, double hz, int reference,
                  double turns[POSE_AXES]) {
    double(*poses)[POSE_AXES] = allocate(welch->segment, sizeof *poses);
    double complex cross[POSE_AXES] = {0};
    double hop;
    size_t segments = count_segments(welch, take, &hop);
    for (size_t s = 0; s < segments; s++) {
        double complex bin[POSE_AXES] = {0};
        cut_segment(welch, take, (double)s * hop, poses);
        for (size_t i = 0; i < welch->segment; i++) {
            double complex twiddle = cexp(-2 * I * M_PI * hz * (double)i / welch->rate);
            for (int a = 0; a < POSE_AXES; a++) bin[a] += poses[i][a] * twiddle;
        }
        for (int a = 0; a < POSE_AXES; a++) cross[a] += bin[a] * conj(bin[reference]);
    }
    for (int a = 0; a < POSE_AXES; a++) turns[a] = carg(cross[a]) / (2 * M_PI);
    free(poses);
}

/* The part of the power at `hz` that isolate_shake keeps. */
static double filter_gain(const struct welch *welch, double hz) {
    double kept = pow(hz, 4) / (pow(hz, 4) + pow(welch->cutoff, 4));
    return kept * kept;
}

/* The expected periodogram is the transform of the motion's autocorrelation, which `work` holds,
 * times that of the window. */
static void expect_periodogram(const struct welch *welch, double *spectrum) {
    for (size_t lag = 0; lag < welch->size; lag++)
        welch->work[lag] *= welch->window_correlation[lag];
    fft(welch->work, welch->size);
    for (size_t k = 0; k < welch->bins; k++)
        spectrum[k] = fmax(creal(welch->work[k]), 0) * one_sided(welch, k);
}

/* Noise is a quadratic B-spline through uniform values, whose variance is 1/3. Its two-sided
 * density is that over the rate of its points, times sinc to the sixth. */
static double noise_density(double speed, double hz) {
    double points = speed * NOISE_POINTS;
    double x = M_PI * hz / points;
    double sinc = x != 0 ? sin(x) / x : 1;
    double cubed = sinc * sinc * sinc;
    return cubed * cubed / (3 * points);
}

void welch_expect_noise(const struct welch *welch, double speed, double *spectrum) {
    for (size_t k = 0; k < welch->bins; k++) {
        double hz = (double)k * welch->bin_hz;
        double density = 0;
        for (int fold = -MAX_FOLDS; fold <= MAX_FOLDS; fold++)
            density += noise_density(speed, hz + fold * welch->rate);
        welch->work[k] = density * welch->bin_hz * filter_gain(welch, hz);
        welch->work[(welch->size - k) % welch->size] = welch->work[k];
    }
    fft(welch->work, welch->size);
    expect_periodogram(welch, spectrum);
}

void welch_expect_wave(const struct welch *welch, double speed, double *spectrum) {
    double power = filter_gain(welch, speed) / 2;
    for (size_t i = 0; i < welch->size; i++) {
        double lag = (double)MIN(i, welch->size - i) / welch->rate;
        welch->work[i] = power * cos(2 * M_PI * speed * lag);
    }
    expect_periodogram(welch, spectrum);
}

double welch_band(const struct welch *welch, const double *spectrum, double low, double high) {
    /* Bin k covers k - 1/2 to k + 1/2, and a band takes its share of the bins at its ends. */
    double first = low / welch->bin_hz + 0.5;
    double sum = 0;
    double end = fmin(high / welch->bin_hz + 0.5, (double)welch->bins);
    for (size_t k = (size_t)fmin(first, end); (double)k < end; k++)
        sum += spectrum[k] * (fmin((double)k + 1, end) - fmax((double)k, first));
    return sum;
}
