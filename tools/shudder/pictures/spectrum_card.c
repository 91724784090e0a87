/* Charts over frequency, with the two bands that a designer should keep an eye on. */
#include <stdlib.h>

#include "card.h"

#define SICKNESS_LOW 0.2 /* Hz */
#define SICKNESS_HIGH 0.4
#define HALF_BAND 1.1225 /* a sixth of an octave */
enum { POINTS = 400 };

static double channel_power(const struct card *card, int channel, double low, double high) {
    double sum = 0;
    for (int axis = channels[channel].first; axis < channels[channel].end; axis++)
        sum += spectrum_power(card->trace->spectrum, axis, low, high);
    return sum;
}

static double percent_in(const struct card *card, int channel, double low, double high) {
    return 100 * channel_power(card, channel, low, high) /
           channel_power(card, channel, 0, SPECTRUM_RATE);
}

/* Finds the RMS in a third of an octave around each frequency, and returns the largest. */
static double find_curve(const struct card *card, int axis, struct scale hz, struct series *curve) {
    for (int i = 0; i <= POINTS; i++) {
        double part = (double)i / POINTS;
        double at = hz.low * pow(hz.high / hz.low, part);
        series_add(
            curve, part, at,
            sqrt(spectrum_power(card->trace->spectrum, axis, at / HALF_BAND, at * HALF_BAND)));
    }
    return curve->high;
}

static void draw_bands(const struct card *card, const struct chart *chart, int channel) {
    double folds_at = card->fps / 2;
    double y = chart->box.y + 15;
    chart_band(chart, SICKNESS_LOW, SICKNESS_HIGH, AMBER, 0.13);
    chart_band(chart, folds_at, chart->x.high, ALARM, 0.11);
    struct style style = {.size = 11, .ink = AMBER};
    draw_text(card->cr, chart_x(chart, SICKNESS_LOW) + 5, y, style, "0.2–0.4 Hz: %.1f%%",
              percent_in(card, channel, SICKNESS_LOW, SICKNESS_HIGH));
    style.ink = ALARM;
    style.align = 1;
    draw_text(card->cr, chart->box.x + chart->box.w - 7, y, style, "aliases at %.5g fps: %.1f%%",
              card->fps, percent_in(card, channel, folds_at, SPECTRUM_RATE));
}

static struct scale hz_scale(const struct extent *extent) {
    return (struct scale){0.1, extent->highest_hz, true};
}

void measure_spectrum_card(const struct card *card, struct extent *extent) {
    extent->highest_hz = fmax(extent->highest_hz, clamp(card->fps, 150, SPECTRUM_RATE / 2.0));
    for (int c = 0; c < CHANNELS; c++)
        if (channel_moves(card->trace->pose, c) &&
            percent_in(card, c, extent->highest_hz, SPECTRUM_RATE) > 1)
            extent->highest_hz = SPECTRUM_RATE / 2.0;
    struct series *curves = allocate(POSE_AXES, sizeof *curves);
    for (int axis = 0; axis < POSE_AXES; axis++)
        extent->high[axis / 3] =
            fmax(extent->high[axis / 3], find_curve(card, axis, hz_scale(extent), &curves[axis]));
    free(curves);
}

static void draw_channel(struct card *card, int channel) {
    struct series *curves = allocate(POSE_AXES, sizeof *curves);
    double right = card->x + card->width;
    for (int axis = channels[channel].end; axis-- > channels[channel].first;)
        if (find_curve(card, axis, hz_scale(card->extent), &curves[axis]) > 0)
            right = draw_key(card->cr, right, card_baseline(card), axes[axis].ink, axes[axis].name);
    char note[64];
    snprintf(note, sizeof note, "%s, RMS in a third of an octave", channels[channel].unit);
    double top = card->extent->high[channel];
    bool moves = channel_moves(curves, channel);
    struct chart chart = card_chart(card, top > 0 ? round(clamp(card->width / 5.5, 100, 190)) : 0,
                                    right, channels[channel].name, moves ? note : "at rest");
    if (top > 0) {
        chart.x = hz_scale(card->extent);
        chart.y = (struct scale){top / 1000, top * 4, true};
        chart_begin(&chart);
        chart_rule_y(&chart);
        if (moves) draw_bands(card, &chart, channel);
        chart_channel(&chart, curves, channel);
        chart_label_x(&chart, "Hz");
        card->y += 18;
    }
    free(curves);
}

void draw_spectrum_card(struct card *card) {
    for (int c = 0; c < CHANNELS; c++) draw_channel(card, c);
}
