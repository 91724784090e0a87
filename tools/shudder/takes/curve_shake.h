/* A take as a shake with one curve layer. */
#ifndef SHUDDER_CURVE_SHAKE_H
#define SHUDDER_CURVE_SHAKE_H

#include "base/memory.h"
#include "shake_output.h"
#include "take_input.h"

struct curve_options {
    double tolerance;
    bool loop;
};

/* Fills in all of `shake` but its name, with its layer, keys and text in `arena`. It reports a
 * failure, and otherwise adds to the output's report. */
bool make_curve_shake(struct take_input *input, struct curve_options options,
                      const struct shake_output *output, struct arena *arena, shd_shake_def *shake);

#endif
