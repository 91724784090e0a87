/* Linear fades, a random phase for each axis, and a random start for a loop. */
#include "model.h"

static double linear(double x) { return fmin(fmax(x, 0), 1); }

static shd_shake add_linear(shd_layer_def layer, shd_plays plays) {
    shd_shake_def def = shake_def("linear", &layer, 1);
    def.plays = plays;
    def.fade_in = 0.4;
    def.fade_out = 0.8;
    def.fade_shape = SHD_FADE_LINEAR;
    return add_shake(def);
}

TEST(linear_fades_ramp_a_play_in_and_out_inside_its_duration) {
    play(add_linear(steady_def(YAW, 1), SHD_PLAYS_ONCE));
    for (int i = 1; i <= 101; i++)
        NEAR(step(0.01).yaw, linear(i * 0.01 / 0.4) * linear((1 - i * 0.01) / 0.8), 1e-5);
    AT_REST(pose_of(camera));
}

TEST(a_delayed_layer_fades_in_with_the_shape_of_its_shake) {
    shd_layer_def layer = steady_def(YAW, 1);
    layer.delay = 0.2;
    play(add_linear(layer, SHD_PLAYS_UNTIL_STOPPED));
    for (int i = 1; i <= 70; i++) NEAR(step(0.01).yaw, linear((i * 0.01 - 0.2) / 0.4), 1e-5);
}

TEST(a_linear_stop_that_is_hurried_goes_on_from_where_it_was) {
    shd_playback playback = play(add_linear(steady_def(YAW, 1), SHD_PLAYS_UNTIL_STOPPED));
    run(0.5);
    OK(shd_stop(world, playback, SHD_AUTO));
    for (int i = 1; i <= 20; i++) NEAR(step(0.01).yaw, 1 - i * 0.01 / 0.8, 1e-5);
    OK(shd_stop(world, playback, 0.2));
    for (int i = 1; i <= 21; i++) NEAR(step(0.01).yaw, 0.75 * linear(1 - i * 0.01 / 0.2), 1e-5);
    AT_REST(pose_of(camera));
}

TEST(a_firing_has_a_fade_shape_of_its_own) {
    shd_layer_def wave = layer_def(SHD_KIND_WAVE, 1);
    wave.when = SHD_WHEN_ONCE;
    wave.duration = 1;
    wave.fade_in = 0.2;
    wave.fade_out = 0.3;
    wave.fade_shape = SHD_FADE_LINEAR;
    play_layer(wave);
    for (int i = 1; i <= 120; i++) {
        double t = i * 0.009;
        NEAR(step(0.009).up, sin(2 * PI * t) * linear(t / 0.2) * linear((1 - t) / 0.3), 1e-4);
    }
}

TEST(a_random_phase_for_each_axis_leaves_whole_sines_that_are_unrelated) {
    enum { CAMERAS = 400 };
    shd_layer_def wave = full_layer_def(SHD_KIND_WAVE);
    wave.random_axis_phase = 1;
    wave.move.speed = wave.tilt.speed = wave.lens.speed = 1;
    shd_shake shake = add_lasting("apart", wave);
    double products[AXES][AXES] = {{0}};
    for (int i = 0; i < CAMERAS; i++) {
        play_on(camera = add_camera(), shake);
        shd_pose first = step(0);
        shd_pose second = step(0.25);
        double sines[AXES];
        for (int a = 0; a < AXES; a++) {
            double amount = channel_of(&wave, a)->amount[a % 3];
            sines[a] = axis_of(first, a) / amount;
            NEAR(hypot(sines[a], axis_of(second, a) / amount), 1, 1e-4);
            for (int b = 0; b <= a; b++) products[a][b] += sines[a] * sines[b] / CAMERAS;
        }
    }
    for (int a = 0; a < AXES; a++)
        for (int b = 0; b <= a; b++) NEAR(products[a][b], a == b ? 0.5 : 0, 0.1);
}

TEST(a_loop_with_a_random_phase_starts_anywhere_and_keeps_its_axes_in_step) {
    static const shd_key ramp[] = {{0, 0, SHD_BLEND_LINEAR}, {2, 1, SHD_BLEND_LINEAR}};
    shd_layer_def curve = layer_def(SHD_KIND_CURVE, 1);
    curve.loop = curve.random_phase = 1;
    curve.tilt.amount[1] = 1;
    curve.move.keys[2] = curve.tilt.keys[1] = ramp;
    curve.move.key_count[2] = curve.tilt.key_count[1] = 2;
    shd_shake shake = add_lasting("ramp", curve);
    int quarters[5] = {0};
    for (int i = 0; i < 100; i++) {
        play_on(camera = add_camera(), shake);
        shd_pose first = step(0);
        EXACTLY(first.yaw, first.up);
        BETWEEN(first.up, 0, 1);
        quarters[(int)(first.up * 4)]++;
        NEAR(remainder(step(0.6).up - first.up - 0.3, 1), 0, 1e-5);
    }
    for (int q = 0; q < 4; q++) BETWEEN(quarters[q], 10, 40);
}
