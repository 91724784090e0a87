/* Copy rules and caps drop whatever has least left to show. */
#include "frames.h"

static shd_playback play_at_strength(shd_shake shake, float strength, double delay) {
    shd_play_def def = play_def();
    def.strength = strength;
    def.delay = delay;
    return play_with(shake, def);
}

static shd_shake add_blast(const char *name, float size, shd_only_one only_one, uint32_t most) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, size);
    kick.settles_in = 2;
    shd_shake_def def = shake_def(name, &kick, 1);
    def.only_one = only_one;
    def.most_at_once = most;
    return add_shake(def);
}

TEST(a_faint_silent_or_finished_play_never_wipes_out_a_stronger_one) {
    static const struct {
        float strength;
        double delay;
    } others[] = {{0, 0}, {0.01f, 0}, {0.01f, 0.2}, {1, -1.95}, {5, -3}};
    for (uint32_t rule = 0; rule < 4; rule++)
        for (size_t o = 0; o < COUNT(others); o++) {
            open_plain(world_def());
            shd_shake blast = add_blast(
                "blast", 1, rule < 3 ? SHD_ONLY_ONE_NO : SHD_ONLY_ONE_START_OVER, rule % 3 + 1);
            shd_playback strong = play(blast);
            step(0.05);
            for (int i = 0; i < 5; i++)
                play_at_strength(blast, others[o].strength, others[o].delay);
            NEAR(run(0.25).up, model_kick(0.3, 2, 0.2, SHD_AUTO), 0.021);
            assert_true(shd_is_playing(world, strong));
        }
}

TEST(late_news_of_a_play_that_is_over_does_not_raise_the_one_that_carries_on) {
    shd_shake blast = add_blast("blast", 1, SHD_ONLY_ONE_CARRY_ON, 0);
    play(blast);
    play_at_strength(blast, 5, -3);
    NEAR(run(0.3).up, model_kick(0.3, 2, 0.2, SHD_AUTO), 1e-4);
}

TEST(the_copy_with_least_left_gives_way_and_of_equals_the_oldest) {
    shd_shake blast = add_blast("blast", 1, SHD_ONLY_ONE_NO, 3);
    shd_playback first = play(blast);
    step(0.05);
    shd_playback faint = play_at_strength(blast, 0.2f, 0);
    shd_playback second = play(blast);
    step(0.05);
    shd_playback third = play_at_strength(blast, 0.95f, 0);
    assert_false(shd_is_playing(world, faint));
    assert_true(shd_is_playing(world, first));
    play(blast);
    assert_false(shd_is_playing(world, first));
    assert_true(shd_is_playing(world, second) && shd_is_playing(world, third));
}

TEST(a_faint_play_replaces_a_strong_one_that_has_died_away) {
    shd_shake blast = add_blast("blast", 1, SHD_ONLY_ONE_START_OVER, 0);
    shd_playback old = play(blast);
    step(1.6);
    assert_true(shd_is_playing(world, play_at_strength(blast, 0.1f, 0)));
    assert_false(shd_is_playing(world, old));
}

TEST(a_play_that_is_dropped_at_once_leaves_later_plays_their_randomness) {
    shd_pose poses[2];
    for (int capped = 0; capped < 2; capped++) {
        open_plain(world_def());
        shd_shake blast = add_blast("blast", 1, SHD_ONLY_ONE_NO, (uint32_t)capped);
        play(blast);
        play_at_strength(blast, 0, 0);
        play_layer(full_layer_def(SHD_KIND_NOISE));
        poses[capped] = run(0.5);
    }
    SAME_BITS(poses[0], poses[1]);
}

TEST(the_cap_on_a_camera_drops_the_faintest_of_any_shake) {
    shd_shake tick = add_blast("tick", 0.01f, SHD_ONLY_ONE_NO, 0);
    shd_shake blast = add_blast("blast", 10, SHD_ONLY_ONE_NO, 0);
    shd_playback strong = play(blast);
    step(0.05);
    for (int i = 0; i < 4 * SHD_MAX_PLAYS; i++) play(tick);
    for (int i = 0; i < 4 * SHD_MAX_PLAYS; i++) play_at_strength(blast, 0, 0);
    assert_true(shd_is_playing(world, strong));
    NEAR(run(0.25).up,
         10 * model_kick(0.3, 2, 0.2, SHD_AUTO) + 0.63 * model_kick(0.25, 2, 0.2, SHD_AUTO), 1e-3);
}

TEST(faint_firings_never_wipe_out_a_strong_one) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.when = SHD_WHEN_EVENT;
    kick.event = "hit";
    kick.settles_in = 2;
    play_layer(kick);
    send_event("hit", 1);
    for (int i = 0; i < 30; i++) {
        step(0.01);
        send_event("hit", 0.001f);
    }
    NEAR(pose_of(camera).up, model_kick(0.3, 2, 0.2, SHD_AUTO), 0.01);
}
