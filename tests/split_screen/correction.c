/* Restores that ease away what a rollback corrects. */
#include "player.h"

static struct saved saved;

static void steps(int count) {
    for (int i = 0; i < count; i++) OK(shd_step_time(world, FRAME));
}

/* Shows 10 cm for six frames, which then turn out never to have happened. */
static void mispredict(void) {
    shd_shake blast = add_steady("world", UP, 10);
    steps(6);
    save(&saved);
    play(blast);
    steps(6);
}

TEST(a_mispredicted_blast_fades_once_the_steps_have_caught_up_and_the_hash_is_exact) {
    mispredict();
    OK(restore(&saved, 0));
    steps(6);
    AT_REST(pose_of(camera));
    uint64_t hash = state_hash();

    open_plain(world_def());
    mispredict();
    OK(restore(&saved, SHD_RESTORE_EASE));
    for (int frame = 0; frame < 6; frame++) {
        EXACTLY(pose_of(camera).up, 10);
        steps(1);
    }
    assert_int_equal(state_hash(), hash);
    EXACTLY(pose_of(camera).up, 10);
    assert_true(largest_jump(0.125) < 0.081);
    NEAR(pose_of(camera).up, 2.5, 0.1);
    AT_REST(run(0.14));
}

TEST(a_step_that_passes_the_time_of_the_restore_eases_from_that_time) {
    mispredict();
    OK(restore(&saved, SHD_RESTORE_EASE));
    NEAR(step(0.1 + 0.125).up, 2.5, 1e-3);
}

TEST(a_restore_that_is_no_rollback_eases_from_now) {
    mispredict();
    run(2);
    OK(restore(&saved, SHD_RESTORE_EASE));
    EXACTLY(pose_of(camera).up, 10);
    NEAR(step(0.125).up, 2.5, 1e-3);
    REFUSED(SHD_INVALID, "flags", restore(&saved, SHD_RESTORE_EASE | SHD_RESTORE_COMFORT));
}

TEST(a_second_rollback_or_a_snapshot_may_come_before_the_first_has_caught_up) {
    static struct saved midway;
    mispredict();
    OK(restore(&saved, SHD_RESTORE_EASE));
    steps(3);
    save(&midway);
    OK(restore(&saved, SHD_RESTORE_EASE));
    steps(6);
    shd_pose fading = step(0.125);
    NEAR(fading.up, 2.5, 1e-3);
    OK(restore(&midway, SHD_RESTORE_COMFORT));
    steps(3);
    SAME_BITS(step(0.125), fading);
    OK(restore(&saved, 0));
    AT_REST(step(0.01));
}

TEST(a_correction_does_not_outlive_the_comfort_that_let_it_through) {
    mispredict();
    OK(restore(&saved, SHD_RESTORE_EASE));
    shd_comfort_def comfort = comfort_def();
    comfort.move = 0;
    comfort.at_once = 1;
    set_comfort(camera, comfort);
    for (int frame = 0; frame < 12; frame++) AT_REST(step(1.0 / RATE));
}

TEST(a_player_whose_leaving_was_mispredicted_comes_back_with_their_settings) {
    shd_camera player = camera;
    shd_camera other = add_camera();
    shd_comfort_def comfort = comfort_def();
    comfort.move = 0.5f;
    comfort.at_once = 1;
    set_comfort(player, comfort);
    OK(shd_set_rumble_strength(world, &player, 1, 1));
    steps(1);
    save(&saved);
    OK(shd_camera_remove(world, player));
    shd_camera successor = add_camera();
    OK(shd_watch(world, &successor, 1, other, 0));
    steps(3);
    OK(restore(&saved, SHD_RESTORE_EASE));
    steps(3);
    play(add_steady("world", UP, 10));
    EXACTLY(run(0.05).up, 5);
    assert_true(rumble_of(player).low > 0.1);
}

enum { BEHIND = 5 };

/* The viewer's own settings change outside the frames that are played again. */
static void change_screen(shd_camera spectator, int frame) {
    shd_comfort_def comfort = comfort_def();
    comfort.tilt = 0.2f;
    shd_move_limit_def limit = move_limit_def();
    limit.radius = 0.5f;
    if (frame == 20) OK(shd_watch(world, &spectator, 1, camera, 1));
    if (frame == 40) set_comfort(camera, comfort);
    if (frame == 50 || frame == 70)
        OK(shd_set_move_limits(world, &camera, 1, frame == 50 ? &limit : NULL, 0));
}

TEST(rolling_back_in_every_frame_with_nothing_to_correct_changes_nothing_that_is_seen_or_felt) {
    static struct shown straight[MATCH][2];
    static struct saved ring[BEHIND + 1];
    for (int rolls_back = 0; rolls_back < 2; rolls_back++) {
        open_match(world_def());
        camera = join(1);
        shd_camera both[] = {camera, add_camera()};
        OK(shd_set_rumble_strength(world, both, 2, 1));
        for (int frame = 0; frame < 140; frame++) {
            int first = rolls_back && frame >= BEHIND ? frame - BEHIND : frame;
            if (first < frame) OK(restore(&ring[first % COUNT(ring)], SHD_RESTORE_EASE));
            for (int again = first; again <= frame; again++) {
                save(&ring[again % COUNT(ring)]);
                if (again == frame) change_screen(both[1], frame);
                act(camera, again);
                steps(1);
            }
            for (int c = 0; c < 2; c++) {
                if (!rolls_back) straight[frame][c] = look_at(both[c]);
                SHOWS_THE_SAME(look_at(both[c]), straight[frame][c]);
            }
        }
    }
}

TEST(a_correction_comes_to_rest_under_rollbacks_in_every_frame) {
    mispredict();
    OK(restore(&saved, SHD_RESTORE_EASE));
    steps(6);
    for (int frame = 0; frame < 2 * RATE; frame++) {
        float before = pose_of(camera).up;
        save(&saved);
        steps(1);
        OK(restore(&saved, SHD_RESTORE_EASE));
        steps(1);
        BETWEEN(pose_of(camera).up, 0.8 * before - 2e-4, before + 1e-6);
    }
    AT_REST(pose_of(camera));
}
