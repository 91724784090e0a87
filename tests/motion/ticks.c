/* Shots that arrive on a tick of their own, by a noisy clock, or from a path that starts and ends.
 */
#include "frames.h"

/* Calls `check` in a new world for every mix of frame rate, tick rate and clock. */
static void for_every_host(void (*check)(struct host host)) {
    static const double frame_rates[] = {30, 60, 75, 90, 144, 240};
    static const double tick_rates[] = {0, 20, 25, 30, 50, 60, 64, 90, 100, 120};
    for (size_t f = 0; f < COUNT(frame_rates); f++)
        for (size_t t = 0; t < COUNT(tick_rates); t++)
            for (int manner = 0; manner < 3; manner++) {
                /* A noisy clock hides a tick that is much faster than the frames. */
                if (manner == 1 && tick_rates[t] > 2 * frame_rates[f]) continue;
                open_plain(world_def());
                check((struct host){frame_rates[f], tick_rates[t], manner == 1 ? 0.002 : 0,
                                    manner == 2});
            }
}

static shd_shot heading_at(double x, double yaw) {
    return turned(shot_at(x, 0, 0), 0, (float)remainder(yaw, 360), 0);
}

static void check_steady(struct host host) {
    struct tally events = {0};
    for (struct frames frames = {.host = host}; next_frame(&frames, 6);) {
        double t = frames.tick_time;
        shd_shot shot = heading_at(2500 * t, 130 * t);
        shot.fov = (float)(100 - 10 * t);
        shd_character character = {.heading = (float)(-70 * t)};
        character.flags = SHD_CHARACTER_HAS_HEADING;
        if (frames.time > 2) OK(shd_set_characters(world, &camera, 1, &character, 0));
        show(&frames, shot);
        tally("jolt", frames.time, &events);
        tally("whip_pan", frames.time, &events);
        if (frames.time < 1.5) continue;
        EXPECT(host, signal_now("camera.speed"), 2400, 2600);
        EXPECT(host, signal_now("camera.acceleration"), 0, 100);
        EXPECT(host, signal_now("camera.yaw_rate"), 124, 136);
        EXPECT(host, signal_now("camera.zoom_rate"), -10.5, -9.5);
        if (frames.time > 4.5) EXPECT(host, signal_now("character.turn_rate"), -73, -67);
    }
    EXPECT(host, events.count, 0, 0);
}

TEST_ONCE(steady_motion_gives_steady_signals_and_no_events) { for_every_host(check_steady); }

/* Uneven frames drift against a tick of twice their rate, and then hold one more or less in runs.
 * Each digit is the ticks of a frame, after two seconds of 2s, and the last one goes on. */
TEST_ONCE(a_run_of_frames_with_odd_ticks_is_no_jolt_and_hides_no_crash) {
    static const char *const runs[] = {"13132", "31312", "1313132", "13231232", "13130", "310"};
    for (size_t r = 0; r < COUNT(runs); r++) {
        struct tally jolts = {0};
        int last = (int)strlen(runs[r]) - 1;
        double x = 0;
        open_plain(world_def());
        for (int frame = -120; frame < 60; frame++) {
            x += 25 * (frame < 0 ? 2 : runs[r][frame < last ? frame : last] - '0');
            set_shot(shot_at(x, 0, 0));
            step(1.0 / 60);
            tally("jolt", frame, &jolts);
        }
        assert_int_equal(jolts.count, runs[r][last] == '0');
    }
}

static void check_crash(struct host host) {
    static const struct {
        double from, to, when;
    } crashes[] = {
        {2500, 0, 2}, {2500, 0, 2.013}, {900, 0, 2.037}, {3000, 1500, 2.02}, {2000, -400, 2}};
    for (size_t c = 0; c < COUNT(crashes); c++) {
        struct tally jolts = {0};
        double when = crashes[c].when;
        open_plain(world_def());
        for (struct frames frames = {.host = host}; next_frame(&frames, 3);) {
            double t = frames.tick_time;
            show(
                &frames,
                shot_at(crashes[c].from * fmin(t, when) + crashes[c].to * fmax(t - when, 0), 0, 0));
            tally("jolt", frames.time, &jolts);
        }
        EXPECT(host, jolts.count, 1, 1);
        EXPECT(host, jolts.first_time, when, when + 0.15);
        EXPECT(host, jolts.strength, 0.33, 1);
    }
}

TEST_ONCE(a_crash_fires_one_jolt_within_150_ms) { for_every_host(check_crash); }

static void check_whip_pan(struct host host) {
    for (int panning = 0; panning <= 60; panning += 60) {
        struct tally whips = {0};
        open_plain(world_def());
        for (struct frames frames = {.host = host}; next_frame(&frames, 3);) {
            double t = frames.tick_time;
            show(&frames, heading_at(0, panning * t + 450 * fmin(fmax(t - 2.01, 0), 0.4)));
            tally("whip_pan", frames.time, &whips);
        }
        EXPECT(host, whips.count, 1, 1);
        EXPECT(host, whips.first_time, 2.01, 2.16);
    }
}

TEST_ONCE(a_whip_pan_fires_once_within_150_ms) { for_every_host(check_whip_pan); }

/* A path that waits, sets off at full speed, cuts to another, and ends. */
static void check_path(struct host host) {
    struct tally events = {0};
    bool has_cut = false;
    for (struct frames frames = {.host = host}; next_frame(&frames, 4);) {
        double t = fmin(fmax(frames.tick_time - 0.51, 0), 2.5);
        shd_shot shot =
            t < 1.2 ? heading_at(2500 * t, 100 * t) : heading_at(1e5 - 1200 * t, -50 * t);
        shot.flags = t >= 1.2 && !has_cut ? SHD_SHOT_CUT : 0;
        has_cut = t >= 1.2;
        frames.tells &= frames.time < 2.9;
        show(&frames, shot);
        tally("jolt", frames.time, &events);
        tally("whip_pan", frames.time, &events);
        if (t > 1) EXPECT(host, signal_now("camera.speed"), 0, 5100);
    }
    EXPECT(host, events.count, 0, 0);
    EXPECT(host, signal_now("camera.speed") + signal_now("camera.turn_rate"), 0, 0);
}

TEST_ONCE(a_path_that_starts_cuts_and_ends_fires_nothing) { for_every_host(check_path); }

static void check_braking(struct host host) {
    for (int hard = 0; hard < 2; hard++) {
        struct tally jolts = {0};
        open_plain(world_def());
        for (struct frames frames = {.host = host}; next_frame(&frames, 2);) {
            double lost = fmax(frames.tick_time - 1, 0) * (hard ? 9000 : 3000);
            set_character((float)fmax(2000 - lost, 0), 0, 0, GROUNDED);
            step(frames.length);
            tally("jolt", frames.time, &jolts);
            if (!hard && frames.time > 1.4 && frames.time < 1.6 && host.tick_rate < host.frame_rate)
                EXPECT(host, signal_now("character.acceleration"), 2700, 3300);
        }
        EXPECT(host, jolts.count, hard, hard);
    }
}

TEST_ONCE(a_character_on_a_tick_brakes_steadily_and_crashes_once) { for_every_host(check_braking); }

TEST(frames_that_truly_vary_in_length_are_measured_exactly) {
    uint32_t random = 1;
    double t = 0;
    set_shot(shot_at(0, 0, 0));
    step(0.01);
    for (int i = 0; i < 600; i++) {
        double length = 0.008 + 0.02 * next_random(&random);
        double from = 2000 * t + 300 * sin(2 * t);
        t += length;
        double to = 2000 * t + 300 * sin(2 * t);
        set_shot(shot_at(to, 0, 0));
        step(length);
        NEAR(signal_now("camera.speed"), (to - from) / length, 0.01);
    }
}

TEST(a_host_may_change_its_rates_in_mid_drive) {
    static const struct host hosts[] = {
        {60, 0, 0.002, false}, {30, 0, 0.002, false}, {144, 20, 0, false}, {144, 0, 0, false},
        {144, 50, 0, false},   {60, 50, 0, false},    {60, 30, 0, false},  {60, 0, 0, false}};
    struct tally jolts = {0};
    for (size_t h = 0; h < COUNT(hosts); h++) {
        for (struct frames frames = {.host = hosts[h]}; next_frame(&frames, 3);) {
            show(&frames, shot_at(2500 * (3 * (double)h + frames.tick_time), 0, 0));
            tally("jolt", frames.time, &jolts);
        }
        EXPECT(hosts[h], signal_now("camera.speed"), 2400, 2600);
        EXPECT(hosts[h], jolts.count, 0, 0);
    }
}
