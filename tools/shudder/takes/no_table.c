/* Stands in for table.c where libcsv is missing. */
#include "table.h"

shd_status read_table(const char *text, size_t size, row_fn *use, void *user, struct error *error) {
    (void)text, (void)size, (void)use, (void)user;
    return FAIL(error, SHD_UNSUPPORTED, ": cannot be read, as shudder was built without libcsv");
}
