/* Plays: how long they last, their options, stopping, copy rules and replacing a shake. */
#include "model.h"

static shd_shake_info info_of(shd_shake shake) {
    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    OK(shd_shake_get_info(world, shake, &info));
    return info;
}

static shd_play_def at_strength(float strength) {
    shd_play_def def = play_def();
    def.strength = strength;
    return def;
}

static shd_play_def delayed(double delay) {
    shd_play_def def = play_def();
    def.delay = delay;
    return def;
}

TEST_ONCE(plays_and_duration_follow_from_the_layers) {
    shd_layer_def layers[] = {layer_def(SHD_KIND_KICK, 1), layer_def(SHD_KIND_SETTLE, 1),
                              layer_def(SHD_KIND_NOISE, 1), layer_def(SHD_KIND_KICK, 1)};
    layers[1].delay = 0.25;
    layers[3].when = SHD_WHEN_REPEAT;
    layers[3].every = 1;
    static const double durations[] = {0.4, 0.55, 1};
    for (uint32_t count = 1; count <= 3; count++) {
        shd_shake_info info = info_of(add_shake(shake_def("shake", layers, count)));
        assert_int_equal(info.plays, SHD_PLAYS_ONCE);
        NEAR(info.duration, durations[count - 1], 1e-6);
    }
    layers[0].move.speed = 0.1f;
    NEAR(info_of(add_shake(shake_def("shake", layers, 3))).duration, 4, 1e-5);
    shd_shake_info info = info_of(add_shake(shake_def("shake", layers, 4)));
    assert_int_equal(info.plays, SHD_PLAYS_UNTIL_STOPPED);
    assert_string_equal(info.def->name, "shake");
    assert_true(info.def->layers != layers);
}

TEST(a_handle_goes_stale_when_its_play_ends) {
    shd_shake shake = add_one_off("hit", layer_def(SHD_KIND_KICK, 1));
    assert_false(shd_is_shaking(world, camera));
    shd_playback first = play(shake);
    run(0.39);
    assert_true(shd_is_playing(world, first) && shd_is_shaking(world, camera));
    run(0.02);
    assert_false(shd_is_playing(world, first) || shd_is_shaking(world, camera));
    play(shake);
    assert_false(shd_is_playing(world, first));
    REFUSED(SHD_STALE, "", shd_stop(world, first, 0));
    REFUSED(SHD_STALE, "", shd_set_strength(world, first, 1));
}

TEST(the_caller_may_override_plays_and_duration) {
    shd_play_def def = play_def();
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play_with(add_one_off("brief", steady_def(UP, 1)), def);
    def = play_def();
    def.duration = 3;
    play_with(add_lasting("lasting", steady_def(YAW, 1)), def);
    NEAR(step(2.9).yaw, smoothstep(0.4), 1e-5);
    SAME_BITS(step(0.1), (shd_pose){.up = 1});
    EXACTLY(step(1000).up, 1);
}

TEST(strength_multiplies_and_eases_to_a_change) {
    shd_shake shake = add_steady("world", UP, 1);
    shd_playback playback = play_with(shake, at_strength(3));
    EXACTLY(step(0.1).up, 3);
    OK(shd_set_strength(world, playback, 1));
    for (int i = 1; i <= 5; i++) NEAR(step(0.02).up, model_ease(3, 1, 20, i * 0.02), 1e-5);
    EXACTLY(run(0.5).up, 1);
    play(shake);
    play(add_steady("world", YAW, 1));
    OK(shd_set_shake_strength(world, &camera, 1, shake, 4));
    SAME_BITS(run(1), ((shd_pose){.up = 8, .yaw = 1}));
    OK(shd_set_shake_strength(world, &camera, 1, (shd_shake){0}, 0));
    AT_REST(run(1));
    assert_true(shd_is_playing(world, playback));
}

TEST(a_delay_starts_a_play_later_or_long_ago) {
    shd_shake shake = add_one_off("hit", layer_def(SHD_KIND_KICK, 1));
    shd_playback waiting = play_with(shake, delayed(0.255));
    AT_REST(run(0.25));
    assert_true(shd_is_playing(world, waiting));
    NEAR(step(0.05).up, model_default_kick(0.045), 1e-4);
    run(1);
    play_with(shake, delayed(-0.1));
    NEAR(step(0.02).up, model_default_kick(0.12), 1e-4);
    run(1);
    play_with(shake, delayed(-5));
    AT_REST(step(0.01));
    assert_false(shd_is_shaking(world, camera));
}

TEST(a_late_message_shows_what_one_that_came_on_time_would) {
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_KICK)};
    layers[1].when = SHD_WHEN_REPEAT;
    layers[1].every = 0.1;
    layers[1].variation.strength = 0.5f;
    play(add_shake(shake_def("blast", layers, 2)));
    shd_pose on_time = run(0.55);
    open_plain(world_def());
    run(0.5);
    play_with(add_shake(shake_def("blast", layers, 2)), delayed(-0.5));
    NEAR(distance_between(run(0.05), on_time), 0, 1e-6); /* firings may add in another order */
}

TEST(stopping_fades_every_layer) {
    shd_layer_def layers[] = {steady_def(YAW, 1), layer_def(SHD_KIND_KICK, 1)};
    layers[1].settles_in = 3;
    shd_shake shake = add_shake(shake_def("both", layers, 2));
    for (int given = 0; given < 2; given++) {
        double fade = given ? 0.5 : 0.25;
        shd_playback playback = play(shake);
        run(0.2);
        OK(shd_stop(world, playback, given ? fade : SHD_AUTO));
        for (int i = 1; i <= 10; i++) {
            assert_true(shd_is_playing(world, playback));
            shd_pose pose = step(fade / 10);
            NEAR(pose.yaw, smoothstep(1 - i / 10.0), 1e-5);
            NEAR(pose.up, pose.yaw * model_kick(0.2 + i * fade / 10, 3, 0.2, SHD_AUTO), 1e-4);
        }
        AT_REST(pose_of(camera));
        assert_false(shd_is_playing(world, playback));
    }
}

TEST(stopping_again_or_while_fading_in_makes_no_pop) {
    shd_playback playback = play(add_one_off("steady", steady_def(UP, 1)));
    run(0.05);
    OK(shd_stop(world, playback, 0.8));
    assert_true(largest_jump(0.3) < 0.02);
    OK(shd_stop(world, playback, 0.1));
    assert_true(largest_jump(0.1) < 0.02);
    AT_REST(pose_of(camera));
}

TEST(a_play_stopped_before_it_starts_never_shows) {
    shd_playback waiting = play_with(add_steady("world", UP, 1), delayed(0.1));
    OK(shd_stop(world, waiting, 1));
    EXACTLY(largest_jump(0.3), 0);
}

TEST(stopping_by_shake_takes_its_copies_on_those_cameras) {
    shd_camera other = add_camera();
    shd_shake up = add_steady("world", UP, 1), yaw = add_steady("world", YAW, 1);
    play(up);
    play(up);
    play(yaw);
    play_on(other, up);
    step(0.1);
    OK(shd_stop_shake(world, &camera, 1, up, SHD_AUTO));
    SAME_BITS(run(0.25), (shd_pose){.yaw = 1});
    OK(shd_stop_shake(world, &camera, 1, (shd_shake){0}, 0));
    AT_REST(step(0.001));
    EXACTLY(pose_of(other).up, 1);
}

/* Its `up` is its strength, and its `yaw` that times its age. */
static shd_shake add_ruled(shd_only_one only_one, uint32_t most_at_once) {
    static const shd_key clock[] = {{0, 0, SHD_BLEND_LINEAR}, {64, 64, SHD_BLEND_LINEAR}};
    shd_layer_def layer = steady_def(UP, 1);
    layer.tilt.keys[1] = clock;
    layer.tilt.key_count[1] = 2;
    shd_shake_def def = shake_def("ruled", &layer, 1);
    def.only_one = only_one;
    def.most_at_once = most_at_once;
    def.fade_in = 0;
    def.duration = 10;
    return add_shake(def);
}

TEST(copies_add_up_unless_a_rule_says_otherwise) {
    shd_shake shake = add_ruled(SHD_ONLY_ONE_NO, 0);
    for (int i = 1; i <= 20; i++) {
        play(shake);
        EXACTLY(step(0.1).up, i);
    }
}

TEST(carry_on_joins_the_running_copy_at_the_larger_strength) {
    shd_shake shake = add_ruled(SHD_ONLY_ONE_CARRY_ON, 0);
    shd_playback first = play_with(shake, at_strength(2));
    step(1);
    shd_playback second = play_with(shake, at_strength(1));
    assert_memory_equal(&first, &second, sizeof first);
    EXACTLY(step(1).up, 2);
    play_with(shake, at_strength(3));
    assert_true(largest_jump(1) < 0.05);
    EXACTLY(pose_of(camera).up, 3);
    NEAR(pose_of(camera).yaw, 3 * 3, 1e-4);
    OK(shd_stop(world, first, 1));
    play(shake);
    EXACTLY(step(2).up, 1); /* a copy on its way out is not joined */
}

TEST(start_over_restarts_and_the_old_copy_fades_in_0_05_s) {
    shd_shake shake = add_ruled(SHD_ONLY_ONE_START_OVER, 0);
    shd_playback old = play_with(shake, at_strength(2));
    step(1);
    shd_playback fresh = play(shake);
    assert_false(shd_is_playing(world, old));
    for (int i = 1; i <= 5; i++) NEAR(step(0.01).up, 1 + 2 * smoothstep(1 - i / 5.0), 1e-5);
    NEAR(step(0.45).yaw, 0.5, 1e-5);
    assert_true(shd_is_playing(world, fresh));
}

TEST(one_copy_too_many_drops_the_oldest_which_then_counts_toward_no_cap) {
    shd_shake shake = add_ruled(SHD_ONLY_ONE_NO, 2);
    shd_playback playbacks[4];
    for (int i = 0; i < 4; i++) {
        playbacks[i] = play_with(shake, at_strength((float)(1 << i)));
        step(0.01);
    }
    NEAR(pose_of(camera).up, smoothstep(0.6) + 2 * smoothstep(0.8) + 4 + 8, 1e-4);
    for (int i = 0; i < 4; i++) assert_int_equal(shd_is_playing(world, playbacks[i]), i >= 2);
    EXACTLY(step(0.04).up, 12);
}

TEST(copy_rules_see_one_shake_on_one_camera) {
    shd_camera cameras[] = {camera, add_camera()};
    shd_shake shake = add_ruled(SHD_ONLY_ONE_START_OVER, 1);
    play(add_steady("world", UP, 10));
    shd_playback playbacks[2];
    OK(shd_play_many(world, cameras, 2, shake, NULL, playbacks));
    play_on(cameras[1], shake);
    EXACTLY(step(1).up, 11);
    EXACTLY(pose_of(cameras[1]).up, 1);
    assert_true(shd_is_playing(world, playbacks[0]));
    assert_false(shd_is_playing(world, playbacks[1]));
}

TEST(a_direction_turns_move_and_tilt_and_stays_put_as_the_camera_turns) {
    shd_layer_def layer = steady_def(FORWARD, 2);
    layer.tilt = steady_def(PITCH, 1).tilt;
    layer.lens = steady_def(LENS, 3).lens;
    shd_play_def def = play_def();
    def.direction[1] = 50;
    play_with(add_lasting("push", layer), def);
    /* Turned to the right, "nose up" lifts the right side. */
    NEAR(distance_between(step(0.1), (shd_pose){.right = 2, .roll = -1, .lens = 3}), 0, 1e-5);
    set_shot(turned(shot_at(0, 0, 0), 0, 90, 0));
    NEAR(distance_between(step(0.1), (shd_pose){.forward = 2, .pitch = 1, .lens = 3}), 0, 1e-5);
    set_shot(turned(shot_at(0, 0, 0), 0, -90, 0));
    NEAR(distance_between(step(0.1), (shd_pose){.forward = -2, .pitch = -1, .lens = 3}), 0, 1e-3);
}

TEST(a_direction_may_point_straight_up_or_back) {
    shd_shake shake = add_steady("world", FORWARD, 2);
    shd_play_def def = play_def();
    def.direction[2] = 1e-6f;
    shd_playback lift = play_with(shake, def);
    NEAR(distance_between(step(0.1), (shd_pose){.up = 2}), 0, 1e-5);
    OK(shd_stop(world, lift, 0));
    def.direction[2] = 0;
    def.direction[0] = -1e9f;
    play_with(shake, def);
    NEAR(distance_between(step(0.1), (shd_pose){.forward = -2}), 0, 1e-5);
}

TEST(replacing_a_shake_cross_fades_its_plays_at_the_same_age) {
    shd_shake shake = add_lasting("tuned", layer_def(SHD_KIND_WAVE, 1));
    shd_playback playback = play_with(shake, at_strength(2));
    run(0.2);
    shd_layer_def layers[] = {layer_def(SHD_KIND_WAVE, 3), steady_def(YAW, 1)};
    shd_shake_def def = shake_def("tuned", layers, 2);
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    assert_int_equal(add_shake(def).id, shake.id);
    assert_int_equal(world_info().shake_count, 1);
    for (int i = 1; i <= 20; i++) {
        shd_pose pose = step(0.01);
        NEAR(pose.yaw, 2 * smoothstep(i / 10.0), 1e-4);
        NEAR(pose.up, (2 + 4 * smoothstep(i / 10.0)) * sin(2 * PI * (0.2 + i * 0.01)), 2e-4);
    }
    OK(shd_stop(world, playback, 0));
    AT_REST(step(0.01));
}

TEST(replacing_a_shake_with_itself_changes_nothing_that_shows) {
    shd_layer_def noise = full_layer_def(SHD_KIND_NOISE);
    shd_pose poses[30];
    play_layer(noise);
    for (int i = 0; i < 30; i++) poses[i] = step(0.02);
    open_plain(world_def());
    play_layer(noise);
    for (int i = 0; i < 30; i++) {
        if (i >= 10 && i < 14) add_lasting("layer", noise);
        NEAR(distance_between(step(0.02), poses[i]), 0, 1e-5);
    }
}

TEST(replacing_a_shake_again_and_again_makes_no_pop) {
    play_layer(steady_def(UP, 1));
    step(0.1);
    for (int i = 0; i < 8; i++) {
        add_lasting("layer", steady_def(UP, (float)(2 + i % 2)));
        assert_true(largest_jump(0.03) < 0.05);
    }
    EXACTLY(run(0.1).up, 3);
}

TEST(a_disabled_camera_rests_and_comes_back_mid_shake) {
    shd_camera twin = add_seeded_camera(0), both[] = {camera, twin};
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_KICK)};
    layers[1].when = SHD_WHEN_REPEAT;
    layers[1].every = 0.3;
    OK(shd_play_many(world, both, 2, add_shake(shake_def("on", layers, 2)), NULL, NULL));
    shd_playback brief = play(add_one_off("brief", layer_def(SHD_KIND_KICK, 1)));
    run(0.1);
    OK(shd_set_enabled(world, &camera, 1, 0));
    AT_REST(run(1));
    assert_false(shd_is_playing(world, brief));
    OK(shd_set_enabled(world, &camera, 1, 1));
    shd_pose pose = step(0.01);
    SAME_BITS(pose, pose_of(twin));
}

TEST(a_camera_that_is_enabled_again_has_its_drivers_at_their_value) {
    shd_driver_def driver = driver_def("value.heat", 0, 1);
    shd_layer_def layer = steady_def(UP, 1);
    driver.rises_over = 1;
    layer.drivers = &driver;
    layer.driver_count = 1;
    play_layer(layer);
    AT_REST(step(0.1));
    OK(shd_set_enabled(world, &camera, 1, 0));
    set_value("heat", 1);
    run(5);
    OK(shd_set_enabled(world, &camera, 1, 1));
    EXACTLY(step(0.01).up, 1);
}

TEST_ONCE(shakes_and_cameras_can_be_found_and_listed) {
    shd_shake a = add_steady("world", UP, 1), b = add_one_off("b", steady_def(UP, 1)), found[2];
    OK(shd_shake_find(world, "b", &found[0]));
    assert_int_equal(found[0].id, shd_name_id("b"));
    REFUSED(SHD_NOT_FOUND, "absent", shd_shake_find(world, "absent", &found[0]));
    for (uint32_t i = 0; i < 2; i++) OK(shd_shake_at(world, i, &found[i]));
    assert_int_equal(found[0].id ^ found[1].id, a.id ^ b.id);
    assert_int_equal(shd_shake_at(world, 2, &found[0]), SHD_NOT_FOUND);

    shd_camera cameras[4], listed[4];
    size_t count;
    OK(shd_camera_add_many(world, cameras, 4, NULL, 0));
    OK(shd_camera_remove_many(world, &cameras[1], 2));
    OK(shd_camera_list(world, listed, 4, &count));
    assert_int_equal(count, 3);
    assert_memory_equal(&listed[2], &cameras[3], sizeof listed[2]);
    assert_int_equal(add_camera().slot, cameras[1].slot);
    assert_int_equal(world_info().camera_count, 4);
}
