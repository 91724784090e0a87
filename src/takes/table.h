/* Tables of numbers as people save them. Messages start with ": ", so that the caller can put the
 * file's name in front. */
#ifndef SHDF_TABLE_H
#define SHDF_TABLE_H

#include "base/error.h"

enum { MAX_CELLS = 64, CELL_BYTES = 2 * SHD_MAX_NAME };

/* The characters that may separate cells, in order of preference. */
#define SEPARATORS ";\t|, "

struct cell {
    char text[CELL_BYTES]; /* without quotes or the spaces around it; a longer one is cut */
    double number;         /* NaN if it is not a finite number */
    char decimal_mark;     /* the number's point or comma, or 0 */
};

struct row {
    size_t line;      /* where it starts, from 1 */
    const char *text; /* the row as the file has it, with no 0 at its end */
    size_t size;
    char separator;
    bool is_comment;  /* It starts with #, and has no cells. */
    uint32_t count;   /* up to the last cell that is not empty */
    uint32_t numbers; /* how many of them are numbers */
    struct cell cells[MAX_CELLS];
};

typedef shd_status row_fn(const struct row *row, void *user, struct error *error);

/* Calls `use` for each row that is not empty. The separator is whichever of SEPARATORS makes the
 * most rows of numbers. */
shd_status shdf_read_table(const char *text, size_t size, row_fn *use, void *user,
                           struct error *error);

/* Does the same at a separator of the caller's choice. */
shd_status shdf_read_rows(const char *text, size_t size, char separator, row_fn *use, void *user,
                          struct error *error);

/* Splits the text of one row at a separator of the caller's choice. A header needs this, since it
 * may be a comment, and need not use the separator of the numbers under it. */
shd_status shdf_split_row(const char *text, size_t size, char separator, struct row *row,
                          struct error *error);

#endif
