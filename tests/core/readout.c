/* The readout, and every reason that explain can give. */
#include "model.h"

TEST(a_group_shows_its_sum_meter_scale_and_comfort) {
    open_world(world_def());
    play(add_steady("rumble", FORWARD, 6));
    play(add_steady("rumble", UP, -8));
    play(add_steady("rumble", ROLL, -2));
    play(add_steady("rumble", LENS, -1));
    OK(shd_push_scale(world, &camera, 1, "rumble", "test", 2));
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0.5f;
    comfort.groups = &(shd_group_scale){"rumble", 0.5f};
    comfort.group_count = 1;
    set_comfort(camera, comfort);
    shd_pose pose = run(2);
    uint64_t before = state_hash();
    shd_group_readout group = read_group(RUMBLE);
    SAME_BITS(group.sum, ((shd_pose){.forward = 12, .up = -16, .roll = -4, .lens = -2}));
    NEAR(group.meter[0], model_squeeze(20, 10, 20), 1e-4);
    EXACTLY(group.meter[1], 4);
    EXACTLY(group.meter[2], 2);
    EXACTLY(group.scale, 2);
    EXACTLY(group.comfort, 0.25);
    AT_REST(read_group(WORLD).sum);
    assert_int_equal(state_hash(), before);
    SAME_BITS(pose_of(camera), pose);
    assert_int_not_equal(shd_read_group(world, camera, GROUPS, &group), SHD_OK);
}

TEST(a_play_shows_its_age_strength_and_the_levels_of_its_layers) {
    shd_driver_def driver = driver_def("value.x", 0, 1);
    shd_layer_def layers[] = {steady_def(YAW, 3), layer_def(SHD_KIND_KICK, 1), steady_def(UP, 1)};
    layers[0].drivers = &driver;
    layers[0].driver_count = 1;
    layers[2].delay = 0.6;
    shd_shake shake = add_shake(shake_def("three", layers, 3));
    shd_play_def def = play_def();
    def.strength = 2;
    def.delay = 0.1;
    set_value("x", 0.25f);
    shd_playback playback = play_with(shake, def);
    step(0.04);
    NEAR(read_play(0).age, -0.06, 1e-6);
    shd_pose pose = step(0.26);
    assert_int_equal(read_camera().play_count, 1);
    shd_play_readout read = read_play(0);
    assert_memory_equal(&read.playback, &playback, sizeof playback);
    assert_int_equal(read.shake.id, shake.id);
    assert_int_equal(read.layer_count, 3);
    assert_false(read.stopping);
    NEAR(read.age, 0.2, 1e-6);
    EXACTLY(read.strength, 2);
    EXACTLY(read.levels[0], 0.5);
    EXACTLY(read.levels[1], 2);
    EXACTLY(read.levels[2], 0);
    SAME_BITS(read.layers[0], (shd_pose){.yaw = 1.5f});
    SAME_BITS(read.layers[1], (shd_pose){.up = pose.up});
    OK(shd_stop(world, playback, 0.2));
    step(0.1);
    assert_true(read_play(0).stopping);
    NEAR(read_play(0).strength, 1, 1e-5);
    assert_int_equal(shd_read_play(world, camera, 1, &read), SHD_NOT_FOUND);
}

TEST(each_play_names_its_source) {
    shd_shake shake = add_lasting("hum", steady_def(UP, 1));
    play(shake);
    OK(shd_set_body(world, &camera, 1, &shake, 1));
    OK(shd_set_handheld(world, &camera, 1, shake, 0));
    shd_volume_def volume = sphere_def(0, 10, 0);
    shd_interest_def interest;
    shd_clip_def clip;
    shd_timeline_def timeline;
    shd_interest_def_init(&interest, sizeof interest);
    shd_clip_def_init(&clip, sizeof clip);
    shd_timeline_def_init(&timeline, sizeof timeline);
    volume.shake = interest.shake = clip.shake = "hum";
    clip.end = 10;
    timeline.name = "scene";
    timeline.clips = &clip;
    timeline.clip_count = 1;
    OK(shd_volume_add(world, &volume, &(shd_volume){0}));
    OK(shd_set_interest(world, &camera, 1, &interest));
    OK(shd_timeline_add(world, &timeline));
    OK(shd_set_timeline(world, &camera, 1, "scene", 0, 1));
    EXACTLY(run(2).up, 6);
    uint32_t sources = 0;
    for (uint32_t i = 0; i < read_camera().play_count; i++) sources |= 1u << read_play(i).source;
    assert_int_equal(sources, 63);
}

TEST(a_camera_shows_its_locomotion_and_stride) {
    enum { GROUNDED = SHD_CHARACTER_GROUNDED };
    static const struct {
        float speed;
        uint32_t flags;
        shd_locomotion locomotion;
    } states[] = {{0, GROUNDED, SHD_LOCOMOTION_STANDING},
                  {150, GROUNDED, SHD_LOCOMOTION_WALKING},
                  {600, GROUNDED | SHD_CHARACTER_SPRINTING, SHD_LOCOMOTION_SPRINTING},
                  {80, GROUNDED | SHD_CHARACTER_CROUCHING, SHD_LOCOMOTION_CROUCHING},
                  {150, 0, SHD_LOCOMOTION_AIRBORNE},
                  {150, SHD_CHARACTER_SWIMMING, SHD_LOCOMOTION_SWIMMING},
                  {150, GROUNDED | SHD_CHARACTER_ABSENT, SHD_LOCOMOTION_NONE}};
    assert_int_equal(read_camera().locomotion, SHD_LOCOMOTION_NONE);
    for (size_t i = 0; i < COUNT(states); i++) {
        set_character(states[i].speed, 0, 0, states[i].flags);
        run(2);
        shd_camera_readout readout = read_camera();
        assert_int_equal(readout.locomotion, states[i].locomotion);
        assert_true(readout.enabled);
        EXACTLY(readout.stride_weight, i >= 1 && i <= 3);
        BETWEEN(readout.stride, 0, 2);
    }
}

static void check_reason(shd_shake shake, shd_reason expected, const char *words, int line) {
    shd_reason reason;
    const char *text;
    run(0.1);
    OK(shd_explain(world, camera, shake, &reason, &text));
    if (reason != expected || !*text || !strstr(text, words))
        fail_msg("line %d: reason %u, not %u with \"%s\": %s", line, reason, expected, words, text);
}

#define EXPLAINS(shake, reason, words) check_reason(shake, SHD_REASON_##reason, words, __LINE__)

TEST(explain_follows_a_play_through_its_life) {
    shd_shake shake = add_one_off("hit", layer_def(SHD_KIND_KICK, 1));
    EXPLAINS(shake, NOT_RUNNING, "");
    shd_play_def def = play_def();
    def.delay = 0.15;
    play_with(shake, def);
    EXPLAINS(shake, NOT_YET, "");
    EXPLAINS(shake, SHOWING, "");
    OK(shd_set_enabled(world, &camera, 1, 0));
    EXPLAINS(shake, DISABLED, "");
    OK(shd_set_enabled(world, &camera, 1, 1));
    OK(shd_watch(world, &camera, 1, add_camera(), 0));
    EXPLAINS(shake, WATCHING, "");
    OK(shd_watch(world, &camera, 1, (shd_camera){0}, 0));
    run(1);
    EXPLAINS(shake, NOT_RUNNING, "");
}

TEST(explain_knows_when_a_place_or_a_volume_is_out_of_range) {
    shd_shake blast = add_steady("world", UP, 1), hum = add_lasting("hum", steady_def(UP, 1));
    shd_place_def place = place_def(500, 100, 400);
    OK(shd_play_at(world, blast, &place, NULL, NULL));
    EXPLAINS(blast, OUT_OF_RANGE, "");
    shd_volume_def volume = sphere_def(500, 100, 100);
    volume.shake = "hum";
    OK(shd_volume_add(world, &volume, &(shd_volume){0}));
    EXPLAINS(hum, OUT_OF_RANGE, "");
}

TEST(explain_knows_when_a_play_was_carried_on) {
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    shd_shake_def def = shake_def("hit", &kick, 1);
    def.only_one = SHD_ONLY_ONE_CARRY_ON;
    def.duration = 5;
    shd_shake shake = add_shake(def);
    play(shake);
    run(1);
    play(shake);
    EXPLAINS(shake, CARRIED_ON, "");
}

TEST(explain_names_the_event_or_the_signal_that_a_shake_waits_for) {
    shd_driver_def driver = driver_def("value.heat", 0, 1);
    shd_layer_def kick = layer_def(SHD_KIND_KICK, 1);
    kick.when = SHD_WHEN_EVENT;
    kick.event = "fire";
    kick.drivers = &driver;
    kick.driver_count = 1;
    shd_shake shake = add_one_off("gun", kick);
    play(shake);
    set_value("heat", 1);
    EXPLAINS(shake, WAITING_FOR_EVENT, "fire");
    send_event("fire", 1);
    set_value("heat", 0);
    EXPLAINS(shake, DRIVERS_AT_ZERO, "value.heat");
    set_value("heat", 1);
    EXPLAINS(shake, SHOWING, "");
}

TEST(explain_says_what_turned_a_shake_down) {
    shd_shake shake = add_steady("body", UP, 1);
    shd_playback playback = play(shake);
    OK(shd_set_strength(world, playback, 0));
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "strength");
    OK(shd_set_strength(world, playback, 1));

    OK(shd_push_scale(world, &camera, 1, "body", "cutscene", 0));
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "scale");
    OK(shd_pop_scale(world, &camera, 1, "body", "cutscene"));

    shd_comfort_def comfort = comfort_def();
    comfort.handheld = 0;
    set_comfort(camera, comfort);
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "comfort");
    set_comfort(camera, comfort_def());

    shd_group_def group = group_def("body");
    group.volume = 0;
    OK(shd_set_group(world, &group));
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "volume");
    group.volume = 1;
    group.limit[0] = group.limit[1] = group.limit[2] = 0;
    OK(shd_set_group(world, &group));
    EXPLAINS(shake, TURNED_DOWN, "limit");
    group = group_def("body");
    OK(shd_set_group(world, &group));

    shd_duck_def duck = duck_def("body", 1);
    group = group_def("world");
    group.ducks = &duck;
    group.duck_count = 1;
    OK(shd_set_group(world, &group));
    play(add_steady("world", YAW, 5));
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "duck");
}

TEST(explain_blames_a_volume_for_its_scale_on_a_camera_in_any_slot) {
    shd_shake shake = add_steady("body", UP, 1);
    shd_volume_def def = sphere_def(0, 100, 0);
    def.scales = &(shd_group_scale){"body", 0};
    def.scale_count = 1;
    OK(shd_volume_add(world, &def, &(shd_volume){0}));
    camera = add_camera();
    play(shake);
    run(2);
    EXPLAINS(shake, TURNED_DOWN, "a volume's scale");
}

TEST(explain_knows_when_a_shake_is_held_down) {
    shd_group_def group = group_def("impacts");
    group.held_down_by = 1;
    OK(shd_set_group(world, &group));
    shd_layer_def layer = steady_def(YAW, 1);
    shd_shake_def def = shake_def("boss", &layer, 1);
    def.priority = 1;
    def.duration = 5;
    shd_shake low = add_steady("impacts", UP, 1), high = add_shake(def);
    play(low);
    play(high);
    run(1);
    EXPLAINS(low, HELD_DOWN, "priority");
    EXPLAINS(high, SHOWING, "");
}

TEST(explain_knows_when_a_rig_has_turned_one_offs_down) {
    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    rig.name = "locked";
    rig.transient_scale = 0;
    OK(shd_rig_add(world, &rig));
    OK(shd_set_rig(world, &camera, 1, "locked", 0));
    shd_shake shake = add_one_off("hit", layer_def(SHD_KIND_KICK, 1));
    play(shake);
    EXPLAINS(shake, TURNED_DOWN, "rig");
}
