/* Sources that have a position: places, volumes and points of interest. */
#include "model.h"

static shd_camera add_camera_at(double x, double y, double z) {
    camera = add_camera();
    set_shot(shot_at(x, y, z));
    return camera;
}

static size_t play_at(shd_shake shake, shd_place_def place) {
    size_t reached;
    OK(shd_play_at(world, shake, &place, NULL, &reached));
    return reached;
}

static void put_character(double x) {
    shd_character character = {.position = {x, 0, 0}, .flags = SHD_CHARACTER_HAS_POSITION};
    OK(shd_set_characters(world, &camera, 1, &character, 0));
}

TEST(a_place_falls_off_from_inner_to_outer_even_10000_km_out) {
    static const float falloffs[] = {1, 2, 0.5f, 0};
    for (size_t f = 0; f < COUNT(falloffs); f++) {
        open_plain(world_def());
        shd_camera cameras[40];
        for (int i = 0; i < 40; i++) cameras[i] = add_camera_at(1e9 + i * 18, i * 24, 0);
        shd_place_def place = place_def(1e9, 200, 1000);
        place.falloff = falloffs[f];
        shd_play_def def = play_def();
        def.strength = 2;
        size_t reached;
        OK(shd_play_at(world, add_steady("world", UP, 1), &place, &def, &reached));
        assert_int_equal(reached, 34);
        step(0.1);
        for (int i = 0; i < 40; i++) {
            double x = fmax((i * 30 - 200) / 800.0, 0);
            NEAR(pose_of(cameras[i]).up, x < 1 ? 2 * pow(1 - x, falloffs[f]) : 0, 1e-4);
            assert_int_equal(shd_is_shaking(world, cameras[i]), x < 1);
        }
    }
}

/* Many places in a row make the library file scattered cameras under cells, and keep them so. */
TEST(many_places_reach_just_the_cameras_near_them_wherever_their_slots_are) {
    enum { CROWD = 3000, SIDE = 10000 };
    static shd_camera cameras[CROWD];
    static shd_shot shots[CROWD];
    shd_shake shake = add_steady("world", UP, 1);
    shd_play_def brief = play_def();
    brief.duration = 0.01;
    OK(shd_camera_add_many(world, cameras, CROWD, NULL, 0));
    for (int frame = 0; frame < 6; frame++) {
        for (int i = 0; i < CROWD; i++)
            shots[i] = shot_at(i * (7919 + frame) % SIDE - 5000, i * 613 % 2000 - 1000, i % 7 * 50);
        for (int i = frame; i < CROWD; i += 400) {
            OK(shd_camera_remove(world, cameras[i]));
            if (frame % 2) step(0);
            cameras[i] = add_camera();
        }
        OK(shd_set_shots(world, cameras, CROWD, shots, sizeof *shots));
        if (frame % 3 == 0) step(1);
        for (int p = 0; p < 60; p++) {
            double x = p * 1733 % SIDE - 5000;
            float radius = p % 10 == 9 ? 2500.25f : p % 10 == 8 ? 90.25f : 400.25f;
            size_t near = fabs(x) < radius; /* The stage's own camera is at the origin. */
            for (const shd_shot *shot = shots; shot < shots + CROWD; shot++)
                near += hypot(hypot(shot->position[0] - x, shot->position[1]), shot->position[2]) <
                        radius;
            shd_place_def place = place_def(x, radius, radius);
            size_t reached;
            OK(shd_play_at(world, shake, &place, &brief, &reached));
            assert_int_equal(reached, near);
        }
        step(1);
    }
}

TEST(a_place_with_no_width_has_a_sharp_edge) {
    shd_shake shake = add_steady("world", UP, 1);
    assert_int_equal(play_at(shake, place_def(101, 100, 100)), 0);
    assert_int_equal(play_at(shake, place_def(99, 100, 100)), 1);
    assert_int_equal(play_at(shake, place_def(99, 100, 0)), 1);
    EXACTLY(step(0.1).up, 2);
}

TEST(a_place_measures_to_the_character_if_that_has_a_position) {
    shd_shake shake = add_steady("world", UP, 1);
    set_character(0, 0, 0, SHD_CHARACTER_GROUNDED);
    set_shot(shot_at(5000, 0, 0));
    assert_int_equal(play_at(shake, place_def(0, 0, 1000)), 0);
    put_character(250);
    assert_int_equal(play_at(shake, place_def(0, 0, 1000)), 1);
    NEAR(step(0.1).up, 0.75, 1e-6);
}

TEST(far_cameras_feel_a_travelling_shake_later) {
    shd_camera near = camera, far = add_camera_at(0, 6800, 0);
    shd_place_def place = place_def(0, 1e4, 1e4);
    place.speed = 34000;
    play_at(add_one_off("blast", layer_def(SHD_KIND_KICK, 1)), place);
    for (int i = 1; i <= 70; i++) {
        step(0.01);
        NEAR(pose_of(near).up, model_default_kick(i * 0.01), 1e-4);
        NEAR(pose_of(far).up, model_default_kick(i * 0.01 - 0.2), 1e-4);
    }
}

TEST(a_directional_place_pushes_away_from_itself) {
    shd_camera centre = camera, beside = add_camera_at(30, -40, 0);
    shd_place_def place = place_def(0, 100, 100);
    place.directional = 1;
    play_at(add_steady("world", FORWARD, 5), place);
    step(0.1);
    NEAR(distance_between(pose_of(beside), (shd_pose){.forward = 3, .right = -4}), 0, 1e-5);
    NEAR(distance_between(pose_of(centre), (shd_pose){.forward = 5}), 0, 1e-5);
}

TEST(tags_choose_whom_places_and_volumes_reach) {
    shd_camera untagged = camera;
    camera = add_camera();
    OK(shd_set_tags(world, &camera, 1, 6));
    shd_place_def place = place_def(0, 10, 10);
    shd_volume_def volume = sphere_def(0, 10, 0);
    place.tags = volume.tags = 12;
    volume.shake = "hum";
    add_lasting("hum", steady_def(YAW, 1));
    assert_int_equal(play_at(add_steady("world", UP, 1), place), 1);
    OK(shd_volume_add(world, &volume, &(shd_volume){0}));
    SAME_BITS(run(2), ((shd_pose){.up = 1, .yaw = 1}));
    AT_REST(pose_of(untagged));
}

TEST(a_driver_can_listen_to_the_distance_to_the_place) {
    shd_driver_def driver = driver_def("distance", 0, 1000);
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    shd_shake shake = add_lasting("far", layer);
    play(shake);
    AT_REST(step(0.1));
    play_at(shake, place_def(300, 1000, 1000));
    NEAR(step(0.1).up, 0.3, 1e-6);
}

TEST(the_distance_to_a_volume_follows_it_as_it_moves) {
    shd_driver_def driver = driver_def("distance", 0, 1000);
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    add_lasting("far", layer);
    shd_volume_def def = sphere_def(300, 1000, 0);
    shd_volume volume;
    def.shake = "far";
    OK(shd_volume_add(world, &def, &volume));
    NEAR(run(1).up, 0.3, 1e-6);
    def.position[0] = 800;
    OK(shd_volume_set(world, volume, &def));
    NEAR(run(1).up, 0.8, 1e-6);
}

static shd_volume add_humming(shd_volume_def def) {
    add_one_off("hum", steady_def(UP, 1));
    def.shake = "hum";
    shd_volume volume;
    OK(shd_volume_add(world, &def, &volume));
    return volume;
}

static float hum_at(double x, double y, double z) {
    set_shot(shot_at(x, y, z));
    return run(2).up;
}

TEST(a_sphere_is_full_inside_and_blends_out_in_a_straight_line) {
    shd_volume_def sphere = sphere_def(1e9, 100, 200);
    sphere.strength = 2;
    add_humming(sphere);
    EXACTLY(hum_at(1e9, 0, 99), 2);
    NEAR(hum_at(1e9 + 90, 120, 0), 1.5, 1e-5);
    EXACTLY(hum_at(1e9, -301, 0), 0);
    assert_false(shd_is_shaking(world, camera));
    put_character(1e9);
    EXACTLY(run(2).up, 2);
}

TEST(a_box_may_be_turned_and_blends_from_its_faces_and_corners) {
    shd_volume_def box = sphere_def(0, 0, 100);
    box.shape = SHD_SHAPE_BOX;
    box.half_size[0] = 500;
    box.half_size[1] = box.half_size[2] = 50;
    OK(shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, 45, 0, box.rotation));
    add_humming(box);
    EXACTLY(hum_at(300, 300, 49), 1);
    EXACTLY(hum_at(300, -300, 0), 0);
    NEAR(hum_at(0, 0, -75), 0.75, 1e-5);
    NEAR(hum_at(530 * sqrt(0.5), 530 * sqrt(0.5), 90), 0.5, 1e-4);
}

TEST(a_volume_can_move_and_go_without_a_pop) {
    step(0.1);
    shd_volume volume = add_humming(sphere_def(1000, 100, 0));
    AT_REST(run(0.5));
    shd_volume_def moved = sphere_def(0, 100, 0);
    moved.shake = "hum";
    OK(shd_volume_set(world, volume, &moved));
    assert_true(largest_jump(1.5) < 0.05);
    EXACTLY(pose_of(camera).up, 1);
    OK(shd_volume_remove(world, volume));
    assert_true(largest_jump(1.5) < 0.05);
    AT_REST(pose_of(camera));
    REFUSED(SHD_STALE, "", shd_volume_remove(world, volume));
    add_humming(moved);
    REFUSED(SHD_STALE, "", shd_volume_set(world, volume, &moved));
}

TEST(volumes_scale_groups_by_their_weight_and_multiply) {
    play(add_steady("handheld", YAW, 1));
    play(add_steady("body", UP, 1));
    shd_volume_def def = sphere_def(0, 100, 100);
    def.scales = &(shd_group_scale){"Handheld", 0.5f};
    def.scale_count = 1;
    OK(shd_volume_add(world, &def, &(shd_volume){0}));
    def.position[0] = 150;
    OK(shd_volume_add(world, &def, &(shd_volume){0}));
    OK(shd_push_scale(world, &camera, 1, "handheld", "test", 2));
    SAME_BITS(run(2), ((shd_pose){.up = 1, .yaw = 2 * 0.5f * 0.75f}));
    EXACTLY(read_group(HANDHELD).scale, 0.75);
    set_shot(shot_at(-1000, 0, 0));
    EXACTLY(run(2).yaw, 2);
}

TEST(a_volume_sends_events_as_a_camera_crosses_its_shape) {
    shd_volume_def def = sphere_def(1000, 100, 500);
    def.on_enter = "in";
    def.on_exit = "out";
    OK(shd_volume_add(world, &def, &(shd_volume){0}));
    static const struct {
        double x;
        const char *event;
    } path[] = {{0, NULL}, {800, NULL}, {950, "in"}, {1050, NULL}, {1200, "out"}, {5000, NULL}};
    for (size_t i = 0; i < COUNT(path); i++) {
        put_character(path[i].x);
        step(0.1);
        shd_fired_event event = {0};
        size_t count;
        OK(shd_get_events(world, &camera, 1, &event, 1, &count));
        assert_int_equal(count, path[i].event != NULL);
        assert_int_equal(event.name, shd_name_id(path[i].event));
    }
}

TEST(a_point_of_interest_runs_suppresses_and_aims_until_it_lets_go) {
    play(add_steady("handheld", YAW, 1));
    play(add_steady("body", ROLL, 1));
    add_one_off("awe", steady_def(UP, 1));
    step(0.1);
    shd_interest_def def;
    shd_interest_def_init(&def, sizeof def);
    def.position[0] = def.position[1] = 500;
    def.shake = "awe";
    def.strength = 2;
    def.suppresses = (const char *const[]){"handheld"};
    def.suppress_count = 1;
    OK(shd_set_interest(world, &camera, 1, &def));
    assert_true(largest_jump(1.5) < 0.1);
    SAME_BITS(pose_of(camera), ((shd_pose){.up = 2, .roll = 1}));
    shd_angles aim;
    OK(shd_get_aims(world, &camera, 1, &aim, sizeof aim));
    NEAR(aim.yaw, 45, 1e-3);

    def.position[1] = -500;
    OK(shd_set_interest(world, &camera, 1, &def));
    EXACTLY(largest_jump(1), 0);
    OK(shd_get_aims(world, &camera, 1, &aim, sizeof aim));
    NEAR(aim.yaw, -45, 1e-3);

    OK(shd_set_interest(world, &camera, 1, NULL));
    assert_true(largest_jump(1.5) < 0.1);
    SAME_BITS(pose_of(camera), ((shd_pose){.yaw = 1, .roll = 1}));
    def.aims = 0;
    OK(shd_set_interest(world, &camera, 1, &def));
    run(1);
    OK(shd_get_aims(world, &camera, 1, &aim, sizeof aim));
    EXACTLY(aim.yaw, 0);
}
