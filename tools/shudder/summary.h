/* What `show` says of a recording or a scene. */
#ifndef SHUDDER_SUMMARY_H
#define SHUDDER_SUMMARY_H

#include "input.h"

/* Plays the open input through, and writes a page of text, or JSON. It reports a failure. */
bool print_summary(struct input *input, bool as_json, FILE *file);

#endif
