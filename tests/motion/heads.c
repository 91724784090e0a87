/* Aim while the body turns, cuts and animates, and what follows the aimed view. */
#include "frames.h"

static shd_angles aim_now(void) {
    shd_angles aim;
    OK(shd_get_aims(world, &camera, 1, &aim, 0));
    return aim;
}

static void aim(shd_aim_def def) { OK(shd_aim(world, &camera, 1, &def, 0)); }

static shd_aim_def toward(double yaw, double pitch) {
    double level = 1000 * cos(pitch * RADIANS);
    return aim_def(level * cos(yaw * RADIANS), level * sin(yaw * RADIANS),
                   1000 * sin(pitch * RADIANS));
}

static void set_head(float yaw) {
    OK(shd_set_heads(world, &camera, 1, &(shd_angles){.yaw = yaw}, 0));
}

static double degrees_off(const double point[3]) {
    struct vector at = in_view(point);
    return atan2(hypot(at.y, at.z), at.x) / RADIANS;
}

TEST(a_direction_stays_put_in_the_world_while_the_camera_aims) {
    shd_play_def along_x = play_def();
    along_x.direction[0] = 1;
    play_with(add_steady("world", FORWARD, 10), along_x);
    aim(toward(60, -30));
    for (int i = 0; i < 10; i++) {
        step(0.1);
        shd_view view = view_of(camera);
        NEAR(view.position[0], 10, 1e-3);
        NEAR(hypot(view.position[1], view.position[2]), 0, 1e-3);
    }
}

TEST(keep_framed_follows_the_aimed_view) {
    shd_group_def group = shd_get_mixer(world)->groups[HANDHELD];
    group.keep_framed = 1;
    OK(shd_set_group(world, &group));
    shd_aim_def def = toward(110, 20);
    def.yaw_limit = 120;
    shd_shot shot = shot_at(0, 0, 0);
    memcpy(shot.subject, def.point, sizeof shot.subject);
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    set_shot(shot);
    aim(def);
    run(1.5);
    play(from_library("handheld_shoulder"));
    for (int i = 0; i < 50; i++) {
        assert_false(same_bits(step(0.2), (shd_pose){0}));
        NEAR(degrees_off(def.point), 0, 0.005);
    }
}

TEST(a_head_stays_on_its_target_as_the_body_turns_and_moves) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        shd_aim_def def = toward(10, 10);
        open_plain(world_def());
        aim(def);
        run(0.5);
        for (int i = 0; i < rate; i++) {
            double swing = sin(15.0 * i / rate);
            if (i % 2) aim(def); /* as a host does that gives it at every frame */
            set_shot(
                turned(shot_at(0, 300 * swing, 0), (float)(20 * swing), (float)(35 * swing), 0));
            step(1.0 / rate);
            NEAR(degrees_off(def.point), 0, 0.005);
        }
    }
}

TEST(a_head_that_has_found_its_target_still_turns_to_a_new_one_at_its_speed) {
    aim(toward(-30, 0));
    run(1);
    aim(toward(30, 0));
    NEAR((step(0.1), aim_now().yaw), -18, 1e-3);
}

TEST(a_head_is_on_its_target_all_through_the_step_of_a_cut) {
    aim(toward(-30, 0));
    run(1);
    shd_shot shot = turned(shot_at(4000, 0, 0), 0, 170, 0);
    shot.flags = SHD_SHOT_CUT;
    set_shot(shot);
    aim(aim_def(3000, -1000, 0));
    step(0.01);
    shd_angles sampled;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = world_info().time - world_info().last_step;
    def.aims = &sampled;
    OK(shd_sample(world, &camera, 1, &def));
    NEAR(sampled.yaw, 55, 1e-3);
    NEAR(aim_now().yaw, 55, 1e-3);
}

TEST(continuous_realignment_cancels_an_animation_of_any_speed) {
    shd_aim_def def = toward(20, 0);
    def.realign_continuously = 1;
    aim(def);
    run(1);
    for (int i = 0; i < 100; i++) {
        float yaw = (float)(40 * cos(i * 0.3));
        set_head(yaw);
        step(1.0 / 60);
        NEAR(aim_now().yaw + yaw, 20, 1e-3);
    }
}

TEST(the_limits_count_the_animated_head) {
    aim(toward(60, 0));
    run(1);
    for (int i = 0; i < 100; i++) {
        float yaw = (float)(18 * sin(i * 0.3));
        set_head(yaw);
        step(1.0 / 60);
        NEAR(aim_now().yaw + yaw, fmin(60 + yaw, 70), 1e-3);
    }
}

/* The yaw that a head travels in 10 s, once it has turned to a target that circles a point. */
static double travel_about(double x, double z, double radius) {
    double travel = 0;
    float last = 0;
    open_plain(world_def());
    for (int i = -60; i < 600; i++) {
        aim(aim_def(x + radius * cos(i / 30.0), radius * sin(i / 30.0), z));
        step(1.0 / 60);
        if (i >= 0) travel += fabsf(aim_now().yaw - last);
        last = aim_now().yaw;
    }
    return travel;
}

TEST(a_head_does_not_thrash_with_its_target_behind_overhead_or_underfoot) {
    for (int radius = 2; radius <= 200; radius *= 10) {
        EXACTLY(travel_about(-1000, 0, radius), 0);
        EXACTLY(travel_about(0, 1000, radius), 0);
        EXACTLY(travel_about(0, -1000, radius), 0);
    }
}

TEST(a_head_changes_sides_at_its_speed_as_the_body_spins) {
    aim(toward(0, 0));
    float last = 0;
    for (int yaw = 0; yaw <= 360; yaw++) {
        set_shot(turned(shot_at(0, 0, 0), 0, (float)yaw, 0));
        step(1.0 / 60);
        NEAR(aim_now().yaw, last, 2.001);
        last = aim_now().yaw;
        if (yaw == 205) NEAR(last, -70, 1e-3);
        if (yaw == 285) NEAR(last, 70, 1e-3);
    }
    NEAR(last, 0, 1e-3);
}

TEST(an_aim_at_a_character_looks_at_its_head_along_its_up) {
    shd_camera target = add_camera();
    shd_character character = {{1000, 0, -100}, .flags = SHD_CHARACTER_HAS_POSITION};
    shd_shot shot = shot_at(1000, 300, 0);
    shd_aim_def def = aim_def(0, 0, 0);
    def.at = SHD_AIM_AT_CAMERA;
    def.camera = target;
    aim(def);
    OK(shd_set_shots(world, &target, 1, &shot, 0));
    OK(shd_set_head_heights(world, &target, 1, &(float){170}, 0));
    run(1);
    NEAR(degrees_off(shot.position), 0, 0.005);
    OK(shd_set_characters(world, &target, 1, &character, 0));
    run(1);
    NEAR(degrees_off((double[]){1000, 0, 70}), 0, 0.005);
    OK(shd_set_grounds(world, &target, 1, &(shd_ground){.up = {0, -2, 0}}, 0));
    run(1);
    NEAR(degrees_off((double[]){1000, -170, -100}), 0, 0.005);
    REFUSED(SHD_INVALID, "head heights[0]",
            shd_set_head_heights(world, &target, 1, &(float){NAN}, 0));
}

static shd_aim_def after(double delay, shd_aim_def def) {
    def.delay = delay;
    return def;
}

TEST(the_running_aim_goes_on_until_a_delayed_one_starts_at_any_step_length) {
    static const int steps[] = {1, 2, 3, 5, 30, 120};
    for (size_t s = 0; s < COUNT(steps); s++) {
        open_plain(world_def());
        aim(toward(60, 0));
        aim(after(0.4, toward(-60, 0)));
        for (int i = 1; i <= steps[s]; i++) {
            float before = aim_now().yaw;
            double time = 0.5 * i / steps[s];
            step(0.5 / steps[s]);
            NEAR(aim_now().yaw, 48 - 120 * fabs(time - 0.4), 1e-3);

            shd_angles sampled;
            shd_sample_def def;
            shd_sample_def_init(&def, sizeof def);
            def.time = world_info().time - world_info().last_step;
            def.aims = &sampled;
            OK(shd_sample(world, &camera, 1, &def));
            EXACTLY(sampled.yaw, before);
        }
    }
}

TEST(a_head_stays_on_its_target_while_a_delayed_aim_waits) {
    shd_aim_def def = toward(10, 10);
    aim(def);
    run(0.5);
    aim(after(1, toward(-40, 0)));
    for (int i = 0; i < 59; i++) {
        set_shot(turned(shot_at(0, 0, 0), 0, (float)(40 * sin(i / 5.0)), 0));
        step(1.0 / 60);
        NEAR(degrees_off(def.point), 0, 0.005);
    }
}

TEST(a_delayed_aim_is_in_a_snapshot_and_the_next_aim_replaces_it) {
    static char snapshot[1 << 14];
    size_t size;
    aim(toward(20, 0));
    aim(after(1, toward(-40, 0)));
    OK(shd_snapshot_save(world, snapshot, sizeof snapshot, &size));
    aim(after(0.5, toward(30, 0)));
    NEAR((run(2), aim_now().yaw), 30, 1e-3);
    OK(shd_snapshot_restore(world, snapshot, size, 0));
    aim(toward(10, 0));
    NEAR((run(2), aim_now().yaw), 10, 1e-3);
    OK(shd_snapshot_restore(world, snapshot, size, 0));
    NEAR((run(2), aim_now().yaw), -40, 1e-3);
}

TEST(a_delayed_aim_has_as_long_to_wait_on_another_clock) {
    shd_clock_def slow;
    shd_clock_def_init(&slow, sizeof slow);
    slow.name = "slow";
    slow.time_scale = 0.25;
    OK(shd_clock_add(world, &slow));
    add_camera();
    run(2);
    aim(toward(60, 0));
    aim(after(0.4, toward(-60, 0)));
    OK(shd_set_clock(world, &camera, 1, "slow"));
    NEAR((run(2), aim_now().yaw), 36, 1e-3);
}
