#include "input.h"

static const char *about_shake(shd_world *world, const char *name) {
    shd_shake shake;
    return shd_shake_from_library(world, name, &shake) ? NULL : def_of(world, shake)->about;
}

static const char *about_rig(shd_world *world, const char *name) {
    const shd_rig_def *rig;
    return shd_rig_from_library(world, name) || shd_rig_find(world, name, &rig) ? NULL : rig->about;
}

static bool run(int argc, char **argv) {
    bool rigs = false, signals = false;
    const struct flag flags[] = {
        {"rigs", 0, NULL, "list the built-in rigs instead", read_switch, &rigs},
        {"signals", 0, NULL, "list the signals that drivers can listen to", read_switch, &signals},
        {0},
    };
    read_flags(argc, argv, flags);
    if (rigs && signals) bad_usage("give either --rigs or --signals, not both");
    if (signals) {
        for (uint32_t i = 0; shd_signal_name(i); i++) puts(shd_signal_name(i));
        return true;
    }

    shd_world *world;
    if (shd_world_create(NULL, &world)) return fail("out of memory");
    const char *name, *about = "";
    for (uint32_t i = 0;
         about && (name = rigs ? shd_library_rig_name(i) : shd_library_shake_name(i)); i++) {
        about = rigs ? about_rig(world, name) : about_shake(world, name);
        if (about) printf("%-24s %s\n", name, about);
    }
    if (!about) fail("%s", shd_world_error(world));
    shd_world_destroy(world);
    return about;
}

const struct subcommand list_subcommand = {
    "list", "", 0, 0, "List the built-in shakes, each with what it is for.", NULL, run};
