#include <limits.h>

#include "input.h"

static bool check_file(const char *name) {
    struct input input;
    input_init(&input);
    bool ok = input_open(&input, name) && input_ok(&input, shd_scene_verify(input.scene));
    if (ok) printf("%s: ok\n", name);
    input_close(&input);
    return ok;
}

static bool run(int argc, char **argv) {
    bool ok = true;
    for (char **name = read_flags(argc, argv, &(struct flag){0}); *name; name++)
        ok &= check_file(*name);
    return ok;
}

const struct subcommand check_subcommand = {
    "check",
    "FILE...",
    1,
    INT_MAX,
    "Check shake files, scenes and recordings.",
    "Errors and warnings go to standard error, and only an error fails. A scene's cues are tried\n"
    "in a world, and a recording is played through against its hashes.",
    run};
