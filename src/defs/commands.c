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
ARGS(time_scale, {DOUBLES(scale, 0, SHD_MAX_STRENGTH, 1)});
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
#define OWNER struct change_args
ARGS(change, {BITS(shake)}, {BOOLEAN(one_play, 0)}, {UNSIGNED(key, 0, UINT32_MAX, 0)},
     {UNSIGNED(serial, 0, UINT32_MAX, 0)}, {STRENGTH(strength, 0)},
     {SECONDS(fade, 0, HOUR, 0), .flags = MAY_BE_AUTO});
#undef OWNER
#define OWNER struct event_args
ARGS(event, {NAME(event), .flags = REQUIRED}, {STRENGTH(strength, 1)},
     {SECONDS(delay, -DAY, DAY, 0)}, {BITS(shake)});
#undef OWNER
#define OWNER struct scale_args
ARGS(scale, {NAME(group)}, {NAME(source), .flags = REQUIRED}, {STRENGTH(scale, 1)});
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
#define OWNER struct mark_args
ARGS(mark, {CHOICE(mark, marks)});
#undef OWNER

const struct command_type shdi_command_types[COMMAND_KINDS] = {
    [COMMAND_STEP] = {"step", &step, NULL, false},
    [COMMAND_TIME_SCALE] = {"time scale", &time_scale, NULL, false},
    [COMMAND_THRESHOLDS] = {"thresholds", &shdi_thresholds_type, NULL, false},
    [COMMAND_MIXER] = {"mixer", &shdi_mixer_type, NULL, false},
    [COMMAND_ADD_SHAKE] = {"add shake", &shdi_shake_type, NULL, false},
    [COMMAND_ADD_RIG] = {"add rig", &shdi_rig_type, NULL, false},
    [COMMAND_ADD_TIMELINE] = {"add timeline", &shdi_timeline_type, NULL, false},
    [COMMAND_ADD_CAMERAS] = {"add cameras", NULL, &shdi_camera_type, false},
    [COMMAND_REMOVE_CAMERAS] = {"remove cameras", NULL, NULL, true},
    [COMMAND_ENABLED] = {"enabled", &enabled, NULL, true},
    [COMMAND_TAGS] = {"tags", &tags, NULL, true},
    [COMMAND_SHOTS] = {"shots", NULL, &shdi_shot_type, true},
    [COMMAND_CHARACTERS] = {"characters", NULL, &shdi_character_type, true},
    [COMMAND_VALUES] = {"values", &values, &value, true},
    [COMMAND_FOCUS] = {"focus", NULL, &focus, true},
    [COMMAND_TRAUMA] = {"trauma", NULL, &trauma, true},
    [COMMAND_PLAY] = {"play", &play, NULL, true},
    [COMMAND_PLAY_AT] = {"play at", &play_at, NULL, false},
    [COMMAND_STRENGTH] = {"strength", &change, NULL, true},
    [COMMAND_STOP] = {"stop", &change, NULL, true},
    [COMMAND_EVENT] = {"event", &event, NULL, true},
    [COMMAND_EVENT_SHAKE] = {"event shake", &event, NULL, true},
    [COMMAND_PUSH_SCALE] = {"push scale", &scale, NULL, true},
    [COMMAND_POP_SCALE] = {"pop scale", &scale, NULL, true},
    [COMMAND_COMFORT] = {"comfort", &shdi_comfort_type, NULL, true},
    [COMMAND_BODY] = {"body", &body, NULL, true},
    [COMMAND_RIG] = {"rig", &rig, NULL, true},
    [COMMAND_HANDHELD] = {"handheld", &rig, NULL, true},
    [COMMAND_ADD_VOLUME] = {"add volume", &volume, NULL, false},
    [COMMAND_SET_VOLUME] = {"set volume", &volume, NULL, false},
    [COMMAND_REMOVE_VOLUME] = {"remove volume", &volume, NULL, false},
    [COMMAND_INTEREST] = {"interest", &interest, NULL, true},
    [COMMAND_TIMELINE] = {"timeline", &timeline, NULL, true},
    [COMMAND_WATCH] = {"watch", &watch, NULL, true},
    [COMMAND_AIM] = {"aim", NULL, &shdi_aim_type, true},
    [COMMAND_HEADS] = {"heads", NULL, &shdi_angles_type, true},
    [COMMAND_MARK] = {"mark", &mark, NULL, true},
};
