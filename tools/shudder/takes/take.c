/* Reading a take: which column is which, and what its numbers mean. */
#include "take.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "scene/pace.h"
#include "table.h"
#include "units.h"

/* Its world is left as the camera's own frame: a shake does not depend on where the world points.
 */
const struct space optical_space = {
    {{2, 0, 1}, {1, 1, -1}}, {{2, 0, 1}, {1, 1, -1}}, -1, 100, {0, 0, 0, 1}, 0};

/* clang-format off */
enum column { FRAME, TIME, CAMERA, X, Y, Z, QX, QY, QZ, QW, RX, RY, RZ, FOV,
              FORWARD, RIGHT, UP, PITCH, YAW, ROLL, LENS, COLUMNS };

static const char *const column_names[COLUMNS][2] = {
    {"frame"}, {"time", "timestamp"}, {"camera"}, {"x", "tx"}, {"y", "ty"}, {"z", "tz"},
    {"qx"}, {"qy"}, {"qz"}, {"qw"}, {"rx"}, {"ry"}, {"rz"}, {"fov", "vfov"},
    {"forward"}, {"right"}, {"up"}, {"pitch"}, {"yaw"}, {"roll"}, {"lens"}};
/* clang-format on */

#define BIT(column) (1u << (column))
#define SPAN(first, last) (2 * BIT(last) - BIT(first))

static const uint32_t needed_columns[] = {
    [TAKE_CHAN] = BIT(FRAME) | SPAN(X, Z) | SPAN(RX, RZ),
    [TAKE_TUM] = BIT(TIME) | SPAN(X, QW),
    [TAKE_APPLIED] = BIT(TIME) | SPAN(X, QW),
    [TAKE_POSES] = BIT(TIME) | SPAN(FORWARD, LENS),
};

#define FARTHEST_NUMBER 1e19 /* leaves room for time in any unit, and for sums of squares */

struct reader_state {
    const struct take_options *options;
    struct take *take;
    size_t capacity;

    uint32_t present;       /* columns, a bit each; 0 until a header or the first row of numbers */
    uint32_t cell[COLUMNS]; /* where each stands in a row */
    double scale[COLUMNS];  /* from the unit in its heading to the format's own */
    uint32_t width;         /* of rows with no header; else 0 */

    char mark;               /* the decimal mark so far, or 0 */
    char camera[CELL_BYTES]; /* the first that the file names */
    double start, latest;    /* times as the file gives them */
    size_t first_repeat;     /* a line */
};

/* A heading may have a unit after it, as in "time (s)". */
static enum column column_named(const char *text) {
    text += strspn(text, " ");
    for (enum column c = 0; c < COLUMNS; c++)
        for (int n = 0; n < 2 && column_names[c][n]; n++)
            if (starts_with_word(text, column_names[c][n])) return c;
    return COLUMNS;
}

static void set_format(struct reader_state *state, enum take_format format) {
    static const struct space *const usual[] = {[TAKE_CHAN] = &shdi_spaces[SHD_SPACE_GLTF],
                                                [TAKE_TUM] = &optical_space,
                                                [TAKE_APPLIED] = &shdi_spaces[SHD_SPACE_UNREAL],
                                                [TAKE_POSES] = NULL};
    state->take->format = format;
    state->take->space = state->options->space ? state->options->space : usual[format];
    for (enum column c = 0; c < COLUMNS; c++) state->scale[c] = 1;
}

static const char *text_in(const struct reader_state *state, const struct row *row,
                           enum column column) {
    return state->cell[column] < row->count ? row->cells[state->cell[column]].text : "";
}

static uint32_t used_columns(const struct reader_state *state) {
    return state->present & (needed_columns[state->take->format] | BIT(FOV));
}

/* From the header, or a row under it. Other words, as in "x (world)", mean nothing. */
static shd_status read_units(struct reader_state *state, const struct row *row,
                             struct error *error) {
    static const uint32_t columns_of[] = {[SECONDS] = BIT(TIME),
                                          [FRAMES] = BIT(FRAME),
                                          [CM] = SPAN(X, Z) | SPAN(FORWARD, UP),
                                          [DEGREES] = SPAN(RX, FOV) | SPAN(PITCH, LENS)};
    FOR_EACH_BIT (column, used_columns(state)) {
        const struct unit *unit = unit_in(text_in(state, row, column));
        if (!unit) continue;
        if (!(columns_of[unit->measure] & BIT(column)))
            return FAIL(error, SHD_INVALID, "the column %s cannot be in %s",
                        column_names[column][0], unit->names[0]);
        state->scale[column] = unit->size / (BIT(column) & SPAN(X, Z) ? state->take->space->cm : 1);
    }
    return SHD_OK;
}

static bool is_header(const struct row *row) {
    uint32_t known = 0;
    for (uint32_t i = 0; i < row->count; i++) known += column_named(row->cells[i].text) < COLUMNS;
    return known >= 4;
}

static shd_status read_header(struct reader_state *state, const struct row *row,
                              struct error *error) {
    uint32_t present = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        enum column column = column_named(row->cells[i].text);
        if (column == COLUMNS) continue;
        if (present & BIT(column))
            return FAIL(error, SHD_INVALID, "the column %s is there twice",
                        column_names[column][0]);
        present |= BIT(column), state->cell[column] = i;
    }
    if (state->take->count && present != state->present)
        return FAIL(error, SHD_INVALID, "other columns start here; keep one take to a file");
    set_format(state, present & SPAN(FORWARD, UP)                       ? TAKE_POSES
                      : !(present & SPAN(QX, QW))                       ? TAKE_CHAN
                      : present & (BIT(FRAME) | BIT(CAMERA) | BIT(FOV)) ? TAKE_APPLIED
                                                                        : TAKE_TUM);
    uint32_t needed = needed_columns[state->take->format];
    state->present = present, state->width = 0;
    if (!(needed & ~present)) return read_units(state, row, error);
    shdi_error_set(error, "the header has no column %s; such a take needs",
                   column_names[lowest_bit(needed & ~present)][0]);
    FOR_EACH_BIT (column, needed) shdi_error_append(error, " %s", column_names[column][0]);
    return SHD_INVALID;
}

static shd_status assume_columns(struct reader_state *state, const struct row *row,
                                 struct error *error) {
    uint32_t at = 0;
    while (!*row->cells[at].text) at++;
    uint32_t count = row->count - at;
    if (count != 7 && count != 8)
        return FAIL(error, SHD_INVALID,
                    "has %u values and no header; .chan has frame x y z rx ry rz and perhaps fov, "
                    "TUM has time x y z qx qy qz qw, and CSV from bake needs its header",
                    count);
    set_format(state, count == 7 || state->options->is_chan ? TAKE_CHAN : TAKE_TUM);
    state->present = needed_columns[state->take->format];
    if (state->take->format == TAKE_CHAN && count == 8) state->present |= BIT(FOV);
    FOR_EACH_BIT (column, state->present) state->cell[column] = at++;
    state->width = row->count;
    return SHD_OK;
}

static shd_status read_values(struct reader_state *state, const struct row *row, double *values,
                              struct error *error) {
    if (state->width && row->count != state->width)
        return FAIL(error, SHD_INVALID,
                    "has %u values, starting \"%.40s\", where the first row has %u", row->count,
                    row->cells[0].text, state->width);
    FOR_EACH_BIT (column, used_columns(state)) {
        const char *name = column_names[column][0], *text = text_in(state, row, column);
        const struct cell *cell = &row->cells[state->cell[column]];
        if (!*text) return FAIL(error, SHD_INVALID, "%s is missing", name);
        if (!(fabs(cell->number) <= FARTHEST_NUMBER))
            return FAIL(error, SHD_INVALID,
                        "%s must be a plain number such as -1.25, not \"%.40s\"", name, text);
        if (cell->mark && state->mark && cell->mark != state->mark)
            return FAIL(error, SHD_INVALID,
                        "%s is \"%.40s\", but the decimal mark so far was \"%c\"; use one mark, "
                        "and none between thousands",
                        name, text, state->mark);
        if (cell->mark) state->mark = cell->mark;
        values[column] = cell->number * state->scale[column];
    }
    return SHD_OK;
}

static shd_status make_sample(const struct reader_state *state, double *values,
                              struct sample *sample, struct error *error) {
    const struct take *take = state->take;
    if (take->format == TAKE_POSES)
        return memcpy(sample->pose, &values[FORWARD], sizeof sample->pose), SHD_OK;
    double *q = &values[QX], fov = values[FOV];
    if (take->format == TAKE_CHAN) rotation_of_angles(state->options->order, &values[RX], q);
    double length = hypot(hypot(q[0], q[1]), hypot(q[2], q[3]));
    if (fabs(length - 1) > 0.1)
        return FAIL(error, SHD_INVALID, "qx qy qz qw must have a length of 1, not %g%s", length,
                    state->width ? "; if this is .chan, give the file that extension" : "");
    /* In 2D that column holds the zoom, 2 ^ (-lens / 30). */
    if (take->space->flat && take->format == TAKE_APPLIED && fov > 0) fov = -30 * log2(fov);
    sample->transform = transform_from(take->space, &values[X], q, fov);
    if (take->count) keep_beside(sample->transform.rotation, sample[-1].transform.rotation);
    return SHD_OK;
}

static shd_status add_sample(struct reader_state *state, const struct row *row,
                             struct error *error) {
    struct take *take = state->take;
    double values[COLUMNS] = {0};
    TRY(read_values(state, row, values, error));
    if (take->count == state->capacity) {
        state->capacity = 2 * state->capacity + 256;
        struct sample *more = realloc(take->samples, state->capacity * sizeof *more);
        if (!more) return FAIL(error, SHD_OUT_OF_MEMORY, "out of memory");
        take->samples = more;
    }
    enum column clock = take->format == TAKE_CHAN ? FRAME : TIME;
    double unit = clock == FRAME ? pace_of(state->options->fps, 1).counts / SHD_SECOND : 1;
    if (!take->count) state->start = state->latest = values[clock];
    if (values[clock] < state->latest)
        return FAIL(error, SHD_INVALID, "%s goes back from %.16g to %.16g; sort the rows by it",
                    column_names[clock][0], state->latest, values[clock]);
    state->latest = values[clock];

    struct sample *sample = &take->samples[take->count];
    *sample = (struct sample){.time = (values[clock] - state->start) * unit};
    if (sample->time > DAY)
        return FAIL(error, SHD_LIMIT,
                    "is %g s after the first row; the limit is a day, and times "
                    "are in seconds",
                    sample->time);
    TRY(make_sample(state, values, sample, error));
    if (!take->count || flush_tiny((float)sample->time) > (float)sample[-1].time)
        return take->count++, SHD_OK;
    /* Trackers do repeat a time now and then, and so does bake past the end of a scene. */
    bool differs = false;
    for (size_t i = 0; i < COUNT_OF(sample->numbers); i++)
        differs |= sample->numbers[i] != sample[-1].numbers[i];
    if (differs && !take->repeats++) state->first_repeat = row->line;
    return SHD_OK;
}

/* bake puts an apostrophe before what a spreadsheet would run. */
static bool is_named(const char *cell, const char *name) {
    for (; *cell; cell++)
        if (*cell == *name)
            name++;
        else if (*cell != '\'' || !strchr("=+-@\t\r\n", cell[1 + strspn(cell + 1, " \"")]))
            return false;
    return !*name;
}

static shd_status read_row(struct reader_state *state, const struct row *row, struct error *error) {
    if (row->numbers < 3 && is_header(row)) return read_header(state, row, error);
    /* Titles and units come before the numbers; after them, every row has to be one. */
    if (!state->take->count &&
        (row->numbers < 3 || (!state->present && 2 * row->numbers <= row->count)))
        return row->numbers ? SHD_OK : read_units(state, row, error);
    if (!state->present) TRY(assume_columns(state, row, error));
    if (!(state->present & BIT(CAMERA)) || row->numbers < 3) return add_sample(state, row, error);

    const char *name = text_in(state, row, CAMERA), *wanted = state->options->camera;
    if (!*state->camera) snprintf(state->camera, sizeof state->camera, "%s", name);
    if (wanted && !is_named(name, wanted)) return SHD_OK;
    if (!wanted && strcmp(name, state->camera) != 0)
        return FAIL(error, SHD_INVALID,
                    "is of the camera \"%s\", after rows of \"%s\"; choose one with --camera", name,
                    state->camera);
    return add_sample(state, row, error);
}

static shd_status use_row(const struct row *row, void *state, struct error *error) {
    shd_status status = read_row(state, row, error);
    if (status) shdi_error_prefix(error, ": line %zu: ", row->line);
    return status;
}

shd_status read_take(const char *text, size_t size, const struct take_options *options,
                     struct take *take, struct error *error) {
    struct reader_state state = {.options = options, .take = take};
    *take = (struct take){0};
    TRY(read_table(text, size, use_row, &state, error));
    if (options->camera && state.present && !(state.present & BIT(CAMERA)))
        return FAIL(error, SHD_INVALID, ": has no camera column for --camera to choose by");
    if (options->camera && *state.camera && !take->count)
        return FAIL(error, SHD_NOT_FOUND, ": has no camera \"%.127s\"; its first is \"%s\"",
                    options->camera, state.camera);
    if (take->repeats > take->count / 50)
        return FAIL(error, SHD_INVALID,
                    ": line %zu: has the time of the row before, as do %zu rows in all; save the "
                    "times with more digits",
                    state.first_repeat, take->repeats);
    if (take->count >= 2) return SHD_OK;
    return FAIL(
        error, SHD_INVALID,
        ": has %s of numbers; a take is .chan, TUM, or CSV from bake, with two rows or more",
        take->count ? "only one row" : "no rows");
}
