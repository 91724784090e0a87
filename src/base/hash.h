/* Hashes: for names, for checksums, and as the only source of randomness. Their bits are part of
 * the formats and of the motion. */
#ifndef SHDI_HASH_H
#define SHDI_HASH_H

#include "base/common.h"

#define GOLDEN 0x9e3779b1u /* 2^32 over the golden ratio */

/* Folds `value` into `hash`; every bit of either affects every bit of the result. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    uint64_t x = hash + (value + 1) * 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

uint64_t shdi_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/* Whether two names are equal but for the case of ASCII letters, in any locale. */
bool shdi_same_but_case(const char *a, const char *b);

#endif
