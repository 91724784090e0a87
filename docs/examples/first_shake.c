/* One camera fires one rifle shot. This is C99, and C++ too. */
#include <shudder/shudder.h>
#include <stdio.h>

int main(void) {
    shd_world *world;
    shd_shake rifle;
    shd_camera camera;
    shd_pose pose;

    if (shd_world_create(NULL, &world) != SHD_OK) return 1; /* NULL: the defaults */
    shd_shake_from_library(world, "weapon_rifle", &rifle);
    shd_camera_add(world, NULL, &camera);

    shd_play(world, camera, rifle, NULL, NULL);
    while (shd_is_shaking(world, camera)) {
        shd_step(world, 1.0 / 60);
        shd_camera_pose(world, camera, &pose);
        printf("pitch %6.3f degrees, forward %6.3f cm\n", pose.pitch, pose.forward);
    }
    shd_world_destroy(world);
    return 0;
}
