/* One camera's part of a plot: a column of charts. */
#ifndef SHUDDER_CARD_H
#define SHUDDER_CARD_H

#include "chart.h"
#include "trace.h"

struct card {
    cairo_t *cr;
    double x, y, width; /* The y moves down as the card is drawn. */
    shd_world *world;
    const struct trace *trace;
    struct scale time;
    double fps;
    bool brief; /* only the pose */
};

/* Places a chart of the given height at the card's y, under a line for its title and legend.
 * `keys_start` is where that legend starts, and `note` follows the title. */
struct chart card_chart(struct card *card, double height, double keys_start, const char *title,
                        const char *note);

/* Returns the baseline of the next chart's title and legend. */
static inline double card_baseline(const struct card *card) { return card->y + 20; }

void draw_time_card(struct card *card);
void draw_spectrum_card(struct card *card);

#endif
