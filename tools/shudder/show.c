#include "show.h"

#include <stdlib.h>

#include "input.h"
#include "output.h"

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
    if (input->info.origin != SHD_ORIGIN_STAGED)
        return fail("%s: is not a shake file, nor the name of a built-in shake or rig", name);
    if (!shd_rig_find(world, name, &rig)) return print_json(file, NULL, rig, "\n");
    if (count > 1) fputs("[", file);
    for (uint32_t i = 0; i < count; i++) {
        const shd_shake_def *shake = def_of(world, shd_scene_staged_shake(input->scene, i));
        if (!print_json(file, shake, NULL, count == 1 ? "\n" : i + 1 < count ? ",\n" : "]\n"))
            return false;
    }
    return true;
}

static bool run(int argc, char **argv) {
    const char *path = NULL;
    const struct flag flags[] = {{"output", 'o', "FILE", "where to write", read_text, &path}, {0}};
    const char *name = *read_flags(argc, argv, flags);
    struct input input;
    struct output output;
    input_init(&input);
    bool ok = input_open(&input, name) && output_open(&output, path) &&
              output_close(&output, print_staged(&input, name, output.file));
    input_close(&input);
    return ok;
}

const struct subcommand show_subcommand = {
    "show",
    "NAME",
    1,
    1,
    "Print a built-in shake or rig as JSON, to start your own from.",
    "A shake comes as a shake file that bakes to the same bits, and a rig as an entry for a\n"
    "scene's rigs. NAME may also be a shake file, which is printed with its defaults left out.",
    run};
