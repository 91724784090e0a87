/* The sliders and the readout of the selected camera. What never changes in length comes first, so
 * that no slider moves under the mouse. */
#include "chart.h"
#include "viewer.h"

enum { PAD = 14, ROW = 17, LABEL = 96, VALUE = 52 };

struct sidebar {
    cairo_t *cr;
    struct viewer *viewer;
    shd_world *world;
    shd_camera camera;
    double left, right, y; /* The y is the last baseline. */
};

static const struct style number_style = {.size = 11.5, .ink = INK, .align = 1};

static struct style label_style(colour ink, double max_width) {
    return (struct style){.size = 11.5, .ink = ink, .max_width = max_width};
}

static void draw_heading(struct sidebar *bar, const char *text, const char *note) {
    bar->y += 26;
    draw_text(bar->cr, bar->left, bar->y, (struct style){.size = 10.5, .ink = AMBER, .bold = true},
              "%s", text);
    draw_text(bar->cr, bar->right, bar->y, (struct style){.size = 10.5, .ink = FAINT, .align = 1},
              "%s", note);
    bar->y += 2;
}

/* Starts a row with its label, and returns the place for its bar, which is drawn empty. */
static struct box start_row(struct sidebar *bar, const char *label, double indent) {
    bar->y += ROW;
    draw_text(bar->cr, bar->left + indent, bar->y, label_style(MUTED, LABEL - indent - 6), "%s",
              label);
    struct box track = {bar->left + LABEL, bar->y - 7, bar->right - bar->left - LABEL - VALUE, 6};
    fill_box(bar->cr, track, 3, RULE, 1);
    return track;
}

static void fill_track(struct sidebar *bar, struct box track, double part, colour ink,
                       double alpha) {
    track.w *= clamp(part, 0, 1);
    fill_box(bar->cr, track, 3, ink, alpha);
}

static void draw_slider(struct sidebar *bar, enum slider_kind kind, const char *name,
                        struct scale range, double value, bool held) {
    struct box track;
    if (kind == SLIDER_SIGNAL) { /* Their names are long. */
        bar->y += ROW + 1;
        draw_text(bar->cr, bar->left, bar->y, label_style(MUTED, bar->right - bar->left - 60), "%s",
                  name);
        track = (struct box){bar->left, bar->y + 7, bar->right - bar->left, 6};
        fill_box(bar->cr, track, 3, RULE, 1);
    } else {
        bar->y += 3;
        track = start_row(bar, name, 0);
    }
    if (kind == SLIDER_LEVEL_HORIZON)
        draw_text(bar->cr, bar->right, bar->y, number_style, "%s", value != 0 ? "on" : "off");
    else if (!isnan(value))
        draw_text(bar->cr, bar->right, bar->y, number_style, "%.*f", fabs(value) < 100 ? 2 : 0,
                  value);
    if (kind == SLIDER_SIGNAL) bar->y += 14;
    double part = isnan(value) ? 0 : scale_part(range, value);
    fill_track(bar, track, part, held ? AMBER : VIOLET, 0.8);
    fill_disc(bar->cr, track.x + track.w * part, track.y + 3, 6, held ? AMBER : INK, 1);
    struct layout *layout = &bar->viewer->layout;
    struct slider *slider = &layout->sliders[layout->slider_count++];
    *slider = (struct slider){.kind = kind, .low = range.low, .high = range.high, .track = track};
    snprintf(slider->name, NAME_SIZE, "%s", name);
}

static void draw_comfort(struct sidebar *bar) {
    shd_comfort_def comfort = viewer_comfort(bar->viewer);
    bool held = bar->viewer->input.def.comfort;
    struct scale range = {0, 2, false};
    struct scale on_off = {0, 1, false};
    draw_heading(bar, "COMFORT", held ? "on every camera" : "");
    draw_slider(bar, SLIDER_HANDHELD, "handheld", range, comfort.handheld, held);
    draw_slider(bar, SLIDER_SHAKE, "shake", range, comfort.shake, held);
    draw_slider(bar, SLIDER_LEVEL_HORIZON, "level horizon", on_off, comfort.level_horizon, held);
}

static void draw_signal_sliders(struct sidebar *bar, const struct trace *trace) {
    if (trace->signal_count) draw_heading(bar, "SIGNALS", "drag to hold, right-click to free");
    for (uint32_t s = 0; s < trace->signal_count; s++) {
        const struct signal_trace *signal = &trace->signals[s];
        const shd_staged_signal *held = viewer_held(bar->viewer, signal->name);
        float value = NAN; /* A play's own signals cannot be read. */
        shd_read_signal(bar->world, bar->camera, signal->name, &value);
        double beyond = signal->high > 1 ? 1.25 : 1; /* This shows that a driver stops at full. */
        struct scale range = {signal->low * beyond, signal->high * beyond, false};
        if (range.high == range.low) range.high++;
        draw_slider(bar, SLIDER_SIGNAL, signal->name, range, held ? held->value : value, held);
    }
}

/* A scene gives its own signals, so they are only shown. */
static void draw_signal_values(struct sidebar *bar, const struct trace *trace) {
    if (trace->signal_count) draw_heading(bar, "SIGNALS", "");
    float value;
    for (uint32_t s = 0; s < trace->signal_count; s++) {
        if (shd_read_signal(bar->world, bar->camera, trace->signals[s].name, &value)) continue;
        bar->y += ROW;
        draw_text(bar->cr, bar->left, bar->y, label_style(MUTED, 200), "%s",
                  trace->signals[s].name);
        draw_text(bar->cr, bar->right, bar->y, number_style, "%.2f", value);
    }
}

static void draw_pose(struct sidebar *bar, const shd_pose *pose) {
    static const char *const gaits[] = {"no character", "standing", "walking",  "sprinting",
                                        "crouching",    "airborne", "swimming", "riding"};
    shd_camera_readout state = {.size = sizeof state};
    shd_read_camera(bar->world, bar->camera, &state);
    char note[96];
    snprintf(note, sizeof note, "%s · stride %.1f · effort %.2f", gaits[state.locomotion],
             state.stride, state.effort);
    draw_heading(bar, "POSE", state.locomotion ? note : gaits[0]);
    double column = (bar->right - bar->left + 16) / 2;
    for (int axis = 0; axis < POSE_AXES; axis++) {
        bool moves = axis < channels[0].end;
        double x = bar->left + (moves ? 0 : column);
        double y = bar->y + ROW * (1 + axis - (moves ? 0 : channels[0].end));
        draw_text(bar->cr, x, y, label_style(axes[axis].ink, 0), "%s", axes[axis].name);
        draw_text(bar->cr, x + column - 16, y, number_style, "%.2f%s", axis_of(pose, axis),
                  channels[!moves].suffix);
    }
    bar->y += ROW * (POSE_AXES - channels[0].end);
}

static void draw_mixer(struct sidebar *bar, const struct grid *grid, const struct meter *meters) {
    draw_heading(bar, "MIXER", "meter, knee and duck");
    for (uint32_t g = 0; g < grid->group_count; g++) {
        struct box track = start_row(bar, grid->groups[g], 0);
        fill_track(bar, track, meters[g].level, group_colour(g), 0.35);
        fill_track(bar, track, meters[g].output, group_colour(g), 1);
        fill_box(bar->cr,
                 (struct box){round(track.x + track.w * meter_height(1)), track.y - 2, 1, 10}, 0,
                 AMBER, 0.9);
        struct style style = number_style;
        style.ink = meters[g].duck < 1 ? ALARM : FAINT;
        draw_text(bar->cr, bar->right, bar->y, style, "%.2f", meters[g].duck);
    }
}

/* A layer's bar is on the mixer's scale, and shows whichever channel is nearest to its knee. */
static void draw_layer(struct sidebar *bar, const shd_play_readout *play, uint32_t index,
                       const char *name) {
    shd_layer_info info = {.size = sizeof info};
    shd_shake_get_layer_info(bar->world, play->shake, index, &info);
    const shd_group_def *group = &shd_get_mixer(bar->world)->groups[info.group];
    const shd_pose *pose = &play->layers[index];
    double sizes[CHANNELS] = {hypotf(pose->forward, hypotf(pose->right, pose->up)),
                              fmaxf(fabsf(pose->pitch), fmaxf(fabsf(pose->yaw), fabsf(pose->roll))),
                              fabsf(pose->lens)};
    int shown = 0;
    for (int c = 1; c < CHANNELS; c++)
        if (part_of_knee(group, c, sizes[c]) > part_of_knee(group, shown, sizes[shown])) shown = c;

    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "layer %u", index);
    struct box track = start_row(bar, name ? name : unnamed, 10);
    if (sizes[shown] == 0) return;
    fill_track(bar, track, meter_height(part_of_knee(group, shown, sizes[shown])), SUBJECT, 0.9);
    draw_text(bar->cr, bar->right, bar->y, number_style, "%.*f%s", sizes[shown] < 10 ? 2 : 0,
              sizes[shown], channels[shown].suffix);
}

static void draw_plays(struct sidebar *bar) {
    shd_play_readout play = {.size = sizeof play};
    draw_heading(bar, "RUNNING", "each layer's motion");
    for (uint32_t i = 0; !shd_read_play(bar->world, bar->camera, i, &play); i++) {
        const shd_shake_def *def = def_of(bar->world, play.shake);
        bar->y += ROW;
        draw_text(bar->cr, bar->left, bar->y, label_style(INK, 200), "%s", def->name);
        draw_text(bar->cr, bar->right, bar->y,
                  (struct style){.size = 11.5, .ink = FAINT, .align = 1}, "%.2f s", play.age);
        for (uint32_t l = 0; l < MIN(play.layer_count, def->layer_count); l++)
            if (play.levels[l] != 0 || bar->viewer->grid.staged)
                draw_layer(bar, &play, l, def->layers[l].name);
    }
}

void draw_sidebar(cairo_t *cr, struct viewer *viewer, struct box box) {
    shd_scene *scene = viewer->input.scene;
    const struct viewport *viewport = &viewer->grid.viewports[viewer->selected];
    const struct trace *trace = &viewer->traces.of[viewer->selected];
    double *scroll = &viewer->layout.scroll;
    *scroll = clamp(*scroll, 0, viewer->layout.max_scroll);
    struct sidebar bar = {.cr = cr,
                          .viewer = viewer,
                          .world = shd_scene_world(scene),
                          .camera = shd_scene_cameras(scene)[viewer->selected],
                          .left = box.x + PAD,
                          .right = box.x + box.w - PAD,
                          .y = box.y + 28 - *scroll};
    fill_box(cr, box, 6, PANEL, 1);
    cairo_save(cr);
    outline_box(cr, box, 0);
    cairo_clip(cr);
    draw_text(
        cr, bar.left, bar.y,
        (struct style){.size = 16, .ink = INK, .bold = true, .max_width = bar.right - bar.left},
        "%s", viewport->name);
    draw_comfort(&bar);
    if (viewer->grid.staged) draw_signal_sliders(&bar, trace);
    draw_pose(&bar, &viewport->pose);
    draw_mixer(&bar, &viewer->grid, viewport->meters);
    draw_plays(&bar);
    if (!viewer->grid.staged) draw_signal_values(&bar, trace);
    cairo_restore(cr);
    viewer->layout.max_scroll = MAX(0, bar.y + *scroll + PAD - box.y - box.h);
}
