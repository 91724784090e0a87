/* Finds out whether the compiler has kept to IEEE arithmetic in the file that includes this. Some
 * fast-math flags override every pragma and define no macro, so only running can tell. */
#ifndef SHDI_SELF_CHECK_H
#define SHDI_SELF_CHECK_H

#include "simd/vector.h"

/* These bits in every lane, where the compiler cannot know them. */
INLINE vf opaque(uint32_t bits) {
    volatile uint32_t hidden = bits;
    uint32_t lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++) lanes[lane] = hidden;
    return v_from_bits(u_load(lanes));
}

INLINE bool differs_from(vf x, uint32_t bits) { return v_any(v_differ(x, opaque(bits))); }

#define FAULT(what) "this build " what "; compile it without fast-math, and with -ffp-contract=off"

/* NULL if all is well, or else what is wrong. */
static inline const char *arithmetic_fault(void) {
    enum {
        QUARTER = 0x3e800000,
        THREE_QUARTERS = 0x3f400000,
        ONE = 0x3f800000,
        OVER_ONE = 0x3f800800,        /* 1 + 2^-12 */
        OVER_ONE_SQUARE = 0x3f801000, /* its square, once rounded */
        THREE = 0x40400000,
        FIVE = 0x40a00000,
        FIVE_THIRDS = 0x3fd55555,
        NOT_A_NUMBER = 0x7fc00000
    };
    const uint32_t minus_zero = 0x80000000u;
    if (differs_from(v_round(opaque(THREE_QUARTERS)), ONE) ||
        differs_from(v_round(opaque(QUARTER)), 0))
        return FAULT("reorders sums, or does not round to the nearest");
    if (differs_from(opaque(OVER_ONE) * opaque(OVER_ONE) - opaque(OVER_ONE_SQUARE), 0))
        return FAULT("fuses a multiply and an add");
    if (differs_from(opaque(FIVE) / 3.f, FIVE_THIRDS) ||
        differs_from(opaque(FIVE) / opaque(THREE), FIVE_THIRDS) ||
        differs_from(v_sqrt(opaque(ONE)), ONE))
        return FAULT("estimates quotients or square roots");
    if (differs_from(opaque(minus_zero) + 0.f, 0)) return FAULT("ignores the sign of zero");
    /* Unlike an ordering, this comparison does not trap in a host that has unmasked exceptions. */
    vf lanes = opaque(NOT_A_NUMBER);
    float unordered;
    memcpy(&unordered, &lanes, sizeof unordered);
    if (!isnan(unordered)) return FAULT("assumes that no number is NaN");
    return NULL;
}

#undef FAULT

#endif
