#include "lens.h"

#define NEAREST 1.0 /* cm */
enum { SIDES = 5 };

/* In the eye's axes. It keeps the points whose dot product with `normal` is `least` or more. */
struct plane {
    struct vector normal;
    double least;
};

struct polygon {
    int count;
    struct vector corners[2 * MOST_CORNERS];
};

struct lens lens_for(cairo_t *cr, struct box box, const struct eye *eye) {
    return (struct lens){cr, box, eye, box.h / 2 / tan(clamp(eye->fov, 0.1, 170) * M_PI / 360)};
}

static struct vector seen(const struct lens *lens, struct vector point) {
    const struct eye *eye = lens->eye;
    return (struct vector){dot(point, eye->forward), dot(point, eye->right), dot(point, eye->up)};
}

/* cairo's coordinates wrap a few million pixels out, so all is cut just outside the screen. */
static struct plane side(const struct lens *lens, int index) {
    double wide = (lens->box.w / 2 + 2) / lens->focal, tall = (lens->box.h / 2 + 2) / lens->focal;
    const struct plane sides[SIDES] = {{{1, 0, 0}, NEAREST},
                                       {{wide, 1, 0}, 0},
                                       {{wide, -1, 0}, 0},
                                       {{tall, 0, 1}, 0},
                                       {{tall, 0, -1}, 0}};
    return sides[index];
}

static void cut(struct polygon *polygon, struct plane plane) {
    struct vector kept[COUNT_OF(polygon->corners)];
    int count = 0;
    for (int i = 0; i < polygon->count && count + 2 <= (int)COUNT_OF(kept); i++) {
        struct vector a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        double in_a = dot(a, plane.normal) - plane.least, in_b = dot(b, plane.normal) - plane.least;
        if (in_a >= 0) kept[count++] = a;
        if ((in_a >= 0) == (in_b >= 0)) continue;
        double t = in_a / (in_a - in_b);
        kept[count++] =
            (struct vector){a.f + (b.f - a.f) * t, a.r + (b.r - a.r) * t, a.u + (b.u - a.u) * t};
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

static void add_path(const struct lens *lens, const struct polygon *polygon) {
    cairo_new_sub_path(lens->cr);
    for (const struct vector *p = polygon->corners; p < polygon->corners + polygon->count; p++)
        cairo_line_to(lens->cr, lens->box.x + lens->box.w / 2 + lens->focal * p->r / p->f,
                      lens->box.y + lens->box.h / 2 - lens->focal * p->u / p->f);
}

void lens_polygon(const struct lens *lens, const struct vector *corners, int count) {
    struct polygon polygon;
    polygon.count = count;
    for (int i = 0; i < count; i++) polygon.corners[i] = seen(lens, corners[i]);
    for (int i = 0; i < SIDES; i++) cut(&polygon, side(lens, i));
    add_path(lens, &polygon);
}

/* A polygon with two corners, which runs there and back. */
void lens_line(const struct lens *lens, struct vector from, struct vector to) {
    lens_polygon(lens, (struct vector[]){from, to}, 2);
}

void lens_strip(const struct lens *lens, double low, double high) {
    double wide = lens->box.w / 2 / lens->focal, tall = lens->box.h / 2 / lens->focal;
    struct polygon screen = {
        4, {{1, -wide, -tall}, {1, wide, -tall}, {1, wide, tall}, {1, -wide, tall}}};
    cut(&screen, (struct plane){seen(lens, (struct vector){0, 0, 1}), low});
    cut(&screen, (struct plane){seen(lens, (struct vector){0, 0, -1}), -high});
    add_path(lens, &screen);
}

bool lens_sees(const struct lens *lens, struct vector centre, double radius) {
    for (int i = 0; i < SIDES; i++) {
        struct vector normal = side(lens, i).normal;
        if (dot(seen(lens, centre), normal) < -radius * sqrt(dot(normal, normal))) return false;
    }
    return true;
}
