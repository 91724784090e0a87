/* What a recording costs, counted in bytes, reads and allocations. */
#include "take.h"

enum { CROWD = 1000, TICK = SHD_SECOND / 60 };

static shd_camera cameras[CROWD];

struct session {
    struct heap heap;
    struct tape tape;
    shd_world *world;
    shd_recorder *recorder;
};

static void begin(struct session *session, size_t count, const shd_recorder_def *recording) {
    *session = (struct session){0};
    shd_world_def def = world_def();
    use_heap(&def, &session->heap);
    shd_world *world = session->world = match_world(&def, 0, false);
    assert_int_equal(
        shd_recorder_create(world, recording, tape_write, &session->tape, &session->recorder),
        SHD_OK);
    assert_int_equal(shd_camera_add_many(world, cameras, count, NULL, 0), SHD_OK);
    assert_int_equal(shd_set_body(world, cameras, count, &(shd_shake){shd_name_id("operator")}, 1),
                     SHD_OK);
}

static void end(struct session *session) {
    shd_recorder_destroy(session->recorder);
    shd_world_destroy(session->world);
}

/* The bytes written since this was last called. */
static size_t growth(struct session *session) {
    assert_int_equal(shd_recorder_flush(session->recorder), SHD_OK);
    size_t size = session->tape.size;
    session->tape.size = 0;
    return size;
}

static size_t bytes_for_two_seconds(size_t count) {
    struct session session;
    begin(&session, count, NULL);
    growth(&session);
    for (int step = 0; step < 120; step++) shd_step_time(session.world, TICK);
    size_t bytes = growth(&session);
    end(&session);
    tape_release(&session.tape);
    return bytes;
}

static void a_camera_that_is_told_nothing_adds_nothing_to_a_step(void **state) {
    (void)state;
    assert_int_equal(bytes_for_two_seconds(CROWD), bytes_for_two_seconds(1));
    assert_in_range(bytes_for_two_seconds(1), 120, 120 * 22);
}

static void a_batch_stores_only_what_differs(void **state) {
    (void)state;
    enum { FRAME = 72, SMALL = 48 };
    static shd_shot shots[CROWD];
    static shd_camera some[CROWD / 4];
    struct session session;
    begin(&session, CROWD, NULL);
    growth(&session);

    for (int i = 0; i < CROWD; i++) shots[i] = shot_at(1, 2, 3);
    shd_set_shots(session.world, cameras, CROWD, shots, sizeof *shots);
    assert_in_range(growth(&session), FRAME, FRAME + SMALL);

    for (int i = 0; i < CROWD; i++) shots[i].fov = 30 + (float)i / 100;
    shd_set_shots(session.world, cameras, CROWD, shots, sizeof *shots);
    assert_in_range(growth(&session), 4 * CROWD, 4 * CROWD + FRAME + SMALL);

    for (int i = 0; i < CROWD / 4; i++) some[i] = cameras[4 * i];
    shd_play_many(session.world, some, COUNT(some), (shd_shake){shd_name_id("rifle")}, NULL, NULL);
    assert_in_range(growth(&session), FRAME, FRAME + SMALL);
    end(&session);
    tape_release(&session.tape);
}

/* Each runs along its own circle, as an engine with positions in floats would have it. In the plain
 * form a shot and a character take 60 bytes. */
static void smooth_motion_takes_a_few_bytes_a_camera(void **state) {
    (void)state;
    enum { RUNNERS = 64, STEPS = 120 };
    shd_shot shots[RUNNERS];
    shd_character characters[RUNNERS];
    struct session session;
    begin(&session, RUNNERS, NULL);
    for (int i = 0; i < RUNNERS; i++) shots[i] = shot_at(5000 + 70 * i, 3000, 170);
    for (int step = -10; step < STEPS; step++) {
        if (step == 0) growth(&session);
        for (int i = 0; i < RUNNERS; i++) {
            float *turn = shots[i].rotation;
            shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, (float)(step * (i - 32)) / 30, 0, turn);
            characters[i] = (shd_character){
                .velocity = {300 - 600 * turn[2] * turn[2], 600 * turn[2] * turn[3]},
                .flags = SHD_CHARACTER_GROUNDED | SHD_CHARACTER_HAS_POSITION};
            for (int axis = 0; axis < 2; axis++) {
                shots[i].position[axis] =
                    (float)shots[i].position[axis] + characters[i].velocity[axis] / 60;
                characters[i].position[axis] = shots[i].position[axis];
            }
        }
        shd_set_shots(session.world, cameras, RUNNERS, shots, sizeof *shots);
        shd_set_characters(session.world, cameras, RUNNERS, characters, sizeof *characters);
        shd_step_time(session.world, TICK);
    }
    assert_in_range(growth(&session), RUNNERS * STEPS, 12 * RUNNERS * STEPS);
    end(&session);
    tape_release(&session.tape);
}

/* Two cameras at four steps a second, firing once a second. */
static void play_minutes(struct session *session, int minutes) {
    for (int step = 0; step < minutes * 240; step++) {
        if (step % 4 == 0)
            shd_play_many(session->world, cameras, 2, (shd_shake){shd_name_id("rifle")}, NULL,
                          NULL);
        assert_int_equal(shd_step_time(session->world, SHD_SECOND / 4), SHD_OK);
    }
}

static struct session hour;
static uint64_t recorder_allocations;

static int record_an_hour(void **state) {
    (void)state;
    begin(&hour, 2, NULL);
    play_minutes(&hour, 1);
    uint64_t before = hour.heap.calls;
    play_minutes(&hour, 59);
    recorder_allocations = hour.heap.calls - before;
    end(&hour);
    return 0;
}

static int release_the_hour(void **state) { return (void)state, tape_release(&hour.tape), 0; }

static void neither_end_allocates_after_the_first_minute(void **state) {
    (void)state;
    assert_int_equal(recorder_allocations, 0);

    struct heap heap = {0};
    shd_world_def world = world_def();
    use_heap(&world, &heap);
    shd_player_def def = player_def();
    def.world = &world;
    shd_player *player = open_player(&def, &hour.tape);
    uint64_t after_a_minute = 0;
    for (shd_time second = 0; second <= 3600; second++) {
        assert_player(player, shd_player_seek(player, second * SHD_SECOND, NULL), SHD_OK);
        if (second == 60) after_a_minute = heap.calls;
    }
    assert_int_equal(heap.calls, after_a_minute);
    shd_player_destroy(player);
}

/* Every step that is played is first read, so the bytes read bound the work. */
static uint64_t bytes_to_reach(shd_time second, size_t size) {
    hour.tape.bytes_read = 0;
    shd_player *player = new_player(NULL);
    assert_player(player, shd_player_open(player, tape_read, &hour.tape, size), SHD_OK);
    assert_player(player, shd_player_seek(player, second * SHD_SECOND, NULL), SHD_OK);
    assert_int_equal(info_of(player).step, 4 * second + 1);
    shd_player_destroy(player);
    return hour.tape.bytes_read;
}

static void opening_and_seeking_cost_the_same_at_any_minute(void **state) {
    (void)state;
    uint64_t first = bytes_to_reach(60 + 29, hour.tape.size);
    assert_true(first < hour.tape.size / 20);
    for (shd_time minute = 2; minute < 60; minute += 3) {
        assert_in_range(bytes_to_reach(minute * 60 + 29, hour.tape.size), first * 0.9, first * 1.1);
        assert_in_range(bytes_to_reach(minute * 60 + 29, hour.tape.size - 999), 0, first * 1.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_that_is_told_nothing_adds_nothing_to_a_step),
        cmocka_unit_test(a_batch_stores_only_what_differs),
        cmocka_unit_test(smooth_motion_takes_a_few_bytes_a_camera),
        cmocka_unit_test(neither_end_allocates_after_the_first_minute),
        cmocka_unit_test(opening_and_seeking_cost_the_same_at_any_minute),
    };
    return cmocka_run_group_tests(tests, record_an_hour, release_the_hour);
}
