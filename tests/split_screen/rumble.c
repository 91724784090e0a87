/* Rumble: the levels of a gamepad's motors. */
#include "player.h"

static void turn_on(shd_camera player, float strength) {
    OK(shd_set_rumble_strength(world, &player, 1, strength));
}

static shd_shake add_wave(const char *group, float hertz, float cm) {
    shd_layer_def layer = layer_def(SHD_KIND_WAVE, cm);
    layer.move.speed = hertz;
    layer.group = group;
    return add_lasting(group, layer);
}

struct range {
    shd_rumble least, most;
};

static struct range range_over(double seconds, int rate) {
    struct range range = {{1, 1}, {0, 0}};
    for (int frame = 0; frame < seconds * rate; frame++) {
        OK(shd_step_time(world, SHD_SECOND / rate));
        shd_rumble now = rumble_of(camera);
        range.least =
            (shd_rumble){fminf(range.least.low, now.low), fminf(range.least.high, now.high)};
        range.most = (shd_rumble){fmaxf(range.most.low, now.low), fmaxf(range.most.high, now.high)};
    }
    return range;
}

static struct range range_of_wave(float hertz, float cm, int rate) {
    open_world(world_def());
    turn_on(camera, 1);
    play(add_wave("world", hertz, cm));
    range_over(0.5, rate);
    return range_over(1, rate);
}

#define STILL(rumble) assert_true((rumble).low == 0 && (rumble).high == 0)

TEST(a_slow_shake_drives_the_low_motor_and_a_fast_one_the_high_at_any_frame_rate) {
    static const int rates[] = {25, 30, 60, 144, 240};
    for (size_t r = 0; r < COUNT(rates); r++) {
        struct range slow = range_of_wave(4, 2, rates[r]);
        assert_true(slow.least.low > 0.2 && slow.most.low < 0.4 && slow.most.high < 0.15);
        struct range fast = range_of_wave(30, 2, rates[r]);
        assert_true(fast.least.high > 0.35 && fast.most.high < 0.55 && fast.most.low < 0.1);
    }
    assert_true(range_of_wave(4, 0.2f, 60).most.low < 0.07);
    BETWEEN(range_of_wave(4, 1000, 60).least.low, 0.7, 1);
}

TEST(a_shot_is_felt_as_a_pulse_that_ends) {
    open_world(world_def());
    turn_on(camera, 1);
    STILL(range_over(0.2, 60).most);
    play(library_shake("weapon_shotgun"));
    struct range pulse = range_over(0.2, 60);
    assert_true(pulse.most.low > 0.3 && pulse.most.high > 0.2);
    range_over(1.5, 60);
    STILL(rumble_of(camera));
}

TEST(rumble_leaves_out_the_hands_and_the_body_and_ignores_what_only_the_screen_has) {
    open_world(world_def());
    shd_camera other = add_camera();
    shd_camera both[] = {camera, other};
    OK(shd_set_rumble_strength(world, both, 2, 1));
    play_on(other, add_wave("handheld", 5, 5));
    play_on(other, add_wave("body", 5, 5));
    play_on(other, add_wave("posture", 5, 5));
    shd_comfort_def comfort = comfort_def();
    comfort.shake = comfort.move = 0;
    set_comfort(other, comfort);
    shd_move_limit_def limit = move_limit_def();
    limit.radius = 0;
    OK(shd_set_move_limits(world, &other, 1, &limit, 0));
    run(0.5);
    STILL(rumble_of(other));

    OK(shd_play_many(world, both, 2, add_wave("world", 12, 3), NULL, NULL));
    run(0.5);
    shd_rumble levels[2];
    OK(shd_get_rumble(world, both, 2, levels, 0));
    assert_true(levels[0].low > 0.1 && levels[0].high > 0.1);
    assert_memory_equal(&levels[0], &levels[1], sizeof *levels);
}

TEST(footsteps_and_crouching_leave_the_motors_still_but_a_landing_is_felt) {
    open_world(world_def());
    turn_on(camera, 1);
    shd_shake body[] = {library_shake("body_walk"), library_shake("body_sprint"),
                        library_shake("body_crouch"), library_shake("body_jump")};
    OK(shd_set_body(world, &camera, 1, body, COUNT(body)));
    static const uint32_t acts[] = {0, SHD_CHARACTER_SPRINTING, SHD_CHARACTER_CROUCHING, 0};
    for (size_t act = 0; act < COUNT(acts); act++) {
        shd_character walker = {.velocity = {400}, .flags = SHD_CHARACTER_GROUNDED | acts[act]};
        OK(shd_set_characters(world, &camera, 1, &walker, 0));
        STILL(range_over(1.5, 60).most);
        assert_true(run(0).up != 0);
    }
    OK(shd_send_event(world, &camera, 1, "land", 1, 0));
    assert_true(range_over(0.3, 60).most.low > 0.3);
}

TEST(the_slider_scales_rumble_and_is_no_part_of_the_hash) {
    static struct saved start;
    play(add_wave("world", 4, 5));
    save(&start);
    run(0.5);
    STILL(rumble_of(camera));
    uint64_t hash = state_hash();
    OK(restore(&start, 0));
    turn_on(camera, 1);
    run(0.5);
    assert_int_equal(state_hash(), hash);
    float usual = rumble_of(camera).low;
    turn_on(camera, 0.5f);
    EXACTLY(rumble_of(camera).low, usual / 2);
    turn_on(camera, 1000);
    EXACTLY(rumble_of(camera).low, 1);
    turn_on(camera, 0);
    STILL(rumble_of(camera));
    REFUSED(SHD_INVALID, "strength", shd_set_rumble_strength(world, &camera, 1, -1));
    REFUSED(SHD_STALE, "cameras[0]",
            shd_get_rumble(world, &(shd_camera){0}, 1, &(shd_rumble){0}, 0));
}

TEST(rumble_stops_in_a_pause_but_for_shakes_in_real_time) {
    add_clock("own", 1, false);
    OK(shd_set_clock(world, &camera, 1, "own"));
    turn_on(camera, 1);
    play(add_wave("world", 6, 20));
    assert_true(fabsf(run(0.54).up) > 15);
    OK(shd_set_clock_scale(world, "own", 0));
    run(0.2);
    STILL(rumble_of(camera));

    shd_layer_def layer = layer_def(SHD_KIND_KICK, 5);
    shd_shake_def click = shake_def("click", &layer, 1);
    click.unscaled_time = 1;
    play(add_shake(click));
    assert_true(range_over(0.2, 60).most.low > 0.2);
}

TEST(turning_rumble_on_or_restoring_in_the_middle_of_a_shake_gives_no_thump) {
    static struct saved still;
    save(&still);
    play(add_steady("world", UP, 30));
    run(0.1);
    turn_on(camera, 1);
    STILL(range_over(0.2, 60).most);
    OK(restore(&still, SHD_RESTORE_KEEP_VIEWER));
    STILL(range_over(0.2, 60).most);
}

TEST(a_spectator_in_any_slot_feels_a_target_that_has_no_rumble_itself) {
    shd_shake wave = add_wave("world", 10, 3);
    shd_camera target = camera;
    shd_camera twin = add_camera();
    for (int i = 0; i < 600; i++) camera = add_camera();
    OK(shd_watch(world, &camera, 1, target, 0));
    play_on(target, wave);
    play_on(twin, wave);
    turn_on(camera, 1);
    turn_on(twin, 1);
    run(0.5);
    STILL(rumble_of(target));
    shd_rumble felt = rumble_of(camera);
    assert_true(felt.low > 0.1);
    EXACTLY(felt.low, rumble_of(twin).low);
    EXACTLY(felt.high, rumble_of(twin).high);

    OK(shd_camera_remove(world, target));
    struct range after = range_over(0.05, 120);
    assert_true(after.most.low <= felt.low * 1.2 && after.least.low > felt.low / 2);
    run(0.8);
    STILL(rumble_of(camera));
}
