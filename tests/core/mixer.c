/* The mixer, stage by stage. */
#include "model.h"

static const char *const names[GROUPS] = {"handheld", "body",  "posture",  "rumble",
                                          "impacts",  "world", "cinematic"};

static shd_group_def group_now(int group) { return shd_get_mixer(world)->groups[group]; }
static void set_group(shd_group_def def) { OK(shd_set_group(world, &def)); }

static void push(const char *group, const char *source, float scale) {
    OK(shd_push_scale(world, &camera, 1, group, source, scale));
}

static float scale_now(const char *group, const char *source) {
    float scale;
    OK(shd_get_scale(world, camera, group, source, &scale));
    return scale;
}

TEST_ONCE(the_default_mixer_is_as_documented) {
    static const float table[GROUPS][7] = {
        {0.6f, 7, 6, 10, 14, 13, 20},   {0.3f, 7, 6, 10, 14, 13, 20},
        {0, 7, 6, 10, 14, 13, 20},      {0, 10, 6, 10, 20, 13, 20},
        {0, 45, 22.5f, 15, 60, 30, 30}, {0, 45, 22.5f, 15, 60, 30, 30},
        {0, 45, 22.5f, 15, 60, 30, 30}};
    for (int flat = 0; flat < 2; flat++) {
        shd_world_def def = world_def();
        def.space = flat ? SHD_SPACE_2D : SHD_SPACE_UNITY;
        open_world(def);
        assert_int_equal(shd_get_mixer(world)->group_count, GROUPS);
        EXACTLY(shd_get_mixer(world)->ceiling.limit[0], flat ? 400 : 40);
        for (int g = 0; g < GROUPS; g++) {
            shd_group_def group = group_now(g);
            assert_string_equal(group.name, names[g]);
            assert_int_equal(group.slider, g < RUMBLE ? SHD_SLIDER_HANDHELD : SHD_SLIDER_SHAKE);
            assert_int_equal(group.duck_count, g == IMPACTS ? 2 : g == WORLD);
            EXACTLY(group.keep_framed, table[g][0]);
            for (int c = 0; c < 3; c++) {
                EXACTLY(group.knee[c], table[g][1 + c] * (flat && c == 0 ? 10 : 1));
                EXACTLY(group.limit[c], table[g][4 + c] * (flat && c == 0 ? 10 : 1));
            }
        }
    }
}

/* The default mixer at rest: sum, squeeze, ducks, comfort and ceiling, for steady input. */
static void model_mix(double sums[GROUPS][AXES], double handheld, double shake, double out[AXES]) {
    double level[GROUPS];
    for (int g = 0; g < GROUPS; g++) {
        const double *p = sums[g];
        shd_group_def group = group_now(g);
        model_squeeze_pose(sums[g], group.knee, group.limit);
        level[g] = fmin(1, fmax(hypot(hypot(p[FORWARD], p[RIGHT]), p[UP]) / 3,
                                hypot(hypot(p[PITCH], p[YAW]), p[ROLL]) / 1.5));
    }
    double c = fmin(shake, 1), ducks[GROUPS] = {1, 1, 1, 1, 1, 1, 1};
    ducks[HANDHELD] = (1 - 0.6 * level[IMPACTS] * c) * (1 - 0.4 * level[WORLD] * c);
    ducks[BODY] = 1 - 0.4 * level[IMPACTS] * c;
    for (int axis = 0; axis < AXES; axis++) {
        out[axis] = 0;
        for (int g = 0; g < GROUPS; g++)
            out[axis] += sums[g][axis] * (g < RUMBLE ? handheld : shake) * ducks[g];
    }
    model_squeeze_pose(out, (const float[]){36, 22.5f, 27}, (const float[]){40, 25, 30});
}

TEST(the_whole_mixer_follows_the_model_from_a_whisper_to_the_ceiling) {
    for (int round = 0; round < 24; round++) {
        open_world(world_def());
        double sums[GROUPS][AXES], expected[AXES];
        for (int g = 0; g < GROUPS; g++)
            for (int axis = 0; axis < AXES; axis++) {
                float amount = (float)(0.1 * pow(1.4, round) * sin(round + g * 7 + axis * axis));
                play(add_steady(names[g], axis, amount));
                sums[g][axis] = amount;
            }
        shd_comfort_def comfort = comfort_def();
        comfort.handheld = round % 2 ? 1 : 0.7f;
        comfort.shake = (float)(1 + round % 3) / 2;
        set_comfort(camera, comfort);
        model_mix(sums, comfort.handheld, comfort.shake, expected);
        shd_pose pose = step(10);
        for (int axis = 0; axis < AXES; axis++) NEAR(axis_of(pose, axis), expected[axis], 1e-4);
    }
}

TEST(nothing_changes_up_to_the_knee_and_a_knee_past_the_limit_clamps) {
    open_world(world_def());
    play(add_steady("rumble", UP, 10));
    play(add_steady("rumble", ROLL, -6));
    SAME_BITS(step(0.1), ((shd_pose){.up = 10, .roll = -6}));
    shd_group_def group = group_now(RUMBLE);
    group.limit[0] = 4;
    group.knee[1] = group.limit[1] = 2;
    set_group(group);
    NEAR(step(0.25).up, 4, 4e-6);
    EXACTLY(pose_of(camera).roll, -2);
    group = group_now(RUMBLE);
    group.limit[0] = group.limit[1] = 0;
    set_group(group);
    AT_REST(step(0.25));
}

TEST(the_largest_input_stays_under_the_ceiling) {
    open_world(world_def());
    shd_play_def loud = play_def();
    loud.strength = SHD_MAX_STRENGTH;
    for (int axis = 0; axis < AXES; axis++)
        for (int g = 0; g < GROUPS; g++) play_with(add_steady(names[g], axis, 1e6f), loud);
    for (int i = 0; i < 20; i++) push(NULL, (char[]){(char)('a' + i), 0}, SHD_MAX_STRENGTH);
    shd_comfort_def comfort = comfort_def();
    comfort.handheld = comfort.shake = SHD_MAX_STRENGTH;
    set_comfort(camera, comfort);
    shd_pose pose = step(10);
    BETWEEN(hypot(hypot((double)pose.forward, pose.right), pose.up), 39.9, 40 * (1 + 1e-6));
    BETWEEN(pose.yaw, 24.9, 25);
    BETWEEN(pose.lens, 29.9, 30);
}

static shd_shake add_ranked(const char *name, shd_layer_def layer, int32_t priority) {
    shd_shake_def def = shake_def(name, &layer, 1);
    def.priority = priority;
    def.fade_in = 0;
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    return add_shake(def);
}

static void hold_impacts_down_by(float by) {
    shd_group_def group = group_now(IMPACTS);
    group.held_down_by = by;
    set_group(group);
}

TEST(a_higher_priority_holds_lower_ones_down_in_its_group_alone) {
    hold_impacts_down_by(0.75f);
    play(add_ranked("low", steady_def(UP, 1), -1));
    play(add_steady("world", RIGHT, 1));
    step(0.1);
    shd_playback high = play(add_ranked("high", steady_def(YAW, 1), 5));
    play(add_ranked("equal", steady_def(ROLL, 1), 5));
    for (int i = 1; i <= 20; i++) NEAR(step(0.01).up, model_ease(1, 0.25, 20, i * 0.01), 1e-5);
    SAME_BITS(run(1), ((shd_pose){.right = 1, .up = 0.25f, .yaw = 1, .roll = 1}));
    OK(shd_stop(world, high, 0));
    EXACTLY(run(1).up, 0.25);
    OK(shd_stop_shake(world, &camera, 1, (shd_shake){shd_name_id("equal")}, 0));
    for (int i = 1; i <= 20; i++) NEAR(step(0.05).up, model_ease(0.25, 1, 2, i * 0.05), 1e-5);
    EXACTLY(step(10).up, 1);
}

TEST(priority_holds_nothing_down_by_default) {
    play(add_ranked("low", steady_def(UP, 1), 0));
    play(add_ranked("high", steady_def(YAW, 1), 1));
    EXACTLY(run(1).up, 1);
}

TEST(only_a_layer_that_is_sounding_holds_others_down) {
    hold_impacts_down_by(1);
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1), muted = steady_def(ROLL, 1);
    shd_driver_def driver = driver_def("value.x", 0, 1);
    kick.when = SHD_WHEN_EVENT;
    kick.event = "hit";
    muted.drivers = &driver;
    muted.driver_count = 1;
    play(add_ranked("low", steady_def(YAW, 1), 0));
    play(add_ranked("waits", kick, 1));
    play(add_ranked("muted", muted, 1));
    EXACTLY(run(0.5).yaw, 1);
    send_event("hit", 1);
    NEAR(run(0.2).yaw, exp(-4), 1e-4);
    EXACTLY(run(6).yaw, 1);
    set_value("x", 1);
    EXACTLY(run(1).yaw, 0);
}

TEST(unscaled_shakes_neither_cause_nor_obey_ducks_and_priority) {
    open_world(world_def());
    hold_impacts_down_by(1);
    shd_layer_def layers[] = {steady_def(UP, 5), steady_def(RIGHT, 1)};
    layers[1].group = "handheld";
    shd_shake_def def = shake_def("menu", layers, 2);
    def.unscaled_time = 1;
    def.priority = 1;
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(def));
    play(add_steady("handheld", YAW, 1));
    play(add_ranked("low", steady_def(LENS, 1), 0));
    SAME_BITS(run(2), ((shd_pose){.right = 1, .up = 5, .yaw = 1, .lens = 1}));
    play(add_ranked("high", steady_def(PITCH, 5), 2));
    shd_pose pose = run(2);
    NEAR(pose.yaw, 0.4, 1e-6);
    SAME_BITS(pose, ((shd_pose){.right = 1, .up = 5, .pitch = 5, .yaw = pose.yaw}));
}

TEST(scales_multiply_ease_and_read_back) {
    shd_group_def group = group_now(WORLD);
    group.volume = 2;
    set_group(group);
    play(add_steady("world", UP, 1));
    play(add_steady("body", YAW, 1));
    EXACTLY(step(0.1).up, 2);
    push("World", "aiming", 0.5f);
    push("WORLD", "menu", 0.5f);
    for (int i = 1; i <= 10; i++) NEAR(step(0.03).up, model_ease(2, 0.5, 8, i * 0.03), 1e-5);
    NEAR(scale_now("world", NULL), model_ease(1, 0.25, 8, 0.3), 1e-5);
    SAME_BITS(run(1.5), ((shd_pose){.up = 0.5f, .yaw = 1}));
    EXACTLY(scale_now("world", "menu"), 0.5);
    EXACTLY(scale_now("body", "menu"), 1);
    push("world", "menu", 3);
    EXACTLY(step(5).up, 3);
    OK(shd_pop_scale(world, &camera, 1, "world", "aiming"));
    OK(shd_pop_scale(world, &camera, 1, "world", "never pushed"));
    EXACTLY(step(5).up, 6);
    push(NULL, "cutscene", 0);
    AT_REST(run(2));
    OK(shd_pop_scale(world, &camera, 1, NULL, "cutscene"));
    SAME_BITS(run(2), ((shd_pose){.up = 6, .yaw = 1}));
}

TEST(scales_come_before_the_squeeze_and_comfort_after_it) {
    open_world(world_def());
    play(add_steady("rumble", UP, 8));
    push("rumble", "boost", 4);
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0.5f;
    set_comfort(camera, comfort);
    NEAR(step(5).up, model_squeeze(32, 10, 20) / 2, 1e-5);
}

TEST(a_duck_arrives_and_lets_go_at_its_rates) {
    open_world(world_def());
    play(add_steady("handheld", YAW, 1));
    step(0.1);
    shd_playback loud = play(add_steady("impacts", UP, 1.5f));
    for (int i = 1; i <= 10; i++) NEAR(step(0.01).yaw, model_ease(1, 0.7, 40, i * 0.01), 1e-5);
    NEAR(step(1).yaw, 0.7, 1e-6);
    NEAR(read_group(HANDHELD).duck, 0.7, 1e-6);
    NEAR(read_group(BODY).duck, 0.8, 1e-6);
    EXACTLY(read_group(POSTURE).duck, 1);
    OK(shd_stop(world, loud, 0));
    for (int i = 1; i <= 10; i++) NEAR(step(0.1).yaw, model_ease(0.7, 1, 3, i * 0.1), 1e-5);
    EXACTLY(run(3).yaw, 1);
}

TEST(a_custom_group_ducks_by_its_own_settings_and_comfort) {
    shd_duck_def duck = duck_def("Body", 0.8f);
    duck.full_at_tilt = 10;
    duck.arrives_at = 5;
    duck.lets_go_at = 0;
    shd_group_def group = group_def("Magic");
    group.ducks = &duck;
    group.duck_count = 1;
    set_group(group);
    play(add_steady("body", UP, 1));
    shd_playback spell = play(add_steady("MAGIC", ROLL, 5));
    assert_string_equal(shd_world_warning(world), "");
    NEAR(run(0.2).up, model_ease(1, 0.6, 5, 0.2), 1e-5);
    shd_comfort_def comfort = comfort_def();
    comfort.groups = &(shd_group_scale){"magic", 0.25f};
    comfort.group_count = 1;
    set_comfort(camera, comfort);
    NEAR(step(5).up, 1 - 0.4 * 0.25, 1e-6);
    NEAR(read_group(BODY).duck, 0.9, 1e-6);
    OK(shd_stop(world, spell, 0));
    EXACTLY(step(0.001).up, 1);
}

TEST(ducks_agree_closely_from_30_to_240_hz) {
    static const int rates[] = {240, 30, 60, 144};
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 0);
    kick.settles_in = 0.3;
    for (int size = 1; size <= 27; size *= 3) {
        double deepest[COUNT(rates)];
        kick.move.amount[2] = (float)size;
        for (size_t r = 0; r < COUNT(rates); r++) {
            open_world(world_def());
            play(add_steady("handheld", YAW, 1));
            play(add_one_off("hit", kick));
            deepest[r] = 1;
            for (int i = 0; i < rates[r] / 2; i++)
                deepest[r] = fmin(deepest[r], step(1.0 / rates[r]).yaw);
            assert_true(deepest[r] < 0.9);
            NEAR(deepest[r], deepest[0], 0.1);
        }
    }
}

TEST(comfort_eases_through_a_pause_and_leaves_the_state_alone) {
    shd_group_def group = group_now(CINEMATIC);
    group.slider = SHD_SLIDER_NEITHER;
    set_group(group);
    play(add_steady("posture", UP, 1));
    play(add_steady("world", YAW, 1));
    play(add_steady("cinematic", LENS, 1));
    OK(shd_set_time_scale(world, 0));
    step(0.1);
    uint64_t before = state_hash();
    shd_comfort_def comfort = comfort_def();
    comfort.handheld = 0.5f;
    comfort.shake = 0;
    set_comfort(camera, comfort);
    assert_int_equal(state_hash(), before);
    shd_pose pose = run(0.25);
    NEAR(pose.up, model_ease(1, 0.5, 8, 0.25), 1e-5);
    NEAR(pose.yaw, model_ease(1, 0, 8, 0.25), 1e-5);
    SAME_BITS(run(1.5), ((shd_pose){.up = 0.5f, .lens = 1}));
}

TEST(comfort_can_change_at_once_and_reads_back) {
    play(add_steady("body", UP, -1));
    play(add_steady("world", YAW, -1));
    step(0.1);
    shd_comfort_def comfort = comfort_def(), read = comfort_def();
    comfort.at_once = 1;
    comfort.handheld = 0.5f;
    comfort.groups = &(shd_group_scale){"BODY", 0.5f};
    comfort.group_count = 1;
    set_comfort(camera, comfort);
    SAME_BITS(step(0.001), ((shd_pose){.up = -0.25f, .yaw = -1}));
    OK(shd_get_comfort(world, camera, &read));
    EXACTLY(read.handheld, 0.5);
    assert_int_equal(read.group_count, 1);
    assert_string_equal(read.groups[0].group, "body");
    comfort.group_count = 0;
    set_comfort(camera, comfort);
    EXACTLY(step(0.001).up, -0.5);
    comfort.handheld = comfort.shake = 0;
    set_comfort(camera, comfort);
    AT_REST(step(0.001));
}

TEST(level_horizon_eases_the_roll_away) {
    play(add_steady("world", ROLL, -4));
    play(add_steady("world", YAW, 2));
    step(0.1);
    shd_comfort_def comfort = comfort_def();
    comfort.level_horizon = 1;
    set_comfort(camera, comfort);
    NEAR(run(0.1).roll, model_ease(-4, 0, 8, 0.1), 1e-4);
    SAME_BITS(run(1.5), (shd_pose){.yaw = 2});
}

static uint32_t group_of(shd_shake shake) {
    shd_layer_info info;
    shd_layer_info_init(&info, sizeof info);
    OK(shd_shake_get_layer_info(world, shake, 0, &info));
    return info.group;
}

TEST(a_layer_plays_into_its_own_group_else_that_of_its_shake) {
    shd_layer_def layers[] = {steady_def(UP, 1), steady_def(UP, 2)};
    layers[1].group = "Body";
    shd_shake_def def = shake_def("split", layers, 2);
    def.group = "rumble";
    play(add_shake(def));
    run(0.5);
    EXACTLY(read_group(RUMBLE).sum.up, 1);
    EXACTLY(read_group(BODY).sum.up, 2);
}

TEST(an_unknown_group_warns_and_plays_into_impacts_until_it_is_added) {
    shd_shake shake = add_steady("magic", UP, 1);
    CONTAINS(shd_world_warning(world), "magic");
    assert_int_equal(group_of(shake), IMPACTS);
    play(shake);
    EXACTLY(step(0.1).up, 1);
    shd_group_def group = group_def("magic");
    group.volume = 3;
    set_group(group);
    assert_int_equal(group_of(shake), GROUPS);
    EXACTLY(step(0.25).up, 3);
}

TEST(a_mixer_without_impacts_takes_strays_into_its_first_group) {
    open_empty(world_def());
    shd_group_def groups[] = {group_def("first"), group_def("second")};
    shd_mixer_def mixer;
    shd_mixer_def_init(&mixer, sizeof mixer);
    mixer.groups = groups;
    mixer.group_count = 2;
    groups[0].volume = 2;
    mixer.ceiling.knee[0] = 1;
    mixer.ceiling.limit[0] = 5;
    OK(shd_set_mixer(world, &mixer));
    camera = add_camera();
    play(add_steady("magic", UP, 1));
    NEAR(step(0.1).up, model_squeeze(2, 1, 5), 1e-6);
    mixer.group_count = 1;
    REFUSED(SHD_INVALID, "", shd_set_mixer(world, &mixer));
}

TEST(a_duck_that_takes_the_place_of_another_does_not_start_at_its_depth) {
    shd_duck_def duck = duck_def("body", 1);
    shd_group_def group = group_def("world");
    duck.lets_go_at = 0.01f;
    group.ducks = &duck;
    group.duck_count = 1;
    OK(shd_set_group(world, &group));
    shd_playback loud = play(add_steady("world", UP, 10));
    run(1);
    OK(shd_stop(world, loud, 0));
    run(0.1);
    assert_true(read_group(BODY).duck < 0.01);
    duck.quietens = "rumble";
    OK(shd_set_group(world, &group));
    run(0.1);
    EXACTLY(read_group(RUMBLE).duck, 1);
}

TEST(the_comfort_scale_of_a_group_eases_through_a_pause) {
    play(add_steady("body", UP, 1));
    step(1);
    OK(shd_set_time_scale(world, 0));
    shd_comfort_def comfort = comfort_def();
    comfort.groups = &(shd_group_scale){"body", 0};
    comfort.group_count = 1;
    set_comfort(camera, comfort);
    NEAR(run(0.25).up, exp(-8 * 0.25), 1e-4);
}

TEST(a_disabled_camera_rests_while_a_change_of_the_mixer_eases) {
    play(add_steady("body", UP, 1));
    step(1);
    shd_group_def group = group_def("body");
    group.volume = 0;
    OK(shd_set_group(world, &group));
    assert_true(step(0.01).up > 0.5);
    OK(shd_set_enabled(world, &camera, 1, 0));
    AT_REST(step(0.01));
}
