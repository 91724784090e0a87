/* Telling a take's shake from its intended move, and closing it into a loop. */
#ifndef SHUDDER_FILTER_H
#define SHUDDER_FILTER_H

#include "takes/take.h"

/* The cuts that were found in a take. */
struct take_cuts {
    size_t count;
    double first; /* seconds from the first sample */
};

/* Turns the samples into poses: offsets from the intended move, which is what lies below `cutoff`
 * Hz. With a cutoff of 0 they are offsets from the first sample, and poses stay as they are.
 *
 * `removed` gets the fraction of the motion's RMS that the filter took from each of move, tilt and
 * lens, or NaN where the take has no motion.
 *
 * With `cuts` and a cutoff, a take of transforms is filtered shot by shot, and the shots are joined
 * smoothly. Otherwise a cut counts as motion. */
shd_status isolate_shake(struct take *take, double cutoff, double removed[3],
                         struct take_cuts *cuts, struct error *error);

/* Shortens the poses to a loop, by fading their end into their start. */
shd_status close_loop(struct take *take, struct error *error);

/* The pose at any time, on the straight line between two samples. */
void pose_at(const struct take *take, double time, double pose[POSE_AXES]);

#endif
