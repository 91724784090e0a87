/* Sources that hold shakes on a camera: bodies, rigs and timelines. */
#include "model.h"

static void set_body(const shd_shake *shakes, size_t count) {
    OK(shd_set_body(world, &camera, 1, shakes, count));
}

TEST(a_first_body_starts_at_full_strength_and_later_ones_fade) {
    shd_shake shakes[] = {add_one_off("bob", steady_def(UP, 1)),
                          add_one_off("sway", steady_def(YAW, 1))};
    set_body(shakes, 1);
    EXACTLY(step(0).up, 1);
    EXACTLY(step(100).up, 1); /* held, although by itself it would play once */
    set_body(shakes, 2);
    assert_true(largest_jump(1.5) < 0.05);
    SAME_BITS(pose_of(camera), ((shd_pose){.up = 1, .yaw = 1}));
    set_body(&shakes[1], 1);
    assert_true(largest_jump(1.5) < 0.05);
    SAME_BITS(pose_of(camera), (shd_pose){.yaw = 1});
    set_body(NULL, 0);
    AT_REST(run(1.5));
    assert_false(shd_is_shaking(world, camera));
}

TEST(stops_and_copy_rules_leave_held_shakes_alone) {
    shd_layer_def layer = steady_def(UP, 1);
    shd_shake_def def = shake_def("bob", &layer, 1);
    def.only_one = SHD_ONLY_ONE_START_OVER;
    shd_shake shake = add_shake(def);
    set_body(&shake, 1);
    play(shake);
    EXACTLY(run(0.5).up, 2);
    OK(shd_stop_shake(world, &camera, 1, shake, 0));
    OK(shd_stop_shake(world, &camera, 1, (shd_shake){0}, 0));
    OK(shd_set_shake_strength(world, &camera, 1, shake, 5));
    EXACTLY(run(0.5).up, 1);
}

TEST(a_held_shake_can_be_replaced) {
    shd_shake shake = add_one_off("bob", steady_def(UP, 1));
    set_body(&shake, 1);
    step(5);
    add_one_off("bob", steady_def(UP, 2));
    assert_true(largest_jump(0.2) < 0.05);
    EXACTLY(step(5).up, 2);
    set_body(NULL, 0);
    AT_REST(run(1.5));
}

static void add_rig(const char *name, const char *handheld, const char *also, float scale) {
    shd_rig_def def;
    shd_rig_def_init(&def, sizeof def);
    def.name = name;
    def.handheld = handheld;
    def.transient_scale = scale;
    def.also_running = &also;
    def.also_running_count = also != NULL;
    OK(shd_rig_add(world, &def));
}

static void set_rig(const char *name, double blend) {
    OK(shd_set_rig(world, &camera, 1, name, blend));
}

TEST(changing_rig_cross_fades_and_a_shake_in_both_carries_on) {
    add_lasting("calm", steady_def(YAW, 1));
    add_lasting("wild", steady_def(ROLL, 1));
    add_lasting("engine", layer_def(SHD_KIND_WAVE, 1));
    add_rig("a", "calm", "engine", 1);
    add_rig("b", "wild", "engine", 1);
    set_rig("a", 0);
    EXACTLY(step(0.3).yaw, 1);
    set_rig("b", 2);
    for (int i = 1; i <= 25; i++) {
        shd_pose pose = step(0.1);
        NEAR(pose.roll, smoothstep(i / 20.0), 1e-5);
        NEAR(pose.yaw, 1 - smoothstep(i / 20.0), 1e-5);
        NEAR(pose.up, sin(2 * PI * (0.3 + i * 0.1)), 1e-4);
    }
    set_rig(NULL, 0.5);
    AT_REST(run(0.5));
}

TEST(changing_rig_back_in_mid_blend_makes_no_pop) {
    add_lasting("calm", steady_def(YAW, 1));
    add_lasting("wild", steady_def(ROLL, 1));
    add_rig("a", "calm", NULL, 1);
    add_rig("b", "wild", NULL, 1);
    step(0.1);
    for (int i = 0; i < 5; i++) {
        set_rig(i % 2 ? "b" : "a", 0.5);
        assert_true(largest_jump(0.3) < 0.01);
    }
    SAME_BITS(run(0.2), (shd_pose){.yaw = 1});
}

TEST(the_fallback_runs_unless_the_rig_names_a_handheld_shake) {
    OK(shd_set_handheld(world, &camera, 1, add_lasting("own", steady_def(UP, 1)), 0));
    add_lasting("calm", steady_def(YAW, 1));
    add_rig("named", "calm", NULL, 1);
    add_rig("bare", NULL, NULL, 1);
    SAME_BITS(run(0.1), (shd_pose){.up = 1});
    set_rig("named", 0.2);
    SAME_BITS(run(0.2), (shd_pose){.yaw = 1});
    set_rig("bare", 0.2);
    SAME_BITS(run(0.2), (shd_pose){.up = 1});
    OK(shd_set_handheld(world, &camera, 1, (shd_shake){0}, 0.2));
    AT_REST(run(0.2));
}

TEST(a_rig_scales_one_off_shakes_alone_and_eases_to_that) {
    add_rig("tripod", NULL, NULL, 0.25f);
    shd_play_def def = play_def();
    def.duration = 10;
    play_with(add_steady("world", UP, 1), def);
    play(add_steady("world", YAW, 1));
    step(0.1);
    set_rig("tripod", 0.5);
    assert_true(largest_jump(2) < 0.02);
    SAME_BITS(pose_of(camera), ((shd_pose){.up = 0.25f, .yaw = 1}));
    set_rig(NULL, 0.5);
    EXACTLY(run(2).up, 1);
}

TEST(a_replaced_rig_counts_from_the_next_time_that_it_is_set) {
    add_lasting("calm", steady_def(YAW, 1));
    add_lasting("wild", steady_def(ROLL, 1));
    add_rig("a", "calm", NULL, 1);
    set_rig("a", 0);
    add_rig("a", "wild", NULL, 1);
    SAME_BITS(run(1), (shd_pose){.yaw = 1});
    const shd_rig_def *found;
    OK(shd_rig_find(world, "a", &found));
    assert_string_equal(found->handheld, "wild");
    set_rig("a", 0);
    SAME_BITS(run(1), (shd_pose){.roll = 1});
}

static shd_clip_def clip_def(const char *shake, double start, double end) {
    shd_clip_def def;
    shd_clip_def_init(&def, sizeof def);
    def.shake = shake;
    def.start = start;
    def.end = end;
    return def;
}

static void add_timeline(const shd_clip_def *clips, uint32_t count) {
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = "scene";
    def.clips = clips;
    def.clip_count = count;
    OK(shd_timeline_add(world, &def));
}

static void set_head(double head, shd_bool playing) {
    OK(shd_set_timeline(world, &camera, 1, "scene", head, playing));
}

TEST(clips_play_over_their_span_with_their_strength_curve) {
    static const shd_key swell[] = {{0, 0, SHD_BLEND_LINEAR}, {2, 1, SHD_BLEND_LINEAR}};
    add_one_off("rumble", steady_def(YAW, 1));
    add_one_off("hit", layer_def(SHD_KIND_KICK, 1));
    shd_clip_def clips[] = {clip_def("rumble", 0.5, 3.5), clip_def("hit", 1.005, 2),
                            clip_def("hit", 1.1, 2)};
    clips[0].keys = swell;
    clips[0].key_count = 2;
    clips[0].strength = 3;
    add_timeline(clips, 3);
    set_head(0, 1);
    for (int i = 1; i <= 200; i++) {
        double t = i * 0.02;
        shd_pose pose = step(0.02);
        NEAR(pose.yaw, 3 * fmin((t - 0.5) / 2, 1) * model_fades(t - 0.5, 3, 0.1, 0.25), 1e-4);
        NEAR(pose.up, model_default_kick(t - 1.005) + model_default_kick(t - 1.1), 2e-4);
    }
    AT_REST(pose_of(camera));
}

TEST(a_head_shows_the_same_however_it_got_there) {
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_KICK)};
    layers[1].when = SHD_WHEN_REPEAT;
    layers[1].every = 0.3;
    layers[1].variation.strength = 0.5f;
    add_shake(shake_def("busy", layers, 2));
    shd_clip_def clips[] = {clip_def("busy", 0.5, 3), clip_def("busy", 2, 4)};
    add_timeline(clips, 2);
    shd_pose played[40];
    set_head(0, 1);
    for (int i = 0; i < 40; i++) played[i] = step(0.125);
    assert_true(distance_between(played[20], (shd_pose){0}) > 0.1);
    for (int i = 0; i < 80; i++) {
        int frame = i < 40 ? 39 - i : i * 17 % 40; /* backward, then all over the place */
        set_head((frame + 1) * 0.125, 0);
        NEAR(distance_between(step(1.0 / 60), played[frame]), 0, 1e-6);
        NEAR(distance_between(step(1.0 / 60), played[frame]), 0, 1e-6);
    }
}

TEST(a_timeline_follows_world_time_and_can_be_left_or_replaced) {
    add_lasting("wave", layer_def(SHD_KIND_WAVE, 1));
    add_lasting("tilt", steady_def(YAW, 1));
    shd_clip_def clip = clip_def("wave", 0, 100);
    add_timeline(&clip, 1);
    set_head(10, 1);
    OK(shd_set_time_scale(world, 0.5));
    NEAR(run(0.4).up, sin(2 * PI * 0.2), 1e-4);
    clip.shake = "tilt";
    add_timeline(&clip, 1);
    SAME_BITS(run(1), (shd_pose){.yaw = 1});
    OK(shd_set_timeline(world, &camera, 1, NULL, 0, 0));
    assert_true(largest_jump(1) < 0.05);
    AT_REST(pose_of(camera));
}

TEST(a_clip_sounds_once_up_to_its_very_end_with_steps_of_any_length) {
    shd_layer_def layer = steady_def(UP, 1);
    shd_shake_def def = shake_def("slab", &layer, 1);
    def.fade_in = def.fade_out = 0;
    add_shake(def);
    shd_clip_def clip = clip_def("slab", 1, 2);
    add_timeline(&clip, 1);
    set_head(1.5, 1);
    step(0.25);
    AT_REST(step(0.5));
    EXACTLY(sample(0.4, 0).up, 1);
    set_head(1.99, 0);
    for (int i = 0; i < 5; i++) EXACTLY(step(i).up, 1);
}
