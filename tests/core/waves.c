/* Wave and curve layers, and what every layer has: channels, a delay and fades. */
#include "model.h"

TEST(waves_follow_their_shapes) {
    for (shd_wave shape = SHD_WAVE_SINE; shape <= SHD_WAVE_SAW; shape++) {
        open_plain(world_def());
        shd_layer_def wave = full_layer_def(SHD_KIND_WAVE);
        wave.shape = shape;
        wave.tilt.speed = 3;
        wave.lens.speed = 0.5f;
        wave.move.phase[1] = 0.25f;
        wave.tilt.phase[2] = -1.6f;
        wave.lens.phase[0] = 0.1f;
        play_layer(wave);
        step(0.001); /* so that no step lands on a jump */
        for (int i = 1; i <= 250; i++) {
            shd_pose pose = step(0.01);
            for (int axis = 0; axis < AXES; axis++) {
                const shd_channel *channel = channel_of(&wave, axis);
                double turns = (0.001 + i * 0.01) * (axis < PITCH ? 1 : channel->speed);
                NEAR(axis_of(pose, axis) / channel->amount[axis % 3],
                     model_wave(shape, turns + channel->phase[axis % 3]), 2e-5);
            }
        }
    }
}

TEST(a_random_phase_differs_between_cameras_but_holds_between_axes) {
    shd_layer_def wave = layer_def(SHD_KIND_WAVE, 1);
    wave.random_phase = 1;
    wave.move.amount[1] = 1;
    wave.move.phase[1] = 0.25f;
    shd_shake shake = add_lasting("circle", wave);
    int quadrants[4] = {0};
    for (int i = 0; i < 100; i++) {
        play_on(camera = add_camera(), shake);
        shd_pose pose = step(0);
        NEAR(hypotf(pose.up, pose.right), 1, 1e-4);
        quadrants[(pose.up > 0) * 2 + (pose.right > 0)]++;
    }
    for (int q = 0; q < 4; q++) BETWEEN(quadrants[q], 10, 40);
}

static shd_layer_def curve_def(const shd_key *keys, uint32_t count) {
    shd_layer_def curve = layer_def(SHD_KIND_CURVE, 1);
    curve.move.keys[2] = keys;
    curve.move.key_count[2] = count;
    return curve;
}

static const shd_key mixed_keys[] = {{0, 0, SHD_BLEND_LINEAR},
                                     {0.25f, 2, SHD_BLEND_STEP},
                                     {0.5f, -1, SHD_BLEND_LINEAR},
                                     {1, 0, SHD_BLEND_LINEAR}};

static double model_mixed(double t) {
    return t < 0.25 ? 8 * t : t < 0.5 ? 2 : t < 1 ? 2 * t - 2 : 0;
}

TEST(a_curve_is_its_keys_times_the_amount_on_every_axis) {
    shd_layer_def curve = full_layer_def(SHD_KIND_CURVE);
    for (int axis = 0; axis < AXES; axis++) {
        channel_of(&curve, axis)->keys[axis % 3] = mixed_keys;
        channel_of(&curve, axis)->key_count[axis % 3] = COUNT(mixed_keys);
    }
    curve.move.speed = 1;
    curve.tilt.speed = 2;
    curve.lens.speed = 0.5f;
    play_layer(curve);
    for (int i = 1; i <= 170; i++) {
        shd_pose pose = step(0.013);
        for (int axis = 0; axis < AXES; axis++) {
            const shd_channel *channel = channel_of(&curve, axis);
            NEAR(axis_of(pose, axis) / channel->amount[axis % 3],
                 model_mixed(i * 0.013 * channel->speed), 1e-5);
        }
    }
}

TEST(a_looping_curve_runs_on_and_a_plain_one_ends) {
    shd_layer_def curve = curve_def(mixed_keys, COUNT(mixed_keys));
    shd_playback once = play(add_one_off("once", curve));
    NEAR(run(0.1).up, 0.8, 1e-5);
    AT_REST(run(1));
    assert_false(shd_is_playing(world, once));
    curve.loop = 1;
    play_layer(curve);
    for (int i = 1; i < 200; i++) NEAR(step(0.031).up, model_mixed(fmod(i * 0.031, 1)), 1e-5);
}

TEST(smooth_keys_are_met_without_overshoot_or_corners) {
    static const shd_key keys[] = {{0, 0, 0},     {0.1f, 1, 0},  {0.2f, 9, 0},  {0.5f, 9.5f, 0},
                                   {0.6f, -3, 0}, {0.8f, -3, 0}, {1.2f, -1, 0}, {1.3f, 0, 0}};
    play_layer(curve_def(keys, COUNT(keys)));
    double last = 0, last_slope = 0;
    for (int ms = 1, k = 0; ms <= 1300; ms++) {
        double up = step(0.001).up, slope = (up - last) * 1000;
        double low = fminf(keys[k].value, keys[k + 1].value);
        BETWEEN(up, low - 1e-5, fmaxf(keys[k].value, keys[k + 1].value) + 1e-5);
        if (ms > 1) NEAR(slope, last_slope, 8); /* straight lines would turn by 70 and more */
        if (ms == lroundf(keys[k + 1].time * 1000)) NEAR(up, keys[++k].value, 1e-4);
        last = up;
        last_slope = slope;
    }
}

TEST(a_fired_curve_eases_off_its_last_value_and_a_continuous_one_holds_it) {
    static const shd_key ramp[] = {{0, 0, SHD_BLEND_LINEAR}, {0.5f, 4, SHD_BLEND_LINEAR}};
    shd_layer_def curve = curve_def(ramp, 2);
    play(add_one_off("fired", curve));
    NEAR(run(0.5).up, 4, 1e-5);
    NEAR(step(0.0125).up, 4 * smoothstep(0.75), 1e-4);
    AT_REST(step(0.04));
    curve.when = SHD_WHEN_CONTINUOUS;
    play_layer(curve);
    EXACTLY(step(100).up, 4);
}

TEST(a_recording_of_thousands_of_keys_plays_back) {
    static shd_key keys[6000];
    for (int k = 0; k < 6000; k++)
        keys[k] = (shd_key){(float)k / 64, (float)sin(k * 0.05), SHD_BLEND_SMOOTH};
    play_layer(curve_def(keys, COUNT(keys)));
    for (int i = 1; i < 250; i++) NEAR(step(0.37).up, sin(i * 0.37 * 64 * 0.05), 1e-3);
}

TEST(a_channel_that_is_off_or_has_no_speed_is_silent) {
    for (shd_kind kind = SHD_KIND_NOISE; kind <= SHD_KIND_WAVE; kind++) {
        open_plain(world_def());
        shd_layer_def layer = full_layer_def(kind);
        layer.move.on = 0;
        layer.tilt.speed = 0;
        play_layer(layer);
        shd_pose pose = step(0.03);
        assert_true(pose.lens != 0);
        SAME_BITS(pose, (shd_pose){.lens = pose.lens});
    }
}

TEST(a_shake_is_the_sum_of_its_layers_each_after_its_delay) {
    shd_layer_def layers[] = {layer_def(SHD_KIND_KICK, 2), layer_def(SHD_KIND_SETTLE, 3),
                              layer_def(SHD_KIND_WAVE, 1)};
    layers[1].delay = 0.1;
    layers[2].delay = 0.25;
    shd_shake_def def = shake_def("three", layers, 3);
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(def));
    for (int i = 1; i <= 100; i++) {
        double t = i * 0.007, wave = smoothstep((t - 0.25) / 0.1) * sin(2 * PI * (t - 0.25));
        NEAR(step(0.007).up, 2 * model_default_kick(t) + 3 * model_settle(t - 0.1, 0.3, 14) + wave,
             2e-4);
    }
}

TEST(fades_ramp_continuous_layers_and_never_soften_a_hit) {
    shd_layer_def layers[] = {steady_def(YAW, 1), layer_def(SHD_KIND_KICK, 1)};
    play(add_shake(shake_def("both", layers, 2)));
    for (int i = 1; i <= 100; i++) {
        shd_pose pose = step(0.01);
        NEAR(pose.yaw, model_fades(i * 0.01, 1, 0.1, 0.25), 1e-5);
        NEAR(pose.up, model_default_kick(i * 0.01), 1e-4);
    }
    AT_REST(pose_of(camera));
}

TEST(a_layer_cut_short_by_the_duration_fades_out) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.settles_in = 4;
    shd_shake_def def = shake_def("cut", &kick, 1);
    def.duration = 0.6;
    play(add_shake(def));
    for (int i = 1; i <= 70; i++) {
        double t = i * 0.01;
        NEAR(step(0.01).up, model_kick(t, 4, 0.2, SHD_AUTO) * smoothstep((0.6 - t) / 0.25), 1e-4);
    }
}

static void check_fired_wave(shd_layer_def wave, double duration, double in, double out) {
    open_plain(world_def());
    wave.when = SHD_WHEN_ONCE;
    wave.move.speed = 7;
    play_layer(wave);
    for (int i = 1; i <= 120; i++) {
        double t = i * 0.009;
        NEAR(step(0.009).up, sin(14 * PI * t) * model_fades(t, duration, in, out), 1e-4);
    }
    AT_REST(pose_of(camera));
}

TEST(a_fired_wave_has_a_duration_and_fades_of_its_own) {
    shd_layer_def wave = layer_def(SHD_KIND_WAVE, 1);
    check_fired_wave(wave, 0.5, 0.02, 0.48);
    wave.duration = 1;
    wave.fade_in = 0.2;
    wave.fade_out = 0.3;
    check_fired_wave(wave, 1, 0.2, 0.3);
}

TEST(axes_with_as_many_keys_each_keep_their_own_times) {
    static const shd_key early[] = {{0, 0, SHD_BLEND_LINEAR}, {1, 1, SHD_BLEND_LINEAR}, {4, 0, 0}};
    static const shd_key late[] = {{0, 0, SHD_BLEND_LINEAR}, {3, 1, SHD_BLEND_LINEAR}, {4, 0, 0}};
    shd_layer_def layer = layer_def(SHD_KIND_CURVE, 1);
    layer.move.amount[RIGHT] = 1;
    layer.move.keys[RIGHT] = early;
    layer.move.keys[UP] = late;
    layer.move.key_count[RIGHT] = layer.move.key_count[UP] = 3;
    play_layer(layer);
    shd_pose pose = step(1.5);
    NEAR(pose.right, 2.5 / 3, 1e-5);
    NEAR(pose.up, 0.5, 1e-5);
}

TEST(a_smooth_loop_keeps_its_speed_through_its_seam) {
    static const shd_key keys[] = {{0, 0, 0}, {0.25f, 1, 0}, {0.75f, -1, 0}, {1, 0, 0}};
    shd_layer_def layer = layer_def(SHD_KIND_CURVE, 1);
    layer.move.keys[UP] = keys;
    layer.move.key_count[UP] = COUNT(keys);
    layer.loop = 1;
    layer.when = SHD_WHEN_CONTINUOUS;
    play_layer(layer);
    NEAR(step(0.999).up, -0.004, 2e-4);
    NEAR(step(0.002).up, 0.004, 2e-4);
}
