#include "common.h"

#include "base/hash.h"

const char *quoted(const char *text) {
    static char json[8192];
    size_t size = strlen(text) + 1;
    assert_true(size <= sizeof json);
    for (size_t i = 0; i < size; i++) json[i] = text[i] == '\'' ? '"' : text[i];
    return json;
}

shd_scene_def scene_def(void) {
    shd_scene_def def;
    shd_scene_def_init(&def, sizeof def);
    return def;
}

shd_frames_def frames_def(double fps, shd_bool hold_peaks) {
    shd_frames_def def;
    shd_frames_def_init(&def, sizeof def);
    def.fps = fps, def.hold_peaks = hold_peaks;
    return def;
}

shd_scene *parse_scene(const char *text, const shd_scene_def *def) {
    shd_scene *scene;
    shd_message error;
    if (shd_scene_parse(quoted(text), strlen(text), "test.json", def, &scene, &error))
        fail_msg("%s", error.text);
    return scene;
}

shd_scene *open_scene(const char *input, const shd_scene_def *def) {
    shd_scene *scene;
    shd_message error;
    if (shd_scene_open(input, def, &scene, &error)) fail_msg("%s", error.text);
    return scene;
}

void expect_ok(const shd_scene *scene, shd_status status) {
    if (status) fail_msg("%s", shd_scene_error(scene));
}

void expect_refusal(const char *text, const char *part) {
    shd_scene *scene;
    shd_message error;
    shd_status status = shd_scene_parse(quoted(text), strlen(text), "t.json", NULL, &scene, &error);
    if (!status) fail_msg("accepted: %s", text);
    assert_null(scene);
    if (strncmp(error.text, "t.json: ", 8) != 0 || !strstr(error.text, quoted(part)))
        fail_msg("wanted \"%s\" in: %s", part, error.text);
}

uint32_t shown_count(const shd_scene *scene) {
    shd_scene_info info;
    shd_scene_info_init(&info, sizeof info);
    expect_ok(scene, shd_scene_get_info(scene, &info));
    return info.camera_count;
}

static const shd_pose *sample(shd_scene *scene, shd_sample_def def) {
    static shd_pose poses[MOST_SHOWN];
    assert_true(shown_count(scene) <= MOST_SHOWN);
    def.size = sizeof def, def.poses = poses;
    expect_ok(scene, shd_scene_sample(scene, SHD_SEEK_ACCURATE, &def));
    return poses;
}

const shd_pose *poses_at(shd_scene *scene, double seconds) {
    return sample(scene, (shd_sample_def){.time = shd_time_from_seconds(seconds)});
}

const shd_pose *poses_of_frame(shd_scene *scene, const shd_frames_def *frames, uint64_t frame) {
    shd_sample_def def = {.size = sizeof def};
    expect_ok(scene, shd_scene_time_frame(scene, frames, frame, 0, &def));
    return sample(scene, def);
}

uint64_t hash_scene(shd_scene *scene, double fps) {
    shd_frames_def frames = frames_def(fps, 1);
    uint64_t count, hash = 0;
    expect_ok(scene, shd_scene_count_frames(scene, &frames, &count));
    for (uint64_t frame = 0; frame < count; frame++)
        hash = shdi_hash_bytes(poses_of_frame(scene, &frames, frame),
                               shown_count(scene) * sizeof(shd_pose), hash);
    shd_scene_destroy(scene);
    return hash;
}
