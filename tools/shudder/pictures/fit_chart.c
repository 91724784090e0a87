/* A take's spectrum and that of the shake that was fitted to it, on one chart for each channel. */
#include "../takes/fit_chart.h"

#include <stdlib.h>

#include "card.h"
#include "image.h"

enum { WIDTH = 900, MARGIN = 20, INDENT = 44, CHART_HEIGHT = 230 };

static void to_series(const struct fit_chart *fit, const double *curve, struct series *series) {
    *series = (struct series){0};
    for (int i = 0; i < FIT_CHART_POINTS; i++)
        series_add(series, i / (FIT_CHART_POINTS - 1.0), fit_chart_hz(fit, i), curve[i]);
}

static void draw_channel(struct card *card, const struct fit_chart *fit, int channel) {
    double right = card->x + card->width;
    double top = 0;
    double bottom = INFINITY;
    for (int axis = channels[channel].end; axis-- > channels[channel].first;) {
        if (fit->take[axis][0] == 0) continue;
        for (int i = 0; i < FIT_CHART_POINTS; i++) {
            top = fmax(top, fmax(fit->take[axis][i], fit->fit[axis][i]));
            bottom = fmin(bottom, fit->take[axis][i]);
        }
        right = draw_key(card->cr, right, card_baseline(card), axes[axis].ink, axes[axis].name);
    }
    if (top == 0) return;
    char note[64];
    snprintf(note, sizeof note, "%s, RMS in a third of an octave", channels[channel].unit);
    struct chart chart = card_chart(card, CHART_HEIGHT, right, channels[channel].name, note);
    chart.x = (struct scale){fit->low, fit->high, true};
    chart.y = (struct scale){clamp(bottom / 1.5, top / 1e4, top / 10), 1.5 * top, true};
    chart_begin(&chart);
    chart_rule_y(&chart);
    struct series *series = allocate(1, sizeof *series);
    for (int axis = channels[channel].first; axis < channels[channel].end; axis++) {
        to_series(fit, fit->take[axis], series);
        chart_dotted_series(&chart, series, axes[axis].ink);
        to_series(fit, fit->fit[axis], series);
        chart_series(&chart, series, axes[axis].ink, 0);
    }
    free(series);
    chart_label_x(&chart, "Hz");
    card->y += 18;
}

static double draw_page(cairo_t *cr, void *context) {
    const struct fit_chart *fit = context;
    struct card card = {.cr = cr, .x = MARGIN, .y = 72, .width = WIDTH - 2 * MARGIN};
    struct style style = {.size = 22, .ink = INK, .bold = true, .max_width = card.width - INDENT};
    draw_text(cr, MARGIN + INDENT, 44, style, "%s", fit->name);
    style = (struct style){.size = 13, .ink = MUTED, .max_width = style.max_width};
    draw_text(
        cr, MARGIN + INDENT, 66, style,
        "Solid lines are the shake, and dotted ones %s, both filtered. The error is %.1f dB RMS.",
        title_of(fit->take_name), fit->error);
    for (int c = 0; c < CHANNELS; c++) draw_channel(&card, fit, c);
    return card.y + MARGIN - 6;
}

bool write_fit_chart(const char *path, struct fit_chart *chart) {
    return write_image(path, WIDTH, draw_page, chart);
}
