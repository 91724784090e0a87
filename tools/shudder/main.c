/* The shudder command: finds the subcommand and runs it. */
#include <signal.h>
#include <stdlib.h>

#include "output.h"

/* Each is a `NAME_subcommand` in a file of its own. */
#define SUBCOMMANDS(ROW)                                                                           \
    ROW(list)                                                                                      \
    ROW(show)                                                                                      \
    ROW(check)                                                                                     \
    ROW(schema)                                                                                    \
    ROW(explain)                                                                                   \
    ROW(plot)                                                                                      \
    ROW(preview)                                                                                   \
    ROW(view)                                                                                      \
    ROW(bake)                                                                                      \
    ROW(hash)                                                                                      \
    ROW(record)                                                                                    \
    ROW(import)                                                                                    \
    ROW(fit)                                                                                       \
    ROW(bench)                                                                                     \
    ROW(backends)

#define DECLARE(name) extern const struct subcommand name##_subcommand;
#define ADDRESS(name) &name##_subcommand,
SUBCOMMANDS(DECLARE)
static const struct subcommand *const subcommands[] = {SUBCOMMANDS(ADDRESS) NULL};

static void print_help(FILE *to) {
    fputs("Usage: shudder COMMAND [OPTION]...\n"
          "Shakes crowds of cameras, with the same bits on every machine.\n\nCommands:\n",
          to);
    for (size_t i = 0; subcommands[i]; i++)
        fprintf(to, "  %-10s %s\n", subcommands[i]->name, subcommands[i]->summary);
    fputs("\nAn INPUT is a scene, a shake file, a recording, or the name of a built-in shake or "
          "rig.\n`shudder COMMAND --help` gives a command's options, and `shudder --version` the "
          "release.\nThe exit status is 0, 1 for bad input, or 2 for bad usage.\n",
          to);
}

static const struct subcommand *find_subcommand(const char *name) {
    for (size_t i = 0; subcommands[i]; i++)
        if (!strcmp(name, subcommands[i]->name)) return subcommands[i];
    bad_usage("\"%s\" is not a command", name);
}

static bool run(int argc, char **argv) {
    static char help_flag[] = "--help";
    bool wants_help = !strcmp(argv[0], "help");
    if (wants_help && argc > 1) {
        argv[0] = argv[1];
        argv[1] = help_flag;
        wants_help = false;
    }
    if (wants_help || !strcmp(argv[0], help_flag) || !strcmp(argv[0], "-h")) {
        print_help(stdout);
        return true;
    }
    if (!strcmp(argv[0], "--version")) {
        printf("shudder %s\n", shd_version());
        return true;
    }
    const struct subcommand *subcommand = find_subcommand(argv[0]);
    set_subcommand(subcommand);
    return subcommand->run(argc, argv);
}

int main(int argc, char **argv) {
    /* A closed pipe and a file too large are then failed writes, which are reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    struct output out;
    output_open(&out, NULL);
    return output_close(&out, run(argc - 1, argv + 1)) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
