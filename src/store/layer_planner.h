/* The constants of one layer's motion. */
#ifndef SHDI_STORE_LAYER_PLANNER_H
#define SHDI_STORE_LAYER_PLANNER_H

#include "kernels/plan.h"

/* Fills in all but the layer's group, signals and columns. False if memory runs out. */
bool shdi_layer_plan(struct layer_plan *layer, const shd_layer_def *def, uint32_t index,
                     struct arena *arena);

struct band shdi_band(double cells_a_second, uint32_t salt);

/* When a firing's last peak can come, with its delay; negative if it has none. */
double shdi_layer_last_peak(const struct layer_plan *layer);

#define LONGEST_PLAY (10 * YEAR)

#endif
