/* Rolling back in a match that has moved on: the player's settings, and more definitions. */
#include "frames.h"

static struct {
    char bytes[1 << 16];
    size_t size;
} saved;

static void save(void) {
    OK(shd_snapshot_save(world, saved.bytes, sizeof saved.bytes, &saved.size));
}
static shd_status restore(uint32_t flags) {
    return shd_snapshot_restore(world, saved.bytes, saved.size, flags);
}

static void set_slider(float shake) {
    shd_comfort_def comfort = comfort_def();
    comfort.shake = shake;
    comfort.at_once = 1;
    set_comfort(camera, comfort);
}

TEST(a_rollback_keeps_the_comfort_that_the_player_has_set_unless_asked) {
    play(add_steady("world", ROLL, 1));
    set_slider(0.5f);
    run(0.5);
    save();
    set_slider(0);
    OK(restore(0));
    AT_REST(pose_of(camera));
    AT_REST(step(0.01));
    OK(restore(SHD_RESTORE_COMFORT));
    SAME_BITS(step(0.01), (shd_pose){.roll = 0.5f});
    REFUSED(SHD_INVALID, "flags", restore(SHD_RESTORE_COMFORT | SHD_RESTORE_KEEP_VIEWER));
}

TEST(a_camera_that_a_rollback_brings_back_has_the_comfort_that_it_had) {
    play(add_steady("world", ROLL, 1));
    set_slider(0.5f);
    run(0.5);
    save();
    shd_camera player = camera;
    OK(shd_camera_remove(world, camera));
    camera = add_camera();
    set_slider(0);
    OK(restore(0));
    camera = player;
    SAME_BITS(step(0.01), (shd_pose){.roll = 0.5f});
}

static void add_timeline(const char *name, float strength) {
    shd_clip_def clip;
    shd_clip_def_init(&clip, sizeof clip);
    clip.shake = "world_earthquake";
    clip.end = 1;
    clip.strength = strength;
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = name;
    def.clips = &clip;
    def.clip_count = 1;
    OK(shd_timeline_add(world, &def));
}

TEST(a_rollback_works_after_more_definitions_have_been_loaded) {
    play(from_library("world_earthquake"));
    run(2);
    save();
    shd_pose next = step(0.01);
    play(from_library("world_engine"));
    OK(shd_rig_from_library(world, "documentary"));
    OK(shd_set_rig(world, &camera, 1, "documentary", 0));
    add_timeline("intro", 1);
    run(1);
    OK(restore(0));
    SAME_BITS(step(0.01), next);
    OK(shd_set_rig(world, &camera, 1, "documentary", 0));
}

TEST_ONCE(a_mismatch_names_the_definition) {
    from_library("world_earthquake");
    add_lasting("sway", steady_def(ROLL, 1));
    add_timeline("intro", 1);
    OK(shd_rig_from_library(world, "tripod"));
    save();
    add_timeline("intro", 2);
    REFUSED(SHD_MISMATCH, "timeline \"intro\"", restore(0));
    add_timeline("intro", 1);
    add_lasting("sway", steady_def(ROLL, 2));
    REFUSED(SHD_MISMATCH, "shake \"sway\"", restore(0));

    open_plain(world_def());
    from_library("world_earthquake");
    from_library("handheld_tripod");
    add_lasting("sway", steady_def(ROLL, 1));
    add_timeline("intro", 1);
    REFUSED(SHD_MISMATCH, "rig \"tripod\"", restore(0));
    OK(shd_rig_from_library(world, "tripod"));
    OK(restore(0));

    shd_thresholds_def thresholds;
    shd_thresholds_def_init(&thresholds, sizeof thresholds);
    thresholds.jolt_speed = 1;
    OK(shd_set_thresholds(world, &thresholds));
    REFUSED(SHD_MISMATCH, "thresholds", restore(0));
    open_world(world_def());
    REFUSED(SHD_MISMATCH, "mixer", restore(0));
}
