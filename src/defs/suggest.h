/* What a misspelt word may have meant. */
#ifndef SHDI_SUGGEST_H
#define SHDI_SUGGEST_H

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
void shdi_consider(struct suggestion *suggestion, const char *candidate);
void shdi_consider_all(struct suggestion *suggestion, const char *(*name)(uint32_t index));

/* Appends the nearest candidate if one is close, and else all of them. */
void shdi_suggest(const struct suggestion *suggestion, struct error *error);

#endif
