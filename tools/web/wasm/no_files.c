/* A game's module opens no files and has only the C locale. These stand in for the C library's
 * calls, which would bring in its code for both. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, performance-no-int-to-ptr) */
FILE *fopen(const char *path, const char *mode) {
    (void)path;
    (void)mode;
    errno = ENOSYS;
    return NULL;
}

char *strerror(int number) {
    (void)number;
    return "this module has no files";
}

locale_t newlocale(int categories, const char *name, locale_t base) {
    (void)categories;
    (void)name;
    (void)base;
    return LC_GLOBAL_LOCALE;
}

locale_t uselocale(locale_t locale) { return locale; }

void freelocale(locale_t locale) { (void)locale; }
/* NOLINTEND(readability-inconsistent-declaration-parameter-name, performance-no-int-to-ptr) */
