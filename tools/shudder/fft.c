#include "fft.h"

#include <math.h>

/* This is decimation in frequency, which leaves the bins in bit-reversed order. */
static void butterflies(double complex *values, size_t count) {
    for (size_t half = count / 2; half; half /= 2) {
        double complex step = cexp(-I * M_PI / (double)half);
        for (double complex *block = values; block < values + count; block += 2 * half) {
            double complex twiddle = 1;
            for (size_t i = 0; i < half; i++) {
                double complex difference = block[i] - block[half + i];
                block[i] += block[half + i];
                block[half + i] = difference * twiddle;
                twiddle *= step;
            }
        }
    }
}

void fft(double complex *values, size_t count) {
    butterflies(values, count);
    size_t reversed = 0;
    for (size_t i = 1; i < count; i++) {
        size_t bit = count / 2;
        for (; reversed & bit; bit /= 2) reversed ^= bit;
        reversed |= bit;
        if (i >= reversed) continue;
        double complex swapped = values[i];
        values[i] = values[reversed];
        values[reversed] = swapped;
    }
}
