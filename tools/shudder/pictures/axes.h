/* The seven axes of a pose and their three channels, as pictures name and colour them. */
#ifndef SHUDDER_AXES_H
#define SHUDDER_AXES_H

#include "draw.h"
#include "takes/take.h"

enum { CHANNELS = 3 };

static const struct {
    const char *name;
    colour ink;
} axes[POSE_AXES] = {{"forward", 0xff7a85}, {"right", 0x5fe0a8}, {"up", 0x5cc8ff},
                     {"pitch", 0xff7a85},   {"yaw", 0x5fe0a8},   {"roll", 0x5cc8ff},
                     {"lens", 0xffd866}};

static const struct {
    const char *name, *unit, *suffix;
    int first, end; /* axes */
} channels[CHANNELS] = {
    {"move", "cm", " cm", 0, 3}, {"tilt", "degrees", "°", 3, 6}, {"lens", "degrees", "°", 6, 7}};

static inline float axis_of(const shd_pose *pose, int axis) {
    float values[POSE_AXES];
    memcpy(values, pose, sizeof values);
    return values[axis];
}

/* Meters are logarithmic, since most shakes stay far below the knee. These are their ends, as parts
 * of the knee. */
#define METER_LOW 0.002
#define METER_HIGH 3.0

/* Returns a channel's meter over its knee, or over its limit if the knee is 0 or beyond that. */
static inline double part_of_knee(const shd_group_def *group, int channel, double meter) {
    double knee = group->knee[channel];
    double limit = group->limit[channel];
    return meter > 0 ? meter / (knee > 0 && knee < limit ? knee : limit) : 0;
}

#endif
