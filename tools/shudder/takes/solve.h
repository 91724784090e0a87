/* Choosing a few noise and wave layers whose spectrum is that of a take. */
#ifndef SHUDDER_SOLVE_H
#define SHUDDER_SOLVE_H

#include "welch.h"

enum { MAX_FITTED_LAYERS = 10, MAX_FITTED_WAVES = 3 };

struct fitted_layer {
    bool is_wave;
    double speed;
    double amount[POSE_AXES];
};

struct fitted_layers {
    struct fitted_layer items[MAX_FITTED_LAYERS]; /* noise and then waves, each slowest first */
    uint32_t count;
};

/* Fits the spectra of the seven axes from `low` to `high` Hz. */
void solve_layers(const struct welch *welch, const double *spectra, double low, double high,
                  struct fitted_layers *layers);

#endif
