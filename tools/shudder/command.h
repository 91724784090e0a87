/* What the subcommands share: their table, their flags and their messages. */
#ifndef SHUDDER_COMMAND_H
#define SHUDDER_COMMAND_H

#include <shudder/scene.h>
#include <shudder/shudder.h>
#include <stdio.h>

#include "base/common.h"

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

struct subcommand {
    const char *name;
    const char *operands; /* for the usage line, such as "INPUT" or "FILE..." */
    int fewest, most;     /* operands */
    const char *summary;  /* one line, for `shudder --help` */
    const char *details;  /* for its own --help; may be NULL */
    /* `argv` starts at the subcommand's name. False means bad input, which it has reported. */
    bool (*run)(int argc, char **argv);
};

/* Reads a flag's text into `to`. Returns NULL, or what would be right, such as "a number". The text
 * lasts as long as the program, and may be cut up. */
typedef const char *read_flag_fn(char *text, void *to);

struct flag {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
    read_flag_fn *read;
    void *to;
};

read_flag_fn read_switch;         /* bool: true */
read_flag_fn read_text;           /* const char * */
read_flag_fn read_number;         /* double: any finite one */
read_flag_fn read_positive;       /* double: above 0, also as a ratio such as 30000/1001 */
read_flag_fn read_seconds;        /* double: 0 or more */
read_flag_fn read_count;          /* uint32_t: 1 or more */
read_flag_fn read_rotation_order; /* struct rotation_order */

/* Reads the running subcommand's flags, which end with one that has no name, and returns its
 * operands, which end with NULL. Exits after --help or bad usage. */
char **read_flags(int argc, char **argv, const struct flag *flags);

/* Tells read_flags and bad_usage which subcommand is running. */
void set_subcommand(const struct subcommand *subcommand);

/* Writes control characters as JSON does, so that a name can go to a terminal. Use the result
 * within one expression, as in puts(printable(name).text). */
struct printable {
    char text[2048];
};
struct printable printable(const char *text);

/* Each writes a printable line to standard error. `fail` returns false; `bad_usage` exits. */
bool fail(const char *format, ...) SHDI_PRINTF(1, 2);
void warning(const char *format, ...) SHDI_PRINTF(1, 2);
_Noreturn void bad_usage(const char *format, ...) SHDI_PRINTF(1, 2);

/* Returns how many warnings have been written. */
unsigned warning_count(void);

/* Returns zeroed memory, or exits if there is none. */
void *allocate(size_t count, size_t size);

/* Returns the seconds on a clock that never goes back. */
double seconds_now(void);

/* Draws a bar on standard error, if that is a terminal and the work proves long. */
void show_progress(const char *what, double fraction);
void end_progress(void);

#endif
