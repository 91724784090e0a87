#include "base/hash.h"

static uint64_t absorb(uint64_t lane, const unsigned char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane += word * 0xbf58476d1ce4e5b9u;
    return (lane << 31 | lane >> 33) * 0x9e3779b97f4a7c15u;
}

uint64_t shdi_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    const unsigned char *at = bytes;
    uint64_t hash = hash_combine(seed, size);
    if (size >= 32) { /* four lanes keep the multiplier busy */
        uint64_t a = hash, b = hash + 1, c = hash + 2, d = hash + 3;
        for (; size >= 32; at += 32, size -= 32) {
            a = absorb(a, at);
            b = absorb(b, at + 8);
            c = absorb(c, at + 16);
            d = absorb(d, at + 24);
        }
        hash = hash_combine(hash_combine(hash_combine(a, b), c), d);
    }
    for (; size >= 8; at += 8, size -= 8) hash = absorb(hash, at);
    uint64_t rest = 0;
    while (size) rest = rest << 8 | at[--size];
    return hash_combine(hash, rest);
}

uint64_t shd_name_id(const char *name) {
    if (!name || !*name) return 0;
    uint64_t hash = shdi_hash_bytes(name, strlen(name), 0);
    return hash ? hash : 1;
}

static int lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool shdi_same_but_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return lower(*a) == lower(*b);
}
