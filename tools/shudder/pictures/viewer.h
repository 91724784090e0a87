/* What `shudder view` holds: a scene that plays in a loop, and follows its files and the sliders.
 */
#ifndef SHUDDER_VIEWER_H
#define SHUDDER_VIEWER_H

#include "grid.h"
#include "trace.h"

enum slider_kind { SLIDER_SIGNAL, SLIDER_HANDHELD, SLIDER_SHAKE, SLIDER_LEVEL_HORIZON };

struct slider {
    enum slider_kind kind;
    char name[NAME_SIZE];
    double low, high;
    struct box track;
};

/* Where things were drawn last, for the mouse. */
struct layout {
    struct box grid, graph;
    struct slider sliders[MAX_SIGNALS + 3];
    uint32_t slider_count;
    double scroll, max_scroll; /* pixels of the sidebar that lie above its top */
};

struct cached_graph {
    cairo_pattern_t *picture; /* NULL once the traces have changed */
    uint32_t camera;
    struct box box;
};

enum { MAX_HELD = 64 };

struct viewer {
    struct input input;
    const char *name;
    uint32_t all; /* cameras, shown or not */
    struct grid grid;
    struct traces traces; /* of the stretch that holds `time` */
    struct layout layout;
    struct cached_graph graph;

    shd_time time;
    bool paused, slow, solo;
    uint32_t selected;

    /* The signals that --set and the sliders hold. */
    shd_staged_signal held[MAX_HELD];
    char held_names[MAX_HELD][NAME_SIZE];
    uint32_t held_count;
    bool sliders_moved; /* since the scene was opened */

    uint64_t stamp; /* the time of the files' last change, when they were read */
    double next_poll, next_retry;
    uint32_t version;  /* 1, and one more for each good save */
    shd_message error; /* empty while all is well */
    bool failed;       /* The scene itself failed, so the grid stays as it was. */
};

/* The viewer's `input` holds the flags. It reports its own failure. */
bool viewer_open(struct viewer *viewer);
void viewer_close(struct viewer *viewer);

/* Reloads if a file was saved or a slider moved, and says whether there is anything new to show. */
bool viewer_reload(struct viewer *viewer);

/* Lets `seconds` pass unless it is paused, and fills the grid and the traces. */
void viewer_advance(struct viewer *viewer, double seconds);

/* Goes to a time, clamped to the scene. */
void viewer_go_to(struct viewer *viewer, double seconds);

void viewer_slide(struct viewer *viewer, const struct slider *slider, double value);

/* Gives a signal back to the stage, or all comfort back to the scene. */
void viewer_release(struct viewer *viewer, const struct slider *slider);

/* Returns NULL if the signal is left to the stage. */
shd_staged_signal *viewer_held(struct viewer *viewer, const char *signal);

/* Returns the comfort of the selected camera. */
shd_comfort_def viewer_comfort(struct viewer *viewer);

/* Draws the whole window, and notes its layout. */
void draw_screen(cairo_t *cr, struct viewer *viewer, double width, double height);
void draw_sidebar(cairo_t *cr, struct viewer *viewer, struct box box);

#endif
