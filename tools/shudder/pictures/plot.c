/* shudder plot: a page with a card for each camera of each input. */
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

enum { MAX_INPUTS = 4, MAX_PLAYS = 64 };

/* One input, after it has been played. */
struct plotted {
    const char *name;
    shd_scene *scene;
    bool is_staged;
    uint32_t all_cameras; /* shown or not */
    struct traces traces;
};

struct page {
    struct input input; /* the flags, which all inputs share */
    struct plotted inputs[MAX_INPUTS];
    uint32_t input_count, card_count;
    uint32_t width, plays;
    bool brief, spectrum;
};

/* Says what the flags changed, so that two plots of one shake can be told apart. */
static void describe_flags(const struct page *page, FILE *file) {
    const shd_scene_def *def = &page->input.def;
    for (uint32_t s = 0; s < def->signal_count; s++)
        fprintf(file, "%s = %g · ", def->signals[s].signal, def->signals[s].value);
    for (uint32_t e = 0; e < def->event_count; e++)
        fprintf(file, "%s at %g s · ", def->events[e].event, def->events[e].at);
    if (def->comfort)
        fprintf(file, "comfort: handheld %g, shake %g · ", def->comfort->handheld,
                def->comfort->shake);
    if (def->strength != 1) fprintf(file, "strength %g · ", def->strength);
    if (def->seed) fprintf(file, "seed %u · ", def->seed);
    if (def->burst_count > 1)
        fprintf(file, "a burst of %u, %g s apart · ", def->burst_count, def->burst_interval);
    if (page->plays > 1) fprintf(file, "%u plays · ", page->plays);
}

/* Returns the shake that an input stages, or NULL if it has none or several. */
static const shd_shake_def *lone_shake(const struct plotted *input) {
    if (input->traces.count != 1) return NULL;
    return def_of(shd_scene_world(input->scene), input->traces.of->staged);
}

static void draw_note(cairo_t *cr, const struct page *page, struct box line, struct scale time) {
    char note[512] = "";
    FILE *file = fmemopen(note, sizeof note - 1, "w");
    if (!file) return;
    describe_flags(page, file);
    uint32_t all_cameras = 0;
    for (uint32_t i = 0; i < page->input_count; i++) all_cameras += page->inputs[i].all_cameras;
    if (all_cameras > page->card_count)
        fprintf(file, "%u of %u cameras · ", page->card_count, all_cameras);
    fclose(file);
    struct style style = {.size = 12, .ink = MUTED, .align = 1, .max_width = line.w};
    draw_text(cr, line.x + line.w, line.y, style, "%s%.4g s", note, time.high - time.low);
}

static double draw_header(cairo_t *cr, const struct page *page, struct scale time) {
    bool compares = page->input_count > 1;
    const shd_shake_def *shake = compares ? NULL : lone_shake(page->inputs);
    const char *title = shake ? shake->name : title_of(page->inputs->name);
    double x = MARGIN + INDENT;
    double y = page->brief ? 32 : 44;
    double width = page->width - MARGIN - x;
    struct style style = {
        .size = page->brief ? 16 : 22, .ink = INK, .bold = true, .max_width = width * 0.7};
    double taken = 16 + draw_text(cr, x, y, style, "%s", compares ? "On one scale" : title);
    draw_note(cr, page, (struct box){x + taken, y, width - taken, 0}, time);
    if (page->brief) return y + 2;

    style = (struct style){.size = 13, .ink = MUTED, .max_width = width};
    if (shake && shake->about) y += draw_paragraph(cr, x, y + 24, style, 4, shake->about) + 5;
    style.ink = FAINT;
    if (page->spectrum)
        y += 5 + draw_paragraph(cr, x, y + 24, style, 3,
                                "Shares of the power: amber is the band most linked to motion "
                                "sickness, and red is too fast for the frames.");
    return y + 10;
}

/* Returns as many columns as fit, but no more than fill the same rows. */
static uint32_t columns_for(uint32_t cards, uint32_t fit) {
    uint32_t rows = (cards + fit - 1) / fit;
    return (cards + rows - 1) / rows;
}

/* Points a card at its trace, counting through the inputs, and returns its input. */
static const struct plotted *select_card(const struct page *page, uint32_t index,
                                         struct card *card) {
    const struct plotted *input = page->inputs;
    while (index >= input->traces.count) index -= input++->traces.count;
    card->trace = &input->traces.of[index];
    card->world = shd_scene_world(input->scene);
    return input;
}

static void draw_card_title(const struct page *page, const struct plotted *input,
                            struct card *card) {
    bool names_input = page->input_count > 1;
    bool names_camera = input->traces.count > 1 || !input->is_staged;
    if (!names_input && !names_camera) return;
    struct style style = {.size = 17, .ink = INK, .bold = true, .max_width = card->width - INDENT};
    card->y += 34;
    draw_text(card->cr, card->x + INDENT, card->y, style, "%s%s%s",
              names_input ? title_of(input->name) : "", names_input && names_camera ? " · " : "",
              names_camera ? card->trace->name : "");
}

static struct scale time_scale(const struct page *page) {
    struct scale time = {shd_time_to_seconds(page->inputs->traces.from), 0, false};
    for (uint32_t i = 0; i < page->input_count; i++)
        time.high = fmax(time.high, shd_time_to_seconds(page->inputs[i].traces.to));
    return time;
}

static double draw_page(cairo_t *cr, void *context) {
    const struct page *page = context;
    void (*measure)(const struct card *, struct extent *) =
        page->spectrum ? measure_spectrum_card : measure_time_card;
    struct card card = {
        .cr = cr, .time = time_scale(page), .fps = page->input.rate.fps, .brief = page->brief};
    uint32_t columns = columns_for(page->card_count, MAX(page->width / COLUMN, 1));
    card.width = floor((double)(page->width - MARGIN) / columns) - MARGIN;

    struct extent extent = {0};
    card.extent = &extent;
    for (uint32_t i = 0; i < page->card_count; i++) {
        select_card(page, i, &card);
        measure(&card, &extent);
    }
    double top = draw_header(cr, page, card.time);
    double bottom = top;
    for (uint32_t i = 0; i < page->card_count; i++) {
        const struct plotted *input = select_card(page, i, &card);
        /* The cameras of a single input each get their own scales. */
        if (page->input_count == 1) {
            extent = (struct extent){0};
            measure(&card, &extent);
        }
        if (i % columns == 0) top = bottom;
        card.x = MARGIN + i % columns * (card.width + MARGIN);
        card.y = top;
        draw_card_title(page, input, &card);
        (page->spectrum ? draw_spectrum_card : draw_time_card)(&card);
        bottom = MAX(bottom, card.y);
    }
    return bottom + MARGIN - 6;
}

/* Each further play is the same stage again, with the next seed. */
static bool trace_other_plays(struct page *page, struct plotted *plotted) {
    struct input *input = &page->input;
    struct traces other = {
        .from = plotted->traces.from, .to = plotted->traces.to, .poses_only = true};
    uint32_t first_seed = input->def.seed;
    bool ok = true;
    for (uint32_t play = 1; play < page->plays; play++) {
        shd_message error;
        input->def.seed = first_seed + play;
        ok = reopen_cameras(input, plotted->name, &plotted->all_cameras, &error) ||
             fail("%s", error.text);
        ok = ok && input_ok(input, traces_record(&other, input->scene));
        if (!ok) break;
        traces_add_play(&plotted->traces, &other, page->plays - 1);
    }
    input->def.seed = first_seed;
    traces_release(&other);
    return ok;
}

static bool trace_input(struct page *page, struct plotted *plotted) {
    struct input *input = &page->input;
    uint64_t last_frame = input->last;
    if (!open_cameras(input, plotted->name, &plotted->all_cameras) || !input_frames(input))
        return false;
    shd_sample_def first = {.size = sizeof first};
    shd_sample_def last = first;
    shd_scene_time_frame(input->scene, &input->rate, input->first, 0, &first);
    shd_scene_time_frame(input->scene, &input->rate, input->last, 0, &last);
    input->last = last_frame; /* The next input may be longer. */
    plotted->is_staged = input->info.origin == SHD_ORIGIN_STAGED;
    if (page->plays > 1 && !plotted->is_staged)
        return fail("%s: has its own plays and seed; only a shake takes --plays", plotted->name);
    plotted->traces.from = first.time;
    plotted->traces.to = input->has_range ? last.time : input->info.duration;
    plotted->traces.with_spectrum = page->spectrum;
    if (!input_ok(input, traces_record(&plotted->traces, input->scene))) return false;
    page->card_count += plotted->traces.count;
    plotted->scene = input->scene;
    input->scene = NULL;
    return trace_other_plays(page, plotted);
}

static bool plot(struct page *page, const char *path) {
    for (uint32_t i = 0; i < page->input_count; i++)
        if (!trace_input(page, &page->inputs[i])) return false;
    uint32_t columns = columns_for(page->card_count, page->card_count > 6 ? 4 : 3);
    if (!page->width) page->width = MAX(DEFAULT_WIDTH, columns * COLUMN);
    return write_image(path, (int)page->width, draw_page, page);
}

static const char *read_plays(char *text, void *to) {
    return read_count(text, to) || *(uint32_t *)to > MAX_PLAYS ? "a whole number from 1 to 64"
                                                               : NULL;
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
        {"spectrum", 0, NULL, "frequencies in place of time", read_switch, &page.spectrum},
        {"plays", 0, "N", "for a shake: lay N plays over each other, to show how they vary",
         read_plays, &page.plays},
        {"brief", 0, NULL, "only move, tilt and lens", read_switch, &page.brief},
        {"width", 0, "PIXELS", "the picture's width; its height follows", read_width, &page.width},
        {"fps", 0, "RATE", "the frame rate for --frames, and for what aliases (60)", read_positive,
         &input->rate.fps},
        {"frames", 0, "A:B", "only the time of these frames", read_range, input},
        INPUT_FLAGS(input),
        {0},
    };
    for (char **name = read_flags(argc, argv, flags); *name; name++) {
        output_spare(*name);
        page.inputs[page.input_count++].name = *name;
    }
    if (page.plays > 1 && page.spectrum) bad_usage("give either --plays or --spectrum, not both");
    if (!path || !(has_extension(path, ".png") || has_extension(path, ".svg")))
        bad_usage("plot needs -o FILE.png or -o FILE.svg");
    bool ok = plot(&page, path);
    for (uint32_t i = 0; i < page.input_count; i++) {
        traces_release(&page.inputs[i].traces);
        shd_scene_destroy(page.inputs[i].scene);
    }
    input_close(input);
    return ok;
}

const struct subcommand plot_subcommand = {
    "plot",
    "INPUT... -o FILE",
    1,
    MAX_INPUTS,
    PLOT_SUMMARY,
    "Move, tilt and lens over time, for up to 16 cameras. A shake also gets its signals and each\n"
    "layer; a scene or a recording, each group's meter, knee and duck. Up to four inputs go\n"
    "side by side, on one scale.",
    run};
