#include "player.h"

shd_shake library_shake(const char *name) {
    shd_shake shake;
    OK(shd_shake_from_library(world, name, &shake));
    return shake;
}

void add_clock(const char *name, double scale, bool real_time_shots) {
    shd_clock_def def;
    shd_clock_def_init(&def, sizeof def);
    def.name = name;
    def.time_scale = scale;
    def.real_time_shots = real_time_shots;
    OK(shd_clock_add(world, &def));
}

shd_group_def group_of_world(const char *name) {
    shd_group_def group = group_def(NULL);
    OK(shd_get_group(world, name, &group));
    return group;
}

shd_profile_def profile_def(const char *name, const shd_group_def *groups, uint32_t count) {
    shd_profile_def def;
    shd_profile_def_init(&def, sizeof def);
    def.name = name;
    def.groups = groups;
    def.group_count = count;
    return def;
}

shd_thresholds_def thresholds_def(void) {
    shd_thresholds_def def;
    shd_thresholds_def_init(&def, sizeof def);
    return def;
}

shd_move_limit_def move_limit_def(void) {
    shd_move_limit_def def;
    shd_move_limit_def_init(&def, sizeof def);
    return def;
}

shd_rumble rumble_of(shd_camera player) {
    shd_rumble rumble;
    OK(shd_get_rumble(world, &player, 1, &rumble, 0));
    return rumble;
}

static void add_own_shakes(void) {
    shd_layer_def layer = layer_def(SHD_KIND_WAVE, 2);
    shd_shake_def def = shake_def("menu", &layer, 1);
    def.unscaled_time = 1;
    add_shake(def);
    def = shake_def("urgent", &layer, 1);
    def.priority = 5;
    def.plays = SHD_PLAYS_ONCE;
    def.duration = 0.4;
    add_shake(def);
    layer = layer_def(SHD_KIND_KICK, 1);
    layer.when = SHD_WHEN_REPEAT;
    layer.every_cm = 120;
    add_lasting("sleepers", layer);
}

static void add_sources(void) {
    shd_clip_def clip;
    shd_clip_def_init(&clip, sizeof clip);
    clip.shake = "world_engine";
    clip.start = 0.1;
    clip.end = 0.9;
    shd_timeline_def timeline;
    shd_timeline_def_init(&timeline, sizeof timeline);
    timeline.name = "cutscene";
    timeline.clips = &clip;
    timeline.clip_count = 1;
    OK(shd_timeline_add(world, &timeline));

    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    rig.name = "steady";
    rig.handheld = "handheld_shoulder";
    rig.transient_scale = 0.4f;
    OK(shd_rig_add(world, &rig));

    shd_volume_def volume = sphere_def(500, 100, 100);
    volume.shake = "world_earthquake";
    volume.on_enter = "hurt";
    OK(shd_volume_add(world, &volume, &(shd_volume){0}));
}

void open_match(shd_world_def def) {
    static const char *const shakes[] = {
        "world_engine",       "handheld_shoulder", "world_earthquake", "body_walk",
        "body_jump",          "body_lean",         "impact_hit",       "weapon_rifle",
        "weapon_machine_gun", "world_explosion"};
    open_empty(def);
    shd_group_def impacts = group_of_world("impacts");
    impacts.held_down_by = 0.7f;
    OK(shd_set_group(world, &impacts));
    for (size_t s = 0; s < COUNT(shakes); s++) library_shake(shakes[s]);
    add_own_shakes();
    add_sources();
}

static shd_shake named(const char *name) { return (shd_shake){shd_name_id(name)}; }

shd_camera join(uint32_t seed) {
    shd_camera player = add_seeded_camera(seed);
    shd_shake body[] = {named("body_walk"), named("body_jump"), named("body_lean"),
                        named("sleepers")};
    OK(shd_set_body(world, &player, 1, body, COUNT(body)));
    OK(shd_set_event_shake(world, &player, 1, "hurt", named("impact_hit"), 1));
    return player;
}

static void move(shd_camera player, int frame) {
    int in_air = frame > 70 && frame < 100 ? frame - 70 : 0;
    shd_shot shot =
        turned(shot_at(5.0 * frame, 0, 170), 0, frame < 120 ? 0 : 7.f * (float)frame, 0);
    shd_character character = {
        .velocity = {frame < 200 ? 300 : -900, 0, in_air ? 450 - 30.f * (float)in_air : 0},
        .flags = in_air ? 0 : SHD_CHARACTER_GROUNDED};
    OK(shd_set_shots(world, &player, 1, &shot, 0));
    OK(shd_set_characters(world, &player, 1, &character, 0));
}

void act(shd_camera player, int frame) {
    shd_play_def late = play_def();
    late.delay = 0.3;
    shd_aim_def aim = aim_def(2000, 900, 300);
    aim.delay = 0.2;
    aim.duration = 0.3;
    move(player, frame);
    if (frame % 25 == 3) play_on(player, named("weapon_rifle"));
    switch (frame) {
    case 5: play_on(player, named("menu")); break;
    case 10: OK(shd_play(world, player, named("world_explosion"), &late, NULL)); break;
    case 12: OK(shd_send_event(world, &player, 1, "hurt", 0.8f, 0.25)); break;
    case 14: OK(shd_set_rig(world, &player, 1, "steady", 0.5)); break;
    case 16: OK(shd_aim(world, &player, 1, &aim, 0)); break;
    case 18: play_on(player, named("weapon_machine_gun")); break;
    case 30: play_on(player, named("urgent")); break;
    case 50: OK(shd_push_scale(world, &player, 1, "body", "test", 0.3f)); break;
    case 60: OK(shd_stop_shake(world, &player, 1, named("weapon_machine_gun"), 0.4)); break;
    case 110: OK(shd_set_timeline(world, &player, 1, "cutscene", 0, 1)); break;
    case 150: OK(shd_set_enabled(world, &player, 1, 0)); break;
    case 160: OK(shd_set_enabled(world, &player, 1, 1)); break;
    default: break;
    }
}

struct shown look_at(shd_camera player) {
    shd_world_info info = world_info();
    struct shown shown = {.pose = pose_of(player), .rumble = rumble_of(player)};
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = info.time - info.last_step / 3;
    def.window = info.last_step / 2;
    def.poses = &shown.sampled;
    def.aims = &shown.aim;
    OK(shd_sample(world, &player, 1, &def));
    shd_fired_event events[16];
    size_t count;
    OK(shd_get_events(world, &player, 1, events, COUNT(events), &count));
    shown.events = (uint32_t)count;
    for (size_t e = 0; e < count; e++) shown.event_strengths += events[e].strength;
    OK(shd_read_signal(world, player, "camera.turn_rate", &shown.turn_rate));
    shd_camera_readout readout;
    shd_camera_readout_init(&readout, sizeof readout);
    OK(shd_read_camera(world, player, &readout));
    shown.plays = readout.play_count;
    return shown;
}

int times_fired(shd_camera player, const char *event) {
    shd_fired_event events[16];
    size_t count;
    int times = 0;
    OK(shd_get_events(world, &player, 1, events, COUNT(events), &count));
    for (size_t e = 0; e < count; e++) times += events[e].name == shd_name_id(event);
    return times;
}

void save(struct saved *saved) {
    OK(shd_snapshot_save(world, saved->bytes, sizeof saved->bytes, &saved->size));
}

shd_status restore(const struct saved *saved, uint32_t flags) {
    return shd_snapshot_restore(world, saved->bytes, saved->size, flags);
}
