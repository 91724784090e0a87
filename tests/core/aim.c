/* Aim: tracking, limits, actions and realignment. */
#include "model.h"

static shd_angles aim_now(void) {
    shd_angles aim;
    OK(shd_get_aims(world, &camera, 1, &aim, sizeof aim));
    return aim;
}

static shd_angles aim_after(double seconds) {
    run(seconds);
    return aim_now();
}

/* At a point 10 m away in that direction. */
static shd_aim_def toward(double yaw, double pitch) {
    double flat = 1000 * cos(pitch * RADIANS);
    return aim_def(flat * cos(yaw * RADIANS), flat * sin(yaw * RADIANS),
                   1000 * sin(pitch * RADIANS));
}

static void aim(shd_aim_def def) { OK(shd_aim(world, &camera, 1, &def, 0)); }

#define AIMS(angles, to_yaw, to_pitch)                                                             \
    do {                                                                                           \
        shd_angles aimed = angles;                                                                 \
        NEAR(aimed.yaw, to_yaw, 2e-3);                                                             \
        NEAR(aimed.pitch, to_pitch, 2e-3);                                                         \
    } while (0)

TEST(aim_turns_at_120_degrees_a_second_times_its_speed_with_no_ease) {
    aim(toward(60, 0));
    for (int i = 1; i <= 7; i++) AIMS(aim_after(0.1), fmin(12 * i, 60), 0);
    AT_REST(pose_of(camera));
    shd_aim_def def = toward(60, -30);
    def.speed = 0.5f;
    aim(def);
    AIMS((step(0.25), aim_now()), 60, -15);
    def = toward(-60, 40);
    def.speed = 100;
    aim(def);
    AIMS(aim_after(1e-4), -60, 40);
}

TEST(aim_turns_no_faster_on_a_diagonal) {
    aim(toward(40, 40));
    shd_angles angles = aim_after(0.1);
    NEAR(hypotf(angles.yaw, angles.pitch), 12, 0.2);
}

TEST(aim_stays_inside_its_limits) {
    aim(toward(120, 60));
    AIMS(aim_after(2), 70, 45);
    shd_aim_def def = toward(-100, -60);
    def.yaw_limit = 90;
    def.pitch_limit = 0;
    aim(def);
    AIMS(aim_after(2), -90, 0);
}

TEST(aim_is_about_the_body_and_has_no_dead_zone) {
    shd_aim_def def = toward(0, 0);
    def.point[0] += 1e9;
    aim(def);
    for (int i = 0; i < 50; i++) {
        set_shot(turned(shot_at(1e9, 0, 0), 0, (float)i * 0.01f, 0));
        AIMS(aim_after(0.01), -0.01 * i, 0);
    }
    set_shot(turned(shot_at(1e9, 0, 1000), -10, 0, 0));
    AIMS(aim_after(1), 0, -35);
}

TEST(aim_follows_another_camera_or_its_character_and_holds_when_it_goes) {
    shd_camera target = add_camera();
    shd_shot shot = shot_at(100, 100, 0);
    OK(shd_set_shots(world, &target, 1, &shot, 0));
    shd_aim_def def = toward(0, 0);
    def.at = SHD_AIM_AT_CAMERA;
    def.camera = target;
    aim(def);
    AIMS(aim_after(1), 45, 0);
    shd_character character = {.position = {200, 0, -50}, .flags = SHD_CHARACTER_HAS_POSITION};
    OK(shd_set_characters(world, &target, 1, &character, 0));
    def.offset[2] = 150;
    aim(def);
    AIMS(aim_after(1), 0, atan(0.5) / RADIANS);
    OK(shd_camera_remove(world, target));
    add_camera();
    AIMS(aim_after(1), 0, atan(0.5) / RADIANS);
    REFUSED(SHD_STALE, "", shd_aim(world, &camera, 1, &def, 0));
}

TEST(an_action_starts_and_ends_on_time_and_the_head_stays_where_it_points) {
    shd_aim_def def = toward(60, 0);
    def.delay = 0.25;
    def.duration = 0.3;
    aim(def);
    AIMS((step(0.2), aim_now()), 0, 0);
    AIMS((step(0.2), aim_now()), 18, 0);
    AIMS((step(0.2), aim_now()), 36, 0);
    set_shot(shot_at(0, 5000, 0));
    AIMS(aim_after(1), 36, 0);
    OK(shd_aim(world, &camera, 1, NULL, 0));
    AIMS(aim_after(0.1), 24, 0);
    shd_angles neutral = aim_after(1);
    assert_memory_equal(&neutral, &(shd_angles){0}, sizeof neutral);
}

TEST(a_target_at_the_eye_gives_a_finite_aim) {
    aim(aim_def(0, 0, 0));
    AIMS(aim_after(1), 0, 0);
    aim(aim_def(0, 0, 100));
    AIMS(aim_after(1), 0, 45);
}

TEST(aim_is_outside_the_mixer_and_is_applied_sampled_and_paused) {
    open_world(world_def());
    shd_comfort_def comfort = comfort_def();
    comfort.handheld = comfort.shake = 0;
    comfort.at_once = 1;
    set_comfort(camera, comfort);
    aim(toward(60, 0));
    step(0.4);
    struct vector forward = model_rotate(view_of(camera).rotation, (struct vector){1, 0, 0});
    NEAR(forward.y, sin(48 * RADIANS), 1e-4);
    shd_angles sampled;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = SHD_SECOND / 10;
    def.aims = &sampled;
    def.aim_stride = sizeof sampled;
    OK(shd_sample(world, &camera, 1, &def));
    AIMS(sampled, 12, 0);
    OK(shd_set_time_scale(world, 0));
    AIMS(aim_after(1), 48, 0);
}

static void mark(shd_mark which) { OK(shd_mark_heads(world, &camera, 1, which)); }

/* With a target at a yaw of 40, the yaw of the head that the aim remembers once it has settled. */
static double remembered_with(float yaw, float pitch) {
    OK(shd_set_heads(world, &camera, 1, &(shd_angles){.yaw = yaw, .pitch = pitch}, 0));
    return 40 - aim_after(1).yaw;
}

#define REMEMBERS(head_yaw, expected) NEAR(remembered_with(head_yaw, 0), expected, 2e-3)

TEST(without_a_mark_the_moves_of_the_head_show_through) {
    aim(toward(40, 0));
    REMEMBERS(5, 0);
    REMEMBERS(29, 0);
}

TEST(the_start_of_a_line_realigns_only_after_a_move_of_over_20_degrees) {
    aim(toward(40, 0));
    REMEMBERS(19, 0);
    mark(SHD_MARK_LINE_START);
    REMEMBERS(19, 0);
    REMEMBERS(21, 0);
    mark(SHD_MARK_LINE_START);
    REMEMBERS(21, 21);
    REMEMBERS(-30, 21);
    NEAR(remembered_with(36, 15), 21, 2e-3); /* 15 each way is over 20 in all */
    mark(SHD_MARK_LINE_START);
    AIMS(aim_after(1), 4, -15);
}

TEST(a_pose_change_realigns_after_each_large_move_and_always_at_its_end) {
    aim(toward(40, 0));
    mark(SHD_MARK_POSE_CHANGE_START);
    REMEMBERS(15, 0);
    REMEMBERS(25, 25);
    REMEMBERS(30, 25);
    REMEMBERS(0, 0);
    REMEMBERS(3, 0);
    mark(SHD_MARK_POSE_CHANGE_END);
    REMEMBERS(3, 3);
    REMEMBERS(-50, 3);
}

TEST(realign_at_start_remembers_the_head_as_the_action_starts) {
    shd_aim_def def = toward(40, 0);
    aim(def);
    REMEMBERS(5, 0);
    def.realign_at_start = 1;
    def.delay = 0.1;
    aim(def);
    step(0.05);
    REMEMBERS(8, 8);
    REMEMBERS(12, 8);
}

TEST(realign_continuously_follows_every_move_from_the_first_large_one) {
    shd_aim_def def = toward(40, 0);
    def.realign_continuously = 1;
    aim(def);
    REMEMBERS(10, 0);
    mark(SHD_MARK_LINE_START);
    REMEMBERS(25, 25);
    REMEMBERS(27, 27);
    REMEMBERS(26, 26);
    aim(def);
    REMEMBERS(30, 26); /* a new action waits for a large move of its own */
}

TEST(limits_hold_the_direction_to_the_target_not_the_offset) {
    shd_aim_def def = toward(100, 0);
    def.realign_at_start = 1;
    OK(shd_set_heads(world, &camera, 1, &(shd_angles){.yaw = -30}, 0));
    aim(def);
    AIMS(aim_after(2), 100, 0);
    OK(shd_aim(world, &camera, 1, NULL, 0));
    AIMS(aim_after(2), 0, 0);
}

TEST(a_batch_gives_each_camera_its_own_action) {
    shd_camera cameras[21];
    shd_aim_def defs[21];
    shd_angles aims[21];
    OK(shd_camera_add_many(world, cameras, 21, NULL, 0));
    for (int i = 0; i < 21; i++) defs[i] = toward(i * 6 - 60, 20 - i * 2);
    OK(shd_aim(world, cameras, 21, defs, sizeof defs[0]));
    run(1);
    OK(shd_get_aims(world, cameras, 21, aims, sizeof aims[0]));
    for (int i = 0; i < 21; i++) AIMS(aims[i], i * 6 - 60, 20 - i * 2);
}
