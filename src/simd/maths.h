/* Elementary functions, good to about 2e-7. The C library's differ between machines; these do not.
 * The polynomials are minimax fits, and are part of the motion's bits. */
#ifndef SHDI_MATHS_H
#define SHDI_MATHS_H

#include "simd/vector.h"

#define PI 3.14159265f
#define DEGREES 57.2957795f /* in a radian */
#define HUGE_NUMBER 1e12f   /* its square, and the sum of three, is still finite */

/* sin(2 pi r) for r within a quarter turn of 0; exactly 1 at a quarter. */
INLINE vf quarter_sine(vf r) {
    vf q = r * r;
    return r * (6.28318548f +
                q * (-41.3416595f + q * (81.6010056f + q * (-76.5497894f + q * 39.5367584f))));
}

/* Angles are in turns, within 2^22. */
INLINE vf v_cos_turns(vf x) { return quarter_sine(0.25f - v_abs(x - v_round(x))); }

INLINE vf v_sin_turns(vf x) {
    vf r = x - v_round(x), size = v_abs(r);
    return quarter_sine(v_signed(v_min(size, 0.5f - size), r));
}

/* 2^x for x within 100 of 0. */
INLINE vf v_exp2(vf x) {
    vf whole = v_round(x), r = x - whole;
    vf p = 0.0555030853f + r * (0.00967187621f + r * 0.00134072453f);
    p = 1.f + r * (0.693147242f + r * (0.24022235f + r * p));
    return v_from_bits(v_bits(p) + (v_to_int(whole) << 23));
}

/* exp(-x) for x >= 0. It stops falling near 1e-13, far above the denormals. */
INLINE vf v_decay(vf x) { return v_exp2(v_min(x, v_splat(30)) * -1.44269504f); }

/* For x >= 1e-30. */
INLINE vf v_log2(vf x) {
    vu shifted = v_bits(x) + (0x3f800000u - 0x3f3504f3u); /* mantissa from 1/sqrt 2 to sqrt 2 */
    vf m = v_from_bits((shifted & 0x007fffffu) + 0x3f3504f3u);
    vf s = (m - 1.f) / (m + 1.f), q = s * s;
    vf series = 1.f + q * (1 / 3.f + q * (1 / 5.f + q * (1 / 7.f + q * (1 / 9.f))));
    return v_from_int((shifted >> 23) - 127u) + 2.88539008f * s * series;
}

/* In radians; 0 at the origin. */
INLINE vf v_atan2(vf y, vf x) {
    vf across = v_abs(y), along = v_abs(x);
    vf r = v_flush_tiny(v_min(across, along) / v_max(v_max(across, along), v_splat(TINY))),
       q = r * r;
    vf p = 0.0964220315f + q * (-0.0559123568f + q * (0.021862952f + q * -0.00405456033f));
    p = r * (0.999999344f + q * (-0.333298624f + q * (0.199465677f + q * (-0.139086336f + q * p))));
    p = v_select(v_more(across, along), PI / 2 - p, p);
    p = v_select(v_less(x, v_splat(-TINY)), PI - p, p);
    return v_select(v_less(y, v_splat(-TINY)), -p, p);
}

INLINE vf v_smoothstep(vf x) {
    x = v_clamp(x, 0, 1);
    return x * x * (3.f - 2.f * x);
}

INLINE vf v_lerp(vf from, vf to, vf t) { return from + (to - from) * t; }

/* How far x is through a range that starts at 0, from 0 to 1. With no width it is a threshold. */
INLINE vf v_progress(vf x, vf width) {
    return v_select(v_at_least(x, width), v_splat(1),
                    v_max(x, v_splat(0)) / v_max(width, v_splat(TINY)));
}

/* Every bit of x affects every bit of the result. */
INLINE vu v_hash(vu x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

/* Random bits as a number from -1 to 1. */
INLINE vf v_signed_unit(vu bits) { return v_from_int(bits) * 0x1p-31f; }

#endif
