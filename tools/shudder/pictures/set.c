#include <stdlib.h>

#include "lens.h"

/* Lengths are in cm. */
#define FAR 1e6
#define CELL 700.0 /* of ground, which holds one prop at most */
#define SQUARE 175.0
#define MIST 0x6f5384
enum { REACH = 9 /* cells */, BANDS = 14, MOST_BLOCKS = 2 * (2 * REACH + 1) * (2 * REACH + 1) + 8 };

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
    struct block items[MOST_BLOCKS];
};

static void fill(const struct lens *lens, colour ink, double alpha) {
    use_colour(lens->cr, ink, alpha);
    cairo_fill(lens->cr);
}

/* Flat bands cost less than a gradient, both to draw and in a GIF. */
static void draw_bands(const struct lens *lens, double reach, const colour inks[3]) {
    cairo_set_antialias(lens->cr, CAIRO_ANTIALIAS_NONE);
    for (int i = 0; i < BANDS; i++) {
        double part = (double)i / (BANDS - 1), near = reach * pow((double)i / BANDS, 1.5);
        double far = i + 1 < BANDS ? reach * pow((i + 1.2) / BANDS, 1.5) : reach * FAR;
        lens_strip(lens, MIN(near, far), MAX(near, far));
        fill(lens,
             part < 0.5 ? blend(inks[0], inks[1], 2 * part) : blend(inks[1], inks[2], 2 * part - 1),
             1);
    }
    cairo_set_antialias(lens->cr, CAIRO_ANTIALIAS_DEFAULT);
}

static struct vector in_sky(double bearing, double height) {
    return (struct vector){FAR * cos(bearing), FAR * sin(bearing), FAR * height};
}

static void draw_sun(const struct lens *lens) {
    enum { CORNERS = 40 };
    struct vector rim[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double angle = 2 * M_PI * i / CORNERS;
        rim[i] = in_sky(0.3 + 0.07 * cos(angle), 0.15 + 0.072 * sin(angle));
    }
    lens_polygon(lens, rim, CORNERS);
    fill(lens, 0xffe9bd, 1);
}

/* A ring of peaks, whose foot is the horizon. */
static void draw_mountains(const struct lens *lens, int peaks, double height, colour ink) {
    for (int i = 0; i < peaks; i++) {
        double step = 2 * M_PI / peaks, rise[2];
        for (int end = 0; end < 2; end++) {
            int at = (i + end) % peaks;
            rise[end] = height * (0.15 + 0.3 * (at % 2) + 0.55 * chance(at, peaks, 0));
        }
        struct vector slice[] = {in_sky(i * step, -0.004), in_sky(i * step, rise[0]),
                                 in_sky((i + 1) * step, rise[1]), in_sky((i + 1) * step, -0.004)};
        lens_polygon(lens, slice, COUNT_OF(slice));
    }
    fill(lens, ink, 1);
}

/* Discs of faint lines, one over another, so that the grid fades with distance. */
static void draw_grid(const struct lens *lens, double ground) {
    const struct vector *at = &lens->eye->at;
    cairo_set_line_width(lens->cr, clamp(lens->box.h / 400, 0.8, 2));
    cairo_set_line_join(lens->cr, CAIRO_LINE_JOIN_BEVEL);
    for (int disc = 0; disc < 3; disc++) {
        double apart = disc < 2 ? SQUARE : CELL, radius = disc < 2 ? 1100 * (disc + 1) : 8000;
        use_colour(lens->cr, GRID, 0.16);
        for (int i = -(int)(radius / apart) - 1; i <= radius / apart + 1; i++)
            for (int across = 0; across < 2; across++) {
                double off = i * apart - fmod(across ? at->f : at->r, apart);
                if (fabs(off) >= radius) continue;
                double half = sqrt(radius * radius - off * off);
                if (across)
                    lens_line(lens, (struct vector){off, -half, ground},
                              (struct vector){off, half, ground});
                else
                    lens_line(lens, (struct vector){-half, off, ground},
                              (struct vector){half, off, ground});
                cairo_stroke(lens->cr);
            }
    }
}

static double distance_to(const struct block *block) { return hypot(block->base.f, block->base.r); }

/* Blocks fade in at the edge of reach, and out before the camera would run into them. */
static void add_block(const struct lens *lens, struct blocks *blocks, struct block block) {
    double distance = distance_to(&block);
    struct vector middle = {block.base.f, block.base.r, block.base.u + block.height / 2};
    block.alpha = clamp(MIN((distance - block.half - 50) / 60, REACH - distance / CELL), 0, 1);
    if (block.alpha > 0 && lens_sees(lens, middle, block.height / 2 + 2 * block.half))
        blocks->items[blocks->count++] = block;
}

/* Props stand clear of the cells' edges, which leaves an avenue along each axis. */
static void add_prop(const struct lens *lens, struct blocks *blocks, int64_t f, int64_t r,
                     double ground) {
    static const colour crates[] = {0xf0795e, 0xe8a857, 0x7d78d8};
    double kind = chance(f, r, 1), size = chance(f, r, 2);
    struct vector base = {((double)f + 0.3 + 0.4 * chance(f, r, 3)) * CELL - lens->eye->at.f,
                          ((double)r + 0.3 + 0.4 * chance(f, r, 4)) * CELL - lens->eye->at.r,
                          ground};
    if (r == 0 || r == -1) kind *= 0.5; /* the avenue ahead of a staged camera is always lined */
    if (kind < 0.16) {
        double height = 260 + 220 * size;
        add_block(lens, blocks, (struct block){base, 16, height, 0x5d58ad, 1, 0});
        base.u += height;
        add_block(lens, blocks, (struct block){base, 16, 26, 0xffe9bd, 0.1, 0});
    } else if (kind < 0.5) {
        colour ink = crates[(int)(chance(f, r, 5) * 3)];
        add_block(lens, blocks, (struct block){base, 36 + 30 * size, 72 + 60 * size, ink, 0.8, 0});
    }
}

/* A figure whose head is at the subject. */
static void add_subject(const struct lens *lens, struct blocks *blocks, double ground) {
    const struct eye *eye = lens->eye;
    struct vector head = {eye->subject.f - eye->at.f, eye->subject.r - eye->at.r,
                          eye->subject.u - eye->at.u - 12};
    double feet = MAX(ground, head.u - 190), body = head.u - 5 - feet;
    if (body > 0) {
        struct vector legs = {head.f, head.r, feet}, chest = {head.f, head.r, feet + body * 0.55};
        add_block(lens, blocks, (struct block){legs, 14, body * 0.55, 0x2a9d9a, 0.6, 0});
        add_block(lens, blocks, (struct block){chest, 21, body * 0.45, SUBJECT, 0.4, 0});
    }
    add_block(lens, blocks, (struct block){head, 12, 25, 0xe9fff8, 0.3, 0});
}

static void draw_block(const struct lens *lens, const struct block *block) {
    double f0 = block->base.f - block->half, f1 = block->base.f + block->half;
    double r0 = block->base.r - block->half, r1 = block->base.r + block->half;
    double u0 = block->base.u, u1 = u0 + block->height;
    double f = f0 > 0 ? f0 : f1, r = r0 > 0 ? r0 : r1, u = u0 > 0 ? u0 : u1; /* toward the eye */
    const struct {
        bool faces_eye;
        double shade;
        struct vector corners[4];
    } faces[] = {
        {f0 * f1 > 0, f0 > 0 ? 0.3 : 0.1, {{f, r0, u0}, {f, r1, u0}, {f, r1, u1}, {f, r0, u1}}},
        {r0 * r1 > 0, r0 > 0 ? 0.58 : 0.46, {{f0, r, u0}, {f1, r, u0}, {f1, r, u1}, {f0, r, u1}}},
        {u0 * u1 > 0, u0 > 0 ? 0.7 : 0, {{f0, r0, u}, {f1, r0, u}, {f1, r1, u}, {f0, r1, u}}}};
    double mist = clamp(distance_to(block) / (REACH * CELL), 0, 0.85);
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        if (!faces[i].faces_eye) continue;
        lens_polygon(lens, faces[i].corners, 4);
        fill(lens,
             blend(blend(block->ink, SOIL, faces[i].shade * block->shading), MIST,
                   mist * block->shading),
             block->alpha);
    }
}

/* Long, and away from the sun. */
static void draw_shadow(const struct lens *lens, const struct block *block) {
    struct vector at = block->base;
    double half = block->half, f = at.f - half - block->height * 1.1, r = at.r - block->height / 3;
    struct vector corners[] = {{at.f + half, at.r - half, at.u},
                               {at.f + half, at.r + half, at.u},
                               {at.f - half, at.r + half, at.u},
                               {f, r + half, at.u},
                               {f, r - half, at.u},
                               {f + 2 * half, r - half, at.u}};
    lens_polygon(lens, corners, COUNT_OF(corners));
    fill(lens, 0x0c0c1e, 0.3 * block->alpha * clamp(1 - distance_to(block) / 4000, 0, 1));
}

/* Of blocks in one stack, that nearest to the eye's level comes last. */
static int far_first(const void *left, const void *right) {
    const struct block *a = left, *b = right;
    double nearer = distance_to(b) - distance_to(a);
    if (nearer == 0) nearer = fabs(b->base.u + b->height / 2) - fabs(a->base.u + a->height / 2);
    return (nearer > 0) - (nearer < 0);
}

void draw_set(cairo_t *cr, struct box box, const struct eye *eye) {
    struct lens lens = lens_for(cr, box, eye);
    double ground = eye->ground - eye->at.u;
    fill_box(cr, box, 0, MIST, 1);
    draw_bands(&lens, 0.7, (colour[]){0xffc79a, 0xc9749a, DUSK});
    draw_sun(&lens);
    draw_mountains(&lens, 46, 0.14, 0xb56f98);
    draw_mountains(&lens, 74, 0.075, 0x875c90);
    draw_bands(&lens, -0.55, (colour[]){MIST, 0x332f5c, SOIL});
    draw_grid(&lens, ground);

    struct blocks blocks;
    blocks.count = 0;
    int64_t f = (int64_t)floor(eye->at.f / CELL), r = (int64_t)floor(eye->at.r / CELL);
    for (int i = -REACH; i <= REACH; i++)
        for (int j = -REACH; j <= REACH; j++) add_prop(&lens, &blocks, f + i, r + j, ground);
    if (eye->has_subject) add_subject(&lens, &blocks, ground);
    qsort(blocks.items, blocks.count, sizeof *blocks.items, far_first);
    for (int i = 0; i < blocks.count; i++)
        if (blocks.items[i].base.u == ground) draw_shadow(&lens, &blocks.items[i]);
    for (int i = 0; i < blocks.count; i++) draw_block(&lens, &blocks.items[i]);
}
