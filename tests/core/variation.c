/* What makes plays differ, and what makes them the same. */
#include "model.h"

struct range {
    double low, high;
};

static const struct range no_range = {INFINITY, -INFINITY};

static void widen(struct range *range, double value) {
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

/* Stays inside plus or minus `reach`, and uses at least `share` of it each way. */
static void check_range(struct range range, double middle, double reach, double share) {
    BETWEEN(range.low, middle - reach * 1.02, middle - reach * share);
    BETWEEN(range.high, middle + reach * share, middle + reach * 1.02);
}

struct firings {
    struct range peak, peak_time, swing, angle;
};

/* Measures 40 firings of a kick of 1 cm forward that peaks 0.3 s after each. */
static struct firings measure(shd_variation variation, bool as_plays) {
    open_plain(world_def());
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 0);
    kick.move.amount[0] = 1;
    kick.delay = 0.2;
    kick.rises_in = 0.1;
    kick.overshoot = 0.3f;
    kick.variation = variation;
    if (!as_plays) {
        kick.when = SHD_WHEN_REPEAT;
        kick.every = 1;
    }
    shd_shake shake = add_one_off("varied", kick);
    struct firings firings = {no_range, no_range, no_range, no_range};
    for (int firing = 0; firing < 40; firing++) {
        double peak = 0, peak_time = 0, swing = 0, angle = 0;
        if (as_plays || !firing) play(shake);
        for (int i = 1; i <= 500; i++) {
            shd_pose pose = step(0.002);
            double side = hypotf(pose.right, pose.up), length = hypot(pose.forward, side);
            if (length > peak) {
                peak = length;
                peak_time = i * 0.002;
                angle = atan2(side, pose.forward) / RADIANS;
            }
            if (pose.forward < 0) swing = fmax(swing, length);
        }
        widen(&firings.peak, peak);
        widen(&firings.peak_time, peak_time);
        widen(&firings.swing, swing);
        widen(&firings.angle, angle);
    }
    return firings;
}

TEST(strength_is_rolled_at_each_firing_and_each_play) {
    for (int as_plays = 0; as_plays < 2; as_plays++) {
        struct firings firings = measure((shd_variation){.strength = 0.4f}, as_plays);
        check_range(firings.peak, 1, 0.4, 0.6);
        NEAR(firings.peak_time.high, firings.peak_time.low, 1e-9);
    }
}

TEST(speed_is_rolled_and_stretches_the_layer) {
    struct firings firings = measure((shd_variation){.speed = 0.4f}, true);
    struct range speed = {0.1 / (firings.peak_time.high - 0.2),
                          0.1 / (firings.peak_time.low - 0.2)};
    check_range(speed, 1, 0.41, 0.6);
    NEAR(firings.peak.low, 1, 0.002);
}

TEST(delay_is_rolled) {
    check_range(measure((shd_variation){.delay = 0.1f}, false).peak_time, 0.3, 0.1, 0.6);
}

TEST(overshoot_is_rolled_and_the_peak_stays) {
    struct firings firings = measure((shd_variation){.overshoot = 0.2f}, false);
    check_range(firings.swing, 0.3, 0.2, 0.6);
    NEAR(firings.peak.low, 1, 0.002);
    NEAR(firings.peak.high, 1, 0.002);
}

TEST(direction_is_rolled_inside_its_cone_and_keeps_the_length) {
    struct firings firings = measure((shd_variation){.direction = 30}, false);
    BETWEEN(firings.angle.high, 24, 30.01);
    BETWEEN(firings.angle.low, 0, 15);
    NEAR(firings.peak.low, 1, 0.002);
    NEAR(firings.peak.high, 1, 0.002);
}

TEST(a_continuous_layer_wanders_slowly_inside_its_ranges) {
    shd_layer_def layer = steady_def(FORWARD, 1);
    layer.variation.strength = 0.5f;
    layer.variation.direction = 40;
    play_layer(layer);
    struct range length = no_range, angle = no_range;
    for (int i = 0; i < 2000; i++) {
        shd_pose pose = step(0.5);
        double side = hypotf(pose.right, pose.up);
        widen(&length, hypot(pose.forward, side));
        widen(&angle, atan2(side, pose.forward));
    }
    check_range(length, 1, 0.5, 0.6);
    BETWEEN(angle.high / RADIANS, 20, 40.01);
    assert_true(largest_jump(5) < 0.003);
}

TEST(the_speed_of_a_continuous_layer_wanders_inside_its_range) {
    shd_layer_def wave = layer_def(SHD_KIND_WAVE, 1);
    wave.move.amount[1] = 1;
    wave.move.phase[1] = 0.25f;
    wave.variation.speed = 0.3f;
    play_layer(wave);
    struct range speed = no_range;
    shd_pose last = step(0.1);
    for (int i = 0; i < 4000; i++) {
        shd_pose pose = step(0.25);
        double turn = atan2f(pose.up, pose.right) - atan2f(last.up, last.right);
        widen(&speed, remainder(turn, 2 * PI) / (2 * PI) / 0.25);
        last = pose;
    }
    check_range(speed, 1, 0.3, 0.4);
}

TEST(delay_variation_spreads_the_reaction_of_drivers) {
    shd_driver_def driver = driver_def("value.x", 0, 1);
    driver.reacts_after = 0.5;
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    layer.variation.delay = 0.3f;
    shd_camera cameras[64];
    OK(shd_camera_add_many(world, cameras, 64, NULL, 0));
    OK(shd_play_many(world, cameras, 64, add_lasting("late", layer), NULL, NULL));
    run(2);
    OK(shd_set_values(world, cameras, 64, "x", &(float){1}, 0));
    int reacted[3] = {0};
    for (int i = 0; i < 3; i++) {
        run(i ? 0.35 : 0.15);
        for (int c = 0; c < 64; c++) reacted[i] += pose_of(cameras[c]).up > 0.5f;
    }
    assert_int_equal(reacted[0], 0);
    BETWEEN(reacted[1], 16, 48);
    assert_int_equal(reacted[2], 64);
}

struct circumstances {
    uint64_t world_seed;
    uint32_t camera_seed, earlier_plays, play_seed; /* 0: the play has none */
    const char *name;
    shd_bool same_every_time;
};

static shd_pose motion(struct circumstances given) {
    shd_world_def world_settings = world_def();
    world_settings.seed = given.world_seed;
    open_plain(world_settings);
    camera = add_seeded_camera(given.camera_seed);
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_KICK),
                              full_layer_def(SHD_KIND_JITTER)};
    layers[1].when = SHD_WHEN_EVENT;
    layers[1].event = "hit";
    layers[1].variation = (shd_variation){
        .strength = 0.3f, .speed = 0.3f, .delay = 0.01f, .overshoot = 0.1f, .direction = 20};
    shd_shake_def def = shake_def(given.name ? given.name : "shake", layers, 3);
    def.same_every_time = given.same_every_time;
    shd_shake shake = add_shake(def);
    for (uint32_t i = 0; i < given.earlier_plays; i++) OK(shd_stop(world, play(shake), 0));
    step(1 + given.earlier_plays);
    shd_play_def options = play_def();
    options.seed = given.play_seed;
    options.has_seed = given.play_seed != 0;
    play_with(shake, options);
    send_event("hit", 1);
    return step(0.13);
}

#define MOTION(...) motion((struct circumstances){__VA_ARGS__})

TEST(motion_differs_by_world_seed_camera_seed_play_and_shake) {
    shd_pose poses[] = {MOTION(0),
                        MOTION(.world_seed = 1),
                        MOTION(.world_seed = 1ull << 32),
                        MOTION(.camera_seed = 1),
                        MOTION(.earlier_plays = 1),
                        MOTION(.name = "other"),
                        MOTION(.play_seed = 5),
                        MOTION(.play_seed = 6),
                        MOTION(.play_seed = 6, .camera_seed = 1)};
    for (size_t i = 0; i < COUNT(poses); i++)
        for (size_t j = 0; j < i; j++) assert_true(distance_between(poses[i], poses[j]) > 0.1);
    SAME_BITS(MOTION(0), poses[0]);
}

TEST(a_seeded_play_is_not_rerolled_by_local_plays) {
    SAME_BITS(MOTION(.play_seed = 7), MOTION(.play_seed = 7, .earlier_plays = 3));
}

TEST(same_every_time_ignores_every_seed) {
    SAME_BITS(MOTION(.same_every_time = 1), MOTION(9, 8, 2, 5, NULL, 1));
}

TEST(the_seed_of_a_camera_is_the_number_added_before_it) {
    OK(shd_camera_remove(world, camera));
    add_camera();
    shd_camera pair[] = {camera = add_camera(), add_seeded_camera(2)};
    OK(shd_play_many(world, pair, 2, add_lasting("noise", full_layer_def(SHD_KIND_NOISE)), NULL,
                     NULL));
    step(0.3);
    SAME_BITS(pose_of(pair[0]), pose_of(pair[1]));
}
