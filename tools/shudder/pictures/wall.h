/* A wall of viewports: what each camera sees at one instant, with its mixer's meters. */
#ifndef SHUDDER_WALL_H
#define SHUDDER_WALL_H

#include "few.h"
#include "set.h"

/* Heights on a meter, from 0 to 1. */
struct meter {
    double level, heard; /* before and after ducks and comfort */
    double duck;         /* the gain */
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
struct wall {
    uint32_t count, group_count;
    bool flat, staged;
    double ground;
    char groups[SHD_MAX_GROUPS][NAME_SIZE];
    struct viewport viewports[MOST_SHOWN];
};

/* Each moves the scene: to its start, or to `time`. A failure's message is the scene's. */
shd_status wall_start(struct wall *wall, shd_scene *scene);
shd_status wall_sample(struct wall *wall, shd_scene *scene, shd_time time, shd_time window);

/* Where a viewport goes when `count` of them fill `box`. */
struct box wall_place(struct box box, uint32_t count, uint32_t index);

void draw_viewport(cairo_t *cr, struct box box, const struct wall *wall, uint32_t index);

/* Where the knee is on a meter. */
double knee_height(void);

#endif
