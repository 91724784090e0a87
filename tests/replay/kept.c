/* Recordings and snapshots that a release wrote, which every later one must open whole.
 * data/README.md says what each holds. `kept FOLDER` tests the files there. */
#include <math.h>

#include "kept_games.h"
#include "replay/parts.h"
#include "replay/tolerance.h"
#include "world/observe.h"

enum { STEPS_PLAYED_ON = 25 };

static const char *folder;

/* A game's files, open. */
struct kept {
    const struct game *game;
    struct tape recording, file;
    const struct shown *shown;
    size_t count;
    shd_player *player;
};

static void open_kept(struct kept *kept, const struct game *game) {
    kept->game = game;
    kept->recording = tape_load(folder, name_of(game, ".shudder").text);
    kept->file = tape_load(folder, name_of(game, ".shown").text);
    kept->shown = (const struct shown *)kept->file.bytes;
    kept->count = kept->file.size / sizeof *kept->shown;
    assert_true(kept->count > 0);
    kept->player = open_player(NULL, &kept->recording);
}

static void close_kept(struct kept *kept) {
    shd_player_destroy(kept->player);
    tape_release(&kept->recording);
    tape_release(&kept->file);
}

/* Within 0.01%, of a cm or a degree at the least. */
static void assert_number(const struct kept *kept, const struct shown *shown, const char *what,
                          int index, double now, double then) {
    if (fabs(now - then) <= 1e-4 * fmax(fabs(then), 1)) return;
    fail_msg("%s, step %d, slot %u: %s[%d] is %.9g, and was %.9g", kept->game->name,
             (int)shown->step, shown->camera.slot, what, index, now, then);
}

/* A restored state is the old release's own, but aim and keep framed now make other poses of it. */
static bool is_mixed_anew(shd_world *world, const struct shown *then) {
    shd_camera_readout readout;
    shd_camera_readout_init(&readout, sizeof readout);
    float subject_distance;
    assert_int_equal(shd_read_camera(world, then->camera, &readout), SHD_OK);
    assert_int_equal(
        shd_read_signal(world, then->camera, "camera.subject_distance", &subject_distance), SHD_OK);
    return then->aim.yaw != 0 || then->aim.pitch != 0 || subject_distance > 0 ||
           readout.watching.generation;
}

static void assert_world_shows(const struct kept *kept, shd_world *world, shd_time time,
                               const struct shown *then, bool just_restored) {
    struct shown now = {.camera = then->camera};
    look(world, time, &now);
    uint32_t slot = then->camera.slot;
    bool is_corrected = slot < 64 && kept->game->corrected >> slot & 1;
    if (is_corrected && (!just_restored || is_mixed_anew(world, then))) return;
    for (int i = 0; i < AXES; i++) {
        assert_number(kept, then, "pose", i, axis_of(now.stepped, i), axis_of(then->stepped, i));
        assert_number(kept, then, "sample", i, axis_of(now.sampled, i), axis_of(then->sampled, i));
    }
    for (int i = 0; i < 3; i++)
        assert_number(kept, then, "position", i, now.view.position[i], then->view.position[i]);
    for (int i = 0; i < 4; i++)
        assert_number(kept, then, "rotation", i, now.view.rotation[i], then->view.rotation[i]);
    assert_number(kept, then, "lens", 0, now.view.fov, then->view.fov);
    assert_number(kept, then, "lens", 1, now.view.zoom, then->view.zoom);
    assert_number(kept, then, "aim", 0, now.aim.pitch, then->aim.pitch);
    assert_number(kept, then, "aim", 1, now.aim.yaw, then->aim.yaw);
}

/* Seeks to the instant of `shown`, and returns it on the world's clock. */
static shd_time seek_to(const struct kept *kept, const struct shown *shown) {
    shd_time time;
    assert_player(kept->player, shd_player_seek(kept->player, shown->time, &time), SHD_OK);
    assert_int_equal(info_of(kept->player).step, shown->step);
    return time;
}

static void assert_player_shows(const struct kept *kept, const struct shown *shown) {
    shd_time time = seek_to(kept, shown);
    assert_world_shows(kept, shd_player_world(kept->player), time, shown, false);
}

static void a_recording_shows_what_it_did(void **state) {
    struct kept kept;
    open_kept(&kept, *state);
    shd_player_info info = info_of(kept.player);
    assert_false(info.cut_short);
    assert_int_equal(info.format_version, kept.game->version);
    assert_int_equal(info.can_check_hashes, info.format_version == SHD_RECORDING_VERSION &&
                                                info.motion_version == SHD_MOTION_VERSION);
    for (size_t i = 0; i < kept.count; i++) assert_player_shows(&kept, &kept.shown[i]);
    assert_int_equal(info_of(kept.player).step_end, info_of(kept.player).duration);
    for (size_t i = 1; i <= 8; i++)
        assert_player_shows(&kept, &kept.shown[(kept.count - 1) * (8 - i) / 8]);
    assert_player(kept.player, shd_player_verify(kept.player), SHD_OK);
    close_kept(&kept);
}

/* Two worlds into which a snapshot is restored, a new one and a busy one. They are then given the
 * commands that the player's world is, until that is restored or destroyed. */
struct followers {
    shd_world *worlds[2];
    bool lost;
};

static void follow(void *user, const struct command *command) {
    struct followers *followers = user;
    struct command copy = *command;
    copy.result = NULL;
    for (size_t i = 0; i < COUNT(followers->worlds) && !followers->lost; i++) {
        /* The two releases may have dropped different copies of a shake, as the player allows. */
        shd_status status = shdi_submit_tolerantly(followers->worlds[i], &copy);
        assert_int_equal(status, SHD_OK);
    }
}

static void lose(void *user) { ((struct followers *)user)->lost = true; }

static void lose_on_restore(void *user, uint64_t checksum, uint32_t flags) {
    (void)checksum;
    (void)flags;
    lose(user);
}

static void make_busy(shd_world *world) {
    static shd_camera cameras[530];
    shd_shake shake;
    assert_int_equal(shd_camera_add_many(world, cameras, COUNT(cameras), NULL, 0), SHD_OK);
    for (uint32_t i = 0; i < 8 && shd_shake_at(world, i, &shake) == SHD_OK; i++)
        assert_int_equal(shd_play_many(world, cameras + i, 30, shake, NULL, NULL), SHD_OK);
    assert_int_equal(shd_watch(world, cameras + 520, 4, cameras[2], 1), SHD_OK);
    assert_int_equal(shd_step(world, 0.02), SHD_OK);
}

static void restore_followers(struct followers *followers, shd_world *leader,
                              const struct tape *snapshot) {
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    assert_int_equal(shd_world_get_info(leader, &info), SHD_OK);
    shd_world_def def = world_def();
    def.space = info.space;
    for (size_t i = 0; i < COUNT(followers->worlds); i++)
        assert_int_equal(shd_world_create(&def, &followers->worlds[i]), SHD_OK);
    shdi_each_definition(leader, follow, followers);
    make_busy(followers->worlds[1]);
    for (size_t i = 0; i < COUNT(followers->worlds); i++) {
        shd_world *world = followers->worlds[i];
        if (shd_snapshot_restore(world, snapshot->bytes, snapshot->size, SHD_RESTORE_COMFORT) !=
            SHD_OK)
            fail_msg("%s", shd_world_error(world));
    }
}

/* `shown` is the first camera of a step that has them all. */
static void assert_has_every_camera(const struct kept *kept, shd_world *world,
                                    const struct shown *shown) {
    static shd_camera cameras[MOST_KEPT_CAMERAS];
    size_t count = 0;
    while (shown + count < kept->shown + kept->count && shown[count].step == shown->step) count++;
    assert_int_equal(list_cameras(world, cameras), count);
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(&cameras[i], &shown[i].camera, sizeof *cameras);
}

static void assert_snapshot_plays_on(const struct kept *kept, uint64_t step) {
    const struct shown *shown = kept->shown, *end = shown + kept->count;
    while (shown < end && shown->step != step) shown++;
    assert_true(shown < end);
    seek_to(kept, shown);

    struct tape snapshot = tape_load(folder, snapshot_name(kept->game, step).text);
    struct followers followers = {0};
    shd_world *leader = shd_player_world(kept->player);
    restore_followers(&followers, leader, &snapshot);
    for (size_t i = 0; i < COUNT(followers.worlds); i++)
        assert_has_every_camera(kept, followers.worlds[i], shown);
    *shdi_observer(leader) = (struct observer){
        .accepted = follow, .restored = lose_on_restore, .destroyed = lose, .user = &followers};
    for (; shown < end && shown->step <= step + STEPS_PLAYED_ON; shown++) {
        shd_time time = seek_to(kept, shown);
        if (followers.lost) break;
        for (size_t i = 0; i < COUNT(followers.worlds); i++)
            assert_world_shows(kept, followers.worlds[i], time, shown, shown->step == step);
        assert_int_equal(picture(followers.worlds[0], time), picture(followers.worlds[1], time));
    }
    assert_true(shown[-1].step >= step + 5);
    *shdi_observer(shd_player_world(kept->player)) = (struct observer){0};
    for (size_t i = 0; i < COUNT(followers.worlds); i++) shd_world_destroy(followers.worlds[i]);
    tape_release(&snapshot);
}

static void a_snapshot_restores_and_plays_on(void **state) {
    struct kept kept;
    open_kept(&kept, *state);
    for (const uint64_t *step = kept.game->snapshots; *step; step++)
        assert_snapshot_plays_on(&kept, *step);
    close_kept(&kept);
}

/* A game that loads the library gets today's shakes, some of which have been retuned. */
static void a_snapshot_restores_over_the_shakes_of_todays_library(void **state) {
    (void)state;
    struct kept kept;
    open_kept(&kept, &games[2]);
    const struct shown *shown = kept.shown;
    while (shown->step != kept.game->snapshots[0]) shown++;
    seek_to(&kept, shown);
    shd_world *old = shd_player_world(kept.player);
    shd_world *world;
    assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
    shd_shake shake;
    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    for (uint32_t i = 0; shd_shake_at(old, i, &shake) == SHD_OK; i++) {
        assert_int_equal(shd_shake_get_info(old, shake, &info), SHD_OK);
        assert_int_equal(shd_shake_from_library(world, info.def->name, NULL), SHD_OK);
    }
    const shd_rig_def *rig;
    for (uint32_t i = 0; shd_library_rig_name(i); i++)
        if (shd_rig_find(old, shd_library_rig_name(i), &rig) == SHD_OK)
            assert_int_equal(shd_rig_from_library(world, rig->name), SHD_OK);

    struct tape snapshot = tape_load(folder, snapshot_name(kept.game, shown->step).text);
    if (shd_snapshot_restore(world, snapshot.bytes, snapshot.size, 0) != SHD_OK)
        fail_msg("%s", shd_world_error(world));
    assert_has_every_camera(&kept, world, shown);
    for (uint64_t step = shown->step; shown->step == step; shown++)
        assert_int_equal(shd_is_shaking(world, shown->camera), shd_is_shaking(old, shown->camera));
    assert_int_equal(shd_step(world, 0.02), SHD_OK);
    assert_true(poses_are_finite(world));
    shd_world_destroy(world);
    tape_release(&snapshot);
    close_kept(&kept);
}

static void note_kind(void *kinds, const struct command *command) {
    *(uint64_t *)kinds |= (uint64_t)1 << command->kind;
}

static void the_recordings_hold_every_command_of_1_0(void **state) {
    (void)state;
    uint64_t kinds = 0;
    for (const struct game *game = games; game->version == 1; game++) {
        struct kept kept;
        open_kept(&kept, game);
        for (size_t i = 0; i < kept.count; i++) {
            *shdi_observer(shd_player_world(kept.player)) =
                (struct observer){.accepted = note_kind, .user = &kinds};
            seek_to(&kept, &kept.shown[i]);
        }
        close_kept(&kept);
    }
    const uint64_t all = ((uint64_t)2 << COMMAND_MARK) - 1;
    assert_int_equal(kinds & all, all);
}

/* Its periodic snapshots are of other motion than today's, so a seek must not start from one. */
static void a_seek_plays_on_from_the_start_or_the_last_cut(void **state) {
    (void)state;
    struct tape tape = tape_load(folder, "1.0/everything.shudder");
    shd_player *player = open_player(NULL, &tape);
    size_t offset = sizeof(struct preamble), spoiled = 0;
    while (offset < tape.size) {
        struct part_head head;
        memcpy(&head, tape.bytes + offset, HEAD_SIZE);
        if (head.kind == PART_SNAPSHOT && head.snapshot) {
            memset(tape.bytes + offset + HEAD_SIZE, 0, (size_t)head.size);
            spoiled++;
        }
        offset += HEAD_SIZE + (size_t)head.size + SEAL_SIZE;
    }
    assert_true(spoiled >= 2);
    assert_player(player, shd_player_verify(player), SHD_DAMAGED);
    repair_recording(tape.bytes, tape.size);
    for (shd_time eighths = 8; eighths >= 0; eighths--)
        assert_player(player, shd_player_seek(player, info_of(player).duration * eighths / 8, NULL),
                      SHD_OK);
    shd_player_destroy(player);
    tape_release(&tape);
}

static void assert_note(shd_player *player, const char *key, const char *wanted, size_t size) {
    const void *bytes;
    size_t found;
    assert_player(player, shd_player_find_note(player, key, &bytes, &found), SHD_OK);
    assert_int_equal(found, size);
    assert_memory_equal(bytes, wanted, size);
}

static void notes_are_as_they_were_last_given(void **state) {
    (void)state;
    const char *names[] = {"1.0/crowd.shudder", "1.1/online.shudder", "1.1/clip.shudder"};
    for (size_t i = 0; i < COUNT(names); i++) {
        struct tape tape = tape_load(folder, names[i]);
        shd_player *player = open_player(NULL, &tape);
        assert_note(player, "map", "dunes", 5);
        assert_note(player, "score", (const char[]){'3', 0, '1'}, 3);
        shd_player_destroy(player);
        tape_release(&tape);
    }
}

static void cameras_keep_their_names(void **state) {
    (void)state;
    struct tape tape = tape_load(folder, "1.1/online.shudder");
    shd_player *player = open_player(NULL, &tape);
    const shd_camera_stay *stays;
    size_t count;
    assert_player(player, shd_player_list_cameras(player, &stays, &count), SHD_OK);
    assert_true(count >= 2);
    assert_string_equal(stays[0].name, "ada");
    assert_null(stays[1].name);
    shd_player_destroy(player);
    tape_release(&tape);
}

static int run_on_each_game(const char *name, CMUnitTestFunction test) {
    struct CMUnitTest tests[GAMES];
    for (size_t i = 0; i < GAMES; i++)
        tests[i] = (struct CMUnitTest){games[i].name, test, NULL, NULL, (void *)&games[i]};
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recordings_hold_every_command_of_1_0),
        cmocka_unit_test(a_seek_plays_on_from_the_start_or_the_last_cut),
        cmocka_unit_test(a_snapshot_restores_over_the_shakes_of_todays_library),
        cmocka_unit_test(notes_are_as_they_were_last_given),
        cmocka_unit_test(cameras_keep_their_names),
    };
    if (count < 2) return 2;
    folder = arguments[1];
    return run_on_each_game("recordings", a_recording_shows_what_it_did) ||
           run_on_each_game("snapshots", a_snapshot_restores_and_plays_on) ||
           cmocka_run_group_tests(tests, NULL, NULL);
}
