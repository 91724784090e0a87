/* Perspective: from points around an eye to paths on its screen. */
#ifndef SHUDDER_LENS_H
#define SHUDDER_LENS_H

#include "set.h"

enum { MOST_CORNERS = 40 };

struct lens {
    cairo_t *cr;
    struct box box;
    const struct eye *eye;
    double focal; /* pixels */
};

static inline double dot(struct vector a, struct vector b) {
    return a.f * b.f + a.r * b.r + a.u * b.u;
}

struct lens lens_for(cairo_t *cr, struct box box, const struct eye *eye);

/* Points are in the world's axes, measured from the eye. Each adds what is in view to the path. */
void lens_polygon(const struct lens *lens, const struct vector *corners, int count);
void lens_line(const struct lens *lens, struct vector from, struct vector to);

/* The strip of the screen that runs along the horizon from `low` to `high` above it, in focal
 * lengths. */
void lens_strip(const struct lens *lens, double low, double high);

/* Whether any of a ball may be in view. */
bool lens_sees(const struct lens *lens, struct vector centre, double radius);

#endif
