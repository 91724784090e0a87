/* The job system of the host, and worlds side by side. Built with TSan, these also find races. */
#include "game.h"
#include "stage.h"

#include <pthread.h>

static struct game_def crowded_game(uint64_t seed, uint32_t workers) {
    return (struct game_def){.seed = seed, .moves = 200, .workers = workers, .neighbours = 1535};
}

static void check_same_game(const struct game_result *a, const struct game_result *b) {
    assert_string_equal(a->broken, "");
    assert_string_equal(b->broken, "");
    assert_int_equal(a->seen, b->seen);
    assert_int_equal(a->state, b->state);
}

TEST_ONCE(one_and_three_threads_play_the_same_game) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        struct game_result one = play_game(crowded_game(seed, 0));
        struct game_result three = play_game(crowded_game(seed, 3));
        check_same_game(&one, &three);
    }
}

enum { CROWD = 1600 };

/* Every camera walks and shakes; some watch or aim at cameras in other tiles. */
static void shake_crowd(shd_world_def def, shd_pose poses[CROWD]) {
    static shd_camera cameras[CROWD];
    open_empty(def);
    OK(shd_camera_add_many(world, cameras, CROWD, NULL, 0));
    shd_layer_def noise = full_layer_def(SHD_KIND_NOISE);
    noise.group = "handheld";
    OK(shd_play_many(world, cameras, CROWD, add_lasting("noise", noise), NULL, NULL));
    shd_shake thud = add_one_off("thud", full_layer_def(SHD_KIND_KICK));
    OK(shd_set_event_shake(world, cameras, CROWD, "footstep", thud, 1));
    for (int i = 0; i < CROWD; i++) {
        camera = cameras[i];
        set_character((float)(100 + i), 0, 0, SHD_CHARACTER_GROUNDED);
        shd_aim_def aim = aim_def(0, 0, 0);
        aim.at = SHD_AIM_AT_CAMERA;
        aim.camera = cameras[(i + 600) % CROWD];
        OK(shd_aim(world, &camera, 1, &aim, 0));
        if (i % 7 == 0) OK(shd_watch(world, &camera, 1, aim.camera, 2));
    }
    for (int frame = 0; frame < 30; frame++) step(1.0 / 30);
    OK(shd_camera_pose_many(world, cameras, CROWD, poses, sizeof poses[0]));
}

TEST(one_and_three_threads_give_every_camera_the_same_bits) {
    static shd_pose one[CROWD], three[CROWD];
    static shd_world_def def;
    def = world_def();
    shake_crowd(def, one);
    use_threads(&def, 3);
    shake_crowd(def, three);
    for (int i = 0; i < CROWD; i++) {
        assert_true(one[i].up != 0);
        SAME_BITS(one[i], three[i]);
    }
}

static void *play_on_thread(void *result) {
    *(struct game_result *)result = play_game(crowded_game(6, 2));
    return NULL;
}

TEST_ONCE(two_worlds_run_on_two_threads_at_once) {
    struct game_result alone = play_game(crowded_game(6, 0)), results[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_on_thread, &results[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) check_same_game(&alone, &results[i]);
}

TEST_ONCE(a_large_batch_is_read_through_the_job_system_in_any_order) {
    enum { MANY = 10000 };
    static shd_camera cameras[MANY], shuffled[MANY];
    static shd_pose poses[MANY];
    static shd_world_def def;
    def = world_def();
    use_threads(&def, 3);
    open_empty(def);
    OK(shd_camera_add_many(world, cameras, MANY, NULL, 0));
    OK(shd_play_many(world, cameras, MANY, add_lasting("noise", full_layer_def(SHD_KIND_NOISE)),
                     NULL, NULL));
    OK(shd_step(world, 0.1));
    for (int i = 0; i < MANY; i++) shuffled[i] = cameras[i * 37 % MANY];
    OK(shd_camera_pose_many(world, shuffled, MANY, poses, 0));
    for (int i = 0; i < MANY; i++) SAME_BITS(poses[i], pose_of(shuffled[i]));
    shuffled[MANY - 2].generation++;
    assert_int_equal(shd_camera_pose_many(world, shuffled, MANY, poses, 0), SHD_STALE);
    CONTAINS(shd_world_error(world), "[9998]");
}

/* Under ThreadSanitizer, this also shows that no tile reads a character while its own job writes.
 */
TEST_ONCE(cameras_aim_at_a_character_in_another_tile) {
    enum { MANY = 1024 };
    static shd_camera cameras[MANY];
    static shd_world_def def;
    def = world_def();
    use_threads(&def, 3);
    open_empty(def);
    OK(shd_camera_add_many(world, cameras, MANY, NULL, 0));
    shd_aim_def aim = aim_def(0, 0, 0);
    aim.at = SHD_AIM_AT_CAMERA;
    aim.camera = cameras[MANY - 1];
    aim.speed = 100;
    OK(shd_aim(world, cameras, MANY - 1, &aim, 0));
    for (int frame = 0; frame < 50; frame++) {
        shd_character character = {.position = {100, frame}, .flags = SHD_CHARACTER_HAS_POSITION};
        shd_angles aimed;
        OK(shd_set_characters(world, &aim.camera, 1, &character, 0));
        OK(shd_step(world, 0.01));
        OK(shd_get_aims(world, cameras, 1, &aimed, 0));
        NEAR(aimed.yaw, atan2(frame, 100) / RADIANS, 1e-3);
    }
}
