/* Which of the backends in this build run on this processor. The build says which are in it. */
#include "kernels/backend.h"
#include "simd/self_check.h"

extern const struct backend shdi_backend_sse4, shdi_backend_avx2, shdi_backend_avx512,
    shdi_backend_neon, shdi_backend_wasm;

#if defined(SHDI_HAVE_SSE4) || defined(SHDI_HAVE_AVX2) || defined(SHDI_HAVE_AVX512)
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum x86_level { X86_BASE, X86_SSE4, X86_AVX2, X86_AVX512 };
enum { EAX, EBX, ECX, EDX };

static uint32_t cpuid_word(uint32_t leaf, int word) {
    uint32_t words[4];
#ifdef _MSC_VER
    __cpuidex((int *)words, (int)leaf, 0);
#else
    __cpuid_count(leaf, 0, words[EAX], words[EBX], words[ECX], words[EDX]);
#endif
    return words[word];
}

/* XCR0: the registers that the operating system saves. */
static uint32_t saved_registers(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* A level takes every feature that its flags let gcc or clang use, since a virtual machine may hide
 * any one of them. Wide registers also need the operating system to save them. macOS reports
 * AVX-512's only after their first use, so it gets no avx512. */
static enum x86_level x86_level(void) {
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };
    enum { SSE3 = 1, SSSE3 = 1 << 9, FMA = 1 << 12, SSE4_1 = 1 << 19, SSE4_2 = 1 << 20 };
    enum { POPCNT = 1 << 23, XSAVE = 1 << 26, OSXSAVE = 1 << 27, AVX = 1 << 28, F16C = 1 << 29 };
    enum { AVX2 = 1 << 5, AVX512F = 1 << 16, AVX512DQ = 1 << 17 };
    uint32_t basic = cpuid_word(1, ECX);
    if (!has_all(basic, SSE3 | SSSE3 | SSE4_1)) return X86_BASE;
    if (!has_all(basic, SSE4_2 | POPCNT | XSAVE | OSXSAVE | AVX) || cpuid_word(0, EAX) < 7)
        return X86_SSE4;
    uint32_t saved = saved_registers(), extended = cpuid_word(7, EBX);
    if (!has_all(saved, YMM_STATE) || !has_all(extended, AVX2)) return X86_SSE4;
    if (!has_all(saved, ZMM_STATE) || !has_all(basic, FMA | F16C) ||
        !has_all(extended, AVX512F | AVX512DQ))
        return X86_AVX2;
    return X86_AVX512;
}
#endif

const struct backend *shdi_backend_at(uint32_t index) {
    const struct backend *runs[6];
    uint32_t count = 0;
#if defined(SHDI_HAVE_SSE4) || defined(SHDI_HAVE_AVX2) || defined(SHDI_HAVE_AVX512)
    enum x86_level level = x86_level();
#endif
#ifdef SHDI_HAVE_AVX2
    if (level >= X86_AVX2) runs[count++] = &shdi_backend_avx2;
#endif
#ifdef SHDI_HAVE_AVX512
    /* It comes after avx2, since it wins little on crowds and loses on a few cameras. */
    if (level >= X86_AVX512) runs[count++] = &shdi_backend_avx512;
#endif
#ifdef SHDI_HAVE_SSE4
    if (level >= X86_SSE4) runs[count++] = &shdi_backend_sse4;
#endif
#ifdef SHDI_HAVE_NEON
    runs[count++] = &shdi_backend_neon;
#endif
#ifdef SHDI_HAVE_WASM
    runs[count++] = &shdi_backend_wasm;
#endif
#ifdef SHDI_HAVE_PORTABLE_AVX512
    runs[count++] = &shdi_backend_avx512;
#endif
#ifndef SHDI_SMALL_WASM /* a WebAssembly module with SIMD in it loads only where that runs */
    runs[count++] = &shdi_backend_scalar;
#endif
    return index < count ? runs[index] : NULL;
}

const char *shdi_backend_fault(const struct backend *backend) {
    const char *fault = arithmetic_fault();
    return fault ? fault : backend->fault();
}

const char *shd_backend_name(uint32_t index) {
    const struct backend *backend = shdi_backend_at(index);
    return backend ? backend->name : NULL;
}
