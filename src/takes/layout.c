#include "takes/layout.h"

#include <stdio.h>

#define COLUMN_RANGE(first, last) (2 * COLUMN_BIT(last) - COLUMN_BIT(first))
#define POSITION COLUMN_RANGE(COLUMN_X, COLUMN_Z)
#define QUATERNION COLUMN_RANGE(COLUMN_QX, COLUMN_QW)
#define ANGLES COLUMN_RANGE(COLUMN_RX, COLUMN_RZ)

/* A longer row is no header. */
enum { MAX_HEADER_BYTES = MAX_CELLS * CELL_BYTES };

/* Each format needs these, and a time or a frame. */
static const uint32_t needed_columns[] = {
    [TAKE_CHAN] = POSITION | ANGLES,
    [TAKE_TUM] = POSITION | QUATERNION,
    [TAKE_APPLIED] = POSITION | QUATERNION,
    [TAKE_POSES] = COLUMN_RANGE(COLUMN_FORWARD, COLUMN_LENS),
};

void shdf_advise_columns(struct error *error) {
    shdi_error_append(error, "; say what each column is, as in --columns "
                             "\"time(ms),x,y,z,qw,qx,qy,qz\" or \"frame,-,x,y,z,rx,ry,rz\"");
}

/* Where spaces separate the headings, "(s)" or "[m s^-1]" belongs to the heading before it. */
static void join_brackets(struct row *header) {
    uint32_t count = 0;
    bool is_open = false;
    for (uint32_t i = 0; i < header->count; i++) {
        struct cell cell = header->cells[i];
        bool follows_name = count && !strspn(header->cells[count - 1].text, "([");
        if (is_open || (follows_name && strspn(cell.text, "(["))) {
            char *heading = header->cells[count - 1].text;
            size_t used = strlen(heading);
            snprintf(heading + used, CELL_BYTES - used, " %.32s", cell.text);
            header->numbers -= !isnan(cell.number);
        } else {
            header->cells[count++] = cell;
        }
        is_open = (is_open || strpbrk(cell.text, "([")) && !strpbrk(cell.text, ")]");
    }
    header->count = count;
}

static uint32_t count_known(const struct row *header) {
    uint32_t known = 0;
    for (uint32_t i = 0; i < header->count; i++)
        known += shdf_parse_heading(header->cells[i].text).column != COLUMN_UNKNOWN;
    return known;
}

/* The length of a comment's marks, and of any label after them, as in "# columns: time x y z". */
static size_t comment_prefix(const char *text, size_t size) {
    size_t length = 0;
    while (length < size && strchr("#%/", text[length])) length++;
    if (!length) return 0;
    for (size_t i = length; i + 1 < size && !strchr(",;|([", text[i]); i++)
        if (text[i] == ':' && strchr(" \t", text[i + 1])) length = i + 1;
    while (length < size && strchr(" \t", text[length])) length++;
    return length;
}

static shd_status split_at(const struct row *row, char separator, struct row *header,
                           struct error *error) {
    size_t size = row->size <= MAX_HEADER_BYTES ? row->size : 0;
    char text[MAX_HEADER_BYTES];
    memcpy(text, row->text, size);
    /* A header that was copied from a web page may have no-break spaces. */
    for (size_t i = 0; i + 1 < size; i++)
        if (!memcmp(text + i, "\xc2\xa0", 2)) memset(text + i, ' ', 2);
    size_t prefix = comment_prefix(text, size);
    TRY(shdf_split_row(text + prefix, size - prefix, separator, header, error));
    if (separator == ' ' && (memchr(text, ')', size) || memchr(text, ']', size)))
        join_brackets(header);
    return SHD_OK;
}

shd_status shdf_split_header(const struct row *row, uint32_t width, struct row *header,
                             uint32_t *known, struct error *error) {
    char best = row->separator;
    uint32_t best_score = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        TRY(split_at(row, *separator, header, error));
        uint32_t names = count_known(header);
        uint32_t score = 4 * (names >= MIN_KNOWN_NAMES ? names : 0) + 2 * (header->count == width) +
                         (*separator == row->separator);
        if (score <= best_score) continue;
        best_score = score;
        best = *separator;
    }
    TRY(split_at(row, best, header, error));
    *known = count_known(header);
    return SHD_OK;
}

static void note_unknown(struct layout *layout, const char *text) {
    size_t used = strlen(layout->unknown);
    size_t capacity = sizeof layout->unknown - used;
    if (capacity > 48)
        snprintf(layout->unknown + used, capacity, "%s\"%.32s\"", used ? ", " : "", text);
    else if (layout->unknown[used - 1] != '.')
        snprintf(layout->unknown + used, capacity, ", ...");
}

static shd_status find_columns(const struct row *header, struct layout *layout,
                               struct error *error) {
    for (uint32_t i = 0; i < header->count; i++) {
        const char *text = header->cells[i].text;
        struct heading heading = shdf_parse_heading(text);
        if (heading.column == COLUMN_UNKNOWN) {
            if (*text && strcmp(text, "-") != 0) note_unknown(layout, text);
            if (heading.mentions_time) layout->possible_times |= (uint64_t)1 << i;
            continue;
        }
        if (layout->columns & COLUMN_BIT(heading.column))
            return FAIL(error, SHD_INVALID,
                        "the column %s is there twice, as \"%.40s\" and \"%.40s\"",
                        shdf_column_name(heading.column),
                        header->cells[layout->cell[heading.column]].text, text);
        layout->columns |= COLUMN_BIT(heading.column);
        layout->cell[heading.column] = i;
    }
    /* Names such as "rotation.w" are those of a quaternion. */
    if ((layout->columns & COLUMN_BIT(COLUMN_RW)) && !(layout->columns & QUATERNION)) {
        uint32_t rotation = layout->columns & COLUMN_RANGE(COLUMN_RX, COLUMN_RW);
        layout->columns ^= rotation | rotation >> (COLUMN_RX - COLUMN_QX);
        memcpy(&layout->cell[COLUMN_QX], &layout->cell[COLUMN_RX], 4 * sizeof *layout->cell);
    }
    return SHD_OK;
}

static enum take_format format_of(uint32_t columns) {
    if ((columns & COLUMN_RANGE(COLUMN_FORWARD, COLUMN_UP)) && (columns & POSITION) != POSITION)
        return TAKE_POSES;
    if (!(columns & QUATERNION)) return TAKE_CHAN;
    return columns & (COLUMN_BIT(COLUMN_CAMERA) | COLUMN_BIT(COLUMN_FOV)) ? TAKE_APPLIED : TAKE_TUM;
}

static shd_status refuse_missing(const struct layout *layout, uint32_t missing,
                                 struct error *error) {
    shdi_error_set(error, "the header has no column");
    FOR_EACH_BIT (column, missing) shdi_error_append(error, " %s", shdf_column_name(column));
    if (*layout->unknown) shdi_error_append(error, ", and %s is not understood", layout->unknown);
    if ((missing & ANGLES) && (layout->columns & COLUMN_RANGE(COLUMN_PITCH, COLUMN_ROLL)))
        shdi_error_append(error, ", and pitch, yaw and roll do not say which axes they turn about");
    return SHD_INVALID;
}

static shd_status read_layout(const struct row *header, struct layout *layout,
                              struct error *error) {
    layout->width = header->count;
    TRY(find_columns(header, layout, error));
    uint32_t present = layout->columns;
    layout->format = format_of(present);
    bool has_only_frames =
        (present & COLUMN_BIT(COLUMN_FRAME)) && !(present & COLUMN_BIT(COLUMN_TIME));
    layout->clock = has_only_frames ? COLUMN_FRAME : COLUMN_TIME;
    uint32_t needed = needed_columns[layout->format] | COLUMN_BIT(layout->clock);
    if (needed & ~present) return refuse_missing(layout, needed & ~present, error);
    layout->columns &= needed | COLUMN_BIT(COLUMN_CAMERA) | COLUMN_BIT(COLUMN_FOV);
    return shdf_layout_add_units(layout, header, error);
}

shd_status shdf_layout_from_header(const struct row *header, struct layout *layout,
                                   struct error *error) {
    *layout = (struct layout){.source = LAYOUT_HEADER};
    shd_status status = read_layout(header, layout, error);
    if (status) shdf_advise_columns(error);
    return status;
}

shd_status shdf_layout_from_names(const char *names, struct layout *layout, struct error *error) {
    struct row header;
    uint32_t known;
    struct row row = {.text = names, .size = strlen(names), .separator = ','};
    TRY(shdf_split_header(&row, 0, &header, &known, error));
    *layout = (struct layout){.source = LAYOUT_HEADER};
    shd_status status = read_layout(&header, layout, error);
    if (*layout->unknown)
        status = FAIL(error, SHD_INVALID, "%s is not the name of a column; - leaves one out",
                      layout->unknown);
    layout->source = LAYOUT_GIVEN;
    return status;
}

shd_status shdf_layout_from_width(const struct row *row, bool is_chan, struct layout *layout,
                                  struct error *error) {
    uint32_t cell = 0;
    while (!*row->cells[cell].text) cell++;
    uint32_t count = row->count - cell;
    if (count != 7 && count != 8) {
        shdi_error_set(error,
                       "has %u values and no header, where .chan has frame x y z rx ry rz and "
                       "perhaps fov, and TUM has time x y z qx qy qz qw",
                       count);
        shdf_advise_columns(error);
        return SHD_INVALID;
    }
    *layout = (struct layout){.source = LAYOUT_ASSUMED, .width = row->count};
    layout->format = count == 7 || is_chan ? TAKE_CHAN : TAKE_TUM;
    layout->clock = layout->format == TAKE_CHAN ? COLUMN_FRAME : COLUMN_TIME;
    layout->columns = needed_columns[layout->format] | COLUMN_BIT(layout->clock);
    if (layout->format == TAKE_CHAN && count == 8) layout->columns |= COLUMN_BIT(COLUMN_FOV);
    FOR_EACH_BIT (column, layout->columns) layout->cell[column] = cell++;
    return SHD_OK;
}

shd_status shdf_layout_add_units(struct layout *layout, const struct row *row,
                                 struct error *error) {
    FOR_EACH_BIT (column, layout->columns & ~COLUMN_BIT(COLUMN_CAMERA)) {
        if (layout->unit[column] || layout->cell[column] >= row->count) continue;
        const char *text = row->cells[layout->cell[column]].text;
        struct heading heading = shdf_parse_heading(text);
        enum measure measure = shdf_column_measure(column);
        if (heading.unit && heading.unit->measure != measure)
            return FAIL(error, SHD_INVALID, "the column %s cannot be in %.*s",
                        shdf_column_name(column), (int)strcspn(heading.unit->names, " "),
                        heading.unit->names);
        bool needs_unit = measure != MEASURE_NONE && measure != MEASURE_FRAMES;
        if (!heading.unit && heading.has_unknown_unit && needs_unit &&
            layout->source != LAYOUT_GIVEN)
            return FAIL(error, SHD_INVALID, "the unit of \"%.40s\" is not understood", text);
        layout->unit[column] = heading.unit;
    }
    return SHD_OK;
}
