/* A player's focus, comfort and shakes. */
#include "take.h"

static struct take take;

static bool find_slot(shd_world *world, uint32_t slot, shd_camera *camera) {
    shd_camera cameras[MOST_PLAYERS];
    size_t count;
    assert_int_equal(shd_camera_list(world, cameras, MOST_PLAYERS, &count), SHD_OK);
    while (count--)
        if (cameras[count].slot == slot) return *camera = cameras[count], true;
    return false;
}

/* In this match cameras join, leave, and watch and aim at one another. */
static void a_focus_gives_the_same_bits(void **state) {
    (void)state;
    shd_recorder_def def = dense_def();
    for (uint64_t dice = 1; dice <= 2; dice++) {
        take_match(&take, &def, dice, 300);
        shd_player *whole = open_player(NULL, &take.tape), *focused = open_player(NULL, &take.tape);
        uint32_t compared = 0;
        for (uint32_t slot = 0; slot < 8; slot++) {
            assert_player(focused, shd_player_set_cameras(focused, &(shd_camera){slot, 1}, 1),
                          SHD_OK);
            for (uint32_t i = 0; i < take.frame_count + 20; i++) {
                const struct frame *frame = &take.frames[i < take.frame_count ? i : i * 79 % 250];
                shd_time time, same_time;
                shd_camera camera;
                assert_player(whole, shd_player_seek(whole, frame->time, &time), SHD_OK);
                assert_player(focused, shd_player_seek(focused, frame->time, &same_time), SHD_OK);
                if (!find_slot(shd_player_world(whole), slot, &camera)) continue;
                assert_int_equal(picture_of(shd_player_world(focused), &camera, 1, same_time),
                                 picture_of(shd_player_world(whole), &camera, 1, time));
                compared++;
            }
        }
        assert_true(compared > 5 * take.frame_count);
        assert_player(focused, shd_player_set_cameras(focused, NULL, 0), SHD_OK);
        assert_shows(focused, &take.frames[take.frame_count - 1]);
        shd_player_destroy(whole), shd_player_destroy(focused);
        tape_release(&take.tape);
    }
}

static uint64_t plays_at(shd_player *player, shd_time time) {
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    assert_player(player, shd_player_seek(player, time, NULL), SHD_OK);
    assert_int_equal(shd_world_get_info(shd_player_world(player), &info), SHD_OK);
    return info.play_count;
}

/* Half of the crowd comes from the first snapshot, and half from a command. */
static void a_focus_runs_no_plays_for_the_others(void **state) {
    (void)state;
    static shd_camera cameras[600];
    shd_shake body = {shd_name_id("operator")}, engine = {shd_name_id("engine")};
    take = (struct take){.match = {.world = match_world(NULL, 0, false)}};
    shd_world *world = take.match.world;
    shd_volume_def everywhere = sphere_def(0, 1000, 0);
    shd_place_def here = place_def(0, 1000, 1000);
    everywhere.shake = "walk";
    shd_camera_add_many(world, cameras, 300, NULL, 0);
    shd_set_body(world, cameras, 300, &body, 1);
    take_begin(&take, NULL);
    shd_camera_add_many(world, cameras + 300, 300, NULL, 0);
    shd_set_body(world, cameras + 300, 300, &body, 1);
    shd_volume_add(world, &everywhere, &(shd_volume){0});
    shd_play_at(world, engine, &here, NULL, NULL);
    for (int step = 0; step < 10; step++) shd_step(world, 0.1);
    take_end(&take);

    shd_player *player = open_player(NULL, &take.tape);
    assert_int_equal(info_of(player).slot_count, 600);
    assert_int_equal(plays_at(player, SHD_SECOND), 3 * 600);
    shd_player_set_cameras(player, (shd_camera[]){cameras[7], cameras[555]}, 2);
    assert_int_equal(plays_at(player, SHD_SECOND), 3 * 2);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

static void run_jobs_backward(shd_job_fn job, uint32_t count, void *context, void *calls) {
    ++*(int *)calls;
    while (count--) job(count, count % 2, context);
}

/* Each target is in a tile of its own, which the focus had been passing over. */
static void a_focus_follows_its_camera_across_a_crowd(void **state) {
    (void)state;
    static shd_camera cameras[2200];
    shd_shake body = {shd_name_id("operator")};
    take = (struct take){.match = {.world = match_world(NULL, 0, false)}};
    shd_world *world = take.match.world;
    shd_recorder_def def = dense_def();
    take_begin(&take, &def);
    shd_camera_add_many(world, cameras, COUNT(cameras), NULL, 0);
    shd_set_body(world, cameras, COUNT(cameras), &body, 1);
    shd_aim_def aim = aim_def(0, 0, 0);
    aim.at = SHD_AIM_AT_CAMERA, aim.camera = cameras[2100];
    uint64_t pictures[40];
    for (int step = 0; step < 40; step++) {
        shd_shot shot = shot_at(500, 10 * step, 0);
        shd_set_shots(world, &aim.camera, 1, &shot, 0);
        if (step == 5) shd_watch(world, &cameras[7], 1, cameras[600], 0.3);
        if (step == 12) shd_watch(world, &cameras[600], 1, cameras[1200], 0.3);
        if (step == 18) shd_watch(world, &cameras[7], 1, cameras[1800], 1);
        if (step == 25) shd_aim(world, &cameras[7], 1, &aim, 0);
        shd_step(world, 0.1);
        pictures[step] = picture_of(world, &cameras[7], 1, (shd_time)step * SHD_SECOND / 10);
    }
    take_end(&take);

    int calls = 0;
    shd_world_def host = world_def();
    host.workers = 2, host.parallel_for = run_jobs_backward, host.parallel_for_user = &calls;
    shd_player_def playing = player_def();
    playing.world = &host;
    shd_player *player = open_player(&playing, &take.tape);
    shd_player_set_cameras(player, &cameras[7], 1);
    for (int i = 0; i < 80; i++) {
        shd_time step = i < 40 ? i : 79 - i, time;
        assert_player(player, shd_player_seek(player, step * SHD_SECOND / 10, &time), SHD_OK);
        assert_int_equal(picture_of(shd_player_world(player), &cameras[7], 1, time),
                         pictures[step]);
    }
    shd_player_set_cameras(player, NULL, 0);
    assert_player(player, shd_player_verify(player), SHD_OK);
    assert_true(calls > 0);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

/* The live twin is given the comfort again before each step, over whatever the match chose. */
static void comfort_is_overridden_as_if_all_along(void **state) {
    (void)state;
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0.4f, comfort.level_horizon = 1;
    comfort.groups = &(shd_group_scale){"handheld", 0.25f}, comfort.group_count = 1;
    shd_recorder_def def = dense_def();
    take_match(&take, &def, 3, 200);
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_set_comfort(player, &comfort), SHD_OK);

    comfort.at_once = 1;
    struct match twin = match_begin(NULL, 3);
    twin.comfort = &comfort;
    struct frame frames[COUNT(take.frames)];
    uint32_t count = 0, changed = 0;
    while (twin.steps < 200) {
        if (twin.steps == 100) match_revise(&twin);
        if (!match_advance(&twin)) continue;
        frames[count] = take.frames[count];
        frames[count].picture = picture(twin.world, frames[count].time);
        changed += frames[count].picture != take.frames[count].picture;
        assert_shows(player, &frames[count++]);
    }
    assert_true(changed > count / 2);
    for (uint32_t i = count; i--;) assert_shows(player, &frames[i]);

    assert_player(player, shd_player_set_comfort(player, NULL), SHD_OK);
    assert_shows(player, &take.frames[0]);
    shd_player_destroy(player);
    shd_world_destroy(twin.world);
    tape_release(&take.tape);
}

static void wrong_comfort_is_refused(void **state) {
    (void)state;
    take_match(&take, NULL, 4, 4);
    shd_player *player = open_player(NULL, &take.tape);
    shd_comfort_def comfort = comfort_def();
    comfort.shake = -1;
    assert_player(player, shd_player_set_comfort(player, &comfort), SHD_INVALID);
    assert_shows(player, &take.frames[0]);
    comfort.shake = 1, comfort.groups = &(shd_group_scale){"sparkles", 0}, comfort.group_count = 1;
    assert_player(player, shd_player_set_comfort(player, &comfort), SHD_OK);
    assert_int_not_equal(shd_player_seek(player, 0, NULL), SHD_OK);
    assert_non_null(strstr(shd_player_error(player), "sparkles"));
    shd_player_destroy(player);
    tape_release(&take.tape);
}

/* It has the copy rule of the match's, and ends sooner, so the match stops plays that are over. */
static shd_shake_def other_engine(shd_layer_def *layer) {
    *layer = full_layer_def(SHD_KIND_KICK);
    shd_shake_def def = shake_def("engine", layer, 1);
    def.only_one = SHD_ONLY_ONE_CARRY_ON;
    return def;
}

static uint64_t picture_at(shd_player *player, shd_time time) {
    shd_time inside;
    assert_player(player, shd_player_seek(player, time, &inside), SHD_OK);
    return picture(shd_player_world(player), inside);
}

static void any_range_with_other_shakes_has_the_bits_of_a_whole_run(void **state) {
    (void)state;
    shd_layer_def layers[2] = {full_layer_def(SHD_KIND_WAVE)};
    shd_shake_def defs[] = {shake_def("operator", layers, 1), other_engine(&layers[1]),
                            shake_def("not recorded", layers, 1)};
    shd_recorder_def def = dense_def();
    take_match(&take, &def, 1, 400);
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_set_shakes(player, defs, COUNT(defs)), SHD_OK);
    uint64_t whole[COUNT(take.frames)];
    uint32_t changed = 0;
    for (uint32_t i = 0; i < take.frame_count; i++) {
        whole[i] = picture_at(player, take.frames[i].time);
        changed += whole[i] != take.frames[i].picture;
    }
    assert_true(changed > take.frame_count * 9 / 10);
    for (uint32_t i = 0; i < take.frame_count; i += 13) {
        uint32_t frame = i * 7919 % take.frame_count;
        assert_int_equal(picture_at(player, take.frames[frame].time), whole[frame]);
    }
    assert_player(player, shd_player_set_shakes(player, NULL, 0), SHD_OK);
    assert_shows(player, &take.frames[take.frame_count - 1]);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

/* The recording starts with the old shake under way. */
static void other_shakes_show_from_the_first_instant(void **state) {
    (void)state;
    shd_layer_def layer = steady_def(UP, 1);
    shd_shake_def def = shake_def("lift", &layer, 1);
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    take = (struct take){.match = {.world = match_world(NULL, 0, false)}};
    shd_world *world = take.match.world;
    shd_camera camera;
    shd_shake shake;
    shd_camera_add(world, NULL, &camera);
    assert_int_equal(shd_shake_add(world, &def, &shake), SHD_OK);
    shd_play(world, camera, shake, NULL, NULL);
    shd_step(world, 1);
    take_begin(&take, NULL);
    shd_step(world, 0.01);
    take_end(&take);

    layer = steady_def(UP, 3);
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_set_shakes(player, &def, 1), SHD_OK);
    shd_pose pose;
    shd_sample_def sample;
    shd_sample_def_init(&sample, sizeof sample);
    sample.poses = &pose;
    assert_player(player, shd_player_seek(player, 0, &sample.time), SHD_OK);
    assert_int_equal(shd_sample(shd_player_world(player), &camera, 1, &sample), SHD_OK);
    assert_float_equal(pose.up, 3, 1e-5);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

/* The longer knock is still there to be joined, so the hum gets an earlier serial than it had. */
static void a_play_that_other_shakes_renumber_is_still_stopped(void **state) {
    (void)state;
    shd_layer_def layer = full_layer_def(SHD_KIND_SETTLE);
    shd_shake_def knock = shake_def("knock", &layer, 1);
    knock.only_one = SHD_ONLY_ONE_CARRY_ON;
    take = (struct take){.match = {.world = match_world(NULL, 0, false)}};
    shd_world *world = take.match.world;
    shd_camera camera;
    shd_shake shake;
    shd_playback hum;
    shd_camera_add(world, NULL, &camera);
    assert_int_equal(shd_shake_add(world, &knock, &shake), SHD_OK);
    take_begin(&take, NULL);
    for (int step = 0; step < 10; step++) {
        if (step == 0 || step == 2) shd_play(world, camera, shake, NULL, NULL);
        if (step == 3) shd_play(world, camera, (shd_shake){shd_name_id("operator")}, NULL, &hum);
        if (step == 8) assert_int_equal(shd_stop(world, hum, 0.1), SHD_OK);
        shd_step(world, 0.5);
    }
    take_end(&take);

    layer.settles_in = 1.5;
    shd_player *player = open_player(NULL, &take.tape);
    assert_player(player, shd_player_set_shakes(player, &knock, 1), SHD_OK);
    assert_int_equal(plays_at(player, 7 * (shd_time)SHD_SECOND / 2), 1);
    assert_false(shd_is_playing(shd_player_world(player), hum));
    assert_int_equal(plays_at(player, 5 * (shd_time)SHD_SECOND), 0);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

static void wrong_shakes_are_refused(void **state) {
    (void)state;
    take_match(&take, NULL, 4, 4);
    shd_player *player = open_player(NULL, &take.tape);
    shd_layer_def layer;
    shd_shake_def defs[] = {other_engine(&layer), other_engine(&layer)};
    assert_player(player, shd_player_set_shakes(player, defs, 2), SHD_INVALID);
    assert_non_null(strstr(shd_player_error(player), "two are named \"engine\""));
    defs[1].fade_in = -1;
    assert_player(player, shd_player_set_shakes(player, defs, 2), SHD_INVALID);
    assert_non_null(strstr(shd_player_error(player), "defs[1].fade_in"));
    assert_player(player, shd_player_set_shakes(player, NULL, 1), SHD_INVALID);
    assert_shows(player, &take.frames[0]);
    shd_player_destroy(player);
    tape_release(&take.tape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_focus_gives_the_same_bits),
        cmocka_unit_test(a_focus_runs_no_plays_for_the_others),
        cmocka_unit_test(a_focus_follows_its_camera_across_a_crowd),
        cmocka_unit_test(comfort_is_overridden_as_if_all_along),
        cmocka_unit_test(wrong_comfort_is_refused),
        cmocka_unit_test(any_range_with_other_shakes_has_the_bits_of_a_whole_run),
        cmocka_unit_test(other_shakes_show_from_the_first_instant),
        cmocka_unit_test(a_play_that_other_shakes_renumber_is_still_stopped),
        cmocka_unit_test(wrong_shakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
