#include "command.h"

static bool run(int argc, char **argv) {
    read_flags(argc, argv, &(struct flag){0});
    for (uint32_t i = 0; shd_backend_name(i); i++) puts(shd_backend_name(i));
    return true;
}

const struct subcommand backends_subcommand = {
    "backends", "", 0, 0, "List the backends that run here, the default first.", NULL, run};
