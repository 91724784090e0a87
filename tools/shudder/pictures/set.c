#include <stdlib.h>

#include "projection.h"

/* Lengths are in cm. */
#define FAR 1e6
#define CELL 700.0 /* of ground, which holds one prop at most */
#define SQUARE 175.0
#define MIST 0x6f5384
enum {
    DRAW_DISTANCE = 9 /* cells */,
    BANDS = 14,
    MAX_BLOCKS = 2 * (2 * DRAW_DISTANCE + 1) * (2 * DRAW_DISTANCE + 1) + 8
};

/* An upright box, measured from the eye. */
struct block {
    struct vector base; /* the middle of its underside */
    double half, height;
    colour ink;
    double shading; /* how far shade and mist dim it: from 0, for a lamp, to 1 */
    double alpha;
};

struct blocks {
    int count;
    struct block items[MAX_BLOCKS];
};

static void fill(const struct projection *projection, colour ink, double alpha) {
    use_colour(projection->cr, ink, alpha);
    cairo_fill(projection->cr);
}

/* Flat bands cost less than a gradient, both to draw and in a GIF. */
static void draw_bands(const struct projection *projection, double reach, const colour inks[3]) {
    cairo_set_antialias(projection->cr, CAIRO_ANTIALIAS_NONE);
    for (int i = 0; i < BANDS; i++) {
        double part = (double)i / (BANDS - 1);
        double near = reach * pow((double)i / BANDS, 1.5);
        double far = i + 1 < BANDS ? reach * pow((i + 1.2) / BANDS, 1.5) : reach * FAR;
        project_strip(projection, MIN(near, far), MAX(near, far));
        fill(projection,
             part < 0.5 ? blend(inks[0], inks[1], 2 * part) : blend(inks[1], inks[2], 2 * part - 1),
             1);
    }
    cairo_set_antialias(projection->cr, CAIRO_ANTIALIAS_DEFAULT);
}

static struct vector in_sky(double bearing, double height) {
    return (struct vector){FAR * cos(bearing), FAR * sin(bearing), FAR * height};
}

static void draw_sun(const struct projection *projection) {
    enum { CORNERS = 40 };
    struct vector rim[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double angle = 2 * M_PI * i / CORNERS;
        rim[i] = in_sky(0.3 + 0.07 * cos(angle), 0.15 + 0.072 * sin(angle));
    }
    project_polygon(projection, rim, CORNERS);
    fill(projection, 0xffe9bd, 1);
}

/* The mountains are a ring of peaks, whose foot is the horizon. */
static void draw_mountains(const struct projection *projection, int peaks, double height,
                           colour ink) {
    for (int i = 0; i < peaks; i++) {
        double step = 2 * M_PI / peaks;
        double rise[2];
        for (int end = 0; end < 2; end++) {
            int at = (i + end) % peaks;
            rise[end] = height * (0.15 + 0.3 * (at % 2) + 0.55 * hash_to_unit(at, peaks, 0));
        }
        struct vector slice[] = {in_sky(i * step, -0.004), in_sky(i * step, rise[0]),
                                 in_sky((i + 1) * step, rise[1]), in_sky((i + 1) * step, -0.004)};
        project_polygon(projection, slice, COUNT_OF(slice));
    }
    fill(projection, ink, 1);
}

/* Discs of faint lines lie one over another, so that the grid fades with distance. */
static void draw_ground_lines(const struct projection *projection, double ground) {
    const struct vector *at = &projection->eye->at;
    cairo_set_line_width(projection->cr, clamp(projection->box.h / 400, 0.8, 2));
    cairo_set_line_join(projection->cr, CAIRO_LINE_JOIN_BEVEL);
    for (int disc = 0; disc < 3; disc++) {
        double apart = disc < 2 ? SQUARE : CELL;
        double radius = disc < 2 ? 1100 * (disc + 1) : 8000;
        use_colour(projection->cr, GRID_LINE, 0.16);
        for (int i = -(int)(radius / apart) - 1; i <= radius / apart + 1; i++)
            for (int across = 0; across < 2; across++) {
                double off = i * apart - fmod(across ? at->f : at->r, apart);
                if (fabs(off) >= radius) continue;
                double half = sqrt(radius * radius - off * off);
                if (across)
                    project_line(projection, (struct vector){off, -half, ground},
                                 (struct vector){off, half, ground});
                else
                    project_line(projection, (struct vector){-half, off, ground},
                                 (struct vector){half, off, ground});
                cairo_stroke(projection->cr);
            }
    }
}

static double distance_to(const struct block *block) { return hypot(block->base.f, block->base.r); }

/* Blocks fade in at the edge of reach, and out before the camera would run into them. */
static void add_block(const struct projection *projection, struct blocks *blocks,
                      struct block block) {
    double distance = distance_to(&block);
    struct vector middle = {block.base.f, block.base.r, block.base.u + block.height / 2};
    block.alpha =
        clamp(MIN((distance - block.half - 50) / 60, DRAW_DISTANCE - distance / CELL), 0, 1);
    if (block.alpha > 0 && is_in_view(projection, middle, block.height / 2 + 2 * block.half))
        blocks->items[blocks->count++] = block;
}

/* Props stand clear of the cells' edges, which leaves an avenue along each axis. */
static void add_prop(const struct projection *projection, struct blocks *blocks, int64_t f,
                     int64_t r, double ground) {
    static const colour crates[] = {0xf0795e, 0xe8a857, 0x7d78d8};
    double kind = hash_to_unit(f, r, 1);
    double size = hash_to_unit(f, r, 2);
    struct vector base = {
        ((double)f + 0.3 + 0.4 * hash_to_unit(f, r, 3)) * CELL - projection->eye->at.f,
        ((double)r + 0.3 + 0.4 * hash_to_unit(f, r, 4)) * CELL - projection->eye->at.r, ground};
    if (r == 0 || r == -1) kind *= 0.5; /* The avenue ahead of a staged camera is always lined. */
    if (kind < 0.16) {
        double height = 260 + 220 * size;
        add_block(projection, blocks, (struct block){base, 16, height, 0x5d58ad, 1, 0});
        base.u += height;
        add_block(projection, blocks, (struct block){base, 16, 26, 0xffe9bd, 0.1, 0});
    } else if (kind < 0.5) {
        colour ink = crates[(int)(hash_to_unit(f, r, 5) * 3)];
        add_block(projection, blocks,
                  (struct block){base, 36 + 30 * size, 72 + 60 * size, ink, 0.8, 0});
    }
}

/* The figure's head is at the subject. */
static void add_subject(const struct projection *projection, struct blocks *blocks, double ground) {
    const struct eye *eye = projection->eye;
    struct vector head = {eye->subject.f - eye->at.f, eye->subject.r - eye->at.r,
                          eye->subject.u - eye->at.u - 12};
    double feet = MAX(ground, head.u - 190);
    double body = head.u - 5 - feet;
    if (body > 0) {
        struct vector legs = {head.f, head.r, feet};
        struct vector chest = {head.f, head.r, feet + body * 0.55};
        add_block(projection, blocks, (struct block){legs, 14, body * 0.55, 0x2a9d9a, 0.6, 0});
        add_block(projection, blocks, (struct block){chest, 21, body * 0.45, SUBJECT, 0.4, 0});
    }
    add_block(projection, blocks, (struct block){head, 12, 25, 0xe9fff8, 0.3, 0});
}

static void draw_block(const struct projection *projection, const struct block *block) {
    double f0 = block->base.f - block->half;
    double f1 = block->base.f + block->half;
    double r0 = block->base.r - block->half;
    double r1 = block->base.r + block->half;
    double u0 = block->base.u;
    double u1 = u0 + block->height;
    double f = f0 > 0 ? f0 : f1;
    double r = r0 > 0 ? r0 : r1;
    double u = u0 > 0 ? u0 : u1; /* toward the eye */
    const struct {
        bool faces_eye;
        double shade;
        struct vector corners[4];
    } faces[] = {
        {f0 * f1 > 0, f0 > 0 ? 0.3 : 0.1, {{f, r0, u0}, {f, r1, u0}, {f, r1, u1}, {f, r0, u1}}},
        {r0 * r1 > 0, r0 > 0 ? 0.58 : 0.46, {{f0, r, u0}, {f1, r, u0}, {f1, r, u1}, {f0, r, u1}}},
        {u0 * u1 > 0, u0 > 0 ? 0.7 : 0, {{f0, r0, u}, {f1, r0, u}, {f1, r1, u}, {f0, r1, u}}}};
    double mist = clamp(distance_to(block) / (DRAW_DISTANCE * CELL), 0, 0.85);
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        if (!faces[i].faces_eye) continue;
        project_polygon(projection, faces[i].corners, 4);
        fill(projection,
             blend(blend(block->ink, SOIL, faces[i].shade * block->shading), MIST,
                   mist * block->shading),
             block->alpha);
    }
}

/* A shadow is long, and points away from the sun. */
static void draw_shadow(const struct projection *projection, const struct block *block) {
    struct vector at = block->base;
    double half = block->half;
    double f = at.f - half - block->height * 1.1;
    double r = at.r - block->height / 3;
    struct vector corners[] = {{at.f + half, at.r - half, at.u},
                               {at.f + half, at.r + half, at.u},
                               {at.f - half, at.r + half, at.u},
                               {f, r + half, at.u},
                               {f, r - half, at.u},
                               {f + 2 * half, r - half, at.u}};
    project_polygon(projection, corners, COUNT_OF(corners));
    fill(projection, 0x0c0c1e, 0.3 * block->alpha * clamp(1 - distance_to(block) / 4000, 0, 1));
}

/* Of blocks in one stack, that nearest to the eye's level comes last. */
static int far_first(const void *left, const void *right) {
    const struct block *a = left;
    const struct block *b = right;
    double nearer = distance_to(b) - distance_to(a);
    if (nearer == 0) nearer = fabs(b->base.u + b->height / 2) - fabs(a->base.u + a->height / 2);
    return (nearer > 0) - (nearer < 0);
}

void draw_set(cairo_t *cr, struct box box, const struct eye *eye) {
    struct projection projection = projection_for(cr, box, eye);
    double ground = eye->ground - eye->at.u;
    fill_box(cr, box, 0, MIST, 1);
    draw_bands(&projection, 0.7, (colour[]){0xffc79a, 0xc9749a, DUSK});
    draw_sun(&projection);
    draw_mountains(&projection, 46, 0.14, 0xb56f98);
    draw_mountains(&projection, 74, 0.075, 0x875c90);
    draw_bands(&projection, -0.55, (colour[]){MIST, 0x332f5c, SOIL});
    draw_ground_lines(&projection, ground);

    struct blocks blocks;
    blocks.count = 0;
    int64_t f = (int64_t)floor(eye->at.f / CELL);
    int64_t r = (int64_t)floor(eye->at.r / CELL);
    for (int i = -DRAW_DISTANCE; i <= DRAW_DISTANCE; i++)
        for (int j = -DRAW_DISTANCE; j <= DRAW_DISTANCE; j++)
            add_prop(&projection, &blocks, f + i, r + j, ground);
    if (eye->has_subject) add_subject(&projection, &blocks, ground);
    qsort(blocks.items, blocks.count, sizeof *blocks.items, far_first);
    for (int i = 0; i < blocks.count; i++)
        if (blocks.items[i].base.u == ground) draw_shadow(&projection, &blocks.items[i]);
    for (int i = 0; i < blocks.count; i++) draw_block(&projection, &blocks.items[i]);
}
