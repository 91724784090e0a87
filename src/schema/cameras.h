/* All that a camera is, declared once: each row gives a column its name, type, wire id and default.
 * Snapshots hold wire ids and the bits of flags, so never change or reuse one. A new column takes a
 * new id, and older snapshots give it its default.
 *
 * A value that eases keeps both ends of the last step, as `before` and `after`. */
#ifndef SHDI_SCHEMA_CAMERAS_H
#define SHDI_SCHEMA_CAMERAS_H

#include "defs/space.h"
#include "schema/table.h"
#include "shudder/camera.h"

enum axis { FORWARD, RIGHT, UP, PITCH, YAW, ROLL, LENS, AXES };

/* Wire ids from this one on are the viewer's own: in a snapshot, but outside the state hash. */
enum { FIRST_VIEWER_ID = 1000 };

/* clang-format off */
#define IDENTITY_COLUMNS(ONE, MANY)                                                                \
    ONE(generation,        BITS, 5, 0)         /* Odd while the slot is in use. */                 \
    ONE(status,            BITS, 1, 0)                                                             \
    ONE(tags,              BITS, 2, 0)                                                             \
    ONE(seed,              BITS, 3, 0)                                                             \
    ONE(next_serial,       BITS, 4, 0)                                                             \
    ONE(play_count,        BITS, DERIVED, 0)   /* Its rows in all pools. */                        \
    ONE(record,            BITS, DERIVED, 0)   /* These two are for batch.h. */                    \
    ONE(repeats,           BITS, DERIVED, 0)                                                       \
    MANY(location, 3,    NUMBER, DERIVED, 0)   /* Its position in floats, for finding it. */       \
    ONE(clearance,       NUMBER, DERIVED, 0)   /* No volume is nearer to that than this. */

/* In the world's space. The default rotation is the space's level one. */
#define SHOT_COLUMNS(ONE, MANY)                                                                    \
    MANY(position, 3,  POSITION, 10, 0)                                                            \
    MANY(rotation, 4,      UNIT, 11, 0)                                                            \
    ONE(fov,               GAIN, 12, 60)

/* What successive shots show, in cm along the host's axes. */
#define MOTION_COLUMNS(ONE, MANY)                                                                  \
    ONE(flags,             BITS, 13, 0)                                                            \
    MANY(velocity, 3,    NUMBER, 14, 0)                                                            \
    MANY(acceleration, 3, NUMBER, 15, 0)                                                           \
    ONE(whip,              UNIT, 17, 0) /* The strength of the whip pan under way, or 0. */        \
    MANY(turn_rate, 3,   NUMBER, 100, 0) /* A rotation vector about the camera's own axes. */      \
    ONE(zoom_rate,       NUMBER, 101, 0)                                                           \
    ONE(cut_left,          UNIT, 102, 0) /* The seconds for which a cut is still fresh. */

/* The timing of one stream of samples, as kernels/cadence.h measures it. */
#define CADENCE_COLUMNS(ONE, wire_id)                                                              \
    ONE(waited,            UNIT, wire_id, 1)       /* Seconds since the last sample, up to 1. */   \
    ONE(period,            GAIN, (wire_id) + 1, 0) /* The mean length of a tick. */                \
    ONE(former,          NUMBER, (wire_id) + 2, 0) /* The size of the rate before the last. */     \
    ONE(marks,             BITS, (wire_id) + 3, 0)
#define SHOT_CADENCE_COLUMNS(ONE, MANY)     CADENCE_COLUMNS(ONE, 104)
#define VELOCITY_CADENCE_COLUMNS(ONE, MANY) CADENCE_COLUMNS(ONE, 108)
#define HEADING_CADENCE_COLUMNS(ONE, MANY)  CADENCE_COLUMNS(ONE, 112)

/* A sudden change of velocity that is under way, and may be a jolt. */
#define BURST_COLUMNS(ONE, MANY, wire_id)                                                          \
    ONE(size,            NUMBER, wire_id, 0)                                                       \
    ONE(waited,            UNIT, (wire_id) + 1, 0) /* For its verdict, or -1 after that. */        \
    MANY(from, 3,        NUMBER, (wire_id) + 2, 0) /* Along the world's forward, right and up. */
#define SHOT_BURST_COLUMNS(ONE, MANY)      BURST_COLUMNS(ONE, MANY, 116)
#define CHARACTER_BURST_COLUMNS(ONE, MANY) BURST_COLUMNS(ONE, MANY, 119)

/* In cm from the camera along the host's axes, and 0 if there is no subject. */
#define SUBJECT_COLUMNS(ONE, MANY)                                                                 \
    MANY(offset, 3,      NUMBER, 18, 0)

/* In cm along the world's forward, right and up. */
#define CHARACTER_COLUMNS(ONE, MANY)                                                               \
    ONE(flags,             BITS, 20, 0)                                                            \
    ONE(effort,            UNIT, 21, 0)                                                            \
    ONE(air_time,          GAIN, 22, 0)                                                            \
    ONE(still_time,        GAIN, 23, 0)                                                            \
    MANY(velocity, 3,    NUMBER, 24, 0)                                                            \
    MANY(last_velocity, 3, NUMBER, 25, 0)                                                          \
    MANY(acceleration, 3, NUMBER, 26, 0)                                                           \
    ONE(grace,             UNIT, 122, 0) /* The seconds left since a push or a change of flag. */  \
    ONE(rise,            NUMBER, 123, 0) /* The vertical speed before that. */                     \
    ONE(landing,           UNIT, 28, 0) /* The strength of the last landing. */

/* A stride outlives its character, to coast to rest. */
#define STRIDE_COLUMNS(ONE, MANY)                                                                  \
    ONE(steps,             BITS, 30, 0)                                                            \
    ONE(phase,             UNIT, 31, 0) /* From 0 to 1 since the last footfall. */                 \
    ONE(rate,              GAIN, 32, 0) /* Steps a second, over the last step. */                  \
    ONE(pace,              GAIN, 33, 0) /* The rate when it last walked. */                        \
    ONE(gait_before,       UNIT, 34, 0)                                                            \
    ONE(gait,              UNIT, 35, 0) /* 0 at rest, and 1 in full stride. */

#define PLACEMENT_COLUMNS(ONE, MANY)                                                               \
    MANY(position, 3,  POSITION, 36, 0) /* The character's, if it has one. */                      \
    ONE(is_given,          BITS, DERIVED, 0) /* Its flag, for other tiles to read in a step. */

/* What a character stands on, in cm along the world's forward, right and up. */
#define GROUND_COLUMNS(ONE, MANY)                                                                  \
    MANY(rotation, 4,      UNIT, 140, 0) /* From its axes to the world's, or all 0 for none. */    \
    MANY(velocity, 3,    NUMBER, 141, 0)                                                           \
    ONE(last_lift,       NUMBER, 142, 0) /* What it added to the last step's vertical speed. */

#define STATURE_COLUMNS(ONE, MANY)                                                                 \
    ONE(head_height,     NUMBER, 143, 0) /* In the world's units. */

#define HEADING_COLUMNS(ONE, MANY)                                                                 \
    ONE(angle,            SMALL, 37, 0)                                                            \
    ONE(last_angle,       SMALL, 38, 0)                                                            \
    ONE(was_given,         BITS, 39, 0)                                                            \
    ONE(rate,            NUMBER, 40, 0)

/* The pace of the footsteps that the host sends. */
#define FOOTFALL_COLUMNS(ONE, MANY)                                                                \
    ONE(rate,              GAIN, 41, 0)                                                            \
    ONE(since,             GAIN, 42, 0)

#define MOOD_COLUMNS(ONE, MANY)                                                                    \
    ONE(focus,             UNIT, 43, 0)                                                            \
    ONE(trauma,            UNIT, 44, 0)

/* A smooth ramp between two values: a rig's transient scale, or the fade of a play. */
#define RAMP_COLUMNS(ONE, MANY)                                                                    \
    ONE(from,              GAIN, 45, 1)                                                            \
    ONE(to,                GAIN, 46, 1)                                                            \
    ONE(seconds,        SECONDS, 47, 0)                                                            \
    ONE(counts,          COUNTS, 48, 0)                                                            \
    ONE(length,            GAIN, 49, 0)

#define RIG_COLUMNS(ONE, MANY)                                                                     \
    ONE(id,                  ID, 50, 0)                                                            \
    ONE(fallback,            ID, 51, 0) /* The handheld shake, unless the rig names one. */

#define TIMELINE_COLUMNS(ONE, MANY)                                                                \
    ONE(id,                  ID, 52, 0)                                                            \
    ONE(head,              TIME, 53, 0)                                                            \
    ONE(playing,           BITS, 54, 0)                                                            \
    ONE(replaced,          BITS, 127, 0) /* Its clips fade in when the next step starts them. */

/* What a camera aims at, how and when. Each pair here and below is a yaw and then a pitch. */
#define ACTION_COLUMNS(ONE, MANY, wire_id)                                                         \
    ONE(flags,             BITS, wire_id, 0)                                                       \
    MANY(point, 3,     POSITION, (wire_id) + 1, 0)                                                 \
    ONE(slot,              BITS, (wire_id) + 2, 0)                                                 \
    ONE(generation,        BITS, (wire_id) + 3, 0)                                                 \
    MANY(offset, 3,      NUMBER, (wire_id) + 4, 0)                                                 \
    ONE(speed,             GAIN, (wire_id) + 5, 0)                                                 \
    MANY(limit, 2,         GAIN, (wire_id) + 6, 0)                                                 \
    ONE(start,             TIME, (wire_id) + 7, 0)                                                 \
    ONE(end,               TIME, (wire_id) + 8, 0)
#define RUNNING_ACTION_COLUMNS(ONE, MANY) ACTION_COLUMNS(ONE, MANY, 60)
#define DELAYED_ACTION_COLUMNS(ONE, MANY) ACTION_COLUMNS(ONE, MANY, 144)

#define AIM_COLUMNS(ONE, MANY)                                                                     \
    MANY(before, 2,       SMALL, 69, 0)                                                            \
    MANY(after, 2,        SMALL, 70, 0)                                                            \
    MANY(head, 2,         SMALL, 71, 0)                                                            \
    MANY(last_head, 2,    SMALL, 124, 0)                                                           \
    MANY(last_point, 3, POSITION, 125, 0) /* Where the target was in the last step. */             \
    ONE(bearing,          SMALL, 126, 0)  /* Its yaw then, which may be past 180 degrees. */       \
    MANY(memory, 2,       SMALL, 72, 0) /* Where the head was when it was last realigned. */

#define CLOCK_COLUMNS(ONE, MANY)                                                                   \
    ONE(slot,              BITS, 200, 0) /* 0 for the world's, and else a named one's index plus 1. */

/* Its profile, or 0, and how much is left of the cross-fade to it. */
#define PROFILE_COLUMNS(ONE, MANY)                                                                 \
    ONE(id,                  ID, 201, 0)                                                           \
    ONE(left_before,       UNIT, 202, 0)                                                           \
    ONE(left,              UNIT, 203, 0)                                                           \
    ONE(length,            GAIN, 204, 0)

#define SCALE_COLUMNS(ONE, MANY)                                                                   \
    ONE(before,            GAIN, 80, 1)                                                            \
    ONE(after,             GAIN, 81, 1)                                                            \
    ONE(target,            GAIN, DERIVED, 1) /* The product of the camera's entries. */

#define DUCK_COLUMNS(ONE, MANY)                                                                    \
    ONE(before,            UNIT, 82, 0)                                                            \
    ONE(after,             UNIT, 83, 0)

/* A snapshot holds these by name, since their slots depend on the order of loading. */
#define VALUE_COLUMNS(ONE, MANY)                                                                   \
    ONE(number,          NUMBER, DERIVED, 0)

/* The first links of the camera's chains, which a snapshot holds as lists. */
#define CHAIN_COLUMNS(ONE, MANY)                                                                   \
    ONE(events,            BITS, DERIVED, 0)                                                       \
    MANY(entries, 2,       BITS, DERIVED, 0) /* The host's, and then the volumes'. */

/* A setting, and the value that eases toward it. */
#define SETTING_COLUMNS(ONE, wire_id, type, fallback)                                              \
    ONE(before,            type, wire_id, fallback)                                                \
    ONE(after,             type, (wire_id) + 1, fallback)                                          \
    ONE(target,            type, (wire_id) + 2, fallback)
#define SLIDER_COLUMNS(ONE, MANY)        SETTING_COLUMNS(ONE, 1000, GAIN, 1)
#define LEVELLING_COLUMNS(ONE, MANY)     SETTING_COLUMNS(ONE, 1003, UNIT, 0)
#define GROUP_COMFORT_COLUMNS(ONE, MANY) SETTING_COLUMNS(ONE, 1006, GAIN, 1)
#define CHANNEL_COLUMNS(ONE, MANY)       SETTING_COLUMNS(ONE, 1030, GAIN, 1)

/* How tight a limit on movement is, from 0 for none to 1 for no room at all. */
#define MOVE_LIMIT_COLUMNS(ONE, MANY)    SETTING_COLUMNS(ONE, 1033, UNIT, 0)

#define RUMBLE_SLIDER_COLUMNS(ONE, MANY) ONE(strength, GAIN, 1036, 0)

/* The filters of world/rumble.c. */
#define RUMBLE_COLUMNS(ONE, MANY)                                                                  \
    ONE(has_last,          BITS, 1040, 0)                                                          \
    MANY(last, AXES,     NUMBER, 1041, 0) /* The shake when it was last measured. */               \
    MANY(moving, AXES,   NUMBER, 1042, 0) /* The same without what stands still. */                \
    MANY(smoothed, AXES, NUMBER, 1043, 0)                                                          \
    MANY(slow, AXES,     NUMBER, 1044, 0) /* That smoothed once more. */                           \
    MANY(level, 2,         GAIN, 1045, 0) /* Of the low motor, and of the high. */

/* A hash of the settings, and 0 for the defaults. */
#define COMFORT_STAMP_COLUMNS(ONE, MANY) ONE(stamp, BITS, 1009, 0)

/* The camera that it was told to watch, and the links of state/watchers.h. */
#define WATCH_COLUMNS(ONE, MANY)                                                                   \
    ONE(slot,              BITS, 1010, 0)                                                          \
    ONE(generation,        BITS, 1011, 0)                                                          \
    ONE(first_watcher,     BITS, DERIVED, 0)                                                       \
    MANY(siblings, 2,      BITS, DERIVED, 0)                                                       \
    ONE(shown,             BITS, DERIVED, 0)                                                       \
    ONE(shown_in,          BITS, DERIVED, 0)

/* What a sudden change would have taken from the pose. It is added back, and fades away. */
#define CARRY_COLUMNS(ONE, MANY)                                                                   \
    MANY(axes, AXES,     NUMBER, 1020, 0)                                                          \
    ONE(left_before,       UNIT, 1021, 0) /* The share of its time that is left. */                \
    ONE(left,              UNIT, 1022, 0)                                                          \
    ONE(comfort,           BITS, 1023, 0) /* It shows only under the comfort with this stamp. */

#define POSE_COLUMNS(ONE, MANY)                                                                    \
    MANY(axes, AXES,     NUMBER, DERIVED, 0)

/* The members of struct cameras: its name, type and rows, and the part that holds it. Of an array,
 * the elements are all in one part, or each in a part of its own. */
#define CAMERA_MEMBERS(ONE, ALL_IN, EACH_IN)                                                       \
    ONE(identity,          identity,  IDENTITY_COLUMNS,      PART_CAMERA)                          \
    ALL_IN(shots,          shot,      SHOT_COLUMNS,          PART_SHOT, SHOT_COPIES)               \
    ONE(motion,            motion,    MOTION_COLUMNS,        PART_SHOT)                            \
    ALL_IN(shot_cadences,  cadence,   SHOT_CADENCE_COLUMNS,  PART_SHOT, SHOT_STREAMS)              \
    ONE(shot_burst,        burst,     SHOT_BURST_COLUMNS,    PART_SHOT)                            \
    ALL_IN(subjects,       subject,   SUBJECT_COLUMNS,       PART_SUBJECT, SHOT_COPIES)            \
    ONE(character,         character, CHARACTER_COLUMNS,     PART_CHARACTER)                       \
    ONE(velocity_cadence,  cadence,   VELOCITY_CADENCE_COLUMNS, PART_CHARACTER)                    \
    ONE(character_burst,   burst,     CHARACTER_BURST_COLUMNS, PART_CHARACTER)                     \
    ONE(stride,            stride,    STRIDE_COLUMNS,        PART_STRIDE)                          \
    ONE(placement,         placement, PLACEMENT_COLUMNS,     PART_PLACEMENT)                       \
    ONE(ground,            ground,    GROUND_COLUMNS,        PART_GROUND)                          \
    ONE(stature,           stature,   STATURE_COLUMNS,       PART_STATURE)                         \
    ONE(heading,           heading,   HEADING_COLUMNS,       PART_HEADING)                         \
    ONE(heading_cadence,   cadence,   HEADING_CADENCE_COLUMNS, PART_HEADING)                       \
    ONE(footfall,          footfall,  FOOTFALL_COLUMNS,      PART_FOOTFALL)                        \
    ONE(mood,              mood,      MOOD_COLUMNS,          PART_MOOD)                            \
    ONE(transient_scale,   ramp,      RAMP_COLUMNS,          PART_RIG)                             \
    ONE(rig,               rig,       RIG_COLUMNS,           PART_RIG)                             \
    ONE(timeline,          timeline,  TIMELINE_COLUMNS,      PART_TIMELINE)                        \
    ONE(action,            action,    RUNNING_ACTION_COLUMNS, PART_AIM)                            \
    ONE(delayed_action,    action,    DELAYED_ACTION_COLUMNS, PART_DELAYED_ACTION)                 \
    ONE(aim,               aim,       AIM_COLUMNS,           PART_AIM)                             \
    ONE(clock,             on_clock,  CLOCK_COLUMNS,         PART_CLOCK)                           \
    ONE(profile,           profile,   PROFILE_COLUMNS,       PART_PROFILE)                         \
    EACH_IN(scales,        eased,     SCALE_COLUMNS,         PART_SCALE, SHD_MAX_GROUPS)           \
    EACH_IN(ducks,         duck,      DUCK_COLUMNS,          PART_DUCK, SHD_MAX_DUCKS)             \
    EACH_IN(values,        value,     VALUE_COLUMNS,         PART_VALUE, SHD_MAX_VALUES)           \
    ONE(chains,            chains,    CHAIN_COLUMNS,         PART_CHAINS)                          \
    ALL_IN(sliders,        eased,     SLIDER_COLUMNS,        PART_COMFORT, 2)                      \
    ONE(levelling,         eased,     LEVELLING_COLUMNS,     PART_COMFORT)                         \
    ONE(comfort,           comfort,   COMFORT_STAMP_COLUMNS, PART_COMFORT)                         \
    EACH_IN(group_comfort, eased,     GROUP_COMFORT_COLUMNS, PART_GROUP_COMFORT, SHD_MAX_GROUPS)   \
    ALL_IN(channels,       eased,     CHANNEL_COLUMNS,       PART_CHANNELS, 3)                     \
    ALL_IN(move_limits,    eased,     MOVE_LIMIT_COLUMNS,    PART_MOVE_LIMITS, MOVE_LIMITS)        \
    ONE(rumble_slider,     rumble_slider, RUMBLE_SLIDER_COLUMNS, PART_RUMBLE_SLIDER)               \
    ONE(rumble,            rumble,    RUMBLE_COLUMNS,        PART_RUMBLE)                          \
    ONE(watch,             watch,     WATCH_COLUMNS,         PART_WATCH)                           \
    ONE(carry,             carry,     CARRY_COLUMNS,         PART_CARRY)                           \
    ONE(pose,              pose,      POSE_COLUMNS,          PART_CAMERA)                          \
    ONE(sampled_pose,      pose,      POSE_COLUMNS,          PART_SAMPLED_POSE)
/* clang-format on */

enum camera_part {
    PART_CAMERA,
    PART_SHOT,
    PART_SUBJECT,
    PART_CHARACTER,
    PART_STRIDE,
    PART_PLACEMENT,
    PART_GROUND,
    PART_STATURE,
    PART_HEADING,
    PART_FOOTFALL,
    PART_MOOD,
    PART_RIG,
    PART_TIMELINE,
    PART_CLOCK,
    PART_PROFILE,
    PART_AIM,
    PART_DELAYED_ACTION,
    PART_CHAINS,
    PART_SAMPLED_POSE,
    PART_SCALE,
    PART_DUCK = PART_SCALE + SHD_MAX_GROUPS,
    PART_VALUE = PART_DUCK + SHD_MAX_DUCKS,
    PART_WATCH = PART_VALUE + SHD_MAX_VALUES, /* From here on they are the viewer's. */
    PART_CARRY,
    PART_RUMBLE,
    PART_COMFORT, /* From here on they are the player's settings. */
    PART_CHANNELS,
    PART_MOVE_LIMITS,
    PART_RUMBLE_SLIDER,
    PART_GROUP_COMFORT,
    CAMERA_PARTS = PART_GROUP_COMFORT + SHD_MAX_GROUPS
};

/* Shots are triple-buffered: the latest that the host set, and both ends of the last step. */
enum shot_copy { PENDING, PREVIOUS, CURRENT, SHOT_COPIES };

/* The radius, and then both ways along each axis: forward, back, right, left, up and down. */
enum { MOVE_LIMITS = 7 };

/* A host may change each of these at a rate of its own. */
enum shot_stream { TRAVEL_STREAM, TURN_STREAM, ZOOM_STREAM, SHOT_STREAMS };

/* clang-format off */
struct identity VIEW_OF(IDENTITY_COLUMNS);
struct shot VIEW_OF(SHOT_COLUMNS);
struct motion VIEW_OF(MOTION_COLUMNS);
struct cadence VIEW_OF(SHOT_CADENCE_COLUMNS);
struct burst VIEW_OF(SHOT_BURST_COLUMNS);
struct subject VIEW_OF(SUBJECT_COLUMNS);
struct character VIEW_OF(CHARACTER_COLUMNS);
struct stride VIEW_OF(STRIDE_COLUMNS);
struct placement VIEW_OF(PLACEMENT_COLUMNS);
struct ground VIEW_OF(GROUND_COLUMNS);
struct stature VIEW_OF(STATURE_COLUMNS);
struct heading VIEW_OF(HEADING_COLUMNS);
struct footfall VIEW_OF(FOOTFALL_COLUMNS);
struct mood VIEW_OF(MOOD_COLUMNS);
struct ramp VIEW_OF(RAMP_COLUMNS);
struct rig VIEW_OF(RIG_COLUMNS);
struct timeline VIEW_OF(TIMELINE_COLUMNS);
struct action VIEW_OF(RUNNING_ACTION_COLUMNS);
struct aim VIEW_OF(AIM_COLUMNS);
struct on_clock VIEW_OF(CLOCK_COLUMNS);
struct profile VIEW_OF(PROFILE_COLUMNS);
struct eased VIEW_OF(SCALE_COLUMNS);
struct duck VIEW_OF(DUCK_COLUMNS);
struct value VIEW_OF(VALUE_COLUMNS);
struct chains VIEW_OF(CHAIN_COLUMNS);
struct comfort VIEW_OF(COMFORT_STAMP_COLUMNS);
struct watch VIEW_OF(WATCH_COLUMNS);
struct carry VIEW_OF(CARRY_COLUMNS);
struct rumble_slider VIEW_OF(RUMBLE_SLIDER_COLUMNS);
struct rumble VIEW_OF(RUMBLE_COLUMNS);
struct pose VIEW_OF(POSE_COLUMNS);
/* clang-format on */

/* A tile's cameras. Any column may be read, but only those of the table's parts may be written. */
#define MEMBER_ONE(name, type, rows, part) struct type name;
#define MEMBER_ARRAY(name, type, rows, part, count) struct type name[count];
struct cameras {
    CAMERA_MEMBERS(MEMBER_ONE, MEMBER_ARRAY, MEMBER_ARRAY)
    struct table table;
};
enum { CAMERA_COLUMNS = offsetof(struct cameras, table) / sizeof(void *) };

static inline bool has_part(const struct cameras *cameras, uint32_t part) {
    return table_has(&cameras->table, part);
}

/* The bits of identity.status. The low ones are the built-in events of the last step. */
enum {
    FIRED_FOOTSTEPS = 0xf, /* How many. */
    FIRED_LAND = 1 << 4,
    FIRED_JUMP = 1 << 5,
    FIRED_CROUCH = 1 << 6,
    FIRED_STAND = 1 << 7,
    FIRED_CHARACTER_JOLT = 1 << 8,
    FIRED_CAMERA_JOLT = 1 << 9,
    FIRED_WHIP_PAN = 1 << 10,
    FIRED_ANY = (1 << 11) - 1,
    CAMERA_DISABLED = 1 << 11,
    CAMERA_NEW = 1 << 12, /* It has not been stepped yet. */
    CAMERA_CUT = 1 << 13  /* The host flagged a cut for the last step, or just before it. */
};

/* The bits of motion.flags. */
enum {
    SHOT_GIVEN = 1, /* Ever. */
    SHOT_CUT = 2,   /* The pending shot is a first one, or is flagged as a cut. */
    SHOT_FLAGGED = 8,
    SHOT_GIVEN_ANEW = 16, /* Since the last step. */
    SHOT_CUT_IN_PAUSE = 32
};

/* The bits of character.flags. */
enum {
    HOST_FLAGS = 0xffff, /* The SHD_CHARACTER_ bits. */
    IS_PRESENT = 1 << 16,
    WAS_PRESENT = 1 << 17, /* These three are as of the last step. */
    WAS_GROUNDED = 1 << 18,
    WAS_CROUCHING = 1 << 19,
    HOST_STEPS = 1 << 20,
    IS_WALKING = 1 << 21,
    IS_SKIPPING = 1 << 26, /* It lacks the ground flag, but is not yet taken to be in the air. */
    NEAR_GROUND = 1 << 27, /* That flag has just changed. */
    IS_MOVING = 1 << 28,
    WAS_RIDING = 1 << 29
};

/* The bits of action.flags. A delayed action is there while it has AIM_WAITING. */
enum {
    AIM_TARGET = 3,  /* An shd_aim_at. */
    AIM_WAITING = 4, /* The action has not started. */
    AIM_REALIGN_AT_START = 8,
    AIM_REALIGN_CONTINUOUSLY = 16,
    AIM_REALIGNING = 32, /* It has made a large move. */
    AIM_BY_INTEREST = 64,
    AIM_LINE_STARTS = 128, /* These three are marks, for the next step. */
    AIM_POSE_CHANGING = 256,
    AIM_POSE_ENDS = 512,
    AIM_LOCKED = 1024, /* It has found its target. */
    AIM_MARKS = AIM_LINE_STARTS | AIM_POSE_CHANGING | AIM_POSE_ENDS
};

/* Distances are measured to a camera's position: its character's if that has one, else its shot's.
 */
static inline double position_of(const struct cameras *cameras, size_t lane, size_t axis) {
    bool placed = cameras->character.flags[lane] & SHD_CHARACTER_HAS_POSITION;
    return (placed ? cameras->placement.position : cameras->shots[PENDING].position)[axis][lane];
}

struct camera_schema {
    struct schema schema;
    struct column columns[CAMERA_COLUMNS];
    uint16_t by_key[CAMERA_COLUMNS];
};

void shdi_camera_schema(struct camera_schema *cameras, const struct space *space);

#endif
