#include "spectrum.h"

#include <stdlib.h>

#include "../fft.h"

/* An end that cuts through motion would read as a jump, so it fades over a tenth of the piece. An
 * end at rest does not, which keeps the attack of a kick. */
static double taper(const float *samples, uint32_t count, uint32_t i) {
    double from_start = samples[0] != 0 ? i : count;
    double to_end = samples[count - 1] != 0 ? count - 1 - i : count;
    return 0.5 - 0.5 * cos(M_PI * MIN(1, MIN(from_start, to_end) / (0.1 * count)));
}

static void add_piece(double *energy, const float *samples, uint32_t count) {
    double whole = 0, tapered = 0;
    double complex *bins = allocate(SPECTRUM_PIECE, sizeof *bins);
    for (uint32_t i = 0; i < count; i++) {
        double value = samples[i] * taper(samples, count, i);
        bins[i] = value;
        whole += (double)samples[i] * samples[i];
        tapered += value * value;
    }
    if (tapered > 0) {
        fft(bins, SPECTRUM_PIECE);
        for (uint32_t k = 0; k < SPECTRUM_PIECE / 2; k++)
            energy[k] +=
                (k ? 2 : 1) * squared_magnitude(bins[k]) / SPECTRUM_PIECE * whole / tapered;
    }
    free(bins);
}

void spectrum_finish(struct spectrum *spectrum) {
    for (int axis = 0; axis < POSE_AXES; axis++)
        add_piece(spectrum->energy[axis], spectrum->samples[axis], spectrum->pending);
    spectrum->total += spectrum->pending;
    spectrum->pending = 0;
}

void spectrum_add(struct spectrum *spectrum, const shd_pose *pose) {
    for (int axis = 0; axis < POSE_AXES; axis++)
        spectrum->samples[axis][spectrum->pending] = axis_of(pose, axis);
    if (++spectrum->pending == SPECTRUM_PIECE) spectrum_finish(spectrum);
}

double spectrum_power(const struct spectrum *spectrum, int axis, double low, double high) {
    /* Bin k covers k - 1/2 to k + 1/2, and a band takes its share of those at its ends. */
    double bins_a_hz = (double)SPECTRUM_PIECE / SPECTRUM_RATE;
    double sum = 0;
    double first = low > 0 ? low * bins_a_hz + 0.5 : 0;
    double end = MIN(high * bins_a_hz + 0.5, SPECTRUM_PIECE / 2.0);
    for (uint32_t k = (uint32_t)MIN(first, end); k < end; k++)
        sum += spectrum->energy[axis][k] * (MIN(k + 1, end) - MAX(k, first));
    return sum / (double)MAX(spectrum->total, 1);
}
