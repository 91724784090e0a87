/* Charts over time: the pose, and then the signals and layers of a shake, or the mixer. */
#include "card.h"

enum { GUTTER = 44, TITLE_HEIGHT = 28, NOTE_SIZE = 4 * NAME_SIZE };

static const char *const kinds[] = {"noise", "kick",   "settle",   "wave",
                                    "curve", "stride", "response", "jitter"};

struct chart card_chart(struct card *card, double height, double keys_start, const char *title,
                        const char *note) {
    double x = card->x + GUTTER;
    double y = card_baseline(card);
    struct style style = {
        .size = 13, .ink = INK, .bold = true, .max_width = MAX(keys_start - x, 40)};
    x += draw_text(card->cr, x, y, style, "%s", title) + 8;
    style = (struct style){.size = 11.5, .ink = FAINT, .max_width = keys_start - x};
    if (style.max_width > 20) draw_text(card->cr, x, y, style, "%s", note);
    struct box box = {card->x + GUTTER, card->y + TITLE_HEIGHT, card->width - GUTTER, height};
    card->y += TITLE_HEIGHT + height;
    return (struct chart){.cr = card->cr, .box = box, .x = card->time};
}

static double right_of(const struct card *card) { return card->x + card->width; }

static void draw_heading(struct card *card, const char *text) {
    card->y += 30;
    double x = card->x + GUTTER;
    x += draw_text(card->cr, x, card->y, (struct style){.size = 11, .ink = AMBER, .bold = true},
                   "%s", text);
    fill_box(card->cr, (struct box){x + 10, card->y - 4, right_of(card) - x - 10, 1}, 0, RULE, 1);
}

static void end_section(struct card *card, const struct chart *last) {
    chart_label_x(last, "s");
    card->y += 18;
}

/* Draws a line at each event, and with `named`, also those names that fit. */
static void draw_marks(const struct card *card, const struct chart *chart, bool named) {
    struct style style = {.size = 10.5, .ink = VIOLET, .max_width = 120};
    double free_from = 0;
    for (uint32_t m = 0; m < card->trace->mark_count; m++) {
        const struct mark *mark = &card->trace->marks[m];
        chart_band(chart, mark->time, mark->time, VIOLET, 0.22);
        double x = chart_x(chart, mark->time) + 5;
        bool is_new_name = !m || strcmp(mark->event, mark[-1].event) != 0;
        if (named && is_new_name && x >= free_from &&
            x + text_width(card->cr, style, mark->event) < right_of(card))
            free_from = x + 8 + draw_text(card->cr, x, chart->box.y + 13, style, "%s", mark->event);
    }
}

/* The curves of one channel: those of one play, and perhaps of others. */
struct curves {
    int channel;
    const struct series *pose;
    struct series (*others)[POSE_AXES];
    uint32_t other_count;
};

/* The legend gives each axis's peak, or over several plays the range of its size. Returns where the
 * legend starts. */
static double draw_peaks(struct card *card, const struct curves *curves) {
    double right = right_of(card);
    for (int axis = channels[curves->channel].end; axis-- > channels[curves->channel].first;) {
        double peak = series_peak(&curves->pose[axis]);
        double smallest = fabs(peak);
        double largest = fabs(peak);
        for (uint32_t p = 0; p < curves->other_count; p++) {
            smallest = fmin(smallest, fabs(series_peak(&curves->others[p][axis])));
            largest = fmax(largest, fabs(series_peak(&curves->others[p][axis])));
        }
        if (largest == 0) continue;
        char key[64];
        if (curves->other_count)
            snprintf(key, sizeof key, "%s %.3g to %.3g", axes[axis].name, smallest, largest);
        else
            snprintf(key, sizeof key, "%s %.3g", axes[axis].name, peak);
        right = draw_key(card->cr, right, card_baseline(card), axes[axis].ink, key);
    }
    return right;
}

static void draw_curves(const struct chart *chart, const struct curves *curves, bool moves) {
    chart_begin(chart);
    if (!moves) {
        draw_text(chart->cr, chart->box.x + 8, chart->box.y + chart->box.h / 2 + 4,
                  (struct style){.size = 11, .ink = FAINT}, "at rest");
        return;
    }
    chart_rule_y(chart);
    double alpha = clamp(1.2 / sqrt(curves->other_count + 1), 0.15, 0.5);
    for (uint32_t p = 0; p < curves->other_count; p++)
        for (int axis = channels[curves->channel].end; axis-- > channels[curves->channel].first;)
            chart_faint_series(chart, &curves->others[p][axis], axes[axis].ink, alpha);
    chart_channel(chart, curves->pose, curves->channel);
}

static void widen(struct extent *extent, const struct series *pose) {
    for (int axis = 0; axis < POSE_AXES; axis++) {
        extent->low[axis / 3] = fmin(extent->low[axis / 3], pose[axis].low);
        extent->high[axis / 3] = fmax(extent->high[axis / 3], pose[axis].high);
    }
}

void measure_time_card(const struct card *card, struct extent *extent) {
    const struct trace *trace = card->trace;
    widen(extent, trace->pose);
    for (uint32_t p = 0; p < trace->other_play_count; p++) widen(extent, trace->other_plays[p]);
}

static void draw_pose(struct card *card) {
    const struct trace *trace = card->trace;
    const struct extent *extent = card->extent;
    struct chart chart;
    bool named = false;
    for (int c = 0; c < CHANNELS; c++) {
        struct curves curves = {c, trace->pose, trace->other_plays, trace->other_play_count};
        bool moves = extent->high[c] > extent->low[c];
        double height = round(clamp(card->width / 6.5, 72, 160) * (c == CHANNELS - 1 ? 0.6 : 1));
        /* The first chart that moves has a strip on top for the names of events. */
        double strip = moves && !named && trace->mark_count ? 14 : 0;
        chart = card_chart(card, moves ? height + strip : 20, draw_peaks(card, &curves),
                           channels[c].name, channels[c].unit);
        chart.y = padded_scale(extent->low[c], extent->high[c]);
        chart.y.high += (chart.y.high - chart.y.low) * strip / height;
        draw_curves(&chart, &curves, moves);
        if (moves) draw_marks(card, &chart, !named);
        named |= moves;
    }
    end_section(card, &chart);
}

static void draw_signals(struct card *card) {
    struct chart chart = {0};
    for (uint32_t s = 0; s < card->trace->signal_count; s++) {
        const struct signal_trace *signal = &card->trace->signals[s];
        if (!signal->values.count) continue;
        if (!chart.cr) draw_heading(card, "SIGNALS");
        char key[64];
        double peak = series_peak(&signal->values);
        snprintf(key, sizeof key, "%s %.4g", peak != 0 ? "up to" : "stays at", peak);
        double right = draw_key(card->cr, right_of(card), card_baseline(card), VIOLET, key);
        chart = card_chart(card, peak != 0 ? 48 : 20, right, signal->name, "");
        chart.y = scale_for(&signal->values, 1);
        chart_begin(&chart);
        chart_rule_y(&chart);
        chart_series(&chart, &signal->values, VIOLET, 0.14);
    }
    if (chart.cr) end_section(card, &chart);
}

static void draw_layers(struct card *card, const shd_shake_def *shake) {
    struct chart chart = {0};
    for (uint32_t l = 0; l < shake->layer_count; l++) {
        const shd_layer_def *layer = &shake->layers[l];
        const struct series *pose = card->trace->layers[l].pose;
        char title[NAME_SIZE], note[NOTE_SIZE];
        snprintf(title, sizeof title, "layer %u", l);
        if (layer->name) snprintf(title, sizeof title, "%s", layer->name);
        if (!l) draw_heading(card, "LAYERS");
        bool shown = false;
        bool on_event = layer->when == SHD_WHEN_EVENT;
        for (int c = 0; c < CHANNELS; c++) {
            bool moves = channel_moves(pose, c);
            if (!moves && (shown || c < CHANNELS - 1)) continue;
            int length = snprintf(note, sizeof note, "%s%s%s", kinds[layer->kind],
                                  on_event ? " on " : "", on_event ? layer->event : "");
            if (moves)
                snprintf(note + length, sizeof note - length, " · %s, %s", channels[c].name,
                         channels[c].unit);
            struct curves curves = {.channel = c, .pose = pose};
            chart = card_chart(card, moves ? 60 : 20, draw_peaks(card, &curves), title, note);
            chart.y = scale_for(pose + channels[c].first, channels[c].end - channels[c].first);
            draw_curves(&chart, &curves, moves);
            if (on_event) draw_marks(card, &chart, false);
            shown = true;
        }
    }
    if (chart.cr) end_section(card, &chart);
}

/* Draws the three meters against the knee, and the duck hanging from the top. */
static struct chart draw_group(struct card *card, const shd_group_def *group, uint32_t g) {
    static const colour inks[CHANNELS] = {0x5cc8ff, 0x5fe0a8, 0xffd866};
    const struct series *meters = card->trace->groups[g].meter;
    const struct series *ducked = &card->trace->groups[g].ducked;
    double right = right_of(card);
    char key[96];
    snprintf(key, sizeof key, "duck %.2f", 1 - ducked->high);
    if (ducked->high > 0) right = draw_key(card->cr, right, card_baseline(card), ALARM, key);
    for (int c = CHANNELS; c--;) {
        snprintf(key, sizeof key, "%s %.3g of %g%s", channels[c].name, meters[c].high,
                 group->knee[c], channels[c].suffix);
        if (meters[c].high > 0)
            right = draw_key(card->cr, right, card_baseline(card), inks[c], key);
    }
    struct chart chart = card_chart(card, 76, right, group->name, "");
    chart.y = (struct scale){METER_LOW, METER_HIGH, true};
    chart_begin(&chart);
    chart_rule(&chart, 0.01, RULE, "1%");
    chart_rule(&chart, 0.1, RULE, "10%");
    chart_rule(&chart, 1, AMBER, "knee");
    for (int c = CHANNELS; c--;) {
        if (meters[c].high <= 0) continue;
        double knee = 1 / part_of_knee(group, c, 1);
        chart.y = (struct scale){METER_LOW * knee, METER_HIGH * knee, true};
        chart_series(&chart, &meters[c], inks[c], 0.1);
    }
    chart.y = (struct scale){1, 0, false};
    chart_series(&chart, ducked, ALARM, 0.2);
    return chart;
}

static void draw_mixer(struct card *card) {
    const shd_mixer_def *mixer = shd_get_mixer(card->world);
    struct chart chart = {0};
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        const struct series *meters = card->trace->groups[g].meter;
        if (meters[0].high + meters[1].high + meters[2].high <= 0) continue;
        if (!chart.cr) draw_heading(card, "MIXER");
        chart = draw_group(card, &mixer->groups[g], g);
    }
    if (chart.cr) end_section(card, &chart);
}

void draw_time_card(struct card *card) {
    draw_pose(card);
    if (card->brief) return;
    const shd_shake_def *staged = def_of(card->world, card->trace->staged);
    if (staged) {
        draw_signals(card);
        draw_layers(card, staged);
    } else {
        draw_mixer(card);
    }
}
