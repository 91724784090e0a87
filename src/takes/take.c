#include "takes/take.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "defs/pace.h"
#include "takes/layout.h"

/* The world's axes are taken to be the camera's, as a shake does not depend on them. */
const struct space shdf_optical_space = {
    {{2, 0, 1}, {1, 1, -1}}, {{2, 0, 1}, {1, 1, -1}}, -1, 100, {0, 0, 0, 1}, 0};
const struct space shdf_euroc_space = {
    {{2, 1, 0}, {1, 1, 1}}, {{2, 1, 0}, {1, 1, 1}}, -1, 100, {0, 0, 0, 1}, 0};

/* This leaves room for a time in any unit, and for sums of squares. */
#define MAX_NUMBER 1e19

/* A row with fewer numbers is a title, a header or a row of units. */
enum { MIN_NUMBERS = 3 };

/* So many rows over the numbers are kept, until the width of the table tells what they are. */
enum { MAX_TITLES = 8 };

struct title {
    const char *text;
    size_t size, line;
};

struct take_reader {
    const struct take_options *options;
    struct take *take;
    size_t capacity;
    size_t line; /* the one that a message is about */

    struct layout layout;
    bool has_started;                /* The first row of numbers has been met. */
    struct title titles[MAX_TITLES]; /* a ring of the latest rows since any header */
    size_t title_count;
    double scale[COLUMN_UNKNOWN]; /* from a column's unit to that of the take */

    char decimal_mark;        /* the one so far, or 0 */
    char camera[CELL_BYTES];  /* the first that the file names */
    double start, latest;     /* times as the file gives them */
    size_t first_repeat_line; /* of a row with the time of the row before */
};

static const char *text_in(const struct layout *layout, const struct row *row, enum column column) {
    return layout->cell[column] < row->count ? row->cells[layout->cell[column]].text : "";
}

static shd_status fail_with_advice(struct error *error) {
    shdf_advise_columns(error);
    return SHD_INVALID;
}

/* Before the numbers, a header sets the layout. Among them, it must repeat it. */
static shd_status use_header(struct take_reader *reader, const struct row *header,
                             struct error *error) {
    struct layout layout;
    TRY(shdf_layout_from_header(header, &layout, error));
    if (!reader->has_started) {
        reader->layout = layout;
        reader->title_count = 0;
        return SHD_OK;
    }
    bool is_same = layout.columns == reader->layout.columns;
    FOR_EACH_BIT (column, layout.columns)
        is_same &= layout.cell[column] == reader->layout.cell[column] &&
                   (!layout.unit[column] || layout.unit[column] == reader->layout.unit[column]);
    if (is_same) return SHD_OK;
    return FAIL(error, SHD_INVALID, "other columns start here; keep one take to a file");
}

/* A row over the numbers, with a word for each of them, is about the columns. It gives their units
 * if they have names already, and is otherwise a header, however few of its names are known. */
static shd_status use_titles(struct take_reader *reader, const struct row *first,
                             struct error *error) {
    size_t oldest = reader->title_count - MIN(reader->title_count, MAX_TITLES);
    for (size_t i = reader->title_count; i-- > oldest;) {
        const struct title *title = &reader->titles[i % MAX_TITLES];
        struct row row = {.text = title->text, .size = title->size, .separator = first->separator};
        struct row header;
        uint32_t known;
        TRY(shdf_split_header(&row, first->count, &header, &known, error));
        bool is_aligned = reader->layout.source && header.separator == first->separator &&
                          first->separator != ' ' && *title->text != '#';
        if (header.numbers || (header.count != first->count && !is_aligned)) continue;
        reader->line = title->line;
        if (!reader->layout.source) return use_header(reader, &header, error);
        if (shdf_layout_add_units(&reader->layout, &header, error)) return fail_with_advice(error);
    }
    reader->line = first->line;
    return SHD_OK;
}

/* A time with no unit is in seconds, unless it is a date in a finer one, as EuRoC's is. */
static double seconds_in_unit_of(double time) {
    static const double finer_units[] = {1e-3, 1e-6, 1e-9};
    for (size_t i = 0; i < COUNT_OF(finer_units); i++)
        if (time * finer_units[i] >= 1e9 && time * finer_units[i] < 4e9) return finer_units[i];
    return 1;
}

static shd_status choose_space(struct take_reader *reader, struct error *error) {
    struct take *take = reader->take;
    take->space = reader->options->space;
    if (take->space || take->format == TAKE_POSES) return SHD_OK;
    if (take->format == TAKE_APPLIED)
        return FAIL(error, SHD_INVALID,
                    "the file does not say its axes and units; give the space of the scene that "
                    "it was baked from, as in --space unreal or --space unity");
    take->space = take->format == TAKE_CHAN ? &shdi_spaces[SHD_SPACE_GLTF] : &shdf_optical_space;
    return SHD_OK;
}

/* The first row of numbers settles the layout, the space and the units. */
static shd_status start_table(struct take_reader *reader, const struct row *first,
                              struct error *error) {
    struct layout *layout = &reader->layout;
    struct take *take = reader->take;
    TRY(use_titles(reader, first, error));
    if (!layout->source)
        TRY(shdf_layout_from_width(first, reader->options->is_chan, layout, error));
    reader->has_started = true;
    take->format = layout->format;
    take->counts_frames = layout->clock == COLUMN_FRAME;
    memcpy(take->unknown_columns, layout->unknown, sizeof layout->unknown);
    FOR_EACH_BIT (cell, take->counts_frames ? layout->possible_times : 0) {
        if (cell >= first->count || isnan(first->cells[cell].number)) continue;
        shdi_error_set(error, "%s may hold the time, but is not understood", layout->unknown);
        return fail_with_advice(error);
    }
    TRY(choose_space(reader, error));

    FOR_EACH_BIT (column, layout->columns) {
        const struct unit *unit = layout->unit[column];
        bool is_position = column >= COLUMN_X && column <= COLUMN_Z;
        reader->scale[column] = unit ? unit->size / (is_position ? take->space->cm : 1) : 1;
    }
    uint32_t clock_cell = layout->cell[layout->clock];
    if (take->counts_frames)
        reader->scale[COLUMN_FRAME] = pace_of(reader->options->fps, 1).counts / SHD_SECOND;
    else if (!layout->unit[COLUMN_TIME] && clock_cell < first->count)
        reader->scale[COLUMN_TIME] = seconds_in_unit_of(first->cells[clock_cell].number);
    return SHD_OK;
}

/* Under a header, a row may end with a remark, and may lack the cells that are not read. Where
 * spaces separate them, though, a missing cell would shift the others. */
static shd_status check_width(const struct layout *layout, const struct row *row,
                              struct error *error) {
    if (row->count == layout->width) return SHD_OK;
    if (layout->source == LAYOUT_ASSUMED)
        return FAIL(error, SHD_INVALID,
                    "has %u values, starting \"%.40s\", where the first row has %u", row->count,
                    row->cells[0].text, layout->width);
    if (row->count < layout->width ? row->separator != ' '
                                   : isnan(row->cells[layout->width].number))
        return SHD_OK;
    shdi_error_set(error, "has %u values, starting \"%.40s\", for %u names of columns", row->count,
                   row->cells[0].text, layout->width);
    return fail_with_advice(error);
}

/* The clock's value is left in the file's unit. */
static shd_status read_values(struct take_reader *reader, const struct row *row, double *values,
                              struct error *error) {
    const struct layout *layout = &reader->layout;
    TRY(check_width(layout, row, error));
    FOR_EACH_BIT (column, layout->columns & ~COLUMN_BIT(COLUMN_CAMERA)) {
        const char *name = shdf_column_name(column);
        const char *text = text_in(layout, row, column);
        const struct cell *cell = &row->cells[layout->cell[column]];
        if (!*text) return FAIL(error, SHD_INVALID, "%s is missing", name);
        if (!(fabs(cell->number) <= MAX_NUMBER))
            return FAIL(error, SHD_INVALID,
                        "%s must be a plain number such as -1.25, not \"%.40s\"", name, text);
        if (cell->decimal_mark && reader->decimal_mark &&
            cell->decimal_mark != reader->decimal_mark)
            return FAIL(error, SHD_INVALID,
                        "%s is \"%.40s\", but the decimal mark so far was \"%c\"; use one mark, "
                        "and none between thousands",
                        name, text, reader->decimal_mark);
        if (cell->decimal_mark) reader->decimal_mark = cell->decimal_mark;
        values[column] = cell->number * (column == layout->clock ? 1 : reader->scale[column]);
    }
    return SHD_OK;
}

static shd_status read_time(struct take_reader *reader, double value, double *seconds,
                            struct error *error) {
    enum column clock = reader->layout.clock;
    if (!reader->take->count) reader->start = reader->latest = value;
    if (value < reader->latest)
        return FAIL(error, SHD_INVALID, "%s goes back from %.16g to %.16g; sort the rows by it",
                    shdf_column_name(clock), reader->latest, value);
    if (clock == COLUMN_FRAME && reader->layout.source == LAYOUT_ASSUMED && value != floor(value)) {
        shdi_error_set(error, "starts with %.16g, which may be a time or a part of a frame", value);
        return fail_with_advice(error);
    }
    reader->latest = value;
    reader->take->start = reader->start * reader->scale[clock];
    *seconds = (value - reader->start) * reader->scale[clock];
    if (*seconds <= DAY) return SHD_OK;
    return FAIL(error, SHD_LIMIT,
                "is %g s after the first row; the limit is a day, and times are in seconds unless "
                "their heading has a unit",
                *seconds);
}

static shd_status make_sample(const struct take_reader *reader, double *values,
                              struct sample *sample, struct error *error) {
    const struct take *take = reader->take;
    if (take->format == TAKE_POSES) {
        memcpy(sample->pose, &values[COLUMN_FORWARD], sizeof sample->pose);
        return SHD_OK;
    }
    double *q = &values[COLUMN_QX];
    if (take->format == TAKE_CHAN)
        shdf_rotation_of_angles(reader->options->order, &values[COLUMN_RX], q);
    double length = hypot(hypot(q[0], q[1]), hypot(q[2], q[3]));
    if (fabs(length - 1) > 0.1)
        return FAIL(error, SHD_INVALID, "qx qy qz qw must have a length of 1, not %g%s", length,
                    reader->layout.source == LAYOUT_ASSUMED
                        ? "; if this is .chan, give the file that extension"
                        : "");
    /* In 2D that column holds the zoom, which is 2 ^ (-lens / 30). */
    double fov = values[COLUMN_FOV];
    if (take->space->flat && take->format == TAKE_APPLIED && fov > 0) fov = -30 * log2(fov);
    sample->transform = shdf_transform_from(take->space, &values[COLUMN_X], q, fov);
    if (take->count) shdf_keep_beside(sample->transform.rotation, sample[-1].transform.rotation);
    return SHD_OK;
}

static shd_status add_sample(struct take_reader *reader, const struct row *row,
                             struct error *error) {
    struct take *take = reader->take;
    double values[COLUMN_UNKNOWN] = {0};
    TRY(read_values(reader, row, values, error));
    if (take->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 256;
        struct sample *grown = realloc(take->samples, reader->capacity * sizeof *grown);
        if (!grown) return FAIL(error, SHD_OUT_OF_MEMORY, "out of memory");
        take->samples = grown;
    }
    struct sample *sample = &take->samples[take->count];
    *sample = (struct sample){0};
    TRY(read_time(reader, values[reader->layout.clock], &sample->time, error));
    TRY(make_sample(reader, values, sample, error));
    if (!take->count || flush_tiny((float)sample->time) > (float)sample[-1].time) {
        take->count++;
        return SHD_OK;
    }
    /* Trackers do repeat a time now and then, and so does bake past the end of a scene. */
    bool differs = false;
    for (size_t i = 0; i < COUNT_OF(sample->numbers); i++)
        differs |= sample->numbers[i] != sample[-1].numbers[i];
    if (differs && !take->repeats) reader->first_repeat_line = row->line;
    take->repeats += differs;
    return SHD_OK;
}

/* This allows for the apostrophe that bake puts before what a spreadsheet would run. */
static bool is_named(const char *cell, const char *name) {
    for (; *cell; cell++) {
        if (*cell == *name)
            name++;
        else if (*cell != '\'' || !strchr("=+-@\t\r\n", cell[1 + strspn(cell + 1, " \"")]))
            return false;
    }
    return !*name;
}

static shd_status read_numbers(struct take_reader *reader, const struct row *row,
                               struct error *error) {
    if (!reader->has_started) TRY(start_table(reader, row, error));
    if (!(reader->layout.columns & COLUMN_BIT(COLUMN_CAMERA)))
        return add_sample(reader, row, error);

    const char *name = text_in(&reader->layout, row, COLUMN_CAMERA);
    const char *wanted = reader->options->camera;
    if (!*reader->camera) snprintf(reader->camera, sizeof reader->camera, "%s", name);
    if (wanted && !is_named(name, wanted)) return SHD_OK;
    if (!wanted && strcmp(name, reader->camera) != 0)
        return FAIL(error, SHD_INVALID,
                    "is of the camera \"%s\", after rows of \"%s\"; choose one with --camera", name,
                    reader->camera);
    return add_sample(reader, row, error);
}

/* Titles may come before the numbers. After them, a row of words is a comment or a header. */
static shd_status read_words(struct take_reader *reader, const struct row *row,
                             struct error *error) {
    struct row header;
    uint32_t known;
    TRY(shdf_split_header(row, 0, &header, &known, error));
    bool is_header = known >= MIN_KNOWN_NAMES && known > header.numbers;
    /* A comment that merely mentions some columns is no header. */
    if (row->is_comment && (reader->layout.source || 2 * known < header.count))
        is_header &= known >= POSE_AXES;
    if (is_header && reader->layout.source != LAYOUT_GIVEN)
        return use_header(reader, &header, error);
    if (reader->has_started)
        return is_header || row->is_comment ? SHD_OK : add_sample(reader, row, error);
    reader->titles[reader->title_count++ % MAX_TITLES] =
        (struct title){row->text, row->size, row->line};
    return SHD_OK;
}

static shd_status read_row(const struct row *row, void *user, struct error *error) {
    struct take_reader *reader = user;
    reader->line = row->line;
    bool is_title = !reader->has_started && reader->layout.source != LAYOUT_HEADER &&
                    2 * row->numbers <= row->count && row->numbers < POSE_AXES;
    shd_status status = row->numbers < MIN_NUMBERS || is_title ? read_words(reader, row, error)
                                                               : read_numbers(reader, row, error);
    if (status) shdi_error_prefix(error, ": line %zu: ", reader->line);
    return status;
}

static shd_status check_take(const struct take_reader *reader, struct error *error) {
    const struct take *take = reader->take;
    const char *camera = reader->options->camera;
    if (camera && reader->has_started && !(reader->layout.columns & COLUMN_BIT(COLUMN_CAMERA)))
        return FAIL(error, SHD_INVALID, ": has no camera column for --camera to choose by");
    if (camera && *reader->camera && !take->count)
        return FAIL(error, SHD_NOT_FOUND, ": has no camera \"%.127s\"; its first is \"%s\"", camera,
                    reader->camera);
    if (take->repeats > take->count / 50)
        return FAIL(error, SHD_INVALID,
                    ": line %zu: has the time of the row before, as do %zu rows in all; save the "
                    "times with more digits",
                    reader->first_repeat_line, take->repeats);
    if (take->count < 2)
        return FAIL(
            error, SHD_INVALID,
            ": has %s of numbers; a take is .chan, TUM, or CSV from bake, with two rows or more",
            take->count ? "only one row" : "no rows");

    /* No tracker is so slow, so such times are probably frames or milliseconds. */
    double interval = take_length(take) / (double)(take->count - 1);
    if (interval < 1 || take->counts_frames || reader->layout.unit[COLUMN_TIME]) return SHD_OK;
    shdi_error_set(error, ": its times have no unit, and as seconds put its rows %g s apart",
                   interval);
    return fail_with_advice(error);
}

shd_status shdf_read_take(const char *text, size_t size, const struct take_options *options,
                          struct take *take, struct error *error) {
    struct take_reader reader = {.options = options, .take = take};
    *take = (struct take){0};
    if (size > MAX_TAKE_BYTES)
        return FAIL(error, SHD_LIMIT, ": is larger than the limit of %d MiB", MAX_TAKE_BYTES >> 20);
    if (options->columns && shdf_layout_from_names(options->columns, &reader.layout, error)) {
        shdi_error_prefix(error, ": --columns: ");
        return SHD_INVALID;
    }
    TRY(shdf_read_table(text, size, read_row, &reader, error));
    return check_take(&reader, error);
}
