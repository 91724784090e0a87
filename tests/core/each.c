/* shd_play_each: a shake and a def for each camera, in one call. */
#include "dice.h"
#include "stage.h"

struct shot_fired {
    char of_the_host[12];
    shd_shake shake;
    shd_play_def def;
};

enum { CAMERAS = 600, PLAYS = 1500 };

static void add_arsenal(shd_shake shakes[4]) {
    for (uint32_t s = 0; s < 4; s++) {
        shd_layer_def layer = full_layer_def(s % 2 ? SHD_KIND_NOISE : SHD_KIND_KICK);
        shd_shake_def def = shake_def(shake_name(s), &layer, 1);
        def.only_one = s < 3 ? s : SHD_ONLY_ONE_NO;
        def.most_at_once = s == 3 ? 2 : 0;
        shakes[s] = add_shake(def);
    }
}

/* Plays three rounds of shots, with cameras repeated and in no order, and keeps the last handles
 * and poses. */
static void fire(bool in_one_call, shd_playback handles[PLAYS], shd_pose poses[CAMERAS]) {
    static shd_camera cameras[CAMERAS], targets[PLAYS];
    static struct shot_fired shots[PLAYS];
    struct dice dice = {.state = 1};
    shd_shake shakes[4];
    open_empty(world_def());
    add_arsenal(shakes);
    OK(shd_camera_add_many(world, cameras, CAMERAS, NULL, 0));
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < PLAYS; i++) {
            targets[i] = cameras[roll_below(&dice, CAMERAS)];
            shots[i].shake = shakes[roll_below(&dice, 4)];
            shots[i].def = play_def();
            shots[i].def.strength = 0.5f + (float)roll_below(&dice, 4);
            shots[i].def.delay = 0.01 * roll_below(&dice, 3);
            shots[i].def.direction[1] = (float)roll_below(&dice, 2);
            if (!in_one_call)
                OK(shd_play(world, targets[i], shots[i].shake, &shots[i].def, &handles[i]));
        }
        if (in_one_call)
            OK(shd_play_each(world, targets, PLAYS, &shots->shake, sizeof *shots, &shots->def,
                             sizeof *shots, handles));
        OK(shd_step(world, 0.05));
    }
    OK(shd_camera_pose_many(world, cameras, CAMERAS, poses, 0));
}

TEST(play_each_is_the_same_as_one_play_after_another_under_every_copy_rule) {
    static shd_playback handles[2][PLAYS];
    static shd_pose poses[2][CAMERAS];
    fire(false, handles[0], poses[0]);
    uint64_t hash = state_hash();
    fire(true, handles[1], poses[1]);
    assert_int_equal(state_hash(), hash);
    assert_memory_equal(handles[0], handles[1], sizeof handles[0]);
    assert_memory_equal(poses[0], poses[1], sizeof poses[0]);
    assert_true(poses[1][0].up != 0 && poses[1][CAMERAS - 1].up != 0);
}

TEST(play_each_gives_each_camera_its_shake_def_and_handle) {
    shd_camera pair[] = {add_camera(), camera};
    shd_shake shakes[] = {add_steady("world", UP, 1), add_steady("world", YAW, 1)};
    shd_play_def defs[] = {play_def(), play_def()};
    shd_playback handles[2];
    defs[0].strength = 2;
    defs[1].strength = 3;
    OK(shd_play_each(world, pair, 2, shakes, sizeof *shakes, defs, sizeof *defs, handles));
    SAME_BITS(step(0.1), ((shd_pose){.yaw = 3}));
    SAME_BITS(pose_of(pair[0]), ((shd_pose){.up = 2}));
    OK(shd_stop(world, handles[1], 0));
    AT_REST(step(0.1));
    EXACTLY(pose_of(pair[0]).up, 2);
}

TEST(play_each_shares_a_shake_or_a_def_with_a_stride_of_0_and_needs_no_defs) {
    shd_camera pair[] = {add_camera(), camera};
    shd_shake shakes[] = {add_steady("world", UP, 1), add_steady("world", YAW, 1)};
    shd_play_def defs[] = {play_def(), play_def()};
    defs[0].strength = 2;
    defs[1].strength = 4;
    OK(shd_play_each(world, pair, 2, shakes, 0, defs, sizeof *defs, NULL));
    SAME_BITS(step(0.1), ((shd_pose){.up = 4}));
    OK(shd_play_each(world, pair, 2, shakes, sizeof *shakes, defs, 0, NULL));
    SAME_BITS(step(0.1), ((shd_pose){.up = 4, .yaw = 2}));
    OK(shd_play_each(world, pair, 2, shakes, sizeof *shakes, NULL, 0, NULL));
    SAME_BITS(step(0.1), ((shd_pose){.up = 4, .yaw = 3}));
    OK(shd_play_each(world, NULL, 0, NULL, 0, NULL, 0, NULL));
}

TEST_ONCE(play_each_is_all_or_nothing_and_names_its_first_bad_index) {
    shd_camera pair[] = {add_camera(), camera};
    shd_shake shakes[] = {add_steady("world", UP, 1), {123}};
    shd_play_def defs[] = {play_def(), play_def()};
#define PLAY_PAIR(shake_stride, def_stride)                                                        \
    shd_play_each(world, pair, 2, shakes, shake_stride, defs, def_stride, NULL)
    REFUSED(SHD_STALE, "[1].shake", PLAY_PAIR(sizeof *shakes, 0));
    defs[1].strength = NAN;
    REFUSED(SHD_INVALID, "[1].", PLAY_PAIR(0, sizeof *defs));
    CONTAINS(shd_world_error(world), "strength");
    defs[1] = (shd_play_def){0};
    REFUSED(SHD_INVALID, "defs[1].size", PLAY_PAIR(0, sizeof *defs));
    REFUSED(SHD_INVALID, "stride", PLAY_PAIR(4, 0));
    REFUSED(SHD_INVALID, "shakes", shd_play_each(world, pair, 2, NULL, 0, NULL, 0, NULL));
    pair[1].generation += 2;
    REFUSED(SHD_STALE, "cameras[1]", PLAY_PAIR(0, 0));
    assert_int_equal(world_info().play_count, 0);
}

TEST_ONCE(play_each_counts_its_own_plays_toward_the_cap_on_a_camera) {
    shd_camera same[SHD_MAX_PLAYS + 1];
    shd_shake shakes[COUNT(same)];
    for (size_t i = 0; i < COUNT(same); i++) {
        same[i] = camera;
        shakes[i] = add_steady("world", i % 2 ? UP : YAW, 1);
    }
    REFUSED(SHD_LIMIT, "cameras[64]",
            shd_play_each(world, same, COUNT(same), shakes, sizeof *shakes, NULL, 0, NULL));
    OK(shd_play_each(world, same, SHD_MAX_PLAYS, shakes, sizeof *shakes, NULL, 0, NULL));
    SAME_BITS(step(0.1), ((shd_pose){.up = 32, .yaw = 32}));
}
