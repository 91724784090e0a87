/* The simple world that previews are filmed in: a grid on the ground, posts and crates near by,
 * mountains on the horizon, and the subject. It goes on for ever, so any camera sees some of it. */
#ifndef SHUDDER_SET_H
#define SHUDDER_SET_H

#include "draw.h"

/* In Shudder's own axes, whatever the scene's space: forward, right and up, in cm. */
struct vector {
    double f, r, u;
};

struct eye {
    struct vector at, forward, right, up;
    double fov, zoom; /* the vertical field of view in degrees; in 2D, the zoom */
    double ground;    /* the height of the ground */
    bool has_subject;
    struct vector subject;
};

/* Each fills `box`, to which the caller has clipped. */
void draw_set(cairo_t *cr, struct box box, const struct eye *eye);
void draw_flat_set(cairo_t *cr, struct box box, const struct eye *eye);

enum {
    HAZE = 0xf2a488,
    DUSK = 0x2b2a5e,
    SOIL = 0x1d1f3a,
    GRID_LINE = 0x9d9bea,
    SUBJECT = 0x4fe3c1
};

/* Returns a number from 0 to 1, which is always the same for one place. */
static inline double hash_to_unit(int64_t a, int64_t b, uint64_t salt) {
    uint64_t x = (uint64_t)a * 0x9e3779b97f4a7c15U + (uint64_t)b * 0xc2b2ae3d27d4eb4fU + salt + 1;
    for (int round = 0; round < 3; round++) x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9U;
    return (double)(x >> 40) / (1 << 24);
}

#endif
