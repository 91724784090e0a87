/* This stands in for the subcommands whose libraries this build lacks. */
#include "../command.h"
#include "../takes/fit_chart.h"
#include "about.h"

#define CAIRO "cairo (libcairo2-dev on Debian)"
#define SDL "SDL2 (libsdl2-dev on Debian)"

#ifdef MISSING_CAIRO
#define VIEW_LACKS CAIRO " and " SDL
#else
#define VIEW_LACKS SDL
#endif

static bool run(int argc, char **argv) {
    (void)argc;
    return fail("this build has no `%s`, which needs %s; install that, and build again after "
                "`meson setup --wipe`",
                argv[0], strcmp(argv[0], "view") ? CAIRO : VIEW_LACKS);
}

#define STAND_IN(name, summary)                                                                    \
    const struct subcommand name##_subcommand = {#name, "INPUT", 1, 1, summary, NULL, run}

#ifdef MISSING_CAIRO
STAND_IN(plot, PLOT_SUMMARY);
STAND_IN(preview, PREVIEW_SUMMARY);

bool write_fit_chart(const char *path, struct fit_chart *chart) {
    (void)chart;
    return fail("cannot draw %s: this build lacks " CAIRO, path);
}
#endif
STAND_IN(view, VIEW_SUMMARY);
