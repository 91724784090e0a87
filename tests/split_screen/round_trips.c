/* A match that uses all that a split screen has, through snapshots, recordings and lack of memory.
 */
#include "player.h"
#include "replay/tape.h"

enum { PLAYERS = 3, CAMERAS = PLAYERS + 1 };
static shd_camera cameras[CAMERAS]; /* The last is a spectator. */

static void add_profile(const char *name, float volume) {
    shd_group_def group = group_of_world("impacts");
    group.volume = volume;
    group.zoom_compensation = 0.5f;
    shd_thresholds_def thresholds = thresholds_def();
    thresholds.step_length = 100 * volume;
    shd_profile_def def = profile_def(name, &group, 1);
    def.thresholds = &thresholds;
    OK(shd_profile_add(world, &def));
}

static void start_match(void) {
    open_match(world_def());
    add_profile("driver", 0.5f);
    add_profile("gunner", 2);
    for (int p = 0; p < PLAYERS; p++) cameras[p] = join((uint32_t)p);
    cameras[PLAYERS] = add_camera();
    OK(shd_watch(world, &cameras[PLAYERS], 1, cameras[1], 0.2));
}

static void change_screens(int frame) {
    shd_comfort_def comfort = comfort_def();
    comfort.tilt = 0.4f;
    comfort.move = 1.5f;
    shd_move_limit_def limits[2] = {move_limit_def(), move_limit_def()};
    limits[0].radius = 0.1f * (float)(frame % 40);
    limits[1].back = 0.3f;
    if (frame == 2) OK(shd_set_rumble_strength(world, &cameras[2], 2, 0.8f));
    if (frame == 28) OK(shd_set_comfort(world, &cameras[2], 2, &comfort));
    if (frame < 100) OK(shd_set_move_limits(world, cameras, 2, limits, sizeof *limits));
    if (frame == 100) OK(shd_set_move_limits(world, cameras, 1, NULL, 0));
}

static void play_frame(int frame) {
    change_screens(frame);
    for (int p = 0; p < PLAYERS; p++) act(cameras[p], frame);
    switch (frame) {
    case 8: add_clock("slow", 0.3, true); break;
    case 20: OK(shd_set_clock(world, &cameras[1], 2, "slow")); break;
    case 25: OK(shd_set_profile(world, cameras, 2, "driver", 0.7)); break;
    case 40: OK(shd_set_profile(world, &cameras[1], 1, "gunner", 0.4)); break;
    case 55: add_clock("menu", 0, false); break;
    case 65: OK(shd_set_clock(world, &cameras[2], 1, "menu")); break;
    case 90: OK(shd_set_clock_scale(world, "slow", 1.5)); break;
    case 155: OK(shd_set_clock(world, cameras, PLAYERS, NULL)); break;
    default: break;
    }
    OK(shd_step_time(world, FRAME));
}

static struct shown shown[MATCH][CAMERAS];
static uint64_t hashes[MATCH];

static void note_frame(int frame) {
    for (int c = 0; c < CAMERAS; c++) shown[frame][c] = look_at(cameras[c]);
    hashes[frame] = state_hash();
}

static void check_frame(int frame) {
    for (int c = 0; c < CAMERAS; c++) SHOWS_THE_SAME(look_at(cameras[c]), shown[frame][c]);
    assert_int_equal(state_hash(), hashes[frame]);
}

TEST_ONCE(a_snapshot_carries_the_match_on_in_another_world) {
    static const int moments[] = {30, 45, 70, 152};
    static struct saved saved[COUNT(moments)];
    start_match();
    for (int frame = 0; frame < MATCH; frame++) {
        play_frame(frame);
        note_frame(frame);
        for (size_t m = 0; m < COUNT(moments); m++)
            if (frame == moments[m]) save(&saved[m]);
    }
    open_match(world_def());
    add_profile("gunner", 2);
    REFUSED(SHD_MISMATCH, "profile \"driver\"", restore(&saved[0], 0));
    add_profile("unused", 3);
    add_profile("driver", 0.5f);
    for (size_t m = 0; m < COUNT(moments); m++) {
        OK(restore(&saved[m], SHD_RESTORE_COMFORT));
        check_frame(moments[m]);
        for (int frame = moments[m] + 1; frame < MATCH; frame++) {
            play_frame(frame);
            check_frame(frame);
        }
    }
}

/* Every twelfth frame learns of a blast that came five frames before. */
static void roll_back_at_times(int frame) {
    static struct saved saved;
    if (frame % 12 == 0) save(&saved);
    if (frame % 12 != 5 || frame / 12 == 8) return;
    OK(restore(&saved, SHD_RESTORE_EASE));
    play_on(cameras[1], (shd_shake){shd_name_id("world_explosion")});
    for (int again = frame - 5; again < frame; again++) play_frame(again);
}

static void check_playback(shd_player *player, int first, int end) {
    shd_world *own = world;
    for (int frame = MATCH - 1; frame >= 0; frame -= 7) {
        OK(shd_player_seek(player, (shd_time)frame * FRAME + 1, NULL));
        struct shown seen[CAMERAS];
        world = shd_player_world(player);
        for (int c = first; c < end; c++) seen[c] = look_at(cameras[c]);
        world = own;
        for (int c = first; c < end; c++) SHOWS_THE_SAME(seen[c], shown[frame][c]);
    }
}

TEST_ONCE(a_recording_plays_the_match_back_whole_or_for_one_camera) {
    struct tape tape = {0};
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    def.snapshot_every = 0.7;
    shd_recorder *recorder;
    start_match();
    OK(shd_recorder_create(world, &def, tape_write, &tape, &recorder));
    for (int frame = 0; frame < MATCH; frame++) {
        if (frame == 100) add_profile("gunner", 3);
        roll_back_at_times(frame);
        play_frame(frame);
        note_frame(frame);
    }
    OK(shd_recorder_finish(recorder));
    shd_recorder_destroy(recorder);

    shd_player *player;
    OK(shd_player_create(NULL, &player));
    OK(shd_player_open(player, tape_read, &tape, tape.size));
    OK(shd_player_verify(player));
    check_playback(player, 0, CAMERAS);
    for (int c = 0; c < CAMERAS; c++) {
        OK(shd_player_set_cameras(player, &cameras[c], 1));
        check_playback(player, c, c + 1);
    }
    shd_player_destroy(player);
    tape_release(&tape);
}

TEST_ONCE(going_in_and_out_of_bullet_time_and_a_vehicle_stops_allocating) {
    start_match();
    for (int frame = 0; frame < 19; frame++) play_frame(frame);
    uint64_t calls = 0;
    for (int round = 0; round < 40; round++) {
        if (round == 10) calls = heap.calls;
        OK(shd_set_clock(world, cameras, 1, round % 2 ? NULL : "slow"));
        OK(shd_set_profile(world, cameras, 1, round % 3 ? NULL : "driver", 0.5));
        play_on(cameras[0], library_shake("weapon_rifle"));
        run(1);
    }
    assert_int_equal(heap.calls, calls);
}

/* Refuses each of a call's allocations in turn, until it needs no more. */
#define SURVIVES_LACK_OF_MEMORY(call)                                                              \
    do {                                                                                           \
        uint64_t before = state_hash();                                                            \
        uint64_t refusals = heap.refusals;                                                         \
        shd_status status;                                                                         \
        for (uint64_t n = 1; heap.fail_at = heap.calls + n, (status = (call)) != SHD_OK; n++) {    \
            assert_int_equal(status, SHD_OUT_OF_MEMORY);                                           \
            assert_int_equal(state_hash(), before);                                                \
        }                                                                                          \
        heap.fail_at = 0;                                                                          \
        assert_true(heap.refusals > refusals);                                                     \
    } while (0)

TEST_ONCE(a_call_that_runs_out_of_memory_changes_nothing) {
    static struct saved saved;
    start_match();
    run(0.1);
    save(&saved);
    SURVIVES_LACK_OF_MEMORY(shd_set_rumble_strength(world, cameras, 2, 1));
    SURVIVES_LACK_OF_MEMORY(shd_set_move_limits(world, cameras, 2, NULL, 0));
    run(0.1);
    SURVIVES_LACK_OF_MEMORY(restore(&saved, SHD_RESTORE_EASE));
    for (int frame = 0; frame < 20; frame++) play_frame(frame);
    SURVIVES_LACK_OF_MEMORY(shd_set_clock(world, cameras, 2, "slow"));
    SURVIVES_LACK_OF_MEMORY(shd_set_profile(world, cameras, 2, "driver", 1));
    shd_profile_def def = profile_def("driver", NULL, 0);
    SURVIVES_LACK_OF_MEMORY(shd_profile_add(world, &def));
    for (int frame = 20; frame < 30; frame++) play_frame(frame);
}
