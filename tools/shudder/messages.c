/* What goes to standard error: failures, warnings and the progress bar. */
#include <stdarg.h>
#include <unistd.h>

#include "command.h"

enum { BAR_WIDTH = 30 };
#define QUIET_FOR 0.5 /* seconds: shorter work gets no bar */
#define REDRAW_EVERY 0.1

static double progress_began, next_redraw;
static bool bar_shown;
static unsigned warnings;

static void say(const char *kind, const char *format, va_list arguments) SHDI_PRINTF(2, 0);

static void say(const char *kind, const char *format, va_list arguments) {
    end_progress();
    struct printable line;
    vsnprintf(line.text, sizeof line.text, format, arguments);
    fprintf(stderr, "shudder: %s%s\n", kind, printable(line.text).text);
}

bool fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
    return false;
}

void warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);
    warnings++;
}

unsigned warning_count(void) { return warnings; }

void show_progress(const char *what, double fraction) {
    double now = seconds_now();
    if (progress_began == 0) {
        progress_began = now;
        next_redraw = isatty(STDERR_FILENO) ? now + QUIET_FOR : INFINITY;
    }
    if (now < next_redraw || fraction <= 0) return;
    next_redraw = now + REDRAW_EVERY;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '-';
    fprintf(stderr, "\r%s [%s] %3.0f%%, %.0f s left\033[K", what, bar, 100 * fraction,
            (now - progress_began) * (1 - fraction) / fraction);
    bar_shown = true;
}

void end_progress(void) {
    if (bar_shown) fputs("\r\033[K", stderr);
    progress_began = 0;
    bar_shown = false;
}

/* Text from a file may hold a terminal's escape codes, or line breaks that forge other lines. */
struct printable printable(const char *text) {
    struct printable out;
    size_t used = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (used + sizeof "\\u0000" > sizeof out.text) break;
        bool is_c1 = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0; /* U+0080 to U+009F */
        at += is_c1;
        if (is_c1 || *at < ' ' || *at == 0x7f) {
            used += (size_t)snprintf(out.text + used, sizeof "\\u0000", "\\u%04x", *at);
        } else {
            out.text[used++] = (char)*at;
        }
    }
    out.text[used] = '\0';
    return out;
}
