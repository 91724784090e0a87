/* Calls that add several definitions add all of them or none. */
#include "frames.h"

/* A snapshot lists every definition, so its bytes show any that was added. */
struct picture {
    char bytes[1 << 17];
    size_t size;
};
static struct picture before, after;

static void take(struct picture *picture) {
    OK(shd_snapshot_save(world, picture->bytes, sizeof picture->bytes, &picture->size));
}

static void check_unchanged(void) {
    take(&after);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
}

static shd_status add_three(void) {
    shd_driver_def driver = driver_def("value.heat", 0, 1);
    shd_layer_def layers[] = {steady_def(ROLL, 2), steady_def(UP, 1)};
    layers[1].drivers = &driver;
    layers[1].driver_count = 1;
    shd_shake_def defs[] = {shake_def("new", &layers[1], 1), shake_def("running", layers, 1),
                            shake_def("newer", &layers[1], 1)};
    defs[1].plays = SHD_PLAYS_UNTIL_STOPPED;
    defs[2].group = "nowhere";
    return shd_shake_add_many(world, defs, COUNT(defs), sizeof *defs);
}

static shd_status add_rig(void) { return shd_rig_from_library(world, "action"); }

static void fail_each_allocation(shd_status (*add)(void)) {
    for (uint64_t failing = 1;; failing++) {
        open_plain(world_def());
        play(add_lasting("running", steady_def(ROLL, 1)));
        run(0.5);
        take(&before);
        heap.fail_at = heap.calls + failing;
        shd_status status = add();
        heap.fail_at = 0;
        if (status == SHD_OK) {
            assert_true(failing > 3);
            return;
        }
        assert_int_equal(status, SHD_OUT_OF_MEMORY);
        check_unchanged();
        OK(add());
    }
}

TEST_ONCE(shakes_that_are_added_together_come_all_at_once_or_not_at_all) {
    fail_each_allocation(add_three);
    CONTAINS(shd_world_warning(world), "newer: ");
    SAME_BITS(run(0.5), (shd_pose){.roll = 2});
}

TEST_ONCE(a_rig_comes_with_all_of_its_shakes_or_with_none) {
    fail_each_allocation(add_rig);
    OK(shd_set_rig(world, &camera, 1, "action", 0));
    run(0.5);
    assert_int_equal(read_camera().play_count, 4);
}

TEST_ONCE(a_world_that_fills_up_midway_keeps_none_of_them) {
    for (int s = 0; s < SHD_MAX_SHAKES - 2; s++) {
        char name[16];
        snprintf(name, sizeof name, "%d", s);
        add_lasting(name, steady_def(UP, 1));
    }
    take(&before);
    REFUSED(SHD_LIMIT, "too many", add_rig());
    REFUSED(SHD_LIMIT, "newer", add_three());
    check_unchanged();
    OK(shd_rig_from_library(world, "documentary"));
}

TEST_ONCE(a_bad_or_repeated_shake_is_named_and_keeps_the_others_out) {
    shd_layer_def layer = steady_def(UP, 1);
    shd_shake_def defs[] = {shake_def("one", &layer, 1), shake_def("one", &layer, 1)};
    take(&before);
    REFUSED(SHD_INVALID, "shakes[1].name", shd_shake_add_many(world, defs, 2, sizeof *defs));
    defs[1].name = "two";
    defs[1].fade_in = -1;
    REFUSED(SHD_INVALID, "shakes[1].fade_in", shd_shake_add_many(world, defs, 2, sizeof *defs));
    check_unchanged();
}
