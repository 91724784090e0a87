/* The message that goes with a refusal. */
#ifndef SHDI_ERROR_H
#define SHDI_ERROR_H

#include "base/common.h"

struct error {
    char text[1024];
};

void shdi_error_set(struct error *error, const char *format, ...) SHDI_PRINTF(2, 3);

/* Puts a place in front of the message, as a failure travels outward. */
void shdi_error_prefix(struct error *error, const char *format, ...) SHDI_PRINTF(2, 3);
void shdi_error_append(struct error *error, const char *format, ...) SHDI_PRINTF(2, 3);

/* Sets the message and is the status: return FAIL(error, SHD_INVALID, "...", ...). */
#define FAIL(error, status, ...) (shdi_error_set(error, __VA_ARGS__), (shd_status)(status))

/* Returns from the caller if memory could not be reserved. */
#define NEED(error, reserved)                                                                      \
    do {                                                                                           \
        if (!(reserved)) return FAIL(error, SHD_OUT_OF_MEMORY, "out of memory");                   \
    } while (0)

#endif
