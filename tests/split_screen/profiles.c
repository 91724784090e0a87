/* Profiles. A camera with one is held against a camera alone in a world with those numbers. */
#include "player.h"

/* A driver: less of the body, a harder duck, other priorities, a low ceiling and long strides. */
struct driver {
    shd_group_def groups[3];
    shd_duck_def duck;
    shd_ceiling ceiling;
    shd_thresholds_def thresholds;
};

static void describe_driver(struct driver *driver) {
    driver->groups[0] = group_of_world("body");
    driver->groups[0].volume = 0.4f;
    driver->groups[0].limit[0] = 1;
    driver->groups[1] = group_of_world("impacts");
    driver->duck = duck_def("body", 0.9f);
    driver->duck.lets_go_at = 1;
    driver->groups[1].ducks = &driver->duck;
    driver->groups[1].duck_count = 1;
    driver->groups[1].held_down_by = 0.2f;
    driver->groups[1].let_back_up_at = 9;
    driver->groups[2] = group_of_world("world");
    driver->groups[2].held_down_by = 1;
    driver->ceiling = shd_get_mixer(world)->ceiling;
    driver->ceiling.limit[1] = 1.5f;
    driver->thresholds = thresholds_def();
    driver->thresholds.step_length = 150;
    driver->thresholds.whip_pan_rate = 2000;
    driver->thresholds.jolt_full_at = 5000;
    driver->thresholds.land_full_at = 500;
}

static void make_world_a_driver(void) {
    struct driver driver;
    describe_driver(&driver);
    shd_group_def groups[GROUPS];
    shd_mixer_def mixer = *shd_get_mixer(world);
    memcpy(groups, mixer.groups, sizeof groups);
    groups[BODY] = driver.groups[0];
    groups[IMPACTS] = driver.groups[1];
    groups[WORLD] = driver.groups[2];
    mixer.groups = groups;
    mixer.ceiling = driver.ceiling;
    OK(shd_set_mixer(world, &mixer));
    OK(shd_set_thresholds(world, &driver.thresholds));
}

static void add_driver(void) {
    struct driver driver;
    describe_driver(&driver);
    shd_profile_def def = profile_def("driver", driver.groups, COUNT(driver.groups));
    def.ceiling = &driver.ceiling;
    def.thresholds = &driver.thresholds;
    OK(shd_profile_add(world, &def));
}

TEST(each_player_moves_as_if_alone_in_a_world_with_those_numbers) {
    enum { PLAYERS = 4 }; /* The odd ones drive, and the last two are slowed. */
    static struct shown alone[PLAYERS][MATCH];
    for (int p = 0; p < PLAYERS; p++) {
        open_match(world_def());
        if (p % 2) make_world_a_driver();
        OK(shd_set_time_scale(world, p < 2 ? 1 : 0.5));
        camera = join(1);
        for (int frame = 0; frame < MATCH; frame++) {
            act(camera, frame);
            OK(shd_step_time(world, FRAME));
            alone[p][frame] = look_at(camera);
        }
    }
    assert_true(distance_between(alone[0][100].pose, alone[1][100].pose) > 0.1);

    shd_camera players[PLAYERS];
    open_match(world_def());
    add_driver();
    add_clock("slow", 0.5, false);
    for (int p = 0; p < PLAYERS; p++) {
        players[p] = join(1);
        OK(shd_set_profile(world, &players[p], 1, p % 2 ? "driver" : NULL, 0));
        OK(shd_set_clock(world, &players[p], 1, p < 2 ? NULL : "slow"));
    }
    shd_camera spectator = add_camera();
    OK(shd_watch(world, &spectator, 1, players[1], 0));
    set_comfort(spectator, comfort_def());
    for (int frame = 0; frame < MATCH; frame++) {
        for (int p = 0; p < PLAYERS; p++) act(players[p], frame);
        OK(shd_step_time(world, FRAME));
        for (int p = 0; p < PLAYERS; p++) SHOWS_THE_SAME(look_at(players[p]), alone[p][frame]);
        SAME_BITS(pose_of(spectator), alone[1][frame].pose);
    }
}

static void add_volume_profile(const char *name, float volume) {
    shd_group_def group = group_of_world("world");
    group.volume = volume;
    shd_profile_def def = profile_def(name, &group, 1);
    OK(shd_profile_add(world, &def));
}

static void set_profile(const char *name, double blend) {
    OK(shd_set_profile(world, &camera, 1, name, blend));
}

TEST(a_camera_cross_fades_to_a_profile_on_its_own_clock) {
    add_volume_profile("loud", 3);
    add_clock("slow", 0.5, false);
    OK(shd_set_clock(world, &camera, 1, "slow"));
    play(add_steady("world", UP, 1));
    run(0.1);
    set_profile("loud", 0.5);
    NEAR(step(0.25).up, 1 + 2 * 0.15625, 1e-5);
    set_profile("loud", 0.5);
    NEAR(step(0.25).up, 2, 1e-5);
    NEAR(sample(0.35, 0).up, 1 + 2 * 0.15625, 1e-5);
    NEAR(sample(0.475, 0).up, 1 + 2 * 0.31640625, 1e-5);
    EXACTLY(step(0.5).up, 3);
    set_profile(NULL, 0);
    EXACTLY(step(0.01).up, 1);
}

TEST(changing_profile_in_the_middle_of_a_cross_fade_is_smooth_and_leaves_nothing_behind) {
    static const char *const turns[] = {"loud", "quiet", NULL, "loud", "half", "quiet"};
    add_volume_profile("loud", 3);
    add_volume_profile("quiet", 0);
    add_volume_profile("half", 0.5f);
    play(add_steady("world", UP, 1));
    run(0.1);
    static struct saved before;
    save(&before);
    for (size_t t = 0; t < COUNT(turns); t++) {
        set_profile(turns[t], 0.5);
        assert_true(largest_jump(0.2) < 0.01);
    }
    AT_REST(run(0.4));
    uint64_t after_fades = state_hash();
    OK(restore(&before, 0));
    set_profile("quiet", 0);
    for (size_t t = 0; t < COUNT(turns); t++) largest_jump(0.2);
    run(0.4);
    assert_int_equal(state_hash(), after_fades);
}

TEST(a_profile_eases_when_replaced_and_follows_the_world_in_what_it_leaves_out) {
    add_volume_profile("own", 2);
    set_profile("own", 0);
    play(add_steady("world", UP, 1));
    play(add_steady("body", RIGHT, 1));
    run(0.1);
    add_volume_profile("own", 4);
    assert_true(largest_jump(0.3) < 0.02);
    shd_group_def body = group_of_world("body");
    body.volume = 5;
    OK(shd_set_group(world, &body));
    shd_group_def added = group_def("added");
    OK(shd_set_group(world, &added));
    play(add_steady("added", FORWARD, 1));
    SAME_BITS(run(0.3), ((shd_pose){.forward = 1, .right = 5, .up = 4}));
}

static void add_ceiling_profile(const char *name, float tilt) {
    shd_ceiling ceiling = shd_get_mixer(world)->ceiling;
    ceiling.knee[1] = ceiling.limit[1] = tilt;
    shd_profile_def def = profile_def(name, NULL, 0);
    def.ceiling = &ceiling;
    OK(shd_profile_add(world, &def));
}

TEST(the_ceiling_of_a_profile_holds_for_its_watchers_and_through_a_new_mixer) {
    open_world(world_def());
    add_ceiling_profile("wide", 28);
    add_ceiling_profile("narrow", 2);
    shd_camera spectator = add_camera();
    OK(shd_watch(world, &spectator, 1, camera, 0));
    set_profile("wide", 0);
    play(add_steady("world", ROLL, 1000));
    EXACTLY(run(0.1).roll, 28);
    EXACTLY(pose_of(spectator).roll, 28);
    add_ceiling_profile("wide", 27);
    EXACTLY(step(0.01).roll, 27);
    EXACTLY(pose_of(spectator).roll, 27);
    set_profile("narrow", 0);
    EXACTLY(step(0.01).roll, 2);
}

TEST_ONCE(readouts_tell_of_a_cameras_profile) {
    shd_shake shake = add_steady("world", UP, 1);
    shd_thresholds_def thresholds = thresholds_def();
    thresholds.walk_speed = 500;
    shd_group_def group = group_of_world("world");
    group.volume = 0;
    shd_profile_def def = profile_def("still", &group, 1);
    def.thresholds = &thresholds;
    OK(shd_profile_add(world, &def));
    assert_null(read_camera().profile);
    set_profile("still", 0);
    play(shake);
    set_character(300, 0, 0, SHD_CHARACTER_GROUNDED);
    run(0.1);
    assert_string_equal(read_camera().profile, "still");
    assert_int_equal(read_camera().locomotion, SHD_LOCOMOTION_STANDING);
    AT_REST(read_group(WORLD).sum);
    shd_reason reason;
    const char *text;
    OK(shd_explain(world, camera, shake, &reason, &text));
    assert_int_equal(reason, SHD_REASON_TURNED_DOWN);
    CONTAINS(text, "profile");
}

TEST_ONCE(bad_profiles_are_refused) {
    open_world(world_def());
    shd_group_def groups[] = {group_def("body"), group_def("nowhere")};
    shd_profile_def def = profile_def("bad", groups, 2);
    REFUSED(SHD_NOT_FOUND, "groups[1]", shd_profile_add(world, &def));
    groups[1].name = "BODY";
    REFUSED(SHD_INVALID, "twice", shd_profile_add(world, &def));
    shd_duck_def duck = duck_def("world", 1);
    groups[1] = group_def("impacts");
    groups[1].ducks = &duck;
    groups[1].duck_count = 1;
    REFUSED(SHD_NOT_FOUND, "groups[1].ducks[0]", shd_profile_add(world, &def));
    REFUSED(SHD_NOT_FOUND, "\"bad\"", shd_set_profile(world, &camera, 1, "bad", 0));
    REFUSED(SHD_NOT_FOUND, "\"nowhere\"", shd_get_group(world, "nowhere", &groups[0]));
    for (int p = 0; p < SHD_MAX_PROFILES; p++) {
        char name[16];
        snprintf(name, sizeof name, "%d", p);
        add_volume_profile(name, 1);
    }
    def = profile_def("one more", NULL, 0);
    REFUSED(SHD_LIMIT, "64", shd_profile_add(world, &def));
    REFUSED(SHD_INVALID, "blend", shd_set_profile(world, &camera, 1, "0", -1));
}

TEST_ONCE(a_mixer_must_keep_the_groups_and_ducks_that_a_profile_has_numbers_for) {
    open_empty(world_def());
    shd_group_def groups[] = {group_of_world("impacts"), group_def("body")};
    shd_profile_def def;
    shd_profile_def_init(&def, sizeof def);
    def.name = "driver";
    def.groups = groups;
    def.group_count = 1;
    OK(shd_profile_add(world, &def));
    groups[0].duck_count = 0;
    REFUSED(SHD_INVALID, "the profile \"driver\"", shd_set_group(world, &groups[0]));
    shd_mixer_def mixer = *shd_get_mixer(world);
    mixer.groups = &groups[1];
    mixer.group_count = 1;
    REFUSED(SHD_INVALID, "must keep \"impacts\"", shd_set_mixer(world, &mixer));
    def.group_count = 0;
    OK(shd_profile_add(world, &def));
    OK(shd_set_mixer(world, &mixer));
}
