#include "projection.h"

#define NEAR_PLANE 1.0 /* cm */
enum { SIDES = 5 };

/* A clipping plane is in the eye's axes. It keeps the points whose dot product with `normal` is
 * `offset` or more. */
struct plane {
    struct vector normal;
    double offset;
};

struct polygon {
    int count;
    struct vector corners[2 * MAX_CORNERS];
};

struct projection projection_for(cairo_t *cr, struct box box, const struct eye *eye) {
    return (struct projection){cr, box, eye,
                               box.h / 2 / tan(clamp(eye->fov, 0.1, 170) * M_PI / 360)};
}

static struct vector to_eye_axes(const struct projection *projection, struct vector point) {
    const struct eye *eye = projection->eye;
    return (struct vector){dot(point, eye->forward), dot(point, eye->right), dot(point, eye->up)};
}

/* cairo's coordinates wrap a few million pixels out, so everything is clipped just outside the
 * screen. */
static struct plane side(const struct projection *projection, int index) {
    double wide = (projection->box.w / 2 + 2) / projection->focal;
    double tall = (projection->box.h / 2 + 2) / projection->focal;
    const struct plane sides[SIDES] = {{{1, 0, 0}, NEAR_PLANE},
                                       {{wide, 1, 0}, 0},
                                       {{wide, -1, 0}, 0},
                                       {{tall, 0, 1}, 0},
                                       {{tall, 0, -1}, 0}};
    return sides[index];
}

static void clip(struct polygon *polygon, struct plane plane) {
    struct vector kept[COUNT_OF(polygon->corners)];
    int count = 0;
    for (int i = 0; i < polygon->count && count + 2 <= (int)COUNT_OF(kept); i++) {
        struct vector a = polygon->corners[i];
        struct vector b = polygon->corners[(i + 1) % polygon->count];
        double in_a = dot(a, plane.normal) - plane.offset;
        double in_b = dot(b, plane.normal) - plane.offset;
        if (in_a >= 0) kept[count++] = a;
        if ((in_a >= 0) == (in_b >= 0)) continue;
        double t = in_a / (in_a - in_b);
        kept[count++] =
            (struct vector){a.f + (b.f - a.f) * t, a.r + (b.r - a.r) * t, a.u + (b.u - a.u) * t};
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

static void add_path(const struct projection *projection, const struct polygon *polygon) {
    cairo_new_sub_path(projection->cr);
    for (const struct vector *p = polygon->corners; p < polygon->corners + polygon->count; p++)
        cairo_line_to(projection->cr,
                      projection->box.x + projection->box.w / 2 + projection->focal * p->r / p->f,
                      projection->box.y + projection->box.h / 2 - projection->focal * p->u / p->f);
}

void project_polygon(const struct projection *projection, const struct vector *corners, int count) {
    struct polygon polygon;
    polygon.count = count;
    for (int i = 0; i < count; i++) polygon.corners[i] = to_eye_axes(projection, corners[i]);
    for (int i = 0; i < SIDES; i++) clip(&polygon, side(projection, i));
    add_path(projection, &polygon);
}

/* A line is a polygon with two corners, which runs there and back. */
void project_line(const struct projection *projection, struct vector from, struct vector to) {
    project_polygon(projection, (struct vector[]){from, to}, 2);
}

void project_strip(const struct projection *projection, double low, double high) {
    double wide = projection->box.w / 2 / projection->focal;
    double tall = projection->box.h / 2 / projection->focal;
    struct polygon screen = {
        4, {{1, -wide, -tall}, {1, wide, -tall}, {1, wide, tall}, {1, -wide, tall}}};
    clip(&screen, (struct plane){to_eye_axes(projection, (struct vector){0, 0, 1}), low});
    clip(&screen, (struct plane){to_eye_axes(projection, (struct vector){0, 0, -1}), -high});
    add_path(projection, &screen);
}

bool is_in_view(const struct projection *projection, struct vector centre, double radius) {
    for (int i = 0; i < SIDES; i++) {
        struct vector normal = side(projection, i).normal;
        if (dot(to_eye_axes(projection, centre), normal) < -radius * sqrt(dot(normal, normal)))
            return false;
    }
    return true;
}
