/* A recording shows what was on the screen, however the host saved and restored. */
#include "take.h"

enum { TICK = SHD_SECOND / 60, FRAMES = 150, PLAYERS = 20, HISTORY = 16 };

static struct take take;

/* A late message: the game goes back, plays a shake that it had missed, and steps again. */
static void a_rollback_is_recorded_as_it_was_shown(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    def.longest_rollback = 3;
    take = (struct take){.match = match_begin(NULL, 11)};
    take_begin(&take, &def);
    for (int round = 0; round < 20; round++) {
        struct match then = take.match;
        struct tape snapshot = tape_of_snapshot(then.world);
        take_advance(&take, 6);
        shd_time now = take.match.time;
        take_restore(&take, &snapshot, &then);
        assert_int_equal(shd_step_time(then.world, 1), SHD_OK); /* a rollback inside a rollback */
        take_restore(&take, &snapshot, &then);
        shd_play_many(then.world, then.cameras, then.count, (shd_shake){shd_name_id("blast")}, NULL,
                      NULL);
        if (round == 10) match_revise(&take.match);
        while (take.match.time < now) match_advance(&take.match);
        take_advance(&take, 2);
        tape_release(&snapshot);
    }
    assert_int_equal(take.duration, take.match.time);
    take_end(&take);
    assert_plays_back(&take);
}

static void a_rollback_may_catch_up_in_other_steps(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 12)};
    take_begin(&take, NULL);
    for (int round = 0; round < 10; round++) {
        struct match then = take.match;
        struct tape snapshot = tape_of_snapshot(then.world);
        take_advance(&take, 2);
        shd_time now = take.match.time, beyond = SHD_SECOND / 100;
        take_restore(&take, &snapshot, &then);
        assert_int_equal(shd_step_time(then.world, now + beyond - then.time), SHD_OK);
        take.match.time = now + beyond;
        take_note_step(&take, beyond);
        tape_release(&snapshot);
    }
    assert_int_equal(take.duration, take.match.time);
    take_end(&take);
    assert_plays_back(&take);
}

static void any_other_restore_is_a_cut(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 13)};
    take_begin(&take, NULL);
    struct match early = take.match;
    struct tape checkpoint = tape_of_snapshot(early.world);
    take_advance(&take, 100);
    struct match late = take.match;
    struct tape save = tape_of_snapshot(late.world);
    take_restore(&take, &checkpoint, &early);
    take_advance(&take, 20);
    take_restore(&take, &save, &late);
    take_advance(&take, 20);
    take_end(&take);
    assert_plays_back(&take);
    tape_release(&checkpoint), tape_release(&save);
}

/* A client that goes back `back` frames in each one, and gives those frames' shots again. It has
 * mispredicted one player by then, and hears late of a blast on it. */
struct client {
    shd_world *world;
    shd_recorder *recorder;
    shd_camera cameras[PLAYERS];
    struct tape tape, saved[HISTORY];
    shd_pose screen[FRAMES + 1][PLAYERS]; /* at each frame's end */
};

static void run_frame(struct client *client, int frame, int now) {
    tape_release(&client->saved[frame % HISTORY]);
    client->saved[frame % HISTORY] = tape_of_snapshot(client->world);
    shd_shot shots[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        bool is_corrected = i == frame % PLAYERS && now > frame + 1;
        shots[i] = shot_at(frame * (4.1 + i / 7.0), 31.7 * i + 0.3 * is_corrected, 170);
        shd_rotation_from_angles(SHD_SPACE_UNREAL, 3, (float)(frame * i) / 11, 0,
                                 shots[i].rotation);
        if (is_corrected && frame % 5 == 0)
            shd_play(client->world, client->cameras[i], (shd_shake){shd_name_id("blast")}, NULL,
                     NULL);
    }
    assert_int_equal(shd_set_shots(client->world, client->cameras, PLAYERS, shots, sizeof *shots),
                     SHD_OK);
    assert_int_equal(shd_step_time(client->world, TICK), SHD_OK);
}

static void run_client(struct client *client, const shd_recorder_def *def,
                       const shd_shake_def *shake, int back) {
    *client = (struct client){.world = match_world(NULL, 0, false)};
    shd_world *world = client->world;
    if (shake) assert_int_equal(shd_shake_add(world, shake, NULL), SHD_OK);
    assert_int_equal(shd_recorder_create(world, def, tape_write, &client->tape, &client->recorder),
                     SHD_OK);
    shd_camera_add_many(world, client->cameras, PLAYERS, NULL, 0);
    shd_set_body(world, client->cameras, PLAYERS, &(shd_shake){shd_name_id("operator")}, 1);
    for (int now = 0; now < FRAMES; now++) {
        int from = now > back ? now - back : now;
        const struct tape *saved = &client->saved[from % HISTORY];
        if (from < now)
            assert_int_equal(
                shd_snapshot_restore(world, saved->bytes, saved->size, SHD_RESTORE_KEEP_VIEWER),
                SHD_OK);
        if (now == 40) shd_watch(world, &client->cameras[1], 1, client->cameras[18], 0.2);
        for (int frame = from; frame <= now; frame++) run_frame(client, frame, now);
        shd_sample_def sample;
        shd_sample_def_init(&sample, sizeof sample);
        sample.time = (shd_time)(now + 1) * TICK;
        sample.poses = client->screen[now + 1];
        assert_int_equal(shd_sample(world, client->cameras, PLAYERS, &sample), SHD_OK);
    }
    shd_recorder_destroy(client->recorder);
    shd_world_destroy(world);
    for (int i = 0; i < HISTORY; i++) tape_release(&client->saved[i]);
}

static void assert_frame(shd_player *player, const struct client *client, int frame, size_t first,
                         size_t count) {
    shd_pose poses[PLAYERS];
    shd_sample_def sample;
    shd_sample_def_init(&sample, sizeof sample);
    sample.poses = poses;
    assert_player(player, shd_player_seek(player, (shd_time)frame * TICK, &sample.time), SHD_OK);
    assert_int_equal(shd_sample(shd_player_world(player), client->cameras + first, count, &sample),
                     SHD_OK);
    assert_memory_equal(poses, client->screen[frame] + first, count * sizeof *poses);
}

/* Forward, backward and scattered, from the first frame after which the client went back. */
static void assert_shows_screen(shd_player *player, const struct client *client, size_t first,
                                size_t count) {
    for (int frame = 10; frame <= FRAMES; frame++)
        assert_frame(player, client, frame, first, count);
    for (int frame = FRAMES; frame >= 10; frame -= 7) {
        assert_frame(player, client, frame, first, count);
        assert_frame(player, client, frame - 1, first, count);
    }
}

static struct client client, other;

static void each_correction_is_on_the_frame_that_showed_it(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    def.snapshot_every = 0.4;
    run_client(&client, &def, NULL, 6);
    shd_player *player = open_player(NULL, &client.tape);
    assert_int_equal(info_of(player).step_count, FRAMES);
    assert_shows_screen(player, &client, 0, PLAYERS);
    assert_player(player, shd_player_verify(player), SHD_OK);
    assert_player(player, shd_player_set_cameras(player, &client.cameras[1], 1), SHD_OK);
    assert_shows_screen(player, &client, 1, 1);
    shd_player_destroy(player);
    tape_release(&client.tape);
}

static void a_walk_by_the_ends_of_steps_comes_to_its_end(void **state) {
    (void)state;
    run_client(&client, NULL, NULL, 3);
    shd_player *player = open_player(NULL, &client.tape);
    int seeks = 0;
    while (info_of(player).step_end < info_of(player).duration) {
        assert_player(player, shd_player_seek(player, info_of(player).step_end, NULL), SHD_OK);
        assert_true(++seeks <= 2 * FRAMES);
    }
    shd_player_destroy(player);
    tape_release(&client.tape);
}

/* The other client had a longer blast all along. */
static void other_shakes_hold_through_rollbacks(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    def.snapshot_every = 0.4;
    run_client(&client, &def, NULL, 6);
    shd_layer_def layer = full_layer_def(SHD_KIND_SETTLE);
    layer.settles_in = 2;
    shd_shake_def blast = shake_def("blast", &layer, 1);
    run_client(&other, &def, &blast, 6);
    shd_player *player = open_player(NULL, &client.tape);
    assert_player(player, shd_player_set_shakes(player, &blast, 1), SHD_OK);
    assert_shows_screen(player, &other, 0, PLAYERS);
    assert_memory_not_equal(client.screen, other.screen, sizeof other.screen);
    shd_player_destroy(player);
    tape_release(&client.tape);
    tape_release(&other.tape);
}

static size_t bytes_with_rollbacks_of(int back) {
    run_client(&client, NULL, NULL, back);
    size_t size = client.tape.size;
    tape_release(&client.tape);
    return size;
}

/* Each frame corrects one shot. A repeated step is a save, a batch and a step with nothing new. */
static void only_what_a_rollback_changed_is_stored(void **state) {
    (void)state;
    enum { CORRECTION = 40, REPEATED_STEP = 16 };
    size_t plain = bytes_with_rollbacks_of(0);
    for (int back = 4; back <= 12; back += 8)
        assert_in_range(bytes_with_rollbacks_of(back) - plain, 1,
                        FRAMES * (CORRECTION + back * REPEATED_STEP));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_is_recorded_as_it_was_shown),
        cmocka_unit_test(a_rollback_may_catch_up_in_other_steps),
        cmocka_unit_test(any_other_restore_is_a_cut),
        cmocka_unit_test(each_correction_is_on_the_frame_that_showed_it),
        cmocka_unit_test(a_walk_by_the_ends_of_steps_comes_to_its_end),
        cmocka_unit_test(other_shakes_hold_through_rollbacks),
        cmocka_unit_test(only_what_a_rollback_changed_is_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
