/* The window of `shudder view`: the grid, with the graph and the keys under it. */
#include "chart.h"
#include "viewer.h"

enum { MARGIN = 10, SIDEBAR = 300, FOOTER = 32, GUTTER = 34, LABELS = 18 };

static void draw_grid(cairo_t *cr, const struct viewer *viewer) {
    struct box whole = viewer->layout.grid;
    uint32_t count = viewer->solo ? 1 : viewer->grid.count;
    for (uint32_t i = 0; i < count; i++) {
        struct box box = grid_place(whole, count, i);
        if (count > 1 && i == viewer->selected)
            fill_box(cr, (struct box){box.x - 2, box.y - 2, box.w + 4, box.h + 4}, 2, AMBER, 1);
        draw_viewport(cr, box, &viewer->grid, viewer->solo ? viewer->selected : i);
    }
}

static void draw_error(cairo_t *cr, const struct viewer *viewer) {
    struct box box = viewer->layout.grid;
    double length = text_width(cr, (struct style){.size = 13}, viewer->error.text);
    int lines = (int)clamp(ceil(1.2 * length / (box.w - 36)), 1, 8);
    box.h = 46 + 19 * lines;
    fill_box(cr, box, 0, 0x3a1220, 1);
    fill_box(cr, (struct box){box.x, box.y, 4, box.h}, 0, ALARM, 1);
    struct style style = {.size = 13, .ink = ALARM, .bold = true, .max_width = box.w - 36};
    draw_text(cr, box.x + 18, box.y + 26, style, "%s",
              viewer->failed ? "This cannot be played"
                             : "Playing the last good version; sliders wait for a good save");
    style.ink = INK;
    style.bold = false;
    draw_paragraph(cr, box.x + 18, box.y + 49, style, lines, viewer->error.text);
}

static void draw_graph(cairo_t *cr, const struct viewer *viewer) {
    const struct traces *traces = &viewer->traces;
    const struct trace *trace = &traces->of[viewer->selected];
    struct box box = viewer->layout.graph;
    struct chart chart = {.cr = cr, .box = box};
    chart.x = (struct scale){shd_time_to_seconds(traces->from), shd_time_to_seconds(traces->to), 0};
    chart.box.h = floor(box.h / CHANNELS) - 4;
    for (int c = 0; c < CHANNELS; c++) {
        chart.box.y = box.y + c * (chart.box.h + 4);
        chart.y = scale_for(trace->pose + channels[c].first, channels[c].end - channels[c].first);
        chart_begin(&chart);
        if (channel_moves(trace->pose, c)) chart_rule_y(&chart);
        chart_channel(&chart, trace->pose, c);
        /* The name goes on the side where the curves do not rest. */
        bool hangs = scale_part(chart.y, 0) > 0.6;
        draw_text(cr, box.x + box.w - 7, chart.box.y + (hangs ? chart.box.h - 6 : 14),
                  (struct style){.size = 11, .ink = MUTED, .align = 1}, "%s, %s", channels[c].name,
                  channels[c].unit);
    }
    chart_label_x(&chart, "s");
}

/* The curves change far less often than the frames do, and cost more than the rest. */
static void draw_cached_graph(cairo_t *cr, struct viewer *viewer) {
    struct box box = viewer->layout.graph;
    struct cached_graph *cached = &viewer->graph;
    struct box whole = {box.x - GUTTER, box.y - 4, box.w + GUTTER, box.h + LABELS + 4};
    if (!cached->picture || cached->camera != viewer->selected || cached->box.w != box.w ||
        cached->box.h != box.h || cached->box.y != box.y) {
        cairo_pattern_destroy(cached->picture);
        cairo_save(cr);
        outline_box(cr, whole, 0);
        cairo_clip(cr);
        cairo_push_group(cr);
        draw_graph(cr, viewer);
        *cached = (struct cached_graph){cairo_pop_group(cr), viewer->selected, box};
        cairo_restore(cr);
    }
    cairo_set_source(cr, cached->picture);
    outline_box(cr, whole, 0);
    cairo_fill(cr);

    double part = (double)(viewer->time - viewer->traces.from) /
                  (double)MAX(viewer->traces.to - viewer->traces.from, 1);
    double x = round(box.x + box.w * part);
    fill_box(cr, (struct box){x - 1, box.y - 2, 2, box.h}, 0, INK, 0.9);
    fill_disc(cr, x, box.y - 2, 4, INK, 1);
}

static void draw_footer(cairo_t *cr, const struct viewer *viewer, double width, double y) {
    const char *const keys[][2] = {{"Space", viewer->paused ? "play" : "pause"},
                                   {"Enter", "again"},
                                   {"← →", "frame"},
                                   {"Shift", "second"},
                                   {"S", viewer->slow ? "full speed" : "slow"},
                                   {"Tab", "camera"},
                                   {"Z", viewer->solo ? "all" : "alone"},
                                   {"R", "reset sliders"},
                                   {"Q", "quit"}};
    struct style key = {.size = 11, .ink = INK};
    struct style what = {.size = 11, .ink = FAINT};
    draw_text(cr, MARGIN + 2, y, (struct style){.size = 13, .ink = AMBER, .bold = true}, "%.3f s",
              shd_time_to_seconds(viewer->time));
    double x = MARGIN + 84;
    for (size_t i = 0; i < COUNT_OF(keys) && x < width - 110; i++) {
        double cap = round(text_width(cr, key, keys[i][0])) + 12;
        fill_box(cr, (struct box){x, y - 13, cap, 18}, 4, RULE, 1);
        draw_text(cr, x + 6, y, key, "%s", keys[i][0]);
        x += cap + round(draw_text(cr, x + cap + 5, y, what, "%s", keys[i][1])) + 19;
    }
}

void draw_screen(cairo_t *cr, struct viewer *viewer, double width, double height) {
    struct layout *layout = &viewer->layout;
    double left = width - SIDEBAR - 3 * MARGIN;
    double graph = round(clamp(height / 4, 110, 300));
    double graph_y = height - FOOTER - LABELS - graph;
    layout->grid = (struct box){MARGIN, MARGIN, left, graph_y - 2 * MARGIN - 2};
    layout->graph = (struct box){MARGIN + GUTTER, graph_y, left - GUTTER, graph};
    layout->slider_count = 0;

    fill_box(cr, (struct box){0, 0, width, height}, 0, PAPER, 1);
    draw_grid(cr, viewer);
    if (*viewer->error.text) draw_error(cr, viewer);
    if (viewer->failed) return;
    draw_cached_graph(cr, viewer);
    draw_sidebar(cr, viewer,
                 (struct box){width - SIDEBAR - MARGIN, MARGIN, SIDEBAR, height - FOOTER - MARGIN});
    draw_footer(cr, viewer, width, height - 11);
}
