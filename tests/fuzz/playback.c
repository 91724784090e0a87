/* A recording that is opened as a scene is refused with a message, or has a name for each camera.
 * This reaches what the player alone does not: a scene's note, and the holders of each slot. */
#include <shudder/scene.h>
#include <string.h>

#include "fuzz.h"

static void look_at(shd_scene *scene) {
    shd_scene_info info;
    shd_scene_info_init(&info, sizeof info);
    REQUIRE(shd_scene_get_info(scene, &info) == SHD_OK);
    for (uint32_t i = 0; i < 64 && i < info.camera_count; i++)
        REQUIRE(shd_scene_camera_name(scene, i));
    for (int tick = 0; tick < 20 && shd_scene_tick(scene) == SHD_OK; tick++) {
        REQUIRE(poses_are_finite(shd_scene_world(scene)));
        shd_scene_cameras(scene);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 8 || memcmp(data, SHD_RECORDING_MAGIC, 8) != 0) return 0;
    struct tape input = {0};
    tape_write(data, size, &input);
    repair_recording(input.bytes, input.size);
    set_every_file(input.bytes, input.size);

    shd_world_def world = small_world();
    shd_scene_def def;
    shd_scene_def_init(&def, sizeof def);
    def.world = &world;
    def.cameras = (const char *[]){"ada"};
    def.camera_count = size % 4 == 0;
    shd_scene *scene;
    shd_message error = {""};
    if (shd_scene_open("match.shudder", &def, &scene, &error) == SHD_OK) {
        look_at(scene);
        shd_scene_destroy(scene);
    } else {
        REQUIRE(error.text[0]);
    }
    tape_release(&input);
    return 0;
}
