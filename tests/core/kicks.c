/* Kick and settle layers, and the held peaks that they share. */
#include "model.h"

static const double frame_rates[] = {24, 30000.0 / 1001, 60, 165};

/* Channels run at speeds of their own, so that a mix-up between them shows. */
static void play_at_speeds(shd_layer_def *layer, float move, float tilt, float lens) {
    open_plain(world_def());
    layer->move.speed = move;
    layer->tilt.speed = tilt;
    layer->lens.speed = lens;
    play_layer(*layer);
}

static void check_kick(double settles_in, float overshoot, double rises_in) {
    shd_layer_def kick = full_layer_def(SHD_KIND_KICK);
    kick.settles_in = settles_in;
    kick.overshoot = overshoot;
    kick.rises_in = rises_in;
    play_at_speeds(&kick, 1, 2, 0.75f);
    for (int i = 1; i <= 200; i++) {
        shd_pose pose = step(settles_in / 125);
        for (int axis = 0; axis < AXES; axis++) {
            const shd_channel *channel = channel_of(&kick, axis);
            double t = i * settles_in / 125 * channel->speed;
            NEAR(axis_of(pose, axis) / channel->amount[axis % 3],
                 model_kick(t, settles_in, overshoot, rises_in), 1e-4);
        }
    }
    AT_REST(pose_of(camera));
}

TEST(kick_follows_its_formula) {
    check_kick(0.4, 0.2f, SHD_AUTO);
    check_kick(0.4, 0, SHD_AUTO);
    check_kick(2, 0.9f, SHD_AUTO);
    check_kick(0.05, 0.001f, SHD_AUTO);
}

TEST(rises_in_stretches_the_rise_and_the_return) {
    check_kick(0.5, 0.3f, 0.01);
    check_kick(0.5, 0, 0.35);
}

TEST(kick_swings_its_overshoot_past_rest_and_ends_exactly) {
    play_layer(layer_def(SHD_KIND_KICK, 10));
    double lowest = 0;
    for (int ms = 1; ms < 400; ms++) lowest = fmin(lowest, step(0.001).up);
    NEAR(lowest, -2, 1e-3);
    assert_true(pose_of(camera).up != 0);
    AT_REST(step(0.001));
}

static void check_settle(double settles_in, float move, float tilt, float lens) {
    shd_layer_def settle = full_layer_def(SHD_KIND_SETTLE);
    settle.settles_in = settles_in;
    play_at_speeds(&settle, move, tilt, lens);
    for (int i = 1; i <= 200; i++) {
        shd_pose pose = step(settles_in / 200);
        for (int axis = 0; axis < AXES; axis++) {
            const shd_channel *channel = channel_of(&settle, axis);
            NEAR(axis_of(pose, axis) / channel->amount[axis % 3],
                 model_settle(i * settles_in / 200, settles_in, channel->speed), 1e-4);
        }
    }
    AT_REST(pose_of(camera));
}

TEST(settle_follows_its_formula) {
    check_settle(0.3, 14, 9, 25);
    check_settle(0.2, 1, 2, 3); /* so slow that the rise is held to half of the time */
}

TEST(settle_rings_at_14_hz_for_0_3_s_by_default) {
    play_layer(layer_def(SHD_KIND_SETTLE, 1));
    for (int i = 1; i <= 40; i++) NEAR(step(0.01).up, model_settle(i * 0.01, 0.3, 14), 1e-4);
}

TEST(a_rough_settle_adds_grit_inside_its_amount) {
    shd_layer_def settle = layer_def(SHD_KIND_SETTLE, 2);
    settle.roughness = 1;
    shd_shake shake = add_one_off("grit", settle);
    for (int round = 0; round < 10; round++) {
        double grit = 0;
        play(shake);
        for (int ms = 1; ms <= 300; ms++) {
            float up = step(0.001).up;
            BETWEEN(up, -2, 2);
            grit = fmax(grit, fabs(up - 2 * model_settle(ms * 0.001, 0.3, 14)));
        }
        assert_true(grit > 0.05);
        AT_REST(pose_of(camera));
    }
}

/* The largest value that each axis shows, in its own direction, is exactly its amount. */
static void check_peaks(shd_layer_def layer) {
    for (size_t rate = 0; rate < COUNT(frame_rates); rate++) {
        open_world(world_def());
        play(add_one_off("hit", layer));
        double peaks[AXES] = {0};
        while (shd_is_shaking(world, camera)) {
            shd_pose pose = step(1 / frame_rates[rate]);
            for (int axis = 0; axis < AXES; axis++)
                peaks[axis] = fmax(peaks[axis], (double)axis_of(pose, axis) /
                                                    channel_of(&layer, axis)->amount[axis % 3]);
            assert_true(world_info().time < SHD_SECOND);
        }
        for (int axis = 0; axis < AXES; axis++) EXACTLY(peaks[axis], 1);
    }
}

TEST(a_kick_shows_exactly_its_amount_at_any_frame_rate) {
    shd_layer_def kick = full_layer_def(SHD_KIND_KICK);
    check_peaks(kick);
    kick.tilt.speed = 3;
    kick.overshoot = 0;
    kick.delay = 0.013;
    check_peaks(kick);
    kick.rises_in = 0.125;
    check_peaks(kick);
    kick.rises_in = 0;
    kick.delay = 0;
    check_peaks(kick);
}

TEST(a_kick_that_is_over_within_one_frame_still_shows) {
    shd_layer_def kick = full_layer_def(SHD_KIND_KICK);
    kick.settles_in = 0.004;
    check_peaks(kick);
}

TEST(a_settle_shows_exactly_its_amount_at_any_frame_rate) {
    shd_layer_def settle = full_layer_def(SHD_KIND_SETTLE);
    check_peaks(settle);
    settle.roughness = 0.7f;
    check_peaks(settle);
}

TEST(without_holding_a_frame_misses_the_peak) {
    play_layer(layer_def(SHD_KIND_KICK, 1));
    step(1.0 / 24);
    NEAR(step(1.0 / 24).up, model_default_kick(2.0 / 24), 1e-5);
}

TEST(a_window_is_open_at_its_start_and_closed_at_its_end) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.rises_in = 0.125;
    play_layer(kick);
    step(0.3);
    EXACTLY(sample(0.125, 0.05).up, 1);
    EXACTLY(sample(0.1874, 0.0625).up, 1);
    NEAR(sample(0.1875, 0.0625).up, model_kick(0.1875, 0.4, 0.2, 0.125), 1e-5);
    NEAR(sample(0.1, 0.05).up, model_kick(0.1, 0.4, 0.2, 0.125), 1e-5);
}

TEST(a_window_finds_a_kick_that_ended_in_an_earlier_step) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.settles_in = 0.01;
    play(add_one_off("tick", kick));
    AT_REST(run(5.0 / 120));
    EXACTLY(sample(5.0 / 120, 1.0 / 24).up, 1);
}

TEST(repeated_kicks_each_hold_their_peak) {
    open_world(world_def());
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 2);
    kick.when = SHD_WHEN_REPEAT;
    kick.every = 0.31;
    kick.settles_in = 0.1;
    play_layer(kick);
    int peaks = 0;
    for (int frame = 0; frame < 72; frame++) peaks += step(1.0 / 24).up == 2;
    assert_int_equal(peaks, 10);
}
