/* Spectators. */
#include "model.h"

static void watch(shd_camera watcher, shd_camera target, double blend) {
    OK(shd_watch(world, &watcher, 1, target, blend));
}

static shd_camera add_steady_camera(enum axis axis) {
    shd_camera added = add_camera();
    play_on(added, add_steady("world", axis, 1));
    return added;
}

TEST(a_watcher_shows_the_bits_of_its_target_in_place_of_its_own) {
    open_world(world_def());
    shd_camera crowd[600];
    OK(shd_camera_add_many(world, crowd, 600, NULL, 0));
    shd_camera watchers[] = {camera, crowd[599]}, target = crowd[100];
    shd_shot shot = shot_at(0, 0, 0);
    shot.subject[0] = 300;
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    OK(shd_set_shots(world, &target, 1, &shot, 0));
    OK(shd_set_shots(world, watchers, 2, &shot, 0));
    shd_layer_def noise = full_layer_def(SHD_KIND_NOISE), kick = layer_def(SHD_KIND_KICK, 70);
    noise.group = "handheld";
    kick.when = SHD_WHEN_REPEAT;
    kick.every = 0.7;
    play_on(target, add_lasting("noise", noise));
    play_on(target, add_lasting("kick", kick));
    OK(shd_play_many(world, watchers, 2, add_steady("impacts", YAW, 9), NULL, NULL));
    run(0.1);
    OK(shd_watch(world, watchers, 2, target, 0));
    for (int i = 1; i <= 60; i++) {
        step(1.0 / 30);
        for (int w = 0; w < 2; w++) SAME_BITS(pose_of(watchers[w]), pose_of(target));
        shd_pose seen = sample(0.1 + (i - 0.5) / 30, 0.01);
        camera = target;
        SAME_BITS(sample(0.1 + (i - 0.5) / 30, 0.01), seen);
        camera = watchers[0];
    }
    assert_int_equal(read_camera().watching.slot, target.slot);
}

TEST(a_watcher_has_its_own_comfort_whatever_that_of_its_target) {
    open_world(world_def());
    shd_camera target = add_camera();
    play_on(target, add_steady("handheld", YAW, 1));
    play_on(target, add_steady("impacts", UP, 4));
    shd_comfort_def comfort = comfort_def();
    comfort.handheld = comfort.shake = 0;
    set_comfort(target, comfort);
    comfort.handheld = 1;
    comfort.shake = 0.5f;
    set_comfort(camera, comfort);
    watch(camera, target, 0);
    NEAR(distance_between(run(2), (shd_pose){.up = 2, .yaw = 0.7f}), 0, 1e-6);
    AT_REST(pose_of(target));
}

TEST(switching_is_a_cut_or_a_cross_fade) {
    shd_camera a = add_steady_camera(UP), b = add_steady_camera(YAW);
    play(add_steady("world", ROLL, 1));
    watch(camera, a, 0);
    SAME_BITS(step(0.001), (shd_pose){.up = 1});
    watch(camera, b, 1);
    for (int i = 1; i <= 10; i++) {
        shd_pose pose = step(0.1);
        NEAR(pose.yaw, smoothstep(i / 10.0), 1e-5);
        NEAR(pose.up, 1 - smoothstep(i / 10.0), 1e-5);
    }
    watch(camera, (shd_camera){0}, 0.5);
    assert_true(largest_jump(0.5) < 0.01);
    SAME_BITS(pose_of(camera), (shd_pose){.roll = 1});
}

TEST(switching_again_in_mid_fade_makes_no_pop) {
    shd_camera targets[] = {add_steady_camera(UP), add_steady_camera(YAW), add_steady_camera(ROLL)};
    step(0.1);
    for (int i = 0; i < 6; i++) {
        watch(camera, targets[i % 3], 0.5);
        assert_true(largest_jump(0.25) < 0.05);
    }
    SAME_BITS(run(0.5), (shd_pose){.roll = 1});
}

TEST(chains_resolve_to_their_end_and_cycles_are_refused) {
    shd_camera middle = add_steady_camera(UP), end = add_steady_camera(YAW);
    watch(camera, middle, 0);
    watch(middle, end, 0);
    SAME_BITS(step(0.1), (shd_pose){.yaw = 1});
    REFUSED(SHD_INVALID, "", shd_watch(world, &end, 1, camera, 0));
    REFUSED(SHD_INVALID, "", shd_watch(world, &end, 1, end, 0));
    SAME_BITS(step(0.1), (shd_pose){.yaw = 1});
    watch(middle, (shd_camera){0}, 0);
    SAME_BITS(step(0.1), (shd_pose){.up = 1});
}

TEST_ONCE(a_long_chain_may_be_built_from_its_tail_and_cut_in_the_middle) {
    shd_camera chain[600] = {camera};
    for (size_t i = 1; i < COUNT(chain); i++) {
        chain[i] = i == 300   ? add_steady_camera(UP)
                   : i == 599 ? add_steady_camera(YAW)
                              : add_camera();
        watch(chain[i - 1], chain[i], i % 2 ? 0 : 0.05);
    }
    SAME_BITS(step(0.1), (shd_pose){.yaw = 1});
    watch(chain[300], (shd_camera){0}, 0);
    SAME_BITS(step(0.1), (shd_pose){.up = 1});
    SAME_BITS(pose_of(chain[301]), (shd_pose){.yaw = 1});
}

TEST(a_disabled_target_rests_and_a_removed_one_lets_its_watchers_go) {
    shd_camera target = add_steady_camera(UP);
    play(add_steady("world", ROLL, 1));
    watch(camera, target, 0);
    OK(shd_set_enabled(world, &target, 1, 0));
    AT_REST(step(0.1));
    OK(shd_camera_remove(world, target));
    add_steady_camera(YAW);
    SAME_BITS(run(0.5), (shd_pose){.roll = 1});
    assert_int_equal(read_camera().watching.generation, 0);
}

TEST(watching_is_outside_the_hash_and_goes_on_through_a_pause) {
    shd_camera target = add_steady_camera(UP);
    step(0.1);
    uint64_t before = state_hash();
    watch(camera, target, 0.2);
    assert_int_equal(state_hash(), before);
    OK(shd_set_time_scale(world, 0));
    EXACTLY(run(0.3).up, 1);
}
