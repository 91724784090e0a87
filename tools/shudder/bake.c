#include "frames.h"
#include "output.h"
#include "scene/script.h"

static const struct format *const formats[] = {
    &csv_format, &npy_format, &glb_format, &gltf_format, &chan_format, NULL,
};

/* A name with no extension, such as a pipe's, gets CSV. */
static const struct format *format_for(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot || strchr(dot, '/')) return &csv_format;
    char known[128] = "";
    for (size_t i = 0; formats[i]; i++) {
        if (has_extension(path, formats[i]->extension)) return formats[i];
        snprintf(known + strlen(known), sizeof known - strlen(known), " %s", formats[i]->extension);
    }
    bad_usage("bake cannot write %s files; it writes%s", dot, known);
}

/* A track and a .chan file have one order of turns, unless each is given its own. */
static void settle_order(struct bake *bake) {
    struct input *input = bake->input;
    const int *axis = bake->order.axis;
    char name[] = {'X' + axis[0], 'X' + axis[1], 'X' + axis[2], 0};
    bool is_given = axis[0] != axis[1];
    if (is_given && input->track_keys && !json_object_get(input->track_keys, "rotation_order"))
        json_object_set_new(input->track_keys, "rotation_order", json_string(name));
    input_settle_track(input);
    if (!is_given)
        shdf_parse_rotation_order(shdf_rotation_order_names[input->track.rotation_order],
                                  &bake->order);
}

static bool run(int argc, char **argv) {
    struct input input;
    input_init(&input);
    struct bake bake = {.input = &input};
    const char *path = NULL;
    bool rumble = false;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write: a .csv, .npy, .glb, .gltf or .chan file",
         read_text, &path},
        {"rotation-order", 0, "ORDER",
         "of a .chan file's angles (XYZ, as in Blender; Nuke's is ZXY)", read_rotation_order,
         &bake.order},
        {"rumble", 0, NULL, "add the levels of a gamepad's motors, low and high, to CSV or NPY",
         read_switch, &rumble},
        FOV_FLAGS(&input),
        BAKE_FLAGS(&bake),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    const struct format *format = format_for(path);
    if (rumble && format != &csv_format && format != &npy_format)
        bad_usage("a %s file has no place for --rumble; write CSV or NPY", format->extension);
    input.def.rumble = rumble;
    settle_order(&bake);
    bool ok = input_open(&input, name) && input_frames(&input) && write_frames(&bake, format, path);
    input_close(&input);
    return ok;
}

const struct subcommand bake_subcommand = {
    "bake",
    "INPUT",
    1,
    1,
    "Write the pose of every camera at every frame.",
    "INPUT is a scene, a shake file, a recording, or the name of a built-in shake or rig.\n"
    "Without -o, CSV goes to standard output.",
    run};
