/* The discrete Fourier transform. Nothing here reaches a pose, so it may use libm. */
#ifndef SHUDDER_FFT_H
#define SHUDDER_FFT_H

#include <complex.h>
#include <stddef.h>

/* Transforms in place, with no scaling. `count` is a power of two. */
void fft(double complex *values, size_t count);

static inline double squared_magnitude(double complex value) {
    return creal(value) * creal(value) + cimag(value) * cimag(value);
}

#endif
