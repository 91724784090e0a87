/* Tables of numbers as people save them. Messages start with ": ", for the file's name. */
#ifndef SHUDDER_TABLE_H
#define SHUDDER_TABLE_H

#include "base/error.h"

enum { MOST_CELLS = 64, CELL_BYTES = 2 * SHD_MAX_NAME };

struct cell {
    char text[CELL_BYTES]; /* without quotes or the spaces around it; a longer one is cut */
    double number;         /* NaN if it is not a finite number */
    char mark;             /* the number's decimal point or comma, or 0 */
};

struct row {
    size_t line;      /* where it starts, from 1 */
    uint32_t count;   /* up to the last cell that is not empty */
    uint32_t numbers; /* how many of them are numbers */
    struct cell cells[MOST_CELLS];
};

typedef shd_status row_fn(const struct row *row, void *user, struct error *error);

/* Gives `use` each row that is neither empty nor a # comment. Cells are parted by semicolons, tabs,
 * bars, commas or spaces: whichever makes the most rows of numbers. */
shd_status read_table(const char *text, size_t size, row_fn *use, void *user, struct error *error);

#endif
