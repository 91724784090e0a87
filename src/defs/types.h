/* The field table of every public struct that a host fills. */
#ifndef SHDI_TYPES_H
#define SHDI_TYPES_H

#include "base/clock.h"
#include "defs/fields.h"
#include "shudder/shudder.h"

extern const struct def_type shdi_key_type, shdi_driver_type, shdi_layer_type, shdi_shake_type;

extern const struct def_type shdi_duck_type, shdi_group_type, shdi_ceiling_type, shdi_mixer_type,
    shdi_group_scale_type, shdi_comfort_type, shdi_profile_type, shdi_move_limit_type;

extern const struct def_type shdi_play_type, shdi_place_type, shdi_rig_type, shdi_volume_type,
    shdi_interest_type, shdi_clip_type, shdi_timeline_type;

extern const struct def_type shdi_world_type, shdi_clock_type, shdi_thresholds_type,
    shdi_camera_type, shdi_shot_type, shdi_character_type, shdi_ground_type, shdi_aim_type,
    shdi_angles_type, shdi_compose_type;

/* An element of a list of names: one unnamed text field. */
extern const struct def_type shdi_name_type;

extern const char *const shdi_plays_names[4], *const shdi_fov_axis_names[4];

/* Checks that a horizontal field of view comes with an aspect. */
shd_status shdi_fov_check(shd_fov_axis axis, float aspect, struct error *error);

enum { MOST_HELD = 16, MOST_CLIPS = 4096, MOST_WALK_PICKS = 4096 };

/* Checks that a curve's times rise. The message starts with the key's index. */
shd_status shdi_keys_check(const shd_key *keys, uint32_t count, struct error *error);

/* These work out what a layer's SHD_AUTO fields come to. `layer` is whole. */
shd_when shdi_layer_when(const shd_layer_def *layer);
float shdi_layer_speed(const shd_layer_def *layer, const shd_channel *channel);
double shdi_layer_duration(const shd_layer_def *layer);
double shdi_layer_settles_in(const shd_layer_def *layer);
float shdi_layer_overshoot(const shd_layer_def *layer);

/* The mixer of a new world. */
struct default_mixer {
    shd_mixer_def def;
    shd_group_def groups[7];
    shd_duck_def ducks[3];
};
void shdi_default_mixer(shd_space space, struct default_mixer *mixer);

/* Returns the group's index in a whole mixer, or -1. */
int shdi_group_index(const shd_mixer_def *mixer, const char *name);

#endif
