/* Composing a shot and a pose with no world. */
#include "frames.h"

static shd_compose_def compose_def(void) {
    shd_compose_def def;
    shd_compose_def_init(&def, sizeof def);
    return def;
}

TEST(composing_gives_the_bits_of_applying) {
    uint32_t random = 1;
    for (uint32_t round = 0; round < 40; round++) {
        shd_world_def of_world = world_def();
        shd_compose_def def = compose_def();
        shd_comfort_def comfort = comfort_def();
        shd_ground ground = {.up = {0}};
        shd_shot shot = shot_at(1e7 * next_random(&random), -3, 0.25);
        of_world.space = round % 5;
        open_plain(of_world);
        play_layer(full_layer_def(SHD_KIND_NOISE));
        for (size_t k = 0; k < 4; k++) shot.rotation[k] = (float)(0.3 + 0.6 * next_random(&random));
        shot.fov = (float)(170 * next_random(&random));
        set_shot(shot);
        comfort.at_once = 1;
        comfort.level_horizon = def.level_horizon = round & 1;
        set_comfort(camera, comfort);
        for (size_t k = 0; k < 3 && round & 2; k++)
            ground.up[k] = def.up[k] = (float)(next_random(&random) - 0.5);
        if (round & 2) OK(shd_set_grounds(world, &camera, 1, &ground, 0));
        shd_aim_def aim = aim_def(900, 400, -200);
        if (round & 4) OK(shd_aim(world, &camera, 1, &aim, 0));
        shd_pose pose = step(0.37);
        OK(shd_get_aims(world, &camera, 1, &def.aim, 0));

        shd_view applied = view_of(camera);
        shd_view composed;
        OK(shd_compose(of_world.space, &shot, &pose, round % 8 ? &def : NULL, &composed));
        assert_memory_equal(&composed, &applied, sizeof applied);
    }
}

TEST_ONCE(a_view_takes_the_look_and_the_field_of_view_that_it_is_given) {
    shd_shot shot = turned(shot_at(100, 0, 0), 0, 90, 0);
    shd_view view;
    shot.fov = 103;
    OK(shd_compose(SHD_SPACE_UNREAL, &shot, &(shd_pose){.forward = 5, .lens = 2}, NULL, &view));
    NEAR(view.position[0], 100, 1e-5);
    NEAR(view.position[1], 5, 1e-5);
    EXACTLY(view.fov, 105);
}

TEST_ONCE(composing_refuses_what_is_missing_or_out_of_range) {
    const shd_shot shot = shot_at(0, 0, 0);
    const shd_pose rest = {0};
    shd_compose_def def = compose_def();
    shd_view view;
    def.aim.yaw = NAN;
    const shd_status statuses[] = {
        shd_compose(SHD_SPACE_2D + 1, &shot, &rest, NULL, &view),
        shd_compose(SHD_SPACE_UNREAL, NULL, &rest, NULL, &view),
        shd_compose(SHD_SPACE_UNREAL, &shot, NULL, NULL, &view),
        shd_compose(SHD_SPACE_UNREAL, &shot, &rest, NULL, NULL),
        shd_compose(SHD_SPACE_UNREAL, &(shd_shot){.fov = 60}, &rest, NULL, &view),
        shd_compose(SHD_SPACE_UNREAL, &shot, &(shd_pose){.lens = NAN}, NULL, &view),
        shd_compose(SHD_SPACE_UNREAL, &shot, &rest, &def, &view),
        shd_compose(SHD_SPACE_UNREAL, &shot, &rest, &(shd_compose_def){0}, &view)};
    for (size_t i = 0; i < COUNT(statuses); i++) assert_int_equal(statuses[i], SHD_INVALID);
}
