/* A cut or a respawn moves nothing: no event, lean or speed comes from it. */
#include "frames.h"

static size_t events_in_step(void) {
    size_t count;
    OK(shd_get_events(world, &camera, 1, NULL, 0, &count));
    return count;
}

/* Cuts at step 60, and gives the new character `late` steps after that. */
static void check_respawn(shd_character before, shd_character after, int late) {
    open_plain(world_def());
    before.flags |= SHD_CHARACTER_SENDS_FOOTSTEPS | SHD_CHARACTER_HAS_HEADING;
    after.flags |= SHD_CHARACTER_SENDS_FOOTSTEPS | SHD_CHARACTER_HAS_HEADING;
    for (int i = 0; i < 120; i++) {
        shd_shot shot = i < 60 ? shot_at(0, 0, 0) : turned(shot_at(5000, 0, 0), 0, 180, 0);
        shot.fov = i < 60 ? 60 : 90;
        shot.flags = i == 60 ? SHD_SHOT_CUT : 0;
        set_shot(shot);
        OK(shd_set_characters(world, &camera, 1, i < 60 + late ? &before : &after, 0));
        step(1.0 / 60);
        assert_int_equal(events_in_step(), 0);
        EXACTLY(signal_now("character.acceleration") + signal_now("camera.acceleration"), 0);
        EXACTLY(signal_now("camera.speed") + signal_now("camera.turn_rate"), 0);
        EXACTLY(signal_now("character.turn_rate"), 0);
        EXACTLY(signal_now("camera.zoom_rate"), 0);
    }
}

TEST(a_respawn_fires_nothing_and_is_no_acceleration_or_turn) {
    const shd_character characters[] = {
        {.velocity = {2500}, .flags = GROUNDED},
        {.velocity = {-600}, .heading = 170, .flags = GROUNDED | SHD_CHARACTER_CROUCHING},
        {.velocity = {0, 0, -1500}, .heading = 40},
        {.velocity = {0, 0, 600}},
        {.heading = -90, .flags = GROUNDED}};
    for (size_t from = 0; from < COUNT(characters); from++)
        for (size_t to = 0; to < COUNT(characters); to++)
            for (int late = 0; late < 3; late++)
                check_respawn(characters[from], characters[to], late);
}

TEST(a_respawn_in_a_pause_fires_nothing_when_time_runs_again) {
    set_shot(shot_at(0, 0, 0));
    set_character(0, 0, -1500, 0);
    run(1);
    OK(shd_set_time_scale(world, 0));
    shd_shot shot = shot_at(5000, 0, 0);
    shot.flags = SHD_SHOT_CUT;
    set_shot(shot);
    set_character(0, 0, 0, GROUNDED);
    run(1);
    OK(shd_set_time_scale(world, 1));
    for (int i = 0; i < 30; i++) {
        step(1.0 / 60);
        assert_int_equal(events_in_step(), 0);
    }
}

TEST(a_cut_from_a_pan_to_a_still_shot_leaves_nothing_to_lag_behind) {
    shd_layer_def inertia = layer_def(SHD_KIND_RESPONSE, 1);
    inertia.follows = "camera.yaw_rate";
    inertia.full_at = 100;
    inertia.lags = 1;
    play_layer(inertia);
    for (int i = 0; i < 240; i++) {
        shd_shot shot = turned(shot_at(0, 0, 0), 0, i < 120 ? (float)i : 0, 0);
        shot.flags = i == 120 ? SHD_SHOT_CUT : 0;
        set_shot(shot);
        shd_pose pose = step(1.0 / 60);
        if (i == 2) assert_true(pose.up > 0.3);
        if (i > 100) NEAR(pose.up, 0, 1e-3);
    }
}
