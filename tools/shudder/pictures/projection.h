/* Perspective: from points around an eye to paths on its screen. */
#ifndef SHUDDER_PROJECTION_H
#define SHUDDER_PROJECTION_H

#include "set.h"

enum { MAX_CORNERS = 40 };

struct projection {
    cairo_t *cr;
    struct box box;
    const struct eye *eye;
    double focal; /* pixels */
};

static inline double dot(struct vector a, struct vector b) {
    return a.f * b.f + a.r * b.r + a.u * b.u;
}

struct projection projection_for(cairo_t *cr, struct box box, const struct eye *eye);

/* Points are in the world's axes, measured from the eye. Each adds what is in view to the path. */
void project_polygon(const struct projection *projection, const struct vector *corners, int count);
void project_line(const struct projection *projection, struct vector from, struct vector to);

/* Adds the strip of the screen that runs along the horizon from `low` to `high` above it, in focal
 * lengths. */
void project_strip(const struct projection *projection, double low, double high);

/* Returns whether any of a sphere may be in view. */
bool is_in_view(const struct projection *projection, struct vector centre, double radius);

#endif
