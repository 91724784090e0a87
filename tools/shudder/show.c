#include "show.h"

#include <stdlib.h>

#include "input.h"
#include "output.h"
#include "summary.h"

/* One of the two is NULL. */
static shd_status to_json(const shd_shake_def *shake, const shd_rig_def *rig, char *text,
                          size_t *size, shd_message *error) {
    return shake ? shd_shake_to_json(shake, text, *size, size, error)
                 : shd_rig_to_json(rig, text, *size, size, error);
}

char *json_of(const shd_shake_def *shake, const shd_rig_def *rig) {
    shd_message error;
    size_t size = 0;
    char *text = to_json(shake, rig, NULL, &size, &error) ? NULL : allocate(size, 1);
    if (text && !to_json(shake, rig, text, &size, &error)) return text;
    free(text);
    fail("%s", error.text);
    return NULL;
}

static bool print_json(FILE *file, const shd_shake_def *shake, const shd_rig_def *rig,
                       const char *end) {
    char *text = json_of(shake, rig);
    if (!text) return false;
    fprintf(file, "%.*s%s", (int)strlen(text) - 1, text, end); /* without its newline */
    free(text);
    return true;
}

static bool print_staged(const struct input *input, const char *name, FILE *file) {
    shd_world *world = shd_scene_world(input->scene);
    uint32_t count = input->info.camera_count;
    const shd_rig_def *rig;
    if (!shd_rig_find(world, name, &rig)) return print_json(file, NULL, rig, "\n");
    if (count > 1) fputs("[", file);
    for (uint32_t i = 0; i < count; i++) {
        const shd_shake_def *shake = def_of(world, shd_scene_staged_shake(input->scene, i));
        if (!print_json(file, shake, NULL, count == 1 ? "\n" : i + 1 < count ? ",\n" : "]\n"))
            return false;
    }
    return true;
}

static bool show(struct input *input, bool as_json, FILE *file) {
    return input->info.origin == SHD_ORIGIN_STAGED ? print_staged(input, input->name, file)
                                                   : print_summary(input, as_json, file);
}

static bool run(int argc, char **argv) {
    struct input input;
    input_init(&input);
    const char *path = NULL;
    bool as_json = false;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write", read_text, &path},
        {"json", 0, NULL, "for a recording or a scene: write JSON", read_switch, &as_json},
        SCENE_FLAGS(&input),
        MACHINE_FLAGS(&input),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    struct output output;
    bool ok = input_open(&input, name) && output_open(&output, path) &&
              output_close(&output, show(&input, as_json, output.file));
    input_close(&input);
    return ok;
}

const struct subcommand show_subcommand = {
    "show",
    "INPUT",
    1,
    1,
    "Print a shake or a rig as JSON, or say what is in a recording.",
    "A built-in shake comes as a shake file that bakes to the same bits, and a rig as an entry "
    "for\n"
    "a scene's rigs. A shake file is printed with its defaults left out.\n"
    "A recording or a scene is played through, for its duration, its cameras and when each was\n"
    "there, its shakes, its notes and its biggest moments.",
    run};
