#include "input.h"

static const char *const locomotions[] = {"no character", "standing", "walking",  "sprinting",
                                          "crouching",    "airborne", "swimming", "riding"};
static const char *const sources[] = {"played", "body", "rig", "volume", "interest", "timeline"};

static void print_state(shd_world *world, shd_camera camera) {
    shd_camera_readout state = {.size = sizeof state};
    shd_pose pose = {0};
    shd_read_camera(world, camera, &state);
    shd_camera_pose(world, camera, &pose);
    printf("  pose: move %.3f %.3f %.3f cm, tilt %.3f %.3f %.3f, lens %.3f degrees\n", pose.forward,
           pose.right, pose.up, pose.pitch, pose.yaw, pose.roll, pose.lens);
    printf("  locomotion: %s", locomotions[state.locomotion]);
    if (state.locomotion != SHD_LOCOMOTION_NONE)
        printf(", stride %.2f at weight %.2f, effort %.2f", state.stride, state.stride_weight,
               state.effort);
    putchar('\n');
    if (state.clock)
        printf("  clock: %s, at a time scale of %g\n", printable(state.clock).text,
               state.time_scale);
    if (state.profile) printf("  profile: %s\n", printable(state.profile).text);
}

static void print_groups(shd_world *world, shd_camera camera) {
    const shd_mixer_def *mixer = shd_get_mixer(world);
    printf("\n  %-16s %8s %8s %8s %8s %8s %8s\n", "group", "move", "tilt", "lens", "scale",
           "comfort", "duck");
    shd_group_readout group = {.size = sizeof group};
    for (uint32_t g = 0; g < mixer->group_count && !shd_read_group(world, camera, g, &group); g++)
        printf("  %-16s %8.3f %8.3f %8.3f %8.2f %8.2f %8.2f\n",
               printable(mixer->groups[g].name).text, group.meter[0], group.meter[1],
               group.meter[2], group.scale, group.comfort, group.duck);
}

static void print_plays(shd_world *world, shd_camera camera, shd_shake only) {
    shd_play_readout play = {.size = sizeof play};
    bool any = false;
    for (uint32_t i = 0; !shd_read_play(world, camera, i, &play); i++) {
        if (only.id && only.id != play.shake.id) continue;
        const shd_shake_def *def = def_of(world, play.shake);
        printf("%s    %s (%s): age %.3f s, strength %.2f%s\n", any ? "" : "\n  running:\n",
               printable(def->name).text, sources[play.source], play.age, play.strength,
               play.stopping ? ", stopping" : "");
        any = true;
        for (uint32_t l = 0; l < MIN(play.layer_count, def->layer_count); l++)
            printf("      layer %u%s%s: level %.2f\n", l, def->layers[l].name ? ", " : "",
                   printable(def->layers[l].name ? def->layers[l].name : "").text, play.levels[l]);
    }
}

static void print_reasons(shd_world *world, shd_camera camera, shd_shake only) {
    shd_shake shake;
    puts("\n  shakes:");
    for (uint32_t i = 0; !shd_shake_at(world, i, &shake); i++) {
        const char *name = def_of(world, shake)->name, *text;
        shd_reason reason;
        if ((!only.id || only.id == shake.id) && !shd_explain(world, camera, shake, &reason, &text))
            printf("    %s: %s\n", printable(name).text, printable(text).text);
    }
}

static bool explain(struct input *input, double at, const char *shake_name) {
    /* The readout looks at the end of a step, so take the step that ends at that time. */
    shd_time time = shd_time_from_seconds(at);
    bool inside = time > 0 && time <= input->info.duration;
    if (time && !input_play_to(input, time - inside, "seeking")) return false;
    shd_world *world = shd_scene_world(input->scene);
    shd_shake only = {0};
    if (shake_name && shd_shake_find(world, shake_name, &only))
        return fail("the scene has no shake named \"%s\"", shake_name);

    shd_scene_get_info(input->scene, &input->info);
    const shd_camera *cameras = shd_scene_cameras(input->scene);
    for (uint32_t i = 0; i < input->info.camera_count && !ferror(stdout); i++) {
        printf("%s%s at %g s\n", i ? "\n" : "",
               printable(shd_scene_camera_name(input->scene, i)).text,
               shd_time_to_seconds(input->info.step_end));
        if (!is_present(cameras[i])) {
            puts("  is not in the world");
            continue;
        }
        print_state(world, cameras[i]);
        print_groups(world, cameras[i]);
        print_plays(world, cameras[i], only);
        print_reasons(world, cameras[i], only);
    }
    return true;
}

static bool run(int argc, char **argv) {
    struct input input;
    input_init(&input);
    double at = 0;
    const char *shake = NULL;
    const struct flag flags[] = {
        {"at", 0, "SECONDS", "when to look: the end of the step that reaches it (0)", read_seconds,
         &at},
        {"shake", 0, "NAME", "only this shake", read_text, &shake},
        INPUT_FLAGS(&input),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    bool ok = input_open(&input, name) && explain(&input, at, shake);
    input_close(&input);
    return ok;
}

const struct subcommand explain_subcommand = {
    "explain",
    "INPUT",
    1,
    1,
    "Say what a camera is doing at a moment, and why a shake shows nothing.",
    "For each camera: its pose, each group's meter and duck, the running shakes with the levels\n"
    "of their layers, and a sentence on every shake that the scene has.",
    run};
