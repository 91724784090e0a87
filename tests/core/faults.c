/* Faults that users report in other shake systems. */
#include "model.h"

/* A second of everything that eases, springs or counts. */
static shd_pose after_a_second_at(int rate) {
    open_plain(world_def());
    shd_driver_def drivers[] = {driver_def("value.x", 0, 1), driver_def("trauma", 0, 1)};
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_RESPONSE),
                              full_layer_def(SHD_KIND_STRIDE), full_layer_def(SHD_KIND_JITTER),
                              full_layer_def(SHD_KIND_KICK)};
    drivers[0].rises_over = 2;
    drivers[1].starts_at = -1;
    layers[0].drivers = drivers;
    layers[0].driver_count = 2;
    layers[1].follows = "value.x";
    layers[1].settles_in = 3;
    layers[1].overshoot = 0.5f;
    layers[3].decay = 1;
    layers[4].when = SHD_WHEN_EVENT;
    layers[4].event = "footstep";
    shd_playback playback = play(add_shake(shake_def("all", layers, COUNT(layers))));
    step(0.007);
    set_value("x", 1);
    set_character(310, 0, 0, SHD_CHARACTER_GROUNDED);
    OK(shd_add_trauma(world, &camera, 1, &(float){1}, 0));
    OK(shd_set_strength(world, playback, 2));
    OK(shd_push_scale(world, &camera, 1, NULL, "test", 0.5f));
    for (int frame = 0; frame < rate; frame++) step(1.0 / rate);
    return pose_of(camera);
}

TEST(speed_and_strength_do_not_change_with_frame_rate) {
    shd_pose reference = after_a_second_at(60);
    assert_true(distance_between(reference, (shd_pose){0}) > 1);
    for (int rate = 5; rate <= 500; rate *= 3)
        NEAR(distance_between(after_a_second_at(rate), reference), 0, 2e-3);
}

TEST(a_camera_is_not_left_off_centre_after_a_stop) {
    for (shd_kind kind = SHD_KIND_NOISE; kind <= SHD_KIND_JITTER; kind++) {
        open_world(world_def());
        shd_layer_def layer = kind == SHD_KIND_CURVE ? steady_def(UP, -1) : full_layer_def(kind);
        layer.follows = "character.speed";
        layer.walk = 1;
        set_character(200, 0, 0, SHD_CHARACTER_GROUNDED);
        shd_playback playback = play_layer(layer);
        assert_true(distance_between(run(0.11), (shd_pose){0}) > 0);
        OK(shd_stop(world, playback, 0.1));
        AT_REST(run(0.1));
        AT_REST(run(0.5));
    }
}

TEST(nothing_shakes_while_paused) {
    after_a_second_at(60);
    OK(shd_push_scale(world, &camera, 1, NULL, "test", 3));
    shd_pose frozen = run(0.05);
    OK(shd_set_time_scale(world, 0));
    for (int frame = 0; frame < 100; frame++) SAME_BITS(step(1.0 / 60), frozen);
}

TEST(a_held_peak_does_not_flicker_through_a_pause) {
    open_world(world_def());
    play(add_one_off("hit", layer_def(SHD_KIND_KICK, 1)));
    step(0.1);
    OK(shd_set_time_scale(world, 0));
    shd_pose frozen = step(0.02);
    for (int frame = 0; frame < 20; frame++) SAME_BITS(step(0.02), frozen);
}

TEST(zero_for_any_time_amount_or_speed_gives_no_nan) {
    for (uint32_t i = 0; i < 8 * 4 * 2; i++) {
        open_world(world_def());
        shd_driver_def driver = driver_def("age", 0, 0);
        shd_layer_def layer = i % 2 ? full_layer_def(i / 8) : layer_def(i / 8, 0);
        layer.when = 1 + i / 2 % 4;
        layer.event = "hit";
        layer.follows = "age";
        layer.walk = 1;
        layer.duration = layer.fade_in = layer.fade_out = layer.settles_in = layer.rises_in = 0;
        layer.full_at = layer.overshoot = layer.returns_at = layer.lens.speed = 0;
        layer.drivers = &driver;
        layer.driver_count = 1;
        shd_shake_def def = shake_def("zeros", &layer, 1);
        def.fade_in = def.fade_out = 0;
        play(add_shake(def));
        def.duration = 0;
        def.name = "brief";
        play(add_shake(def));
        for (int frame = 0; frame < 6; frame++) {
            send_event("hit", 1);
            shd_pose pose = step(frame % 2 * 0.01);
            for (int axis = 0; axis < AXES; axis++) BETWEEN(axis_of(pose, axis), -10, 10);
            if (i % 2 == 0) AT_REST(pose);
        }
    }
}

TEST(walking_starts_without_a_jerk) {
    shd_shake walk = add_one_off("walk", full_layer_def(SHD_KIND_STRIDE));
    OK(shd_set_body(world, &camera, 1, &walk, 1));
    set_character(0, 0, 0, SHD_CHARACTER_GROUNDED);
    AT_REST(run(1));
    set_character(400, 0, 0, SHD_CHARACTER_GROUNDED);
    assert_true(largest_jump(0.003) < 0.005);
    assert_true(largest_jump(1) < 0.06); /* what the full stride does in a millisecond */
}

TEST(a_spectator_who_joins_late_sees_the_shake_of_the_player) {
    shd_camera player = add_camera();
    play_on(player, add_one_off("blast", full_layer_def(SHD_KIND_NOISE)));
    run(0.4);
    camera = add_camera();
    OK(shd_watch(world, &camera, 1, player, 0));
    assert_true(distance_between(step(0.01), (shd_pose){0}) > 0.1);
    SAME_BITS(pose_of(camera), pose_of(player));
}

TEST(a_teleport_is_not_read_as_speed) {
    shd_driver_def drivers[] = {driver_def("camera.speed", 0, 1),
                                driver_def("camera.turn_rate", 1, 2),
                                driver_def("camera.acceleration", 0, 1)};
    shd_layer_def layers[] = {steady_def(UP, 1), steady_def(UP, 1), steady_def(UP, 1),
                              layer_def(SHD_KIND_KICK, 1), layer_def(SHD_KIND_KICK, 1)};
    for (int i = 0; i < 3; i++) {
        layers[i].drivers = &drivers[i];
        layers[i].driver_count = 1;
    }
    layers[3].when = SHD_WHEN_REPEAT;
    layers[3].every_cm = 100;
    layers[4].when = SHD_WHEN_EVENT;
    layers[4].event = "whip_pan";
    play(add_shake(shake_def("speed", layers, COUNT(layers))));
    run(0.5);
    for (int jump = 0; jump < 3; jump++) { /* a first shot is a cut by itself */
        shd_shot shot = turned(shot_at(1e6 * (jump + 1), 0, 0), 0, (float)(90 + jump * 90), 0);
        shot.flags = jump == 1 ? SHD_SHOT_CUT : 0;
        set_shot(shot);
        if (jump < 2) EXACTLY(largest_jump(0.1), 0);
    }
    assert_true(step(0.01).up > 2);
}

TEST(a_10_s_hitch_fires_the_last_8_footsteps_at_their_true_times) {
    OK(shd_set_event_shake(world, &camera, 1, "footstep", add_lasting("count", steady_def(UP, 1)),
                           1));
    set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
    step(10.1);
    shd_fired_event events[8];
    size_t count;
    OK(shd_get_events(world, &camera, 1, events, 8, &count));
    assert_int_equal(count, 8);
    assert_int_equal(read_camera().play_count, 8);
    BETWEEN(shd_time_to_seconds(events[7].time), 9.7, 10.1);
    for (int i = 1; i < 8; i++)
        NEAR(shd_time_to_seconds(events[i].time - events[i - 1].time), 0.4, 1e-4);
}

TEST(a_stride_comes_to_rest_when_its_character_leaves) {
    play_layer(layer_def(SHD_KIND_STRIDE, 5));
    set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
    NEAR(run(2).up, -5, 1e-2);
    set_character(0, 0, 0, SHD_CHARACTER_ABSENT);
    assert_true(largest_jump(2) < 0.1);
    AT_REST(pose_of(camera));
}

/* Zero is the default of both, so a snapshot holds only the flags that say they were given. */
TEST(a_character_at_the_origin_facing_forward_survives_a_restore) {
    unsigned char snapshot[4096];
    size_t size, reached;
    add_lasting("noise", layer_def(SHD_KIND_NOISE, 1));
    set_shot(shot_at(500, 0, 0));
    set_character(0, 0, 0, SHD_CHARACTER_HAS_POSITION | SHD_CHARACTER_HAS_HEADING);
    OK(shd_snapshot_save(world, snapshot, sizeof snapshot, &size));
    step(0.01);
    uint64_t expected = state_hash();

    open_plain(world_def());
    shd_shake noise = add_lasting("noise", layer_def(SHD_KIND_NOISE, 1));
    OK(shd_snapshot_restore(world, snapshot, size, 0));
    step(0.01);
    assert_int_equal(state_hash(), expected);
    shd_place_def place = place_def(0, 100, 200);
    OK(shd_play_at(world, noise, &place, NULL, &reached));
    assert_int_equal(reached, 1);
}

TEST(a_restored_pose_does_not_depend_on_when_it_is_read) {
    unsigned char snapshot[4096];
    size_t size;
    shd_playback playback = play_layer(steady_def(UP, 5));
    shd_pose shown = step(0.1);
    OK(shd_snapshot_save(world, snapshot, sizeof snapshot, &size));
    OK(shd_snapshot_restore(world, snapshot, size, 0));
    OK(shd_stop(world, playback, 0));
    SAME_BITS(pose_of(camera), shown);
}
