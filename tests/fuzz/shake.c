/* A shake that is read is one that a world takes and plays, and that is written as JSON that reads
 * back. */
#include <shudder/files.h>

#include "fuzz.h"

static void write_and_read(const shd_shake_def *def) {
    size_t size;
    if (shd_shake_to_json(def, NULL, 0, &size, NULL) != SHD_OK) return;
    char *text = malloc(size);
    shd_shake_file *file;
    REQUIRE(text && shd_shake_to_json(def, text, size, &size, NULL) == SHD_OK);
    REQUIRE(shd_shake_file_parse(text, size - 1, NULL, &file, NULL) == SHD_OK);
    shd_shake_file_destroy(file);
    free(text);
}

static void play(const shd_shake_def *def) {
    shd_world_def settings = small_world();
    shd_world *world;
    shd_camera camera;
    shd_shake shake;
    REQUIRE(shd_world_create(&settings, &world) == SHD_OK);
    REQUIRE(shd_camera_add(world, NULL, &camera) == SHD_OK);
    shd_status status = shd_shake_add(world, def, &shake);
    REQUIRE(status != SHD_INVALID);
    if (status == SHD_OK) shd_play(world, camera, shake, NULL, NULL);
    for (int step = 0; step < 5; step++) {
        shd_send_event(world, &camera, 1, "footstep", 1, 0);
        shd_step(world, 0.01 * step * step * step);
        REQUIRE(poses_are_finite(world));
    }
    shd_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shd_shake_file *file;
    shd_message error = {""};
    if (shd_shake_file_parse((const char *)data, size, NULL, &file, &error) != SHD_OK)
        return REQUIRE(error.text[0]), 0;
    const shd_shake_def *def;
    for (uint32_t i = 0; (def = shd_shake_file_shake(file, i)); i++) write_and_read(def), play(def);
    shd_shake_file_destroy(file);
    return 0;
}
