#include "takes/table.h"

#include <csv.h>
#include <stdlib.h>

/* The separator is chosen on this many rows, comments aside. */
enum { SAMPLE_ROWS = 200 };

/* libcsv grows a cell by a fixed step, of 128 bytes by default. That is too slow for an open
 * quote, which makes one cell of the rest of the file. */
enum { CELL_GROWTH = 1 << 20 };

/* libcsv, and the row that it is filling. */
struct splitter {
    struct csv_parser parser;
    struct row *row;
    uint32_t filled; /* cells, the empty ones at the end included */
    bool in_row;
};

static void parse_number(struct cell *cell) {
    char plain[CELL_BYTES];
    size_t length = strlen(cell->text);
    char *mark = strpbrk(memcpy(plain, cell->text, length + 1), ".,");
    cell->decimal_mark = mark ? *mark : '\0';
    if (mark) *mark = '.';
    char *end;
    cell->number = strtod(plain, &end);
    if (!length || *end || strpbrk(plain, "xX") || !isfinite(cell->number)) cell->number = NAN;
}

static void on_cell(void *text, size_t length, void *user) {
    struct splitter *splitter = user;
    struct row *row = splitter->row;
    if (splitter->filled == MAX_CELLS || (!length && row->separator == ' ')) return;
    struct cell *cell = &row->cells[splitter->filled++];
    size_t kept = MIN(length, CELL_BYTES - 1);
    if (kept) memcpy(cell->text, text, kept);
    cell->text[kept] = '\0';
    parse_number(cell);
    if (length >= CELL_BYTES) cell->number = NAN;
    row->numbers += !isnan(cell->number);
    if (length) row->count = splitter->filled;
}

static void on_row_end(int terminator, void *user) {
    (void)terminator;
    ((struct splitter *)user)->in_row = false;
}

static void splitter_init(struct splitter *splitter, struct row *row, char separator,
                          size_t growth) {
    *splitter = (struct splitter){.row = row};
    row->separator = separator;
    csv_init(&splitter->parser, CSV_REPALL_NL);
    csv_set_blk_size(&splitter->parser, growth);
    csv_set_delim(&splitter->parser, (unsigned char)separator);
}

static void begin_row(struct splitter *splitter, const char *text, size_t line) {
    struct row *row = splitter->row;
    row->line = line;
    row->text = text;
    row->count = 0;
    row->numbers = 0;
    splitter->filled = 0;
}

static shd_status parse(struct splitter *splitter, const char *text, size_t size,
                        struct error *error) {
    if (csv_parse(&splitter->parser, text, size, on_cell, on_row_end, splitter) == size)
        return SHD_OK;
    return FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory");
}

/* Where spaces separate the cells, tabs do too. */
static shd_status parse_line(struct splitter *splitter, const char *text, const char *end,
                             struct error *error) {
    splitter->in_row = true;
    if (splitter->row->separator == ' ') {
        for (const char *tab; (tab = memchr(text, '\t', (size_t)(end - text))); text = tab + 1) {
            TRY(parse(splitter, text, (size_t)(tab - text), error));
            TRY(parse(splitter, " ", 1, error));
        }
    }
    TRY(parse(splitter, text, (size_t)(end - text), error));
    return parse(splitter, "\n", 1, error);
}

shd_status shdf_split_row(const char *text, size_t size, char separator, struct row *row,
                          struct error *error) {
    struct splitter splitter;
    splitter_init(&splitter, row, separator, size + 2);
    begin_row(&splitter, text, 0);
    row->size = size;
    row->is_comment = false;
    shd_status status = parse_line(&splitter, text, text + size, error);
    csv_free(&splitter.parser);
    return status;
}

struct pass {
    char separator;
    size_t max_rows;
    row_fn *use;
    void *user;
};

/* A spreadsheet's errors start with # too, and a row that has one must not go unnoticed. */
static bool is_comment(const char *text, size_t size) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    if (!size || *text != '#') return false;
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (size >= strlen(errors[i]) && !memcmp(text, errors[i], strlen(errors[i]))) return false;
    return true;
}

/* The parser is fed a line at a time, to count lines and to keep a comment's quotes from it. */
static shd_status read_rows(const struct pass *pass, struct splitter *splitter, const char *text,
                            const char *end, struct error *error) {
    struct row *row = splitter->row;
    size_t rows = 0;
    for (size_t line = 1; text < end && rows < pass->max_rows; line++) {
        const char *start = text;
        while (text < end && *text != '\n' && *text != '\r') text++;
        if (!splitter->in_row) begin_row(splitter, start, line);
        if (splitter->in_row || !is_comment(start, (size_t)(text - start)))
            TRY(parse_line(splitter, start, text, error));
        row->size = (size_t)(text - row->text);
        if (text < end) text += end - text > 1 && text[0] == '\r' && text[1] == '\n' ? 2 : 1;
        if (splitter->in_row) continue;

        row->is_comment =
            is_comment(row->text, row->size) ||
            (row->count && is_comment(row->cells[0].text, strlen(row->cells[0].text)));
        if (row->is_comment) row->count = row->numbers = 0;
        if (row->is_comment || row->count) TRY(pass->use(row, pass->user, error));
        rows += row->count > 0;
    }
    if (!splitter->in_row) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": line %zu: a quote is never closed", row->line);
}

static shd_status run_pass(const struct pass *pass, const char *text, size_t size,
                           struct error *error) {
    struct row row;
    struct splitter splitter;
    splitter_init(&splitter, &row, pass->separator, CELL_GROWTH);
    shd_status status = read_rows(pass, &splitter, text, text + size, error);
    csv_free(&splitter.parser);
    return status;
}

static shd_status score_row(const struct row *row, void *score, struct error *error) {
    (void)error;
    *(size_t *)score += (row->numbers >= 3) + (row->numbers >= 7);
    return SHD_OK;
}

static shd_status check_text(const char **text, size_t *size, struct error *error) {
    if (memchr(*text, 0, *size))
        return FAIL(error, SHD_INVALID, ": is UTF-16, or no text at all; save it as text in UTF-8");
    if (*size >= 3 && !memcmp(*text, "\xef\xbb\xbf", 3)) {
        *text += 3;
        *size -= 3;
    }
    return SHD_OK;
}

shd_status shdf_read_rows(const char *text, size_t size, char separator, row_fn *use, void *user,
                          struct error *error) {
    TRY(check_text(&text, &size, error));
    return run_pass(&(struct pass){separator, SIZE_MAX, use, user}, text, size, error);
}

shd_status shdf_read_table(const char *text, size_t size, row_fn *use, void *user,
                           struct error *error) {
    TRY(check_text(&text, &size, error));
    struct pass pass = {' ', SIZE_MAX, use, user};
    size_t best_score = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        size_t score = 0;
        run_pass(&(struct pass){*separator, SAMPLE_ROWS, score_row, &score}, text, size, error);
        if (score <= best_score) continue;
        best_score = score;
        pass.separator = *separator;
    }
    return run_pass(&pass, text, size, error);
}
