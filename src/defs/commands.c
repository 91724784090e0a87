#include "defs/commands.h"

/* A table for the struct that OWNER names. */
#define ARGS(name, ...)                                                                            \
    static const struct field name##_fields[] = {__VA_ARGS__};                                     \
    static const struct def_type name = DEF_TYPE(#name, false, name##_fields, NULL)
#define NUMBER(low, high)                                                                          \
    { "value", FIELD_FLOAT, .width = 1, RANGE(low, high, 0) }

static const char *const marks[] = {"line_start", "pose_change_start", "pose_change_end", NULL};

#define OWNER float
ARGS(value, NUMBER(-LARGEST, LARGEST));
ARGS(head_height, NUMBER(-LARGEST, LARGEST));
ARGS(focus, NUMBER(0, 1));
ARGS(trauma, NUMBER(-SHD_MAX_STRENGTH, SHD_MAX_STRENGTH));
#undef OWNER
#define OWNER shd_shake
ARGS(shake_handle, {BITS(id)});
#undef OWNER
#define OWNER struct step_args
ARGS(step, {BITS(time)});
#undef OWNER
#define OWNER struct time_scale_args
ARGS(time_scale, {DOUBLES(scale, 0, SHD_MAX_STRENGTH, 1)}, {NAME(clock)});
#undef OWNER
#define OWNER struct clock_args
ARGS(clock_choice, {NAME(clock)});
#undef OWNER
#define OWNER struct profile_args
ARGS(profile, {NAME(profile)}, {SECONDS(blend, 0, HOUR, 0)});
#undef OWNER
#define OWNER struct enabled_args
ARGS(enabled, {BOOLEAN(enabled, 1)});
#undef OWNER
#define OWNER struct tags_args
ARGS(tags, {UNSIGNED(tags, 0, UINT32_MAX, 1)});
#undef OWNER
#define OWNER struct values_args
ARGS(values, {NAME(name), .flags = REQUIRED});
#undef OWNER
#define OWNER struct play_args
ARGS(play, {BITS(shake)}, {OPTION(def, shdi_play_type)});
ARGS(play_at, {BITS(shake)}, {OPTION(def, shdi_play_type)},
     {OPTION(place, shdi_place_type), .flags = REQUIRED});
#undef OWNER
#define OWNER struct play_record
ARGS(play_each, {BITS(shake)}, {STRENGTH(def.strength, 1)}, {SECONDS(def.delay, -DAY, DAY, 0)},
     {SECONDS(def.duration, 0, DAY, SHD_AUTO), .flags = MAY_BE_AUTO},
     {CHOICE(def.plays, shdi_plays_names)}, {FLOATS(def.direction, -FARTHEST, FARTHEST, 0)},
     {UNSIGNED(def.seed, 0, UINT32_MAX, 0)}, {BOOLEAN(def.has_seed, 0)});
#undef OWNER
#define OWNER struct change_args
ARGS(change, {BITS(shake)}, {BOOLEAN(one_play, 0)}, {UNSIGNED(key, 0, UINT32_MAX, 0)},
     {UNSIGNED(serial, 0, UINT32_MAX, 0)}, {STRENGTH(strength, 0)},
     {SECONDS(fade, 0, HOUR, 0), .flags = MAY_BE_AUTO});
#undef OWNER
#define OWNER struct event_args
ARGS(event, {NAME(event), .flags = REQUIRED}, {STRENGTH(strength, 1)},
     {SECONDS(delay, -DAY, DAY, 0)}, {BITS(shake)}, {FLOATS(direction, -FARTHEST, FARTHEST, 0)});
#undef OWNER
#define OWNER struct scale_args
ARGS(scale, {NAME(group)}, {NAME(source), .flags = REQUIRED}, {STRENGTH(scale, 1)});
#undef OWNER
#define OWNER struct rumble_args
ARGS(rumble, {STRENGTH(strength, 1)});
#undef OWNER
#define OWNER struct body_args
ARGS(body, {LIST_OF(shakes, shake_count, shake_handle, MOST_HELD)});
#undef OWNER
#define OWNER struct rig_args
ARGS(rig, {NAME(rig)}, {BITS(shake)}, {SECONDS(blend, 0, HOUR, 0)});
#undef OWNER
#define OWNER struct volume_args
ARGS(volume, {BITS(volume)}, {OPTION(def, shdi_volume_type)});
#undef OWNER
#define OWNER struct interest_args
ARGS(interest, {OPTION(def, shdi_interest_type)});
#undef OWNER
#define OWNER struct timeline_args
ARGS(timeline, {NAME(timeline)}, {SECONDS(head, -DAY, DAY, 0)}, {BOOLEAN(playing, 1)});
#undef OWNER
#define OWNER struct watch_args
ARGS(watch, {BITS(target)}, {SECONDS(blend, 0, HOUR, 0)});
#undef OWNER
#define OWNER struct origin_args
ARGS(shift, {POSITION(origin)});
#undef OWNER
#define OWNER struct mark_args
ARGS(mark, {CHOICE(mark, marks)});
#undef OWNER

#define COMMAND_TYPE(number, kind, handler, ...) [number] = {__VA_ARGS__},
const struct command_type shdi_command_types[COMMAND_KINDS] = {COMMANDS(COMMAND_TYPE)};
