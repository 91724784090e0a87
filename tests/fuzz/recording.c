/* A recording plays or is refused. Hashes go unchecked, or nearly every change would end there. */
#include <string.h>

#include "fuzz.h"

static void seek_about(shd_player *player) {
    shd_player_info info;
    shd_player_info_init(&info, sizeof info);
    shd_player_get_info(player, &info);
    const shd_time times[] = {info.duration, 0, info.duration / 2};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        if (shd_player_seek(player, times[i], NULL) == SHD_OK)
            REQUIRE(poses_are_finite(shd_player_world(player)));
}

static void read_contents(shd_player *player) {
    const char *key;
    for (uint32_t i = 0; i < 8 && shd_player_note_at(player, i, &key) == SHD_OK; i++)
        REQUIRE(strlen(key) <= SHD_MAX_NAME);
    shd_player_find_note(player, "map", &(const void *){0}, NULL);
    const shd_camera_stay *stays;
    size_t count;
    if (shd_player_list_cameras(player, &stays, &count) != SHD_OK) return;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(stays[i].start <= stays[i].end);
        REQUIRE(!stays[i].name || strlen(stays[i].name) <= SHD_MAX_CAMERA_NAME);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct tape input = {0};
    tape_write(data, size, &input);
    repair_recording(input.bytes, input.size);

    shd_player_def def;
    shd_player_def_init(&def, sizeof def);
    def.check_hashes = 0, def.memory_limit = 8 << 20;
    shd_player *player;
    REQUIRE(shd_player_create(&def, &player) == SHD_OK);
    if (shd_player_open(player, tape_read, &input, input.size) == SHD_OK) {
        read_contents(player);
        shd_player_verify(player);
        shd_comfort_def comfort;
        shd_comfort_def_init(&comfort, sizeof comfort);
        if (size & 1) shd_player_set_comfort(player, &comfort);
        if (size & 2) shd_player_set_cameras(player, &(shd_camera){1, 1}, 1);
        shd_shake_def shake;
        shd_shake_def_init(&shake, sizeof shake);
        shake.name = "rifle";
        if (size & 4) shd_player_set_shakes(player, &shake, 1);
        seek_about(player);
    }
    shd_player_destroy(player);
    tape_release(&input);
    return 0;
}
