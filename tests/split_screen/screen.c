/* What shapes a shake for one screen: comfort by channel, limits on movement, and zoom. */
#include "player.h"

static void set_channels(shd_camera player, float move, float tilt, float lens, bool at_once) {
    shd_comfort_def comfort = comfort_def();
    comfort.move = move;
    comfort.tilt = tilt;
    comfort.lens = lens;
    comfort.at_once = at_once;
    set_comfort(player, comfort);
}

static void play_every_axis(const char *group, float amount) {
    for (int axis = 0; axis < AXES; axis++) play(add_steady(group, axis, amount));
}

TEST(comfort_scales_each_channel_for_its_own_viewer_and_leaves_the_hash_alone) {
    shd_camera spectator = add_camera();
    OK(shd_watch(world, &spectator, 1, camera, 0));
    play_every_axis("world", 2);
    run(0.1);
    uint64_t hash = state_hash();
    set_channels(camera, 0.5f, 2, 0, true);
    set_channels(spectator, 0, 1, 0.25f, true);
    assert_int_equal(state_hash(), hash);
    SAME_BITS(step(0.01), ((shd_pose){1, 1, 1, 4, 4, 4, 0}));
    SAME_BITS(pose_of(spectator), ((shd_pose){0, 0, 0, 2, 2, 2, 0.5f}));

    shd_comfort_def comfort = comfort_def();
    OK(shd_get_comfort(world, camera, &comfort));
    assert_true(comfort.move == 0.5f && comfort.tilt == 2 && comfort.lens == 0);
    set_channels(camera, 1, 1, 1, false);
    assert_true(largest_jump(2) < 0.02);
    SAME_BITS(pose_of(camera), ((shd_pose){2, 2, 2, 2, 2, 2, 2}));
}

TEST(keeping_a_subject_framed_brings_back_no_channel_that_is_off) {
    open_world(world_def());
    shd_shot shot = shot_at(0, 0, 0);
    shot.subject[0] = 300;
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    set_shot(shot);
    play(add_steady("handheld", RIGHT, 5));
    assert_true(run(0.1).yaw < -0.3);
    set_channels(camera, 1, 0, 1, true);
    SAME_BITS(step(0.01), (shd_pose){.right = 5});
    play(add_steady("handheld", PITCH, 2));
    set_channels(camera, 0, 1, 1, true);
    SAME_BITS(step(0.01), (shd_pose){.pitch = 2});
}

static void set_limit(shd_move_limit_def def) {
    OK(shd_set_move_limits(world, &camera, 1, &def, 0));
}

TEST(a_move_limit_holds_at_once_on_its_own_side_and_spares_what_is_well_inside) {
    play(add_steady("world", FORWARD, -20));
    play(add_steady("world", RIGHT, 20));
    play(add_steady("world", UP, 2));
    play(add_steady("world", YAW, 3));
    run(0.1);
    uint64_t hash = state_hash();
    shd_move_limit_def limit = move_limit_def();
    limit.back = 5;
    limit.forward = limit.left = limit.down = 0;
    limit.up = 4.1f;
    set_limit(limit);
    assert_int_equal(state_hash(), hash);
    for (int frame = 0; frame < 2; frame++) {
        shd_pose pose = pose_of(camera);
        BETWEEN(pose.forward, -5, -4.9);
        SAME_BITS(pose, ((shd_pose){pose.forward, 20, 2, .yaw = 3}));
        BETWEEN(view_of(camera).position[0], -5, -4.9);
        step(0.01);
    }
    BETWEEN(sample(0.115, 0).forward, -5, -4.9);
}

TEST(a_radius_is_in_the_worlds_units_and_keeps_the_direction) {
    shd_world_def def = world_def();
    def.space = SHD_SPACE_UNITY;
    open_plain(def);
    shd_shake shake = add_steady("world", RIGHT, 30);
    play(shake);
    play(add_steady("world", UP, 40));
    shd_move_limit_def limit = move_limit_def();
    limit.radius = 0.1f;
    set_limit(limit);
    shd_pose pose = run(0.1);
    BETWEEN(hypotf(pose.right, pose.up), 9.9, 10);
    NEAR(pose.right / pose.up, 0.75, 1e-6);

    limit.radius = 0;
    set_limit(limit);
    AT_REST(pose_of(camera));
    shd_reason reason;
    const char *text;
    OK(shd_explain(world, camera, shake, &reason, &text));
    assert_int_equal(reason, SHD_REASON_TURNED_DOWN);
    CONTAINS(text, "move limits");
    set_channels(camera, 0, 1, 1, true);
    OK(shd_explain(world, camera, shake, &reason, &text));
    CONTAINS(text, "move, tilt or lens");
}

TEST(lifting_a_limit_eases_and_a_watcher_has_its_own) {
    shd_camera spectator = add_camera();
    OK(shd_watch(world, &spectator, 1, camera, 0));
    play(add_steady("world", UP, 20));
    shd_move_limit_def limit = move_limit_def();
    limit.up = 0;
    set_limit(limit);
    AT_REST(run(0.1));
    EXACTLY(pose_of(spectator).up, 20);
    OK(shd_set_move_limits(world, &camera, 1, NULL, 0));
    AT_REST(pose_of(camera));
    assert_true(largest_jump(0.3) < 0.25);
    EXACTLY(pose_of(camera).up, 20);
}

TEST_ONCE(a_bad_limit_is_refused_for_the_whole_batch) {
    shd_camera both[] = {camera, add_camera()};
    shd_move_limit_def limits[] = {move_limit_def(), move_limit_def()};
    play(add_steady("world", UP, 1));
    limits[0].up = 0;
    limits[1].left = -1;
    REFUSED(SHD_INVALID, "[1].left", shd_set_move_limits(world, both, 2, limits, sizeof *limits));
    EXACTLY(run(0.1).up, 1);
}

/* The share of the half-screen by which the pose's yaw moves the picture. */
static double yaw_on_screen(float fov) {
    shd_shot shot = shot_at(0, 0, 0);
    shot.fov = fov;
    set_shot(shot);
    return tan(step(0.1).yaw * RADIANS) / tan(fov / 2 * RADIANS);
}

static void compensate(float share) {
    shd_group_def group = group_of_world("world");
    group.zoom_compensation = share;
    OK(shd_set_group(world, &group));
    run(0.3);
}

TEST(zoom_compensation_keeps_a_groups_tilt_the_size_that_it_has_at_60_degrees) {
    play_every_axis("world", 1);
    play(add_steady("handheld", PITCH, 1));
    double usual = yaw_on_screen(60);
    double magnified = yaw_on_screen(5);
    NEAR(magnified / usual, 13.2, 0.1);
    compensate(1);
    EXACTLY(yaw_on_screen(60), usual);
    NEAR(yaw_on_screen(100), usual, usual / 100);
    NEAR(yaw_on_screen(5), usual, usual / 100);
    shd_pose pose = pose_of(camera);
    SAME_BITS(pose, ((shd_pose){1, 1, 1, 1 + pose.yaw, pose.yaw, 1, 1}));
    compensate(0.5f);
    NEAR(yaw_on_screen(5), (usual + magnified) / 2, usual / 100);
}

TEST(zoom_compensation_is_smooth_through_a_zoom_and_bounded_in_any_view) {
    play(add_steady("world", YAW, 1));
    compensate(1);
    yaw_on_screen(60);
    yaw_on_screen(20);
    NEAR(sample(0.45, 0).yaw, tan(20 * RADIANS) / tan(30 * RADIANS), 1e-4);
    yaw_on_screen(360);
    NEAR(pose_of(camera).yaw, 3, 1e-3);
    yaw_on_screen(0);
    BETWEEN(pose_of(camera).yaw, 0, 1e-4);
}
