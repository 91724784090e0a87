/* The calls on an open scene. */
#include "scene/scene.h"

#include "scene/cameras.h"

static bool is_recording(const shd_scene *scene) { return scene->origin == SHD_ORIGIN_RECORDING; }

const char *shd_scene_error(const shd_scene *scene) { return scene ? scene->error.text : ""; }

const char *shd_scene_warning(const shd_scene *scene, uint32_t index) {
    return scene && index < scene->warnings.count ? scene->warnings.items[index] : NULL;
}

const char *shd_scene_file(const shd_scene *scene, uint32_t index) {
    return scene && index < scene->files.count ? scene->files.items[index] : NULL;
}

static uint32_t camera_at(const shd_scene *scene, uint32_t index) {
    return scene->shown_cameras ? scene->shown_cameras[index] : index;
}

shd_shake shd_scene_staged_shake(const shd_scene *scene, uint32_t index) {
    if (!scene || !scene->script.stages || index >= scene->shown_count) return (shd_shake){0};
    return scene->script.stages[shdf_family_of(&scene->names, camera_at(scene, index))].shake;
}

const char *shd_scene_camera_name(shd_scene *scene, uint32_t index) {
    if (!scene || index >= scene->shown_count) return NULL;
    return shdf_camera_name(&scene->names, camera_at(scene, index), scene->name);
}

shd_status shd_scene_note(shd_scene *scene, uint32_t index, const char **key, const void **bytes,
                          size_t *size) {
    if (!scene) return SHD_INVALID;
    if (!is_recording(scene))
        return in_scene(
            scene, FAIL(&scene->error, SHD_NOT_FOUND, ": is no recording, so it has no notes"));
    return in_scene(scene, shdf_playback_note(&scene->playback, index, key, bytes, size));
}

void shd_scene_info_init(shd_scene_info *info, size_t size) {
    if (!info || size < sizeof info->size) return;
    memset(info, 0, size);
    info->size = (uint32_t)size;
}

shd_status shd_scene_get_info(const shd_scene *scene, shd_scene_info *info) {
    if (!scene) return SHD_INVALID;
    shd_player_info player = {.size = sizeof player};
    if (is_recording(scene)) shd_player_get_info(scene->playback.player, &player);
    shd_scene_info whole = {.origin = scene->origin,
                            .space = scene->space,
                            .camera_count = scene->shown_count,
                            .duration = scene->duration,
                            .step_end = is_recording(scene)
                                            ? player.step_end
                                            : pace_time(scene->run.pace, scene->run.ticks),
                            .tick_rate = scene->script.tick_rate,
                            .fov_axis = scene->fov_axis,
                            .aspect = scene->aspect,
                            .start = shd_time_from_seconds(scene->script.start),
                            .track_rate = scene->script.track_rate};
    return shdi_def_hand_out(info, &whole, sizeof whole) ? SHD_OK : SHD_INVALID;
}

shd_world *shd_scene_world(shd_scene *scene) {
    if (!scene) return NULL;
    return is_recording(scene) ? shd_player_world(scene->playback.player) : scene->run.world;
}

const shd_camera *shd_scene_cameras(shd_scene *scene) {
    if (!scene) return NULL;
    const shd_camera *handles = is_recording(scene) ? scene->playback.handles : scene->run.handles;
    if (!scene->shown_cameras) return handles;
    for (uint32_t i = 0; i < scene->shown_count; i++) {
        uint32_t camera = scene->shown_cameras[i];
        scene->shown_handles[i] =
            handles[is_recording(scene) ? camera : shdf_index_of(&scene->run.active, camera)];
    }
    return scene->shown_handles;
}

/* The count is the world's own, and the scene may be about to replace its world. */
static shd_status warn_of_full_cameras(shd_scene *scene) {
    shd_world_info info = {.size = sizeof info};
    if (shd_world_get_info(shd_scene_world(scene), &info) || !info.plays_refused) return SHD_OK;
    return shdf_warn(&scene->reading,
                     "a camera had the limit of %d plays, all of them lasting, so some plays from "
                     "places, events, volumes or timelines did not start",
                     SHD_MAX_PLAYS);
}

static shd_status seek(shd_scene *scene, shd_time time, shd_seek how, shd_time *sample_time) {
    if (how > SHD_SEEK_FAST) return FAIL(&scene->error, SHD_INVALID, "how: is no way to seek");
    if (time < 0 || time > scene->duration)
        return FAIL(&scene->error, SHD_INVALID, ": runs from 0 to %.9g s, so %.9g s is outside it",
                    shd_time_to_seconds(scene->duration), shd_time_to_seconds(time));
    if (is_recording(scene)) {
        TRY(shdf_playback_seek(&scene->playback, time, sample_time));
    } else {
        if (sample_time) *sample_time = time;
        TRY(shdf_run_seek(&scene->run, pace_index(scene->run.pace, time) + 1, how));
    }
    return warn_of_full_cameras(scene);
}

shd_status shd_scene_seek(shd_scene *scene, shd_time time, shd_seek how, shd_time *sample_time) {
    return scene ? in_scene(scene, seek(scene, time, how, sample_time)) : SHD_INVALID;
}

static void *skip(void *output, size_t stride, size_t size, size_t count) {
    return output ? strided(output, stride ? stride : size, count) : NULL;
}

/* Moves the outputs on to camera `first`. */
static shd_sample_def outputs_from(shd_sample_def def, size_t first) {
    def.poses = skip(def.poses, def.pose_stride, sizeof *def.poses, first);
    def.views = skip(def.views, def.view_stride, sizeof *def.views, first);
    def.shots = skip(def.shots, def.shot_stride, sizeof *def.shots, first);
    def.aims = skip(def.aims, def.aim_stride, sizeof *def.aims, first);
    return def;
}

static void rest(const shd_scene *scene, const shd_sample_def *def) {
    shd_view view = {.fov = 60, .zoom = 1};
    shd_shot shot = {.fov = 60};
    shd_rotation_from_angles(scene->space, 0, 0, 0, view.rotation);
    memcpy(shot.rotation, view.rotation, sizeof shot.rotation);
    if (def->poses) memset(def->poses, 0, sizeof *def->poses);
    if (def->views) *def->views = view;
    if (def->shots) *def->shots = shot;
    if (def->aims) memset(def->aims, 0, sizeof *def->aims);
}

static shd_status sample(shd_scene *scene, shd_seek how, const shd_sample_def *given) {
    if (!given || given->size < sizeof given->size)
        return FAIL(&scene->error, SHD_INVALID, "def: fill it with shd_sample_def_init");
    shd_sample_def def = {0};
    memcpy(&def, given, MIN(given->size, sizeof def));
    def.size = sizeof def;
    TRY(seek(scene, def.time, how, &def.time));
    shd_world *world = shd_scene_world(scene);
    const shd_camera *cameras = shd_scene_cameras(scene);
    for (size_t first = 0, end; first < scene->shown_count; first = MAX(end, first + 1)) {
        end = first;
        while (end < scene->shown_count && is_present(cameras[end])) end++;
        shd_sample_def part = outputs_from(def, first);
        if (end == first) rest(scene, &part);
        shd_status status =
            end > first ? shd_sample(world, cameras + first, end - first, &part) : SHD_OK;
        if (status) return FAIL(&scene->error, status, ": %s", shd_world_error(world));
    }
    return SHD_OK;
}

shd_status shd_scene_sample(shd_scene *scene, shd_seek how, const shd_sample_def *def) {
    return scene ? in_scene(scene, sample(scene, how, def)) : SHD_INVALID;
}

static shd_status get_rumble(shd_scene *scene, shd_rumble *levels, size_t stride) {
    shd_world *world = shd_scene_world(scene);
    if (!levels) return FAIL(&scene->error, SHD_INVALID, "levels: is NULL");
    if (!world) return FAIL(&scene->error, SHD_STALE, ": has no world until a seek succeeds");
    if (stride && (stride < sizeof *levels || stride % sizeof(float)))
        return FAIL(&scene->error, SHD_INVALID, "stride: must be a multiple of 4, and 0 or 8 up");
    const shd_camera *cameras = shd_scene_cameras(scene);
    for (uint32_t i = 0; i < scene->shown_count; i++) {
        shd_rumble *level = skip(levels, stride, sizeof *levels, i);
        *level = (shd_rumble){0, 0};
        shd_status status =
            is_present(cameras[i]) ? shd_get_rumble(world, &cameras[i], 1, level, 0) : SHD_OK;
        if (status) return FAIL(&scene->error, status, ": %s", shd_world_error(world));
    }
    return SHD_OK;
}

shd_status shd_scene_get_rumble(shd_scene *scene, shd_rumble *levels, size_t stride) {
    return scene ? in_scene(scene, get_rumble(scene, levels, stride)) : SHD_INVALID;
}

static shd_status need_script(shd_scene *scene) {
    if (!is_recording(scene)) return SHD_OK;
    return FAIL(&scene->error, SHD_INVALID, ": is a recording; this takes a scene or a shake");
}

static shd_status tick(shd_scene *scene) {
    TRY(need_script(scene));
    if (!scene->run.world) TRY(shdf_run_start(&scene->run));
    return shdf_run_tick(&scene->run);
}

shd_status shd_scene_tick(shd_scene *scene) {
    return scene ? in_scene(scene, tick(scene)) : SHD_INVALID;
}

static shd_status verify_recording(shd_scene *scene) {
    TRY(shdf_playback_verify(&scene->playback));
    shd_player_info info = {.size = sizeof info};
    TRY(shd_player_get_info(scene->playback.player, &info));
    if (info.can_check_hashes) return SHD_OK;
    return shdf_warn(&scene->reading,
                     "an earlier release recorded this (format version %u, motion version %u): its "
                     "checksums are right, but its state hashes cannot be checked",
                     info.format_version, info.motion_version);
}

shd_status shd_scene_verify(shd_scene *scene) {
    if (!scene) return SHD_INVALID;
    shd_status status =
        is_recording(scene) ? verify_recording(scene) : shdf_run_verify(&scene->run);
    return in_scene(scene, status ? status : warn_of_full_cameras(scene));
}

static shd_status record(shd_scene *scene, const shd_recorder_def *def, shd_write_fn write,
                         void *user, shd_recorder **recorder) {
    struct run *run = &scene->run;
    TRY(need_script(scene));
    if (scene->shown_cameras)
        return FAIL(&scene->error, SHD_INVALID, ": a recording takes all of its cameras");
    /* A seek must not leap to a checkpoint, which would be another world. */
    shdf_checkpoints_release(&run->checkpoints);
    if (!run->world || run->ticks) TRY(shdf_run_start(run));
    shd_status status = shd_recorder_create(run->world, def, write, user, recorder);
    if (status) return FAIL(&scene->error, status, ": %s", shd_world_error(run->world));
    for (uint32_t camera = 0; camera < scene->shown_count; camera++) shdf_record_name(run, camera);
    status = shdf_add_scene_note(*recorder, &scene->names, scene->duration);
    if (!status) return SHD_OK;
    shd_recorder_destroy(*recorder);
    *recorder = NULL;
    return FAIL(&scene->error, status, ": cannot be recorded: %s", shd_status_text(status));
}

shd_status shd_scene_record(shd_scene *scene, const shd_recorder_def *def, shd_write_fn write,
                            void *user, shd_recorder **recorder) {
    return scene ? in_scene(scene, record(scene, def, write, user, recorder)) : SHD_INVALID;
}
