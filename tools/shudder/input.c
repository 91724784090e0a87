#include "input.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "output.h"
#include "pool.h"
#include "takes/transform.h"

void input_init(struct input *input) {
    *input = (struct input){0};
    shd_scene_def_init(&input->def, sizeof input->def);
    shd_world_def_init(&input->world, sizeof input->world);
    shd_comfort_def_init(&input->comfort, sizeof input->comfort);
    shd_frames_def_init(&input->rate, sizeof input->rate);
    shd_scene_info_init(&input->info, sizeof input->info);
    input->allocator = shdi_default_allocator();
    input->arena.allocator = &input->allocator;
    input->def.world = &input->world;
    input->comfort.groups = input->scales;
}

bool input_reopen(struct input *input, const char *name, shd_message *error) {
    if (input->world.workers > 1 && !input->pool) {
        input->world.parallel_for = pool_run;
        input->world.parallel_for_user = input->pool = pool_create(input->world.workers);
        if (!input->pool) {
            snprintf(error->text, sizeof error->text, "cannot start %u threads",
                     input->world.workers);
            return false;
        }
    }
    input_settle_track(input);
    shd_scene *scene;
    if (shd_scene_open(name, &input->def, &scene, error)) return false;
    shd_scene_destroy(input->scene);
    input->scene = scene;
    input->name = name;
    input->warned = 0;
    for (uint32_t i = 0; shd_scene_file(scene, i); i++) output_spare(shd_scene_file(scene, i));
    shd_scene_get_info(scene, &input->info);
    if (input->fov_axis) input->info.fov_axis = input->fov_axis;
    if (input->aspect > 0) input->info.aspect = (float)input->aspect;
    if (input->info.fov_axis == SHD_FOV_HORIZONTAL && !(input->info.aspect > 0))
        bad_usage("--fov-axis horizontal needs --aspect, such as 16/9");
    return true;
}

void input_warn(struct input *input, const char *name) {
    for (; shd_scene_warning(input->scene, input->warned); input->warned++)
        warning("%s: %s", name, shd_scene_warning(input->scene, input->warned));
}

double vertical_fov(const struct input *input, const shd_view *view) {
    bool is_horizontal = input->info.fov_axis == SHD_FOV_HORIZONTAL;
    return is_horizontal ? shdf_scale_fov(view->fov, 1 / (double)input->info.aspect) : view->fov;
}

bool input_open(struct input *input, const char *name) {
    shd_message error;
    if (!input_reopen(input, name, &error)) return fail("%s", error.text);
    input_warn(input, name);
    return true;
}

bool input_ok(const struct input *input, shd_status status) {
    return !status || fail("%s", shd_scene_error(input->scene));
}

static bool find_seconds(struct input *input, shd_time start, shd_time end) {
    uint64_t count;
    shd_status status =
        shd_scene_find_frames(input->scene, &input->rate, start, end, &input->first, &count);
    if (!input_ok(input, status)) return false;
    input->last = input->first + count - 1;
    return count || fail("no frame falls in that time; the input lasts %g s",
                         shd_time_to_seconds(input->info.duration));
}

bool input_frames(struct input *input) {
    uint64_t count;
    input->rate.hold_peaks = !input->no_hold;
    if (input->def.track && !input->has_fps && input->info.track_rate > 0)
        input->rate.fps = input->info.track_rate;
    if (shd_scene_count_frames(input->scene, &input->rate, &count))
        bad_usage("--%s", shd_scene_error(input->scene));
    input_warn(input, input->name);
    if (input->has_range && input->has_seconds)
        bad_usage("give either --frames or --seconds, not both");
    if (input->has_seconds)
        return find_seconds(input, shd_time_from_seconds(input->seconds[0]),
                            shd_time_from_seconds(input->seconds[1]));
    if (input->info.start && !input->has_range)
        return find_seconds(input, input->info.start, input->info.duration);
    if (input->first >= count)
        return fail("--frames starts at %" PRIu64 ", but the last frame is %" PRIu64, input->first,
                    count - 1);
    if (!input->has_range || input->last >= count) input->last = count - 1;
    return true;
}

bool input_play_to(struct input *input, shd_time time, const char *what) {
    shd_time stride = MAX(SHD_SECOND / 8, time / 4096);
    shd_status status = SHD_OK;
    if (input->info.origin != SHD_ORIGIN_RECORDING && time <= input->info.duration)
        for (shd_time reached = 0; !status && reached < time; reached += stride) {
            status = shd_scene_seek(input->scene, reached, SHD_SEEK_ACCURATE, NULL);
            show_progress(what, (double)reached / (double)time);
        }
    end_progress();
    if (!status) status = shd_scene_seek(input->scene, time, SHD_SEEK_ACCURATE, NULL);
    return input_ok(input, status);
}

void input_close(struct input *input) {
    input_warn(input, input->name);
    shd_scene_destroy(input->scene);
    pool_destroy(input->pool);
    json_decref(input->track_keys);
    shdi_arena_release(&input->arena);
    free((void *)input->def.cameras);
    free((void *)input->def.signals);
    free((void *)input->def.events);
    input_init(input);
}
