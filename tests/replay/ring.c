/* The last seconds of a match, kept in memory and opened while it goes on. */
#include "take.h"

static struct take take;

static shd_recorder_def ring_def(double seconds) {
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    def.keep_last = seconds;
    return def;
}

/* The frames are on the whole recording's clock, and the clip has a clock of its own. */
static void assert_shows_last(shd_player *player, shd_time duration, uint64_t steps, double least) {
    shd_player_info info = info_of(player);
    assert_false(info.cut_short);
    assert_true(info.duration >= shd_time_from_seconds(least) || info.duration == duration);
    uint32_t shown = 0;
    for (uint32_t i = 0; i < take.frame_count && take.frames[i].step <= steps; i++) {
        struct frame frame = take.frames[i];
        frame.time -= duration - info.duration;
        frame.step -= steps - info.step_count;
        if (frame.time < 0) continue;
        assert_shows(player, &frame);
        shown++;
    }
    assert_true(shown > 0);
    assert_player(player, shd_player_verify(player), SHD_OK);
}

static void a_player_opens_the_ring_while_the_game_goes_on(void **state) {
    (void)state;
    shd_recorder_def def = ring_def(1);
    take = (struct take){.match = match_begin(NULL, 1)};
    take_begin(&take, &def);
    shd_player *player = new_player(NULL);
    for (int round = 0; round < 12; round++) {
        struct match then = take.match;
        struct tape snapshot = tape_of_snapshot(then.world);
        take_advance(&take, 3);
        shd_time now = take.match.time;
        take_restore(&take, &snapshot, &then);
        tape_release(&snapshot);
        while (take.match.time < now) match_advance(&take.match);
        if (round == 4) match_revise(&take.match);
        take_advance(&take, 20);

        shd_time duration = take.duration;
        uint64_t steps = take.steps;
        assert_player(player, shd_player_open_last(player, take.recorder), SHD_OK);
        take_advance(&take, 15);
        assert_shows_last(player, duration, steps, 1);
        /* A quarter more than was asked for, and one long step. */
        assert_true(info_of(player).duration < shd_time_from_seconds(1.25 + 0.34));
    }
    take_end(&take);
    shd_player_destroy(player);
    assert_plays_back(&take);
}

static void a_ring_stops_growing(void **state) {
    (void)state;
    struct heap heap = {0};
    shd_world_def host = world_def();
    use_heap(&host, &heap);
    shd_world *world = match_world(&host, 0, false);
    shd_recorder_def def = ring_def(2);
    shd_recorder *recorder;
    shd_camera camera = {0};
    assert_int_equal(shd_recorder_create(world, &def, NULL, NULL, &recorder), SHD_OK);
    uint64_t calls = 0;
    for (int step = 0; step < 6000; step++) {
        if (step == 600) calls = heap.calls;
        if (step % 10 == 0) {
            shd_camera_remove(world, camera);
            shd_camera_add(world, NULL, &camera);
            assert_int_equal(shd_recorder_name_camera(recorder, camera, "ada"), SHD_OK);
            assert_int_equal(shd_recorder_add_note(recorder, "score", &step, sizeof step), SHD_OK);
        }
        shd_shot shot = shot_at(step, 0, 170);
        shd_set_shots(world, &camera, 1, &shot, 0);
        assert_int_equal(shd_step(world, 0.05), SHD_OK);
    }
    assert_int_equal(heap.calls, calls);
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

static void a_saved_clip_has_the_notes_and_names(void **state) {
    (void)state;
    shd_world *world = match_world(NULL, 0, false);
    shd_recorder_def def = ring_def(1);
    shd_recorder *recorder;
    shd_camera cameras[2];
    shd_camera_add_many(world, cameras, 2, NULL, 0);
    assert_int_equal(shd_recorder_create(world, &def, NULL, NULL, &recorder), SHD_OK);
    shd_recorder_name_camera(recorder, cameras[0], "left early");
    shd_recorder_name_camera(recorder, cameras[1], "ada");
    shd_recorder_add_note(recorder, "map", "harbour", 7);
    for (int step = 0; step < 100; step++) {
        if (step == 20) shd_recorder_add_note(recorder, "map", "dunes", 5);
        if (step == 30) shd_camera_remove(world, cameras[0]);
        shd_step(world, 0.1);
    }
    struct tape failed = {.fail_at = 3}, clip = {0};
    assert_int_equal(shd_recorder_save_last(recorder, tape_write, &failed), SHD_IO);
    shd_world_destroy(world);
    assert_int_equal(shd_recorder_save_last(recorder, tape_write, &clip), SHD_OK);
    shd_recorder_destroy(recorder);

    shd_player *player = open_player(NULL, &clip);
    const void *map;
    assert_player(player, shd_player_find_note(player, "map", &map, NULL), SHD_OK);
    assert_string_equal(map, "dunes");
    const shd_camera_stay *stays;
    size_t count;
    assert_player(player, shd_player_list_cameras(player, &stays, &count), SHD_OK);
    assert_int_equal(count, 1);
    assert_string_equal(stays->name, "ada");
    assert_int_equal(stays->end, info_of(player).duration);
    shd_player_destroy(player);
    tape_release(&failed);
    tape_release(&clip);
}

static void a_recorder_without_a_ring_is_refused(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 2)};
    take_begin(&take, NULL);
    shd_player *player = new_player(NULL);
    assert_player(player, shd_player_open_last(player, take.recorder), SHD_INVALID);
    assert_non_null(strstr(shd_player_error(player), "keep_last"));
    assert_player(player, shd_player_open_last(player, NULL), SHD_INVALID);
    shd_player_destroy(player);
    take_end(&take);
    tape_release(&take.tape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_opens_the_ring_while_the_game_goes_on),
        cmocka_unit_test(a_ring_stops_growing),
        cmocka_unit_test(a_saved_clip_has_the_notes_and_names),
        cmocka_unit_test(a_recorder_without_a_ring_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
