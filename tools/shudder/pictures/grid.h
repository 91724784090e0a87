/* A grid of viewports: what each camera sees at one instant, with its mixer's meters. */
#ifndef SHUDDER_GRID_H
#define SHUDDER_GRID_H

#include "cameras.h"
#include "set.h"

/* Heights on a meter, from 0 to 1. */
struct meter {
    double level, output; /* before and after ducks and comfort */
    double duck;          /* the gain */
};

struct viewport {
    char name[NAME_SIZE];
    bool present;
    int watches; /* the index of a viewport, or -1 */
    struct eye eye;
    shd_pose pose;
    struct meter meters[SHD_MAX_GROUPS];
};

/* It holds copies, so it can be drawn whatever has become of the scene. */
struct grid {
    uint32_t count, group_count;
    bool flat, staged;
    double ground;
    double fov_scale; /* from the scene's field of view to a vertical one */
    char groups[SHD_MAX_GROUPS][NAME_SIZE];
    struct viewport viewports[MAX_SHOWN];
};

/* Each moves the scene: to its start, or to `time`. A failure's message is the scene's. */
shd_status grid_start(struct grid *grid, shd_scene *scene);
shd_status grid_sample(struct grid *grid, shd_scene *scene, shd_time time, shd_time window);

/* Returns where a viewport goes when `count` of them fill `box`. */
struct box grid_place(struct box box, uint32_t count, uint32_t index);

void draw_viewport(cairo_t *cr, struct box box, const struct grid *grid, uint32_t index);

/* Returns the height on a meter of a part of the knee. The knee itself is at meter_height(1). */
double meter_height(double part_of_the_knee);

#endif
