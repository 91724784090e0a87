/* The first lines of every source in the bundle: what a build would otherwise say with flags. */
#ifndef SHDI_PRELUDE_H
#define SHDI_PRELUDE_H

/* Engines build with fast-math, which changes the bits and breaks the rounding that angles rely on.
 * These pragmas ask for IEEE arithmetic whatever the flags say, with no multiply fused into an add.
 * Clang has them for other processors than x86 from version 16, and not for WebAssembly. */
#if defined(__clang__)
#if defined(__x86_64__) || defined(__i386__) || (defined(__aarch64__) && __clang_major__ >= 16)
#pragma float_control(precise, on)
/* Under fast-math, clang's code generator heeds no pragma but this, which costs a little speed. */
#if defined(__FAST_MATH__) || defined(__NO_MATH_ERRNO__) || defined(_M_FP_FAST) ||                 \
    defined(_M_FP_CONTRACT)
#pragma clang fp exceptions(maytrap)
#endif
#define SHDI_IS_PRECISE
#endif
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
/* Some versions of gcc's vectoriser fuse even with contraction off. */
#pragma GCC optimize("no-fast-math", "no-unsafe-math-optimizations", "no-associative-math",        \
                     "no-reciprocal-math", "no-finite-math-only", "signed-zeros", "no-math-errno", \
                     "fp-contract=off", "no-tree-slp-vectorize")
#define SHDI_IS_PRECISE
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#define SHDI_IS_PRECISE
#endif

/* These macros tell of the flags, not of the pragmas, and headers act on them. */
#ifdef SHDI_IS_PRECISE
#undef __FAST_MATH__
#undef __FINITE_MATH_ONLY__
#undef _M_FP_FAST
#endif

/* The wide backends use GNU C's vector types, which gcc, clang and clang-cl have. MSVC gets them
 * from clang-cl: compile shd_backend_*.c with that, and define SHD_CLANG_BACKENDS for the rest.
 * SHD_SCALAR_ONLY does without them and without SIMDe, and SHD_NO_AVX512 without that one. */
#define SHDI_HAVE_SCALAR
#if (defined(__GNUC__) || defined(__clang__) || defined(SHD_CLANG_BACKENDS)) &&                    \
    !defined(SHD_SCALAR_ONLY)
#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64)
#define SHDI_HAVE_SSE4
#define SHDI_HAVE_AVX2
#ifndef SHD_NO_AVX512
#define SHDI_HAVE_AVX512
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SHDI_HAVE_NEON
#elif defined(__wasm_simd128__)
#define SHDI_HAVE_WASM
#endif
#endif

#endif
