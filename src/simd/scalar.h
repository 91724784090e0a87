/* The vocabulary's primitives at one lane, in plain C. */
#ifndef SHDI_SCALAR_H
#define SHDI_SCALAR_H

enum { LANES = 1 };
typedef float vf;
typedef uint32_t vu;

INLINE void v_store(float *to, vf x) { *to = x; }
INLINE void u_store(uint32_t *to, vu x) { *to = x; }

INLINE vu u_gather(const void *from, const uint32_t *index) {
    vu x;
    memcpy(&x, (const uint32_t *)from + *index, sizeof x);
    return x;
}

INLINE vu v_less(vf a, vf b) { return 0u - (a < b); }
INLINE vu v_at_most(vf a, vf b) { return 0u - (a <= b); }
INLINE vu u_equal(vu a, vu b) { return 0u - (a == b); }
INLINE vu u_less(vu a, vu b) { return 0u - ((int32_t)a < (int32_t)b); }
INLINE bool v_any(vu mask) { return mask != 0; }
INLINE uint32_t v_mask_bits(vu mask) { return mask & 1; }
INLINE vf v_select(vu mask, vf a, vf b) { return mask ? a : b; }
INLINE vf v_min(vf a, vf b) { return a < b ? a : b; }
INLINE vf v_max(vf a, vf b) { return a > b ? a : b; }
INLINE vf v_larger_size(vf a, vf b) { return v_max(a, b); }
INLINE vf v_abs(vf x) { return fabsf(x); }
INLINE vf v_sqrt(vf x) { return sqrtf(x); }
INLINE vf v_from_int(vu x) { return (float)(int32_t)x; }
INLINE vu v_to_int(vf x) { return (uint32_t)(int32_t)x; }

INLINE void v_load_fours(char *const at[LANES], size_t offset, vf v[4]) {
    memcpy(v, *at + offset, 4 * sizeof(float));
}

INLINE void v_store_fours(char *const at[LANES], size_t offset, vf a, vf b, vf c, vf d) {
    memcpy(*at + offset, (float[4]){a, b, c, d}, 4 * sizeof(float));
}

INLINE void v_take_doubles(double *to, char *const at[LANES], size_t offset) {
    *to = flush_tiny_double(*(const double *)(*at + offset));
}

INLINE vf v_narrow(const double *a) { return (float)*a; }
INLINE vf v_difference(const double *a, const double *b) { return (float)(*a - *b); }

#endif
