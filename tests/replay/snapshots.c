/* Snapshots and the state hash, used as rollback netcode uses them. */
#include "take.h"

enum { AHEAD = 8 };

struct outcome {
    uint64_t hashes[AHEAD], pictures[AHEAD];
};

static struct outcome run_ahead(struct match match) {
    struct outcome outcome;
    for (int i = 0; i < AHEAD; i++) {
        shd_time length = match_advance(&match);
        outcome.hashes[i] = state_hash(match.world);
        outcome.pictures[i] = picture(match.world, match.time - length / 2);
    }
    return outcome;
}

static void assert_same_outcome(struct outcome a, struct outcome b) {
    for (int i = 0; i < AHEAD; i++) {
        assert_int_equal(a.hashes[i], b.hashes[i]);
        assert_int_equal(a.pictures[i], b.pictures[i]);
    }
}

static void restore(shd_world *world, const struct tape *snapshot, uint32_t flags) {
    if (shd_snapshot_restore(world, snapshot->bytes, snapshot->size, flags) != SHD_OK)
        fail_msg("%s", shd_world_error(world));
}

/* Byte for byte, so comfort and watching count too. */
static void assert_state_is(shd_world *world, const struct tape *snapshot) {
    struct tape now = tape_of_snapshot(world);
    assert_int_equal(now.size, snapshot->size);
    assert_int_equal(memcmp(now.bytes, snapshot->bytes, now.size), 0);
    tape_release(&now);
}

static struct match match_at(const shd_world_def *def, uint64_t dice, uint32_t steps) {
    struct match match = match_begin(def, dice);
    while (match.steps < steps) match_advance(&match);
    return match;
}

static void rolling_back_at_every_step_changes_nothing(void **state) {
    (void)state;
    struct match match = match_begin(NULL, 1), straight = match_begin(NULL, 1);
    while (match.steps < 400) {
        if (match.steps % 150 == 100) match_revise(&match), match_revise(&straight);
        struct tape snapshot = tape_of_snapshot(match.world);
        struct outcome first = run_ahead(match);
        restore(match.world, &snapshot, SHD_RESTORE_COMFORT);
        assert_same_outcome(run_ahead(match), first);
        restore(match.world, &snapshot, SHD_RESTORE_COMFORT);
        assert_state_is(match.world, &snapshot);
        tape_release(&snapshot);

        match_advance(&match), match_advance(&straight);
        assert_int_equal(state_hash(match.world), state_hash(straight.world));
        assert_int_equal(picture(match.world, match.time), picture(straight.world, match.time));
    }
    shd_world_destroy(match.world), shd_world_destroy(straight.world);
}

static void a_fresh_world_goes_on_in_any_order_on_any_backend(void **state) {
    (void)state;
    shd_world_def def = world_def();
    def.seed = 99;
    struct match match = match_begin(&def, 2);
    def = world_def();
    for (uint32_t backend = 0; match.steps < 300; backend++) {
        if (match.steps % 100 == 50) match_revise(&match);
        match_advance(&match);
        if (!shd_backend_name(backend)) backend = 0;
        def.backend = shd_backend_name(backend);
        struct match fresh = match;
        fresh.world = match_world(&def, match.revision, true);

        struct tape snapshot = tape_of_snapshot(match.world);
        restore(fresh.world, &snapshot, SHD_RESTORE_COMFORT);
        assert_state_is(fresh.world, &snapshot);
        assert_int_equal(picture(fresh.world, match.time), picture(match.world, match.time));
        assert_int_equal(shd_is_playing(fresh.world, match.playback),
                         shd_is_playing(match.world, match.playback));
        assert_same_outcome(run_ahead(fresh), run_ahead(match));
        restore(match.world, &snapshot, SHD_RESTORE_COMFORT);
        tape_release(&snapshot);
        shd_world_destroy(fresh.world);
    }
    shd_world_destroy(match.world);
}

static void saving_needs_room_and_no_memory(void **state) {
    (void)state;
    struct heap heap = {0};
    shd_world_def def = world_def();
    use_heap(&def, &heap);
    struct match match = match_at(&def, 3, 60);
    uint64_t calls = heap.calls;
    struct tape snapshot = tape_of_snapshot(match.world);
    state_hash(match.world);
    assert_int_equal(heap.calls, calls);

    size_t size = 0;
    unsigned char last = snapshot.bytes[snapshot.size - 1] ^= 1;
    assert_int_equal(shd_snapshot_save(match.world, snapshot.bytes, snapshot.size - 1, &size),
                     SHD_LIMIT);
    assert_int_equal(size, snapshot.size);
    assert_int_equal(snapshot.bytes[snapshot.size - 1], last);
    tape_release(&snapshot);
    shd_world_destroy(match.world);
}

static void a_steady_rollback_allocates_nothing(void **state) {
    (void)state;
    struct heap heap = {0};
    shd_world_def def = world_def();
    use_heap(&def, &heap);
    struct match match = match_at(&def, 3, 60);
    struct tape snapshot = tape_of_snapshot(match.world);
    uint64_t calls = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 2) calls = heap.calls;
        run_ahead(match);
        restore(match.world, &snapshot, SHD_RESTORE_COMFORT);
    }
    assert_int_equal(heap.calls, calls);
    tape_release(&snapshot);
    shd_world_destroy(match.world);
}

static void damage_is_refused_and_changes_nothing(void **state) {
    (void)state;
    struct match match = match_at(NULL, 4, 30);
    struct tape old = tape_of_snapshot(match.world);
    match_advance(&match);
    struct tape now = tape_of_snapshot(match.world);
    for (size_t at = 0; at < old.size; at++) {
        assert_int_equal(shd_snapshot_restore(match.world, old.bytes, at, 0), SHD_DAMAGED);
        old.bytes[at] ^= 1 << at % 8;
        assert_int_equal(shd_snapshot_restore(match.world, old.bytes, old.size, 0), SHD_DAMAGED);
        old.bytes[at] ^= 1 << at % 8;
    }
    assert_state_is(match.world, &now);
    tape_release(&old), tape_release(&now);
    shd_world_destroy(match.world);
}

/* With a right checksum, an edit is either refused whole or gives a world that works. */
static void edits_behind_a_right_checksum_are_all_or_nothing(void **state) {
    (void)state;
    struct match match = match_at(NULL, 5, 40);
    struct tape good = tape_of_snapshot(match.world);
    size_t refused = 0;
    for (size_t at = 0; at < good.size; at += 3) {
        struct tape edited = {0};
        tape_write(good.bytes, good.size, &edited);
        edited.bytes[at] = at % 2 ? 0xff : 0x7f;
        repair_snapshot(edited.bytes, edited.size);
        if (shd_snapshot_restore(match.world, edited.bytes, edited.size, SHD_RESTORE_COMFORT) ==
            SHD_OK) {
            shd_step(match.world, 0.02);
            assert_true(poses_are_finite(match.world));
            restore(match.world, &good, SHD_RESTORE_COMFORT);
        } else {
            assert_state_is(match.world, &good);
            refused++;
        }
        tape_release(&edited);
    }
    assert_true(refused > 0);
    tape_release(&good);
    shd_world_destroy(match.world);
}

static void change_definitions(shd_world *world, int which) {
    shd_layer_def layer = layer_def(SHD_KIND_KICK, 1);
    shd_shake_def shake = shake_def("rifle", &layer, 1);
    shd_group_def group = group_def("body");
    shd_thresholds_def thresholds;
    shd_thresholds_def_init(&thresholds, sizeof thresholds);
    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    rig.name = "truck";
    shd_timeline_def timeline;
    shd_timeline_def_init(&timeline, sizeof timeline);
    timeline.name = "intro";
    shd_status status = which == 1   ? shd_shake_add(world, &shake, NULL)
                        : which == 2 ? shd_set_group(world, &group)
                        : which == 3 ? shd_set_thresholds(world, &thresholds)
                        : which == 4 ? shd_rig_add(world, &rig)
                                     : shd_timeline_add(world, &timeline);
    assert_int_equal(status, SHD_OK);
}

static void other_definitions_are_refused_and_change_nothing(void **state) {
    (void)state;
    struct match saved = match_at(NULL, 6, 30);
    struct tape snapshot = tape_of_snapshot(saved.world);
    for (int which = 1; which <= 6; which++) {
        shd_world_def def = world_def();
        if (which == 6) def.space = SHD_SPACE_GLTF;
        struct match match = match_at(&def, 7, 10);
        if (which < 6) change_definitions(match.world, which);
        struct tape before = tape_of_snapshot(match.world);
        assert_int_equal(shd_snapshot_restore(match.world, snapshot.bytes, snapshot.size, 0),
                         SHD_MISMATCH);
        assert_state_is(match.world, &before);
        tape_release(&before);
        shd_world_destroy(match.world);
    }
    tape_release(&snapshot);
    shd_world_destroy(saved.world);
}

static void comfort_and_watching_are_outside_the_hash(void **state) {
    (void)state;
    struct match a = match_begin(NULL, 8), b = match_begin(NULL, 8);
    b.other_viewer = true;
    uint32_t differing = 0;
    for (uint64_t last = 0; a.steps < 400;) {
        shd_time length = match_advance(&a);
        match_advance(&b);
        assert_int_equal(state_hash(a.world), state_hash(b.world));
        if (length) assert_int_not_equal(state_hash(a.world), last);
        last = state_hash(a.world);
        differing += picture(a.world, a.time) != picture(b.world, b.time);
    }
    assert_true(differing > 200);
    shd_world_destroy(a.world), shd_world_destroy(b.world);
}

static void assert_viewer(const struct match *match, float shake, shd_camera watching) {
    shd_comfort_def comfort = comfort_def();
    shd_camera_readout readout;
    shd_camera_readout_init(&readout, sizeof readout);
    assert_int_equal(shd_get_comfort(match->world, match->cameras[0], &comfort), SHD_OK);
    assert_int_equal(shd_read_camera(match->world, match->cameras[1], &readout), SHD_OK);
    assert_true(comfort.shake == shake);
    assert_memory_equal(&readout.watching, &watching, sizeof watching);
}

static void a_restore_can_keep_the_viewer(void **state) {
    (void)state;
    struct match match = match_begin(NULL, 9);
    shd_world *world = match.world;
    shd_step(world, 0.5);
    struct tape snapshot = tape_of_snapshot(world);
    uint64_t hash = state_hash(world);

    shd_comfort_def comfort = comfort_def();
    comfort.shake = comfort.handheld = 0;
    shd_camera newcomer;
    shd_camera_add(world, NULL, &newcomer);
    shd_set_comfort(world, &match.cameras[0], 1, &comfort);
    shd_watch(world, &match.cameras[1], 1, match.cameras[2], 0);
    shd_watch(world, &match.cameras[3], 1, newcomer, 0);
    shd_step(world, 5);

    restore(world, &snapshot, SHD_RESTORE_KEEP_VIEWER);
    assert_int_equal(state_hash(world), hash);
    assert_viewer(&match, 0, match.cameras[2]);
    shd_step(world, 0.01);
    shd_pose poses[4], rest = {0};
    assert_int_equal(shd_camera_pose_many(world, match.cameras, 4, poses, sizeof *poses), SHD_OK);
    assert_memory_equal(&poses[0], &rest, sizeof rest);
    assert_memory_equal(&poses[1], &poses[2], sizeof rest);

    restore(world, &snapshot, SHD_RESTORE_COMFORT);
    assert_viewer(&match, 1, (shd_camera){0});
    shd_step(world, 0.01);
    shd_pose own; /* the newcomer was gone, so its watcher had shown its own shake */
    assert_int_equal(shd_camera_pose(world, match.cameras[3], &own), SHD_OK);
    assert_memory_equal(&poses[3], &own, sizeof own);
    tape_release(&snapshot);
    shd_world_destroy(world);
}

static void a_restore_survives_each_failed_allocation(void **state) {
    (void)state;
    struct match saved = match_at(NULL, 10, 200);
    struct tape snapshot = tape_of_snapshot(saved.world);
    struct outcome wanted = run_ahead(saved);
    uint64_t nth = 0;
    for (uint64_t refusals = 1; refusals;) {
        struct heap heap = {0};
        shd_world_def def = world_def();
        use_heap(&def, &heap);
        struct match match = match_at(&def, 11, 2), then = saved;
        struct tape before = tape_of_snapshot(then.world = match.world);
        heap.fail_at = heap.calls + ++nth, heap.keep_failing = nth % 2;
        shd_status status =
            shd_snapshot_restore(match.world, snapshot.bytes, snapshot.size, SHD_RESTORE_COMFORT);
        refusals = heap.refusals, heap.fail_at = 0;
        assert_int_equal(status, refusals ? SHD_OUT_OF_MEMORY : SHD_OK);
        if (refusals) assert_state_is(match.world, &before);
        if (refusals) restore(match.world, &snapshot, SHD_RESTORE_COMFORT);
        assert_same_outcome(run_ahead(then), wanted);
        tape_release(&before);
        shd_world_destroy(match.world);
        assert_int_equal(heap.bytes, 0);
    }
    assert_true(nth > 3);
    tape_release(&snapshot);
    shd_world_destroy(saved.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_at_every_step_changes_nothing),
        cmocka_unit_test(a_fresh_world_goes_on_in_any_order_on_any_backend),
        cmocka_unit_test(saving_needs_room_and_no_memory),
        cmocka_unit_test(a_steady_rollback_allocates_nothing),
        cmocka_unit_test(damage_is_refused_and_changes_nothing),
        cmocka_unit_test(edits_behind_a_right_checksum_are_all_or_nothing),
        cmocka_unit_test(other_definitions_are_refused_and_change_nothing),
        cmocka_unit_test(comfort_and_watching_are_outside_the_hash),
        cmocka_unit_test(a_restore_can_keep_the_viewer),
        cmocka_unit_test(a_restore_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
