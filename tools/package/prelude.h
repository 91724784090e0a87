/* The first lines of every source in the bundle: what a build would otherwise say with flags. */
#ifndef SHDI_PRELUDE_H
#define SHDI_PRELUDE_H

/* Fusing a multiply and an add would change the bits on the processors that can do it. Some
 * versions of gcc's vectoriser fuse even with contraction off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* The wide backends use GNU C's vector types. Define SHD_SCALAR_ONLY to do without SIMDe. */
#define SHDI_HAVE_SCALAR
#if defined(__GNUC__) && !defined(SHD_SCALAR_ONLY)
#if defined(__x86_64__) || defined(__i386__)
#define SHDI_HAVE_SSE4
#define SHDI_HAVE_AVX2
#define SHDI_HAVE_AVX512
#elif defined(__aarch64__)
#define SHDI_HAVE_NEON
#elif defined(__wasm_simd128__)
#define SHDI_HAVE_WASM
#endif
#endif

#endif
