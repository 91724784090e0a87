/* Definitions with their defaults, returned by value so that a test states only what it changes. */
#ifndef SHUDDER_TESTS_BUILD_H
#define SHUDDER_TESTS_BUILD_H

#include <shudder/shudder.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The axes of a pose, in its order. */
enum axis { FORWARD, RIGHT, UP, PITCH, YAW, ROLL, LENS, AXES };

float axis_of(shd_pose pose, int axis);

shd_world_def world_def(void);
shd_play_def play_def(void);
shd_comfort_def comfort_def(void);
shd_group_def group_def(const char *name);
shd_duck_def duck_def(const char *quietens, float by);
shd_driver_def driver_def(const char *signal, float starts_at, float full_at);
shd_place_def place_def(double x, float inner, float outer);
shd_volume_def sphere_def(double x, float radius, float blend);
shd_aim_def aim_def(double x, double y, double z);
shd_shake_def shake_def(const char *name, const shd_layer_def *layers, uint32_t count);

/* A layer that moves up by `up` cm, and nothing else. */
shd_layer_def layer_def(shd_kind kind, float up);

/* A layer with a different amount on each of the seven axes. */
shd_layer_def full_layer_def(shd_kind kind);

/* A continuous layer that holds one axis at `amount`, so that a pose shows the gain upon it. */
shd_layer_def steady_def(enum axis axis, float amount);

shd_channel *channel_of(shd_layer_def *layer, int axis);

/* A level shot with a 60 degree view, in the default space. */
shd_shot shot_at(double x, double y, double z);

#endif
