#include "controls.h"

enum {
    GRAB_MARGIN = 7, /* pixels around a slider */
    NOTCHES = 100,   /* stops along it */
    WHEEL = 40       /* pixels that one click scrolls */
};

static void step(struct viewer *viewer, int direction, bool whole_second) {
    double now = shd_time_to_seconds(viewer->time);
    double fps = viewer->input.rate.fps;
    viewer->paused = true;
    viewer_go_to(viewer, whole_second ? now + direction : (round(now * fps) + direction) / fps);
}

static void reset_sliders(struct viewer *viewer) {
    viewer->held_count = 0;
    viewer->input.def.comfort = NULL;
    viewer->sliders_moved = true;
}

static void press_key(struct controls *controls, struct viewer *viewer,
                      const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    /* A held key repeats, which suits a step but would make a switch flicker. */
    if (event->repeat && key.sym != SDLK_LEFT && key.sym != SDLK_RIGHT) return;
    bool shift = key.mod & KMOD_SHIFT;
    uint32_t count = viewer->grid.count;
    switch (key.sym) {
    case SDLK_SPACE: viewer->paused = !viewer->paused; break;
    case SDLK_KP_ENTER:
    case SDLK_RETURN:
        viewer->time = 0;
        viewer->paused = false;
        break;
    case SDLK_HOME: viewer->time = 0; break;
    case SDLK_END:
        viewer->time = viewer->input.info.duration;
        viewer->paused = true;
        break;
    case SDLK_LEFT: step(viewer, -1, shift); break;
    case SDLK_RIGHT: step(viewer, 1, shift); break;
    case SDLK_TAB: viewer->selected = (viewer->selected + (shift ? count - 1 : 1)) % count; break;
    case SDLK_s: viewer->slow = !viewer->slow; break;
    case SDLK_z: viewer->solo = !viewer->solo; break;
    case SDLK_r: reset_sliders(viewer); break;
    case SDLK_q:
    case SDLK_ESCAPE: controls->quit = true; break;
    default: break;
    }
}

static void drag(const struct controls *controls, struct viewer *viewer, double x) {
    const struct slider *slider = &controls->slider;
    struct box box = controls->drags == DRAGS_TIME ? viewer->layout.graph : slider->track;
    double part = clamp((x - box.x) / box.w, 0, 1);
    if (controls->drags == DRAGS_TIME) {
        /* It stops short of the very end, which would turn the graph's page under the mouse. */
        shd_time span = MAX(viewer->traces.to - viewer->traces.from - 1, 0);
        viewer->time = viewer->traces.from + (shd_time)(part * (double)span);
    } else if (controls->drags == DRAGS_SLIDER) {
        part = round(part * NOTCHES) / NOTCHES;
        viewer_slide(viewer, slider, slider->low + (slider->high - slider->low) * part);
    }
}

static void press_button(struct controls *controls, struct viewer *viewer,
                         const SDL_MouseButtonEvent *click) {
    const struct layout *layout = &viewer->layout;
    for (uint32_t s = 0; s < layout->slider_count; s++) {
        struct box box = layout->sliders[s].track;
        box = (struct box){box.x - GRAB_MARGIN, box.y - GRAB_MARGIN, box.w + 2 * GRAB_MARGIN,
                           box.h + 2 * GRAB_MARGIN};
        if (!is_inside(box, click->x, click->y)) continue;
        controls->slider = layout->sliders[s];
        if (click->button == SDL_BUTTON_LEFT) controls->drags = DRAGS_SLIDER;
        if (click->button == SDL_BUTTON_RIGHT) viewer_release(viewer, &controls->slider);
    }
    if (click->button != SDL_BUTTON_LEFT) return;
    if (is_inside(layout->graph, click->x, click->y)) {
        controls->drags = DRAGS_TIME;
        viewer->paused = true;
    }
    for (uint32_t i = 0; i < viewer->grid.count; i++) {
        struct box viewport = grid_place(layout->grid, viewer->grid.count, i);
        if (!viewer->solo && is_inside(viewport, click->x, click->y)) viewer->selected = i;
    }
    drag(controls, viewer, click->x);
}

bool handle_event(struct controls *controls, struct viewer *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: controls->quit = true; return false;
    case SDL_KEYDOWN: press_key(controls, viewer, &event->key); return true;
    case SDL_MOUSEBUTTONDOWN: press_button(controls, viewer, &event->button); return true;
    case SDL_MOUSEBUTTONUP: controls->drags = DRAGS_NOTHING; return false;
    case SDL_MOUSEMOTION:
        drag(controls, viewer, event->motion.x);
        return controls->drags != DRAGS_NOTHING;
    case SDL_MOUSEWHEEL: viewer->layout.scroll -= WHEEL * event->wheel.y; return true;
    default: return event->type == SDL_WINDOWEVENT;
    }
}
