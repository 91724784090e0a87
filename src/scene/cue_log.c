#include "scene/cue_log.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/hash.h"
#include "takes/heading.h"
#include "takes/table.h"

/* The header is among this many first rows. */
enum { MAX_TITLES = 20 };

/* This is no failure: it ends the search for the header. */
#define SEARCH_OVER SHD_NOT_FOUND

struct log_column {
    char key[CELL_BYTES]; /* a cue's key, if it is understood */
    int axis;             /* of `position`; else -1 */
    bool was_left_out;
};

struct cue_log {
    struct reading *reading;
    const char *name;
    log_row_fn *use;
    void *user;

    size_t rows_seen, header_line; /* The second is 0 until the header is found. */
    struct row header;
    struct log_column columns[MAX_CELLS];
    double seconds;        /* in one unit of the times */
    char decimal_mark;     /* the one so far, or 0 */
    bool is_comma_decimal; /* Some number has a comma that cannot be between thousands. */
};

/* "Fade Out" is the key fade_out. */
static void name_column(const char *text, struct log_column *column) {
    enum column known = shdf_parse_heading(text).column;
    *column = (struct log_column){.axis = -1};
    for (size_t i = 0; text[i]; i++)
        column->key[i] = text[i] == ' ' ? '_' : (char)tolower((unsigned char)text[i]);
    if (known >= COLUMN_X && known <= COLUMN_Z) column->axis = (int)(known - COLUMN_X);
    if (column->axis >= 0) memcpy(column->key, "position", sizeof "position");
    if (known == COLUMN_TIME) memcpy(column->key, "at", sizeof "at");
}

/* Returns the cell's index, or the header's width. */
static uint32_t find_column(const struct cue_log *log, const char *key, int axis) {
    uint32_t c = 0;
    while (c < log->header.count &&
           (strcmp(log->columns[c].key, key) != 0 || log->columns[c].axis != axis))
        c++;
    return c;
}

static bool has_column(const struct cue_log *log, const char *key) {
    return find_column(log, key, -1) < log->header.count;
}

static shd_status try_header(const struct row *row, void *user, struct error *error) {
    struct cue_log *log = user;
    size_t marks = 0;
    while (marks < row->size && strchr("# ", row->text[marks])) marks++;
    TRY(shdf_split_row(row->text + marks, row->size - marks, row->separator, &log->header, error));
    for (uint32_t c = 0; c < log->header.count; c++)
        name_column(log->header.cells[c].text, &log->columns[c]);
    if (has_column(log, "at") &&
        (has_column(log, "do") || has_column(log, "event") || has_column(log, "shake")))
        log->header_line = row->line;
    return log->header_line || ++log->rows_seen == MAX_TITLES ? SEARCH_OVER : SHD_OK;
}

static shd_status check_header(struct cue_log *log, struct error *error) {
    log->seconds = 1;
    for (uint32_t c = 0; c < log->header.count; c++) {
        const struct log_column *column = &log->columns[c];
        const char *text = log->header.cells[c].text;
        if (*text && find_column(log, column->key, column->axis) != c)
            return FAIL(error, SHD_INVALID, ": line %zu: \"%.40s\" repeats an earlier column",
                        log->header_line, text);
        bool is_time = !strcmp(column->key, "at");
        struct heading heading = shdf_parse_heading(text);
        if (!is_time && column->axis < 0) continue;
        if (is_time && heading.unit && heading.unit->measure == MEASURE_SECONDS) {
            log->seconds = heading.unit->size;
        } else if (heading.unit || heading.has_unknown_unit) {
            return FAIL(
                error, SHD_INVALID, ": line %zu: \"%.40s\" must be in %s", log->header_line, text,
                is_time ? "a unit of time, such as s or ms" : "the scene's units, and name none");
        }
    }
    return SHD_OK;
}

static const char *text_in(const struct cue_log *log, const struct row *row, const char *key) {
    uint32_t c = find_column(log, key, -1);
    return c < MIN(row->count, log->header.count) ? row->cells[c].text : "";
}

static bool has_position(const struct cue_log *log, const struct row *row) {
    for (uint32_t c = 0; c < MIN(row->count, log->header.count); c++)
        if (log->columns[c].axis >= 0 && *row->cells[c].text) return true;
    return false;
}

/* A row that does not say what it does sends its event, or plays its shake. */
static shd_status find_verb(const struct cue_log *log, const struct row *row,
                            const struct verb **verb, struct error *error) {
    const char *word = text_in(log, row, "do");
    if (*word) return shdf_at_key(error, "do", shdf_find_verb(word, verb, error));
    bool has_event = *text_in(log, row, "event"), has_shake = *text_in(log, row, "shake");
    *verb = &shdf_verbs[has_event ? DO_EVENT : has_position(log, row) ? DO_PLAY_AT : DO_PLAY];
    if (has_event != has_shake) return SHD_OK;
    return FAIL(error, SHD_INVALID,
                ": must have either an event or a shake, or else say what to do");
}

static shd_status read_number(struct cue_log *log, const struct cell *cell, double scale,
                              json_t **json, struct error *error) {
    if (isnan(cell->number))
        return FAIL(error, SHD_INVALID, ": must be a plain number such as 1.25, not \"%.40s\"",
                    cell->text);
    if (cell->decimal_mark && log->decimal_mark && cell->decimal_mark != log->decimal_mark)
        return FAIL(error, SHD_INVALID,
                    ": is \"%.40s\", but the decimal mark so far was \"%c\"; use one mark, and "
                    "none between thousands",
                    cell->text, log->decimal_mark);
    if (cell->decimal_mark) log->decimal_mark = cell->decimal_mark;
    if (cell->decimal_mark == ',')
        log->is_comma_decimal |= strlen(strchr(cell->text, ',')) != 4 || fabs(cell->number) < 1 ||
                                 fabs(cell->number) >= 1000;
    *json = json_real(MAX(-DBL_MAX, MIN(cell->number * scale, DBL_MAX)));
    return SHD_OK;
}

/* What is not of the field's kind stays text, which the cue's reader then refuses. */
static shd_status read_cell(struct cue_log *log, const struct field *field, const struct cell *cell,
                            json_t **json, struct error *error) {
    bool is_true = shdi_same_but_case(cell->text, "true") || cell->number == 1;
    bool is_false = shdi_same_but_case(cell->text, "false") || cell->number == 0;
    if (field->kind <= FIELD_UINT)
        return read_number(log, cell, strcmp(field->name, "at") ? 1 : log->seconds, json, error);
    json_error_t why = {0};
    *json = field->kind == FIELD_BOOL && (is_true || is_false)
                ? json_boolean(is_true)
                : json_pack_ex(&why, 0, "s", cell->text);
    if (*json || json_error_code(&why) != json_error_invalid_utf8) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": is not UTF-8; save the file as that");
}

static shd_status put_cell(json_t *cue, const struct log_column *column, json_t *value,
                           struct error *error) {
    if (column->axis < 0)
        return json_object_set_new(cue, column->key, value) ? NO_MEMORY(error) : SHD_OK;
    if (!json_object_get(cue, column->key))
        json_object_set_new(cue, column->key, json_pack("[nnn]"));
    json_t *position = json_object_get(cue, column->key);
    return json_array_set_new(position, (size_t)column->axis, value) ? NO_MEMORY(error) : SHD_OK;
}

static shd_status fill_cue(struct cue_log *log, const struct row *row, const struct verb *verb,
                           json_t *cue, struct error *error) {
    for (uint32_t c = 0; c < row->count; c++) {
        struct log_column *column = &log->columns[c];
        const struct field *field = shdf_find_field(&verb->type, column->key);
        json_t *value = NULL;
        if (!*row->cells[c].text || !strcmp(column->key, "do")) continue;
        if (field) {
            TRY(shdf_at_key(error, log->header.cells[c].text,
                            read_cell(log, field, &row->cells[c], &value, error)));
            TRY(put_cell(cue, column, value, error));
        } else if (!column->was_left_out) {
            column->was_left_out = true;
            TRY(shdf_warn(
                log->reading,
                "%.400s: line %zu: the column \"%s\" means nothing to \"%s\", and was left out",
                log->name, row->line, log->header.cells[c].text, verb->type.name));
        }
    }
    return SHD_OK;
}

static shd_status read_cue(struct cue_log *log, const struct row *row, struct error *error) {
    if (row->count > log->header.count)
        return FAIL(error, SHD_INVALID, ": has %u values for %u columns", row->count,
                    log->header.count);
    const char *time = text_in(log, row, "at");
    if (!*time) return FAIL(error, SHD_INVALID, ": has no time");
    if (isnan(row->cells[find_column(log, "at", -1)].number))
        return FAIL(error, SHD_INVALID, "time: must be a plain number such as 1.25, not \"%.40s\"",
                    time);
    const struct verb *verb;
    TRY(find_verb(log, row, &verb, error));
    json_t *cue = json_pack("{ss}", "do", verb->type.name);
    shd_status status = cue ? fill_cue(log, row, verb, cue, error) : NO_MEMORY(error);
    if (!status) return log->use(log->user, cue, (uint32_t)row->line);
    json_decref(cue);
    return status;
}

/* Logs that were joined repeat their header. */
static bool is_header(const struct cue_log *log, const struct row *row) {
    for (uint32_t c = 0; c < MIN(row->count, log->header.count); c++)
        if (strcmp(row->cells[c].text, log->header.cells[c].text) != 0) return false;
    return row->count == log->header.count;
}

static shd_status read_row(const struct row *row, void *user, struct error *error) {
    struct cue_log *log = user;
    if (row->line <= log->header_line || row->is_comment || is_header(log, row)) return SHD_OK;
    shd_status status = read_cue(log, row, error);
    if (status)
        shdi_error_prefix(error, ": line %zu%s", row->line, error->text[0] == ':' ? "" : ": ");
    return status;
}

static shd_status read_log(struct cue_log *log, const struct document *bytes, struct error *error) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        log->rows_seen = 0;
        shd_status status =
            shdf_read_rows(bytes->text, bytes->size, *separator, try_header, log, error);
        if (status && status != SEARCH_OVER && !separator[1]) return status;
        if (status == SHD_OUT_OF_MEMORY) return status;
        if (!log->header_line) continue;
        TRY(check_header(log, error));
        TRY(shdf_read_rows(bytes->text, bytes->size, *separator, read_row, log, error));
        if (log->decimal_mark != ',' || log->is_comma_decimal) return SHD_OK;
        return FAIL(error, SHD_INVALID,
                    ": its commas, as in 1,400, may mark decimals or thousands; use a decimal "
                    "point, and no mark between thousands");
    }
    return FAIL(error, SHD_INVALID,
                ": has no header with a time and an event, a shake or a do, such as "
                "\"time,camera,event,strength\"");
}

shd_status shdf_read_cue_log(struct reading *reading, const char *name,
                             const struct document *bytes, log_row_fn *use, void *user) {
    struct cue_log *log = calloc(1, sizeof *log);
    if (!log) return NO_MEMORY(reading->error);
    log->reading = reading;
    log->name = name;
    log->use = use;
    log->user = user;
    shd_status status = read_log(log, bytes, reading->error);
    free(log);
    return status;
}
