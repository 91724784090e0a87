/* Which column of a take is which: from its header, from the caller, or from its width alone. */
#ifndef SHDF_LAYOUT_H
#define SHDF_LAYOUT_H

#include "takes/format.h"
#include "takes/heading.h"
#include "takes/table.h"

#define COLUMN_BIT(column) (1u << (column))

/* A row with this many known names is a header, whatever its width. */
enum { MIN_KNOWN_NAMES = 4 };

struct layout {
    enum { LAYOUT_NONE, LAYOUT_ASSUMED, LAYOUT_HEADER, LAYOUT_GIVEN } source;
    enum take_format format;
    enum column clock;                       /* the time, or else the frame */
    uint32_t columns;                        /* those that are read, a bit each */
    uint32_t cell[COLUMN_UNKNOWN];           /* where each stands in a row */
    const struct unit *unit[COLUMN_UNKNOWN]; /* NULL where none is stated */
    uint32_t width;                          /* the number of cells in a row */

    /* The headings that were not understood, in quotes, and the cells of any that mention time. */
    char unknown[UNKNOWN_COLUMNS_BYTES];
    uint64_t possible_times;
};

/* Splits a row that holds no sample, perhaps a comment, as a header: at the separator that gives
 * the most known names, or failing that `width` cells. `known` gets the number of those names. */
shd_status shdf_split_header(const struct row *row, uint32_t width, struct row *header,
                             uint32_t *known, struct error *error);

shd_status shdf_layout_from_header(const struct row *header, struct layout *layout,
                                   struct error *error);

/* `names` is a header with commas, where "-" stands for a column to leave out. */
shd_status shdf_layout_from_names(const char *names, struct layout *layout, struct error *error);

/* With no header, seven numbers are .chan, and eight are TUM unless the file is named as .chan. */
shd_status shdf_layout_from_width(const struct row *row, bool is_chan, struct layout *layout,
                                  struct error *error);

/* Takes units from a row over the numbers, for the columns that have none yet. */
shd_status shdf_layout_add_units(struct layout *layout, const struct row *row, struct error *error);

/* Appends how to name the columns by hand. */
void shdf_advise_columns(struct error *error);

#endif
