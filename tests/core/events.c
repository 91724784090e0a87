/* Events, built in and by name, and the layers and shakes that they and repeats fire. */
#include "model.h"

#define GROUNDED SHD_CHARACTER_GROUNDED

struct heard {
    int count;
    double strength, time; /* of the last */
};

static void hear(const char *name, struct heard *heard) {
    shd_fired_event events[32];
    size_t count;
    OK(shd_get_events(world, &camera, 1, events, COUNT(events), &count));
    assert_true(count <= COUNT(events));
    for (size_t i = 0; i < count; i++)
        if (events[i].name == shd_name_id(name))
            *heard = (struct heard){heard->count + 1, events[i].strength,
                                    shd_time_to_seconds(events[i].time)};
}

static struct heard listen_for(const char *name, int steps, double dt) {
    struct heard heard = {0};
    for (int i = 0; i < steps; i++) {
        step(dt);
        hear(name, &heard);
    }
    return heard;
}

static shd_thresholds_def thresholds_def(void) {
    shd_thresholds_def def;
    shd_thresholds_def_init(&def, sizeof def);
    return def;
}

static shd_layer_def kick_on(const char *event) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.when = SHD_WHEN_EVENT;
    kick.event = event;
    return kick;
}

TEST(a_footstep_is_45_cm_plus_a_quarter_second_of_travel_at_any_frame_rate) {
    for (int speed = 60; speed < 1000; speed *= 3) {
        struct heard heard[2];
        for (int fast = 0; fast < 2; fast++) {
            open_plain(world_def());
            set_character(0.6f * (float)speed, 0.8f * (float)speed, 0, GROUNDED);
            heard[fast] = listen_for("footstep", fast ? 1010 : 101, fast ? 0.01 : 0.1);
            NEAR(heard[fast].count, 10.1 * speed / (45 + 0.25 * speed), 1);
        }
        NEAR(heard[0].time, heard[1].time, 1e-3);
    }
}

TEST(no_footstep_falls_while_standing_airborne_or_swimming) {
    set_character(9, 0, 0, GROUNDED);
    assert_int_equal(listen_for("footstep", 20, 1).count, 0);
    set_character(300, 0, 0, 0);
    assert_int_equal(listen_for("footstep", 20, 0.1).count, 0);
    set_character(300, 0, 0, SHD_CHARACTER_SWIMMING);
    assert_int_equal(listen_for("footstep", 20, 0.1).count, 0);
}

TEST(a_stride_is_lowest_as_each_foot_lands_and_never_drifts) {
    play_layer(layer_def(SHD_KIND_STRIDE, 1));
    set_character(300, 0, 0, GROUNDED);
    run(2);
    int checked = 0;
    for (int i = 0; i < 3000; i++) {
        set_character((float)(300 + 150 * sin(i * 0.1)), 0, 0, GROUNDED);
        struct heard heard = listen_for("footstep", 1, 1.0 / 30);
        if (heard.count) NEAR(sample(heard.time, 0).up, -1, 1e-3);
        checked += heard.count;
    }
    assert_true(checked > 200);
}

TEST(a_stride_locks_to_the_footsteps_that_the_host_sends) {
    play_layer(layer_def(SHD_KIND_STRIDE, 1));
    set_character(300, 0, 0, GROUNDED | SHD_CHARACTER_SENDS_FOOTSTEPS); /* 0.4 s left to itself */
    assert_int_equal(listen_for("footstep", 100, 0.01).count, 0);
    for (int foot = 0; foot < 12; foot++) {
        send_event("footstep", 1);
        if (foot >= 6) NEAR(pose_of(camera).up, -1, 0.05);
        assert_true(largest_jump(0.3) < 0.05);
        if (foot >= 6) NEAR(pose_of(camera).up, 1, 0.05);
        assert_true(largest_jump(0.3) < 0.05);
    }
    NEAR(signal_now("character.step_rate"), 1 / 0.6, 0.05);
}

TEST(sending_one_footstep_turns_the_built_in_ones_off) {
    set_character(300, 0, 0, GROUNDED);
    send_event("footstep", 1);
    assert_int_equal(listen_for("footstep", 1, 0.01).count, 1);
    set_character(300, 0, 0, GROUNDED);
    assert_int_equal(listen_for("footstep", 200, 0.01).count, 0);
}

static struct heard after_change(const char *event, float from_up, uint32_t from_flags, float to_up,
                                 uint32_t to_flags) {
    set_character(0, 0, from_up, from_flags);
    run(0.5);
    set_character(0, 0, to_up, to_flags);
    return listen_for(event, 30, 0.01);
}

TEST(land_has_the_strength_of_the_fall) {
    struct heard heard = after_change("land", -400, 0, 0, GROUNDED);
    assert_int_equal(heard.count, 1);
    NEAR(heard.strength, 0.4, 1e-6);
    EXACTLY(after_change("land", -3000, 0, 0, GROUNDED).strength, 1);
    assert_int_equal(after_change("land", -40, 0, 0, GROUNDED).count, 0);
}

TEST(jump_needs_a_rise_and_crouch_and_stand_a_change) {
    const uint32_t low = GROUNDED | SHD_CHARACTER_CROUCHING;
    assert_int_equal(after_change("jump", 0, GROUNDED, 400, 0).count, 1);
    assert_int_equal(after_change("jump", 0, GROUNDED, -10, 0).count, 0);
    assert_int_equal(after_change("crouch", 0, GROUNDED, 0, low).count, 1);
    assert_int_equal(after_change("stand", 0, GROUNDED, 0, low).count, 0);
    assert_int_equal(after_change("stand", 0, low, 0, GROUNDED).count, 1);
}

TEST(a_character_that_appears_fires_nothing) {
    step(0.1);
    set_character(2000, 0, 0, GROUNDED | SHD_CHARACTER_CROUCHING | SHD_CHARACTER_SENDS_FOOTSTEPS);
    step(0.01);
    size_t count;
    OK(shd_get_events(world, &camera, 1, NULL, 0, &count));
    assert_int_equal(count, 0);
}

static struct heard brake(float from, double seconds, int rate) {
    open_plain(world_def());
    set_character(from, 0, 0, GROUNDED);
    run(0.5);
    struct heard heard = {0};
    for (int i = 1; i <= rate; i++) {
        set_character(from * (float)fmax(0, 1 - i / (seconds * rate)), 0, 0, GROUNDED);
        step(1.0 / rate);
        hear("jolt", &heard);
    }
    return heard;
}

TEST(a_jolt_is_a_large_and_sudden_change_of_velocity_at_any_frame_rate) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        struct heard crash = brake(900, 0.001, rate);
        assert_int_equal(crash.count, 1);
        NEAR(crash.strength, 0.6, 1e-5);
        assert_int_equal(brake(900, 0.1, rate).count, 1);
        assert_int_equal(brake(900, 0.5, rate).count, 0);
        assert_int_equal(brake(400, 0.001, rate).count, 0);
    }
}

static struct heard pan(float *yaw, float rate) {
    struct heard heard = {0};
    for (int i = 0; i < 30; i++) {
        set_shot(turned(shot_at(0, 0, 0), 0, *yaw += rate / 100, 0));
        step(0.01);
        hear("whip_pan", &heard);
    }
    return heard;
}

TEST(a_whip_pan_fires_once_until_the_turn_has_slowed) {
    float yaw = 0;
    assert_int_equal(pan(&yaw, 200).count, 0);
    struct heard heard = pan(&yaw, 360);
    assert_int_equal(heard.count, 1);
    NEAR(heard.strength, 0.5, 1e-3);
    assert_int_equal(pan(&yaw, 150).count + pan(&yaw, 360).count, 0);
    assert_int_equal(pan(&yaw, 100).count, 0);
    assert_int_equal(pan(&yaw, -900).count, 1);
}

TEST(thresholds_are_adjustable) {
    shd_thresholds_def def = thresholds_def();
    def.step_length = 100;
    def.step_time = 0;
    def.land_full_at = 200;
    def.jump_speed = 500;
    def.whip_pan_rate = 50;
    OK(shd_set_thresholds(world, &def));
    NEAR(after_change("land", -100, 0, 0, GROUNDED).strength, 0.5, 1e-6);
    assert_int_equal(after_change("jump", 0, GROUNDED, 400, 0).count, 0);
    assert_int_equal(pan(&(float){0}, 60).count, 1);
    set_character(500, 0, 0, GROUNDED);
    NEAR(listen_for("footstep", 40, 0.1).count, 20, 1);
}

TEST(firings_take_the_strength_of_their_event_and_add_up) {
    shd_playback waiting = play(add_one_off("hits", kick_on("hit")));
    AT_REST(run(5));
    send_event("miss", 1);
    send_event("hit", 2);
    run(0.1);
    send_event("hit", 0.5f);
    for (int i = 1; i <= 45; i++)
        NEAR(step(0.01).up,
             2 * model_default_kick(0.1 + i * 0.01) + 0.5 * model_default_kick(i * 0.01), 2e-4);
    assert_true(shd_is_playing(world, waiting));
}

TEST(an_event_fires_at_its_true_time_inside_a_step) {
    play_layer(kick_on("hit"));
    step(1);
    OK(shd_send_event(world, &camera, 1, "hit", 1, 0.13));
    assert_int_equal(listen_for("hit", 1, 0.1).count, 0);
    NEAR(listen_for("hit", 1, 0.1).time, 1.13, 1e-8);
    NEAR(pose_of(camera).up, model_default_kick(0.07), 1e-4);
    run(1);
    OK(shd_send_event(world, &camera, 1, "hit", 1, -0.05));
    NEAR(step(0.01).up, model_default_kick(0.06), 1e-4);
}

TEST(an_event_reaches_only_its_camera_and_plays_that_have_begun) {
    shd_camera other = add_camera();
    shd_shake shake = add_one_off("hits", kick_on("hit"));
    play_on(other, shake);
    shd_play_def late = play_def();
    late.delay = 0.02;
    play_with(shake, late);
    send_event("hit", 1);
    AT_REST(run(0.05));
    AT_REST(pose_of(other));
}

TEST(event_strength_is_1_until_an_event_is_heard) {
    shd_driver_def driver = driver_def("event_strength", 0, 2);
    shd_layer_def layers[] = {kick_on("hit"), steady_def(YAW, 2)};
    layers[1].drivers = &driver;
    layers[1].driver_count = 1;
    play(add_shake(shake_def("hits", layers, 2)));
    NEAR(run(0.5).yaw, 1, 1e-6);
    send_event("hit", 0.25f);
    NEAR(run(0.5).yaw, 0.25, 1e-6);
}

TEST(a_ninth_firing_drops_the_oldest) {
    shd_layer_def slab = steady_def(UP, 1);
    slab.when = SHD_WHEN_EVENT;
    slab.event = "hit";
    slab.loop = 1;
    slab.duration = 100;
    slab.fade_out = 1;
    play_layer(slab);
    for (int i = 0; i < 10; i++) {
        send_event("hit", (float)(1 << i));
        NEAR(run(0.2).up, (2 << i) - (i < SHD_MAX_FIRINGS ? 1 : 2 << (i - SHD_MAX_FIRINGS)), 1e-3);
    }
}

TEST(an_event_shake_plays_whenever_its_event_fires) {
    shd_shake thud = add_one_off("thud", layer_def(SHD_KIND_KICK, 1));
    OK(shd_set_event_shake(world, &camera, 1, "land", thud, 1));
    OK(shd_set_event_shake(world, &camera, 1, "land", thud, 3));
    OK(shd_set_event_shake(world, &camera, 1, "bump", thud, 1));
    set_character(0, 0, -500, 0);
    AT_REST(run(0.5));
    set_character(0, 0, 0, GROUNDED);
    struct heard land = listen_for("land", 5, 0.01);
    NEAR(pose_of(camera).up, 1.5 * model_default_kick(0.55 - land.time), 1e-4);
    run(1);
    OK(shd_send_event(world, &camera, 1, "bump", 2, 0.04));
    NEAR(step(0.1).up, 2 * model_default_kick(0.06), 1e-4);
    OK(shd_set_event_shake(world, &camera, 1, "bump", thud, 0));
    run(1);
    send_event("bump", 1);
    AT_REST(run(0.05));
}

TEST(events_are_read_up_to_the_capacity_given) {
    shd_camera cameras[] = {camera, add_camera()};
    OK(shd_send_event(world, cameras, 2, "a", 1, 0));
    OK(shd_send_event(world, &cameras[1], 1, "b", 1, 0));
    step(0.1);
    shd_fired_event events[3] = {{0}};
    size_t count;
    OK(shd_get_events(world, cameras, 2, events, 2, &count));
    assert_int_equal(count, 3);
    assert_int_equal(events[1].camera.slot, cameras[1].slot);
    assert_int_equal(events[2].name, 0);
    step(0.1);
    OK(shd_get_events(world, cameras, 2, events, 3, &count));
    assert_int_equal(count, 0);
}

static shd_layer_def repeating_kick(double every, float every_cm) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.when = SHD_WHEN_REPEAT;
    kick.every = every;
    kick.every_cm = every_cm;
    return kick;
}

TEST(repeats_fire_from_the_start_and_overlap) {
    shd_layer_def kick = repeating_kick(0.13, 0);
    kick.delay = 0.05;
    play(add_one_off("engine", kick));
    for (int i = 1; i <= 100; i++) {
        double sum = 0;
        for (int n = 0; n < 30; n++) sum += model_default_kick(i * 0.031 - 0.05 - n * 0.13);
        NEAR(step(0.031).up, sum, 2e-4);
    }
}

TEST(repeats_by_distance_fire_where_the_camera_passes_each_mark) {
    play_layer(repeating_kick(0, 70));
    set_shot(shot_at(0, 0, 0));
    AT_REST(step(1));
    for (int i = 1; i <= 60; i++) { /* 200 cm a second, there and back */
        double sum = 0;
        set_shot(shot_at(0, 8 * (i <= 30 ? i : 60 - i), 0));
        for (int n = 1; n < 8; n++) sum += model_default_kick(i * 0.04 - n * 0.35);
        NEAR(step(0.04).up, sum, 1e-3);
    }
    AT_REST(run(0.5));
}

TEST(a_camera_that_is_listed_twice_is_sent_to_and_added_to_twice) {
    shd_camera listed[] = {camera, add_camera(), camera};
    size_t fired;
    OK(shd_send_event(world, listed, COUNT(listed), "hit", 1, 0));
    OK(shd_add_trauma(world, listed, COUNT(listed), &(float){0.25f}, 0));
    EXACTLY(signal_now("trauma"), 0.5);
    step(0.01);
    OK(shd_get_events(world, &camera, 1, NULL, 0, &fired));
    assert_int_equal(fired, 2);
}

TEST(a_repeat_keeps_the_distance_travelled_when_its_shake_is_replaced) {
    shd_layer_def kick = repeating_kick(0, 100);
    play_layer(kick);
    for (int i = 0; i < 10; i++) {
        set_shot(shot_at(10 * i, 0, 0));
        AT_REST(step(0.04));
    }
    kick.move.amount[2] = 2;
    add_lasting("layer", kick);
    for (int i = 10; i < 13; i++) {
        set_shot(shot_at(10 * i, 0, 0));
        step(0.04);
    }
    assert_true(pose_of(camera).up > 0.1);
}

TEST(a_repeat_with_no_interval_never_fires) {
    play_layer(repeating_kick(0, 0));
    for (int i = 0; i < 20; i++) {
        set_shot(shot_at(i * 100, 0, 0));
        AT_REST(step(0.05));
    }
}

TEST(after_a_hitch_the_last_8_repeats_fire_at_their_true_times) {
    shd_layer_def kick = repeating_kick(0.1, 0);
    kick.settles_in = 5;
    play_layer(kick);
    double sum = 0;
    for (int n = 0; n < 8; n++) sum += model_kick(0.03 + n * 0.1, 5, 0.2, SHD_AUTO);
    NEAR(step(10.03).up, sum, 1e-3);
}

TEST(a_timed_repeat_fades_the_firing_that_it_is_about_to_drop) {
    shd_layer_def slab = steady_def(UP, 1);
    slab.when = SHD_WHEN_REPEAT;
    slab.every = 0.1;
    slab.loop = 1;
    slab.duration = 2;
    slab.fade_in = 0.05;
    slab.fade_out = 0.1;
    play_layer(slab);
    assert_true(largest_jump(1.53) < 0.05);
    NEAR(step(0.02).up, SHD_MAX_FIRINGS, 1e-3);
}
