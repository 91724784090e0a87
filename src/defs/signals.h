/* The signals that drivers and responses can listen to. */
#ifndef SHDI_SIGNALS_H
#define SHDI_SIGNALS_H

#include "base/error.h"

/* Each row has a constant, a name, and the function in kernels/signals.h that works it out. */
#define SIGNALS_OF_CAMERAS(X)                                                                      \
    X(CAMERA_SPEED, "camera.speed", camera_speed)                                                  \
    X(CAMERA_FORWARD_SPEED, "camera.forward_speed", camera_forward_speed)                          \
    X(CAMERA_RIGHT_SPEED, "camera.right_speed", camera_right_speed)                                \
    X(CAMERA_UP_SPEED, "camera.up_speed", camera_up_speed)                                         \
    X(CAMERA_ACCELERATION, "camera.acceleration", camera_acceleration)                             \
    X(CAMERA_FORWARD_ACCELERATION, "camera.forward_acceleration", camera_forward_acceleration)     \
    X(CAMERA_RIGHT_ACCELERATION, "camera.right_acceleration", camera_right_acceleration)           \
    X(CAMERA_UP_ACCELERATION, "camera.up_acceleration", camera_up_acceleration)                    \
    X(CAMERA_TURN_RATE, "camera.turn_rate", camera_turn_rate)                                      \
    X(CAMERA_YAW_RATE, "camera.yaw_rate", camera_yaw_rate)                                         \
    X(CAMERA_PITCH_RATE, "camera.pitch_rate", camera_pitch_rate)                                   \
    X(CAMERA_ROLL_RATE, "camera.roll_rate", camera_roll_rate)                                      \
    X(CAMERA_PITCH, "camera.pitch", camera_pitch)                                                  \
    X(CAMERA_FOV, "camera.fov", camera_fov)                                                        \
    X(CAMERA_ZOOM_RATE, "camera.zoom_rate", camera_zoom_rate)                                      \
    X(CAMERA_SUBJECT_DISTANCE, "camera.subject_distance", camera_subject_distance)                 \
    X(CHARACTER_SPEED, "character.speed", character_speed)                                         \
    X(CHARACTER_GROUND_SPEED, "character.ground_speed", character_ground_speed)                    \
    X(CHARACTER_FORWARD_SPEED, "character.forward_speed", character_forward_speed)                 \
    X(CHARACTER_RIGHT_SPEED, "character.right_speed", character_right_speed)                       \
    X(CHARACTER_RISING_SPEED, "character.rising_speed", character_rising_speed)                    \
    X(CHARACTER_FALLING_SPEED, "character.falling_speed", character_falling_speed)                 \
    X(CHARACTER_ACCELERATION, "character.acceleration", character_acceleration)                    \
    X(CHARACTER_FORWARD_ACCELERATION, "character.forward_acceleration",                            \
      character_forward_acceleration)                                                              \
    X(CHARACTER_RIGHT_ACCELERATION, "character.right_acceleration", character_right_acceleration)  \
    X(CHARACTER_TURN_RATE, "character.turn_rate", character_turn_rate)                             \
    X(CHARACTER_AIR_TIME, "character.air_time", character_air_time)                                \
    X(CHARACTER_STILL_TIME, "character.still_time", character_still_time)                          \
    X(CHARACTER_STEP_RATE, "character.step_rate", character_step_rate)                             \
    X(CHARACTER_FOOT, "character.foot", character_foot)                                            \
    X(CHARACTER_GROUNDED, "character.grounded", character_grounded)                                \
    X(CHARACTER_CROUCHING, "character.crouching", character_crouching)                             \
    X(CHARACTER_SPRINTING, "character.sprinting", character_sprinting)                             \
    X(CHARACTER_AIMING, "character.aiming", character_aiming)                                      \
    X(CHARACTER_SWIMMING, "character.swimming", character_swimming)                                \
    X(SIGNAL_EFFORT, "effort", camera_effort)                                                      \
    X(SIGNAL_FOCUS, "focus", camera_focus)                                                         \
    X(SIGNAL_TRAUMA, "trauma", camera_trauma)

#define SIGNALS_OF_PLAYS(X)                                                                        \
    X(SIGNAL_DISTANCE, "distance", play_distance)                                                  \
    X(SIGNAL_AGE, "age", play_age)                                                                 \
    X(SIGNAL_EVENT_STRENGTH, "event_strength", play_event_strength)

#define SIGNAL_CONSTANT(constant, name, function) constant,
enum signal {
    SIGNALS_OF_CAMERAS(SIGNAL_CONSTANT) SIGNALS_OF_PLAYS(SIGNAL_CONSTANT)
    /* A named value is this plus its slot in the world. */
    SIGNAL_VALUE,
    SIGNAL_UNKNOWN = 255
};

static inline bool belongs_to_play(uint32_t signal) {
    return signal >= SIGNAL_DISTANCE && signal < SIGNAL_VALUE;
}

/* The events that the world sends by itself: "footstep", and then the one of each FIRED_ bit. */
extern const char *const shdi_built_in_events[8];

/* SIGNAL_VALUE for any "value.NAME". */
enum signal shdi_signal_find(const char *name);

/* The NAME of "value.NAME". */
static inline const char *value_name(const char *signal) { return signal + strlen("value."); }

/* The message starts with ": ", for a field's name to go before. */
shd_status shdi_signal_check(const char *name, struct error *error);

#endif
