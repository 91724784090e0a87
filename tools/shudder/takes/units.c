#include "units.h"

#include <strings.h>

#include "../transform.h"

#define BETWEEN_WORDS " ()[]"

static const struct unit units[] = {
    {SECONDS, 1, {"s", "sec", "seconds"}},
    {SECONDS, 1e-3, {"ms", "msec", "milliseconds"}},
    {SECONDS, 1e-6, {"us", "µs", "usec", "microseconds"}},
    {SECONDS, 1e-9, {"ns", "nsec", "nanoseconds"}},
    {FRAMES, 1, {"frames"}},
    {CM, 0.1, {"mm", "millimetres", "millimeters"}},
    {CM, 1, {"cm", "centimetres", "centimeters"}},
    {CM, 100, {"m", "metres", "meters"}},
    {CM, 2.54, {"inches", "in)", "in]"}}, /* and not the "in" of "time in ticks" */
    {CM, 30.48, {"ft", "feet"}},
    {DEGREES, 1, {"deg", "degrees", "°"}},
    {DEGREES, 1 / DEGREE, {"rad", "radians"}},
};

bool starts_with_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return !strncasecmp(text, word, length) && strchr(BETWEEN_WORDS, text[length]);
}

const struct unit *unit_in(const char *heading) {
    const struct unit *found = NULL;
    while (*(heading += strspn(heading, BETWEEN_WORDS))) {
        for (const struct unit *unit = units; unit < units + COUNT_OF(units); unit++)
            for (size_t n = 0; n < COUNT_OF(unit->names) && unit->names[n]; n++)
                if (starts_with_word(heading, unit->names[n])) found = unit;
        heading += strcspn(heading, BETWEEN_WORDS);
    }
    return found;
}
