/* The vocabulary's primitives at 4, 8 or 16 lanes, over SIMDe. Integers count as signed in u_less
 * and in conversions; v_to_int cuts toward zero and needs a result that fits. */
#ifndef SHDI_WIDE_H
#define SHDI_WIDE_H

#if defined(SHDI_BACKEND_AVX512)
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/sqrt.h>
#include <simde/x86/avx512/test.h>
#include <simde/x86/avx512/unpackhi.h>
#include <simde/x86/avx512/unpacklo.h>
#define LANES 16
#define X86(operation) simde_mm512_##operation
typedef simde__m512 native;
#elif defined(SHDI_BACKEND_AVX2)
#include <simde/x86/avx.h>
#define LANES 8
#define X86(operation) simde_mm256_##operation
typedef simde__m256 native;
#else
#include <simde/x86/sse4.1.h>
#define LANES 4
#define X86(operation) simde_mm_##operation
typedef simde__m128 native;
#endif

#if defined(SHDI_BACKEND_NEON)
#include <simde/arm/neon/abs.h>
#include <simde/arm/neon/bsl.h>
#include <simde/arm/neon/max.h>
#include <simde/arm/neon/maxv.h>
#elif defined(SHDI_BACKEND_WASM)
#include <simde/wasm/simd128.h>
#endif

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));

/* Typed stores, unlike memcpy, tell the compiler that no pointer or count has changed. */
typedef vf unaligned_vf __attribute__((aligned(4)));
typedef vu unaligned_vu __attribute__((aligned(4)));
INLINE void v_store(float *to, vf x) { *(unaligned_vf *)to = x; }
INLINE void u_store(uint32_t *to, vu x) { *(unaligned_vu *)to = x; }

/* One load a lane: gather instructions are no faster. */
INLINE vu u_gather(const void *from, const uint32_t *index) {
    typedef uint32_t __attribute__((may_alias)) word;
#define FOUR(k)                                                                                    \
    ((const word *)from)[index[k]], ((const word *)from)[index[(k) + 1]],                          \
        ((const word *)from)[index[(k) + 2]], ((const word *)from)[index[(k) + 3]]
#if LANES == 16
    return (vu){FOUR(0), FOUR(4), FOUR(8), FOUR(12)};
#elif LANES == 8
    return (vu){FOUR(0), FOUR(4)};
#else
    return (vu){FOUR(0)};
#endif
#undef FOUR
}

INLINE vu v_less(vf a, vf b) { return (vu)(a < b); }
INLINE vu v_at_most(vf a, vf b) { return (vu)(a <= b); }
INLINE vu u_equal(vu a, vu b) { return (vu)(a == b); }
INLINE vu u_less(vu a, vu b) { return (vu)((vi)a < (vi)b); }
INLINE vf v_sqrt(vf x) { return (vf)X86(sqrt_ps)((native)x); }
INLINE vf v_from_int(vu x) { return __builtin_convertvector((vi)x, vf); }
INLINE vu v_to_int(vf x) { return (vu) __builtin_convertvector(x, vi); }

/* Doubles, narrowed as they are, or once they are subtracted. */
typedef double vd __attribute__((vector_size(8 * LANES), aligned(8)));
INLINE vf v_narrow(const double *a) { return __builtin_convertvector(*(const vd *)a, vf); }
INLINE vf v_difference(const double *a, const double *b) {
    return __builtin_convertvector(*(const vd *)a - *(const vd *)b, vf);
}

/* Copies the double at `offset` in each lane's struct, with +0 for what is too small to store. */
INLINE void v_take_doubles(double *to, char *const at[LANES], size_t offset) {
    typedef double half __attribute__((vector_size(4 * LANES), aligned(8)));
    typedef int64_t half_bits __attribute__((vector_size(4 * LANES)));
#define ONE(k) (*(const double *)(at[first + (k)] + offset))
    for (size_t first = 0; first < LANES; first += LANES / 2) {
#if LANES == 16
        half x = {ONE(0), ONE(1), ONE(2), ONE(3), ONE(4), ONE(5), ONE(6), ONE(7)};
#elif LANES == 8
        half x = {ONE(0), ONE(1), ONE(2), ONE(3)};
#else
        half x = {ONE(0), ONE(1)};
#endif
        half size = (half)((half_bits)x & INT64_MAX);
        *(half *)(to + first) = (half)((half_bits)x & (size >= (double)TINY));
    }
#undef ONE
}

/* Turns each four lanes of four vectors about their diagonal. */
INLINE void transpose_fours(vf v[4]) {
    native low_ac = X86(unpacklo_ps)((native)v[0], (native)v[2]);
    native high_ac = X86(unpackhi_ps)((native)v[0], (native)v[2]);
    native low_bd = X86(unpacklo_ps)((native)v[1], (native)v[3]);
    native high_bd = X86(unpackhi_ps)((native)v[1], (native)v[3]);
    v[0] = (vf)X86(unpacklo_ps)(low_ac, low_bd);
    v[1] = (vf)X86(unpackhi_ps)(low_ac, low_bd);
    v[2] = (vf)X86(unpacklo_ps)(high_ac, high_bd);
    v[3] = (vf)X86(unpackhi_ps)(high_ac, high_bd);
}

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));

/* Reads four 32-bit numbers that lie side by side, `offset` bytes into each lane's struct. */
INLINE void v_load_fours(char *const at[LANES], size_t offset, vf v[4]) {
#define FOUR(lane) (*(const four *)(at[lane] + offset))
    for (size_t k = 0; k < 4; k++) {
#if LANES == 4
        v[k] = FOUR(k);
#elif LANES == 8
        v[k] = (vf)simde_mm256_set_m128((simde__m128)FOUR(k + 4), (simde__m128)FOUR(k));
#else
        four quarters[4] = {FOUR(k), FOUR(k + 4), FOUR(k + 8), FOUR(k + 12)};
        memcpy(&v[k], quarters, sizeof quarters);
#endif
    }
#undef FOUR
    transpose_fours(v);
}

/* Writes each lane's four numbers side by side, `offset` bytes into its struct. */
INLINE void v_store_fours(char *const at[LANES], size_t offset, vf a, vf b, vf c, vf d) {
    vf v[4] = {a, b, c, d};
    transpose_fours(v);
    for (size_t lane = 0; lane < LANES; lane++) {
        vf x = v[lane % 4];
        size_t first = lane / 4 * 4;
        *(four *)(at[lane] + offset) = (four){x[first], x[first + 1], x[first + 2], x[first + 3]};
    }
}

/* A bit for each lane. */
INLINE uint32_t v_mask_bits(vu mask) {
#if defined(SHDI_BACKEND_AVX512)
    return simde_mm512_test_epi32_mask((simde__m512i)mask, (simde__m512i)mask);
#elif defined(SHDI_BACKEND_WASM)
    return simde_wasm_i32x4_bitmask((simde_v128_t)mask);
#else
    return (uint32_t)X86(movemask_ps)((native)mask);
#endif
}

INLINE bool v_any(vu mask) {
#if defined(SHDI_BACKEND_NEON)
    return simde_vmaxvq_u32((simde_uint32x4_t)mask) != 0; /* NEON has no movemask */
#else
    return v_mask_bits(mask) != 0;
#endif
}

INLINE vf v_abs(vf x) {
#if defined(SHDI_BACKEND_NEON)
    return (vf)simde_vabsq_f32((simde_float32x4_t)x);
#else
    return (vf)((vu)x & 0x7fffffffu);
#endif
}

INLINE vf v_select(vu mask, vf a, vf b) {
#if defined(SHDI_BACKEND_AVX2) || defined(SHDI_BACKEND_SSE4)
    return (vf)X86(blendv_ps)((native)b, (native)a, (native)mask);
#elif defined(SHDI_BACKEND_NEON)
    return (vf)simde_vbslq_u32((simde_uint32x4_t)mask, (simde_uint32x4_t)a, (simde_uint32x4_t)b);
#else
    return (vf)((mask & (vu)a) | (~mask & (vu)b));
#endif
}

#if defined(SHDI_BACKEND_NEON) || defined(SHDI_BACKEND_WASM)
INLINE vf v_min(vf a, vf b) { return v_select(v_less(a, b), a, b); }
INLINE vf v_max(vf a, vf b) { return v_select(v_less(b, a), a, b); }
#else /* x86's are defined as exactly that */
INLINE vf v_min(vf a, vf b) { return (vf)X86(min_ps)((native)a, (native)b); }
INLINE vf v_max(vf a, vf b) { return (vf)X86(max_ps)((native)a, (native)b); }
#endif

/* The max of two numbers with no sign bit, on which every processor agrees. */
INLINE vf v_larger_size(vf a, vf b) {
#if defined(SHDI_BACKEND_NEON)
    return (vf)simde_vmaxq_u32((simde_uint32x4_t)a, (simde_uint32x4_t)b);
#else
    return v_max(a, b);
#endif
}

#endif
