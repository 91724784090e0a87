/* Spaces, and applying a pose to a shot. */
#include "model.h"

/* A camera's axes before any rotation and when level, and the world's units in a cm. */
static const struct space {
    struct frame own, level;
    double unit;
} spaces[] = {
    [SHD_SPACE_UNREAL] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1},
    [SHD_SPACE_UNITY] = {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                         {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                         0.01},
    [SHD_SPACE_GLTF] = {{{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
                        {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
                        0.01},
    [SHD_SPACE_BLENDER] = {{{0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
                           {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                           0.01},
};

static const struct space *open_space(shd_space space) {
    shd_world_def def = world_def();
    def.space = space;
    open_plain(def);
    return space < COUNT(spaces) ? &spaces[space] : NULL;
}

static void check_vector(struct vector value, struct vector expected, double tolerance) {
    NEAR(value.x, expected.x, tolerance);
    NEAR(value.y, expected.y, tolerance);
    NEAR(value.z, expected.z, tolerance);
}

static void check_rotation(const struct space *space, const float rotation[4], struct frame frame) {
    check_vector(model_rotate(rotation, space->own.forward), frame.forward, 1e-5);
    check_vector(model_rotate(rotation, space->own.right), frame.right, 1e-5);
    check_vector(model_rotate(rotation, space->own.up), frame.up, 1e-5);
}

static struct vector position_of(shd_view view) {
    return (struct vector){view.position[0], view.position[1], view.position[2]};
}

static void play_pose(shd_pose pose) {
    for (int axis = 0; axis < AXES; axis++) play(add_steady("world", axis, axis_of(pose, axis)));
}

TEST(rotations_from_angles_are_signed_as_a_pose_in_every_space) {
    for (shd_space s = 0; s < COUNT(spaces); s++) {
        const struct space *space = open_space(s);
        step(0);
        check_rotation(space, view_of(camera).rotation, space->level);
        for (int i = -5; i <= 5; i++) {
            float pitch = (float)i * 17, yaw = (float)i * -83, roll = (float)(i * i) * 11;
            check_rotation(space, turned(shot_at(0, 0, 0), pitch, yaw, roll).rotation,
                           model_turn(space->level, pitch, yaw, roll));
        }
    }
}

TEST(apply_moves_along_the_shot_then_turns_in_every_space_even_10000_km_out) {
    for (uint32_t i = 0; i < 2 * COUNT(spaces); i++) {
        const struct space *space = open_space(i / 2);
        double far = i % 2 ? 1e9 * space->unit : 0;
        struct vector at = {far + 1, -far + 2, far + 3};
        set_shot(turned(shot_at(at.x, at.y, at.z), 25, -130, 10));
        play_pose((shd_pose){0.01f, -7, 3, 12, 20, -33, 5});
        step(0.1);
        shd_view view = view_of(camera);
        struct frame shot = model_turn(space->level, 25, -130, 10);
        at = plus(plus(at, 0.01 * space->unit, shot.forward), -7 * space->unit, shot.right);
        check_vector(position_of(view), plus(at, 3 * space->unit, shot.up), 2e-5 * space->unit);
        check_rotation(space, view.rotation, model_turn(shot, 12, 20, -33));
        EXACTLY(view.fov, 65);
        EXACTLY(view.zoom, 1);
    }
}

TEST(at_rest_the_view_is_the_shot_and_apply_never_adds_up) {
    shd_shot shot = turned(shot_at(1e9 + 0.1, -5, 1.0 / 3), 10, 20, 30);
    set_shot(shot);
    shd_playback hit = play(add_one_off("hit", full_layer_def(SHD_KIND_KICK)));
    while (shd_is_playing(world, hit)) {
        step(0.01);
        view_of(camera);
    }
    shd_view view = view_of(camera);
    for (int i = 0; i < 3; i++) EXACTLY(view.position[i], shot.position[i]);
    for (int i = 0; i < 4; i++) NEAR(view.rotation[i], shot.rotation[i], 2e-7);
}

TEST(with_level_horizon_yaw_is_about_the_up_of_the_world) {
    for (shd_space s = 0; s < COUNT(spaces); s++) {
        const struct space *space = open_space(s);
        shd_comfort_def comfort = comfort_def();
        comfort.level_horizon = comfort.at_once = 1;
        set_comfort(camera, comfort);
        set_shot(turned(shot_at(0, 0, 0), -50, 40, 0));
        play_pose((shd_pose){.pitch = 5, .yaw = 20, .roll = 9});
        step(0.1);
        check_rotation(space, view_of(camera).rotation, model_turn(space->level, -45, 60, 0));
    }
}

TEST(a_rotation_need_not_have_length_one) {
    shd_shot shot = turned(shot_at(0, 0, 0), 0, 90, 0);
    for (int i = 0; i < 4; i++) shot.rotation[i] *= 1.7f;
    set_shot(shot);
    play_pose((shd_pose){.forward = 10});
    step(0.1);
    check_vector(position_of(view_of(camera)), (struct vector){0, 10, 0}, 1e-5);
    check_rotation(spaces, view_of(camera).rotation, model_turn(spaces->level, 0, 90, 0));
}

TEST(the_field_of_view_is_held_to_its_range) {
    play_pose((shd_pose){.lens = -100});
    step(0.1);
    BETWEEN(view_of(camera).fov, 15, 16);
}

TEST(in_2d_a_pose_is_an_offset_an_angle_and_a_zoom) {
    open_space(SHD_SPACE_2D);
    set_shot(shot_at(100, 200, 0));
    play_pose((shd_pose){.forward = 9, .right = 3, .up = 4, .pitch = 9, .yaw = 9, 30, 15});
    step(0.1);
    shd_view view = view_of(camera);
    check_vector(position_of(view), (struct vector){103, 196, 0}, 1e-5);
    /* The right side goes down the screen, toward +Y. */
    check_vector(model_rotate(view.rotation, (struct vector){1, 0, 0}),
                 (struct vector){cos(30 * RADIANS), 0.5, 0}, 1e-5);
    NEAR(view.zoom, sqrt(0.5), 1e-6);
    EXACTLY(view.fov, 60);
}

TEST(signals_are_in_cm_along_the_camera_in_every_space) {
    for (shd_space s = 0; s < COUNT(spaces); s++) {
        const struct space *space = open_space(s);
        struct frame frame = model_turn(space->level, 0, 70, 0);
        struct vector v = plus((struct vector){0, 0, 0}, 300 * space->unit, frame.forward);
        v = plus(plus(v, -100 * space->unit, frame.right), 50 * space->unit, frame.up);
        shd_character character = {.velocity = {(float)v.x, (float)v.y, (float)v.z}};
        OK(shd_set_characters(world, &camera, 1, &character, 0));
        for (int i = 0; i < 3; i++) {
            set_shot(turned(shot_at(v.x * i / 10, v.y * i / 10, v.z * i / 10), 0, 70, 0));
            step(0.1);
        }
        NEAR(signal_now("camera.forward_speed"), 300, 0.01);
        NEAR(signal_now("camera.right_speed"), -100, 0.01);
        NEAR(signal_now("camera.up_speed"), 50, 0.01);
        NEAR(signal_now("character.forward_speed"), 300, 0.01);
        NEAR(signal_now("character.right_speed"), -100, 0.01);
        NEAR(signal_now("character.rising_speed"), 50, 0.01);
    }
}

TEST(directions_places_volumes_and_aim_use_the_axes_and_units_of_the_space) {
    for (shd_space s = 0; s < COUNT(spaces); s++) {
        const struct space *space = open_space(s);
        struct frame toward = model_turn(space->level, 20, 30, 0);
        struct vector at = plus((struct vector){0, 0, 0}, 500 * space->unit, toward.forward);
        float reach = (float)(1000 * space->unit);

        shd_place_def place = place_def(at.x, 0, reach);
        place.position[1] = at.y;
        place.position[2] = at.z;
        place.directional = 1;
        OK(shd_play_at(world, add_steady("world", FORWARD, 2), &place, NULL, NULL));
        shd_volume_def volume = sphere_def(at.x, reach / 4, reach);
        volume.position[1] = at.y;
        volume.position[2] = at.z;
        volume.shake = "zoom";
        add_lasting("zoom", steady_def(LENS, 1));
        OK(shd_volume_add(world, &volume, &(shd_volume){0}));
        shd_aim_def aim = aim_def(at.x, at.y, at.z);
        OK(shd_aim(world, &camera, 1, &aim, 0));

        shd_pose pose = run(2);
        check_vector(position_of(view_of(camera)),
                     plus((struct vector){0, 0, 0}, -space->unit, toward.forward),
                     1e-4 * space->unit);
        NEAR(pose.lens, 0.75, 1e-5);
        check_rotation(space, view_of(camera).rotation, toward);
    }
}
