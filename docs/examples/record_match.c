/* A game that records itself to match.shudder, for docs/rendering.md. Ada runs up a street and
 * zooms in, a grenade goes off beside her at 4 s, and she respawns at 5 s. Bo stands by. */
#include <shudder/shudder.h>
#include <stdio.h>

enum { HZ = 60, GRENADE = 4 * HZ, RESPAWN = 5 * HZ, END = 6 * HZ };

static shd_bool append(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

static shd_status play_frame(shd_world *world, const shd_camera cameras[2], int frame) {
    shd_shot shots[2] = {{.position = {0, 1.7, 3.0 * frame / HZ}, .fov = 70 - 6.f * frame / HZ},
                         {.position = {6, 1.7, 14}, .fov = 60}};
    if (frame >= RESPAWN) shots[0].position[0] = -4;
    if (frame == RESPAWN) shots[0].flags = SHD_SHOT_CUT;
    for (int i = 0; i < 2; i++)
        shd_rotation_from_angles(SHD_SPACE_UNITY, 0, -90.f * i, 0, shots[i].rotation);
    shd_status status = shd_set_shots(world, cameras, 2, shots, sizeof *shots);
    if (!status && frame == GRENADE) {
        shd_place_def place;
        shd_place_def_init(&place, sizeof place);
        place.position[0] = 2;
        place.position[2] = 13;
        place.inner = 4;
        place.outer = 20;
        status =
            shd_play_at(world, (shd_shake){shd_name_id("world_explosion")}, &place, NULL, NULL);
    }
    return status ? status : shd_step(world, 1.0 / HZ);
}

int main(void) {
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    def.space = SHD_SPACE_UNITY;
    shd_world *world;
    shd_camera cameras[2];
    shd_recorder *recorder;
    FILE *file = fopen("match.shudder", "wb");
    if (!file || shd_world_create(&def, &world) ||
        shd_shake_from_library(world, "world_explosion", NULL) ||
        shd_camera_add_many(world, cameras, 2, NULL, 0) ||
        shd_recorder_create(world, NULL, append, file, &recorder))
        return 1;
    shd_recorder_name_camera(recorder, cameras[0], "ada");
    shd_recorder_name_camera(recorder, cameras[1], "bo");
    shd_recorder_add_note(recorder, "map", "dunes", 5);

    shd_status status = SHD_OK;
    for (int frame = 0; frame < END && !status; frame++) status = play_frame(world, cameras, frame);
    if (status) puts(shd_world_error(world));
    if (shd_recorder_finish(recorder)) {
        puts(shd_recorder_error(recorder));
        status = SHD_IO;
    }
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);
    return fclose(file) != 0 || status != SHD_OK;
}
