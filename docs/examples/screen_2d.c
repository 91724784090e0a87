/* Screen shake for a 2D game: hits add trauma, and the screen shakes by its square. */
#include <shudder/shudder.h>
#include <stdio.h>

int main(void) {
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    def.space = SHD_SPACE_2D;
    shd_world *world;
    if (shd_world_create(&def, &world) != SHD_OK) return 1;

    /* As the camera's body, the shake always runs. It shows nothing while trauma is 0. */
    shd_camera camera;
    shd_shake shake;
    shd_camera_add(world, NULL, &camera);
    shd_shake_from_library(world, "screen_trauma", &shake);
    shd_set_body(world, &camera, 1, &shake, 1);

    for (int frame = 0; frame < 90; frame++) {
        const float hit = 0.5f;
        if (frame == 5 || frame == 15) shd_add_trauma(world, &camera, 1, &hit, 0);
        shd_step(world, 1.0 / 60);

        /* Add these to the game's own camera when drawing, and never store them in it. */
        shd_pose pose;
        shd_view view;
        shd_camera_pose(world, camera, &pose);
        shd_apply(world, &camera, 1, &view, 0);
        printf("x %6.2f px, y %6.2f px, angle %5.2f degrees, zoom %.3f\n", view.position[0],
               view.position[1], pose.roll, view.zoom);
    }
    shd_world_destroy(world);
    return 0;
}
