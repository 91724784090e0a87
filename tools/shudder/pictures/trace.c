#include "trace.h"

#include <stdlib.h>

#define MIN_RATE 240.0    /* samples a second, however long the stretch */
enum { MAX_EVENTS = 16 }; /* on one camera in one step */

/* The end of a step, which is what the readout shows. */
struct reading {
    shd_world *world;
    shd_camera camera;
    double part, time;
    shd_fired_event events[MAX_EVENTS];
    size_t event_count;
    double clock_offset; /* seconds from the world's clock to the scene's */
};

static void add_pose(struct series *series, double part, double time, const shd_pose *pose) {
    for (int axis = 0; axis < POSE_AXES; axis++)
        series_add(&series[axis], part, time, axis_of(pose, axis));
}

static void note_signal(struct trace *trace, const char *name, double one_end, double other_end) {
    struct signal_trace *signal = trace->signals;
    struct signal_trace *end = signal + trace->signal_count;
    while (signal < end && strcmp(signal->name, name) != 0) signal++;
    if (signal == trace->signals + MAX_SIGNALS || !strcmp(name, "age")) return;
    if (signal == end) {
        snprintf(signal->name, NAME_SIZE, "%s", name);
        trace->signal_count++;
    }
    signal->low = MIN(signal->low, MIN(one_end, other_end));
    signal->high = MAX(signal->high, MAX(one_end, other_end));
}

static bool can_be_negative(const char *signal) {
    static const char *const signs[] = {"value.", "forward_", "right_", "up_",           "yaw_",
                                        "pitch",  "roll_",    "zoom_",  "character.turn"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(signal, signs[i])) return true;
    return false;
}

static void note_event(struct trace *trace, struct reading *reading, const char *name) {
    for (size_t e = 0; e < reading->event_count && trace->mark_count < MAX_MARKS; e++) {
        shd_fired_event *event = &reading->events[e];
        if (event->name != shd_name_id(name)) continue;
        struct mark *mark = &trace->marks[trace->mark_count++];
        mark->time = shd_time_to_seconds(event->time) + reading->clock_offset;
        snprintf(mark->event, NAME_SIZE, "%s", name);
        event->name = 0; /* It gets one mark, however many layers wait for it. */
    }
}

static void note_inputs(struct trace *trace, struct reading *reading, const shd_shake_def *def) {
    for (const shd_layer_def *layer = def->layers; layer < def->layers + def->layer_count;
         layer++) {
        for (uint32_t d = 0; d < layer->driver_count; d++)
            note_signal(trace, layer->drivers[d].signal, layer->drivers[d].starts_at,
                        layer->drivers[d].full_at);
        if (layer->kind == SHD_KIND_RESPONSE)
            note_signal(trace, layer->follows,
                        can_be_negative(layer->follows) ? -layer->full_at : 0, layer->full_at);
        if (layer->when == SHD_WHEN_EVENT) note_event(trace, reading, layer->event);
    }
}

static void read_plays(struct trace *trace, struct reading *reading) {
    static const shd_pose rest;
    shd_play_readout play = {.size = sizeof play};
    shd_play_readout staged = {0};
    for (uint32_t i = 0; !shd_read_play(reading->world, reading->camera, i, &play); i++) {
        note_inputs(trace, reading, def_of(reading->world, play.shake));
        if (play.shake.id == trace->staged.id) staged = play;
    }
    const shd_shake_def *def = trace->staged.id ? def_of(reading->world, trace->staged) : NULL;
    if (!def) return;
    note_inputs(trace, reading, def);
    for (uint32_t l = 0; l < def->layer_count; l++)
        add_pose(trace->layers[l].pose, reading->part, reading->time,
                 l < staged.layer_count ? &staged.layers[l] : &rest);
}

static void read_step(struct trace *trace, struct reading *reading) {
    shd_world *world = reading->world;
    size_t fired = 0;
    shd_get_events(world, &reading->camera, 1, reading->events, MAX_EVENTS, &fired);
    reading->event_count = MIN(fired, MAX_EVENTS);
    read_plays(trace, reading);

    shd_group_readout group = {.size = sizeof group};
    for (uint32_t g = 0; !shd_read_group(world, reading->camera, g, &group); g++) {
        for (int c = 0; c < CHANNELS; c++)
            series_add(&trace->groups[g].meter[c], reading->part, reading->time, group.meter[c]);
        series_add(&trace->groups[g].ducked, reading->part, reading->time, 1 - group.duck);
    }
    float value;
    for (uint32_t s = 0; s < trace->signal_count; s++)
        if (!shd_read_signal(world, reading->camera, trace->signals[s].name, &value))
            series_add(&trace->signals[s].values, reading->part, reading->time, value);
}

static double part_at(const struct traces *traces, shd_time time) {
    return (double)(time - traces->from) / (double)MAX(traces->to - traces->from, 1);
}

static void read_steps(struct traces *traces, shd_scene *scene, shd_time end) {
    struct reading reading = {.world = shd_scene_world(scene),
                              .part = part_at(traces, end),
                              .time = shd_time_to_seconds(end)};
    shd_world_info info = {.size = sizeof info};
    shd_world_get_info(reading.world, &info);
    reading.clock_offset = shd_time_to_seconds(end - info.world_time);
    for (uint32_t i = 0; i < traces->count; i++) {
        reading.camera = source_of(reading.world, shd_scene_cameras(scene)[i]);
        read_step(&traces->of[i], &reading);
    }
}

static void start(struct traces *traces, shd_scene *scene, uint32_t count) {
    traces_release(traces);
    traces->count = count;
    traces->of = allocate(count, sizeof *traces->of);
    for (uint32_t i = 0; i < count; i++) {
        snprintf(traces->of[i].name, NAME_SIZE, "%s", shd_scene_camera_name(scene, i));
        traces->of[i].staged = shd_scene_staged_shake(scene, i);
        if (traces->with_spectrum) traces->of[i].spectrum = allocate(1, sizeof(struct spectrum));
    }
}

shd_status traces_record(struct traces *traces, shd_scene *scene) {
    shd_scene_info info = {.size = sizeof info};
    shd_scene_get_info(scene, &info);
    start(traces, scene, info.camera_count);
    double rate = SERIES_COLUMNS / shd_time_to_seconds(MAX(traces->to - traces->from, 1));
    rate = traces->with_spectrum ? SPECTRUM_RATE : clamp(rate, MIN_RATE, 1e5);
    shd_time gap = shd_time_from_seconds(1 / rate);
    shd_time last_read = -1;

    /* A seek to time 0 already takes the first step;
so only a scene fresh from opening shows it. */
    bool reads_steps = !traces->with_spectrum && !traces->poses_only;
    if (!info.step_end && !traces->from && reads_steps) read_steps(traces, scene, 0);

    /* Holding makes a peak exact in a curve;
but would be a click in a spectrum. */
    shd_pose poses[MAX_SHOWN];
    shd_sample_def sample = {.size = sizeof sample, .poses = poses, .pose_stride = sizeof *poses};
    sample.window = traces->with_spectrum ? 0 : gap;
    for (shd_time time = traces->from; time < traces->to + gap; time += gap) {
        sample.time = MIN(time, traces->to);
        TRY(shd_scene_sample(scene, SHD_SEEK_ACCURATE, &sample));
        double part = part_at(traces, sample.time);
        for (uint32_t i = 0; i < traces->count; i++) {
            add_pose(traces->of[i].pose, part, shd_time_to_seconds(sample.time), &poses[i]);
            if (traces->with_spectrum) spectrum_add(traces->of[i].spectrum, &poses[i]);
        }
        shd_scene_get_info(scene, &info);
        if (info.step_end > last_read && reads_steps) {
            last_read = info.step_end;
            read_steps(traces, scene, last_read);
        }
        show_progress("tracing", part);
    }
    end_progress();
    if (!traces->with_spectrum) return SHD_OK;
    for (uint32_t i = 0; i < traces->count; i++) spectrum_finish(traces->of[i].spectrum);
    return SHD_OK;
}

void traces_add_play(struct traces *traces, const struct traces *other, uint32_t capacity) {
    for (uint32_t i = 0; i < MIN(traces->count, other->count); i++) {
        struct trace *trace = &traces->of[i];
        if (!trace->other_plays) trace->other_plays = allocate(capacity, sizeof trace->pose);
        memcpy(trace->other_plays[trace->other_play_count++], other->of[i].pose,
               sizeof trace->pose);
    }
}

void traces_release(struct traces *traces) {
    for (uint32_t i = 0; i < traces->count; i++) {
        free(traces->of[i].spectrum);
        free(traces->of[i].other_plays);
    }
    traces->count = 0;
    free(traces->of);
    traces->of = NULL;
}
