/* The match and the scene with everything in it give the same bits however they are run. */
#include <inttypes.h>
#include <stdio.h>

#include "common.h"

enum { FRAMES = 97, CAMERAS = 12 }; /* of everything.json at 24 fps */

static uint64_t hash_with(const char *path, const char *backend, uint32_t workers) {
    shd_world_def world = world_def();
    world.backend = backend;
    if (workers > 1) use_threads(&world, workers);
    shd_scene_def def = scene_def();
    def.world = &world;
    return hash_scene(open_scene(path, &def), 6);
}

/* The files hold what `shudder hash SCENE --fps 6` prints. Every platform checks the same ones. */
static void expect_hash(const char *path, const char *golden) {
    char wanted[32] = "", hash[32];
    FILE *file = fopen(golden, "r");
    assert_non_null(file);
    assert_int_equal(fscanf(file, "%16s", wanted), 1);
    fclose(file);
    for (uint32_t b = 0; b == 0 || shd_backend_name(b - 1); b++) {
        snprintf(hash, sizeof hash, "%016" PRIx64,
                 b ? hash_with(path, shd_backend_name(b - 1), 1) : hash_with(path, NULL, 3));
        assert_string_equal(hash, wanted);
    }
}

static void one_hash_on_every_backend_and_on_three_threads(void **state) {
    (void)state;
    expect_hash(MATCH, SOURCE_ROOT "/tests/files/match.hash");
    expect_hash(EVERYTHING, SOURCE_ROOT "/tests/files/everything.hash");
}

static shd_pose whole[FRAMES][CAMERAS];

static shd_scene *run_whole(const shd_frames_def *frames) {
    shd_scene *scene = open_scene(EVERYTHING, NULL);
    assert_int_equal(shown_count(scene), CAMERAS);
    for (uint64_t n = 0; n < FRAMES; n++)
        memcpy(whole[n], poses_of_frame(scene, frames, n), sizeof *whole);
    return scene;
}

static void every_frame_rate_shows_the_same_motion(void **state) {
    (void)state;
    shd_frames_def slow = frames_def(24, 0), fast = frames_def(240, 0);
    shd_scene *scene = run_whole(&slow);
    for (uint64_t n = 0; n <= 10 * (FRAMES - 1); n++) {
        const shd_pose *poses = poses_of_frame(scene, &fast, n);
        if (n % 10 == 0) assert_memory_equal(poses, whole[n / 10], sizeof *whole);
    }
    shd_scene_destroy(scene);
}

static void each_camera_alone_moves_as_in_the_whole_scene(void **state) {
    (void)state;
    shd_frames_def frames = frames_def(24, 1);
    shd_scene *all = run_whole(&frames);
    for (uint32_t camera = 0; camera < CAMERAS; camera++) {
        const char *name = shd_scene_camera_name(all, camera);
        shd_scene_def def = scene_def();
        def.cameras = &name, def.camera_count = 1;
        shd_scene *one = open_scene(EVERYTHING, &def);
        assert_string_equal(shd_scene_camera_name(one, 0), name);
        for (uint64_t n = 0; n < FRAMES; n++)
            assert_memory_equal(poses_of_frame(one, &frames, n), &whole[n][camera],
                                sizeof(shd_pose));
        shd_scene_destroy(one);
    }
    shd_scene_destroy(all);
}

static void a_few_cameras_of_a_crowd_run_alone(void **state) {
    (void)state;
    shd_scene *crowd = open_scene(MATCH, NULL);
    shd_pose wanted[2] = {poses_at(crowd, 1)[37], poses_at(crowd, 1)[1020]};
    shd_scene_destroy(crowd);
    shd_scene_def def = scene_def();
    def.cameras = (const char *[]){"player.1020", "player.37"}, def.camera_count = 2;
    def.copies = SHD_MAX_CAMERAS;
    shd_scene *few = open_scene(MATCH, &def);
    assert_memory_equal(poses_at(few, 1), wanted, sizeof wanted);
    shd_world_info info = {.size = sizeof info};
    shd_world_get_info(shd_scene_world(few), &info);
    assert_int_equal(info.camera_count, 2);
    shd_scene_destroy(few);
}

static void seeking_anywhere_gives_the_bits_of_a_whole_run(void **state) {
    (void)state;
    static const uint64_t budgets[] = {0, 20000, 1 << 24};
    shd_frames_def frames = frames_def(24, 1);
    shd_scene_destroy(run_whole(&frames));
    for (size_t b = 0; b < COUNT(budgets); b++) {
        shd_scene_def def = scene_def();
        def.snapshot_bytes = budgets[b];
        shd_scene *scene = open_scene(EVERYTHING, &def);
        for (uint64_t i = 0, n = FRAMES - 1; i < 24; i++, n = (n + 59) % FRAMES)
            assert_memory_equal(poses_of_frame(scene, &frames, n), whole[n], sizeof *whole);
        shd_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_hash_on_every_backend_and_on_three_threads),
        cmocka_unit_test(every_frame_rate_shows_the_same_motion),
        cmocka_unit_test(each_camera_alone_moves_as_in_the_whole_scene),
        cmocka_unit_test(a_few_cameras_of_a_crowd_run_alone),
        cmocka_unit_test(seeking_anywhere_gives_the_bits_of_a_whole_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
