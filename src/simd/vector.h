/* The vector vocabulary that kernels are written in. `vf` holds floats, and `vu` holds 32-bit
 * integers or masks; both take C's operators. With no backend chosen, they are one lane wide.
 *
 * Every operation here gives the same bits at every width. That rules out fused multiply-adds and
 * estimated reciprocals, and it is why min and max are spelled out as compare and select. */
#ifndef SHDI_VECTOR_H
#define SHDI_VECTOR_H

#include "base/common.h"

#if defined(__GNUC__) || defined(__clang__)
#define INLINE static inline __attribute__((always_inline, unused))
#else
#define INLINE static __forceinline
#endif

#if defined(SHDI_BACKEND_AVX512) || defined(SHDI_BACKEND_AVX2) || defined(SHDI_BACKEND_SSE4) ||    \
    defined(SHDI_BACKEND_NEON) || defined(SHDI_BACKEND_WASM)
#include "simd/wide.h"
#else
#include "simd/scalar.h"
#endif

/* Runs over `count` lanes and the padding after them: a tail takes the same path as the rest. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_VECTORS(i, count) for (size_t i = 0, i##_end = (count); i < i##_end; i += LANES)
/* NOLINTEND(bugprone-macro-parentheses) */

INLINE vf v_load(const float *from) {
    vf x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE vu u_load(const uint32_t *from) {
    vu x;
    memcpy(&x, from, sizeof x);
    return x;
}

INLINE vu v_bits(vf x) {
    vu bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE vf v_from_bits(vu bits) {
    vf x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE vu u_all(uint32_t x) { return (vu){0} + x; }

INLINE vf v_all(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return v_from_bits(u_all(bits));
}

/* first, first + 1, ... */
INLINE vu u_count_from(size_t first) {
    static const uint32_t ramp[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return u_load(ramp) + (uint32_t)first;
}

INLINE void v_add_to(float *sum, vf x) { v_store(sum, v_load(sum) + x); }
INLINE vf v_gather(const float *from, const uint32_t *index) {
    return v_from_bits(u_gather(from, index));
}

INLINE vu v_more(vf a, vf b) { return v_less(b, a); }
INLINE vu v_at_least(vf a, vf b) { return v_at_most(b, a); }
INLINE vu v_differ(vf a, vf b) { return ~u_equal(v_bits(a), v_bits(b)); } /* in any bit */
INLINE vu u_has(vu flags, uint32_t bit) { return u_equal(flags & bit, u_all(bit)); }
INLINE vu u_has_any(vu flags, uint32_t bits) { return ~u_equal(flags & bits, u_all(0)); }
INLINE vu u_select(vu mask, vu a, vu b) { return (mask & a) | (~mask & b); }

/* x where the mask is set, else +0. */
INLINE vf v_keep(vu mask, vf x) { return v_from_bits(mask & v_bits(x)); }

/* x, negated where `sign` is negative. */
INLINE vf v_signed(vf x, vf sign) { return v_from_bits(v_bits(x) ^ (v_bits(sign) & 0x80000000u)); }

INLINE vf v_clamp(vf x, float low, float high) { return v_min(v_max(x, v_all(low)), v_all(high)); }

/* +0 in place of what is too small to store. */
INLINE vf v_flush_tiny(vf x) { return v_keep(v_at_least(v_abs(x), v_all(TINY)), x); }

/* To the nearest whole number, for |x| under 2^22: the sum has no room for a fraction. */
INLINE vf v_round(vf x) { return (x + 12582912.f) - 12582912.f; }

#endif
