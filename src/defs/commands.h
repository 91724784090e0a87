/* Every change to a world is one command. The public calls build them, the dispatcher checks and
 * applies them, and a recording stores them: so append kinds, and never renumber one. */
#ifndef SHDI_COMMANDS_H
#define SHDI_COMMANDS_H

#include "defs/types.h"

/* More than a world has cameras, since a batch may name one several times. */
enum { LARGEST_BATCH = 4 * SHD_MAX_CAMERAS };

/* Each row has the command's number in a recording, its constant, the function that applies it,
 * and then its struct command_type. */
#define COMMANDS(X)                                                                                \
    X(0, STEP, shdi_step, "step", &step, NULL, false)                                              \
    X(1, TIME_SCALE, shdi_set_time_scale, "time scale", &time_scale, NULL, false)                  \
    X(2, THRESHOLDS, shdi_set_thresholds, "thresholds", &shdi_thresholds_type, NULL, false)        \
    X(3, MIXER, shdi_set_mixer, "mixer", &shdi_mixer_type, NULL, false)                            \
    X(4, ADD_SHAKE, shdi_add_shake, "add shake", &shdi_shake_type, NULL, false)                    \
    X(5, ADD_RIG, shdi_add_rig, "add rig", &shdi_rig_type, NULL, false)                            \
    X(6, ADD_TIMELINE, shdi_add_timeline, "add timeline", &shdi_timeline_type, NULL, false)        \
    X(7, ADD_CAMERAS, shdi_add_cameras, "add cameras", NULL, &shdi_camera_type, false)             \
    X(8, REMOVE_CAMERAS, shdi_remove_cameras, "remove cameras", NULL, NULL, true)                  \
    X(9, ENABLED, shdi_set_enabled, "enabled", &enabled, NULL, true)                               \
    X(10, TAGS, shdi_set_tags, "tags", &tags, NULL, true)                                          \
    X(11, SHOTS, shdi_set_shots, "shots", NULL, &shdi_shot_type, true)                             \
    X(12, CHARACTERS, shdi_set_characters, "characters", NULL, &shdi_character_type, true)         \
    X(13, VALUES, shdi_set_values, "values", &values, &value, true)                                \
    X(14, FOCUS, shdi_set_focus, "focus", NULL, &focus, true)                                      \
    X(15, TRAUMA, shdi_add_trauma, "trauma", NULL, &trauma, true)                                  \
    X(16, PLAY, shdi_play, "play", &play, NULL, true)                                              \
    X(17, PLAY_AT, shdi_play_at, "play at", &play_at, NULL, false)                                 \
    X(18, STRENGTH, shdi_change_plays, "strength", &change, NULL, true)                            \
    X(19, STOP, shdi_change_plays, "stop", &change, NULL, true)                                    \
    X(20, EVENT, shdi_send_event, "event", &event, NULL, true)                                     \
    X(21, EVENT_SHAKE, shdi_set_event_shake, "event shake", &event, NULL, true)                    \
    X(22, PUSH_SCALE, shdi_set_scale, "push scale", &scale, NULL, true)                            \
    X(23, POP_SCALE, shdi_set_scale, "pop scale", &scale, NULL, true)                              \
    X(24, COMFORT, shdi_set_comfort, "comfort", &shdi_comfort_type, NULL, true)                    \
    X(25, BODY, shdi_set_body, "body", &body, NULL, true)                                          \
    X(26, RIG, shdi_set_rig, "rig", &rig, NULL, true)                                              \
    X(27, HANDHELD, shdi_set_handheld, "handheld", &rig, NULL, true)                               \
    X(28, ADD_VOLUME, shdi_add_volume, "add volume", &volume, NULL, false)                         \
    X(29, SET_VOLUME, shdi_change_volume, "set volume", &volume, NULL, false)                      \
    X(30, REMOVE_VOLUME, shdi_change_volume, "remove volume", &volume, NULL, false)                \
    X(31, INTEREST, shdi_set_interest, "interest", &interest, NULL, true)                          \
    X(32, TIMELINE, shdi_set_timeline, "timeline", &timeline, NULL, true)                          \
    X(33, WATCH, shdi_watch, "watch", &watch, NULL, true)                                          \
    X(34, AIM, shdi_aim, "aim", NULL, &shdi_aim_type, true)                                        \
    X(35, HEADS, shdi_set_heads, "heads", NULL, &shdi_angles_type, true)                           \
    X(36, MARK, shdi_mark_heads, "mark", &mark, NULL, true)                                        \
    X(37, PLAY_EACH, shdi_play_each, "play each", NULL, &play_each, true)                          \
    X(38, ADD_CLOCK, shdi_add_clock, "add clock", &shdi_clock_type, NULL, false)                   \
    X(39, CLOCK, shdi_set_clock, "clock", &clock_choice, NULL, true)                               \
    X(40, ADD_PROFILE, shdi_add_profile, "add profile", &shdi_profile_type, NULL, false)           \
    X(41, PROFILE, shdi_set_profile, "profile", &profile, NULL, true)                              \
    X(42, GROUNDS, shdi_set_grounds, "grounds", NULL, &shdi_ground_type, true)                     \
    X(43, HEAD_HEIGHTS, shdi_set_head_heights, "head heights", NULL, &head_height, true)           \
    X(44, SHIFT_ORIGIN, shdi_shift_origin, "shift origin", &shift, NULL, false)                    \
    X(45, MOVE_LIMITS, shdi_set_move_limits, "move limits", NULL, &shdi_move_limit_type, true)     \
    X(46, RUMBLE, shdi_set_rumble, "rumble", &rumble, NULL, true)

#define COMMAND_CONSTANT(number, kind, ...) COMMAND_##kind = (number),
enum command_kind { COMMANDS(COMMAND_CONSTANT) COMMAND_KINDS };

struct command {
    enum command_kind kind;
    const void *args;          /* what holds for the whole command */
    const shd_camera *cameras; /* NULL in COMMAND_ADD_CAMERAS, which only counts them */
    size_t count;
    const void *records; /* one for each camera, `stride` bytes apart */
    size_t stride;
    void *result; /* new handles, or a count; may be NULL, and is no part of a recording */
};

static inline const void *record_of(const struct command *command, size_t index) {
    return strided(command->records, command->stride, index);
}

struct command_type {
    const char *name;
    const struct def_type *args;   /* or NULL */
    const struct def_type *record; /* or NULL; only numbers and handles, and optional if sized */
    bool takes_cameras;
};

extern const struct command_type shdi_command_types[COMMAND_KINDS];

/* The `args` of commands that do not take one public struct. */
struct step_args {
    shd_time time;
};
struct time_scale_args {
    double scale;
    const char *clock; /* NULL: the world's */
};
struct clock_args {
    const char *clock;
};
struct profile_args {
    const char *profile;
    double blend;
};
struct enabled_args {
    shd_bool enabled;
};
struct tags_args {
    uint32_t tags;
};
struct values_args {
    const char *name;
};
struct play_args { /* COMMAND_PLAY and COMMAND_PLAY_AT */
    shd_shake shake;
    const shd_play_def *def;
    const shd_place_def *place;
};
struct play_record { /* One of COMMAND_PLAY_EACH's records. */
    shd_shake shake;
    shd_play_def def;
};
struct change_args {   /* COMMAND_STRENGTH and COMMAND_STOP */
    shd_shake shake;   /* null: every shake */
    shd_bool one_play; /* only the play with this serial, of the shake with this key */
    uint32_t key, serial;
    float strength;
    double fade;
};
struct event_args { /* COMMAND_EVENT and COMMAND_EVENT_SHAKE */
    const char *event;
    float strength;
    double delay;
    shd_shake shake;
    float direction[3];
};
struct scale_args { /* COMMAND_PUSH_SCALE and COMMAND_POP_SCALE */
    const char *group, *source;
    float scale;
};
struct rumble_args {
    float strength;
};
struct body_args {
    const shd_shake *shakes;
    uint32_t shake_count;
};
struct rig_args { /* COMMAND_RIG and COMMAND_HANDHELD */
    const char *rig;
    shd_shake shake;
    double blend;
};
struct volume_args { /* the three volume commands */
    shd_volume volume;
    const shd_volume_def *def;
};
struct interest_args {
    const shd_interest_def *def;
};
struct timeline_args {
    const char *timeline;
    double head;
    shd_bool playing;
};
struct watch_args {
    shd_camera target;
    double blend;
};
struct origin_args {
    double origin[3];
};
struct mark_args {
    shd_mark mark;
};

#endif
