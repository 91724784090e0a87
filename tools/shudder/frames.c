#include "frames.h"

#include <stdlib.h>
#include <unistd.h>

#include "cuts.h"
#include "defs/pace.h"
#include "output.h"

struct key_times key_times_of(const struct input *input) {
    const shd_frames_def *rate = &input->rate;
    struct key_times times = {.first_frame = input->first, .a_frame = 1};
    if (rate->samples > 1) {
        times.a_side = (rate->samples + 1) / 2;
        times.a_frame = 2 * times.a_side + (rate->shutter < 360);
        times.skipped = input->first ? 0 : times.a_side;
        times.spacing = rate->shutter / 360 / (2 * times.a_side);
    }
    times.count = (input->last + 1 - input->first) * times.a_frame - times.skipped;
    return times;
}

uint64_t frame_of_key(const struct key_times *times, uint64_t key, double *offset) {
    key += times->skipped;
    *offset = ((double)(key % times->a_frame) - times->a_side) * times->spacing;
    return times->first_frame + key / times->a_frame;
}

/* Sets the number of the frame that row or key `index` belongs to, and when to sample it. */
static bool time_sample(struct input *input, const struct key_times *keys, uint64_t index,
                        struct frame *frame, shd_sample_def *def) {
    const shd_frames_def *rate = &input->rate;
    double offset = 0;
    frame->number =
        keys ? frame_of_key(keys, index, &offset) : input->first + index / rate->samples;
    uint32_t sample = keys ? 0 : (uint32_t)(index % rate->samples);
    if (!input_ok(input, shd_scene_time_frame(input->scene, rate, frame->number, sample, def)))
        return false;
    if (keys && keys->a_side) {
        shd_time time = def->time + llround(offset * pace_of(rate->fps, rate->speed).counts);
        def->time = MIN(MAX(time, 0), input->info.duration);
        def->window = 0;
    }
    frame->time = def->time;
    return true;
}

static bool write_all(struct bake *bake, const struct format *format, const struct output *output) {
    struct input *input = bake->input;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.pose_stride = sizeof *def.poses;
    def.view_stride = sizeof *def.views;
    if (bake->applied) def.views = allocate(input->info.camera_count, sizeof *def.views);
    if (!bake->applied) def.poses = allocate(input->info.camera_count, sizeof *def.poses);
    shd_rumble *rumble =
        input->def.rumble ? allocate(input->info.camera_count, sizeof *rumble) : NULL;
    struct key_times times = key_times_of(input);
    const struct key_times *keys = format->is_animated ? &times : NULL;
    struct cut_finder cuts = keys ? cut_finder_for(input) : (struct cut_finder){0};
    uint64_t count = keys ? keys->count : (input->last + 1 - input->first) * input->rate.samples;

    bool ok = true, rows_on_screen = format == &csv_format && isatty(fileno(bake->file));
    struct frame frame = {
        .poses = def.poses, .views = def.views, .rumble = rumble, .is_cut = cuts.is_cut};
    for (uint64_t i = 0; ok && i < count; i++) {
        ok = time_sample(input, keys, i, &frame, &def);
        if (ok && i == 0) ok = input_play_to(input, def.time, "seeking");
        if (ok && i > 0 && keys) ok = find_cuts(&cuts, input, def.time);
        ok = ok && input_ok(input, shd_scene_sample(input->scene, SHD_SEEK_ACCURATE, &def));
        if (ok && rumble) ok = input_ok(input, shd_scene_get_rumble(input->scene, rumble, 0));
        frame.cameras = shd_scene_cameras(input->scene);
        ok = ok && format->write(bake, &frame) && output_ok(output);
        if (ok && !rows_on_screen) show_progress("baking", (double)(i + 1) / (double)count);
    }
    end_progress();
    cut_finder_release(&cuts);
    free(def.poses);
    free(def.views);
    free(rumble);
    return ok;
}

bool write_frames(struct bake *bake, const struct format *format, const char *path) {
    struct output output;
    if (!output_open(&output, path)) return false;
    bake->file = output.file;
    bool ok = !format->begin || format->begin(bake);
    if (ok) {
        ok = write_all(bake, format, &output);
        if (format->end) ok &= format->end(bake, ok);
    }
    free(bake->state);
    return output_close(&output, ok);
}

void begin_transforms(struct bake *bake) {
    const struct input *input = bake->input;
    bake->applied = true;
    if (input->info.fov_axis == SHD_FOV_UNSTATED && input->info.space == SHD_SPACE_UNREAL)
        warning("%s: does not say how it measures its field of view, which was taken as vertical; "
                "for Unreal's, give --fov-axis horizontal --aspect 16/9",
                input->name);
}

struct transform transform_of(const struct bake *bake, const shd_view *view) {
    const float *q = view->rotation;
    double fov = vertical_fov(bake->input, view);
    if (view->zoom != 1) fov = shdf_scale_fov(fov, 1 / (double)view->zoom);
    return shdf_transform_from(&shdi_spaces[bake->input->info.space], view->position,
                               (double[]){q[0], q[1], q[2], q[3]}, fov);
}
