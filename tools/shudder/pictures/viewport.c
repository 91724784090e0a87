/* Drawing the grid. */
#include "grid.h"

#define BEST_SHAPE 1.6 /* width over height */
enum { GAP = 6 };

struct box grid_place(struct box box, uint32_t count, uint32_t index) {
    uint32_t rows = 1;
    double least = INFINITY;
    for (uint32_t tried = 1; tried <= count; tried++) {
        double shape = box.w / ceil((double)count / tried) / (box.h / tried);
        double off = fabs(log(shape / BEST_SHAPE)) + (count % tried ? 0.2 : 0);
        if (off < least) {
            least = off;
            rows = tried;
        }
    }
    /* Every row is full: the first few hold one more than the rest. */
    uint32_t row = 0;
    uint32_t columns = count / rows + (count % rows > 0);
    while (index >= columns) {
        index -= columns;
        row++;
        columns = count / rows + (row < count % rows);
    }
    double w = (box.w + GAP) / columns;
    double h = (box.h + GAP) / rows;
    double x = round(index * w);
    double y = round(row * h);
    return (struct box){box.x + x, box.y + y, round((index + 1) * w) - x - GAP,
                        round((row + 1) * h) - y - GAP};
}

/* It stays put while the world shakes behind it. */
static void draw_crosshair(cairo_t *cr, struct box box, double unit) {
    double x = round(box.x + box.w / 2);
    double y = round(box.y + box.h / 2);
    double arm = round(5 * unit);
    for (int side = -1; side <= 1; side += 2) {
        double off = side * 1.5 * arm - arm / 2;
        fill_box(cr, (struct box){x + off, y, arm, 1}, 0, INK, 0.85);
        fill_box(cr, (struct box){x, y + off, 1, arm}, 0, INK, 0.85);
    }
}

static void draw_name(cairo_t *cr, struct box box, const struct grid *grid,
                      const struct viewport *viewport, double unit) {
    char text[2 * NAME_SIZE + 16];
    bool watches = viewport->watches >= 0;
    snprintf(text, sizeof text, "%s%s%s", viewport->name, watches ? " → " : "",
             watches ? grid->viewports[viewport->watches].name : "");
    struct style style = {.size = round(11 * unit), .ink = INK, .bold = true};
    style.max_width = MAX(box.w - 28 * unit, 1);
    double pad = round(7 * unit);
    double width = text_width(cr, style, text);
    fill_box(cr, (struct box){box.x + pad, box.y + pad, width + 2 * pad, round(20 * unit)},
             5 * unit, PAPER, 0.72);
    draw_text(cr, box.x + 2 * pad, box.y + pad + 14 * unit, style, "%s", text);
}

/* Each group has a bar, which is pale where ducks and comfort take it down. Its duck hangs from the
 * top. */
static void draw_meters(cairo_t *cr, struct box box, const struct grid *grid,
                        const struct viewport *viewport, double unit) {
    double pad = round(5 * unit);
    double bar = round(5 * unit);
    double step = bar + round(2 * unit);
    double height = round(34 * unit);
    double width = step * (grid->group_count - 1) + bar;
    double x = box.x + round(7 * unit) + pad;
    double y = box.y + box.h - round(7 * unit) - pad - height;
    fill_box(cr, (struct box){x - pad, y - pad, width + 2 * pad, height + 2 * pad}, pad, PAPER,
             0.8);
    for (uint32_t g = 0; g < grid->group_count; g++) {
        const struct meter *meter = &viewport->meters[g];
        double left = x + g * step;
        double level = round(height * meter->level);
        double output = MAX(round(height * meter->output), 1);
        fill_box(cr, (struct box){left, y, bar, height}, 0, RULE, 1);
        fill_box(cr, (struct box){left, y + height - level, bar, level}, 0, group_colour(g), 0.35);
        fill_box(cr, (struct box){left, y + height - output, bar, output}, 0, group_colour(g), 1);
        if (level > 0)
            fill_box(cr, (struct box){left + 1, y, bar - 2, round(height * (1 - meter->duck))}, 0,
                     INK, 0.75);
    }
    fill_box(cr, (struct box){x, round(y + height * (1 - meter_height(1))), width, 1}, 0, AMBER,
             0.8);
}

void draw_viewport(cairo_t *cr, struct box box, const struct grid *grid, uint32_t index) {
    const struct viewport *viewport = &grid->viewports[index];
    double unit = clamp(sqrt(MIN(box.h, box.w / 1.4) / 200), 0.8, 3); /* It scales the overlays. */
    if (box.w < 1 || box.h < 1) return;
    cairo_save(cr);
    outline_box(cr, box, 0);
    cairo_clip(cr);
    if (viewport->present) {
        (grid->flat ? draw_flat_set : draw_set)(cr, box, &viewport->eye);
        draw_crosshair(cr, box, unit);
        draw_meters(cr, box, grid, viewport, MIN(unit, box.h / 150));
    } else {
        fill_box(cr, box, 0, PANEL, 1);
        draw_text(cr, box.x + box.w / 2, box.y + box.h / 2 + 4,
                  (struct style){.size = 12, .ink = FAINT, .align = 0.5}, "not in the world");
    }
    draw_name(cr, box, grid, viewport, unit);
    cairo_restore(cr);
}
