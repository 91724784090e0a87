/* The rules that every call follows: checks, messages and batches. */
#include "stage.h"

TEST_ONCE(a_world_needs_valid_settings) {
    shd_world *made = NULL;
    shd_world_def def = world_def();
    def.backend = "abacus";
    assert_int_equal(shd_world_create(&def, &made), SHD_UNSUPPORTED);
    def = world_def();
    def.workers = 0;
    assert_int_equal(shd_world_create(&def, &made), SHD_INVALID);
    def = world_def();
    use_heap(&def, &heap);
    def.release = NULL;
    assert_int_equal(shd_world_create(&def, &made), SHD_INVALID);
    assert_int_equal(shd_world_create(NULL, NULL), SHD_INVALID);
    assert_null(made);
    OK(shd_world_create(NULL, &made));
    shd_world_destroy(made);
    shd_world_destroy(NULL);
}

TEST_ONCE(each_backend_can_be_chosen_and_the_last_is_scalar) {
    shd_world_def def = world_def();
    for (uint32_t b = 0; shd_backend_name(b); b++) {
        def.backend = shd_backend_name(b);
        open_world(def);
        assert_string_equal(world_info().backend, def.backend);
    }
    assert_string_equal(def.backend, "scalar");
}

TEST_ONCE(statuses_and_the_version_have_their_texts) {
    for (shd_status a = SHD_OK; a <= SHD_IO + 1; a++)
        for (shd_status b = SHD_OK; b < a; b++)
            assert_string_not_equal(shd_status_text(a), shd_status_text(b));
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", SHD_VERSION_MAJOR, SHD_VERSION_MINOR,
             SHD_VERSION_PATCH);
    assert_string_equal(shd_version(), version);
}

#define BAD_LAYER(kind, words, ...)                                                                \
    do {                                                                                           \
        layer = layer_def(SHD_KIND_##kind, 1), __VA_ARGS__;                                        \
        REFUSED(SHD_INVALID, words, shd_shake_add(world, &def, NULL));                             \
    } while (0)

TEST_ONCE(a_bad_shake_is_refused_with_the_path_to_its_field) {
    const shd_key backward[] = {{1, 0, 0}, {0.5f, 0, 0}};
    shd_driver_def driver = driver_def("mood", 0, 1);
    shd_layer_def layer;
    shd_shake_def def = shake_def("bad", &layer, 1);
    BAD_LAYER(KICK, "layers[0].tilt.amount[1]", layer.tilt.amount[1] = NAN);
    BAD_LAYER(KICK, "overshoot: must be from 0 to 0.9", layer.overshoot = 0.95f);
    BAD_LAYER(KICK, "rises_in", layer.rises_in = 0.4);
    BAD_LAYER(KICK, "event", layer.when = SHD_WHEN_EVENT);
    BAD_LAYER(KICK, "every_cm", layer.every = layer.every_cm = 1);
    BAD_LAYER(KICK, "kind", layer.kind = 8);
    BAD_LAYER(KICK, "shd_layer_def_init", layer.size = 0);
    BAD_LAYER(RESPONSE, "follows", layer.follows = "");
    BAD_LAYER(CURVE, "move.keys[0][1]", layer.move.keys[0] = backward, layer.move.key_count[0] = 2);
    BAD_LAYER(NOISE, "drivers: is NULL", layer.driver_count = 1);
    BAD_LAYER(NOISE, "drivers[0].signal", layer.drivers = &driver, layer.driver_count = 1);
    BAD_LAYER(NOISE, "name", def.name = NULL);
    REFUSED(SHD_INVALID, "", shd_shake_add(world, NULL, NULL));
    assert_int_equal(world_info().shake_count, 0);
}

TEST_ONCE(a_bad_mixer_is_refused) {
    shd_duck_def duck = duck_def("nobody", 0.5f);
    shd_group_def groups[] = {group_def("a"), group_def("A")};
    groups[0].ducks = &duck;
    groups[0].duck_count = 1;
    REFUSED(SHD_INVALID, "nobody", shd_set_group(world, &groups[0]));
    duck.quietens = "a";
    REFUSED(SHD_INVALID, "quietens", shd_set_group(world, &groups[0]));
    shd_mixer_def mixer = *shd_get_mixer(world);
    groups[0].duck_count = 0;
    mixer.groups = groups;
    mixer.group_count = 2;
    REFUSED(SHD_INVALID, "twice", shd_set_mixer(world, &mixer));
}

TEST_ONCE(unknown_names_are_refused_and_quoted) {
    shd_volume_def volume = sphere_def(0, 1, 0);
    shd_comfort_def comfort = comfort_def();
    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    volume.shake = rig.handheld = "ghost";
    rig.name = "rig";
    comfort.groups = &(shd_group_scale){"ghost", 1};
    comfort.group_count = 1;
    REFUSED(SHD_NOT_FOUND, "ghost", shd_volume_add(world, &volume, &(shd_volume){0}));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_rig_add(world, &rig));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_rig_find(world, "ghost", &(const shd_rig_def *){NULL}));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_set_rig(world, &camera, 1, "ghost", 0));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_set_timeline(world, &camera, 1, "ghost", 0, 1));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_push_scale(world, &camera, 1, "ghost", "test", 1));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_get_scale(world, camera, "ghost", NULL, &(float){0}));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_set_comfort(world, &camera, 1, &comfort));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_shake_from_library(world, "ghost", NULL));
    REFUSED(SHD_NOT_FOUND, "ghost", shd_rig_from_library(world, "ghost"));
}

TEST_ONCE(the_library_leaves_a_shake_of_the_same_name_alone) {
    shd_shake own = add_lasting("weapon_rifle", steady_def(UP, 1)), loaded;
    OK(shd_shake_from_library(world, "weapon_rifle", &loaded));
    assert_int_equal(loaded.id, own.id);
    play(loaded);
    SAME_BITS(step(0.1), (shd_pose){.up = 1});
}

TEST_ONCE(a_batch_is_all_or_nothing_and_names_its_first_bad_index) {
    shd_camera cameras[5];
    OK(shd_camera_add_many(world, cameras, 5, NULL, 0));
    const float values[] = {1, 1, 1, NAN, INFINITY};
    REFUSED(SHD_INVALID, "[3]", shd_set_values(world, cameras, 5, "x", values, sizeof(float)));
    shd_shot shots[] = {shot_at(1, 0, 0), shot_at(0, 2e12, 0)};
    REFUSED(SHD_INVALID, "[1]", shd_set_shots(world, cameras, 2, shots, sizeof shots[0]));
    shots[1] = (shd_shot){.fov = 60};
    REFUSED(SHD_INVALID, "rotation", shd_set_shots(world, cameras, 2, shots, sizeof shots[0]));
    shd_shake shake = add_steady("world", UP, 1);
    OK(shd_camera_remove(world, cameras[2]));
    REFUSED(SHD_STALE, "[2]", shd_play_many(world, cameras, 5, shake, NULL, NULL));
    REFUSED(SHD_STALE, "[2]", shd_camera_remove_many(world, cameras, 5));
    OK(shd_play_many(world, NULL, 0, shake, NULL, NULL));
}

TEST_ONCE(stale_and_null_handles_are_refused_by_every_read) {
    shd_camera gone = camera;
    shd_shake shake = add_steady("world", UP, 1), unknown = {12345};
    shd_playback playback = play(shake);
    OK(shd_camera_remove(world, gone));
    camera = add_camera();
    assert_false(shd_is_playing(world, playback) || shd_is_playing(world, (shd_playback){0}));
    assert_false(shd_is_shaking(world, gone));
    shd_camera_readout readout = read_camera();
    shd_group_readout group = read_group(0);
    shd_comfort_def comfort = comfort_def();
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    REFUSED(SHD_STALE, "", shd_camera_pose(world, (shd_camera){0}, &(shd_pose){0}));
    REFUSED(SHD_STALE, "", shd_camera_pose_many(world, &gone, 1, &(shd_pose){0}, sizeof(shd_pose)));
    REFUSED(SHD_STALE, "", shd_apply(world, &gone, 1, &(shd_view){0}, sizeof(shd_view)));
    REFUSED(SHD_STALE, "", shd_get_aims(world, &gone, 1, &(shd_angles){0}, sizeof(shd_angles)));
    REFUSED(SHD_STALE, "", shd_get_events(world, &gone, 1, NULL, 0, &(size_t){0}));
    REFUSED(SHD_STALE, "", shd_sample(world, &gone, 1, &def));
    REFUSED(SHD_STALE, "", shd_get_scale(world, gone, "body", NULL, &(float){0}));
    REFUSED(SHD_STALE, "", shd_get_comfort(world, gone, &comfort));
    REFUSED(SHD_STALE, "", shd_read_camera(world, gone, &readout));
    REFUSED(SHD_STALE, "", shd_read_group(world, gone, 0, &group));
    REFUSED(SHD_STALE, "", shd_read_signal(world, gone, "focus", &(float){0}));
    REFUSED(SHD_STALE, "", shd_explain(world, gone, shake, &(shd_reason){0}, NULL));
    REFUSED(SHD_STALE, "", shd_explain(world, camera, unknown, &(shd_reason){0}, NULL));
    REFUSED(SHD_STALE, "", shd_play(world, camera, unknown, NULL, NULL));
    REFUSED(SHD_STALE, "", shd_world_reserve(world, 1, unknown, 1));
}

TEST_ONCE(a_missing_pointer_is_refused) {
    REFUSED(SHD_INVALID, "", shd_set_shots(world, &camera, 1, NULL, 0));
    REFUSED(SHD_INVALID, "", shd_set_characters(world, &camera, 1, NULL, 0));
    REFUSED(SHD_INVALID, "", shd_set_values(world, &camera, 1, "x", NULL, 0));
    REFUSED(SHD_INVALID, "", shd_set_values(world, &camera, 1, NULL, &(float){0}, 0));
    REFUSED(SHD_INVALID, "", shd_set_enabled(world, NULL, 1, 1));
    REFUSED(SHD_INVALID, "", shd_set_body(world, &camera, 1, NULL, 1));
    REFUSED(SHD_INVALID, "", shd_camera_add_many(world, NULL, 1, NULL, 0));
    REFUSED(SHD_INVALID, "", shd_camera_pose(world, camera, NULL));
    REFUSED(SHD_INVALID, "", shd_apply(world, &camera, 1, NULL, 0));
    REFUSED(SHD_INVALID, "", shd_world_get_info(world, NULL));
    REFUSED(SHD_INVALID, "", shd_read_camera(world, camera, NULL));
    REFUSED(SHD_INVALID, "", shd_read_signal(world, camera, NULL, &(float){0}));
    REFUSED(SHD_INVALID, "", shd_state_hash(world, NULL));
    assert_int_equal(shd_step(NULL, 1), SHD_INVALID);
}

TEST_ONCE(bad_times_and_angles_are_refused) {
    REFUSED(SHD_INVALID, "", shd_step(world, NAN));
    REFUSED(SHD_INVALID, "", shd_step(world, -0.01));
    REFUSED(SHD_INVALID, "", shd_step_time(world, -1));
    REFUSED(SHD_INVALID, "", shd_set_time_scale(world, -1));
    float rotation[4];
    assert_int_equal(shd_rotation_from_angles(SHD_SPACE_UNITY, NAN, 0, 0, rotation), SHD_INVALID);
    assert_int_equal(shd_rotation_from_angles(5, 0, 0, 0, rotation), SHD_INVALID);
}

TEST_ONCE(the_library_keeps_no_pointer_to_what_it_was_given) {
    struct {
        char name[8], signal[8];
        shd_key key;
        shd_driver_def driver;
        shd_layer_def layer;
    } given = {"mine", "focus", {0, 2, 0}, driver_def(given.signal, 1, 0), steady_def(UP, 1)};
    given.layer.move.keys[2] = &given.key;
    given.layer.drivers = &given.driver;
    given.layer.driver_count = 1;
    shd_shake shake = add_lasting(given.name, given.layer);
    memset(&given, 0xff, sizeof given);
    play(shake);
    EXACTLY(step(0.1).up, 2);
    OK(shd_shake_find(world, "mine", &shake));
}

TEST_ONCE(strides_skip_the_fields_of_the_host_and_may_not_overlap) {
    shd_camera cameras[] = {camera, add_camera()};
    OK(shd_play_many(world, cameras, 2, add_steady("world", LENS, 1), NULL, NULL));
    step(0.1);
    struct {
        shd_pose pose;
        int own;
    } players[2] = {{.own = 7}, {.own = 8}};
    OK(shd_camera_pose_many(world, cameras, 2, &players[0].pose, sizeof players[0]));
    for (int i = 0; i < 2; i++) {
        SAME_BITS(players[i].pose, (shd_pose){.lens = 1});
        assert_int_equal(players[i].own, 7 + i);
    }
    shd_shot shots[] = {shot_at(0, 0, 0), shot_at(0, 0, 0)};
    REFUSED(SHD_INVALID, "stride", shd_camera_pose_many(world, cameras, 2, &players[0].pose, 8));
    REFUSED(SHD_INVALID, "stride", shd_set_shots(world, cameras, 2, shots, 8));
    REFUSED(SHD_INVALID, "shd_sample_def_init",
            shd_sample(world, cameras, 2, &(shd_sample_def){0}));
}

TEST_ONCE(a_clip_may_not_end_before_it_starts) {
    add_lasting("hum", steady_def(UP, 1));
    shd_clip_def clip;
    shd_timeline_def def;
    shd_clip_def_init(&clip, sizeof clip);
    shd_timeline_def_init(&def, sizeof def);
    clip.shake = "hum";
    clip.start = 2;
    clip.end = 1;
    def.name = "scene";
    def.clips = &clip;
    def.clip_count = 1;
    REFUSED(SHD_INVALID, "clips[0].end", shd_timeline_add(world, &def));
}
