/* shudder preview: the wall, frame by frame, over a footer that names the meters. */
#include "about.h"
#include "chart.h"
#include "size.h"
#include "video.h"
#include "wall.h"

#define FASTEST_GIF 50.0 /* frames a second: players slow a faster one down to 10 */
enum { MARGIN = 6, FOOTER = 30 };

struct film {
    struct input input;
    struct size size;
    const char *name;
    struct wall wall;
};

static void draw_footer(cairo_t *cr, const struct film *film, shd_time time) {
    double unit = MAX(1, film->size.height / 720.0), width = film->size.width / unit;
    cairo_save(cr);
    cairo_translate(cr, 0, film->size.height);
    cairo_scale(cr, unit, unit);
    double x = MARGIN + 2, right = width - MARGIN - 2, y = -11, keys = 0;
    struct style style = {.size = 11.5, .ink = INK, .bold = true};
    draw_text(cr, x, y, style, "%.2f s", shd_time_to_seconds(time));
    x += 62;

    style = (struct style){.size = 11.5, .ink = MUTED};
    for (uint32_t g = 0; g < film->wall.group_count; g++)
        keys += text_width(cr, style, film->wall.groups[g]) + 24;
    for (uint32_t g = film->wall.group_count; keys < width - x && g--;)
        right = draw_key(cr, right, y, group_colour(g), film->wall.groups[g]);
    style.most = right - x;
    if (style.most > 60) draw_text(cr, x, y, style, "%s", title_of(film->name));
    double part = (double)time / (double)MAX(film->input.info.duration, 1);
    fill_box(cr, (struct box){0, -2, round(width * part), 2}, 0, AMBER, 1);
    cairo_restore(cr);
}

static void draw_frame(cairo_t *cr, const struct film *film, shd_time time) {
    double width = film->size.width, height = film->size.height;
    struct box box = {MARGIN, MARGIN, width - 2 * MARGIN,
                      height - MARGIN - round(FOOTER * MAX(1, height / 720))};
    fill_box(cr, (struct box){0, 0, width, height}, 0, PAPER, 1);
    for (uint32_t i = 0; i < film->wall.count; i++)
        draw_viewport(cr, wall_place(box, film->wall.count, i), &film->wall, i);
    draw_footer(cr, film, time);
}

static bool shoot(struct film *film, struct video *video, cairo_t *cr) {
    struct input *input = &film->input;
    for (uint64_t frame = input->first; frame <= input->last; frame++) {
        shd_sample_def at = {.size = sizeof at};
        if (!input_ok(input, shd_scene_time_frame(input->scene, &input->rate, frame, 0, &at)) ||
            !input_ok(input, wall_sample(&film->wall, input->scene, at.time, at.window)))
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
    int width = (int)film->size.width, height = (int)film->size.height;
    uint32_t all;
    struct video video;
    if (!open_few(input, film->name, &all) || !input_frames(input) ||
        !input_ok(input, wall_start(&film->wall, input->scene)) ||
        !video_open(&video, path, width, height, input->rate.fps))
        return false;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(surface);
    bool ok = shoot(film, &video, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return video_close(&video, ok);
}

static void settle_format(struct film *film, const char *path) {
    bool gif = path && has_extension(path, ".gif");
    double *fps = &film->input.rate.fps;
    if (!gif && !(path && has_extension(path, ".mp4")))
        bad_usage("preview needs -o FILE.mp4 or -o FILE.gif");
    if (!film->size.width) film->size = gif ? (struct size){640, 360} : (struct size){1280, 720};
    if (!gif && (film->size.width % 2 || film->size.height % 2))
        bad_usage("--size takes even numbers for an MP4");
    if (*fps == 0) *fps = gif ? FASTEST_GIF : 60;
    if (*fps < 1) bad_usage("--fps takes 1 or more for a film");
    if (gif && *fps > FASTEST_GIF) {
        warning("a GIF plays at most %g frames a second, so this one has that many", FASTEST_GIF);
        *fps = FASTEST_GIF;
    }
}

static bool run(int argc, char **argv) {
    struct film film = {0};
    input_init(&film.input);
    film.input.rate.fps = 0; /* the format's own, unless the flag gives one */
    const char *path = NULL;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "the .mp4 or .gif file to write", read_text, &path},
        {"size", 0, "WxH", "in pixels (1280x720; 640x360 for a GIF)", read_size, &film.size},
        FRAME_FLAGS(&film.input),
        INPUT_FLAGS(&film.input),
        {0},
    };
    film.name = *read_flags(argc, argv, flags);
    settle_format(&film, path);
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
    "A wall of up to 16 viewports, each with its mixer's meters. It needs the program ffmpeg.\n"
    "A GIF has 50 frames a second, or fewer with --fps.",
    run};
