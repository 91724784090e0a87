/* Views at their extremes: straight up or down, through any lens, and with a subject to keep
 * framed. */
#include "frames.h"

TEST(headings_hold_looking_straight_up_or_down) {
    static const float pitches[] = {-93, -90, -89.99f, -88, -80, 0, 85, 90};
    for (size_t p = 0; p < COUNT(pitches); p++)
        for (int yaw = -170; yaw < 180; yaw += 70) {
            double along = (yaw + 30) * RADIANS;
            set_shot(turned(shot_at(0, 0, 0), pitches[p], (float)yaw, 0));
            set_character((float)(300 * cos(along)), (float)(300 * sin(along)), 0, GROUNDED);
            step(0.01);
            NEAR(signal_now("character.forward_speed"), 300 * cos(30 * RADIANS), 0.01);
            NEAR(signal_now("character.right_speed"), 150, 0.01);
        }
}

TEST(a_level_horizon_neither_tips_a_usual_view_nor_spins_a_steep_one) {
    shd_comfort_def comfort = comfort_def();
    comfort.level_horizon = comfort.at_once = 1;
    set_comfort(camera, comfort);
    play(add_steady("world", YAW, 3));
    play(add_steady("world", ROLL, 3));
    for (int pitch = -90; pitch <= 90; pitch += 5) {
        shd_shot shot = turned(shot_at(0, 0, 0), (float)pitch, 40, 0);
        set_shot(shot);
        step(0.01);
        struct vector top = model_rotate(shot.rotation, (struct vector){0, 0, 1});
        struct vector ahead = model_rotate(shot.rotation, (struct vector){1, 0, 0});
        if (abs(pitch) <= 60)
            NEAR(model_rotate(view_of(camera).rotation, (struct vector){0, 1, 0}).z, 0, 1e-5);
        if (abs(pitch) < 80) continue;
        NEAR(in_view((double[]){top.x, top.y, top.z}).y, 0, 1e-5);
        NEAR(in_view((double[]){ahead.x, ahead.y, ahead.z}).y, -sin(3 * RADIANS), 1e-5);
    }
}

static double fov_with(float fov, float lens) {
    open_plain(world_def());
    shd_shot shot = shot_at(0, 0, 0);
    shot.fov = fov;
    set_shot(shot);
    play(add_steady("world", LENS, lens));
    step(0.01);
    return view_of(camera).fov;
}

TEST(a_lens_adds_to_a_usual_view_and_acts_in_proportion_in_a_scope) {
    for (int lens = -15; lens <= 15; lens += 6) {
        for (int fov = 30; fov <= 150; fov += 30)
            EXACTLY(fov_with((float)fov, (float)lens), fov + lens);
        for (int fov = 1; fov < 30; fov *= 3)
            NEAR(fov_with((float)fov, (float)lens) / fov, 1 + lens / 30.0, 1e-6);
    }
}

TEST(a_view_never_collapses_or_flips) {
    static const float views[] = {0.01f, 2, 30, 60, 150, 172, 179.5f};
    for (size_t v = 0; v < COUNT(views); v++) {
        double last = 0;
        for (int lens = -200; lens <= 200; lens += 25) {
            double fov = fov_with(views[v], (float)lens);
            assert_true(fov >= last && fov > views[v] / 4 && fov < 180);
            last = fov;
        }
    }
    EXACTLY(fov_with(220, 10), 230);
    EXACTLY(fov_with(360, 10), 360);
}

/* How far the subject strays on screen, in half widths of the picture. */
static double strays(shd_shot shot, float keep_framed, const char *shake) {
    open_world(world_def());
    shd_group_def group = shd_get_mixer(world)->groups[HANDHELD];
    group.keep_framed = keep_framed;
    OK(shd_set_group(world, &group));
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    set_shot(shot);
    AT_REST(step(0.1));
    struct vector still = in_view(shot.subject);
    play(shake ? from_library(shake) : add_steady("handheld", LENS, 5));
    double most = 0;
    for (int i = 0; i < 100; i++) {
        step(0.1);
        struct vector now = in_view(shot.subject);
        double was = still.x * tan(shot.fov / 2 * RADIANS);
        double is = now.x * tan(view_of(camera).fov / 2 * RADIANS);
        most = fmax(most, hypot(now.y / is - still.y / was, now.z / is - still.z / was));
    }
    return most;
}

TEST(keep_framed_at_1_pins_a_subject_at_any_distance_and_anywhere_on_screen) {
    static const double places[][2] = {{0, 0}, {0.5, 0.3}, {-0.55, 0}, {0.1, -0.4}};
    for (int distance = 40; distance < 1e6; distance *= 7)
        for (size_t p = 0; p < COUNT(places); p++) {
            shd_shot shot = turned(shot_at(0, 0, 0), -20, 130, 5);
            struct vector to =
                model_rotate(shot.rotation, (struct vector){distance, distance * places[p][0],
                                                            distance * places[p][1]});
            memcpy(shot.subject, (double[]){to.x, to.y, to.z}, sizeof shot.subject);
            assert_true(strays(shot, 0, "handheld_action") > 0.02);
            NEAR(strays(shot, 1, "handheld_action"), 0, 1e-4);
            NEAR(strays(shot, 1, NULL), 0, 1e-4);
        }
}

TEST(a_far_subject_is_spared_its_share_though_the_orbit_is_limited) {
    shd_shot shot = shot_at(0, 0, 0);
    shot.subject[0] = 5000;
    NEAR(strays(shot, 0.6f, "handheld_action") / strays(shot, 0, "handheld_action"), 0.4, 0.02);
}
