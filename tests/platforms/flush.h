/* The processor's flush-to-zero mode, which games often turn on. */
#ifndef SHUDDER_PLATFORMS_FLUSH_H
#define SHUDDER_PLATFORMS_FLUSH_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

/* Sets this thread's mode. Returns whether it could: WebAssembly, for one, never flushes. */
static inline bool flush_to_zero(bool on) {
#if defined(__SSE2__) || defined(_M_X64)
    const unsigned results_and_inputs = 0x8040;
    _mm_setcsr(on ? _mm_getcsr() | results_and_inputs : _mm_getcsr() & ~results_and_inputs);
    return true;
#elif defined(__aarch64__)
    const uint64_t flush = 1u << 24;
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    control = on ? control | flush : control & ~flush;
    __asm__ volatile("msr fpcr, %0" : : "r"(control));
    return true;
#else
    return !on;
#endif
}

#endif
