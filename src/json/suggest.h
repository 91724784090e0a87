/* What a misspelt word may have meant. */
#ifndef SHDF_SUGGEST_H
#define SHDF_SUGGEST_H

#include "base/error.h"

/* Start with only `word` set. */
struct suggestion {
    const char *word;
    const char *nearest;
    size_t distance;
    char all[600]; /* the first candidates, as a list to print */
    bool more;
};

/* `candidate` must last until the suggestion is made. */
void shdf_consider(struct suggestion *suggestion, const char *candidate);
void shdf_consider_all(struct suggestion *suggestion, const char *(*name)(uint32_t index));

/* Appends the nearest candidate if one is close, and else all of them. */
void shdf_suggest(const struct suggestion *suggestion, struct error *error);

#endif
