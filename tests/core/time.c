/* The clock: steps, samples, the time scale, and a world that has grown old. */
#include "model.h"

TEST_ONCE(time_is_counted_so_that_frame_rates_divide_it) {
    static const int rates[] = {24, 25, 30, 48, 50, 60, 90, 100, 120, 144, 240};
    for (size_t r = 0; r < COUNT(rates); r++) {
        for (int frame = 0; frame < rates[r]; frame++) step(1.0 / rates[r]);
        assert_int_equal(world_info().time, (shd_time)(r + 1) * SHD_SECOND);
        assert_int_equal(world_info().last_step, SHD_SECOND / rates[r]);
    }
    assert_int_equal(shd_time_from_seconds(1001.0 / 30000), 23543520);
    assert_int_equal(shd_time_from_seconds(1.6 / SHD_SECOND), 2);
    assert_true(shd_time_from_seconds(-1.6 / SHD_SECOND) == -2);
    assert_int_equal(shd_time_from_seconds(NAN), 0);
    NEAR(shd_time_to_seconds(shd_time_from_seconds(INFINITY)) / (365 * 86400.0), 100, 0.1);
}

static void play_every_timed_kind(void) {
    static const shd_key keys[] = {{0, 0, 0}, {0.3f, 1, 0}, {0.75f, 0, 0}};
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_WAVE),
                              full_layer_def(SHD_KIND_KICK),  full_layer_def(SHD_KIND_SETTLE),
                              full_layer_def(SHD_KIND_CURVE), full_layer_def(SHD_KIND_JITTER)};
    layers[0].roughness = 0.5f;
    layers[0].variation = (shd_variation){.strength = 0.3f, .speed = 0.3f, .direction = 20};
    layers[2].when = SHD_WHEN_REPEAT;
    layers[2].every = 0.17;
    layers[2].variation = (shd_variation){
        .strength = 0.3f, .speed = 0.3f, .delay = 0.02f, .overshoot = 0.1f, .direction = 20};
    layers[4].loop = 1;
    layers[4].tilt.keys[1] = keys;
    layers[4].tilt.key_count[1] = 3;
    play(add_shake(shake_def("all", layers, COUNT(layers))));
}

TEST(at_24_fps_each_frame_is_every_tenth_of_240_fps) {
    shd_pose slow[48];
    play_every_timed_kind();
    for (int frame = 0; frame < 48; frame++) slow[frame] = step(1.0 / 24);
    open_plain(world_def());
    play_every_timed_kind();
    for (int frame = 1; frame <= 480; frame++) {
        shd_pose pose = step(1.0 / 240);
        if (frame % 10 == 0) SAME_BITS(pose, slow[frame / 10 - 1]);
    }
}

TEST(a_sample_shows_what_a_step_to_that_instant_would_and_changes_nothing) {
    shd_pose stepped[60];
    play_every_timed_kind();
    for (int i = 0; i < 60; i++) stepped[i] = step(0.01);
    open_plain(world_def());
    play_every_timed_kind();
    shd_pose end = step(0.6);
    uint64_t before = state_hash();
    for (int i = 59; i >= 0; i--) SAME_BITS(sample((i + 1) * 0.01, 0), stepped[i]);
    assert_int_equal(state_hash(), before);
    SAME_BITS(pose_of(camera), end);
}

TEST(the_result_of_a_step_is_a_sample_at_its_end) {
    for (shd_bool hold = 0; hold < 2; hold++) {
        shd_world_def def = world_def();
        def.hold_peaks = hold;
        open_world(def);
        play_every_timed_kind();
        play(add_steady("handheld", YAW, 2));
        for (int frame = 1; frame <= 30; frame++) {
            shd_pose pose = step(1.0 / 30);
            SAME_BITS(sample(frame / 30.0, hold / 30.0), pose);
        }
    }
}

TEST(samples_are_continuous_across_steps_while_everything_eases) {
    open_world(world_def());
    shd_driver_def driver = driver_def("value.x", 0, 1);
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_STRIDE),
                              full_layer_def(SHD_KIND_RESPONSE)};
    layers[0].drivers = &driver;
    layers[0].driver_count = 1;
    layers[2].follows = "value.x";
    layers[2].lags = 1;
    shd_shake_def def = shake_def("eased", layers, 3);
    def.group = "handheld";
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    shd_playback eased = play(add_shake(def));
    shd_shake hit = add_one_off("hit", full_layer_def(SHD_KIND_KICK));
    shd_pose end = {0};
    for (int frame = 0; frame < 60; frame++) {
        shd_comfort_def comfort = comfort_def();
        comfort.handheld = (float)(frame % 4) / 2;
        comfort.level_horizon = frame / 8 % 2;
        set_comfort(camera, comfort);
        set_value("x", (float)(frame % 3) / 2);
        set_character((float)(frame % 20) * 30, 0, 0, SHD_CHARACTER_GROUNDED);
        OK(shd_push_scale(world, &camera, 1, "handheld", "test", (float)(frame % 5) / 2));
        if (frame < 50) OK(shd_set_strength(world, eased, (float)(frame % 7) / 3));
        if (frame == 50) OK(shd_stop(world, eased, SHD_AUTO));
        if (frame % 9 == 0) play(hit);
        step(0.04);
        NEAR(distance_between(sample(frame * 0.04, 0), end), 0, 1e-5);
        end = sample((frame + 1) * 0.04, 0);
    }
}

TEST(an_eased_value_is_a_straight_line_inside_a_step) {
    play(add_steady("world", UP, 1));
    step(1);
    OK(shd_push_scale(world, &camera, 1, "world", "test", 0));
    double end = step(0.2).up;
    NEAR(sample(1.05, 0).up, 0.75 + 0.25 * end, 1e-6);
}

TEST(a_sample_interpolates_shots_except_across_a_cut) {
    set_shot(turned(shot_at(0, 0, 0), 0, 170, 0));
    play(add_steady("world", UP, 2));
    step(1);
    shd_shot next = turned(shot_at(100, 0, 0), 0, -170, 0), shot;
    next.fov = 80;
    set_shot(next);
    step(1);
    shd_view view;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = SHD_SECOND * 3 / 2;
    def.shots = &shot;
    def.views = &view;
    def.shot_stride = sizeof shot;
    def.view_stride = sizeof view;
    OK(shd_sample(world, &camera, 1, &def));
    NEAR(shot.position[0], 50, 1e-6);
    NEAR(shot.fov, 70, 1e-5);
    NEAR(model_rotate(shot.rotation, (struct vector){1, 0, 0}).x, -1, 1e-5); /* the short way */
    NEAR(view.position[0], 50, 1e-5);
    NEAR(view.position[2], 2, 1e-5);

    next.position[0] = 5000;
    next.flags = SHD_SHOT_CUT;
    set_shot(next);
    step(1);
    def.time += SHD_SECOND;
    OK(shd_sample(world, &camera, 1, &def));
    assert_true(shot.position[0] == 100 || shot.position[0] == 5000);
}

TEST(a_sample_outside_the_last_step_is_refused) {
    step(1);
    step(1);
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = SHD_SECOND - 1;
    REFUSED(SHD_INVALID, "time", shd_sample(world, &camera, 1, &def));
    def.time = 2LL * SHD_SECOND + 1;
    REFUSED(SHD_INVALID, "time", shd_sample(world, &camera, 1, &def));
    def.time = SHD_SECOND;
    def.window = -1;
    REFUSED(SHD_INVALID, "window", shd_sample(world, &camera, 1, &def));
}

TEST(a_step_of_zero_gives_poses_and_moves_nothing) {
    play(add_steady("world", UP, 2));
    EXACTLY(step(0).up, 2);
    play_every_timed_kind();
    shd_pose pose = step(0.3);
    SAME_BITS(step(0), pose);
}

TEST(the_time_scale_slows_all_but_unscaled_shakes) {
    shd_layer_def wave = layer_def(SHD_KIND_WAVE, 0);
    wave.tilt.amount[1] = 1;
    shd_shake_def menu = shake_def("menu", &wave, 1);
    menu.unscaled_time = 1;
    menu.fade_in = 0;
    menu.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(menu));
    play_layer(layer_def(SHD_KIND_WAVE, 1));
    OK(shd_set_time_scale(world, 0.25));
    shd_pose pose = run(0.4);
    NEAR(pose.up, sin(2 * PI * 0.1), 1e-5);
    NEAR(pose.yaw, sin(2 * PI * 0.4), 1e-5);
    NEAR(sample(0.396, 0).up, sin(2 * PI * 0.099), 1e-5);
    OK(shd_set_time_scale(world, 0));
    EXACTLY(run(0.3).up, pose.up);
    NEAR(pose_of(camera).yaw, sin(2 * PI * 0.7), 1e-5);
    OK(shd_set_time_scale(world, 3));
    NEAR(run(0.1).up, sin(2 * PI * 0.4), 1e-5);
    assert_int_equal(world_info().world_time, shd_time_from_seconds(0.4));
    assert_int_equal(world_info().time, shd_time_from_seconds(0.8));
}

TEST(an_unscaled_shake_starts_repeats_and_stops_during_a_pause) {
    OK(shd_set_time_scale(world, 0));
    step(3);
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.when = SHD_WHEN_REPEAT;
    kick.every = 0.5;
    shd_shake_def def = shake_def("menu", &kick, 1);
    def.unscaled_time = 1;
    shd_playback menu = play(add_shake(def));
    NEAR(run(0.55).up, model_default_kick(0.05), 1e-4);
    OK(shd_stop(world, menu, SHD_AUTO));
    AT_REST(run(0.3));
    assert_false(shd_is_playing(world, menu));
}

TEST(an_unscaled_one_off_lasts_its_real_duration_however_fast_the_world_runs) {
    shd_layer_def layer = steady_def(UP, 1);
    shd_shake_def def = shake_def("menu", &layer, 1);
    def.unscaled_time = 1;
    def.duration = 2;
    OK(shd_set_time_scale(world, 100));
    play(add_shake(def));
    EXACTLY(run(1).up, 1);
    OK(shd_set_time_scale(world, 0));
    AT_REST(run(2));
    assert_int_equal(world_info().play_count, 0);
}

/* The largest second difference over two seconds at 240 Hz: steps in time would raise it. */
static double roughness_now(void) {
    double a = step(1.0 / 240).up, b = step(1.0 / 240).up, largest = 0;
    for (int i = 0; i < 480; i++) {
        double c = step(1.0 / 240).up;
        largest = fmax(largest, fabs(a - 2 * b + c));
        a = b;
        b = c;
    }
    return largest;
}

TEST(after_30_days_motion_is_as_smooth_as_at_first) {
    static const shd_key keys[] = {{0, 0, 0}, {0.25f, 1, 0}, {0.5f, 0, 0}};
    static const shd_kind kinds[] = {SHD_KIND_NOISE, SHD_KIND_WAVE, SHD_KIND_CURVE,
                                     SHD_KIND_STRIDE};
    for (size_t i = 0; i < 2 * COUNT(kinds); i++) {
        open_plain(world_def());
        shd_layer_def layer = layer_def(kinds[i / 2], 1);
        layer.loop = 1;
        layer.move.keys[2] = keys;
        layer.move.key_count[2] = 3;
        layer.variation.speed = layer.variation.strength = i % 2 ? 0.1f : 0;
        if (layer.kind == SHD_KIND_NOISE) layer.move.speed = 3;
        play_layer(layer);
        set_character(200, 0, 0, SHD_CHARACTER_GROUNDED);
        step(2);
        double young = roughness_now();
        for (int day = 0; day < 30; day++) step(86400);
        BETWEEN(roughness_now() / young, 0.6, 1.6);
    }
}

TEST(after_30_days_waves_and_repeats_are_still_on_time) {
    shd_layer_def layers[] = {layer_def(SHD_KIND_KICK, 1), layer_def(SHD_KIND_WAVE, 0)};
    layers[0].when = SHD_WHEN_REPEAT;
    layers[0].every = 0.5;
    layers[1].tilt.amount[0] = 1;
    layers[1].tilt.speed = 2;
    play(add_shake(shake_def("old", layers, 2)));
    step(30 * 86400.0);
    for (int i = 1; i < 40; i++) {
        shd_pose pose = step(0.01);
        NEAR(pose.up, model_default_kick(i * 0.01), 1e-4);
        NEAR(pose.pitch, sin(4 * PI * i * 0.01), 5e-3);
    }
}

TEST(every_library_shake_is_a_function_of_time_alone) {
    const char *name;
    for (uint32_t i = 0; (name = shd_library_shake_name(i)); i++) {
        shd_pose poses[2];
        for (int fine = 0; fine < 2; fine++) {
            open_plain(world_def());
            shd_shake shake;
            OK(shd_shake_from_library(world, name, &shake));
            play(shake);
            send_event("land", 1);
            poses[fine] = fine ? run(0.125) : step(0.125);
        }
        NEAR(distance_between(poses[0], poses[1]), 0, 1e-4);
    }
}
