/* What the core skips, shares or rounds for speed must never show. */
#include "dice.h"
#include "stage.h"

static void set_every_input(float x) {
    uint32_t flags = SHD_CHARACTER_GROUNDED | (x > 0 ? SHD_CHARACTER_CROUCHING : 0);
    set_character(x, 0, x, flags);
    set_value("x", x);
    OK(shd_set_focus(world, &camera, 1, &x, 0));
}

TEST(drivers_and_springs_that_have_converged_follow_a_new_input) {
    static const char *const signals[] = {"value.x", "focus", "character.ground_speed",
                                          "character.rising_speed", "character.crouching"};
    for (size_t s = 0; s < COUNT(signals); s++) {
        open_plain(world_def());
        shd_driver_def driver = driver_def(signals[s], 0, 1);
        driver.rises_over = driver.falls_over = 0.2;
        shd_layer_def driven = steady_def(UP, 1), spring = layer_def(SHD_KIND_RESPONSE, 0);
        driven.drivers = &driver;
        driven.driver_count = 1;
        spring.follows = signals[s];
        spring.lens.amount[0] = 1;
        play(add_lasting("driven", driven));
        play(add_lasting("spring", spring));
        for (int round = 0; round < 4; round++) {
            float x = (float)(round % 2);
            set_every_input(x);
            shd_pose pose = run(2);
            EXACTLY(pose.up, x);
            EXACTLY(pose.lens, x);
            SAME_BITS(sample(2 * (round + 1) - 0.004, 0), pose);
        }
    }
}

TEST(a_driver_on_a_signal_that_moves_by_itself_never_rests) {
    shd_driver_def driver = driver_def("character.still_time", 3, 4);
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    play_layer(layer);
    set_character(0, 0, 0, SHD_CHARACTER_GROUNDED);
    AT_REST(run(2.5));
    NEAR(run(1).up, 0.5, 1e-3);
}

static shd_pose lean_in_a_cone(bool beside_noise) {
    open_plain(world_def());
    shd_layer_def lean = layer_def(SHD_KIND_RESPONSE, 5);
    lean.follows = "focus";
    lean.variation.direction = 60;
    OK(shd_set_focus(world, &camera, 1, &(float){1}, 0));
    play_layer(lean);
    run(1);
    if (beside_noise) play_on(add_camera(), add_lasting("noise", full_layer_def(SHD_KIND_NOISE)));
    shd_pose earlier = run(1), later = run(1);
    assert_true(distance_between(earlier, later) > 0.01);
    return later;
}

TEST(a_spring_at_rest_still_wanders_in_its_cone_by_its_own_age) {
    shd_pose alone = lean_in_a_cone(false);
    SAME_BITS(lean_in_a_cone(true), alone);
}

TEST(a_place_reaches_just_the_cameras_within_it_at_any_scale) {
    enum { CAMERAS = 700 };
    static const double centres[] = {0, -204800, 102400, 1.6e9, -3e11};
    static const float radii[] = {30, 900, 102000, 300000};
    static shd_camera cameras[CAMERAS];
    static shd_shot shots[CAMERAS];
    struct dice dice = {.state = 1};
    open_empty(world_def());
    OK(shd_camera_add_many(world, cameras, CAMERAS, NULL, 0));
    shd_shake shake = add_one_off("thud", layer_def(SHD_KIND_KICK, 1));
    for (size_t k = 0; k < COUNT(centres) * COUNT(radii); k++) {
        shd_place_def place = place_def(centres[k / COUNT(radii)], 0, radii[k % COUNT(radii)]);
        double distances[CAMERAS];
        for (size_t i = 0; i < CAMERAS; i++) {
            double apart[3];
            for (int axis = 0; axis < 3; axis++)
                apart[axis] = (roll_below(&dice, 2001) / 1000.0 - 1) * place.outer +
                              (roll_below(&dice, 9) ? 0 : 204800);
            shots[i] = shot_at(place.position[0] + apart[0], apart[1], apart[2]);
            distances[i] = hypot(hypot(apart[0], apart[1]), apart[2]) / place.outer;
        }
        OK(shd_set_shots(world, cameras, CAMERAS, shots, sizeof *shots));
        size_t reached;
        OK(shd_play_at(world, shake, &place, NULL, &reached));
        assert_in_range(reached, CAMERAS / 5, CAMERAS * 3 / 5);
        for (size_t i = 0; i < CAMERAS; i++)
            if (fabs(distances[i] - 1) > 1e-4)
                assert_int_equal(shd_is_shaking(world, cameras[i]), distances[i] < 1);
        OK(shd_step(world, 1));
    }
}

TEST(both_ends_of_a_step_outlast_whatever_is_set_after_it) {
    shd_camera pair[2] = {camera, add_camera()};
    double pending[2] = {0, 0}, before[2], after[2] = {0, 0};
    struct dice dice = {.state = 2};
    OK(shd_set_shots(world, pair, 2, (shd_shot[]){shot_at(0, 0, 0)}, 0));
    for (int frame = 0; frame < 60; frame++) {
        OK(shd_step(world, 1));
        memcpy(before, after, sizeof after);
        memcpy(after, pending, sizeof pending);
        for (uint32_t left = roll_below(&dice, 3); left; left--) {
            uint32_t first = roll_below(&dice, 2), count = 1 + roll_below(&dice, 2 - first);
            shd_shot shot = shot_at(2 * roll_below(&dice, 1000), 0, 0);
            OK(shd_set_shots(world, pair + first, count, &shot, 0));
            for (uint32_t i = first; i < first + count; i++) pending[i] = shot.position[0];
        }
        shd_shot halfway[2];
        shd_sample_def def;
        shd_sample_def_init(&def, sizeof def);
        def.time = shd_time_from_seconds(frame + 0.5);
        def.shots = halfway;
        OK(shd_sample(world, pair, 2, &def));
        for (int i = 0; i < 2; i++) {
            EXACTLY(halfway[i].position[0], (before[i] + after[i]) / 2);
            EXACTLY(view_of(pair[i]).position[0], pending[i]);
        }
    }
}

TEST(a_batch_too_large_for_the_cache_gives_the_same_poses) {
    enum { MANY = (1 << 18) + 515 };
    static shd_camera cameras[MANY];
    static shd_pose poses[MANY + 2], some[1000]; /* from the second, which is not aligned */
    open_empty(world_def());
    OK(shd_camera_add_many(world, cameras, MANY, NULL, 0));
    shd_shake noise = add_lasting("noise", full_layer_def(SHD_KIND_NOISE));
    const size_t firsts[] = {0, MANY - COUNT(some)};
    for (size_t f = 0; f < 2; f++)
        OK(shd_play_many(world, cameras + firsts[f], COUNT(some), noise, NULL, NULL));
    OK(shd_step(world, 0.1));
    memset(poses, 0, sizeof poses);
    poses[0].lens = poses[MANY + 1].forward = 7;
    OK(shd_camera_pose_many(world, cameras, MANY, poses + 1, 0));
    EXACTLY(poses[0].lens, 7);
    EXACTLY(poses[MANY + 1].forward, 7);
    for (size_t f = 0; f < 2; f++) {
        OK(shd_camera_pose_many(world, cameras + firsts[f], COUNT(some), some, 0));
        assert_true(some[COUNT(some) - 1].up != 0);
        assert_memory_equal(poses + 1 + firsts[f], some, sizeof some);
    }
}

TEST(a_watcher_among_resting_cameras_comes_to_rest_when_it_looks_away) {
    static shd_camera others[1024];
    OK(shd_camera_add_many(world, others, COUNT(others), NULL, 0));
    shd_camera player = others[COUNT(others) - 1];
    play_on(player, add_steady("world", UP, 1));
    AT_REST(step(1));
    OK(shd_watch(world, &camera, 1, player, 0));
    EXACTLY(step(1).up, 1);
    OK(shd_watch(world, &camera, 1, (shd_camera){0}, 0));
    AT_REST(step(1));
}

static unsigned char snapshot[4096];
static size_t snapshot_size;

static void save(void) { OK(shd_snapshot_save(world, snapshot, sizeof snapshot, &snapshot_size)); }
static void restore(void) { OK(shd_snapshot_restore(world, snapshot, snapshot_size, 0)); }

TEST(a_shake_that_is_restored_into_a_resting_world_can_come_to_rest) {
    shd_playback playback = play(add_steady("world", UP, 1));
    step(1);
    save();
    OK(shd_stop(world, playback, 0));
    AT_REST(run(1));
    restore();
    EXACTLY(pose_of(camera).up, 1);
    OK(shd_stop(world, playback, 0));
    AT_REST(step(1));
}

TEST(a_place_finds_a_camera_where_a_restore_has_put_it) {
    shd_shake shake = add_steady("world", UP, 1);
    shd_place_def place = place_def(50000, 100, 100);
    set_shot(shot_at(50000, 0, 0));
    step(1);
    save();
    set_shot(shot_at(0, 0, 0));
    step(1);
    restore();
    OK(shd_play_at(world, shake, &place, NULL, NULL));
    EXACTLY(step(1).up, 1);
}

TEST(a_turned_box_holds_a_camera_in_each_of_its_corners) {
    shd_volume_def def = sphere_def(0, 0, 0);
    shd_volume volume;
    def.shape = SHD_SHAPE_BOX;
    def.half_size[0] = def.half_size[1] = def.half_size[2] = 1000;
    def.shake = "world 2";
    add_steady("world", UP, 1);
    OK(shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, 45, 0, def.rotation));
    OK(shd_volume_add(world, &def, &volume));
    for (int corner = 0; corner < 8; corner++) {
        double reach = (corner & 1 ? 1 : -1) * 999 * sqrt(2);
        camera = add_camera();
        set_shot(shot_at(corner & 2 ? reach : 0, corner & 2 ? 0 : reach, corner & 4 ? 999 : -999));
        EXACTLY(step(1).up, 1);
    }
}

TEST_ONCE(a_stale_handle_is_refused_anywhere_in_a_long_run_of_slots) {
    shd_camera cameras[200];
    open_empty(world_def());
    OK(shd_camera_add_many(world, cameras, COUNT(cameras), NULL, 0));
    for (size_t i = 0; i < COUNT(cameras); i++) {
        char place[32];
        snprintf(place, sizeof place, "cameras[%u]", (unsigned)i);
        OK(shd_camera_remove(world, cameras[i]));
        shd_camera successor = add_camera();
        REFUSED(SHD_STALE, place, shd_set_tags(world, cameras, COUNT(cameras), 2));
        cameras[i] = successor;
    }
}

/* What the second of two layers shows as its signal rises and falls. */
static double second_layer_shows(shd_driver_def first, shd_driver_def second) {
    shd_layer_def layers[] = {steady_def(UP, 1), steady_def(YAW, 1)};
    layers[0].drivers = &first;
    layers[1].drivers = &second;
    layers[0].driver_count = layers[1].driver_count = 1;
    open_plain(world_def());
    shd_shake_def def = shake_def("pair", layers, 2);
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    play(add_shake(def));
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        set_value("x", i % 6 < 3 ? 0.2f : 0.7f);
        sum += step(0.1).yaw;
    }
    return sum;
}

TEST(drivers_that_differ_in_any_one_field_keep_their_own_values) {
    shd_driver_def usual = driver_def("value.x", 0, 1);
    usual.rises_over = usual.falls_over = 0.5;
    shd_driver_def others[9];
    for (size_t i = 0; i < COUNT(others); i++) others[i] = usual;
    others[0].signal = "focus";
    others[1].starts_at = 0.125f;
    others[1].full_at = 1.125f;
    others[2].full_at = 2;
    others[3].strength_at_start = 0.5f;
    others[4].strength_at_full = 2;
    others[5].power = 2;
    others[6].rises_over = 1;
    others[7].falls_over = 1;
    others[8].reacts_after = 0.2;
    double alone = second_layer_shows(usual, usual);
    for (size_t i = 0; i < COUNT(others); i++) {
        EXACTLY(second_layer_shows(others[i], usual), alone);
        assert_true(second_layer_shows(usual, others[i]) != alone);
    }
}

TEST(a_sample_of_a_watcher_alone_shows_a_camera_from_far_down_the_slots) {
    static shd_camera others[1024];
    OK(shd_camera_add_many(world, others, COUNT(others), NULL, 0));
    shd_camera watcher = camera;
    shd_camera player = others[COUNT(others) - 1];
    play_on(player, add_lasting("noise", full_layer_def(SHD_KIND_NOISE)));
    OK(shd_watch(world, &watcher, 1, player, 0));
    step(1);
    shd_pose watched = sample(0.5, 0);
    camera = player;
    SAME_BITS(watched, sample(0.5, 0));
    assert_true(watched.up != 0);
}

TEST(a_camera_that_a_restore_brings_back_has_none_of_the_comfort_of_its_successor) {
    play(add_steady("world", UP, 1));
    step(1);
    save();
    OK(shd_camera_remove(world, camera));
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0;
    comfort.at_once = 1;
    set_comfort(add_camera(), comfort);
    OK(shd_snapshot_restore(world, snapshot, snapshot_size, SHD_RESTORE_KEEP_VIEWER));
    EXACTLY(step(1).up, 1);
}

TEST(a_nan_in_any_number_of_a_shot_or_a_character_is_refused) {
    for (int i = 0; i < 11; i++) {
        shd_shot shot = shot_at(0, 0, 0);
        if (i < 6) (i < 3 ? shot.position : shot.subject)[i % 3] = NAN;
        if (i >= 6) *(i < 10 ? &shot.rotation[i - 6] : &shot.fov) = NAN;
        REFUSED(SHD_INVALID, "must be", shd_set_shots(world, &camera, 1, &shot, 0));
    }
    for (int i = 0; i < 7; i++) {
        shd_character character = {.flags = 0};
        if (i < 3) character.position[i] = NAN;
        if (i >= 3) *(i < 6 ? &character.velocity[i - 3] : &character.heading) = NAN;
        REFUSED(SHD_INVALID, "must be", shd_set_characters(world, &camera, 1, &character, 0));
    }
}
