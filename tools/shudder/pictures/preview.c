/* shudder preview: the grid, frame by frame, over a footer that names the meters. */
#include "about.h"
#include "chart.h"
#include "grid.h"
#include "size.h"
#include "video.h"

#define MAX_GIF_RATE 50.0 /* Players slow a faster GIF down to 10 frames a second. */
enum { MARGIN = 6, FOOTER = 30 };

struct film {
    struct input input;
    struct size size;
    const char *name;
    struct grid grid;
};

static void draw_footer(cairo_t *cr, const struct film *film, shd_time time) {
    double unit = MAX(1, film->size.height / 720.0);
    double width = film->size.width / unit;
    cairo_save(cr);
    cairo_translate(cr, 0, film->size.height);
    cairo_scale(cr, unit, unit);
    double x = MARGIN + 2;
    double right = width - MARGIN - 2;
    double y = -11;
    double keys = 0;
    struct style style = {.size = 11.5, .ink = INK, .bold = true};
    draw_text(cr, x, y, style, "%.2f s", shd_time_to_seconds(time));
    x += 62;

    style = (struct style){.size = 11.5, .ink = MUTED};
    for (uint32_t g = 0; g < film->grid.group_count; g++)
        keys += text_width(cr, style, film->grid.groups[g]) + 24;
    if (keys < width - x) {
        for (uint32_t g = film->grid.group_count; g--;)
            right = draw_key(cr, right, y, group_colour(g), film->grid.groups[g]);
    }
    style.max_width = right - x;
    if (style.max_width > 60) draw_text(cr, x, y, style, "%s", title_of(film->name));
    double part = (double)time / (double)MAX(film->input.info.duration, 1);
    fill_box(cr, (struct box){0, -2, round(width * part), 2}, 0, AMBER, 1);
    cairo_restore(cr);
}

static void draw_frame(cairo_t *cr, const struct film *film, shd_time time) {
    double width = film->size.width;
    double height = film->size.height;
    struct box box = {MARGIN, MARGIN, width - 2 * MARGIN,
                      height - MARGIN - round(FOOTER * MAX(1, height / 720))};
    fill_box(cr, (struct box){0, 0, width, height}, 0, PAPER, 1);
    for (uint32_t i = 0; i < film->grid.count; i++)
        draw_viewport(cr, grid_place(box, film->grid.count, i), &film->grid, i);
    draw_footer(cr, film, time);
}

static bool render(struct film *film, struct video *video, cairo_t *cr) {
    struct input *input = &film->input;
    for (uint64_t frame = input->first; frame <= input->last; frame++) {
        shd_sample_def at = {.size = sizeof at};
        if (!input_ok(input, shd_scene_time_frame(input->scene, &input->rate, frame, 0, &at)) ||
            !input_ok(input, grid_sample(&film->grid, input->scene, at.time, at.window)))
            return false;
        draw_frame(cr, film, at.time);
        if (cairo_status(cr))
            return fail("cannot draw a frame: %s", cairo_status_to_string(cairo_status(cr)));
        if (!video_write(video, cairo_get_target(cr))) break;
        show_progress("filming",
                      (double)(frame - input->first) / (double)(input->last - input->first + 1));
    }
    end_progress();
    return true;
}

static bool preview(struct film *film, const char *path) {
    struct input *input = &film->input;
    int width = (int)film->size.width;
    int height = (int)film->size.height;
    uint32_t all;
    struct video video;
    if (!open_cameras(input, film->name, &all) || !input_frames(input) ||
        !input_ok(input, grid_start(&film->grid, input->scene)) ||
        !video_open(&video, path, width, height, input->rate.fps))
        return false;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(surface);
    bool ok = render(film, &video, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return video_close(&video, ok);
}

static void choose_format(struct film *film, const char *path) {
    bool gif = path && has_extension(path, ".gif");
    double *fps = &film->input.rate.fps;
    if (!gif && !(path && has_extension(path, ".mp4")))
        bad_usage("preview needs -o FILE.mp4 or -o FILE.gif");
    if (!film->size.width) film->size = gif ? (struct size){640, 360} : (struct size){1280, 720};
    if (!gif && (film->size.width % 2 || film->size.height % 2))
        bad_usage("--size takes even numbers for an MP4");
    if (*fps == 0) *fps = gif ? MAX_GIF_RATE : 60;
    if (*fps < 1) bad_usage("--fps takes 1 or more for a film");
    if (gif && *fps > MAX_GIF_RATE) {
        warning("a GIF plays at most %g frames a second, so this one has that many", MAX_GIF_RATE);
        *fps = MAX_GIF_RATE;
    }
}

static bool run(int argc, char **argv) {
    struct film film = {0};
    input_init(&film.input);
    film.input.rate.fps = 0; /* The format decides, unless the flag gives a rate. */
    const char *path = NULL;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "the .mp4 or .gif file to write", read_text, &path},
        {"size", 0, "WxH", "in pixels (1280x720; 640x360 for a GIF)", read_size, &film.size},
        FRAME_FLAGS(&film.input),
        INPUT_FLAGS(&film.input),
        {0},
    };
    film.name = *read_flags(argc, argv, flags);
    choose_format(&film, path);
    bool ok = preview(&film, path);
    input_close(&film.input);
    return ok;
}

const struct subcommand preview_subcommand = {
    "preview",
    "INPUT -o FILE",
    1,
    1,
    PREVIEW_SUMMARY,
    "A grid of up to 16 viewports, each with its mixer's meters. It needs the program ffmpeg.\n"
    "A GIF has 50 frames a second, or fewer with --fps.",
    run};
