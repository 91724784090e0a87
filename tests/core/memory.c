/* What a world asks of its allocator, and how it takes a refusal. */
#include "game.h"
#include "stage.h"

#include <inttypes.h>

static void fail_each_allocation(bool keep_failing) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        struct heap counting = {0};
        struct game_def def = {.seed = seed, .moves = 200, .heap = &counting};
        struct game_result clean = play_game(def);
        def.checks_refusals = true;
        for (uint64_t call = 1; call <= counting.calls; call++) {
            struct heap failing = {.fail_at = call, .keep_failing = keep_failing};
            def.heap = &failing;
            struct game_result result = play_game(def);
            bool recovers = !keep_failing && !result.diverged;
            const char *problem =
                *result.broken                    ? result.broken
                : failing.blocks || failing.bytes ? "memory leaked"
                : !failing.refusals               ? "it was never asked for"
                : recovers && (result.seen != clean.seen || result.state != clean.state)
                    ? "the failure left a trace"
                    : NULL;
            if (problem)
                fail_msg("seed %" PRIu64 ", allocation %" PRIu64 ": %s", seed, call, problem);
        }
    }
}

TEST_ONCE(any_one_allocation_may_fail_and_leave_no_trace) { fail_each_allocation(false); }
TEST_ONCE(all_allocations_from_any_one_on_may_fail) { fail_each_allocation(true); }

TEST_ONCE(loading_from_the_library_survives_each_failed_allocation) {
    for (uint64_t call = 1;; call++) {
        open_world(world_def());
        heap.fail_at = heap.calls + call;
        shd_status status = shd_rig_from_library(world, "action");
        if (!heap.refusals) break;
        assert_int_equal(status, SHD_OUT_OF_MEMORY);
        OK(shd_rig_from_library(world, "action"));
        OK(shd_set_rig(world, &camera, 1, "action", 0));
        assert_true(distance_between(run(0.3), (shd_pose){0}) > 0);
    }
    assert_true(world_info().shake_count > 0);
}

TEST_ONCE(a_step_that_cannot_grow_is_still_taken_and_says_so) {
    OK(shd_set_event_shake(world, &camera, 1, "hit", add_steady("world", UP, 1), 1));
    play(add_steady("world", YAW, 1));
    step(1);
    for (int i = 0; i < 40; i++) send_event("hit", 1);
    heap.fail_at = 1;
    heap.keep_failing = true;
    assert_int_equal(shd_step(world, 1), SHD_OUT_OF_MEMORY);
    assert_int_equal(world_info().time, 2LL * SHD_SECOND);
    EXACTLY(pose_of(camera).yaw, 1);
    heap.fail_at = 0;
    step(1);
}

enum { CROWD = 560 };

/* One frame of a game in which everything comes and goes, once a second. */
static void play_frame(shd_camera *cameras, shd_shake hit, int frame) {
    static shd_view views[CROWD];
    shd_shot shot = shot_at(frame % 30 * 20, 0, 0);
    shd_character character = {.velocity = {300, 0, 0}, .flags = SHD_CHARACTER_GROUNDED};
    OK(shd_set_shots(world, cameras, CROWD, &shot, 0));
    OK(shd_set_characters(world, cameras, CROWD, &character, 0));
    OK(shd_set_values(world, cameras, CROWD, "heat", &(float){0.5f}, 0));
    OK(shd_play_many(world, cameras + frame % 3 * 100, 100, hit, NULL, NULL));
    OK(shd_send_event(world, cameras, CROWD, "tick", 1, 0.05));
    shd_place_def place = place_def(0, 100, 300);
    if (frame % 10 == 0) OK(shd_play_at(world, hit, &place, NULL, NULL));
    if (frame % 30 == 3) OK(shd_push_scale(world, cameras, CROWD, "world", "menu", 0.5f));
    if (frame % 30 == 9) OK(shd_pop_scale(world, cameras, CROWD, "world", "menu"));
    if (frame % 15 == 0) OK(shd_watch(world, cameras, 5, cameras[270 + frame % 2], 0.2));
    if (frame % 30 == 7) {
        OK(shd_camera_remove(world, cameras[50]));
        cameras[50] = add_camera();
    }
    step(1.0 / 30);
    OK(shd_apply(world, cameras, CROWD, views, sizeof views[0]));
    sample((frame + 0.5) / 30, 0);
}

TEST(a_steady_game_allocates_nothing) {
    static shd_camera cameras[CROWD];
    open_world(world_def());
    OK(shd_camera_add_many(world, cameras, CROWD, NULL, 0));
    shd_shake hit = add_one_off("hit", full_layer_def(SHD_KIND_KICK));
    add_lasting("hum", full_layer_def(SHD_KIND_NOISE));
    OK(shd_set_event_shake(world, cameras, CROWD, "footstep", hit, 1));
    shd_volume_def def = sphere_def(0, 50, 50);
    def.shake = "hum";
    def.on_enter = "tick";
    shd_volume volume;
    OK(shd_volume_add(world, &def, &volume));
    uint64_t calls = 0;
    for (int frame = 0; frame < 300; frame++) {
        if (frame == 150) calls = heap.calls;
        def.position[1] = frame % 30;
        OK(shd_volume_set(world, volume, &def));
        play_frame(cameras, hit, frame);
    }
    assert_int_equal(heap.calls, calls);
    assert_int_equal(world_info().bytes, heap.bytes);
}

TEST(after_a_reserve_cameras_and_plays_allocate_nothing) {
    static shd_camera cameras[1000];
    open_empty(world_def());
    shd_shake hit = add_one_off("hit", full_layer_def(SHD_KIND_KICK));
    OK(shd_world_reserve(world, 1000, hit, 3));
    uint64_t calls = heap.calls;
    OK(shd_camera_add_many(world, cameras, 1000, NULL, 0));
    for (int copy = 0; copy < 3; copy++) {
        OK(shd_play_many(world, cameras, 1000, hit, NULL, NULL));
        OK(shd_step(world, 0.01));
    }
    assert_int_equal(world_info().play_count, 3000);
    assert_int_equal(heap.calls, calls);
}

TEST_ONCE(a_reserve_outlasts_the_coming_and_going_of_other_shakes) {
    static shd_camera cameras[500];
    open_world(world_def());
    shd_shake hit = add_one_off("hit", full_layer_def(SHD_KIND_KICK));
    OK(shd_camera_add_many(world, cameras, COUNT(cameras), NULL, 0));
    OK(shd_world_reserve(world, 1 + COUNT(cameras), hit, 1));
    for (int i = 0; i < 40; i++) {
        char name[32];
        snprintf(name, sizeof name, "other %d", i);
        play(add_one_off(name, layer_def(SHD_KIND_KICK, 1)));
        step(1);
    }
    uint64_t calls = heap.calls;
    OK(shd_play_many(world, cameras, COUNT(cameras), hit, NULL, NULL));
    assert_int_equal(heap.calls, calls);
}

/* The bytes that 16,384 cameras hold at rest, after each of so many shakes has played on all. */
static uint64_t bytes_after_shakes(int count) {
    static shd_camera cameras[16384];
    open_empty(world_def());
    OK(shd_camera_add_many(world, cameras, COUNT(cameras), NULL, 0));
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "hit %d", i);
        shd_shake hit = add_one_off(name, full_layer_def(SHD_KIND_KICK));
        OK(shd_play_many(world, cameras, COUNT(cameras), hit, NULL, NULL));
        for (int second = 0; second < 3; second++) OK(shd_step(world, 1));
    }
    assert_int_equal(world_info().play_count, 0);
    return heap.bytes;
}

TEST_ONCE(two_hundred_shakes_in_turn_leave_under_twice_the_memory_that_twenty_do) {
    uint64_t few = bytes_after_shakes(20);
    uint64_t many = bytes_after_shakes(200);
    print_message("%" PRIu64 " bytes after 20 shakes, and %" PRIu64 " after 200\n", few, many);
    assert_true(many <= 2 * few);
}

static size_t snapshot_size(void) {
    size_t size;
    OK(shd_snapshot_save(world, NULL, 0, &size));
    return size;
}

TEST_ONCE(a_snapshot_of_four_cameras_is_hardly_larger_after_a_peak_of_65536) {
    static shd_camera cameras[65536];
    open_empty(world_def());
    shd_shake hum = add_lasting("hum", full_layer_def(SHD_KIND_NOISE));
    size_t sizes[2];
    for (size_t peak = 0; peak < 2; peak++) {
        size_t first = peak ? 4 : 0;
        size_t count = peak ? COUNT(cameras) - 4 : 4;
        OK(shd_camera_add_many(world, cameras + first, count, NULL, 0));
        OK(shd_play_many(world, cameras + first, count, hum, NULL, NULL));
        OK(shd_step(world, 0.1));
        OK(shd_step(world, 0.1));
        if (peak) OK(shd_camera_remove_many(world, cameras + first, count));
        sizes[peak] = snapshot_size();
    }
    print_message("%u bytes before the peak, and %u after\n", (unsigned)sizes[0],
                  (unsigned)sizes[1]);
    assert_true(sizes[1] <= sizes[0] + 16);
}

/* A game may use more shakes than a tile keeps empty pools for. */
TEST_ONCE(a_steady_game_of_many_rare_shakes_allocates_nothing) {
    static shd_camera cameras[CROWD];
    shd_shake shakes[64];
    uint32_t count = 0;
    open_empty(world_def());
    OK(shd_camera_add_many(world, cameras, CROWD, NULL, 0));
    for (; count < COUNT(shakes) && shd_library_shake_name(count); count++)
        OK(shd_shake_from_library(world, shd_library_shake_name(count), &shakes[count]));
    shd_play_def def = play_def();
    def.duration = 0.3;
    uint64_t calls = 0;
    for (int lap = 0; lap < 16; lap++) {
        if (lap == 8) calls = heap.calls;
        for (uint32_t s = 0; s < count; s++) {
            OK(shd_play_many(world, cameras, s % 3 ? 10 : CROWD, shakes[s], &def, NULL));
            for (int frame = 0; frame < 4; frame++) OK(shd_step(world, 0.1));
        }
    }
    assert_int_equal(heap.calls, calls);
}
