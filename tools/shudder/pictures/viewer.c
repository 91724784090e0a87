#include "viewer.h"

#include <sys/stat.h>

#define POLL_EVERY 0.1 /* seconds */
#define RETRY_EVERY 1.0
#define SLOW_MOTION 0.25
#define MAX_FRAME 0.125
#define GRAPH_SPAN (20 * (shd_time)SHD_SECOND)
#define SNAPSHOT_BYTES (128 << 20)

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* Returns when a file last changed, in nanoseconds. Unlike the time of modification, that of the
 * status also moves when an older file is put in its place. A file that has gone counts too. */
static uint64_t last_change(const shd_scene *scene) {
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

static void stop_on_failure(struct viewer *viewer) {
    snprintf(viewer->error.text, sizeof viewer->error.text, "%s",
             shd_scene_error(viewer->input.scene));
    fail("%s", viewer->error.text);
    viewer->failed = viewer->paused = true;
}

static void release_traces(struct viewer *viewer) {
    traces_release(&viewer->traces);
    cairo_pattern_destroy(viewer->graph.picture);
    viewer->graph.picture = NULL;
}

static void start_scene(struct viewer *viewer) {
    viewer->error.text[0] = '\0';
    viewer->failed = false;
    viewer->time = MIN(viewer->time, viewer->input.info.duration);
    viewer->selected = MIN(viewer->selected, viewer->input.info.camera_count - 1);
    release_traces(viewer);
    if (grid_start(&viewer->grid, viewer->input.scene)) stop_on_failure(viewer);
}

shd_staged_signal *viewer_held(struct viewer *viewer, const char *signal) {
    for (uint32_t s = 0; s < viewer->held_count; s++)
        if (!strcmp(viewer->held_names[s], signal)) return &viewer->held[s];
    return NULL;
}

static void hold(struct viewer *viewer, const char *signal, double value) {
    if (!viewer_held(viewer, signal) && viewer->held_count < MAX_HELD) {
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
    if (!open_cameras(input, viewer->name, &viewer->all) || !input_frames(input)) return false;
    for (uint32_t s = 0; s < input->def.signal_count; s++)
        hold(viewer, input->def.signals[s].signal, input->def.signals[s].value);
    viewer->stamp = last_change(input->scene);
    viewer->version = 1;
    start_scene(viewer);
    viewer_advance(viewer, 0);
    return !viewer->failed;
}

void viewer_close(struct viewer *viewer) {
    release_traces(viewer);
    input_close(&viewer->input);
}

static bool reopen(struct viewer *viewer, shd_message *error) {
    shd_scene_def *def = &viewer->input.def;
    shd_scene_def given = *def;
    def->signals = viewer->held;
    def->signal_count = viewer->held_count;
    bool ok = reopen_cameras(&viewer->input, viewer->name, &viewer->all, error);
    *def = given;
    return ok;
}

/* A broken version may name files that the good one does not, so it is also retried blindly. */
bool viewer_reload(struct viewer *viewer) {
    double now = seconds_now();
    if (now < viewer->next_poll && !viewer->sliders_moved) return false;
    viewer->next_poll = now + POLL_EVERY;
    uint64_t stamp = last_change(viewer->input.scene);
    bool saved = stamp != viewer->stamp;
    bool broken = *viewer->error.text && !viewer->failed;
    if (!saved && !viewer->sliders_moved && !(broken && now > viewer->next_retry)) return false;
    viewer->stamp = stamp;
    viewer->sliders_moved = false;
    viewer->next_retry = now + RETRY_EVERY;

    shd_message error;
    if (!reopen(viewer, &error)) {
        if (!strcmp(error.text, viewer->error.text)) return false;
        viewer->error = error;
        fail("%s", error.text);
        return true;
    }
    viewer->version += saved || broken;
    if (saved || broken) input_warn(&viewer->input, viewer->name);
    start_scene(viewer);
    return true;
}

static shd_status trace_around_now(struct viewer *viewer) {
    shd_time duration = viewer->input.info.duration;
    shd_time from = MAX(0, MIN(viewer->time, duration - 1)) / GRAPH_SPAN * GRAPH_SPAN;
    if (viewer->traces.count && viewer->traces.from == from) return SHD_OK;
    release_traces(viewer);
    viewer->traces.from = from;
    viewer->traces.to = MIN(from + GRAPH_SPAN, duration);
    return traces_record(&viewer->traces, viewer->input.scene);
}

void viewer_advance(struct viewer *viewer, double seconds) {
    if (viewer->failed) return;
    if (viewer->paused) seconds = 1 / viewer->input.rate.fps;
    if (viewer->slow) seconds *= SLOW_MOTION;
    shd_time frame = shd_time_from_seconds(MIN(seconds, MAX_FRAME));
    if (!viewer->paused) viewer->time += frame;
    if (viewer->time > viewer->input.info.duration) viewer->time = 0;
    if (trace_around_now(viewer) ||
        grid_sample(&viewer->grid, viewer->input.scene, viewer->time, frame))
        stop_on_failure(viewer);
}

void viewer_go_to(struct viewer *viewer, double seconds) {
    viewer->time = MIN(shd_time_from_seconds(MAX(seconds, 0)), viewer->input.info.duration);
}

shd_comfort_def viewer_comfort(struct viewer *viewer) {
    shd_scene *scene = viewer->input.scene;
    shd_comfort_def comfort = viewer->input.comfort;
    if (!viewer->input.def.comfort && !viewer->failed)
        shd_get_comfort(shd_scene_world(scene), shd_scene_cameras(scene)[viewer->selected],
                        &comfort);
    return comfort;
}

void viewer_slide(struct viewer *viewer, const struct slider *slider, double value) {
    viewer->sliders_moved = true;
    if (slider->kind == SLIDER_SIGNAL) {
        hold(viewer, slider->name, value);
        return;
    }
    shd_comfort_def now = viewer_comfort(viewer);
    shd_comfort_def *comfort = &viewer->input.comfort;
    comfort->handheld = slider->kind == SLIDER_HANDHELD ? (float)value : now.handheld;
    comfort->shake = slider->kind == SLIDER_SHAKE ? (float)value : now.shake;
    comfort->level_horizon =
        slider->kind == SLIDER_LEVEL_HORIZON ? value >= 0.5 : now.level_horizon;
    viewer->input.def.comfort = comfort;
}

void viewer_release(struct viewer *viewer, const struct slider *slider) {
    viewer->sliders_moved = true;
    if (slider->kind != SLIDER_SIGNAL) viewer->input.def.comfort = NULL;
    shd_staged_signal *held =
        slider->kind == SLIDER_SIGNAL ? viewer_held(viewer, slider->name) : NULL;
    if (!held) return;
    uint32_t last = --viewer->held_count;
    held->value = viewer->held[last].value;
    memmove(viewer->held_names[held - viewer->held], viewer->held_names[last], NAME_SIZE);
}
