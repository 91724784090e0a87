/* Thinning: from the two ends, add the worst sample of each stretch until none is too far off. A
 * new key bends its neighbours' stretches too, so each round measures the whole curve again. */
#include "keys.h"

#include "defs/curve.h"
#include "takes/heading.h"

/* This is far more than halving any take needs. A take that gets this far keeps every sample. */
enum { MAX_ROUNDS = 100 };

struct thinning {
    const struct take *take;
    int axis;
    double tolerance;
    bool *is_key; /* for each sample */
};

static float time_of(const struct thinning *thinning, size_t i) {
    return (float)thinning->take->samples[i].time;
}

static float value_of(const struct thinning *thinning, size_t i) {
    return flush_tiny((float)thinning->take->samples[i].pose[thinning->axis]);
}

/* The value gets no more digits than the tolerance gives a meaning to, and is never -0. */
static shd_key key_of(const struct thinning *thinning, size_t i) {
    double value = value_of(thinning, i);
    if (thinning->tolerance >= 1e-6) {
        double scale = pow(10, ceil(-log10(thinning->tolerance / 5)));
        value = round(value * scale) / scale;
    }
    return (shd_key){time_of(thinning, i), flush_tiny((float)value), SHD_BLEND_SMOOTH};
}

/* Adds keys where the curve is too far off, and returns the farthest that it was. */
static double refine(struct thinning *thinning, const struct curve *curve) {
    size_t from = 0, farthest = 0;
    double worst = 0, worst_here = 0;
    for (size_t i = 0; i < thinning->take->count; i++) {
        double off =
            fabs((double)shdi_curve_at(curve, time_of(thinning, i)) - value_of(thinning, i));
        worst = fmax(worst, off);
        if (!thinning->is_key[i]) {
            if (off > worst_here) {
                worst_here = off;
                farthest = i;
            }
            continue;
        }
        /* A long stretch is never split close to its end, so the rounds stay few. */
        size_t margin = i - from > 256 ? (i - from) / 4 : 0;
        if (worst_here > thinning->tolerance)
            thinning->is_key[MIN(MAX(farthest, from + margin), i - margin)] = true;
        from = i;
        worst_here = 0;
    }
    return worst;
}

shd_status thin_axis(const struct take *take, int axis, double tolerance, bool loops,
                     struct arena *arena, struct thinned *thinned, struct error *error) {
    const char *name = shdf_column_name(COLUMN_FORWARD + axis);
    *thinned = (struct thinned){0};
    for (size_t i = 0; i < take->count; i++) {
        double size = fabs(take->samples[i].pose[axis]);
        if (!(size <= SHD_MAX_AMOUNT))
            return FAIL(error, SHD_LIMIT, ": %s reaches %g at %g s; the limit in a shake is %d",
                        name, size, take->samples[i].time, SHD_MAX_AMOUNT);
        thinned->worst = fmax(thinned->worst, flush_tiny((float)size));
    }
    if (thinned->worst <= tolerance) return SHD_OK;

    struct thinning thinning = {take, axis, tolerance, shdi_arena_take(arena, take->count)};
    shd_key *keys = shdi_arena_take(arena, take->count * sizeof *keys);
    if (!keys || !thinning.is_key) return FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory");
    thinned->keys = keys;
    thinning.is_key[0] = thinning.is_key[take->count - 1] = true;
    float period = loops ? time_of(&thinning, take->count - 1) : -1;
    for (int round = 0; round <= MAX_ROUNDS && thinned->worst > tolerance; round++) {
        thinned->count = 0;
        for (size_t i = 0; i < take->count; i++)
            if (thinning.is_key[i] || round == MAX_ROUNDS)
                keys[thinned->count++] = key_of(&thinning, i);
        if (thinned->count > SHD_MAX_KEYS)
            return FAIL(error, SHD_LIMIT,
                        ": %s needs more keys than the limit of %d; raise --tolerance, or import a "
                        "shorter take",
                        name, SHD_MAX_KEYS);
        struct curve curve;
        if (!shdi_curve_prepare(&curve, keys, thinned->count, period, arena))
            return FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory");
        thinned->worst = refine(&thinning, &curve);
    }
    return SHD_OK;
}
