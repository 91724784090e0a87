/* What the keys and the mouse do to a viewer. */
#ifndef SHUDDER_CONTROLS_H
#define SHUDDER_CONTROLS_H

#include <SDL_events.h>

#include "viewer.h"

struct controls {
    enum { DRAGS_NOTHING, DRAGS_TIME, DRAGS_SLIDER } drags;
    struct slider slider;
    bool quit;
};

/* Returns whether the event may have changed the picture. */
bool handle_event(struct controls *controls, struct viewer *viewer, const SDL_Event *event);

#endif
