/* How much of a motion lies in a band of frequencies. */
#ifndef SHUDDER_TESTS_LIBRARY_SPECTRUM_H
#define SHUDDER_TESTS_LIBRARY_SPECTRUM_H

#include "stage.h"

struct spectrum {
    double hz_a_bin;
    double power[MOST_FRAMES / 2 + 1];
};

/* Adds the power of one axis to a spectrum that started as all zero. `taper` removes the mean and
 * fades the ends: for motion cut out of a longer one, which does not start and end at rest. */
void spectrum_add(struct spectrum *spectrum, const double *samples, size_t count, double rate,
                  bool taper);

/* The mean square of what lies from `low` up to `high` Hz. */
double spectrum_band(const struct spectrum *spectrum, double low, double high);

#endif
