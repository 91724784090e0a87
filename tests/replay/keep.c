/* `keep FOLDER` writes this release's kept files, and fails if they leave out a command, a kind of
 * part or a column of the state. */
#include "../platforms/scenario.h"
#include "coverage.h"
#include "kept_games.h"

#define RELEASE "1.1/"

enum { CAMERAS_A_STEP = 6 };

static const char *folder;

static void store(struct tape *tape, const char *name) {
    tape_store(tape, folder, name);
    tape_release(tape);
}

/* ---- The recordings ---- */

static const struct scene *scene_named(const char *name) {
    const struct scene *scene = scenes;
    while (strcmp(scene->name, name) != 0) scene++;
    return scene;
}

static void play_from_the_start(struct run *run) {
    start_recording(run);
    scene_named(run->scene->name)->play(run);
}

static void record_scene(struct scene scene, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    run_scene(&scene, NULL, file, (uint64_t[COLUMNS]){0});
    assert_int_equal(fclose(file), 0);
}

/* Takes some steps, goes back, and plays a shake that it had missed. */
static void go_back(struct take *take, uint32_t steps) {
    struct match then = take->match;
    struct tape snapshot = tape_of_snapshot(then.world);
    take_advance(take, steps);
    take_restore(take, &snapshot, &then);
    shd_shake blast = {shd_name_id("blast")};
    assert_int_equal(shd_play_many(then.world, then.cameras, then.count, blast, NULL, NULL),
                     SHD_OK);
    take_advance(take, steps + 1);
    tape_release(&snapshot);
}

/* A recording that begins between two steps holds state that no step's end does. */
static void leave_things_waiting(const struct match *match) {
    DEFAULTS(aim_def, aim);
    aim.delay = 0.1;
    aim.duration = 1;
    aim.point[0] = aim.offset[2] = 100;
    aim.camera = match->cameras[2];
    shd_aim_def aims[] = {aim, aim};
    aims[0].at = SHD_AIM_AT_POINT;
    aims[1].at = SHD_AIM_AT_CAMERA;
    assert_int_equal(shd_aim(match->world, match->cameras, 2, aims, sizeof aim), SHD_OK);

    DEFAULTS(clip_def, clip);
    clip.shake = "blast";
    clip.end = 1;
    DEFAULTS(timeline_def, timeline);
    timeline.name = "intro";
    timeline.clips = &clip;
    timeline.clip_count = 1;
    assert_int_equal(shd_set_timeline(match->world, match->cameras, 1, "intro", 0, 1), SHD_OK);
    assert_int_equal(shd_timeline_add(match->world, &timeline), SHD_OK);
    note_columns(match->world);
}

static void record_online(void) {
    static struct take take;
    take.match = match_begin(NULL, 12);
    leave_things_waiting(&take.match);
    shd_recorder_def def = dense_def();
    def.hash_every = 2;
    def.longest_rollback = 0.5;
    def.keep_last = 1;
    take_begin(&take, &def);
    shd_recorder *recorder = take.recorder;
    assert_int_equal(shd_recorder_name_camera(recorder, take.match.cameras[0], "ada"), SHD_OK);
    assert_int_equal(shd_recorder_add_note(recorder, "map", "dunes", 5), SHD_OK);
    assert_int_equal(shd_recorder_add_note(recorder, "score", "0", 1), SHD_OK);
    take_advance(&take, 10);
    go_back(&take, 30);
    match_revise(&take.match);
    for (int round = 0; round < 12; round++) go_back(&take, 3);
    assert_int_equal(shd_recorder_add_note(recorder, "score", (char[]){'3', 0, '1'}, 3), SHD_OK);

    struct tape clip = {0};
    assert_int_equal(shd_recorder_save_last(recorder, tape_write, &clip), SHD_OK);
    store(&clip, RELEASE "clip.shudder");
    take_end(&take);
    store(&take.tape, RELEASE "online.shudder");
}

static void write_recordings(void **state) {
    (void)state;
    record_scene(*scene_named("unreal"), RELEASE "everything.shudder");
    record_scene((struct scene){"crowd", play_from_the_start, SHD_SPACE_UNITY, false},
                 RELEASE "crowd.shudder");
    record_scene((struct scene){"library", play_from_the_start, SHD_SPACE_UNREAL, false},
                 RELEASE "library.shudder");
    record_online();
}

/* ---- What they show ---- */

static bool is_at_rest(shd_pose pose) {
    for (int axis = 0; axis < AXES; axis++)
        if (axis_of(pose, axis) != 0) return false;
    return true;
}

/* A step with a snapshot keeps every camera. The others keep a few in turn: in a crowd, a few of
 * those that move. */
static void write_step(shd_player *player, shd_time time, bool whole, struct tape *tape) {
    static shd_camera cameras[MOST_KEPT_CAMERAS];
    shd_time inside;
    assert_player(player, shd_player_seek(player, time, &inside), SHD_OK);
    shd_world *world = shd_player_world(player);
    size_t count = list_cameras(world, cameras), written = 0;
    uint64_t step = info_of(player).step;
    for (size_t i = 0; i < count && (whole || written < CAMERAS_A_STEP); i++) {
        size_t index = whole ? i : (step * 7 + i * 601) % count;
        struct shown shown = {.step = step, .time = time, .camera = cameras[index]};
        look(world, inside, &shown);
        if (!whole && count > 100 && is_at_rest(shown.sampled)) continue;
        tape_write(&shown, sizeof shown, tape);
        written++;
    }
}

static void write_game(const struct game *game) {
    struct tape recording = tape_load(folder, name_of(game, ".shudder").text), shown = {0};
    note_parts(&recording);
    shd_player *player = open_player(NULL, &recording);
    const uint64_t *next = game->snapshots;
    for (shd_time start = 0; start < info_of(player).duration; start = info_of(player).step_end) {
        note_commands(shd_player_world(player));
        assert_player(player, shd_player_seek(player, start, NULL), SHD_OK);
        shd_player_info info = info_of(player);
        bool has_snapshot = info.step == *next;
        write_step(player, info.step_end - (info.step_end - start) / 3, has_snapshot, &shown);
        if (!has_snapshot) continue;
        note_columns(shd_player_world(player));
        struct tape snapshot = tape_of_snapshot(shd_player_world(player));
        store(&snapshot, snapshot_name(game, *next++).text);
    }
    assert_int_equal(*next, 0);
    store(&shown, name_of(game, ".shown").text);
    shd_player_destroy(player);
    tape_release(&recording);
}

static void write_what_they_show(void **state) {
    (void)state;
    for (const struct game *game = games; game < games + GAMES; game++)
        if (!strncmp(game->name, RELEASE, strlen(RELEASE))) write_game(game);
}

static void nothing_is_left_out(void **state) {
    (void)state;
    assert_int_equal(report_what_is_missing(), 0);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tasks[] = {
        cmocka_unit_test(write_recordings),
        cmocka_unit_test(write_what_they_show),
        cmocka_unit_test(nothing_is_left_out),
    };
    if (count != 2) return 2;
    folder = arguments[1];
    return cmocka_run_group_tests(tasks, NULL, NULL);
}
