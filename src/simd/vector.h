/* The vector vocabulary that kernels are written in. `vf` holds floats, and `vu` holds 32-bit
 * integers or masks; both take C's operators. With no backend chosen, they are one lane wide.
 *
 * Every operation here gives the same bits at every width. That rules out fused multiply-adds and
 * estimated reciprocals, and it is why min and max are spelled out as compare and select. */
#ifndef SHDI_VECTOR_H
#define SHDI_VECTOR_H

#include "base/common.h"

/* OUTLINE is for a pass that its caller often skips: inlined, its loop would be set up each time.
 */
#if defined(SHDI_SMALL_WASM) /* What is large is shared, and not copied to each caller. */
#define INLINE static inline __attribute__((unused))
#define OUTLINE static __attribute__((noinline, unused))
#elif defined(__GNUC__) || defined(__clang__)
#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((noinline, unused))
#else
#define INLINE static __forceinline
#define OUTLINE static __declspec(noinline)
#endif

#if defined(SHDI_BACKEND_AVX512) || defined(SHDI_BACKEND_AVX2) || defined(SHDI_BACKEND_SSE4) ||    \
    defined(SHDI_BACKEND_NEON) || defined(SHDI_BACKEND_WASM)
#include "simd/wide.h"
#else
#include "simd/scalar.h"
#endif

#ifdef SHDI_ONE_VECTOR /* See kernels/one_vector.c. */
#define vectors_in(count) ((void)(count), (size_t)1)
#else
static inline size_t vectors_in(size_t count) { return (count + LANES - 1) / LANES; }
#endif

/* Runs over the vectors that hold `count` lanes. The last is padded, and takes the same path. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_VECTORS(v, count) for (size_t v = 0, v##_end = vectors_in(count); v < v##_end; v++)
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

INLINE vu u_splat(uint32_t x) { return (vu){0} + x; }

INLINE vf v_splat(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return v_from_bits(u_splat(bits));
}

/* Vector number `v` of a column. */
INLINE vf v_at(const float *column, size_t v) { return v_load(column + v * LANES); }
INLINE vu u_at(const uint32_t *column, size_t v) { return u_load(column + v * LANES); }
INLINE void v_put(float *column, size_t v, vf x) { v_store(column + v * LANES, x); }
INLINE void u_put(uint32_t *column, size_t v, vu x) { u_store(column + v * LANES, x); }

/* The same, of the cells that `index` lists; or in order, if that is NULL. */
INLINE vu u_pick(const uint32_t *column, const uint32_t *index, size_t v) {
    return index ? u_gather(column, index + v * LANES) : u_at(column, v);
}

INLINE vf v_pick(const float *column, const uint32_t *index, size_t v) {
    return index ? v_from_bits(u_gather(column, index + v * LANES)) : v_at(column, v);
}

/* One lane of a vector in memory. */
INLINE float *v_lane(const vf *x, size_t lane) { return (float *)x + lane; }
INLINE uint32_t *u_lane(const vu *x, size_t lane) { return (uint32_t *)x + lane; }

/* The least of the lanes that some of `count` cells have been in. */
INLINE float least_lane(vf x, size_t count) {
    float least = *v_lane(&x, 0);
    for (size_t lane = 1; lane < MIN(LANES, count); lane++) least = MIN(least, *v_lane(&x, lane));
    return least;
}

INLINE vu v_more(vf a, vf b) { return v_less(b, a); }
INLINE vu v_at_least(vf a, vf b) { return v_at_most(b, a); }
INLINE vu v_differ(vf a, vf b) { return ~u_equal(v_bits(a), v_bits(b)); } /* in any bit */
INLINE vu u_has(vu flags, uint32_t bit) { return u_equal(flags & bit, u_splat(bit)); }
INLINE vu u_lacks(vu flags, uint32_t bits) { return u_equal(flags & bits, u_splat(0)); }
INLINE vu u_select(vu mask, vu a, vu b) { return (mask & a) | (~mask & b); }

/* The mask of the lanes that have a bit, and the mask of all lanes or none. */
INLINE vu u_mask_of(uint32_t bits) {
    static const uint32_t each[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return u_equal(u_load(each) & bits, u_load(each));
}
INLINE vu u_mask_if(bool condition) { return u_splat(condition ? UINT32_MAX : 0); }

/* x where the mask is set, else +0. */
INLINE vf v_keep(vu mask, vf x) { return v_from_bits(mask & v_bits(x)); }

/* x, negated where `sign` is negative. */
INLINE vf v_signed(vf x, vf sign) { return v_from_bits(v_bits(x) ^ (v_bits(sign) & 0x80000000u)); }

INLINE vu v_positive(vf x) { return v_more(x, v_splat(0)); }
INLINE vf v_clamp(vf x, float low, float high) {
    return v_min(v_max(x, v_splat(low)), v_splat(high));
}

/* +0 in place of what is too small to store. */
INLINE vf v_flush_tiny(vf x) { return v_keep(v_at_least(v_abs(x), v_splat(TINY)), x); }

/* To the nearest whole number, for |x| under 2^22: the sum has no room for a fraction. */
INLINE vf v_round(vf x) { return (x + 12582912.f) - 12582912.f; }

#endif
