#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void append(struct error *error, const char *format, va_list arguments) SHDI_PRINTF(2, 0);

static void append(struct error *error, const char *format, va_list arguments) {
    size_t used = strlen(error->text);
    vsnprintf(error->text + used, sizeof error->text - used, format, arguments);
}

void shdi_error_append(struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

void shdi_error_set(struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->text[0] = '\0';
    append(error, format, arguments);
    va_end(arguments);
}

void shdi_error_prefix(struct error *error, const char *format, ...) {
    struct error rest = *error;
    va_list arguments;
    va_start(arguments, format);
    error->text[0] = '\0';
    append(error, format, arguments);
    va_end(arguments);
    shdi_error_append(error, "%s", rest.text);
}

const char *shd_status_text(shd_status status) {
    static const char *const texts[] = {
        "ok",           "invalid value",         "stale handle", "not found",
        "past a limit", "out of memory",         "unsupported",  "damaged data",
        "mismatch",     "input or output failed"};
    return (uint32_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}
