/* The cameras and the notes that a player lists. */
#include <string.h>

#include "take.h"

enum { STEP = SHD_SECOND / 10 };

static const char *data_folder;

static void expect_stay(const shd_camera_stay *stay, shd_camera camera, int from, int until,
                        const char *name) {
    assert_memory_equal(&stay->camera, &camera, sizeof camera);
    assert_int_equal(stay->start, (shd_time)from * STEP);
    assert_int_equal(stay->end, (shd_time)until * STEP);
    assert_string_equal(stay->name ? stay->name : "(none)", name);
}

static void take_steps(shd_world *world, int count) {
    while (count--) assert_int_equal(shd_step_time(world, STEP), SHD_OK);
}

static void cameras_are_listed_with_their_times_and_names(void **state) {
    (void)state;
    shd_world *world;
    shd_recorder *recorder;
    shd_camera first[2], second;
    struct tape tape = {0};
    assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
    shd_camera_add_many(world, first, 2, NULL, 0);
    assert_int_equal(shd_recorder_create(world, NULL, tape_write, &tape, &recorder), SHD_OK);
    assert_int_equal(shd_recorder_name_camera(recorder, first[0], "joining"), SHD_OK);
    take_steps(world, 12);
    struct tape checkpoint = tape_of_snapshot(world);
    assert_int_equal(shd_recorder_name_camera(recorder, first[0], "ada"), SHD_OK);
    shd_camera_remove(world, first[0]);
    take_steps(world, 3);
    shd_camera_add(world, NULL, &second);
    assert_int_equal(shd_recorder_name_camera(recorder, second, "bo"), SHD_OK);
    take_steps(world, 15);
    size_t size_at_crash = tape.size;
    assert_int_equal(shd_snapshot_restore(world, checkpoint.bytes, checkpoint.size, 0), SHD_OK);
    take_steps(world, 5);
    assert_int_equal(shd_recorder_name_camera(recorder, second, ""), SHD_INVALID);
    assert_int_equal(shd_recorder_name_camera(recorder, (shd_camera){0, 0}, "a"), SHD_STALE);
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);

    const shd_camera_stay *stays;
    size_t count;
    shd_player *player = open_player(NULL, &tape);
    assert_player(player, shd_player_list_cameras(player, &stays, &count), SHD_OK);
    assert_int_equal(count, 4);
    expect_stay(&stays[0], first[0], 0, 12, "ada");
    expect_stay(&stays[1], first[1], 0, 35, "(none)");
    expect_stay(&stays[2], second, 15, 30, "bo");
    expect_stay(&stays[3], first[0], 30, 35, "ada");

    assert_player(player, shd_player_open(player, tape_read, &tape, size_at_crash), SHD_OK);
    assert_player(player, shd_player_list_cameras(player, &stays, &count), SHD_OK);
    assert_int_equal(count, 3);
    expect_stay(&stays[2], second, 15, 30, "bo");
    shd_player_destroy(player);
    tape_release(&tape);
    tape_release(&checkpoint);
}

/* At the start of each step, the stays that cover it are the cameras of the world. */
static void expect_stays_to_match_playing(struct tape *tape) {
    shd_player *player = open_player(NULL, tape);
    const shd_camera_stay *stays;
    size_t count, live;
    assert_player(player, shd_player_list_cameras(player, &stays, &count), SHD_OK);
    assert_true(count > 2);
    shd_player_info info = {.size = sizeof info};
    do {
        shd_time time = info.step_end;
        assert_player(player, shd_player_seek(player, time, NULL), SHD_OK);
        shd_camera_list(shd_player_world(player), NULL, 0, &live);
        for (const shd_camera_stay *stay = stays; stay < stays + count; stay++) {
            if (time < stay->start || time >= stay->end) continue;
            assert_int_equal(
                shd_camera_pose(shd_player_world(player), stay->camera, &(shd_pose){0}), SHD_OK);
            live--;
        }
        assert_int_equal(live, 0);
        shd_player_get_info(player, &info);
    } while (info.step_end < info.duration);
    shd_player_destroy(player);
}

static void the_list_matches_a_random_match_and_one_from_1_0(void **state) {
    (void)state;
    static struct take take;
    shd_recorder_def def = dense_def();
    take_match(&take, &def, 1, 300);
    expect_stays_to_match_playing(&take.tape);
    tape_release(&take.tape);

    struct tape old = tape_load(data_folder, "1.0/arena.shudder");
    expect_stays_to_match_playing(&old);
    tape_release(&old);
}

static void each_note_is_listed_once(void **state) {
    (void)state;
    shd_world *world;
    shd_recorder *recorder;
    struct tape tape = {0};
    assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
    shd_camera_add(world, NULL, &(shd_camera){0});
    assert_int_equal(shd_recorder_create(world, NULL, tape_write, &tape, &recorder), SHD_OK);
    static const char *const keys[] = {"score", "map", "score", "mode"};
    for (size_t i = 0; i < COUNT(keys); i++)
        assert_int_equal(shd_recorder_add_note(recorder, keys[i], "x", 1), SHD_OK);
    assert_int_equal(shd_recorder_add_note(recorder, "shudder.cameras", "x", 1), SHD_INVALID);
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);

    shd_player *player = open_player(NULL, &tape);
    const char *key;
    for (uint32_t i = 0; i < 3; i++) {
        assert_player(player, shd_player_note_at(player, i, &key), SHD_OK);
        assert_string_equal(key, keys[i + 1]);
    }
    assert_player(player, shd_player_note_at(player, 3, &key), SHD_NOT_FOUND);
    shd_player_destroy(player);
    tape_release(&tape);
}

int main(int argc, char **argv) {
    if (argc != 2) return 1;
    data_folder = argv[1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cameras_are_listed_with_their_times_and_names),
        cmocka_unit_test(the_list_matches_a_random_match_and_one_from_1_0),
        cmocka_unit_test(each_note_is_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
