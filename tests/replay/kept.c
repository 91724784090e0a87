/* A recording and a snapshot from version 1 of each format, which every release must go on opening.
 * The recording's notes hold what the live world showed, so neither depends on today's match.
 *
 * `kept FOLDER` tests the files there, and `kept FOLDER --write` makes them anew. */
#include <string.h>

#include "take.h"

#define RECORDING "match-v1.shudder"
#define SNAPSHOT "match-v1.snapshot"

static const char *folder;

static void write_files(void **state) {
    (void)state;
    static struct take take;
    shd_recorder_def def = dense_def();
    def.flush_every = 0.5;
    take.match = match_begin(NULL, 1);
    while (take.match.steps < 150) match_advance(&take.match);
    take_begin(&take, &def);
    take_advance(&take, 30);
    match_revise(&take.match);
    take_advance(&take, 30);

    struct tape snapshot = tape_of_snapshot(take.match.world);
    shd_recorder_add_note(take.recorder, "snapshot", &take.frames[take.frame_count - 1],
                          sizeof *take.frames);
    assert_int_equal(take.frames[take.frame_count - 1].step, take.steps);
    assert_int_equal(shd_snapshot_restore(take.match.world, snapshot.bytes, snapshot.size, 0),
                     SHD_OK);
    take_advance(&take, 30);
    shd_recorder_add_note(take.recorder, "frames", take.frames,
                          take.frame_count * sizeof *take.frames);
    take_end(&take);
    tape_store(&take.tape, folder, RECORDING), tape_store(&snapshot, folder, SNAPSHOT);
    tape_release(&take.tape), tape_release(&snapshot);
}

static size_t read_frames(shd_player *player, const char *key, struct frame *frames, size_t most) {
    const void *bytes;
    size_t size;
    assert_player(player, shd_player_find_note(player, key, &bytes, &size), SHD_OK);
    assert_in_range(size, sizeof *frames, most * sizeof *frames);
    memcpy(frames, bytes, size);
    return size / sizeof *frames;
}

static void the_kept_recording_shows_what_it_did(void **state) {
    (void)state;
    struct tape tape = tape_load(folder, RECORDING);
    shd_player *player = open_player(NULL, &tape);
    struct frame frames[90];
    size_t count = read_frames(player, "frames", frames, COUNT(frames));
    for (size_t i = 0; i < count; i++) assert_shows(player, &frames[i]);
    for (size_t i = count; i--;) assert_shows(player, &frames[i]);
    shd_player_destroy(player);
    tape_release(&tape);
}

/* The recording's world has the definitions that the snapshot needs, and is not played again. */
static void the_kept_snapshot_restores(void **state) {
    (void)state;
    struct tape tape = tape_load(folder, RECORDING), snapshot = tape_load(folder, SNAPSHOT);
    shd_player *player = open_player(NULL, &tape);
    struct frame frame;
    shd_time time;
    read_frames(player, "snapshot", &frame, 1);
    assert_player(player, shd_player_seek(player, frame.time, &time), SHD_OK);
    assert_player(player, shd_player_verify(player), SHD_OK);
    shd_world *world = shd_player_world(player);
    assert_int_not_equal(state_hash(world), frame.hash);
    assert_int_equal(shd_snapshot_restore(world, snapshot.bytes, snapshot.size, 0), SHD_OK);
    assert_int_equal(state_hash(world), frame.hash);
    assert_int_equal(picture(world, time), frame.picture);
    shd_player_destroy(player);
    tape_release(&tape), tape_release(&snapshot);
}

int main(int count, char **arguments) {
    const struct CMUnitTest writing[] = {cmocka_unit_test(write_files)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kept_recording_shows_what_it_did),
        cmocka_unit_test(the_kept_snapshot_restores),
    };
    if (count < 2) return 2;
    folder = arguments[1];
    if (count > 2 && !strcmp(arguments[2], "--write") &&
        cmocka_run_group_tests(writing, NULL, NULL))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
