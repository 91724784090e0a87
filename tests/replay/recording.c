/* What is recorded plays back to the same bits, from anywhere to anywhere. */
#include "take.h"
#include "world/observe.h"

static struct take take;

static void note_kind(void *seen, const struct command *command) {
    *(uint64_t *)seen |= (uint64_t)1 << command->kind;
}

/* Else a command could be added, and no test here would ever record it. */
static void the_match_gives_every_command(void **state) {
    (void)state;
    uint64_t seen = 0;
    struct match match = match_begin(NULL, 1);
    shdi_each_definition(match.world, note_kind, &seen);
    shdi_observer(match.world)->accepted = note_kind, shdi_observer(match.world)->user = &seen;
    while (match.steps < 400) match_advance(&match);
    assert_int_equal(seen, ((uint64_t)1 << COMMAND_KINDS) - 1);
    shd_world_destroy(match.world);
}

static void a_match_plays_back(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    for (uint64_t dice = 1; dice <= 3; dice++) {
        take_match(&take, dice == 3 ? NULL : &def, dice, dice == 3 ? 100 : 400);
        assert_plays_back(&take);
    }
}

static void recording_leaves_the_world_alone(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    take = (struct take){.match = match_begin(NULL, 4)};
    struct match twin = match_begin(NULL, 4);
    take_begin(&take, &def);
    while (twin.steps < 150) {
        match_advance(&take.match), match_advance(&twin);
        assert_int_equal(picture(take.match.world, twin.time), picture(twin.world, twin.time));
    }
    take_end(&take);
    tape_release(&take.tape);
    shd_world_destroy(twin.world);
}

static void it_starts_mid_match_with_the_worlds_settings(void **state) {
    (void)state;
    shd_world_def world = world_def();
    world.space = SHD_SPACE_UNITY, world.seed = 77, world.hold_peaks = 0;
    take = (struct take){.match = match_begin(&world, 5)};
    while (take.match.steps < 130) match_advance(&take.match);
    shd_shake rifle = {shd_name_id("rifle")};
    assert_int_equal(shd_play(take.match.world, take.match.cameras[0], rifle, NULL, NULL), SHD_OK);
    take_begin(&take, NULL);
    take_advance(&take, 60);
    take_end(&take);
    assert_plays_back(&take);
}

static void it_plays_on_every_backend_in_the_hosts_memory(void **state) {
    (void)state;
    take_match(&take, NULL, 6, 100);
    struct heap heap = {0};
    shd_world_def world = world_def();
    use_heap(&world, &heap);
    shd_player_def def = player_def();
    def.world = &world;
    for (uint32_t b = 0; (world.backend = shd_backend_name(b)); b++) {
        shd_player *player = open_player(&def, &take.tape);
        for (uint32_t i = 0; i < take.frame_count; i++) assert_shows(player, &take.frames[i]);
        shd_world_info info;
        shd_world_info_init(&info, sizeof info);
        shd_world_get_info(shd_player_world(player), &info);
        assert_string_equal(info.backend, world.backend);
        assert_true(heap.bytes > info.bytes);
        shd_player_destroy(player);
        assert_int_equal(heap.bytes, 0);
    }
    tape_release(&take.tape);
}

/* With a snapshot after every step, each one of a cross-fade is restored into a new world. */
static void a_seek_lands_inside_the_replacing_of_a_shake(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    def.snapshot_every = 0.001;
    take_match(&take, &def, 7, 40);
    for (uint32_t i = 0; i < take.frame_count; i++) {
        shd_player *player = open_player(NULL, &take.tape);
        assert_shows(player, &take.frames[take.frame_count - 1]);
        assert_shows(player, &take.frames[i]);
        shd_player_destroy(player);
    }
    tape_release(&take.tape);
}

/* The world's copy is released as it is replaced, and the recorder reads the command after that. */
static void a_definition_is_replaced_by_itself(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 8)};
    shd_world *world = take.match.world;
    take_begin(&take, NULL);
    take_advance(&take, 5);
    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    const shd_rig_def *rig;
    assert_int_equal(shd_shake_get_info(world, (shd_shake){shd_name_id("walk")}, &info), SHD_OK);
    assert_int_equal(shd_shake_add(world, info.def, NULL), SHD_OK);
    assert_int_equal(shd_rig_find(world, "truck", &rig), SHD_OK);
    assert_int_equal(shd_rig_add(world, rig), SHD_OK);
    assert_int_equal(shd_set_mixer(world, shd_get_mixer(world)), SHD_OK);
    take_advance(&take, 5);
    take_end(&take);
    assert_plays_back(&take);
}

static uint64_t step_at(shd_player *player, shd_time time) {
    assert_player(player, shd_player_seek(player, time, NULL), SHD_OK);
    return info_of(player).step;
}

static void a_boundary_belongs_to_the_step_that_starts_there(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    take = (struct take){.match = match_begin(NULL, 9)};
    take_begin(&take, &def);
    const double lengths[] = {0, 1, 0, 1, 1};
    for (size_t i = 0; i < COUNT(lengths); i++) shd_step(take.match.world, lengths[i]);
    take_end(&take);

    shd_player *player = open_player(NULL, &take.tape);
    assert_int_equal(info_of(player).step, 0);
    const shd_time second = SHD_SECOND;
    const shd_time times[] = {0, second - 1, second, 2 * second - 1, 2 * second, 3 * second};
    const uint64_t steps[] = {2, 2, 4, 4, 5, 5};
    for (size_t from = 0; from < COUNT(times); from++)
        for (size_t to = 0; to < COUNT(times); to++) {
            assert_int_equal(step_at(player, times[from]), steps[from]);
            assert_int_equal(step_at(player, times[to]), steps[to]);
        }
    assert_player(player, shd_player_seek(player, 3 * second + 1, NULL), SHD_INVALID);
    assert_non_null(strstr(shd_player_error(player), "from 0 to 3 s"));
    assert_player(player, shd_player_seek(player, -1, NULL), SHD_INVALID);
    assert_non_null(shd_player_world(player));
    shd_player_destroy(player);
    tape_release(&take.tape);
}

static void a_recording_of_no_steps_shows_its_world(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 10)};
    while (take.match.steps < 20) match_advance(&take.match);
    take_begin(&take, NULL);
    take.frames[take.frame_count++] = (struct frame){0, 0, state_hash(take.match.world),
                                                     picture(take.match.world, take.match.time)};
    take_end(&take);
    assert_plays_back(&take);
}

static void assert_note(shd_player *player, const char *key, const void *wanted, size_t size) {
    const void *bytes;
    size_t found;
    assert_player(player, shd_player_find_note(player, key, &bytes, &found), SHD_OK);
    assert_int_equal(found, size);
    assert_int_equal(memcmp(bytes, wanted, size), 0);
    assert_int_equal(((const char *)bytes)[size], 0);
}

static void notes_are_found_by_key(void **state) {
    (void)state;
    struct tape inner;
    take_match(&take, NULL, 14, 4);
    inner = take.tape;
    take = (struct take){.match = match_begin(NULL, 14)};
    take_begin(&take, NULL);
    assert_int_equal(shd_recorder_add_note(take.recorder, "map", "old", 3), SHD_OK);
    assert_int_equal(shd_recorder_add_note(take.recorder, "empty", NULL, 0), SHD_OK);
    take_advance(&take, 10);
    assert_int_equal(shd_recorder_add_note(take.recorder, "map", "a\0b", 3), SHD_OK);
    assert_int_equal(shd_recorder_add_note(take.recorder, "", "x", 1), SHD_INVALID);
    assert_int_equal(shd_recorder_add_note(take.recorder, "map", NULL, 1), SHD_INVALID);
    take_advance(&take, 10);
    assert_int_equal(shd_recorder_add_note(take.recorder, "inner", inner.bytes, inner.size),
                     SHD_OK);
    size_t inside_note = take.tape.size - 8;
    take_end(&take);

    shd_player *player = open_player(NULL, &take.tape);
    assert_shows(player, &take.frames[2]);
    assert_note(player, "map", "a\0b", 3);
    assert_note(player, "empty", "", 0);
    assert_note(player, "inner", inner.bytes, inner.size);
    assert_player(player, shd_player_find_note(player, "Map", &(const void *){0}, NULL),
                  SHD_NOT_FOUND);
    assert_shows(player, &take.frames[3]);

    /* Cut where the recording inside the note ends, it is not taken for this one's end. */
    assert_player(player, shd_player_open(player, tape_read, &take.tape, inside_note), SHD_OK);
    assert_true(info_of(player).cut_short);
    assert_int_equal(info_of(player).step_count, 20);
    shd_player_destroy(player);
    tape_release(&inner);
    assert_plays_back(&take);
}

static void destroying_the_world_finishes_the_recording(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 15)};
    take_begin(&take, NULL);
    take_advance(&take, 10);
    shd_world_destroy(take.match.world);
    shd_recorder_info info;
    shd_recorder_info_init(&info, sizeof info);
    assert_int_equal(shd_recorder_get_info(take.recorder, &info), SHD_OK);
    assert_int_equal(info.written, take.tape.size);
    assert_int_equal(info.step_count, 10);
    assert_int_equal(info.duration, take.duration);
    assert_int_equal(shd_recorder_add_note(take.recorder, "late", "", 0), SHD_STALE);
    assert_int_equal(shd_recorder_finish(take.recorder), SHD_OK);
    shd_recorder_destroy(take.recorder);
    assert_plays_back(&take);
}

static void a_world_has_one_recorder_at_a_time(void **state) {
    (void)state;
    take = (struct take){.match = match_begin(NULL, 16)};
    shd_world *world = take.match.world;
    struct tape earlier = {0};
    shd_recorder *first, *second;
    assert_int_equal(shd_recorder_create(world, NULL, tape_write, &earlier, &first), SHD_OK);
    assert_int_equal(shd_recorder_create(world, NULL, tape_write, &earlier, &second), SHD_LIMIT);
    assert_null(second);
    assert_int_equal(shd_recorder_finish(first), SHD_OK);
    take_begin(&take, NULL);
    shd_recorder_destroy(first);
    take_advance(&take, 10);
    take_end(&take);
    tape_release(&earlier);
    assert_plays_back(&take);
}

static void wrong_calls_are_refused(void **state) {
    (void)state;
    shd_world *world = match_world(NULL, 0, false);
    shd_recorder_def def = dense_def();
    shd_recorder *recorder;
    struct tape tape = {0};
    def.flush_every = -1;
    assert_int_equal(shd_recorder_create(world, &def, tape_write, &tape, &recorder), SHD_INVALID);
    assert_non_null(strstr(shd_world_error(world), "flush_every"));
    assert_int_equal(shd_recorder_create(world, NULL, NULL, NULL, &recorder), SHD_INVALID);
    assert_int_equal(shd_recorder_finish(NULL), SHD_INVALID);
    assert_int_equal(tape.size, 0);
    shd_world_destroy(world);

    shd_world_def settings = world_def();
    shd_player_def playing = player_def();
    shd_player *player;
    settings.backend = "abacus", playing.world = &settings;
    assert_int_equal(shd_player_create(&playing, &player), SHD_UNSUPPORTED);
    player = new_player(NULL);
    assert_player(player, shd_player_seek(player, 0, NULL), SHD_STALE);
    assert_player(player, shd_player_open(player, NULL, NULL, 0), SHD_INVALID);
    assert_player(player, shd_player_set_cameras(player, &(shd_camera){~0u, 1}, 1), SHD_STALE);
    assert_null(shd_player_world(player));
    shd_player_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_gives_every_command),
        cmocka_unit_test(a_match_plays_back),
        cmocka_unit_test(recording_leaves_the_world_alone),
        cmocka_unit_test(it_starts_mid_match_with_the_worlds_settings),
        cmocka_unit_test(it_plays_on_every_backend_in_the_hosts_memory),
        cmocka_unit_test(a_seek_lands_inside_the_replacing_of_a_shake),
        cmocka_unit_test(a_definition_is_replaced_by_itself),
        cmocka_unit_test(a_boundary_belongs_to_the_step_that_starts_there),
        cmocka_unit_test(a_recording_of_no_steps_shows_its_world),
        cmocka_unit_test(notes_are_found_by_key),
        cmocka_unit_test(destroying_the_world_finishes_the_recording),
        cmocka_unit_test(a_world_has_one_recorder_at_a_time),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
