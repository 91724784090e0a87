/* The look that all pictures share: colours, boxes and text. Lengths are in pixels. */
#ifndef SHUDDER_DRAW_H
#define SHUDDER_DRAW_H

#include <cairo.h>

#include "../command.h"

typedef uint32_t colour; /* 0xRRGGBB */
enum {
    PAPER = 0x11131c,
    PANEL = 0x1a1d2a,
    RULE = 0x2c3145,
    FAINT = 0x737b98,
    MUTED = 0xa3abc4,
    INK = 0xeef0f8,
    AMBER = 0xffb454,
    ALARM = 0xff5d73,
    VIOLET = 0xb79cff
};

struct box {
    double x, y, w, h;
};

struct style {
    double size;
    colour ink;
    bool bold;
    double align;     /* At 0 the text starts at x, at 0.5 it is centred, and at 1 it ends there. */
    double max_width; /* Wider text ends in an ellipsis. 0 allows any width. */
};

static inline double clamp(double x, double low, double high) { return MAX(low, MIN(x, high)); }

static inline bool is_inside(struct box box, double x, double y) {
    return x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
}

colour blend(colour from, colour to, double part);
colour group_colour(uint32_t group);

void use_colour(cairo_t *cr, colour ink, double alpha);
void outline_box(cairo_t *cr, struct box box, double radius); /* It only adds the path. */
void fill_box(cairo_t *cr, struct box box, double radius, colour ink, double alpha);
void fill_disc(cairo_t *cr, double x, double y, double radius, colour ink, double alpha);

/* Replaces control characters, and bytes that are not UTF-8. */
void make_printable(char *text);

/* The first draws one line with its baseline at y. Both take any bytes, and return the width. */
double draw_text(cairo_t *cr, double x, double y, struct style style, const char *format, ...)
    SHDI_PRINTF(5, 6);
double text_width(cairo_t *cr, struct style style, const char *text);

/* Wraps at `style.max_width`, on up to `lines` lines, and returns their height. */
double draw_paragraph(cairo_t *cr, double x, double y, struct style style, int lines,
                      const char *text);

/* cairo turns an SVG's text into outlines. After this, text goes to `file` as SVG elements. */
void divert_text(cairo_t *cr, FILE *file);

#endif
