/* The set for scenes in 2D: the platforms of a side-on game. Lengths are the scene's pixels. */
#include "set.h"

#define SCREEN 360.0 /* what a viewport shows from top to bottom */
#define TILE 60.0

static void draw_tile(cairo_t *cr, struct box tile, int64_t column, int64_t row) {
    fill_box(cr, (struct box){tile.x, tile.y, TILE, 1}, 0, GRID_LINE, 0.16);
    fill_box(cr, (struct box){tile.x, tile.y, 1, TILE}, 0, GRID_LINE, 0.16);
    if (row % 2 || hash_to_unit(column >> 1, row, 1) > 0.6) return;
    fill_box(cr, (struct box){tile.x + 1, tile.y, TILE - 2, 20}, 3, 0x55509f, 1);
    fill_box(cr, (struct box){tile.x + 1, tile.y, TILE - 2, 5}, 2, HAZE, 1);
    if (hash_to_unit(column, row, 2) < 0.3)
        fill_box(cr, (struct box){tile.x + 16, tile.y - 28, 28, 28}, 3, 0xf0795e, 1);
    else if (hash_to_unit(column, row, 3) < 0.3)
        fill_disc(cr, tile.x + TILE / 2, tile.y - 24, 7, 0xffe2a8, 1);
}

void draw_flat_set(cairo_t *cr, struct box box, const struct eye *eye) {
    double scale = box.h / SCREEN * clamp(eye->zoom, 0.2, 1000);
    double x = eye->at.r;
    double y = -eye->at.u;
    fill_box(cr, box, 0, DUSK, 1);
    cairo_save(cr);
    cairo_translate(cr, box.x + box.w / 2, box.y + box.h / 2);
    cairo_rotate(cr, atan2(eye->right.u, eye->right.r));
    cairo_scale(cr, scale, scale);
    int reach = (int)MIN(hypot(box.w, box.h) / 2 / scale / TILE + 2, 40);
    for (int i = -reach; i <= reach; i++)
        for (int j = -reach; j <= reach; j++) {
            double column = floor(x / TILE) + i;
            double row = floor(y / TILE) + j;
            draw_tile(cr, (struct box){column * TILE - x, row * TILE - y, TILE, TILE},
                      (int64_t)column, (int64_t)row);
        }
    double right = eye->subject.r - x;
    double down = -eye->subject.u - y;
    if (eye->has_subject && hypot(right, down) < reach * TILE)
        fill_box(cr, (struct box){right - 11, down - 18, 22, 36}, 7, SUBJECT, 1);
    cairo_restore(cr);
}
