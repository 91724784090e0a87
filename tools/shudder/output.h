/* Output files that appear whole or not at all. */
#ifndef SHUDDER_OUTPUT_H
#define SHUDDER_OUTPUT_H

#include "command.h"
#include "json/extension.h"

struct output {
    FILE *file;
    const char *name; /* for messages */
    char *path;       /* where it will be; NULL for standard output, a pipe or a device */
    char *temporary;  /* where it is until then; another program may write there instead */
};

/* Names a file that was read, which output_open then refuses to write, under any name. It may be
 * NULL, no file, or "-" for standard input. */
void output_spare(const char *path);

/* A path of NULL or "-" is standard output. One file is open at a time. */
bool output_open(struct output *output, const char *path);

/* Says whether all writes so far went well, and reports why if they did not. */
bool output_ok(const struct output *output);

/* Puts the file in place if `keep`, else removes it. True if it was kept and is whole. */
bool output_close(struct output *output, bool keep);

#endif
