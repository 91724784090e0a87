/* Finding where a camera's shot jumps. Within a step the shot moves smoothly, so a cut is where a
 * step starts from another shot than the one before it ended with. That also finds a new camera in
 * the same place in the list, and a recorded host's restore. */
#ifndef SHUDDER_CUTS_H
#define SHUDDER_CUTS_H

#include "input.h"

struct cut_finder {
    shd_shot *ends, *starts; /* scratch */
    bool *is_cut;            /* for each camera that the scene shows */
};

struct cut_finder cut_finder_for(const struct input *input);
void cut_finder_release(struct cut_finder *finder);

/* Plays on to `time`, and sets `is_cut` for the cameras that cut on the way. */
bool find_cuts(struct cut_finder *finder, struct input *input, shd_time time);

#endif
