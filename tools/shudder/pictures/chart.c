#include "chart.h"

enum { MAX_TICKS = 64 };

static const struct style tick_style = {.size = 11, .ink = FAINT, .align = 1};

double scale_part(struct scale scale, double value) {
    if (scale.high == scale.low) return 0;
    if (!scale.logarithmic) return clamp((value - scale.low) / (scale.high - scale.low), 0, 1);
    return value > scale.low ? MIN(log(value / scale.low) / log(scale.high / scale.low), 1) : 0;
}

double chart_x(const struct chart *chart, double x) {
    return chart->box.x + chart->box.w * scale_part(chart->x, x);
}

double chart_y(const struct chart *chart, double y) {
    return chart->box.y + chart->box.h * (1 - scale_part(chart->y, y));
}

struct scale padded_scale(double low, double high) {
    double padding = high > low ? 0.1 * (high - low) : 1;
    return (struct scale){low - padding, high + padding, false};
}

struct scale scale_for(const struct series *series, int count) {
    double low = 0, high = 0;
    for (int i = 0; i < count; i++) {
        low = MIN(low, series[i].low);
        high = MAX(high, series[i].high);
    }
    return padded_scale(low, high);
}

/* Finds round values on a scale of `length` pixels, at least `apart` from each other. */
static int find_ticks(struct scale scale, double length, double apart, double *ticks) {
    int count = 0;
    if (scale.high <= scale.low || length <= 0) return 0;
    if (scale.logarithmic) {
        bool thirds = length / log10(scale.high / scale.low) > 2 * apart;
        for (int power = (int)floor(log10(scale.low)); pow(10, power) <= scale.high; power++)
            for (int digit = 1; digit <= (thirds ? 3 : 1) && count < MAX_TICKS; digit += 2) {
                double tick = digit * pow(10, power);
                if (tick > scale.low * 0.999 && tick < scale.high * 1.001) ticks[count++] = tick;
            }
        return count;
    }
    double least = (scale.high - scale.low) * MAX(apart / length, 1.0 / (MAX_TICKS - 1));
    double step = pow(10, floor(log10(least)));
    step *= least <= step ? 1 : least <= 2 * step ? 2 : least <= 5 * step ? 5 : 10;
    for (int64_t i = (int64_t)ceil(scale.low / step);
         (double)i <= scale.high / step + 1e-6 && count < MAX_TICKS; i++)
        ticks[count++] = (double)i * step;
    return count;
}

static int ticks_of_x(const struct chart *chart, double *ticks) {
    return find_ticks(chart->x, chart->box.w, chart->x.logarithmic ? 45 : 60, ticks);
}

void chart_begin(const struct chart *chart) {
    struct box box = chart->box;
    double ticks[MAX_TICKS];
    fill_box(chart->cr, box, 5, PANEL, 1);
    for (int i = ticks_of_x(chart, ticks); i--;) {
        double x = round(chart_x(chart, ticks[i]));
        if (x > box.x + 4 && x < box.x + box.w - 4)
            fill_box(chart->cr, (struct box){x, box.y, 1, box.h}, 0, RULE, 0.55);
    }
}

void chart_label_x(const struct chart *chart, const char *suffix) {
    double ticks[MAX_TICKS];
    struct style style = tick_style;
    for (int i = ticks_of_x(chart, ticks); i--;) {
        double x = chart_x(chart, ticks[i]);
        style.align = x > chart->box.x + chart->box.w - 12 ? 1 : 0.5;
        draw_text(chart->cr, x, chart->box.y + chart->box.h + 15, style, "%g %s", ticks[i], suffix);
    }
}

void chart_rule(const struct chart *chart, double y, colour ink, const char *label) {
    double at = floor(chart_y(chart, y));
    struct style style = tick_style;
    if (ink != RULE) style.ink = ink;
    fill_box(chart->cr, (struct box){chart->box.x, at, chart->box.w, 1}, 0, ink, 0.6);
    draw_text(chart->cr, chart->box.x - 7, at + 4, style, "%s", label);
}

void chart_rule_y(const struct chart *chart) {
    double ticks[MAX_TICKS];
    double apart = clamp(chart->box.h / 6, 13, 26);
    int count = find_ticks(chart->y, chart->box.h, apart, ticks);
    if (count < 2) count = find_ticks(chart->y, chart->box.h, 8, ticks); /* A lone 0 is no scale. */
    for (int i = count; i--;) {
        char label[32];
        snprintf(label, sizeof label, "%g", ticks[i]);
        chart_rule(chart, ticks[i], ticks[i] == 0 ? FAINT : RULE, label);
    }
}

void chart_band(const struct chart *chart, double from, double to, colour ink, double alpha) {
    double left = round(chart_x(chart, from));
    double width = round(chart_x(chart, to)) - left;
    fill_box(chart->cr, (struct box){left, chart->box.y, MAX(width, 1), chart->box.h}, 0, ink,
             alpha);
}

/* Leaves out the inner points of level runs, which are most of a shake at rest. */
static void add_path(const struct chart *chart, const struct series *series) {
    const struct point *points = series->points;
    for (uint32_t i = 0; i < series->count; i++)
        if (!i || i + 1 == series->count || points[i - 1].y != points[i].y ||
            points[i + 1].y != points[i].y)
            cairo_line_to(chart->cr, chart_x(chart, points[i].x), chart_y(chart, points[i].y));
}

void chart_series(const struct chart *chart, const struct series *series, colour ink,
                  double shade) {
    cairo_t *cr = chart->cr;
    if (series_peak(series) == 0) return;
    if (shade > 0) {
        cairo_move_to(cr, chart_x(chart, series->points[0].x), chart_y(chart, 0));
        add_path(chart, series);
        cairo_line_to(cr, chart_x(chart, series->points[series->count - 1].x), chart_y(chart, 0));
        use_colour(cr, ink, shade);
        cairo_fill(cr);
    }
    add_path(chart, series);
    use_colour(cr, ink, 1);
    cairo_set_line_width(cr, chart->box.w > 700 && chart->box.h > 90 ? 1.8 : 1.3);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

void chart_faint_series(const struct chart *chart, const struct series *series, colour ink,
                        double alpha) {
    if (series_peak(series) == 0) return;
    add_path(chart, series);
    use_colour(chart->cr, ink, alpha);
    cairo_set_line_width(chart->cr, 1);
    cairo_stroke(chart->cr);
}

void chart_dotted_series(const struct chart *chart, const struct series *series, colour ink) {
    cairo_set_dash(chart->cr, (double[]){2, 3}, 2, 0);
    chart_series(chart, series, ink, 0);
    cairo_set_dash(chart->cr, NULL, 0, 0);
}

void chart_channel(const struct chart *chart, const struct series *pose, int channel) {
    for (int axis = channels[channel].end; axis-- > channels[channel].first;)
        chart_series(chart, &pose[axis], axes[axis].ink, 0.09);
}

bool channel_moves(const struct series *pose, int channel) {
    bool moves = false;
    for (int axis = channels[channel].first; axis < channels[channel].end; axis++)
        moves |= series_peak(&pose[axis]) != 0;
    return moves;
}

double draw_key(cairo_t *cr, double right, double y, colour ink, const char *text) {
    struct style style = {.size = 11.5, .ink = MUTED, .align = 1, .max_width = 260};
    double left = right - draw_text(cr, right, y, style, "%s", text);
    fill_disc(cr, left - 8, y - 4, 3.5, ink, 1);
    return left - 24;
}
