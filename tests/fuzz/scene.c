/* A scene is refused with a message, or its first ticks play. Every file that it names is what
 * follows the input's first 0 byte. */
#include <shudder/scene.h>
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *zero = memchr(data, 0, size);
    set_every_file(NULL, 0);
    if (zero) {
        set_every_file(zero + 1, size - (size_t)(zero - data) - 1);
        size = (size_t)(zero - data);
    }

    shd_world_def world = small_world();
    shd_scene_def def;
    shd_scene_def_init(&def, sizeof def);
    def.world = &world;
    shd_scene *scene;
    shd_message error = {""};
    if (shd_scene_parse((const char *)data, size, NULL, &def, &scene, &error) != SHD_OK)
        return REQUIRE(error.text[0]), 0;
    for (int tick = 0; tick < 20 && shd_scene_tick(scene) == SHD_OK; tick++)
        REQUIRE(poses_are_finite(shd_scene_world(scene)));
    shd_scene_destroy(scene);
    return 0;
}
