#include "defs/curve.h"

static double slope_after(const shd_key *key) {
    if (key->blend == SHD_BLEND_STEP) return 0;
    return ((double)key[1].value - key->value) / ((double)key[1].time - key->time);
}

/* The harmonic mean is at most twice the smaller slope, so a cubic cannot overshoot. */
static float slope_between(double in, double out) {
    return in * out > 0 ? (float)flush_tiny_double(2 * in * out / (in + out)) : 0;
}

static float slope_at(const shd_key *keys, uint32_t count, uint32_t k, float period) {
    const shd_key *last = &keys[count - 1];
    if (k > 0 && k < count - 1)
        return slope_between(slope_after(&keys[k - 1]), slope_after(&keys[k]));
    bool has_seam = keys->time == 0 && last->time == period && last->value == keys->value;
    return has_seam ? slope_between(slope_after(last - 1), slope_after(keys)) : 0;
}

static struct segment held_at(const shd_key *key) {
    return (struct segment){
        .start = key->time, .span = 1, .value = key->value, .low = -FLT_MAX, .high = FLT_MAX};
}

bool shdi_curve_prepare(struct curve *curve, const shd_key *keys, uint32_t count, float period,
                        struct arena *arena) {
    *curve = (struct curve){NULL, count};
    if (!count) return true;
    struct segment *segments = shdi_arena_take(arena, (count + 1) * sizeof *segments);
    if (!segments) return false;
    curve->segments = segments;
    segments[0] = held_at(keys);
    for (uint32_t k = 0; k < count; k++) {
        const shd_key *from = &keys[k];
        const shd_key *to = from + 1;
        struct segment *segment = &segments[k + 1];
        *segment = held_at(from);
        if (k == count - 1 || from->blend == SHD_BLEND_STEP) continue;
        segment->span = to->time - from->time;
        segment->rise = to->value - from->value;
        if (from->blend == SHD_BLEND_LINEAR) continue;
        float in = segment->rise - slope_at(keys, count, k + 1, period) * segment->span;
        segment->out = slope_at(keys, count, k, period) * segment->span - segment->rise;
        segment->bend = in - segment->out;
        segment->low = MIN(from->value, to->value);
        segment->high = MAX(from->value, to->value);
    }
    return true;
}

float shdi_curve_at(const struct curve *curve, float time) {
    return curve_value(curve, find_segments(curve, time), time);
}
