/* shudder plot: a page with a card for each camera. */
#include "../output.h"
#include "about.h"
#include "card.h"
#include "image.h"

enum {
    MARGIN = 20,
    INDENT = 44,
    MIN_WIDTH = 480,
    MAX_WIDTH = 8192,
    COLUMN = 640,
    DEFAULT_WIDTH = 1100
};

struct page {
    struct input input;
    struct traces traces;
    const char *name;
    uint32_t width, all;
    bool brief;
};

/* What the flags changed, so that two plots of one shake can be told apart. */
static void describe_flags(const shd_scene_def *def, char *text, size_t size) {
    FILE *file = fmemopen(text, size - 1, "w");
    if (!file) return;
    for (uint32_t s = 0; s < def->signal_count; s++)
        fprintf(file, "%s = %g · ", def->signals[s].signal, def->signals[s].value);
    for (uint32_t e = 0; e < def->event_count; e++)
        fprintf(file, "%s at %g s · ", def->events[e].event, def->events[e].at);
    if (def->comfort)
        fprintf(file, "comfort: handheld %g, shake %g · ", def->comfort->handheld,
                def->comfort->shake);
    fclose(file);
}

static double draw_header(cairo_t *cr, const struct page *page, shd_world *world) {
    const struct traces *traces = &page->traces;
    const shd_shake_def *shake = traces->count == 1 ? def_of(world, traces->of->staged) : NULL;
    double x = MARGIN + INDENT;
    double y = page->brief ? 32 : 44;
    double right = page->width - MARGIN;
    struct style style = {.size = page->brief ? 16 : 22, .ink = INK, .bold = true};
    style.max_width = (right - x) * 0.7;
    double taken = draw_text(cr, x, y, style, "%s", shake ? shake->name : title_of(page->name));

    char note[512] = "", cameras[64] = "";
    describe_flags(&page->input.def, note, sizeof note);
    if (page->all > traces->count)
        snprintf(cameras, sizeof cameras, "%u of %u cameras · ", traces->count, page->all);
    style =
        (struct style){.size = 12, .ink = MUTED, .align = 1, .max_width = right - x - taken - 16};
    draw_text(cr, right, y, style, "%s%s%.4g s", note, cameras,
              shd_time_to_seconds(traces->to - traces->from));
    if (page->brief) return y + 2;

    style = (struct style){.size = 13, .ink = MUTED, .max_width = right - x};
    if (shake && shake->about) y += draw_paragraph(cr, x, y + 24, style, 4, shake->about) + 5;
    style.ink = FAINT;
    if (traces->with_spectrum)
        y += 5 + draw_paragraph(cr, x, y + 24, style, 3,
                                "Shares of the power: amber is the band most linked to motion "
                                "sickness, and red is too fast for the frames.");
    return y + 10;
}

/* As many columns as fit, but no more than fill the same rows. */
static uint32_t columns_for(uint32_t cameras, uint32_t fit) {
    uint32_t rows = (cameras + fit - 1) / fit;
    return (cameras + rows - 1) / rows;
}

static double draw_page(cairo_t *cr, void *context) {
    struct page *page = context;
    const struct traces *traces = &page->traces;
    struct card card = {
        .cr = cr,
        .world = shd_scene_world(page->input.scene),
        .time = {shd_time_to_seconds(traces->from), shd_time_to_seconds(traces->to), false},
        .fps = page->input.rate.fps,
        .brief = page->brief};
    uint32_t columns = columns_for(traces->count, MAX(page->width / COLUMN, 1));
    card.width = floor((double)(page->width - MARGIN) / columns) - MARGIN;
    double top = draw_header(cr, page, card.world);
    double bottom = top;
    for (uint32_t i = 0; i < traces->count; i++) {
        if (i % columns == 0) top = bottom;
        card.trace = &traces->of[i];
        card.x = MARGIN + i % columns * (card.width + MARGIN);
        card.y = top;
        if (traces->count > 1 || page->input.info.origin != SHD_ORIGIN_STAGED) {
            struct style style = {
                .size = 17, .ink = INK, .bold = true, .max_width = card.width - INDENT};
            draw_text(cr, card.x + INDENT, card.y += 34, style, "%s", card.trace->name);
        }
        (traces->with_spectrum ? draw_spectrum_card : draw_time_card)(&card);
        bottom = MAX(bottom, card.y);
    }
    return bottom + MARGIN - 6;
}

static bool plot(struct page *page, const char *path) {
    struct input *input = &page->input;
    if (!open_cameras(input, page->name, &page->all) || !input_frames(input)) return false;
    shd_sample_def first = {.size = sizeof first};
    shd_sample_def last = first;
    shd_scene_time_frame(input->scene, &input->rate, input->first, 0, &first);
    shd_scene_time_frame(input->scene, &input->rate, input->last, 0, &last);
    page->traces.from = first.time;
    page->traces.to = input->has_range ? last.time : input->info.duration;
    uint32_t columns = columns_for(input->info.camera_count, input->info.camera_count > 6 ? 4 : 3);
    if (!page->width) page->width = MAX(DEFAULT_WIDTH, columns * COLUMN);
    return input_ok(input, traces_record(&page->traces, input->scene)) &&
           write_image(path, (int)page->width, draw_page, page);
}

static const char *read_width(char *text, void *to) {
    const uint32_t *width = to;
    bool good = !read_count(text, to) && *width >= MIN_WIDTH && *width <= MAX_WIDTH;
    return good ? NULL : "a whole number from 480 to 8192";
}

static bool run(int argc, char **argv) {
    struct page page = {0};
    struct input *input = &page.input;
    input_init(input);
    const char *path = NULL;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "the .png or .svg file to write", read_text, &path},
        {"spectrum", 0, NULL, "frequencies in place of time", read_switch,
         &page.traces.with_spectrum},
        {"brief", 0, NULL, "only move, tilt and lens", read_switch, &page.brief},
        {"width", 0, "PIXELS", "the picture's width; its height follows", read_width, &page.width},
        {"fps", 0, "RATE", "the frame rate for --frames, and for what aliases (60)", read_positive,
         &input->rate.fps},
        {"frames", 0, "A:B", "only the time of these frames", read_range, input},
        INPUT_FLAGS(input),
        {0},
    };
    page.name = *read_flags(argc, argv, flags);
    if (!path || !(has_extension(path, ".png") || has_extension(path, ".svg")))
        bad_usage("plot needs -o FILE.png or -o FILE.svg");
    bool ok = plot(&page, path);
    traces_release(&page.traces);
    input_close(input);
    return ok;
}

const struct subcommand plot_subcommand = {
    "plot",
    "INPUT -o FILE",
    1,
    1,
    PLOT_SUMMARY,
    "Move, tilt and lens over time, for up to 16 cameras. A shake also gets its signals and each\n"
    "layer; a scene or a recording, each group's meter, knee and duck.",
    run};
