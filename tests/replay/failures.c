/* Recordings that are cut, damaged or wrong, and hosts whose files and memory fail. */
#include <stdio.h>

#include "replay/entries.h"
#include "replay/parts.h"
#include "take.h"

static struct take take;

/* A few kilobytes with every kind of part. */
static int record_small(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    def.snapshot_every = 0.15;
    def.flush_every = 0.03;
    def.longest_rollback = 0;
    take = (struct take){.match = {.world = match_world(NULL, 0, false)}};
    shd_world *world = take.match.world;
    shd_camera camera;
    shd_camera_add(world, NULL, &camera);
    take_begin(&take, &def);
    shd_recorder_add_note(take.recorder, "map", "dunes", 5);
    for (int step = 0; step < 12; step++) {
        if (step % 5 == 0) shd_play(world, camera, (shd_shake){shd_name_id("rifle")}, NULL, NULL);
        shd_step_time(world, SHD_SECOND / 50);
        take.match.time += SHD_SECOND / 50;
        take_note_step(&take, SHD_SECOND / 50);
        if (step != 9) continue;
        struct tape snapshot = tape_of_snapshot(world);
        take_restore(&take, &snapshot, &take.match);
        tape_release(&snapshot);
    }
    take_end(&take);
    return 0;
}

static int release(void **state) { return (void)state, tape_release(&take.tape), 0; }

static struct part_head head_at(const struct tape *tape, size_t offset) {
    struct part_head head;
    memcpy(&head, tape->bytes + offset, sizeof head);
    return head;
}

static size_t part_after(const struct tape *tape, size_t offset) {
    return offset + HEAD_SIZE + head_at(tape, offset).size + SEAL_SIZE;
}

static size_t first_part(const struct tape *tape, enum part_kind kind) {
    size_t offset = sizeof(struct preamble);
    while (head_at(tape, offset).kind != kind) offset = part_after(tape, offset);
    return offset;
}

static shd_status open_and_verify(shd_player *player, struct tape *tape) {
    shd_status status = shd_player_open(player, tape_read, tape, tape->size);
    return status ? status : shd_player_verify(player);
}

static void assert_says(const shd_player *player, const char *words) {
    if (!strstr(shd_player_error(player), words)) fail_msg("%s", shd_player_error(player));
}

static void a_file_cut_anywhere_plays_to_its_last_whole_part(void **state) {
    (void)state;
    shd_player *player = new_player(NULL);
    size_t whole = first_part(&take.tape, PART_SNAPSHOT);
    for (size_t size = 0; size < take.tape.size; size++) {
        struct tape cut = {.bytes = take.tape.bytes, .size = size};
        if (size < part_after(&take.tape, whole)) {
            assert_player(player, open_and_verify(player, &cut), SHD_DAMAGED);
            continue;
        }
        size_t next = part_after(&take.tape, whole);
        if (size == part_after(&take.tape, next)) whole = next;
        assert_player(player, open_and_verify(player, &cut), SHD_OK);
        shd_player_info info = info_of(player);
        assert_true(info.cut_short);
        assert_int_equal(info.step_count, head_at(&take.tape, whole).steps);
        if (info.step_count) assert_shows(player, &take.frames[info.step_count - 1]);
    }
    assert_int_equal(info_of(player).step_count, take.steps);
    shd_player_destroy(player);
}

static void zeros_left_by_a_crash_count_as_a_cut(void **state) {
    (void)state;
    static const unsigned char zeros[10000];
    size_t cut = first_part(&take.tape, PART_CUT);
    for (size_t kept = 0; kept < 100; kept += 33) {
        struct tape tape = {0};
        tape_write(take.tape.bytes, cut + kept, &tape);
        tape_write(zeros, sizeof zeros, &tape);
        shd_player *player = open_player(NULL, &tape);
        assert_true(info_of(player).cut_short);
        assert_int_equal(info_of(player).step_count, 10);
        shd_player_destroy(player);
        tape_release(&tape);
    }
}

/* Whatever a player shows of a damaged file is right, and it finds the damage. Damage at the end
 * is left out with a warning. */
static void damage_to_any_byte_is_reported_and_never_played(void **state) {
    (void)state;
    shd_player *player = new_player(NULL);
    for (size_t at = 0; at < take.tape.size; at++) {
        unsigned char bit = (unsigned char)(1 << at % 7);
        take.tape.bytes[at] ^= bit;
        if (shd_player_open(player, tape_read, &take.tape, take.tape.size) == SHD_OK)
            for (uint32_t i = at % 4; i < take.frame_count; i += 4) {
                if (take.frames[i].step > info_of(player).step_count) break;
                if (shd_player_seek(player, take.frames[i].time, NULL) == SHD_OK) {
                    assert_shows(player, &take.frames[i]);
                } else {
                    assert_null(shd_player_world(player));
                }
            }
        if (open_and_verify(player, &take.tape) == SHD_OK) {
            assert_in_range(info_of(player).bytes_left_out, take.tape.size - at, take.tape.size);
            assert_non_null(strstr(shd_player_warning(player), "damaged at byte"));
            assert_true(info_of(player).step_count >= 10);
        } else {
            assert_player(player, open_and_verify(player, &take.tape), SHD_DAMAGED);
            assert_says(player, at < 8 ? "not a recording" : "damaged at byte");
        }
        take.tape.bytes[at] ^= bit;
    }
    shd_player_destroy(player);
}

static void damage_in_the_middle_says_which_times_are_lost(void **state) {
    (void)state;
    take.tape.bytes[part_after(&take.tape, first_part(&take.tape, PART_COMMANDS)) + HEAD_SIZE] ^= 1;
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_verify(player), SHD_DAMAGED);
    assert_says(player, "it cannot be played from 0.040 s to 0.160 s");
    assert_shows(player, &take.frames[1]);
    assert_shows(player, &take.frames[8]);
    shd_player_destroy(player);
}

/* Opens the first `size` bytes of the file with `more` after them. */
static void assert_plays_before(size_t size, const void *more, size_t more_size, uint64_t steps,
                                const char *warning) {
    struct tape tape = {0};
    tape_write(take.tape.bytes, size, &tape);
    tape_write(more, more_size, &tape);
    shd_player *player = new_player(NULL);
    assert_player(player, open_and_verify(player, &tape), SHD_OK);
    assert_int_equal(info_of(player).step_count, steps);
    assert_int_equal(info_of(player).cut_short, size < take.tape.size);
    assert_true(info_of(player).bytes_left_out >= more_size);
    for (uint64_t i = 0; i < steps; i++) assert_shows(player, &take.frames[i]);
    if (!strstr(shd_player_warning(player), warning)) fail_msg("%s", shd_player_warning(player));
    assert_player(player, open_and_verify(player, &take.tape), SHD_OK);
    assert_string_equal(shd_player_warning(player), "");
    shd_player_destroy(player);
    tape_release(&tape);
}

static void what_follows_a_recording_is_left_out(void **state) {
    (void)state;
    const struct tape *whole = &take.tape;
    char second[64];
    assert_plays_before(whole->size, "\n", 1, take.steps, "the last 1 byte is left out");
    snprintf(second, sizeof second, "another recording starts at byte %d,", (int)whole->size);
    assert_plays_before(whole->size, whole->bytes, whole->size, take.steps, second);

    /* The first match crashed in the middle of a part. */
    size_t crash = first_part(whole, PART_CUT) + HEAD_SIZE + 5;
    snprintf(second, sizeof second, "another recording starts at byte %d,", (int)crash);
    assert_plays_before(crash, whole->bytes, whole->size, 10, second);
}

/* A head is sound only where it was written, so nothing after a gap can be found. */
static void lost_bytes_end_a_recording(void **state) {
    (void)state;
    size_t cut = first_part(&take.tape, PART_CUT), next = part_after(&take.tape, cut);
    assert_plays_before(cut, take.tape.bytes + next, take.tape.size - next, 10, "damaged at byte");
}

static void other_versions_are_named(void **state) {
    (void)state;
    shd_player *player = new_player(NULL);
    take.tape.bytes[offsetof(struct preamble, motion_version)] = 99;
    repair_recording(take.tape.bytes, take.tape.size);
    assert_player(player, open_and_verify(player, &take.tape), SHD_UNSUPPORTED);
    assert_says(player, "motion version 99");
    take.tape.bytes[offsetof(struct preamble, format_version)] = 98;
    repair_recording(take.tape.bytes, take.tape.size);
    assert_player(player, open_and_verify(player, &take.tape), SHD_UNSUPPORTED);
    assert_says(player, "format version 98");
    shd_player_destroy(player);
}

/* With right checksums, an edit may be anything; the player has only to survive it. */
static void edits_behind_right_checksums_do_no_harm(void **state) {
    (void)state;
    shd_player_def def = player_def();
    def.memory_limit = 16 << 20;
    shd_player *player = new_player(&def);
    size_t refused = 0;
    for (size_t at = 0; at < take.tape.size; at++) {
        struct tape tape = {0};
        tape_write(take.tape.bytes, take.tape.size, &tape);
        tape.bytes[at] = (unsigned char)(at % 2 ? 0xff : tape.bytes[at] + 1);
        repair_recording(tape.bytes, tape.size);
        shd_status status = open_and_verify(player, &tape);
        assert_true(status == SHD_OK || status == SHD_DAMAGED || status == SHD_MISMATCH ||
                    status == SHD_UNSUPPORTED || status == SHD_LIMIT);
        refused += status != SHD_OK;
        tape_release(&tape);
    }
    assert_true(refused > take.tape.size / 2);
    shd_player_destroy(player);
}

/* Records 40 steps with a play before step 18, then changes that play's strength in the file. */
static shd_player *open_diverging(const shd_player_def *playing, uint32_t hash_every) {
    shd_recorder_def def = dense_def();
    def.hash_every = hash_every;
    take = (struct take){.match = match_begin(NULL, 1)};
    take_begin(&take, &def);
    shd_play_def play = play_def();
    play.strength = 1.2345678f;
    for (int step = 1; step <= 40; step++) {
        if (step == 18)
            shd_play(take.match.world, take.match.cameras[2], (shd_shake){shd_name_id("blast")},
                     &play, NULL);
        shd_step(take.match.world, 0.01);
    }
    take_end(&take);
    size_t at = first_part(&take.tape, PART_COMMANDS);
    unsigned char strength[sizeof play.strength];
    memcpy(strength, &play.strength, sizeof strength);
    while (memcmp(take.tape.bytes + at, strength, sizeof strength) != 0) at++;
    take.tape.bytes[at]++;
    repair_recording(take.tape.bytes, take.tape.size);
    return open_player(playing, &take.tape);
}

static void the_first_step_that_differs_is_named(void **state) {
    (void)state;
    shd_recorder_def defaults;
    shd_recorder_def_init(&defaults, sizeof defaults);
    shd_player *player = open_diverging(NULL, defaults.hash_every);
    assert_player(player, shd_player_seek(player, info_of(player).duration, NULL), SHD_MISMATCH);
    assert_int_equal(info_of(player).step, 18);
    assert_says(player, "at step 18 (0.180000 s)");
    assert_null(shd_player_world(player));
    assert_player(player, shd_player_seek(player, SHD_SECOND / 10, NULL), SHD_OK);
    shd_player_destroy(player);
}

/* Tags are state, and move no camera here. */
static void a_difference_that_no_pose_shows_is_found_within_a_second(void **state) {
    (void)state;
    const uint32_t tags = 0x5ca1ab1e;
    take = (struct take){.match = match_begin(NULL, 1)};
    take_begin(&take, NULL);
    for (int step = 1; step <= 30; step++) {
        if (step == 13) shd_set_tags(take.match.world, take.match.cameras, 1, tags);
        shd_step(take.match.world, 0.1);
    }
    take_end(&take);
    size_t at = first_part(&take.tape, PART_COMMANDS);
    while (memcmp(take.tape.bytes + at, &tags, sizeof tags) != 0) at++;
    take.tape.bytes[at]++;
    repair_recording(take.tape.bytes, take.tape.size);
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_verify(player), SHD_MISMATCH);
    assert_says(player, "at step 20");
    assert_says(player, "step 10 is the last known to be right");
    shd_player_destroy(player);
}

static void sparse_hashes_name_a_stretch(void **state) {
    (void)state;
    shd_player *player = open_diverging(NULL, 10);
    assert_player(player, shd_player_verify(player), SHD_MISMATCH);
    assert_says(player, "at step 20");
    assert_says(player, "step 10 is the last known to be right");
    shd_player_destroy(player);
}

static void hashes_can_go_unchecked(void **state) {
    (void)state;
    shd_player_def def = player_def();
    def.check_hashes = 0;
    shd_player *player = open_diverging(&def, 1);
    assert_player(player, shd_player_verify(player), SHD_OK);
    shd_player_destroy(player);
}

/* Opens the file with a plain command of these varints in place of its first, and expects a
 * refusal. */
static void assert_refused(enum command_kind kind, const uint64_t *numbers, size_t count,
                           shd_status status, const char *words) {
    struct writer entry = {.data = (unsigned char[32]){0}, .capacity = 32, .size = 2};
    for (size_t i = 0; i < count; i++) shdi_write_varint(&entry, numbers[i]);
    entry.data[0] = (unsigned char)(ENTRY_COMMAND + 2 * kind);
    entry.data[1] = (unsigned char)(entry.size - 2);
    size_t part = first_part(&take.tape, PART_COMMANDS);
    assert_true(entry.size <= head_at(&take.tape, part).size);
    memcpy(take.tape.bytes + part + HEAD_SIZE, entry.data, entry.size);
    repair_recording(take.tape.bytes, take.tape.size);

    shd_player_def def = player_def();
    def.memory_limit = 8 << 20;
    shd_player *player = open_player(&def, &take.tape);
    assert_player(player, shd_player_seek(player, 0, NULL), status);
    assert_says(player, words);
    shd_player_destroy(player);
}

static void a_few_bytes_cannot_ask_for_much_memory(void **state) {
    (void)state;
    const uint64_t numbers[] = {SHD_MAX_CAMERAS - 1, 0, 0};
    assert_refused(COMMAND_ADD_CAMERAS, numbers, COUNT(numbers), SHD_LIMIT,
                   "memory_limit of 8388608 bytes");
}

static void a_few_bytes_cannot_ask_for_endless_work(void **state) {
    (void)state;
    /* One run that names the first camera again and again, for a command with no arguments. */
    for (uint64_t count = LARGEST_BATCH; count <= LARGEST_BATCH + 1; count++) {
        const uint64_t numbers[] = {count, 0, 1, count, 0};
        assert_refused(COMMAND_REMOVE_CAMERAS, numbers, COUNT(numbers),
                       count == LARGEST_BATCH ? SHD_LIMIT : SHD_DAMAGED,
                       count == LARGEST_BATCH ? "memory_limit" : "a command cannot be read");
    }
}

static void a_head_cannot_promise_endless_steps(void **state) {
    (void)state;
    size_t end = first_part(&take.tape, PART_END);
    struct part_head head = head_at(&take.tape, end);
    head.steps = UINT64_MAX, head.time = INT64_MAX / 2;
    memcpy(take.tape.bytes + end, &head, sizeof head);
    repair_recording(take.tape.bytes, take.tape.size);
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_seek(player, head.time, NULL), SHD_DAMAGED);
    assert_player(player, shd_player_verify(player), SHD_DAMAGED);
    shd_player_destroy(player);
}

static void a_failed_write_stops_the_recording_and_not_the_world(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    struct match twin = match_begin(NULL, 2);
    while (twin.steps < 60) match_advance(&twin);
    for (uint64_t fail_at = 1, calls = 1; fail_at <= calls; fail_at++) {
        struct match match = match_begin(NULL, 2);
        struct tape tape = {.fail_at = fail_at};
        shd_recorder *recorder;
        shd_status status = shd_recorder_create(match.world, &def, tape_write, &tape, &recorder);
        if (status) assert_non_null(strstr(shd_world_error(match.world), "writing"));
        while (match.steps < 60) match_advance(&match);
        assert_int_equal(state_hash(match.world), state_hash(twin.world));
        if (recorder) status = shd_recorder_finish(recorder);
        uint64_t writes = tape.calls;
        tape.fail_at = 0;
        if (recorder) {
            shd_player *player = new_player(NULL);
            assert_player(player, open_and_verify(player, &tape), SHD_OK);
            assert_int_equal(info_of(player).cut_short, status != SHD_OK);
            shd_player_destroy(player);
        }
        if (writes >= fail_at) {
            assert_int_equal(status, SHD_IO);
            assert_int_equal(writes, fail_at);
            if (recorder) assert_non_null(strstr(shd_recorder_error(recorder), "writing"));
            calls++;
        } else {
            assert_true(fail_at > 10);
        }
        shd_recorder_destroy(recorder);
        shd_world_destroy(match.world);
        tape_release(&tape);
    }
    shd_world_destroy(twin.world);
}

static void a_failed_read_can_be_tried_again(void **state) {
    (void)state;
    shd_player *player = new_player(NULL);
    assert_player(player, open_and_verify(player, &take.tape), SHD_OK);
    take.tape.calls = 0;
    assert_player(player, open_and_verify(player, &take.tape), SHD_OK);
    for (uint64_t fail_at = take.tape.calls; fail_at; fail_at--) {
        take.tape.calls = 0, take.tape.fail_at = fail_at;
        shd_status status = shd_player_open(player, tape_read, &take.tape, take.tape.size);
        if (status == SHD_OK) {
            assert_player(player, shd_player_verify(player), SHD_IO);
            assert_shows(player, &take.frames[5]);
        } else {
            assert_player(player, status, SHD_IO);
        }
    }
    shd_player_destroy(player);
}

static void the_recorder_survives_each_failed_allocation(void **state) {
    (void)state;
    static const char large_note[200000];
    uint64_t refusals = 1, turn = 2;
    for (; refusals; turn++) {
        struct heap heap = {.keep_failing = turn % 2};
        shd_world_def def = world_def();
        use_heap(&def, &heap);
        struct match match = match_begin(&def, 3);
        struct tape tape = {0};
        shd_recorder *recorder;
        heap.fail_at = heap.calls + turn / 2;
        shd_status status = shd_recorder_create(match.world, NULL, tape_write, &tape, &recorder);
        if (!status) status = shd_recorder_add_note(recorder, "a", large_note, sizeof large_note);
        refusals = heap.refusals, heap.fail_at = 0;
        assert_int_equal(status, refusals ? SHD_OUT_OF_MEMORY : SHD_OK);
        match_advance(&match);
        if (recorder) assert_int_equal(shd_recorder_finish(recorder), status);
        shd_recorder_destroy(recorder);
        shd_world_destroy(match.world);
        assert_int_equal(heap.bytes, 0);
        tape_release(&tape);
    }
    assert_true(turn / 2 > 3);
}

/* Crowds join, so that the recorder must grow in the middle of a command and of a snapshot. */
static void a_recorder_that_cannot_grow_leaves_a_file_that_plays(void **state) {
    (void)state;
    static shd_camera crowd[2000];
    static shd_shot shots[COUNT(crowd)];
    for (size_t i = 0; i < COUNT(crowd); i++) {
        shots[i] = shot_at((double)i, (double)i, (double)i);
        shots[i].subject[0] = (double)i, shots[i].fov = (float)(i % 90);
    }
    uint64_t stopped = 0;
    for (uint64_t turn = 2, refusals = 1; refusals; turn++) {
        struct heap heap = {.keep_failing = turn % 2};
        shd_world_def def = world_def();
        use_heap(&def, &heap);
        shd_world *world;
        struct tape tape = {0};
        shd_recorder *recorder;
        shd_recorder_def recording = dense_def();
        assert_int_equal(shd_world_create(&def, &world), SHD_OK);
        assert_int_equal(shd_recorder_create(world, &recording, tape_write, &tape, &recorder), 0);
        heap.fail_at = heap.calls + turn / 2;
        shd_status status = shd_camera_add_many(world, crowd, COUNT(crowd), NULL, 0);
        if (!status) status = shd_set_shots(world, crowd, COUNT(crowd), shots, sizeof *shots);
        if (!status)
            status = shd_set_characters(world, crowd, COUNT(crowd),
                                        &(shd_character){.velocity = {300, 200, 100}}, 0);
        if (!status) status = shd_step(world, 1);
        refusals = heap.refusals, heap.fail_at = 0;
        assert_int_equal(shd_step(world, 0.01), SHD_OK);
        shd_status recorded = shd_recorder_finish(recorder);
        assert_int_equal(status ? status : recorded, refusals ? SHD_OUT_OF_MEMORY : SHD_OK);
        stopped += recorded != SHD_OK;
        shd_recorder_destroy(recorder);
        shd_world_destroy(world);
        assert_int_equal(heap.bytes, 0);

        shd_player *player = new_player(NULL);
        assert_player(player, open_and_verify(player, &tape), SHD_OK);
        assert_int_equal(info_of(player).cut_short, recorded != SHD_OK);
        shd_player_destroy(player);
        tape_release(&tape);
    }
    assert_true(stopped >= 4);
}

static shd_status play_with_a_viewer(shd_player *player, const shd_comfort_def *comfort) {
    TRY(shd_player_set_cameras(player, &(shd_camera){1, 1}, comfort ? 1 : 0));
    TRY(shd_player_set_comfort(player, comfort));
    return open_and_verify(player, &take.tape);
}

static void the_player_survives_each_failed_allocation(void **state) {
    (void)state;
    shd_recorder_def recording = dense_def();
    take_match(&take, &recording, 4, 16);
    shd_comfort_def comfort = comfort_def();
    for (uint64_t turn = 2, refusals = 1; refusals; turn++) {
        struct heap heap = {.fail_at = turn / 2, .keep_failing = turn % 2};
        shd_world_def world = world_def();
        use_heap(&world, &heap);
        shd_player_def def = player_def();
        def.world = &world;
        shd_player *player;
        shd_status status = shd_player_create(&def, &player);
        if (!status) status = play_with_a_viewer(player, &comfort);
        refusals = heap.refusals, heap.fail_at = 0;
        assert_player(player, status, refusals ? SHD_OUT_OF_MEMORY : SHD_OK);
        if (player) assert_player(player, play_with_a_viewer(player, NULL), SHD_OK);
        shd_player_destroy(player);
        assert_int_equal(heap.bytes, 0);
    }
}

#define ON_A_SMALL_FILE(test) cmocka_unit_test_setup_teardown(test, record_small, release)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_SMALL_FILE(a_file_cut_anywhere_plays_to_its_last_whole_part),
        ON_A_SMALL_FILE(zeros_left_by_a_crash_count_as_a_cut),
        ON_A_SMALL_FILE(damage_to_any_byte_is_reported_and_never_played),
        ON_A_SMALL_FILE(damage_in_the_middle_says_which_times_are_lost),
        ON_A_SMALL_FILE(what_follows_a_recording_is_left_out),
        ON_A_SMALL_FILE(lost_bytes_end_a_recording),
        ON_A_SMALL_FILE(other_versions_are_named),
        ON_A_SMALL_FILE(edits_behind_right_checksums_do_no_harm),
        ON_A_SMALL_FILE(a_few_bytes_cannot_ask_for_much_memory),
        ON_A_SMALL_FILE(a_few_bytes_cannot_ask_for_endless_work),
        ON_A_SMALL_FILE(a_head_cannot_promise_endless_steps),
        ON_A_SMALL_FILE(a_failed_read_can_be_tried_again),
        cmocka_unit_test_teardown(the_first_step_that_differs_is_named, release),
        cmocka_unit_test_teardown(a_difference_that_no_pose_shows_is_found_within_a_second,
                                  release),
        cmocka_unit_test_teardown(sparse_hashes_name_a_stretch, release),
        cmocka_unit_test_teardown(hashes_can_go_unchecked, release),
        cmocka_unit_test(a_failed_write_stops_the_recording_and_not_the_world),
        cmocka_unit_test(the_recorder_survives_each_failed_allocation),
        cmocka_unit_test(a_recorder_that_cannot_grow_leaves_a_file_that_plays),
        cmocka_unit_test_teardown(the_player_survives_each_failed_allocation, release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
