/* Built-in shakes at film and television frame rates, under the sliders, and in pixels. */
#include "frames.h"

/* The mean square of each axis of a shake that plays once, started some way into a frame. */
static void measure(const char *name, int rate, double late, double power[AXES]) {
    shd_play_def def = play_def();
    def.delay = late / rate;
    def.plays = SHD_PLAYS_ONCE;
    def.has_seed = 1;
    memset(power, 0, AXES * sizeof *power);
    for (def.seed = 0; def.seed < 4; def.seed++) {
        open_world(world_def());
        shd_playback playback = play_with(from_library(name), def);
        for (int frame = 0; frame < 2 * rate && shd_is_playing(world, playback); frame++) {
            shd_pose pose = step(1.0 / rate);
            for (int axis = 0; axis < AXES; axis++)
                power[axis] += pow(axis_of(pose, axis), 2) / rate;
        }
    }
}

TEST_ONCE(no_shake_vanishes_between_the_frames) {
    static const int rates[] = {24, 25, 30, 50};
    const char *name;
    for (uint32_t s = 0; (name = shd_library_shake_name(s)); s++) {
        double whole[AXES];
        measure(name, 240, 0, whole);
        for (size_t r = 0; r < 3 * COUNT(rates); r++) {
            double seen[AXES];
            measure(name, rates[r / 3], (double)(r % 3) / 3, seen);
            for (int axis = 0; axis < AXES; axis++)
                if (seen[axis] < 0.4 * whole[axis])
                    fail_msg("%s keeps %g of its RMS on axis %d at %d fps", name,
                             sqrt(seen[axis] / whole[axis]), axis, rates[r / 3]);
        }
    }
}

TEST(the_shake_slider_silences_a_crouch_and_the_push_of_a_jump) {
    for (int slider = 0; slider < 2; slider++) {
        shd_comfort_def comfort = comfort_def();
        comfort.shake = (float)slider;
        comfort.at_once = 1;
        open_world(world_def());
        set_comfort(camera, comfort);
        play(from_library("body_crouch"));
        play(from_library("body_jump"));
        set_character(0, 0, 0, GROUNDED);
        run(0.5);
        set_character(0, 0, 0, GROUNDED | SHD_CHARACTER_CROUCHING);
        assert_int_equal(run(0.1).up != 0, slider);
        assert_true(read_group(RUMBLE).meter[0] > 1);
        AT_REST(run(1));
        set_character(0, 0, 400, SHD_CHARACTER_CROUCHING);
        assert_int_equal(run(0.1).up != 0, slider);
        assert_true(read_group(IMPACTS).meter[0] > 1);
    }
}

static void check_classic(float strength, double duration, int copies) {
    shd_world_def flat = world_def();
    flat.space = SHD_SPACE_2D;
    open_world(flat);
    shd_play_def def = play_def();
    def.strength = strength;
    def.duration = duration;
    for (int i = 0; i < copies; i++) play_with(from_library("screen_classic"), def);
    int steps = duration == SHD_AUTO ? 5 : (int)lround(duration * 60);
    shd_pose last = {0};
    for (int frame = 0; frame < steps || shd_is_shaking(world, camera); frame++) {
        shd_pose pose = step(1.0 / 60);
        for (int axis = RIGHT; axis <= UP; axis++) {
            double from = axis_of(last, axis);
            double to = axis_of(pose, axis);
            if (frame < steps) NEAR(fabs(to - from), strength, 1e-4);
            if (frame >= steps) NEAR(to, copysign(fmax(fabs(from) - 0.3, 0), from), 1e-3);
        }
        assert_true(frame <= (steps + 1) * (1 + strength / 0.3));
        last = pose;
    }
    AT_REST(last);
}

TEST(screen_classic_steps_once_a_frame_for_its_duration_and_slides_back_at_one_speed) {
    static const float strengths[] = {0.5f, 1, 4, 20};
    for (size_t s = 0; s < COUNT(strengths); s++) {
        check_classic(strengths[s], SHD_AUTO, 1);
        check_classic(strengths[s], SHD_AUTO, 6);
        check_classic(strengths[s], 2.0 / 60, 1);
        check_classic(strengths[s], 0.5, 1);
    }
}
