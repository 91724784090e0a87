#include "spectrum.h"

#include <complex.h>
#include <math.h>

static const double pi = 3.14159265358979323846;

/* The Fourier transform of every `stride`th sample; `count` is a power of two. */
static void transform(const double *in, size_t stride, double complex *out, size_t count) {
    if (count == 1) {
        *out = *in;
        return;
    }
    size_t half = count / 2;
    transform(in, 2 * stride, out, half);
    transform(in + stride, 2 * stride, out + half, half);
    double complex turn = 1, by = cexp(-I * pi / (double)half);
    for (size_t k = 0; k < half; k++, turn *= by) {
        double complex odd = turn * out[half + k];
        out[half + k] = out[k] - odd;
        out[k] += odd;
    }
}

void spectrum_add(struct spectrum *spectrum, const double *samples, size_t count, double rate,
                  bool taper) {
    static double padded[MOST_FRAMES];
    static double complex bins[MOST_FRAMES];
    double mean = 0, weight = 0;
    for (size_t i = 0; taper && i < count; i++) mean += samples[i] / (double)count;
    for (size_t i = 0; i < MOST_FRAMES; i++) padded[i] = 0;
    for (size_t i = 0; i < count; i++) {
        double hann = taper ? 0.5 - 0.5 * cos(2 * pi * (double)i / (double)count) : 1;
        padded[i] = hann * (samples[i] - mean);
        weight += hann * hann;
    }
    transform(padded, 1, bins, MOST_FRAMES);
    spectrum->hz_a_bin = rate / MOST_FRAMES;
    for (size_t k = 0; k < COUNT(spectrum->power); k++)
        spectrum->power[k] += (k ? 2 : 1) * creal(bins[k] * conj(bins[k])) / (weight * MOST_FRAMES);
}

double spectrum_band(const struct spectrum *spectrum, double low, double high) {
    double sum = 0;
    for (size_t k = 0; k < COUNT(spectrum->power); k++) {
        double hz = (double)k * spectrum->hz_a_bin;
        if (hz >= low && hz < high) sum += spectrum->power[k];
    }
    return sum;
}
