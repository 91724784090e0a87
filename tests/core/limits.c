/* Each limit works at the limit, and just past it is refused with the limit named. */
#include "model.h"

static const char *numbered(int number) {
    static char name[16];
    snprintf(name, sizeof name, "n%d", number);
    return name;
}

static shd_status try_layer(shd_layer_def layer) {
    shd_shake_def def = shake_def("layer", &layer, 1);
    return shd_shake_add(world, &def, NULL);
}

TEST_ONCE(a_batch_of_too_many_cameras_is_refused_before_it_allocates) {
    shd_camera *cameras = calloc(SHD_MAX_CAMERAS, sizeof *cameras);
    uint64_t calls = heap.calls;
    REFUSED(SHD_LIMIT, "4194304", shd_camera_add_many(world, cameras, SHD_MAX_CAMERAS, NULL, 0));
    REFUSED(SHD_LIMIT, "4194304", shd_world_reserve(world, SHD_MAX_CAMERAS + 1, (shd_shake){0}, 0));
    assert_int_equal(heap.calls, calls);
    free(cameras);
}

TEST_ONCE(a_world_holds_4096_shakes) {
    shd_layer_def layer = steady_def(UP, 1);
    for (int i = 0; i < SHD_MAX_SHAKES; i++) add_lasting(numbered(i), layer);
    REFUSED(SHD_LIMIT, "4096", try_layer(layer));
    play(add_lasting(numbered(SHD_MAX_SHAKES - 1), steady_def(UP, 2)));
    EXACTLY(step(0.1).up, 2);
}

TEST_ONCE(a_world_holds_4096_rigs) {
    add_lasting("hum", steady_def(UP, 1));
    shd_rig_def def;
    shd_rig_def_init(&def, sizeof def);
    for (int i = 0; i < SHD_MAX_SHAKES; i++) {
        def.name = numbered(i);
        OK(shd_rig_add(world, &def));
    }
    def.handheld = "hum";
    OK(shd_rig_add(world, &def));
    OK(shd_set_rig(world, &camera, 1, def.name, 0));
    EXACTLY(step(0.1).up, 1);
    def.name = "extra";
    REFUSED(SHD_LIMIT, "rig too many: the limit is 4096", shd_rig_add(world, &def));
}

TEST_ONCE(a_world_holds_4096_timelines_and_a_timeline_4096_clips) {
    static shd_clip_def clips[4096 + 1];
    add_lasting("hum", steady_def(UP, 1));
    for (size_t c = 0; c < COUNT(clips); c++) {
        shd_clip_def_init(&clips[c], sizeof clips[c]);
        clips[c].shake = "hum";
        clips[c].strength = (float)c / 8;
        clips[c].start = 2.0 * (double)c;
        clips[c].end = clips[c].start + 1;
    }
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    for (int i = 0; i < SHD_MAX_SHAKES; i++) {
        def.name = numbered(i);
        OK(shd_timeline_add(world, &def));
    }
    def.clips = clips;
    def.clip_count = 4096;
    OK(shd_timeline_add(world, &def));
    OK(shd_set_timeline(world, &camera, 1, def.name, clips[4095].start, 1));
    EXACTLY(step(0.5).up, 4095 / 8.0);
    def.clip_count++;
    REFUSED(SHD_LIMIT, "the limit is 4096", shd_timeline_add(world, &def));
    def.name = "extra";
    def.clip_count = 0;
    REFUSED(SHD_LIMIT, "timeline too many: the limit is 4096", shd_timeline_add(world, &def));
}

TEST_ONCE(a_body_and_a_rig_each_hold_16_shakes) {
    char texts[16 + 1][16];
    const char *names[COUNT(texts)];
    shd_shake shakes[COUNT(texts)];
    for (size_t i = 0; i < COUNT(texts); i++) {
        snprintf(texts[i], sizeof texts[i], "%s", numbered((int)i));
        shakes[i] = add_lasting(names[i] = texts[i], steady_def(UP, 1));
    }
    REFUSED(SHD_LIMIT, "the limit is 16", shd_set_body(world, &camera, 1, shakes, 16 + 1));
    OK(shd_set_body(world, &camera, 1, shakes, 16));
    EXACTLY(step(0.1).up, 16);

    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    rig.name = "rig";
    rig.also_running = names;
    rig.also_running_count = 16 + 1;
    REFUSED(SHD_LIMIT, "the limit is 16", shd_rig_add(world, &rig));
    rig.also_running_count--;
    OK(shd_rig_add(world, &rig));
    OK(shd_set_rig(world, &camera, 1, "rig", 0));
    EXACTLY(step(0.1).up, 32);
}

TEST(a_world_holds_16_groups_each_ducking_the_next) {
    for (int g = SHD_MAX_GROUPS - 1; g >= GROUPS; g--) {
        char next[16];
        snprintf(next, sizeof next, "%s", numbered(g + 1));
        shd_duck_def duck = duck_def(next, 0.5f);
        shd_group_def group = group_def(numbered(g));
        group.ducks = &duck;
        group.duck_count = g + 1 < SHD_MAX_GROUPS;
        OK(shd_set_group(world, &group));
        play(add_steady(group.name, UP, 4));
    }
    EXACTLY(step(1).up, 4 + 8 * 2);
    shd_group_def extra = group_def("extra");
    REFUSED(SHD_LIMIT, "16", shd_set_group(world, &extra));
}

TEST_ONCE(a_world_holds_64_named_values) {
    for (int i = 0; i < SHD_MAX_VALUES; i++) set_value(numbered(i), (float)i);
    REFUSED(SHD_LIMIT, "64", shd_set_values(world, &camera, 1, "extra", &(float){1}, 0));
    shd_driver_def driver = driver_def("value.extra", 0, 63);
    shd_layer_def layer = steady_def(UP, 1);
    layer.drivers = &driver;
    layer.driver_count = 1;
    REFUSED(SHD_LIMIT, "64", try_layer(layer));
    driver.signal = "value.n63";
    play_layer(layer);
    NEAR(step(0.1).up, 1, 1e-6);
}

TEST_ONCE(a_world_holds_1024_volumes) {
    add_lasting("hum", steady_def(UP, 1));
    shd_volume volume;
    shd_volume_def def = sphere_def(0, 10, 0);
    def.shake = "hum";
    for (int i = SHD_MAX_VOLUMES - 1; i >= 0; i--) {
        def.position[0] = i * 100;
        OK(shd_volume_add(world, &def, &volume));
    }
    REFUSED(SHD_LIMIT, "1024", shd_volume_add(world, &def, &(shd_volume){0}));
    EXACTLY(run(2).up, 1);
    OK(shd_volume_remove(world, volume));
    OK(shd_volume_add(world, &def, &volume));
}

TEST_ONCE(more_volumes_on_one_spot_than_a_camera_has_plays_do_no_harm) {
    add_lasting("hum", steady_def(UP, 1));
    shd_volume_def def = sphere_def(0, 10, 0);
    def.shake = "hum";
    for (int i = 0; i < 100; i++) OK(shd_volume_add(world, &def, &(shd_volume){0}));
    EXACTLY(run(2).up, SHD_MAX_PLAYS);
}

TEST(a_shake_holds_32_layers_of_8_drivers) {
    shd_driver_def drivers[SHD_MAX_DRIVERS + 1];
    shd_layer_def layers[SHD_MAX_LAYERS + 1];
    for (size_t d = 0; d < COUNT(drivers); d++) {
        drivers[d] = driver_def("value.x", 0, 2);
        drivers[d].rises_over = 0.1;
        drivers[d].reacts_after = 0.1;
    }
    for (size_t l = 0; l < COUNT(layers); l++) {
        layers[l] = steady_def(UP, 256);
        layers[l].drivers = drivers;
        layers[l].driver_count = SHD_MAX_DRIVERS;
    }
    shd_shake_def def = shake_def("large", layers, SHD_MAX_LAYERS);
    def.duration = 10;
    play(add_shake(def));
    step(0.1);
    set_value("x", 1);
    EXACTLY(run(1).up, SHD_MAX_LAYERS);
    def.layer_count++;
    REFUSED(SHD_LIMIT, "32", shd_shake_add(world, &def, NULL));
    layers[0].driver_count++;
    REFUSED(SHD_LIMIT, "8", try_layer(layers[0]));
}

TEST(an_axis_holds_65536_keys) {
    static shd_key keys[SHD_MAX_KEYS + 1];
    for (int k = 0; k <= SHD_MAX_KEYS; k++)
        keys[k] = (shd_key){(float)k / 16, (float)(k % 100), SHD_BLEND_LINEAR};
    shd_layer_def curve = layer_def(SHD_KIND_CURVE, 1);
    curve.move.keys[2] = keys;
    curve.move.key_count[2] = SHD_MAX_KEYS;
    play_layer(curve);
    NEAR(step(65534.5 / 16).up, 34.5, 1e-2);
    curve.move.key_count[2]++;
    REFUSED(SHD_LIMIT, "65536", try_layer(curve));
}

TEST_ONCE(amounts_strengths_scales_and_delays_go_up_to_their_limits) {
    shd_driver_def driver = driver_def("age", -1, 0);
    shd_layer_def layer = steady_def(UP, -SHD_MAX_AMOUNT);
    layer.drivers = &driver;
    layer.driver_count = 1;
    driver.reacts_after = 1;
    OK(try_layer(layer));
    driver.reacts_after = 1.0001;
    REFUSED(SHD_INVALID, "reacts_after: must be from 0 to 1 ", try_layer(layer));
    REFUSED(SHD_INVALID, "1000000",
            try_layer(steady_def(UP, nextafterf(SHD_MAX_AMOUNT, INFINITY))));

    const float over = nextafterf(SHD_MAX_STRENGTH, INFINITY);
    shd_shake shake = add_steady("world", UP, 0.125f);
    shd_play_def def = play_def();
    def.strength = SHD_MAX_STRENGTH;
    play_with(shake, def);
    OK(shd_push_scale(world, &camera, 1, "world", "test", SHD_MAX_STRENGTH));
    EXACTLY(step(10).up, 125000);
    def.strength = over;
    REFUSED(SHD_INVALID, "1000", shd_play(world, camera, shake, &def, NULL));
    REFUSED(SHD_INVALID, "1000", shd_push_scale(world, &camera, 1, "world", "test", over));
}

TEST_ONCE(a_position_goes_up_to_1e12) {
    shd_shot shot = shot_at(1e12, 0, 0);
    set_shot(shot);
    play(add_steady("world", FORWARD, 1));
    step(0.1);
    EXACTLY(view_of(camera).position[0], 1e12 + 1);
    shot.position[0] = 1e12 + 1;
    REFUSED(SHD_INVALID, "1e+12", shd_set_shots(world, &camera, 1, &shot, 0));
}

TEST(a_65th_play_drops_the_oldest_one_off_or_is_refused) {
    shd_shake lasting = add_steady("world", UP, 1), brief = add_one_off("b", steady_def(YAW, 1));
    shd_playback first = play(lasting), oldest = play(brief);
    step(0.01);
    shd_playback younger = play(add_one_off("a", steady_def(YAW, 1)));
    for (int i = 3; i < SHD_MAX_PLAYS; i++) play(lasting);
    SAME_BITS(step(0.1), ((shd_pose){.up = 62, .yaw = 2}));
    play(lasting);
    assert_false(shd_is_playing(world, oldest));
    assert_true(shd_is_playing(world, first) && shd_is_playing(world, younger));
    NEAR(step(0.025).yaw, 1.5, 1e-5);
    play(lasting);
    SAME_BITS(step(0.1), (shd_pose){.up = 64});

    shd_camera both[] = {add_camera(), camera};
    REFUSED(SHD_LIMIT, "64", shd_play(world, camera, brief, NULL, NULL));
    REFUSED(SHD_LIMIT, "64", shd_play_many(world, both, 2, brief, NULL, NULL));
    REFUSED(SHD_LIMIT, "64", shd_set_body(world, both, 2, &brief, 1));
    REFUSED(SHD_LIMIT, "64", shd_world_reserve(world, 1, brief, SHD_MAX_PLAYS + 1));
    shd_place_def place = place_def(0, 1, 1);
    size_t reached;
    OK(shd_play_at(world, brief, &place, NULL, &reached));
    assert_int_equal(reached, 1);
}

TEST_ONCE(a_flood_of_plays_in_one_frame_stays_within_bounds) {
    shd_shake shake = add_one_off("hit", steady_def(UP, 1));
    for (int i = 0; i < 3000; i++) play(shake);
    EXACTLY(step(0.1).up, SHD_MAX_PLAYS);
    AT_REST(run(1));
    assert_false(shd_is_shaking(world, camera));
}

TEST_ONCE(a_camera_holds_1024_waiting_events) {
    for (int i = 0; i < 1024; i++) send_event("hit", 1);
    REFUSED(SHD_LIMIT, "1024", shd_send_event(world, &camera, 1, "hit", 1, 0));
    step(0.1);
    send_event("hit", 1);
}

TEST_ONCE(a_camera_holds_256_pushed_scales_whatever_else_scales_it) {
    shd_camera both[] = {add_camera(), camera};
    shd_volume_def volume = sphere_def(0, 10, 0);
    volume.scales = &(shd_group_scale){"world", 0.5f};
    volume.scale_count = 1;
    OK(shd_volume_add(world, &volume, &(shd_volume){0}));
    shd_interest_def interest;
    shd_interest_def_init(&interest, sizeof interest);
    interest.suppresses = (const char *const[]){"body"};
    interest.suppress_count = 1;
    OK(shd_set_interest(world, &camera, 1, &interest));
    play(add_steady("world", UP, 1));
    step(0.1);
    for (int i = 0; i < SHD_MAX_SCALES - GROUPS; i++)
        OK(shd_push_scale(world, &camera, 1, "world", numbered(i), 1.0078125f));
    OK(shd_push_scale(world, &camera, 1, "body", "extra", 2));
    REFUSED(SHD_LIMIT, "256", shd_push_scale(world, &camera, 1, NULL, "all", 2));
    OK(shd_pop_scale(world, &camera, 1, "body", "extra"));
    OK(shd_push_scale(world, &camera, 1, NULL, "all", 2));
    OK(shd_push_scale(world, &camera, 1, NULL, "all", 4));
    REFUSED(SHD_LIMIT, "cameras[1]: the limit is 256",
            shd_push_scale(world, both, 2, "body", "x", 2));
    OK(shd_push_scale(world, both, 1, "body", "x", 2));
    NEAR(step(10).up, 0.5 * 4 * pow(1.0078125, SHD_MAX_SCALES - GROUPS), 1e-3);
}

TEST_ONCE(a_camera_holds_64_event_shakes) {
    shd_camera both[] = {add_camera(), camera};
    shd_shake shake = add_steady("world", UP, 1);
    for (int i = 0; i < SHD_MAX_EVENT_SHAKES; i++)
        OK(shd_set_event_shake(world, &camera, 1, numbered(i), shake, 1));
    OK(shd_set_event_shake(world, &camera, 1, "n63", shake, 3));
    REFUSED(SHD_LIMIT, "cameras[1]: the limit is 64",
            shd_set_event_shake(world, both, 2, "x", shake, 1));
    OK(shd_set_event_shake(world, both, 1, "x", shake, 1));
    OK(shd_set_event_shake(world, &camera, 1, "n0", shake, 0));
    OK(shd_set_event_shake(world, &camera, 1, "x", shake, 1));
    send_event("n63", 1);
    send_event("x", 1);
    EXACTLY(step(0.1).up, 4);
}

TEST(a_mixer_holds_64_ducks) {
    shd_duck_def ducks[SHD_MAX_GROUPS];
    for (size_t d = 0; d < COUNT(ducks); d++) ducks[d] = duck_def("cinematic", 0.0625f);
    shd_group_def group;
    for (int g = 0; g <= SHD_MAX_DUCKS / SHD_MAX_GROUPS; g++) {
        group = group_def(numbered(g));
        group.ducks = ducks;
        group.duck_count = COUNT(ducks);
        if (g == SHD_MAX_DUCKS / SHD_MAX_GROUPS) break;
        OK(shd_set_group(world, &group));
        play(add_steady(group.name, UP, 3));
    }
    group.duck_count = 1;
    REFUSED(SHD_LIMIT, "64", shd_set_group(world, &group));
    play(add_steady("cinematic", YAW, 1));
    NEAR(step(1).yaw, pow(0.9375, SHD_MAX_DUCKS), 1e-6);
}

TEST_ONCE(a_name_holds_127_bytes_and_a_walk_4096_picks) {
    char name[SHD_MAX_NAME + 2] = {0};
    shd_layer_def layer = layer_def(SHD_KIND_JITTER, 1);
    layer.name = memset(name, 'x', SHD_MAX_NAME);
    layer.walk = 1;
    layer.move.speed = 64;
    layer.duration = 64;
    OK(try_layer(layer));
    layer.duration = 65;
    REFUSED(SHD_LIMIT, "4096", try_layer(layer));
    name[SHD_MAX_NAME] = 'x';
    REFUSED(SHD_LIMIT, "127", try_layer(layer));
}

TEST_ONCE(a_step_may_be_a_year_and_a_world_lasts_50) {
    const double year = 365 * 86400.0;
    play_layer(layer_def(SHD_KIND_WAVE, 1));
    REFUSED(SHD_INVALID, "", shd_step(world, 1.01 * year));
    for (int i = 0; i < 49; i++) step(year);
    NEAR(step(0.25).up, 1, 1e-3);
    step(0.99 * year);
    REFUSED(SHD_LIMIT, "50", shd_step(world, year));
}
