/* One camera's part of a plot: a column of charts. */
#ifndef SHUDDER_CARD_H
#define SHUDDER_CARD_H

#include "chart.h"
#include "trace.h"

/* What a card's charts of the pose have to hold. It starts as all zeros. Cards that share it have
 * the same scales. */
struct extent {
    double low[CHANNELS], high[CHANNELS];
    double highest_hz;
};

struct card {
    cairo_t *cr;
    double x, y, width; /* The y moves down as the card is drawn. */
    shd_world *world;
    const struct trace *trace;
    struct scale time;
    const struct extent *extent;
    double fps;
    bool brief; /* only the pose */
};

/* Places a chart of the given height at the card's y, under a line for its title and legend.
 * `keys_start` is where that legend starts, and `note` follows the title. */
struct chart card_chart(struct card *card, double height, double keys_start, const char *title,
                        const char *note);

/* Returns the baseline of the next chart's title and legend. */
static inline double card_baseline(const struct card *card) { return card->y + 20; }

/* Each widens an extent to hold the card's trace. */
void measure_time_card(const struct card *card, struct extent *extent);
void measure_spectrum_card(const struct card *card, struct extent *extent);

void draw_time_card(struct card *card);
void draw_spectrum_card(struct card *card);

#endif
