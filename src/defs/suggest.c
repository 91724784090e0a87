#include "defs/suggest.h"

#include <stdio.h>

enum { LONGEST = 48 };

static bool alike(char a, char b) { return (a | ' ') == (b | ' '); }

/* The edits that turn `a` into `b`. Swapping two neighbours is one; a change of case is none. */
static size_t edits(const char *a, const char *b) {
    size_t rows = MIN(strlen(a), LONGEST), columns = MIN(strlen(b), LONGEST);
    unsigned char cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = (size_t)MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, (size_t)cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = MIN(best, (size_t)cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    return cost[rows][columns];
}

void shdi_consider(struct suggestion *suggestion, const char *candidate) {
    size_t distance = edits(suggestion->word, candidate), used = strlen(suggestion->all);
    if (strlen(suggestion->word) > 3 && strstr(candidate, suggestion->word))
        distance = MIN(distance, 2);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
    if (used + strlen(candidate) + sizeof ", " > sizeof suggestion->all) suggestion->more = true;
    if (!suggestion->more)
        snprintf(suggestion->all + used, sizeof suggestion->all - used, "%s%s", used ? ", " : "",
                 candidate);
}

void shdi_consider_all(struct suggestion *suggestion, const char *(*name)(uint32_t index)) {
    for (uint32_t i = 0; name(i); i++) shdi_consider(suggestion, name(i));
}

void shdi_suggest(const struct suggestion *suggestion, struct error *error) {
    if (!suggestion->nearest) {
        shdi_error_append(error, "; there are none");
    } else if (suggestion->distance <= MIN(1 + strlen(suggestion->word) / 4, 3)) {
        shdi_error_append(error, "; did you mean \"%s\"?", suggestion->nearest);
    } else {
        shdi_error_append(error, "; use one of: %s%s", suggestion->all,
                          suggestion->more ? ", ..." : "");
    }
}
