#include "table.h"

#include <csv.h>
#include <stdlib.h>

enum { SAMPLE_ROWS = 200 };

/* libcsv grows a cell by a fixed step, of 128 bytes unless told. An open quote makes one cell of
 * the rest of the file. */
enum { CELL_GROWTH = 1 << 20 };

struct pass {
    char separator;
    size_t rows_left;
    row_fn *use;
    void *user;
    struct error *error;
    shd_status status;
    bool in_row;
    uint32_t filled;
    struct row row;
};

static void read_number_in(struct cell *cell) {
    char plain[CELL_BYTES], *end;
    size_t length = strlen(cell->text);
    char *mark = strpbrk(memcpy(plain, cell->text, length + 1), ".,");
    cell->mark = mark ? *mark : '\0';
    if (mark) *mark = '.';
    cell->number = strtod(plain, &end);
    if (!length || *end || strpbrk(plain, "xX") || !isfinite(cell->number)) cell->number = NAN;
}

static void on_cell(void *text, size_t length, void *user) {
    struct pass *pass = user;
    struct row *row = &pass->row;
    if (pass->filled == MOST_CELLS || (!length && pass->separator == ' ')) return;
    struct cell *cell = &row->cells[pass->filled++];
    size_t kept = MIN(length, CELL_BYTES - 1);
    if (kept) memcpy(cell->text, text, kept);
    cell->text[kept] = '\0';
    read_number_in(cell);
    if (length >= CELL_BYTES) cell->number = NAN;
    row->numbers += !isnan(cell->number);
    if (length) row->count = pass->filled;
}

static void on_row(int end, void *user) {
    struct pass *pass = user;
    struct row *row = &pass->row;
    (void)end;
    if (row->count && row->cells[0].text[0] != '#' && !pass->status && pass->rows_left) {
        pass->status = pass->use(row, pass->user, pass->error);
        pass->rows_left--;
    }
    pass->in_row = false;
    pass->filled = row->count = row->numbers = 0;
}

/* Where spaces part the cells, tabs do too. */
static bool feed(struct csv_parser *parser, struct pass *pass, const char *text, size_t size) {
    for (const char *tab; pass->separator == ' ' && (tab = memchr(text, '\t', size));) {
        size_t before = (size_t)(tab - text);
        if (csv_parse(parser, text, before, on_cell, on_row, pass) != before ||
            csv_parse(parser, " ", 1, on_cell, on_row, pass) != 1)
            return false;
        text += before + 1, size -= before + 1;
    }
    return csv_parse(parser, text, size, on_cell, on_row, pass) == size;
}

/* A line at a time, to know its number and to keep a comment's quotes from the parser. */
static shd_status run_pass(struct pass *pass, const char *text, const char *end) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_blk_size(&parser, CELL_GROWTH);
    csv_set_delim(&parser, (unsigned char)pass->separator);
    for (size_t line = 1; text < end && !pass->status && pass->rows_left; line++) {
        const char *start = text;
        while (text < end && *text != '\n' && *text != '\r') text++;
        if (pass->in_row || *start != '#') {
            if (!pass->in_row) pass->row.line = line, pass->in_row = true;
            if (!feed(&parser, pass, start, (size_t)(text - start)) ||
                !feed(&parser, pass, "\n", 1))
                pass->status = FAIL(pass->error, SHD_OUT_OF_MEMORY, ": out of memory");
        }
        if (text < end) text += end - text > 1 && text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    }
    csv_free(&parser);
    if (pass->status || !pass->in_row) return pass->status;
    return FAIL(pass->error, SHD_INVALID, ": line %zu: a quote is never closed", pass->row.line);
}

static shd_status count_numeric(const struct row *row, void *count, struct error *error) {
    (void)error;
    *(size_t *)count += row->numbers >= 3 ? 1 + (row->numbers >= 7) : 0;
    return SHD_OK;
}

shd_status read_table(const char *text, size_t size, row_fn *use, void *user, struct error *error) {
    if (memchr(text, 0, size))
        return FAIL(error, SHD_INVALID, ": is UTF-16, or no text at all; save it as text in UTF-8");
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) text += 3, size -= 3;
    char best = ' ';
    size_t most = 0;
    for (const char *separator = ";\t|, "; *separator; separator++) {
        size_t count = 0;
        struct pass trial = {*separator, SAMPLE_ROWS, count_numeric, &count, .error = error};
        run_pass(&trial, text, text + size);
        if (count > most) most = count, best = *separator;
    }
    struct pass pass = {best, SIZE_MAX, use, user, .error = error};
    return run_pass(&pass, text, text + size);
}
