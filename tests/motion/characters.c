/* Characters whose flags flicker, come early or late, or say what they are not doing. */
#include "frames.h"

static const double rates[] = {30, 60, 144};

struct events {
    struct tally footsteps, jumps, landings, jolts;
};

static void listen(const struct frames *frames, struct events *events) {
    step(frames->length);
    tally("footstep", frames->time, &events->footsteps);
    tally("jump", frames->time, &events->jumps);
    tally("land", frames->time, &events->landings);
    tally("jolt", frames->time, &events->jolts);
}

/* Loses the ground for the last `airborne` seconds of every 0.3. */
static struct events take_stairs(struct host host, double airborne, double rise, double gravity) {
    struct events events = {0};
    open_plain(world_def());
    for (struct frames frames = {.host = host}; next_frame(&frames, 9);) {
        double aloft = fmod(frames.time, 0.3) - (0.3 - airborne);
        set_character(300, 0, (float)(rise - gravity * fmax(aloft, 0)), aloft > 0 ? 0 : GROUNDED);
        listen(&frames, &events);
        EXPECT(host, signal_now("character.grounded"), 1, 1);
        EXPECT(host, signal_now("character.air_time"), 0, 0);
        EXPECT(host, read_camera().locomotion, SHD_LOCOMOTION_WALKING, SHD_LOCOMOTION_WALKING);
    }
    return events;
}

TEST(steps_go_on_up_and_down_stairs) {
    static const double stairs[][3] = {
        {0.05, -150, 0}, {0.15, -400, 0}, {0.1, 150, 0}, {0.15, 0, 980}};
    for (size_t r = 0; r < COUNT(rates); r++)
        for (size_t s = 0; s < COUNT(stairs); s++) {
            struct host host = {.frame_rate = rates[r]};
            struct events events = take_stairs(host, stairs[s][0], stairs[s][1], stairs[s][2]);
            EXPECT(host, events.footsteps.count, 22, 22);
            EXPECT(host, events.jumps.count + events.landings.count + events.jolts.count, 0, 0);
        }
}

/* A jump at 1 s that comes down at the same speed, with its flag `late` by some steps. */
static void check_jump(struct host host, double speed, int late) {
    struct events events = {0};
    int take_off = (int)host.frame_rate;
    int touch_down = take_off + (int)(2 * speed / 980 * host.frame_rate);
    open_plain(world_def());
    for (struct frames frames = {.host = host}; next_frame(&frames, 6);) {
        bool flies = frames.count >= take_off && frames.count < touch_down;
        bool flagged = frames.count - late >= take_off && frames.count - late < touch_down;
        set_character(300, 0, flies ? (float)(speed - 980 * (frames.time - 1)) : 0,
                      flagged ? 0 : GROUNDED);
        listen(&frames, &events);
    }
    double delay = late > 0 ? late / host.frame_rate : 0;
    EXPECT(host, events.jumps.count, 1, 1);
    EXPECT(host, events.jumps.first_time - delay, 1 - 1e-9, 1 + 1e-9);
    EXPECT(host, events.landings.count, 1, 1);
    EXPECT(host, events.landings.first_time * host.frame_rate - touch_down, late - 1e-6,
           late + 1e-6);
    EXPECT(host, events.landings.strength, fmin((speed - 140) / 1000, 1), speed / 1000);
    EXPECT(host, events.jolts.count, 0, 0);
}

TEST(a_jump_and_its_landing_fire_once_with_a_flag_that_is_early_or_late) {
    for (size_t r = 0; r < COUNT(rates); r++)
        for (int late = -2; late <= 2; late++)
            for (int speed = 300; speed < 2000; speed += 600)
                check_jump((struct host){.frame_rate = rates[r]}, speed, late);
}

TEST(a_walk_off_a_ledge_lands_once_though_the_flag_bounces) {
    struct events events = {0};
    for (struct frames frames = {.host.frame_rate = 60}; next_frame(&frames, 3);) {
        bool falls = frames.count > 60 && frames.count <= 90;
        set_character(300, 0, falls ? (float)(-980 * (frames.time - 1)) : 0,
                      falls || frames.count == 92 ? 0 : GROUNDED);
        listen(&frames, &events);
        if (frames.count == 90) NEAR(signal_now("character.air_time"), 0.5, 1e-4);
    }
    assert_int_equal(events.jumps.count + events.jolts.count, 0);
    assert_int_equal(events.landings.count, 1);
    NEAR(events.landings.strength, 0.49, 1e-4);
}

TEST(a_fall_that_stops_with_no_ground_is_a_jolt) {
    struct events events = {0};
    for (struct frames frames = {.host.frame_rate = 60}; next_frame(&frames, 2);) {
        set_character(0, 0, frames.time < 1 ? -900 : 0, 0);
        listen(&frames, &events);
    }
    assert_int_equal(events.jolts.count, 1);
    BETWEEN(events.jolts.first_time, 1, 1.15);
    NEAR(events.jolts.strength, 0.6, 1e-5);
}

/* Strafes each way in turn for a second. A positive `sharpness` is a rate of easing, and a negative
 * one an acceleration. */
static int jolts_of_strafing(struct host host, double run, double sharpness, bool by_shots) {
    struct tally jolts = {0};
    double speed = 0;
    double y = 0;
    open_plain(world_def());
    for (struct frames frames = {.host = host}; next_frame(&frames, 4);) {
        double gap = ((int)frames.time % 2 ? -run : run) - speed;
        double most = sharpness > 0 ? fabs(gap) * (1 - exp(-sharpness * frames.length))
                                    : -sharpness * frames.length;
        speed += frames.count == 1 ? gap : copysign(fmin(fabs(gap), most), gap);
        y += speed * frames.length;
        if (by_shots) set_shot(shot_at(0, y, 0));
        if (!by_shots) set_character(0, (float)speed, 0, GROUNDED);
        step(frames.length);
        tally("jolt", frames.time, &jolts);
    }
    return jolts.count;
}

TEST_ONCE(a_runner_who_turns_round_does_not_crash) {
    static const double sharpnesses[] = {4, 6, 10, 30, 1e6, -4200, -10000, -36000};
    for (size_t r = 0; r < COUNT(rates); r++)
        for (size_t s = 0; s < COUNT(sharpnesses); s++)
            for (int run = 300; run < 1200; run += 300) {
                struct host host = {.frame_rate = rates[r]};
                EXPECT(host, jolts_of_strafing(host, run, sharpnesses[s], false), 0, 0);
                EXPECT(host, jolts_of_strafing(host, run, sharpnesses[s], true), 0, 0);
            }
}

static struct tally jolts_of_change(float from, float forward, float right) {
    struct events events = {0};
    open_plain(world_def());
    for (struct frames frames = {.host.frame_rate = 60}; next_frame(&frames, 2);) {
        bool after = frames.count >= 60;
        set_character(after ? forward : from, after ? right : 0, 0, GROUNDED);
        listen(&frames, &events);
    }
    return events.jolts;
}

TEST(a_vehicle_that_hits_a_wall_crashes_and_a_runner_who_sets_off_or_swerves_does_not) {
    static const float crashes[][3] = {{2500, 0, 0},   {2500, -2500, 0}, {2500, 1500, 1000},
                                       {900, -200, 0}, {700, 0, 0},      {0, 1000, 0}};
    for (size_t c = 0; c < COUNT(crashes); c++) {
        struct tally jolts = jolts_of_change(crashes[c][0], crashes[c][1], crashes[c][2]);
        assert_int_equal(jolts.count, 1);
        BETWEEN(jolts.first_time, 0.999, crashes[c][0] > 1200 ? 1.001 : 1.15);
    }
    assert_int_equal(jolts_of_change(0, 600, 0).count, 0);
    assert_int_equal(jolts_of_change(600, 0, 600).count, 0);
    assert_int_equal(jolts_of_change(900, -300, 0).count, 0);
}

TEST(a_character_that_sprints_or_sends_footsteps_is_on_foot_at_any_speed) {
    static const uint32_t signs[] = {SHD_CHARACTER_SPRINTING, SHD_CHARACTER_SENDS_FOOTSTEPS};
    for (size_t k = 0; k < 2 * COUNT(signs); k++) {
        struct events events = {0};
        double speed = 2000;
        open_plain(world_def());
        for (struct frames frames = {.host.frame_rate = 60}; next_frame(&frames, 4);) {
            speed += (((int)frames.time % 2 ? -2000 : 2000) - speed) * (k / 2 ? 1 : 0.15);
            set_character(frames.time < 3.8 ? (float)speed : 0, 0, 0, GROUNDED | signs[k % 2]);
            listen(&frames, &events);
        }
        assert_int_equal(events.jolts.count, 1);
        BETWEEN(events.jolts.first_time, 3.79, 3.95);
    }
}

TEST(sprinting_on_the_spot_is_rest) {
    play(from_library("body_sprint"));
    play(from_library("state_out_of_breath"));
    set_character(0, 0, 0, GROUNDED | SHD_CHARACTER_SPRINTING);
    AT_REST(run(10));
    EXACTLY(signal_now("effort") + signal_now("character.sprinting"), 0);
    set_character(600, 0, 0, GROUNDED | SHD_CHARACTER_SPRINTING);
    NEAR(run(2).lens, 5, 0.01);
    NEAR(signal_now("effort"), 0.25, 1e-3);
    set_character(0, 0, 0, GROUNDED | SHD_CHARACTER_SPRINTING);
    AT_REST(run(10));
}
