/* Named clocks. A camera on one is held against a camera alone in a world with that time scale. */
#include "player.h"

enum { PLAYERS = 3 };
static struct shown alone[PLAYERS][MATCH];

/* One player is never slowed, one is in slow motion, and one pauses and then hurries. */
static double scale_of(int player, int frame) {
    if (player == 2) return frame < 20 ? 1 : frame < 45 ? 0 : frame < 130 ? 2 : frame < 140 ? 0 : 1;
    return player == 1 ? 0.25 : 1;
}

static void play_alone(int player, double world_scale) {
    open_match(world_def());
    camera = join((uint32_t)player);
    for (int frame = 0; frame < MATCH; frame++) {
        OK(shd_set_time_scale(world, world_scale * scale_of(player, frame)));
        act(camera, frame);
        OK(shd_step_time(world, FRAME));
        alone[player][frame] = look_at(camera);
    }
}

static void play_together(shd_world_def def, double world_scale, int between) {
    static const char *const clocks[PLAYERS] = {NULL, "slow", "fitful"};
    shd_camera players[PLAYERS];
    for (int p = 0; p < PLAYERS; p++) play_alone(p, world_scale);
    open_match(def);
    OK(shd_set_time_scale(world, world_scale));
    for (int p = 0; p < PLAYERS; p++) {
        for (int i = 0; i < between; i++) add_camera();
        if (clocks[p]) add_clock(clocks[p], 1, false);
        players[p] = join((uint32_t)p);
        OK(shd_set_clock(world, &players[p], 1, clocks[p]));
    }
    for (int frame = 0; frame < MATCH; frame++) {
        for (int p = 0; p < PLAYERS; p++) {
            if (clocks[p]) OK(shd_set_clock_scale(world, clocks[p], scale_of(p, frame)));
            act(players[p], frame);
        }
        OK(shd_step_time(world, FRAME));
        for (int p = 0; p < PLAYERS; p++) SHOWS_THE_SAME(look_at(players[p]), alone[p][frame]);
    }
}

TEST(each_player_moves_as_if_alone_in_a_world_with_that_time_scale) {
    play_together(world_def(), 1, 0);
    assert_true(distance_between(alone[0][100].pose, alone[1][100].pose) > 0.1);
}

TEST_ONCE(a_clock_runs_under_the_worlds_scale_on_any_thread) {
    shd_world_def def = world_def();
    use_threads(&def, 3);
    play_together(def, 0.5, 300);
}

TEST(moving_between_clocks_that_show_other_times_changes_nothing) {
    open_match(world_def());
    add_clock("behind", 0, false);
    add_clock("ahead", 7, false);
    /* They come to differ by whole thirtieths of a second, in which delayed drivers count. */
    OK(shd_step(world, 2));
    add_clock("behind", 1, false);
    add_clock("ahead", 1, false);
    shd_camera stays = join(1);
    shd_camera moves = join(1);
    for (int frame = 0; frame < MATCH; frame++) {
        act(stays, frame);
        act(moves, frame);
        OK(shd_set_clock(world, &moves, 1,
                         (const char *[]){"ahead", "behind", NULL}[frame / 2 % 3]));
        OK(shd_step_time(world, FRAME));
        SHOWS_THE_SAME(look_at(moves), look_at(stays));
    }
}

TEST(a_delayed_driver_carries_on_across_clocks) {
    shd_driver_def driver = driver_def("value.ramp", 0, 1);
    driver.reacts_after = 0.3f;
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    add_clock("other", 0, false);
    step(1.0123);
    add_clock("other", 1, false);
    play_layer(layer);
    for (int frame = 1; frame <= 240; frame++) {
        set_value("ramp", (float)frame / 240);
        if (frame == 150) OK(shd_set_clock(world, &camera, 1, "other"));
        float up = step(1 / 240.0).up;
        if (frame > 100) NEAR(up, frame / 240.0 - 0.3, 0.01);
    }
}

static int whip_pans_in_bullet_time(bool real_time_shots) {
    int whip_pans = 0;
    open_world(world_def());
    add_clock("slow", 0.1, real_time_shots);
    OK(shd_set_clock(world, &camera, 1, "slow"));
    for (int frame = 0; frame < RATE; frame++) {
        set_shot(turned(shot_at(0, 0, 0), 0, (float)frame, 0));
        OK(shd_step_time(world, FRAME));
        whip_pans += times_fired(camera, "whip_pan");
    }
    return whip_pans;
}

TEST(a_calm_look_in_bullet_time_is_no_whip_pan_if_shots_move_in_real_time) {
    assert_int_equal(whip_pans_in_bullet_time(false), 1);
    NEAR(signal_now("camera.turn_rate"), 600, 1);
    assert_int_equal(whip_pans_in_bullet_time(true), 0);
    NEAR(signal_now("camera.turn_rate"), 60, 0.1);

    OK(shd_set_clock_scale(world, "slow", 0));
    set_shot(turned(shot_at(0, 0, 0), 0, 170, 0));
    OK(shd_step_time(world, FRAME));
    assert_int_equal(times_fired(camera, "whip_pan"), 0);
    EXACTLY(signal_now("camera.turn_rate"), 0);
}

TEST(a_spectator_sees_its_target_on_the_targets_clock) {
    shd_camera spectator = add_camera();
    add_clock("paused", 0, false);
    OK(shd_set_clock(world, &spectator, 1, "paused"));
    OK(shd_watch(world, &spectator, 1, camera, 0.1));
    play_layer(layer_def(SHD_KIND_WAVE, 1));
    shd_pose live = run(0.21);
    assert_true(live.up != 0);
    SAME_BITS(pose_of(spectator), live);
}

TEST(a_blast_and_a_new_version_of_a_shake_reach_cameras_on_every_clock) {
    shd_camera slow = add_camera();
    add_clock("slow", 0.5, false);
    OK(shd_set_clock(world, &slow, 1, "slow"));
    run(3);
    shd_place_def place = place_def(100, 200, 200);
    place.speed = 1000;
    OK(shd_play_at(world, add_steady("world", UP, 1), &place, NULL, NULL));
    EXACTLY(run(0.15).up, 1);
    AT_REST(pose_of(slow));
    run(0.1);
    EXACTLY(pose_of(slow).up, 1);
    add_steady("world", UP, 3);
    run(2);
    EXACTLY(pose_of(slow).up, 3);
}

TEST_ONCE(readouts_tell_of_a_cameras_clock) {
    assert_null(read_camera().clock);
    add_clock("slow", 0.5, false);
    OK(shd_set_time_scale(world, 0.5));
    OK(shd_set_clock(world, &camera, 1, "slow"));
    play(add_steady("world", UP, 1));
    step(2);
    assert_string_equal(read_camera().clock, "slow");
    EXACTLY(read_camera().time_scale, 0.25);
    assert_int_equal(read_camera().time, SHD_SECOND / 2);
    EXACTLY(read_play(0).age, 0.5);

    OK(shd_set_clock_scale(world, "slow", 0));
    shd_shake kick = add_one_off("kick", layer_def(SHD_KIND_KICK, 1));
    play(kick);
    step(0.1);
    shd_reason reason;
    const char *text;
    OK(shd_explain(world, camera, kick, &reason, &text));
    assert_int_equal(reason, SHD_REASON_NOT_YET);
    CONTAINS(text, "\"slow\" is paused");
}

TEST_ONCE(bad_clocks_are_refused) {
    shd_clock_def def;
    shd_clock_def_init(&def, sizeof def);
    REFUSED(SHD_INVALID, "name", shd_clock_add(world, &def));
    REFUSED(SHD_NOT_FOUND, "\"slow\"", shd_set_clock(world, &camera, 1, "slow"));
    REFUSED(SHD_NOT_FOUND, "\"slow\"", shd_set_clock_scale(world, "slow", 1));
    for (char name[] = "a"; name[0] < 'a' + SHD_MAX_CLOCKS; name[0]++) add_clock(name, 1, false);
    def.name = "one more";
    REFUSED(SHD_LIMIT, "16", shd_clock_add(world, &def));
    REFUSED(SHD_INVALID, "scale", shd_set_clock_scale(world, "a", -1));
    REFUSED(SHD_STALE, "cameras[1]", shd_set_clock(world, (shd_camera[]){camera, {0, 0}}, 2, "a"));
    add_clock("p", 1000, false);
    REFUSED(SHD_LIMIT, "50 years", shd_step(world, 86400 * 30));
}
