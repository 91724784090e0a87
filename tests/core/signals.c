/* Every signal, as read back and as heard by a driver. */
#include "model.h"

#define GROUNDED SHD_CHARACTER_GROUNDED

/* Plays a shake whose `up` is the signal, as long as that is within 1,000 either way. */
static void listen_to(const char *signal) {
    shd_driver_def driver = driver_def(signal, -1000, 1000);
    shd_layer_def layers[] = {steady_def(UP, 2000), steady_def(UP, -1000)};
    layers[0].drivers = &driver;
    layers[0].driver_count = 1;
    shd_shake_def def = shake_def("listener", layers, 2);
    def.fade_in = 0;
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(def));
}

struct reading {
    const char *signal;
    double value;
};

static void check_readings(void (*act)(void), const struct reading *readings, size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        const struct reading *reading = &readings[i / 2];
        open_plain(world_def());
        if (i % 2) listen_to(reading->signal);
        act();
        double value = i % 2 ? pose_of(camera).up : signal_now(reading->signal);
        if (fabs(value - reading->value) > 0.005 * fabs(reading->value) + 0.01)
            fail_msg("%s %s %g, not %g", reading->signal, i % 2 ? "drives" : "reads", value,
                     reading->value);
    }
}

/* Faces the world's +Y, so that its right is -X, and speeds up evenly for a second. */
static void fly(void) {
    for (int i = 0; i <= 100; i++) {
        double t = i * 0.01, gone = t * t / 2 + 0.005 * t; /* the last step's mean speed is 1 */
        shd_shot shot = turned(shot_at(300 * gone, 200 * gone, 600 * gone), 0, 90, 0);
        shot.fov = (float)(60 - 20 * t);
        shot.flags = SHD_SHOT_HAS_SUBJECT;
        for (int axis = 0; axis < 3; axis++) shot.subject[axis] = shot.position[axis] + 100;
        set_shot(shot);
        step(0.01);
    }
}

TEST(a_moving_camera_gives_its_signals) {
    static const struct reading readings[] = {
        {"camera.speed", 700},
        {"camera.forward_speed", 200},
        {"camera.right_speed", -300},
        {"camera.up_speed", 600},
        {"camera.acceleration", 700},
        {"camera.forward_acceleration", 200},
        {"camera.right_acceleration", -300},
        {"camera.up_acceleration", 600},
        {"camera.turn_rate", 0},
        {"camera.fov", 40},
        {"camera.zoom_rate", -20},
        {"camera.subject_distance", 173.2},
    };
    check_readings(fly, readings, COUNT(readings));
}

/* Passes through level as it turns about all three axes. */
static void tumble(void) {
    for (int i = -10; i <= 0; i++) {
        float t = (float)i * 0.001f;
        set_shot(turned(shot_at(0, 0, 0), 30 * t, 180 - 40 * t, 10 * t));
        step(0.001);
    }
}

static void look_down(void) {
    set_shot(turned(shot_at(0, 0, 0), -35, 100, 20));
    step(0.01);
}

TEST(a_turning_camera_gives_its_signals) {
    static const struct reading readings[] = {{"camera.turn_rate", 50.99},
                                              {"camera.yaw_rate", -40},
                                              {"camera.pitch_rate", 30},
                                              {"camera.roll_rate", 10},
                                              {"camera.speed", 0}};
    check_readings(tumble, readings, COUNT(readings));
    check_readings(look_down, &(struct reading){"camera.pitch", -35}, 1);
}

/* Faces +Y, and speeds up evenly for a second. */
static void sprint(void) {
    for (int i = 0; i <= 100; i++) {
        float t = (float)i / 100;
        shd_character character = {.velocity = {300 * t, 400 * t, 0}, .heading = 90};
        character.flags = GROUNDED | SHD_CHARACTER_SPRINTING | SHD_CHARACTER_HAS_HEADING;
        OK(shd_set_characters(world, &camera, 1, &character, 0));
        step(0.01);
    }
}

TEST(a_running_character_gives_its_signals) {
    static const struct reading readings[] = {
        {"character.speed", 500},
        {"character.ground_speed", 500},
        {"character.forward_speed", 400},
        {"character.right_speed", -300},
        {"character.acceleration", 500},
        {"character.forward_acceleration", 400},
        {"character.right_acceleration", -300},
        {"character.turn_rate", 0},
        {"character.air_time", 0},
        {"character.still_time", 0},
        {"character.step_rate", 500 / (45 + 0.25 * 500)},
        {"character.grounded", 1},
        {"character.sprinting", 1},
        {"character.crouching", 0},
        {"character.aiming", 0},
        {"character.swimming", 0},
    };
    check_readings(sprint, readings, COUNT(readings));
}

static void fall(void) {
    set_character(0, 0, 0, GROUNDED);
    step(1);
    set_character(300, 0, -400, SHD_CHARACTER_AIMING);
    run(0.75);
}

static void swim_up(void) {
    for (int i = 0; i < 10; i++) {
        shd_character character = {.velocity = {0, 0, 80}, .heading = (float)(i * 5 + 140)};
        character.heading -= character.heading > 180 ? 360 : 0;
        character.flags = SHD_CHARACTER_SWIMMING | SHD_CHARACTER_HAS_HEADING;
        OK(shd_set_characters(world, &camera, 1, &character, 0));
        step(0.1);
    }
}

static void crouch_still(void) {
    set_character(200, 0, 0, GROUNDED);
    run(1);
    set_character(5, 0, 0, GROUNDED | SHD_CHARACTER_CROUCHING);
    run(1.5);
}

TEST(a_falling_swimming_or_crouching_character_gives_its_signals) {
    static const struct reading falling[] = {
        {"character.speed", 500},      {"character.ground_speed", 300},
        {"character.rising_speed", 0}, {"character.falling_speed", 400},
        {"character.air_time", 0.75},  {"character.grounded", 0},
        {"character.aiming", 1},       {"character.step_rate", 0}};
    static const struct reading swimming[] = {{"character.rising_speed", 80},
                                              {"character.falling_speed", 0},
                                              {"character.swimming", 1},
                                              {"character.turn_rate", 50}};
    static const struct reading crouching[] = {
        {"character.crouching", 1}, {"character.still_time", 1.5}, {"character.step_rate", 0}};
    check_readings(fall, falling, COUNT(falling));
    check_readings(swim_up, swimming, COUNT(swimming));
    check_readings(crouch_still, crouching, COUNT(crouching));
}

TEST(the_foot_alternates_with_each_step) {
    set_character(300, 0, 0, GROUNDED); /* 2.5 steps a second */
    run(0.1);
    float foot = signal_now("character.foot");
    run(0.4);
    assert_true(signal_now("character.foot") != foot);
    run(0.4);
    EXACTLY(signal_now("character.foot"), foot);
}

TEST(effort_builds_over_8_s_and_drains_over_12_with_nobody_listening) {
    set_character(600, 0, 0, GROUNDED | SHD_CHARACTER_SPRINTING);
    run(2);
    NEAR(signal_now("effort"), 0.25, 1e-4);
    step(20);
    EXACTLY(read_camera().effort, 1);
    set_character(100, 0, 0, GROUNDED);
    run(3);
    listen_to("effort");
    NEAR(step(0).up, 0.75, 1e-3);
    step(9.01);
    EXACTLY(signal_now("effort"), 0);
}

TEST(trauma_adds_up_to_1_and_drains_1_a_second) {
    for (int i = 0; i < 3; i++) OK(shd_add_trauma(world, &camera, 1, &(float){0.4f}, 0));
    run(0.25);
    NEAR(signal_now("trauma"), 0.75, 1e-5);
    OK(shd_add_trauma(world, &camera, 1, &(float){-0.25f}, 0));
    listen_to("trauma");
    NEAR(run(0.25).up, 0.25, 1e-3);
    run(0.3);
    EXACTLY(signal_now("trauma"), 0);
}

TEST(values_and_focus_are_per_camera_and_keep_until_set_again) {
    shd_camera cameras[] = {camera, add_camera(), add_camera()};
    const struct { float heat, focus; } data[] = {{-3, 0.25f}, {700, 1}};
    OK(shd_set_values(world, cameras, 2, "heat", &data[0].heat, sizeof data[0]));
    OK(shd_set_focus(world, cameras, 2, &data[0].focus, sizeof data[0]));
    run(1);
    for (int i = 0; i < 3; i++) {
        camera = cameras[i];
        EXACTLY(signal_now("value.heat"), i < 2 ? data[i].heat : 0);
        EXACTLY(signal_now("focus"), i < 2 ? data[i].focus : 0);
        EXACTLY(signal_now("value.never_set"), 0);
    }
}

TEST(a_camera_that_was_told_nothing_has_quiet_signals) {
    run(1);
    const char *name;
    for (uint32_t i = 0; strcmp(name = shd_signal_name(i), "distance") != 0; i++)
        if (strcmp(name, "character.foot") != 0)
            EXACTLY(signal_now(name), strcmp(name, "camera.fov") ? 0 : 60);
    REFUSED(SHD_INVALID, "", shd_read_signal(world, camera, "age", &(float){0}));
    REFUSED(SHD_INVALID, "camera.speed", shd_read_signal(world, camera, "camera.x", &(float){0}));
}

TEST(a_camera_that_stops_getting_shots_stands_still) {
    fly();
    run(0.1);
    EXACTLY(signal_now("camera.speed"), 0);
    EXACTLY(signal_now("camera.acceleration"), 0);
}

TEST(speed_is_measured_in_world_time) {
    OK(shd_set_time_scale(world, 0.5));
    for (int i = 0; i < 3; i++) {
        set_shot(shot_at(i * 10, 0, 0));
        step(0.1);
    }
    NEAR(signal_now("camera.speed"), 200, 1e-3);
}

TEST(a_new_camera_inherits_nothing_from_the_last_in_its_slot) {
    set_value("x", 5);
    sprint();
    fly();
    listen_to("value.x");
    OK(shd_add_trauma(world, &camera, 1, &(float){1}, 0));
    OK(shd_push_scale(world, &camera, 1, NULL, "old", 0));
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0;
    set_comfort(camera, comfort);
    shd_aim_def aim = aim_def(0, 1e4, 1e4);
    OK(shd_aim(world, &camera, 1, &aim, 0));
    run(0.5);
    shd_camera old = camera;
    OK(shd_camera_remove(world, old));
    camera = add_camera();
    assert_int_equal(camera.slot, old.slot);
    AT_REST(pose_of(camera));
    play(add_steady("world", YAW, 1));
    SAME_BITS(step(0.01), (shd_pose){.yaw = 1});
    EXACTLY(signal_now("value.x") + signal_now("trauma") + signal_now("effort"), 0);
    EXACTLY(signal_now("camera.speed") + signal_now("character.speed"), 0);
    EXACTLY(view_of(camera).position[0], 0);
    NEAR(view_of(camera).rotation[2], sin(0.5 * RADIANS), 1e-6);
}
