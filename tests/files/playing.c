/* What scenes do: when cues fire and on whom, tracks, frames, seeking and staging. */
#include <math.h>
#include <stdio.h>

#include "common.h"

#define SCENE(keys) "{'duration': 2, " SHAKES ", " keys "}"
#define assert_near(a, b) assert_float_equal((float)(a), (float)(b), 2e-5f)

static float signal_at(shd_scene *scene, double seconds, const char *signal) {
    float value;
    poses_at(scene, seconds);
    assert_int_equal(
        shd_read_signal(shd_scene_world(scene), *shd_scene_cameras(scene), signal, &value), SHD_OK);
    return value;
}

static void plays_start_at_their_own_time(void **state) {
    (void)state;
    shd_scene *scene =
        parse_scene(SCENE("'tick_rate': 10, 'cameras': [{'name': 'a'}, {'name': 'b'}], 'cues': ["
                          "{'at': 0.537, 'do': 'play', 'shake': 'clock', 'camera': 'a'},"
                          "{'at': 1, 'do': 'time_scale', 'scale': 0.5},"
                          "{'at': 1.26, 'do': 'play', 'shake': 'clock', 'camera': 'b'}]"),
                    NULL);
    assert_true(poses_at(scene, 0.53)->up == 0);
    assert_near(poses_at(scene, 0.55)->up, 0.013);
    assert_near(poses_at(scene, 2)[0].up, 0.463 + 0.5);
    assert_near(poses_at(scene, 2)[1].up, 0.37);
    shd_scene_destroy(scene);
}

static void cues_at_one_time_run_in_file_order(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE("'cues': [{'at': 1, 'do': 'value', 'name': 'x', 'value': 1},"
              "{'at': 0, 'every': 0.5, 'until': 1, 'do': 'value', 'name': 'x', 'value': 2},"
              "{'at': 0.5, 'do': 'value', 'name': 'x', 'value': 3},"
              "{'at': 1.25, 'do': 'value', 'name': 'x', 'value': 4}]"),
        NULL);
    assert_true(signal_at(scene, 0.25, "value.x") == 2);
    assert_true(signal_at(scene, 0.75, "value.x") == 3);
    assert_true(signal_at(scene, 1.1, "value.x") == 2);
    assert_true(signal_at(scene, 2, "value.x") == 4);
    shd_scene_destroy(scene);
}

/* Each firing adds a clock to a copy's pose, so the pose tells when all of them began. */
static void copies_fire_as_one_in_and_stagger_say(void **state) {
    (void)state;
    static const int cases[][3] = {{1, 500, 100}, {3, 700, 150}, {2, 600, 300}, {4, 0, 37},
                                   {1, 997, 431}, {2, 400, 0},   {5, 500, 500}};
    for (size_t c = 0; c < COUNT(cases); c++) {
        int one_in = cases[c][0], every = cases[c][1], stagger = cases[c][2];
        char text[2048];
        snprintf(text, sizeof text,
                 SCENE("'cameras': [{'name': 'a', 'count': 7}, {'name': 'b', 'count': 60}], "
                       "'cues': [{'at': 0.1, 'do': 'play', 'shake': 'clock', 'one_in': %d, "
                       "'every': %de-3, 'stagger': %de-3}]"),
                 one_in, every, stagger);
        shd_scene *scene = parse_scene(text, NULL);
        const shd_pose *poses = poses_at(scene, 2);
        for (int camera = 0; camera < 67; camera++) {
            int copy = camera < 7 ? camera : camera - 7, sum = 0;
            int at = 100 + (every ? copy * stagger % every : copy * stagger);
            for (; copy % one_in == 0 && at < 2000; at += every ? every : 2000) sum += 2000 - at;
            assert_near(poses[camera].up, sum / 1000.0);
        }
        shd_scene_destroy(scene);
    }
}

static void cues_change_only_the_keys_that_they_give(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE("'mixer': {'groups': [{'name': 'Impacts', 'volume': 3}]}, 'cameras': [{'name': 'a', "
              "'fov': 40, 'character': {'velocity': [300, 0, 0]}, 'comfort': {'shake': 0.5}}],"
              "'cues': [{'do': 'play', 'shake': 'hold'},"
              "{'at': 0.5, 'do': 'character', 'aiming': true},"
              "{'at': 0.5, 'do': 'shot', 'position': [900, 0, 0]},"
              "{'at': 0.5, 'do': 'comfort', 'groups': {'impacts': 0.5}, 'at_once': true},"
              "{'at': 1, 'do': 'comfort', 'handheld': 0, 'at_once': true}]"),
        NULL);
    assert_near(poses_at(scene, 0)->up, 1.5);
    assert_true(signal_at(scene, 0.5, "camera.speed") == 0);
    assert_true(signal_at(scene, 1, "camera.fov") == 40);
    assert_true(signal_at(scene, 1, "character.speed") == 300);
    assert_true(signal_at(scene, 1, "character.aiming") == 1);
    assert_near(poses_at(scene, 2)->up, 0.75);
    assert_int_equal(shd_get_mixer(shd_scene_world(scene))->groups[4].duck_count, 2);
    shd_scene_destroy(scene);
}

static void a_track_moves_the_camera_and_a_step_is_a_cut(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE("'cameras': [{'name': 'a', 'fov': 50, 'track': [{'time': 0}, {'time': 1, 'position': "
              "[300, 0, 0], 'blend': 'step'}, {'time': 1.5, 'position': [9000, 0, 0]}]}]"),
        NULL);
    assert_float_equal(signal_at(scene, 0.5, "camera.speed"), 300, 0.01);
    assert_true(signal_at(scene, 1.499, "camera.speed") == 0);
    shd_shot shot;
    shd_sample_def def = {.size = sizeof def, .shots = &shot, .shot_stride = sizeof shot};
    def.time = SHD_SECOND / 7;
    expect_ok(scene, shd_scene_sample(scene, SHD_SEEK_ACCURATE, &def));
    assert_float_equal(shot.position[0], 300.0 / 7, 1e-3);
    assert_true(shot.fov == 50);
    shd_scene_destroy(scene);
}

static void only_a_stop_in_mid_track_is_a_crash(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE("'cameras': [{'name': 'a', 'body': ['impact_crash'], 'track': [{'time': 0.11}, "
              "{'time': 0.41, 'position': [900, 0, 0], 'blend': 'step'}, {'time': 0.81}, "
              "{'time': 1.11, 'position': [0, 0, 0]}]}, {'name': 'b', 'body': ['impact_crash'], "
              "'track': [{'time': 0}, {'time': 1, 'position': [3000, 0, 0]}, {'time': 2}]}]"),
        NULL);
    for (int frame = 0; frame < 120; frame++)
        assert_true(poses_at(scene, frame / 60.0)[0].forward == 0);
    assert_true(poses_at(scene, 1.15)[1].forward > 5);
    shd_scene_destroy(scene);
}

static void cameras_come_and_go_under_their_own_names(void **state) {
    (void)state;
    shd_scene_def def = scene_def();
    def.snapshot_bytes = 1 << 20;
    shd_scene *scene = parse_scene(
        SCENE("'cameras': [{'name': 'a', 'count': 6, 'present': false, 'body': ['hold']}], 'cues': "
              "[{'at': 0.1, 'do': 'add_camera', 'one_in': 2, 'stagger': 0.2},"
              "{'at': 1, 'do': 'remove_camera', 'camera': 'a.0'},"
              "{'at': 1.5, 'do': 'add_camera', 'camera': 'a.5'},"
              "{'at': 1.7, 'do': 'add_camera', 'stagger': 0.02}]"),
        &def);
    static const struct {
        double at;
        const char *present;
    } moments[] = {{0, "------"}, {0.6, "x-x---"}, {1.2, "--x-x-"}, {1.6, "--x-xx"},
                   {2, "xxxxxx"}, {1.6, "--x-xx"}, {2, "xxxxxx"},   {0.6, "x-x---"}};
    for (size_t m = 0; m < COUNT(moments); m++) {
        const shd_pose *poses = poses_at(scene, moments[m].at);
        for (uint32_t i = 0; i < 6; i++) {
            bool present = moments[m].present[i] == 'x';
            assert_true(poses[i].up == present);
            assert_int_equal(shd_scene_cameras(scene)[i].generation != 0, present);
        }
    }
    shd_scene_destroy(scene);
}

/* More copies than are added at once, in two families whose gaps lie among each other's. */
static void a_crowd_that_joins_out_of_order_moves_as_if_each_were_alone(void **state) {
    (void)state;
    const char *text = SCENE(
        "'cameras': [{'name': 'a', 'count': 300, 'present': false, 'rig': 'action'}, {'name': "
        "'b'}, {'name': 'c', 'count': 600, 'present': false, 'rig': 'action'}], 'cues': ["
        "{'at': 0.1, 'do': 'add_camera', 'camera': 'c', 'one_in': 7},"
        "{'at': 0.2, 'do': 'add_camera', 'one_in': 3}, {'at': 0.3, 'do': 'remove_camera', "
        "'one_in': 5}, {'at': 0.4, 'do': 'add_camera', 'camera': 'c'}]");
    shd_scene *scene = parse_scene(text, NULL);
    shd_pose last = poses_at(scene, 0.6)[900];
    shd_world_info world = {.size = sizeof world};
    shd_world_get_info(shd_scene_world(scene), &world);
    assert_int_equal(world.camera_count, 80 + 600);
    for (uint32_t i = 0; i <= 900; i++)
        assert_int_equal(shd_scene_cameras(scene)[i].generation != 0,
                         i > 300 || (i % 3 == 0 && i % 5));
    shd_scene_destroy(scene);

    shd_scene_def def = scene_def();
    def.cameras = (const char *const[]){"c.599"}, def.camera_count = 1;
    scene = parse_scene(text, &def);
    assert_true(last.yaw != 0);
    assert_memory_equal(poses_at(scene, 0.6), &last, sizeof last);
    shd_scene_destroy(scene);
}

static shd_bool write_file(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static void a_games_recording_names_its_cameras_by_slot(void **state) {
    (void)state;
    static const char path[] = "files-playing.shudder";
    FILE *file = fopen(path, "wb");
    shd_world *world;
    shd_recorder *recorder;
    shd_camera cameras[3];
    shd_shake shake;
    shd_pose wanted;
    assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
    assert_int_equal(shd_recorder_create(world, NULL, write_file, file, &recorder), SHD_OK);
    shd_step(world, 0.25);
    shd_camera_add_many(world, cameras, 3, NULL, 0);
    shd_camera_remove(world, cameras[1]);
    shd_shake_from_library(world, "handheld_action", &shake);
    shd_play(world, cameras[2], shake, NULL, NULL);
    shd_step(world, 0.5);
    shd_camera_pose(world, cameras[2], &wanted);
    assert_int_equal(shd_recorder_finish(recorder), SHD_OK);
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);
    fclose(file);

    shd_scene *scene = open_scene(path, NULL);
    assert_int_equal(shown_count(scene), 3);
    assert_true(wanted.yaw != 0 && poses_at(scene, 0.75)[2].yaw == wanted.yaw);
    assert_true(shd_scene_cameras(scene)[2].generation && !shd_scene_cameras(scene)[1].generation);
    shd_scene_destroy(scene);
    shd_scene_def def = scene_def();
    def.cameras = (const char *[]){"camera.2"}, def.camera_count = 1;
    scene = open_scene(path, &def);
    assert_true(poses_at(scene, 0.1)->yaw == 0 && poses_at(scene, 0.75)->yaw == wanted.yaw);
    shd_scene_destroy(scene);
    remove(path);
}

static void a_volume_is_not_turned_by_its_space(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE("'space': 'blender', 'volumes': [{'half_size': [1, 9, 1], 'rotation': [0, 0, 0], "
              "'shake': 'hold'}, {'half_size': [1, 9, 1], 'rotation': [0, 90, 0], 'shake': 'hold',"
              "'strength': 2}], 'cameras': [{'name': 'y', 'position': [0, 5, 0]}, {'name': 'x', "
              "'position': [5, 0, 0]}, {'name': 'z', 'position': [0, 0, 5]}]"),
        NULL);
    const shd_pose *poses = poses_at(scene, 2);
    assert_true(poses[0].up == 1 && poses[1].up == 2 && poses[2].up == 0);
    shd_scene_destroy(scene);
}

static void a_kick_shows_its_amount_at_any_frame_rate(void **state) {
    (void)state;
    static const double rates[] = {24, 29.97, 60, 165};
    for (size_t r = 0; r < COUNT(rates); r++) {
        shd_scene *scene =
            parse_scene(SCENE("'cues': [{'at': 0.113, 'do': 'play', 'shake': 'kick'}]"), NULL);
        shd_frames_def frames = frames_def(rates[r], 1);
        float most = 0;
        for (uint64_t n = 0; (double)n < rates[r]; n++)
            most = fmaxf(most, poses_of_frame(scene, &frames, n)->up);
        assert_true(most == 2);
        shd_scene_destroy(scene);
    }
}

static void frames_fall_on_exact_counts(void **state) {
    (void)state;
    shd_scene *scene = parse_scene("{'duration': 2592000}", NULL);
    shd_sample_def def = {.size = sizeof def};
    shd_frames_def frames = frames_def(29.97, 1);
    uint64_t count;
    expect_ok(scene, shd_scene_count_frames(scene, &frames, &count));
    assert_int_equal(count, 2592000ull * 30000 / 1001 + 1);
    expect_ok(scene, shd_scene_time_frame(scene, &frames, count - 1, 0, &def));
    assert_int_equal(def.time, (count - 1) * (SHD_SECOND / 30000 * 1001ull));
    assert_int_equal(shd_scene_time_frame(scene, &frames, count, 0, &def), SHD_INVALID);

    frames.fps = 24, frames.speed = 0.25, frames.samples = 4;
    expect_ok(scene, shd_scene_time_frame(scene, &frames, 96, 2, &def));
    assert_int_equal(def.time, SHD_SECOND + SHD_SECOND / 96 / 4);
    assert_int_equal(def.window, SHD_SECOND / 96 / 8);
    shd_scene_destroy(scene);
}

static void a_fast_seek_is_close_and_spoils_no_accurate_one(void **state) {
    (void)state;
    shd_scene_def def = scene_def();
    def.copies = 8;
    shd_scene *scene = open_scene(MATCH, &def);
    shd_pose exact[8], fast[8];
    memcpy(exact, poses_at(scene, 9), sizeof exact);
    poses_at(scene, 0);
    shd_sample_def sample = {.size = sizeof sample, .poses = fast, .pose_stride = sizeof *fast};
    sample.time = 9ll * SHD_SECOND;
    expect_ok(scene, shd_scene_sample(scene, SHD_SEEK_FAST, &sample));
    for (int camera = 0; camera < 8; camera++)
        for (int axis = 0; axis < AXES; axis++)
            assert_float_equal(axis_of(fast[camera], axis), axis_of(exact[camera], axis), 0.02);
    assert_memory_equal(poses_at(scene, 9), exact, sizeof exact);
    shd_scene_destroy(scene);
}

static void a_refused_cue_is_named_and_leaves_the_scene_usable(void **state) {
    (void)state;
    shd_scene *scene = parse_scene(
        SCENE(
            "'cameras': [{'name': 'a', 'watches': 'b'}, {'name': 'b', 'body': ['hold']}], 'cues': "
            "[{'at': 1, 'do': 'watch', 'camera': 'b', 'target': 'a'}]"),
        NULL);
    assert_int_equal(shd_scene_verify(scene), SHD_INVALID);
    assert_non_null(strstr(shd_scene_error(scene), "test.json: cues[0], at 1 s: "));
    assert_true(poses_at(scene, 0.5)->up == 1);
    shd_scene_destroy(scene);
}

static void a_steady_tick_allocates_nothing(void **state) {
    (void)state;
    struct heap heap = {0};
    shd_world_def world = world_def();
    use_heap(&world, &heap);
    shd_scene_def def = scene_def();
    def.world = &world, def.hold_peaks = 1;
    shd_scene *scene = open_scene(MATCH, &def);
    for (int tick = 0; tick < 90; tick++) expect_ok(scene, shd_scene_tick(scene));
    uint64_t calls = heap.calls;
    for (int tick = 0; tick < 60; tick++) expect_ok(scene, shd_scene_tick(scene));
    assert_int_equal(heap.calls, calls);
    shd_scene_destroy(scene);
    assert_int_equal(heap.bytes, 0);
}

static void a_stage_acts_out_the_signals_that_are_set(void **state) {
    (void)state;
    static const shd_staged_signal signals[] = {{"camera.speed", 700},
                                                {"camera.right_speed", -80},
                                                {"camera.up_acceleration", 50},
                                                {"camera.yaw_rate", -45},
                                                {"camera.roll_rate", 20},
                                                {"camera.pitch", 30},
                                                {"camera.fov", 25},
                                                {"camera.zoom_rate", 5},
                                                {"camera.subject_distance", 400},
                                                {"character.speed", 0},
                                                {"character.speed", 420},
                                                {"character.right_speed", 90},
                                                {"character.falling_speed", 9},
                                                {"character.turn_rate", 60},
                                                {"character.step_rate", 2},
                                                {"character.crouching", 1},
                                                {"character.grounded", 0},
                                                {"focus", 0.25},
                                                {"trauma", 0.6},
                                                {"effort", 0.2},
                                                {"value.x", -3}};
    for (size_t i = 0; i < COUNT(signals); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'name': 'a', 'plays': 'until_stopped', 'layers': [{'kind': 'response', "
                 "'follows': '%s', 'lens': {'amount': 1}}]}",
                 signals[i].signal);
        shd_scene_def def = scene_def();
        def.signals = &signals[i], def.signal_count = 1, def.duration = 3;
        shd_scene *scene = parse_scene(text, &def);
        double value = signal_at(scene, 2.5, signals[i].signal);
        if (fabs(value - signals[i].value) > 0.02 * fabs(signals[i].value))
            fail_msg("%s is %g, not %g", signals[i].signal, value, signals[i].value);
        shd_scene_destroy(scene);
    }
}

static void a_stage_sends_the_events_that_are_given(void **state) {
    (void)state;
    shd_scene_def def = scene_def();
    def.events = &(shd_staged_event){"go", 3, 2, 0}, def.event_count = 1;
    shd_scene *scene =
        parse_scene("{'name': 'a', 'layers': [{'kind': 'curve', 'event': 'go', 'lens': {'keys': "
                    "[[0, 0, 'linear'], [5, 5]]}}]}",
                    &def);
    assert_true(poses_at(scene, 2.9)->lens == 0);
    assert_near(poses_at(scene, 3.5)->lens, 1);
    shd_scene_destroy(scene);
    assert_int_equal(shd_scene_open(MATCH, &def, &scene, NULL), SHD_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_start_at_their_own_time),
        cmocka_unit_test(cues_at_one_time_run_in_file_order),
        cmocka_unit_test(copies_fire_as_one_in_and_stagger_say),
        cmocka_unit_test(cues_change_only_the_keys_that_they_give),
        cmocka_unit_test(a_track_moves_the_camera_and_a_step_is_a_cut),
        cmocka_unit_test(only_a_stop_in_mid_track_is_a_crash),
        cmocka_unit_test(cameras_come_and_go_under_their_own_names),
        cmocka_unit_test(a_crowd_that_joins_out_of_order_moves_as_if_each_were_alone),
        cmocka_unit_test(a_games_recording_names_its_cameras_by_slot),
        cmocka_unit_test(a_volume_is_not_turned_by_its_space),
        cmocka_unit_test(a_kick_shows_its_amount_at_any_frame_rate),
        cmocka_unit_test(frames_fall_on_exact_counts),
        cmocka_unit_test(a_fast_seek_is_close_and_spoils_no_accurate_one),
        cmocka_unit_test(a_refused_cue_is_named_and_leaves_the_scene_usable),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_stage_acts_out_the_signals_that_are_set),
        cmocka_unit_test(a_stage_sends_the_events_that_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
