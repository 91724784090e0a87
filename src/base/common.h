/* What every file of the core shares: the compiler's side of "same bits", and a few small helpers.
 * Internal functions with external linkage start with shdi_. */
#ifndef SHDI_COMMON_H
#define SHDI_COMMON_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "shudder/base.h"

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) ||                                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Shudder gives the same bits everywhere only without fast-math"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Shudder needs floats evaluated as floats: on 32-bit x86, use -msse2 -mfpmath=sse"
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Shudder's snapshots need a little-endian processor"
#endif

#if defined(__MINGW32__) && !defined(__clang__) /* Its `printf` means that of an old Windows. */
#define SHDI_PRINTF(text, rest) __attribute__((format(gnu_printf, text, rest)))
#elif defined(__GNUC__)
#define SHDI_PRINTF(text, rest) __attribute__((format(printf, text, rest)))
#else
#define SHDI_PRINTF(text, rest)
#endif

enum { CACHE_LINE = 64 };

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* Some systems' headers define these two, with the same meaning. */
#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Passes a failure on to the caller. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        shd_status tried = (call);                                                                 \
        if (tried != SHD_OK) return tried;                                                         \
    } while (0)

/* Anything smaller is stored as 0. No product of two stored numbers is then denormal, so the host's
 * flush-to-zero mode cannot change a result. */
#define TINY 1e-9f

static inline float flush_tiny(float x) { return fabsf(x) < TINY ? 0 : x; }
static inline double flush_tiny_double(double x) { return fabs(x) < TINY ? 0 : x; }

/* Element `index` of an array whose elements lie `stride` bytes apart. */
static inline void *strided(const void *first, size_t stride, size_t index) {
    return (char *)first + stride * index;
}

/* The index of the lowest set bit; `bits` is not 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t index = 0;
    while (!(bits >> index & 1)) index++;
    return index;
#endif
}

static inline uint32_t bit_count(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

/* The index of the highest set bit; `bits` is not 0. */
static inline uint32_t highest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    uint32_t index = 0;
    while (bits >>= 1) index++;
    return index;
#endif
}

/* Guards a way of saving work that must give the same bits as doing it. The tests compare the
 * library with an oracle: a build in which no shortcut is taken. */
#ifdef SHDI_ORACLE
#define SHORTCUT(condition) (false && (condition))
#else
#define SHORTCUT(condition) (condition)
#endif

/* Runs the statement that follows once for each set bit, lowest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_BIT(index, bits)                                                                  \
    for (uint64_t index##_rest = (bits), index = 0;                                                \
         index##_rest && ((index) = lowest_bit(index##_rest), true);                               \
         index##_rest &= index##_rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
