/* Keyframes, for curve layers and for the strength of a timeline's clips. */
#ifndef SHDI_CURVE_H
#define SHDI_CURVE_H

#include "base/memory.h"
#include "shudder/shake.h"
#include "simd/vector.h"

/* The way from one key to the next, as a cubic. A line and a step are cubics too. */
struct segment {
    float start, span, value, rise;
    float out, bend; /* How the ends' slopes differ from a straight line's. */
    float low, high; /* Rounding may not take it past these. */
};

/* Segment k starts at key k - 1. The first and the last hold the ends' values. */
struct curve {
    const struct segment *segments;
    uint32_t count; /* of keys */
};

/* With a `period`, a curve that ends on its first value at that time is smooth across the seam. */
bool shdi_curve_prepare(struct curve *curve, const shd_key *keys, uint32_t count, float period,
                        struct arena *arena);

/* Each lane's segment, by binary search. The curve has at least one key. */
INLINE vu find_segments(const struct curve *curve, vf time) {
    enum { WORDS = sizeof(struct segment) / sizeof(float) };
    vu found = u_splat(0);
    for (uint32_t left = curve->count + 1; left > 1; left -= left / 2) {
        uint32_t words[LANES];
        u_store(words, (found + left / 2) * WORDS);
        found += v_at_most(v_pick(&curve->segments->start, words, 0), time) & left / 2;
    }
    return found;
}

INLINE vf curve_value(const struct curve *curve, vu found, vf time) {
    char *segments[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        segments[lane] = (char *)&curve->segments[*u_lane(&found, lane)];
    vf line[4], cubic[4];
    v_load_fours(segments, offsetof(struct segment, start), line);
    v_load_fours(segments, offsetof(struct segment, out), cubic);
    vf t = (time - line[0]) / line[1];
    vf value = line[2] + t * (line[3] + (1.f - t) * (cubic[0] + cubic[1] * t));
    return v_min(v_max(value, cubic[2]), cubic[3]);
}

float shdi_curve_at(const struct curve *curve, float time);

#endif
