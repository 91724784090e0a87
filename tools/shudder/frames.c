#include "frames.h"

#include <stdlib.h>
#include <unistd.h>

#include "output.h"

static bool write_sample(struct bake *bake, const struct format *format, struct frame *frame,
                         shd_sample_def *def) {
    struct input *input = bake->input;
    shd_scene *scene = input->scene;
    shd_status status =
        shd_scene_time_frame(scene, &input->rate, frame->number, frame->sample, def);
    if (!input_ok(input, status)) return false;
    bool is_first = frame->number == input->first && !frame->sample;
    if (is_first && !input_play_to(input, def->time, "seeking")) return false;
    if (!input_ok(input, shd_scene_sample(scene, SHD_SEEK_ACCURATE, def))) return false;
    frame->time = def->time;
    frame->cameras = shd_scene_cameras(scene);
    return format->write(bake, frame);
}

static bool write_all(struct bake *bake, const struct format *format, const struct output *output) {
    const struct input *input = bake->input;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.pose_stride = sizeof *def.poses;
    def.view_stride = sizeof *def.views;
    if (bake->applied) def.views = allocate(input->info.camera_count, sizeof *def.views);
    if (!bake->applied) def.poses = allocate(input->info.camera_count, sizeof *def.poses);

    bool ok = true, rows_on_screen = format == &csv_format && isatty(fileno(bake->file));
    struct frame frame = {.number = input->first, .poses = def.poses, .views = def.views};
    for (; ok && frame.number <= input->last; frame.number++) {
        for (frame.sample = 0; ok && frame.sample < input->rate.samples; frame.sample++)
            ok = write_sample(bake, format, &frame, &def) && output_ok(output);
        if (ok && !rows_on_screen)
            show_progress("baking", (double)(frame.number + 1 - input->first) /
                                        (double)(input->last + 1 - input->first));
    }
    end_progress();
    free(def.poses);
    free(def.views);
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
