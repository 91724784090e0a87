/* What is taken away or replaced in mid-motion eases. In 1 ms, an ease moves by a few percent. */
#include "frames.h"

TEST(a_watcher_eases_to_its_own_shake_when_the_watched_player_leaves) {
    for (int chained = 0; chained < 2; chained++) {
        open_plain(world_def());
        shd_camera player = add_camera();
        shd_camera relay = add_camera();
        play_on(player, add_steady("world", ROLL, 1));
        play(add_steady("world", PITCH, 1));
        OK(shd_watch(world, &relay, 1, player, 0));
        OK(shd_watch(world, &camera, 1, chained ? relay : player, 0));
        SAME_BITS(run(0.5), (shd_pose){.roll = 1});
        OK(shd_camera_remove(world, chained ? relay : player));
        assert_true(largest_jump(0.5) < 0.02);
        SAME_BITS(pose_of(camera), (shd_pose){.pitch = 1});
    }
}

TEST(a_watcher_eases_when_a_player_leaves_in_mid_blend) {
    shd_camera players[] = {add_camera(), add_camera()};
    play_on(players[0], add_steady("world", ROLL, 1));
    play_on(players[1], add_steady("world", YAW, 1));
    OK(shd_watch(world, &camera, 1, players[0], 0));
    run(0.5);
    OK(shd_watch(world, &camera, 1, players[1], 1));
    run(0.5);
    OK(shd_camera_remove(world, players[0]));
    assert_true(largest_jump(0.05) < 0.02);
    OK(shd_camera_remove(world, players[1]));
    assert_true(largest_jump(1) < 0.02);
    AT_REST(pose_of(camera));
}

static void change_world_group(float volume, float limit) {
    shd_group_def group = shd_get_mixer(world)->groups[WORLD];
    group.volume = volume;
    group.knee[1] = group.limit[1] = limit;
    OK(shd_set_group(world, &group));
}

TEST(a_change_of_the_mixer_eases_for_players_and_watchers_and_through_a_pause) {
    for (int watching = 0; watching < 2; watching++) {
        open_plain(world_def());
        shd_camera player = watching ? add_camera() : camera;
        play_on(player, add_steady("world", ROLL, 1));
        if (watching) OK(shd_watch(world, &camera, 1, player, 0));
        run(0.5);
        OK(shd_set_time_scale(world, 0));
        change_world_group(0, 30);
        assert_true(largest_jump(0.1) < 0.02);
        change_world_group(2, 30);
        assert_true(largest_jump(0.5) < 0.02);
        SAME_BITS(pose_of(camera), (shd_pose){.roll = 2});
        change_world_group(2, 0.5f);
        assert_true(largest_jump(0.5) < 0.02);
        SAME_BITS(pose_of(camera), (shd_pose){.roll = 0.5f});
    }
}

TEST(comfort_that_is_set_at_once_cuts_an_ease_short) {
    play(add_steady("world", ROLL, 1));
    run(0.5);
    change_world_group(0.5f, 30);
    step(0.01);
    shd_comfort_def off = comfort_def();
    off.shake = 0;
    off.at_once = 1;
    set_comfort(camera, off);
    AT_REST(step(0.01));
}

static void add_cutscene(const char *shake, float strength) {
    shd_clip_def clip;
    shd_clip_def_init(&clip, sizeof clip);
    clip.shake = shake;
    clip.end = 60;
    clip.strength = strength;
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = "cutscene";
    def.clips = &clip;
    def.clip_count = 1;
    OK(shd_timeline_add(world, &def));
}

TEST(a_timeline_that_is_replaced_cross_fades_whether_it_runs_or_not) {
    for (shd_bool playing = 0; playing < 2; playing++) {
        open_plain(world_def());
        add_lasting("roll", steady_def(ROLL, 1));
        add_lasting("yaw", steady_def(YAW, 1));
        add_cutscene("roll", 1);
        OK(shd_set_timeline(world, &camera, 1, "cutscene", 5, playing));
        run(0.5);
        add_cutscene("roll", 0.125f);
        assert_true(largest_jump(0.5) < 0.02);
        SAME_BITS(pose_of(camera), (shd_pose){.roll = 0.125f});
        add_cutscene("yaw", 1);
        assert_true(largest_jump(0.5) < 0.02);
        SAME_BITS(pose_of(camera), (shd_pose){.yaw = 1});
    }
}

TEST(a_ninth_firing_from_events_or_travel_fades_out_the_one_that_it_replaces) {
    for (int by_travel = 0; by_travel < 2; by_travel++) {
        shd_layer_def slab = steady_def(UP, 1);
        slab.when = by_travel ? SHD_WHEN_REPEAT : SHD_WHEN_EVENT;
        slab.event = by_travel ? NULL : "hit";
        slab.every_cm = by_travel ? 30 : 0;
        slab.loop = 1;
        slab.duration = 100;
        slab.fade_in = slab.fade_out = 0.5;
        open_plain(world_def());
        play_layer(slab);
        for (int i = 0; i < 1000; i++) {
            if (i % 30 == 0) send_event("hit", 1);
            set_shot(shot_at(i, 0, 0));
            assert_true(largest_jump(0.001) < 0.05);
        }
        NEAR(run(1).up, SHD_MAX_FIRINGS, 1e-3);
    }
}
