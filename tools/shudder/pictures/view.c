/* shudder view: the window and its loop. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>

#include "about.h"
#include "controls.h"
#include "size.h"

#define IDLE_WAIT 0.05 /* seconds between polls of the files while nothing moves */
enum { MIN_WIDTH = 640, MIN_HEIGHT = 400 };

struct window {
    SDL_Window *sdl;
    cairo_surface_t *canvas;
};

static bool no_window(void) { return fail("cannot show a window: %s", SDL_GetError()); }

static bool open_window(struct window *window, struct size size) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); /* An editor usually has the focus. */
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO)) return no_window();
    /* With no display, SDL settles for a driver that shows nothing, and would run unseen. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") &&
        (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return fail("cannot show a window: there is no display; plot and preview need none");
    window->sdl = SDL_CreateWindow("shudder", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   (int)MAX(size.width, MIN_WIDTH),
                                   (int)MAX(size.height, MIN_HEIGHT), SDL_WINDOW_RESIZABLE);
    if (!window->sdl) return no_window();
    SDL_SetWindowMinimumSize(window->sdl, MIN_WIDTH, MIN_HEIGHT);
    SDL_StopTextInput(); /* Keys are commands, and not for an input method. */
    return true;
}

/* It says enough that the window can stay behind an editor. */
static void set_title(const struct window *window, const struct viewer *viewer) {
    char title[512];
    char state[64] = "playing";
    if (viewer->paused)
        snprintf(state, sizeof state, "paused at %.3f s", shd_time_to_seconds(viewer->time));
    snprintf(title, sizeof title, "%.200s - %s - version %u%s - shudder", title_of(viewer->name),
             state, viewer->version, *viewer->error.text ? " - error" : "");
    make_printable(title); /* SDL takes only UTF-8. */
    if (strcmp(title, SDL_GetWindowTitle(window->sdl)) != 0) SDL_SetWindowTitle(window->sdl, title);
}

/* A resize replaces the window's surface, so it is asked for at every frame. */
static bool show(struct window *window, struct viewer *viewer) {
    SDL_Surface *screen = SDL_GetWindowSurface(window->sdl);
    if (!screen) return no_window();
    if (!window->canvas || cairo_image_surface_get_width(window->canvas) != screen->w ||
        cairo_image_surface_get_height(window->canvas) != screen->h) {
        cairo_surface_destroy(window->canvas);
        window->canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, screen->w, screen->h);
    }
    cairo_t *cr = cairo_create(window->canvas);
    draw_screen(cr, viewer, screen->w, screen->h);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    if (status) return fail("cannot draw the window: %s", cairo_status_to_string(status));
    cairo_surface_flush(window->canvas);
    if (SDL_ConvertPixels(screen->w, screen->h, SDL_PIXELFORMAT_RGB888,
                          cairo_image_surface_get_data(window->canvas),
                          cairo_image_surface_get_stride(window->canvas), screen->format->format,
                          screen->pixels, screen->pitch))
        return no_window();
    SDL_UpdateWindowSurface(
        window->sdl); /* It fails only in a resize, and another frame follows. */
    set_title(window, viewer);
    return true;
}

static bool loop(struct window *window, struct viewer *viewer) {
    struct controls controls = {0};
    double last = seconds_now();
    for (bool changed = true; !controls.quit; changed = false) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) changed |= handle_event(&controls, viewer, &event);
        changed |= viewer_reload(viewer);
        double now = seconds_now();
        if (changed || !viewer->paused) {
            viewer_advance(viewer, now - last);
            if (!show(window, viewer)) return false;
        }
        last = now;
        double wait = now + MIN(1 / viewer->input.rate.fps, 1) - seconds_now();
        if (viewer->paused) {
            SDL_WaitEventTimeout(NULL, (int)(1000 * IDLE_WAIT));
            last = seconds_now();
        } else if (wait > 0) {
            SDL_Delay((Uint32)(1000 * wait));
        }
    }
    return true;
}

static bool run(int argc, char **argv) {
    struct viewer *viewer = allocate(1, sizeof *viewer);
    struct input *input = &viewer->input;
    input_init(input);
    struct size size = {1280, 760};
    const struct flag flags[] = {
        {"size", 0, "WxH", "the window's, in pixels (1280x760)", read_size, &size},
        {"paused", 0, NULL, "start paused", read_switch, &viewer->paused},
        {"fps", 0, "RATE", "the most frames a second, and what an arrow key steps by (60)",
         read_positive, &input->rate.fps},
        INPUT_FLAGS(input),
        {0},
    };
    viewer->name = *read_flags(argc, argv, flags);
    struct window window = {0};
    bool ok = viewer_open(viewer) && open_window(&window, size) && loop(&window, viewer);
    viewer_close(viewer);
    free(viewer);
    cairo_surface_destroy(window.canvas);
    if (window.sdl) SDL_DestroyWindow(window.sdl);
    SDL_Quit();
    return ok;
}

const struct subcommand view_subcommand = {
    "view",
    "INPUT",
    1,
    1,
    VIEW_SUMMARY,
    "Space pauses, Enter plays from the start, and the arrows or a drag on the graph scrub. The\n"
    "window lists the other keys. A broken save shows its error, and the last good version plays "
    "on.",
    run};
