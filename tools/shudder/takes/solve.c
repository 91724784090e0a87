/* The powers of independent layers add, so for a given set of layers the squared amounts are a
 * non-negative fit to the take's power in bands. The error is the Itakura-Saito divergence: like dB
 * it is relative, but it does not underrate a power that was measured on few cycles.
 *
 * The set itself is found greedily. Candidates are noise at speeds a quarter of an octave apart,
 * and waves at the peaks of the spectrum. */
#include "solve.h"

#include <stdlib.h>

#include "../command.h"

enum { MAX_BANDS = 64, MAX_CANDIDATES = 96, MAX_PEAKS = 8, SPEEDS_AN_OCTAVE = 4 };
enum { SEARCH_ROUNDS = 30, FINAL_ROUNDS = 1000 };

/* An axis is not fitted closely where it has under this part of its channel's power in a band. */
#define MINOR_AXIS 0.02

/* Nor is a band that has under this part of its channel's whole power. */
#define SILENT_BAND 1e-8

/* A peak is a candidate if it stands this many times above the spectrum around it. */
#define MIN_PROMINENCE 8.0

/* A layer has to lower the mean divergence by this much. It is 0.026 for an error of 1 dB. */
#define MIN_GAIN 0.003

/* An amount is dropped if it gives under this part of the power in every band. */
#define MIN_SHARE 0.05

struct candidate {
    bool is_wave;
    double speed;
    double power[MAX_BANDS]; /* at an amount of 1 */
};

struct problem {
    uint32_t band_count, candidate_count, noise_count;
    double low[MAX_BANDS], high[MAX_BANDS], weight[MAX_BANDS];
    bool moves[POSE_AXES];
    double floor[POSE_AXES][MAX_BANDS];  /* added to both the take and the fit */
    double target[POSE_AXES][MAX_BANDS]; /* with the floor */
    struct candidate candidates[MAX_CANDIDATES];
};

struct solution {
    uint32_t count;
    uint32_t candidate[MAX_FITTED_LAYERS];
    double square[POSE_AXES][MAX_FITTED_LAYERS]; /* of each amount */
    double divergence;
};

/* Cuts the range at whole multiples of `octaves` from 1 Hz, and leaves no sliver at either end. */
static void add_bands(struct problem *problem, double low, double high, double octaves) {
    for (double from = low; from < high && problem->band_count < MAX_BANDS;) {
        double to = exp2(ceil(log2(from) / octaves + 0.5) * octaves);
        if (to * exp2(octaves / 2) > high) to = high;
        problem->low[problem->band_count] = from;
        problem->high[problem->band_count] = to;
        problem->weight[problem->band_count++] = octaves * octaves;
        from = to;
    }
}

static void set_targets(struct problem *problem, const struct welch *welch, const double *spectra) {
    double in_channel[3][MAX_BANDS] = {{0}};
    double whole[3] = {0};
    for (int a = 0; a < POSE_AXES; a++) {
        const double *spectrum = spectra + a * welch->bins;
        double power = welch_band(welch, spectrum, 0, welch->rate);
        problem->moves[a] = power > 0;
        whole[a / 3] += power;
        for (uint32_t b = 0; b < problem->band_count; b++) {
            problem->target[a][b] = welch_band(welch, spectrum, problem->low[b], problem->high[b]);
            in_channel[a / 3][b] += problem->target[a][b];
        }
    }
    for (int a = 0; a < POSE_AXES; a++) {
        for (uint32_t b = 0; b < problem->band_count; b++) {
            problem->floor[a][b] = MINOR_AXIS * in_channel[a / 3][b] + SILENT_BAND * whole[a / 3];
            problem->target[a][b] += problem->floor[a][b];
        }
    }
}

static void add_candidate(struct problem *problem, const struct welch *welch, bool is_wave,
                          double speed) {
    double *spectrum = allocate(welch->bins, sizeof *spectrum);
    (is_wave ? welch_expect_wave : welch_expect_noise)(welch, speed, spectrum);
    struct candidate *candidate = &problem->candidates[problem->candidate_count++];
    *candidate = (struct candidate){.is_wave = is_wave, .speed = speed};
    for (uint32_t b = 0; b < problem->band_count; b++)
        candidate->power[b] = welch_band(welch, spectrum, problem->low[b], problem->high[b]);
    free(spectrum);
}

/* The geometric mean of the spectrum on both sides of a bin, beyond the window's own width. On a
 * straight slope in dB against octaves, that is the value at the bin itself. */
static double background(const struct welch *welch, const double *spectrum, size_t bin) {
    enum { POINTS = 12 };
    double resolution = (double)welch->size / (double)welch->segment;
    double nearest = fmax(1 + 2 * resolution / (double)bin, 1.12);
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        double ratio = nearest * exp2(0.5 * i / POINTS);
        size_t above = MIN((size_t)((double)bin * ratio), welch->bins - 2);
        sum += log(spectrum[(size_t)((double)bin / ratio)] + DBL_MIN);
        sum += log(spectrum[above] + DBL_MIN);
    }
    return exp(sum / (2 * POINTS));
}

/* How far each bin stands out, on the axis where it does so most. Bins that are not peaks get 0. */
static void find_prominences(const struct welch *welch, const double *spectra, size_t first,
                             size_t end, double *prominence) {
    for (size_t k = first; k < end; k++) {
        double in_channel[3] = {0};
        for (int a = 0; a < POSE_AXES; a++) in_channel[a / 3] += spectra[a * welch->bins + k];
        for (int a = 0; a < POSE_AXES; a++) {
            const double *spectrum = spectra + a * welch->bins;
            if (spectrum[k] <= fmax(spectrum[k - 1], spectrum[k + 1])) continue;
            if (spectrum[k] < 0.2 * in_channel[a / 3]) continue;
            prominence[k] = fmax(prominence[k], spectrum[k] / background(welch, spectrum, k));
        }
    }
}

/* The top of the parabola through a peak and its neighbours, each axis weighed by its own peak. */
static double peak_hz(const struct welch *welch, const double *spectra, size_t bin) {
    double slope = 0, curvature = 0;
    for (int a = 0; a < POSE_AXES; a++) {
        const double *at = spectra + a * welch->bins + bin;
        if (at[0] <= fmax(at[-1], at[1])) continue;
        double weight = 1 / background(welch, at - bin, bin);
        slope += weight * (at[1] - at[-1]) / 2;
        curvature += weight * (2 * at[0] - at[-1] - at[1]);
    }
    double offset = slope / curvature;
    return ((double)bin + (isfinite(offset) ? offset : 0)) * welch->bin_hz;
}

static void add_peaks(struct problem *problem, const struct welch *welch, const double *spectra,
                      double low, double high) {
    /* A rhythm has to come round three times in a segment to be told from noise. */
    size_t resolution = welch->size / welch->segment;
    size_t first = MAX((size_t)(low / welch->bin_hz), 3 * resolution);
    size_t end = MIN((size_t)(high / welch->bin_hz), welch->bins - 1);
    if (first >= end) return;
    double *prominence = allocate(welch->bins, sizeof *prominence);
    find_prominences(welch, spectra, first, end, prominence);
    for (int peak = 0; peak < MAX_PEAKS; peak++) {
        size_t best = first;
        for (size_t k = first; k < end; k++)
            if (prominence[k] > prominence[best]) best = k;
        if (prominence[best] < MIN_PROMINENCE) break;
        add_candidate(problem, welch, true, peak_hz(welch, spectra, best));
        size_t width = MAX(2 * resolution, best / 10);
        for (size_t k = best - width; k < MIN(best + width, end); k++) prominence[k] = 0;
    }
    free(prominence);
}

static void model_axis(const struct problem *problem, const struct solution *solution, int axis,
                       double *model) {
    memcpy(model, problem->floor[axis], sizeof problem->floor[axis]);
    for (uint32_t l = 0; l < solution->count; l++) {
        const double *power = problem->candidates[solution->candidate[l]].power;
        for (uint32_t b = 0; b < problem->band_count; b++)
            model[b] += solution->square[axis][l] * power[b];
    }
}

/* This multiplicative update keeps the squares from going negative. */
static void update_axis(const struct problem *problem, struct solution *solution, int axis) {
    double model[MAX_BANDS], down[MAX_BANDS], up[MAX_BANDS];
    model_axis(problem, solution, axis, model);
    for (uint32_t b = 0; b < problem->band_count; b++) {
        double inverse = 1 / model[b];
        down[b] = problem->weight[b] * inverse;
        up[b] = down[b] * problem->target[axis][b] * inverse;
    }
    for (uint32_t l = 0; l < solution->count; l++) {
        const double *power = problem->candidates[solution->candidate[l]].power;
        double numerator = 0;
        double denominator = DBL_MIN;
        for (uint32_t b = 0; b < problem->band_count; b++) {
            numerator += up[b] * power[b];
            denominator += down[b] * power[b];
        }
        solution->square[axis][l] *= numerator / denominator;
    }
}

static void fit_amounts(const struct problem *problem, struct solution *solution, int rounds) {
    double sum = 0;
    double weights = DBL_MIN;
    double model[MAX_BANDS];
    for (int a = 0; a < POSE_AXES; a++) {
        if (!problem->moves[a]) continue;
        for (int round = 0; round < rounds; round++) update_axis(problem, solution, a);
        model_axis(problem, solution, a, model);
        for (uint32_t b = 0; b < problem->band_count; b++) {
            double ratio = problem->target[a][b] / model[b];
            sum += problem->weight[b] * (ratio - log(ratio) - 1);
            weights += problem->weight[b];
        }
    }
    solution->divergence = sum / weights;
}

/* Each layer starts at the most that it can have without passing the take in any band. */
static void fit_afresh(const struct problem *problem, struct solution *solution) {
    for (uint32_t l = 0; l < solution->count; l++) {
        const double *power = problem->candidates[solution->candidate[l]].power;
        for (int a = 0; a < POSE_AXES; a++) {
            double most = DBL_MAX;
            for (uint32_t b = 0; b < problem->band_count; b++)
                if (power[b] > 0) most = MIN(most, problem->target[a][b] / power[b]);
            solution->square[a][l] = problem->moves[a] && most < DBL_MAX ? most : 0;
        }
    }
    fit_amounts(problem, solution, SEARCH_ROUNDS);
}

/* Puts a candidate in one slot of `base`, perhaps a new one. The result replaces `best` if it is
 * allowed, and better. */
static bool try_candidate(const struct problem *problem, struct solution base, uint32_t slot,
                          uint32_t candidate, struct solution *best) {
    uint32_t waves = problem->candidates[candidate].is_wave;
    for (uint32_t l = 0; l < base.count; l++) {
        if (base.candidate[l] == candidate) return false;
        waves += l != slot && problem->candidates[base.candidate[l]].is_wave;
    }
    if (waves > MAX_FITTED_WAVES) return false;
    base.candidate[slot] = candidate;
    base.count = MAX(base.count, slot + 1);
    fit_afresh(problem, &base);
    if (!(base.divergence < best->divergence)) return false;
    *best = base;
    return true;
}

/* Moves noise layers to neighbouring speeds for as long as that helps. */
static void tune_speeds(const struct problem *problem, struct solution *solution) {
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t l = 0; l < solution->count; l++) {
            uint32_t at = solution->candidate[l];
            if (at >= problem->noise_count) continue;
            if (at > 0) improved |= try_candidate(problem, *solution, l, at - 1, solution);
            if (at + 1 < problem->noise_count)
                improved |= try_candidate(problem, *solution, l, at + 1, solution);
        }
    }
}

static void add_layers(const struct problem *problem, struct solution *solution) {
    while (solution->count < MAX_FITTED_LAYERS) {
        struct solution best = {.divergence = INFINITY};
        /* Every other speed is enough to try, as tuning follows. */
        for (uint32_t c = 0; c < problem->candidate_count; c++)
            if (c % 2 == 0 || c >= problem->noise_count)
                try_candidate(problem, *solution, solution->count, c, &best);
        tune_speeds(problem, &best);
        if (best.divergence > solution->divergence - MIN_GAIN) return;
        *solution = best;
    }
}

/* A layer that was chosen early may have been made needless by later ones. */
static void drop_layers(const struct problem *problem, struct solution *solution) {
    for (uint32_t l = solution->count; l--;) {
        if (solution->count == 1) return;
        struct solution fewer = *solution;
        fewer.candidate[l] = fewer.candidate[--fewer.count];
        fit_afresh(problem, &fewer);
        tune_speeds(problem, &fewer);
        if (fewer.divergence < solution->divergence + MIN_GAIN) *solution = fewer;
    }
}

static void drop_small_amounts(const struct problem *problem, struct solution *solution) {
    for (int a = 0; a < POSE_AXES; a++) {
        if (!problem->moves[a]) continue;
        double model[MAX_BANDS];
        model_axis(problem, solution, a, model);
        for (uint32_t l = 0; l < solution->count; l++) {
            const double *power = problem->candidates[solution->candidate[l]].power;
            double share = 0;
            for (uint32_t b = 0; b < problem->band_count; b++)
                share = fmax(share, solution->square[a][l] * power[b] / model[b]);
            if (share < MIN_SHARE) solution->square[a][l] = 0;
        }
    }
}

static int compare_layers(const void *left, const void *right) {
    const struct fitted_layer *a = left;
    const struct fitted_layer *b = right;
    if (a->is_wave != b->is_wave) return a->is_wave - b->is_wave;
    return (a->speed > b->speed) - (a->speed < b->speed);
}

static void list_layers(const struct problem *problem, const struct solution *solution,
                        struct fitted_layers *layers) {
    layers->count = 0;
    for (uint32_t l = 0; l < solution->count; l++) {
        const struct candidate *candidate = &problem->candidates[solution->candidate[l]];
        struct fitted_layer layer = {.is_wave = candidate->is_wave, .speed = candidate->speed};
        bool moves = false;
        for (int a = 0; a < POSE_AXES; a++) {
            layer.amount[a] = sqrt(solution->square[a][l]);
            moves |= layer.amount[a] > 0;
        }
        if (moves) layers->items[layers->count++] = layer;
    }
    qsort(layers->items, layers->count, sizeof *layers->items, compare_layers);
}

void solve_layers(const struct welch *welch, const double *spectra, double low, double high,
                  struct fitted_layers *layers) {
    struct problem *problem = allocate(1, sizeof *problem);
    /* Octaves get the totals right, and thirds of an octave tell a wave from noise. */
    add_bands(problem, low, high, 1);
    add_bands(problem, low, high, 1.0 / 3);
    set_targets(problem, welch, spectra);

    /* Slower noise would reach the range only with its tail;
and would need a huge amount. */
    int step = (int)ceil(log2(0.7 * low) * SPEEDS_AN_OCTAVE);
    for (; problem->candidate_count < MAX_CANDIDATES - MAX_PEAKS; step++) {
        double speed = exp2((double)step / SPEEDS_AN_OCTAVE);
        if (speed > 0.8 * high) break;
        add_candidate(problem, welch, false, speed);
    }
    problem->noise_count = problem->candidate_count;
    add_peaks(problem, welch, spectra, low, high);

    struct solution solution = {0};
    fit_amounts(problem, &solution, 0);
    add_layers(problem, &solution);
    drop_layers(problem, &solution);
    fit_amounts(problem, &solution, FINAL_ROUNDS);
    drop_small_amounts(problem, &solution);
    fit_amounts(problem, &solution, FINAL_ROUNDS);
    list_layers(problem, &solution, layers);
    free(problem);
}
