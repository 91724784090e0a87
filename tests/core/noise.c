/* The random layers: noise against its statistics, and jitter. */
#include "model.h"

/* 600 cycles of a 2 Hz noise, at 16 samples a cycle. */
enum { SAMPLES = 9600, RATE = 32, SPEED = 2, SERIES = 2 * AXES };
static double series[SERIES][SAMPLES];

static shd_layer_def unit_noise(float roughness) {
    shd_layer_def noise = layer_def(SHD_KIND_NOISE, 1);
    for (int axis = 0; axis < AXES; axis++) {
        channel_of(&noise, axis)->amount[axis % 3] = 1;
        channel_of(&noise, axis)->speed = SPEED;
    }
    noise.roughness = roughness;
    return noise;
}

/* Every axis of two cameras that play one noise. Slow motion resolves a faster band. */
static void record(float roughness, double time_scale) {
    open_plain(world_def());
    OK(shd_set_time_scale(world, time_scale));
    shd_camera cameras[] = {camera, add_camera()};
    OK(shd_play_many(world, cameras, 2, add_lasting("noise", unit_noise(roughness)), NULL, NULL));
    for (int i = 0; i < SAMPLES; i++) {
        shd_pose poses[] = {step(1.0 / RATE), pose_of(cameras[1])};
        for (int s = 0; s < SERIES; s++) series[s][i] = axis_of(poses[s / AXES], s % AXES);
    }
}

static double mean_product(const double *a, const double *b) {
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) sum += a[i] * b[i];
    return sum / SAMPLES;
}

static double correlation(const double *a, const double *b) {
    return mean_product(a, b) / sqrt(mean_product(a, a) * mean_product(b, b));
}

static double upward_crossings_a_second(const double *values) {
    int crossings = 0;
    for (int i = 1; i < SAMPLES; i++) crossings += values[i - 1] < 0 && values[i] >= 0;
    return (double)crossings * RATE / SAMPLES;
}

TEST(noise_meets_its_statistics_on_every_axis) {
    record(0, 1);
    for (int s = 0; s < SERIES; s++) {
        double sum = 0;
        for (int i = 0; i < SAMPLES; i++) {
            BETWEEN(series[s][i], -1, 1);
            sum += series[s][i];
        }
        NEAR(sum / SAMPLES, 0, 0.04);
        BETWEEN(sqrt(mean_product(series[s], series[s])), 0.35, 0.5);
        NEAR(upward_crossings_a_second(series[s]), SPEED, SPEED * 0.1);
        for (int other = 0; other < s; other++) NEAR(correlation(series[s], series[other]), 0, 0.1);
    }
}

/* A weak hash is right on average, but gives each camera a tempo of its own. */
TEST_ONCE(noise_keeps_its_speed_on_every_camera) {
    enum { CAMERAS = 48, CYCLES = 1000, PER_CYCLE = 12 };
    static const float speeds[] = {0.3f, 1, 9};
    shd_camera cameras[CAMERAS];
    shd_pose poses[2][CAMERAS] = {0};
    for (size_t s = 0; s < COUNT(speeds); s++) {
        open_plain(world_def());
        shd_layer_def noise = unit_noise(0);
        noise.tilt.speed = speeds[s];
        noise.move.on = noise.lens.on = 0;
        OK(shd_camera_add_many(world, cameras, CAMERAS, NULL, 0));
        OK(shd_play_many(world, cameras, CAMERAS, add_lasting("noise", noise), NULL, NULL));
        int crossings[CAMERAS * 3] = {0};
        for (int i = 0; i < CYCLES * PER_CYCLE; i++) {
            step(1.0 / PER_CYCLE / speeds[s]);
            OK(shd_camera_pose_many(world, cameras, CAMERAS, poses[i % 2], sizeof(shd_pose)));
            for (int k = 0; k < CAMERAS * 3; k++)
                crossings[k] += axis_of(poses[1 - i % 2][k / 3], PITCH + k % 3) < 0 &&
                                axis_of(poses[i % 2][k / 3], PITCH + k % 3) >= 0;
        }
        for (int k = 0; k < CAMERAS * 3; k++) NEAR(crossings[k], CYCLES, CYCLES * 0.1);
    }
}

TEST(noise_has_no_lattice_on_which_axes_return_to_zero_together) {
    record(0, 1);
    for (int i = 0; i < SAMPLES; i++) {
        double power = 0;
        for (int s = 0; s < SERIES; s++) power += series[s][i] * series[s][i];
        assert_true(sqrt(power / SERIES) > 0.1);
    }
}

TEST(roughness_adds_a_band_3_7_times_faster) {
    static double main_band[SAMPLES], fast[SAMPLES];
    record(0, 0.25);
    memcpy(main_band, series[YAW], sizeof main_band);
    record(1, 0.25);
    for (int i = 0; i < SAMPLES; i++) fast[i] = (series[YAW][i] * 1.5 - main_band[i]) / 0.5;
    BETWEEN(sqrt(mean_product(fast, fast)), 0.35, 0.5);
    NEAR(4 * upward_crossings_a_second(fast), 3.7 * SPEED, 0.37 * SPEED);
    NEAR(correlation(fast, main_band), 0, 0.1);
    record(0.4f, 0.25);
    for (int i = 0; i < SAMPLES; i++) {
        BETWEEN(fast[i], -1.0001, 1.0001);
        NEAR(series[YAW][i], (main_band[i] + 0.2 * fast[i]) / 1.2, 1e-5);
    }
}

TEST(layers_of_noise_are_uncorrelated) {
    shd_layer_def layers[] = {unit_noise(0), unit_noise(0)};
    shd_shake_def def = shake_def("twins", layers, 2);
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(def));
    for (int i = 0; i < SAMPLES; i++) series[0][i] = step(1.0 / RATE).up;
    /* Powers add when layers are unrelated; amplitudes would if they were one. */
    BETWEEN(sqrt(mean_product(series[0], series[0]) / 2), 0.35, 0.5);
}

TEST(noise_has_a_continuous_velocity) {
    play_layer(unit_noise(0));
    double a = step(0.001).up, b = step(0.001).up;
    for (int ms = 0; ms < 5000; ms++) {
        double c = step(0.001).up;
        NEAR((c - b) * 1000, (b - a) * 1000, 0.5); /* the velocity itself reaches about 15 */
        a = b;
        b = c;
    }
}

TEST(noise_runs_at_1_hz_by_default) {
    play_layer(layer_def(SHD_KIND_NOISE, 1));
    for (int i = 0; i < SAMPLES; i++) series[0][i] = step(2.0 / RATE).up;
    NEAR(upward_crossings_a_second(series[0]) / 2, 1, 0.1);
}

TEST(jitter_holds_each_of_60_uniform_picks_a_second) {
    shd_layer_def jitter = layer_def(SHD_KIND_JITTER, 2);
    jitter.when = SHD_WHEN_CONTINUOUS;
    jitter.move.amount[1] = 2;
    play_layer(jitter);
    int quarters[4] = {0}, same_side = 0;
    shd_pose last = step(0.75 / 60);
    for (int pick = 0; pick < 2000; pick++) {
        shd_pose pose = step(0.5 / 60);
        assert_false(same_bits(pose, last));
        SAME_BITS(last = step(0.5 / 60), pose);
        BETWEEN(pose.up, -2, 2);
        quarters[(int)fminf(pose.up + 2, 3)]++;
        same_side += pose.up * pose.right > 0;
    }
    for (int q = 0; q < 4; q++) NEAR(quarters[q], 500, 80);
    NEAR(same_side, 1000, 90);
}

TEST(jitter_picks_either_end_for_one_second) {
    shd_layer_def jitter = full_layer_def(SHD_KIND_JITTER);
    jitter.pick = SHD_PICK_EITHER;
    play_layer(jitter);
    int ups = 0;
    for (int pick = 0; pick < 60; pick++) {
        shd_pose pose = step(pick ? 1.0 / 60 : 0.5 / 60);
        for (int axis = 0; axis < AXES; axis++)
            EXACTLY(fabsf(axis_of(pose, axis)), fabsf(channel_of(&jitter, axis)->amount[axis % 3]));
        ups += pose.up > 0;
    }
    BETWEEN(ups, 16, 44);
    AT_REST(step(0.5 / 60));
}

TEST(jitter_decays_until_a_thousandth_is_left) {
    shd_layer_def jitter = layer_def(SHD_KIND_JITTER, 10);
    jitter.pick = SHD_PICK_EITHER;
    jitter.decay = 5;
    play(add_one_off("decay", jitter));
    step(1e-5);
    for (int pick = 1; pick / 60.0 < log(1000) / 5; pick++)
        NEAR(fabsf(step(1.0 / 60).up) / (10 * exp(-5 * pick / 60.0)), 1, 2e-4);
    AT_REST(step(1.0 / 60));
    assert_false(shd_is_shaking(world, camera));
}

TEST(a_walk_adds_its_picks_up_and_goes_straight_back) {
    shd_layer_def jitter = layer_def(SHD_KIND_JITTER, 1);
    jitter.pick = SHD_PICK_EITHER;
    jitter.walk = 1;
    jitter.duration = 0.5;
    jitter.move.speed = 10;
    shd_shake shake = add_one_off("walk", jitter);
    double farthest = 0;
    for (int round = 0; round < 20; round++) {
        double up = 0;
        play(shake);
        for (int pick = 0; pick < 5; pick++) {
            double next = step(pick ? 0.1 : 0.05).up;
            EXACTLY(fabs(next - up), 1);
            up = next;
        }
        farthest = fmax(farthest, fabs(up));
        step(0.05);
        for (int i = 1; i <= 30; i++)
            NEAR(step(0.01).up, copysign(fmax(fabs(up) - 18 * i * 0.01, 0), up), 1e-4);
        AT_REST(pose_of(camera));
    }
    assert_true(farthest >= 3);
}
