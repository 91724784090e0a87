/* Layers that listen: drivers, responses and strides. */
#include "model.h"

static shd_playback play_driven(const shd_driver_def *drivers, uint32_t count) {
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = drivers;
    layer.driver_count = count;
    return play_layer(layer);
}

TEST(a_driver_maps_its_range_to_its_strengths) {
    static const float ranges[][4] = {{0, 1, 0, 1}, {2, 6, 0.5f, 3}, {5, -1, 0, 1}, {1, 4, 2, 0}};
    for (size_t r = 0; r < COUNT(ranges); r++)
        for (uint32_t power = 1; power <= 3; power++) {
            open_plain(world_def());
            shd_driver_def driver = driver_def("value.x", ranges[r][0], ranges[r][1]);
            driver.strength_at_start = ranges[r][2];
            driver.strength_at_full = ranges[r][3];
            driver.power = power;
            play_driven(&driver, 1);
            for (int i = -8; i <= 28; i++) {
                set_value("x", (float)i / 4);
                NEAR(step(0.01).up, model_driver(&driver, i / 4.0), 1e-5);
            }
        }
}

TEST(a_range_of_no_width_is_a_threshold) {
    shd_driver_def driver = driver_def("value.x", 3, 3);
    play_driven(&driver, 1);
    set_value("x", 2.999f);
    AT_REST(step(0.01));
    set_value("x", 3);
    EXACTLY(step(0.01).up, 1);
}

TEST(drivers_multiply) {
    shd_driver_def drivers[] = {driver_def("value.a", 0, 1), driver_def("value.b", 0, 10),
                                driver_def("focus", 0, 1)};
    play_driven(drivers, 3);
    set_value("a", 0.5f);
    set_value("b", 2);
    OK(shd_set_focus(world, &camera, 1, &(float){0.25f}, 0));
    NEAR(step(0.01).up, 0.5 * 0.2 * 0.25, 1e-7);
}

TEST(a_driver_covers_95_percent_of_a_jump_in_its_time_at_any_frame_rate) {
    static const int rates[] = {2, 30, 240};
    for (size_t r = 0; r < COUNT(rates); r++) {
        open_plain(world_def());
        shd_driver_def driver = driver_def("value.x", 0, 1);
        driver.rises_over = 0.5;
        driver.falls_over = 2;
        play_driven(&driver, 1);
        step(0.1);
        set_value("x", 1);
        for (int i = 1; i <= rates[r] / 2; i++)
            NEAR(step(1.0 / rates[r]).up, 1 - pow(0.05, 2.0 * i / rates[r]), 1e-3);
        EXACTLY(step(3).up, 1);
        set_value("x", 0);
        for (int i = 1; i <= rates[r] * 2; i++)
            NEAR(step(1.0 / rates[r]).up, pow(0.05, 0.5 * i / rates[r]), 1e-3);
        AT_REST(step(10));
    }
}

TEST(a_play_begins_with_its_drivers_at_their_value) {
    shd_driver_def driver = driver_def("value.x", 0, 1);
    driver.rises_over = 5;
    driver.reacts_after = 0.5;
    set_value("x", 0.75f);
    play_driven(&driver, 1);
    NEAR(step(0.01).up, 0.75, 1e-6);
    NEAR(sample(0, 0).up, 0.75, 1e-6);
    NEAR(run(1).up, 0.75, 1e-6);
}

TEST(reacts_after_is_a_true_delay) {
    static const double delays[] = {0.1, 0.45, 1};
    static const int rates[] = {30, 144};
    for (size_t i = 0; i < COUNT(delays) * COUNT(rates); i++) {
        double delay = delays[i / 2], dt = 1.0 / rates[i % 2];
        open_plain(world_def());
        shd_driver_def driver = driver_def("value.clock", 0, 10);
        driver.reacts_after = delay;
        driver.strength_at_full = 10;
        play_driven(&driver, 1);
        for (int frame = 1; frame * dt < 3; frame++) {
            set_value("clock", (float)(frame * dt));
            NEAR(step(dt).up, fmax(frame * dt - delay, 0), 1.0 / 30 + 1e-4);
        }
    }
}

TEST(a_delayed_pulse_comes_out_whole) {
    shd_driver_def driver = driver_def("value.x", 0, 1);
    driver.reacts_after = 0.6;
    play_driven(&driver, 1);
    run(1);
    set_value("x", 1);
    run(0.2);
    set_value("x", 0);
    AT_REST(run(0.35));
    NEAR(run(0.15).up, 1, 1e-6);
    AT_REST(run(0.15));
}

TEST(drivers_scale_fired_layers_too) {
    shd_driver_def driver = driver_def("value.x", 0, 1);
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.drivers = &driver;
    kick.driver_count = 1;
    set_value("x", 0.5f);
    play_layer(kick);
    NEAR(run(0.05).up, 0.5 * model_default_kick(0.05), 1e-5);
}

TEST(a_driver_can_listen_to_the_age_of_its_play) {
    step(5);
    shd_driver_def driver = driver_def("age", 0, 2);
    play_driven(&driver, 1);
    NEAR(run(0.5).up, 0.25, 1e-5);
    NEAR(run(1).up, 0.75, 1e-5);
}

static shd_layer_def response_def(void) {
    shd_layer_def response = full_layer_def(SHD_KIND_RESPONSE);
    response.follows = "value.x";
    return response;
}

static void check_response(float overshoot, shd_bool lags, double dt) {
    open_plain(world_def());
    shd_layer_def response = response_def();
    response.overshoot = overshoot;
    response.lags = lags;
    response.settles_in = 0.8;
    response.full_at = 4;
    response.move.speed = 1;
    response.tilt.speed = 2;
    response.lens.speed = 0.5f;
    play_layer(response);
    AT_REST(step(0.1));
    set_value("x", -2);
    for (int i = 1; i * dt <= 1.5; i++) {
        shd_pose pose = step(dt);
        for (int axis = 0; axis < AXES; axis++) {
            const shd_channel *channel = channel_of(&response, axis);
            double spring = model_spring(i * dt * channel->speed, 0.8, overshoot);
            NEAR(axis_of(pose, axis) / channel->amount[axis % 3],
                 -0.5 * (lags ? 1 - spring : spring), 3e-4);
        }
    }
}

TEST(a_response_is_an_exact_spring_at_any_step_size) {
    static const double steps[] = {1.0 / 240, 1.0 / 24, 0.7};
    for (size_t s = 0; s < COUNT(steps); s++) {
        check_response(0, 0, steps[s]);
        check_response(0.5f, 0, steps[s]);
        check_response(0.2f, 1, steps[s]);
    }
}

TEST(a_response_begins_at_its_signal_is_held_to_its_amount_and_comes_to_rest) {
    set_value("x", 50);
    play_layer(response_def());
    EXACTLY(step(0.01).up, 3);
    set_value("x", -50);
    NEAR(step(0.1).up, 3 - 6 * model_spring(0.1, 0.4, 0), 1e-4);
    EXACTLY(step(1000).up, -3);
    set_value("x", 0);
    AT_REST(run(2));
}

TEST(a_lagging_response_rests_once_it_has_caught_up) {
    shd_layer_def response = response_def();
    response.lags = 1;
    set_value("x", 0.3f);
    play_layer(response);
    AT_REST(step(0.01));
    set_value("x", 0.7f);
    assert_true(step(0.01).up > 1);
    AT_REST(run(2));
}

TEST(a_stride_follows_its_formula) {
    shd_layer_def stride = full_layer_def(SHD_KIND_STRIDE);
    play_layer(stride);
    set_character(0, 0, 0, SHD_CHARACTER_GROUNDED);
    AT_REST(step(0.1));
    double start = read_camera().stride;
    set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
    for (int i = 1; i <= 200; i++) {
        shd_pose pose = step(0.01);
        double steps = start + i * 0.01 * 300 / (45 + 0.25 * 300);
        double weight = smoothstep(model_ease(0, 1, 8, i * 0.01));
        for (int axis = 0; axis < AXES; axis++) {
            bool pair = axis == RIGHT || axis == YAW || axis == ROLL;
            NEAR(axis_of(pose, axis) / channel_of(&stride, axis)->amount[axis % 3],
                 weight * (pair ? sin(PI * steps) : -cos(2 * PI * steps)), 3e-4);
        }
    }
}

TEST(the_speed_of_a_stride_multiplies_its_cycles) {
    shd_layer_def stride = layer_def(SHD_KIND_STRIDE, 1);
    stride.move.speed = 2;
    stride.tilt.amount[0] = 1;
    stride.tilt.speed = 0.25f;
    play_layer(stride);
    set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
    run(2);
    for (int i = 0; i < 50; i++) {
        float up = step(0.03).up;
        NEAR(up, -cos(4 * PI * read_camera().stride), 1e-3);
    }
    assert_true(largest_jump(4) < 0.04); /* a slow cycle has no seam where the stride wraps */
}

TEST(a_stride_eases_to_rest_when_standing_or_airborne) {
    play_layer(full_layer_def(SHD_KIND_STRIDE));
    for (int airborne = 0; airborne < 2; airborne++) {
        set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
        assert_true(distance_between(run(1.05), (shd_pose){0}) > 1);
        set_character(airborne ? 300 : 0, 0, 0, airborne ? 0 : SHD_CHARACTER_GROUNDED);
        assert_true(largest_jump(1.5) < 0.06);
        AT_REST(pose_of(camera));
    }
}
