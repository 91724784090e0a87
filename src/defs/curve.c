#include "defs/curve.h"

static double slope_after(const shd_key *key) {
    if (key->blend == SHD_BLEND_STEP) return 0;
    return ((double)key[1].value - key->value) / ((double)key[1].time - key->time);
}

/* The harmonic mean is at most twice the smaller slope, so a cubic cannot overshoot. */
static float slope_between(double in, double out) {
    return in * out > 0 ? (float)flush_tiny_double(2 * in * out / (in + out)) : 0;
}

bool shdi_curve_prepare(struct curve *curve, const shd_key *keys, uint32_t count, float period,
                        struct arena *arena) {
    float *slopes = shdi_arena_take(arena, count * sizeof *slopes);
    *curve = (struct curve){keys, slopes, count, 0};
    if (!slopes || count < 2) return slopes != NULL;
    const shd_key *last = &keys[count - 1];
    for (uint32_t k = 1; k < count - 1; k++)
        slopes[k] = slope_between(slope_after(&keys[k - 1]), slope_after(&keys[k]));
    if (keys->time == 0 && last->time == period && last->value == keys->value)
        slopes[0] = slopes[count - 1] = slope_between(slope_after(last - 1), slope_after(keys));
    curve->keys_a_second = (float)(count - 1) / (last->time - keys->time);
    return true;
}

/* The last key at or before a time that lies within the keys. */
static uint32_t key_before(const struct curve *curve, float time) {
    const shd_key *keys = curve->keys;
    uint32_t key = (uint32_t)((time - keys->time) * curve->keys_a_second);
    if (key < curve->count - 1 && keys[key].time <= time && time < keys[key + 1].time) return key;
    key = 0;
    for (uint32_t left = curve->count - 1; left > 1; left -= left / 2)
        key += keys[key + left / 2].time <= time ? left / 2 : 0;
    return key;
}

float shdi_curve_at(const struct curve *curve, float time) {
    const shd_key *last = &curve->keys[curve->count - 1];
    if (!(time > curve->keys->time)) return curve->keys->value;
    if (time >= last->time) return last->value;

    uint32_t k = key_before(curve, time);
    const shd_key *from = &curve->keys[k], *to = from + 1;
    float span = to->time - from->time, rise = to->value - from->value;
    float t = (time - from->time) / span;
    if (from->blend == SHD_BLEND_STEP) return from->value;
    if (from->blend == SHD_BLEND_LINEAR) return from->value + rise * t;
    float out = curve->slopes[k] * span - rise, in = rise - curve->slopes[k + 1] * span;
    float value = from->value + t * (rise + (1 - t) * (out + (in - out) * t));
    return MIN(MAX(value, MIN(from->value, to->value)), MAX(from->value, to->value));
}
