/* This stands in for table.c where libcsv is missing. */
#include "takes/table.h"

static shd_status unsupported(struct error *error) {
    return FAIL(error, SHD_UNSUPPORTED, ": cannot be read, as shudder was built without libcsv");
}

shd_status shdf_read_table(const char *text, size_t size, row_fn *use, void *user,
                           struct error *error) {
    (void)text;
    (void)size;
    (void)use;
    (void)user;
    return unsupported(error);
}

shd_status shdf_split_row(const char *text, size_t size, char separator, struct row *row,
                          struct error *error) {
    (void)text;
    (void)size;
    (void)separator;
    (void)row;
    return unsupported(error);
}

shd_status shdf_read_rows(const char *text, size_t size, char separator, row_fn *use, void *user,
                          struct error *error) {
    (void)separator;
    return shdf_read_table(text, size, use, user, error);
}
