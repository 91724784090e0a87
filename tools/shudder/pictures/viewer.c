#include "viewer.h"

#include <sys/stat.h>

#define LOOK_EVERY 0.1 /* seconds */
#define RETRY_EVERY 1.0
#define SLOW_MOTION 0.25
#define LONGEST_FRAME 0.125
#define GRAPH_SPAN (20 * (shd_time)SHD_SECOND)
#define SNAPSHOT_BYTES (128 << 20)

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* When a file last changed, in nanoseconds. Unlike the time of modification, that of the status
 * also moves when an older file is put in its place. A file that has gone counts too. */
static uint64_t stamp_of(const shd_scene *scene) {
    uint64_t latest = 0, gone = 0;
    struct stat file;
    for (uint32_t i = 0; shd_scene_file(scene, i); i++) {
        if (stat(shd_scene_file(scene, i), &file))
            gone++;
        else
            latest = MAX(latest, file.st_ctim.tv_sec * UINT64_C(1000000000) + file.st_ctim.tv_nsec);
    }
    return latest + gone;
}

static void get_stuck(struct viewer *viewer) {
    snprintf(viewer->error.text, sizeof viewer->error.text, "%s",
             shd_scene_error(viewer->input.scene));
    fail("%s", viewer->error.text);
    viewer->stuck = viewer->paused = true;
}

static void forget_traces(struct viewer *viewer) {
    traces_release(&viewer->traces);
    cairo_pattern_destroy(viewer->graph.picture);
    viewer->graph.picture = NULL;
}

static void take_new_scene(struct viewer *viewer) {
    viewer->error.text[0] = '\0', viewer->stuck = false;
    viewer->time = MIN(viewer->time, viewer->input.info.duration);
    viewer->selected = MIN(viewer->selected, viewer->input.info.camera_count - 1);
    forget_traces(viewer);
    if (wall_start(&viewer->wall, viewer->input.scene)) get_stuck(viewer);
}

shd_staged_signal *viewer_held(struct viewer *viewer, const char *signal) {
    for (uint32_t s = 0; s < viewer->held_count; s++)
        if (!strcmp(viewer->held_names[s], signal)) return &viewer->held[s];
    return NULL;
}

static void hold(struct viewer *viewer, const char *signal, double value) {
    if (!viewer_held(viewer, signal) && viewer->held_count < MOST_HELD) {
        char *name = viewer->held_names[viewer->held_count];
        snprintf(name, NAME_SIZE, "%s", signal);
        viewer->held[viewer->held_count++].signal = name;
    }
    shd_staged_signal *held = viewer_held(viewer, signal);
    if (held) held->value = value;
}

bool viewer_open(struct viewer *viewer) {
    struct input *input = &viewer->input;
    input->def.snapshot_bytes = SNAPSHOT_BYTES;
    if (!open_few(input, viewer->name, &viewer->all) || !input_frames(input)) return false;
    for (uint32_t s = 0; s < input->def.signal_count; s++)
        hold(viewer, input->def.signals[s].signal, input->def.signals[s].value);
    viewer->stamp = stamp_of(input->scene), viewer->version = 1;
    take_new_scene(viewer);
    viewer_advance(viewer, 0);
    return !viewer->stuck;
}

void viewer_close(struct viewer *viewer) {
    forget_traces(viewer);
    input_close(&viewer->input);
}

static bool reopen(struct viewer *viewer, shd_message *error) {
    shd_scene_def *def = &viewer->input.def, given = *def;
    def->signals = viewer->held, def->signal_count = viewer->held_count;
    bool ok = reopen_few(&viewer->input, viewer->name, &viewer->all, error);
    *def = given;
    return ok;
}

/* A broken version may name files that the good one does not, so it is also retried blindly. */
bool viewer_follow(struct viewer *viewer) {
    double now = seconds_now();
    if (now < viewer->next_look && !viewer->steered) return false;
    viewer->next_look = now + LOOK_EVERY;
    uint64_t stamp = stamp_of(viewer->input.scene);
    bool saved = stamp != viewer->stamp;
    bool broken = *viewer->error.text && !viewer->stuck;
    if (!saved && !viewer->steered && !(broken && now > viewer->next_retry)) return false;
    viewer->stamp = stamp, viewer->steered = false, viewer->next_retry = now + RETRY_EVERY;

    shd_message error;
    if (!reopen(viewer, &error)) {
        if (!strcmp(error.text, viewer->error.text)) return false;
        viewer->error = error;
        fail("%s", error.text);
        return true;
    }
    viewer->version += saved || broken;
    if (saved || broken) input_warn(&viewer->input, viewer->name);
    take_new_scene(viewer);
    return true;
}

static shd_status trace_around_now(struct viewer *viewer) {
    shd_time duration = viewer->input.info.duration;
    shd_time from = MAX(0, MIN(viewer->time, duration - 1)) / GRAPH_SPAN * GRAPH_SPAN;
    if (viewer->traces.count && viewer->traces.from == from) return SHD_OK;
    forget_traces(viewer);
    viewer->traces.from = from, viewer->traces.to = MIN(from + GRAPH_SPAN, duration);
    return traces_take(&viewer->traces, viewer->input.scene);
}

void viewer_advance(struct viewer *viewer, double seconds) {
    if (viewer->stuck) return;
    if (viewer->paused) seconds = 1 / viewer->input.rate.fps;
    if (viewer->slow) seconds *= SLOW_MOTION;
    shd_time frame = shd_time_from_seconds(MIN(seconds, LONGEST_FRAME));
    if (!viewer->paused) viewer->time += frame;
    if (viewer->time > viewer->input.info.duration) viewer->time = 0;
    if (trace_around_now(viewer) ||
        wall_sample(&viewer->wall, viewer->input.scene, viewer->time, frame))
        get_stuck(viewer);
}

void viewer_go_to(struct viewer *viewer, double seconds) {
    viewer->time = MIN(shd_time_from_seconds(MAX(seconds, 0)), viewer->input.info.duration);
}

shd_comfort_def viewer_comfort(struct viewer *viewer) {
    shd_scene *scene = viewer->input.scene;
    shd_comfort_def comfort = viewer->input.comfort;
    if (!viewer->input.def.comfort && !viewer->stuck)
        shd_get_comfort(shd_scene_world(scene), shd_scene_cameras(scene)[viewer->selected],
                        &comfort);
    return comfort;
}

void viewer_slide(struct viewer *viewer, const struct slider *slider, double value) {
    viewer->steered = true;
    if (slider->kind == SLIDER_SIGNAL) {
        hold(viewer, slider->name, value);
        return;
    }
    shd_comfort_def now = viewer_comfort(viewer), *comfort = &viewer->input.comfort;
    comfort->handheld = slider->kind == SLIDER_HANDHELD ? (float)value : now.handheld;
    comfort->shake = slider->kind == SLIDER_SHAKE ? (float)value : now.shake;
    comfort->level_horizon =
        slider->kind == SLIDER_LEVEL_HORIZON ? value >= 0.5 : now.level_horizon;
    viewer->input.def.comfort = comfort;
}

void viewer_let_go(struct viewer *viewer, const struct slider *slider) {
    viewer->steered = true;
    if (slider->kind != SLIDER_SIGNAL) viewer->input.def.comfort = NULL;
    shd_staged_signal *held =
        slider->kind == SLIDER_SIGNAL ? viewer_held(viewer, slider->name) : NULL;
    if (!held) return;
    uint32_t last = --viewer->held_count;
    held->value = viewer->held[last].value;
    memmove(viewer->held_names[held - viewer->held], viewer->held_names[last], NAME_SIZE);
}
