#include <limits.h>

#include "advice.h"
#include "input.h"

static bool check_file(const char *name, double fps) {
    struct input input;
    input_init(&input);
    unsigned before = warning_count();
    bool ok = input_open(&input, name) && input_ok(&input, shd_scene_verify(input.scene));
    if (ok) {
        input_warn(&input, name);
        advise(input.scene, name, fps);
        unsigned count = warning_count() - before;
        printf("%s: ", printable(name).text);
        if (count)
            printf("%u warning%s\n", count, count > 1 ? "s" : "");
        else
            puts("ok");
    }
    input_close(&input);
    return ok;
}

static bool run(int argc, char **argv) {
    bool ok = true;
    double fps = 60;
    const struct flag flags[] = {
        {"fps", 0, "RATE", "the frame rate at which to warn of aliasing (60)", read_positive, &fps},
        {0},
    };
    for (char **name = read_flags(argc, argv, flags); *name; name++) ok &= check_file(*name, fps);
    return ok;
}

const struct subcommand check_subcommand = {
    "check",
    "FILE...",
    1,
    INT_MAX,
    "Check shake files, scenes and recordings.",
    "Errors and warnings go to standard error, and only an error fails. A scene's cues are tried\n"
    "in a world, and a recording is played through against its hashes. It warns of a shake that\n"
    "aliases, cuts a layer short, sits in the limiter alone, or names an unknown group, and of\n"
    "events, values and cues that come to nothing.",
    run};
