/* The signals that drivers and responses can listen to. */
#ifndef SHDI_SIGNALS_H
#define SHDI_SIGNALS_H

#include "base/error.h"

/* Runs of forward, right and up, and of the character's flags, keep that order. */
enum signal {
    CAMERA_SPEED,
    CAMERA_FORWARD_SPEED,
    CAMERA_RIGHT_SPEED,
    CAMERA_UP_SPEED,
    CAMERA_ACCELERATION,
    CAMERA_FORWARD_ACCELERATION,
    CAMERA_RIGHT_ACCELERATION,
    CAMERA_UP_ACCELERATION,
    CAMERA_TURN_RATE,
    CAMERA_YAW_RATE,
    CAMERA_PITCH_RATE,
    CAMERA_ROLL_RATE,
    CAMERA_PITCH,
    CAMERA_FOV,
    CAMERA_ZOOM_RATE,
    CAMERA_SUBJECT_DISTANCE,

    CHARACTER_SPEED,
    CHARACTER_GROUND_SPEED,
    CHARACTER_FORWARD_SPEED,
    CHARACTER_RIGHT_SPEED,
    CHARACTER_RISING_SPEED,
    CHARACTER_FALLING_SPEED,
    CHARACTER_ACCELERATION,
    CHARACTER_FORWARD_ACCELERATION,
    CHARACTER_RIGHT_ACCELERATION,
    CHARACTER_TURN_RATE,
    CHARACTER_AIR_TIME,
    CHARACTER_STILL_TIME,
    CHARACTER_STEP_RATE,
    CHARACTER_FOOT,
    CHARACTER_GROUNDED,
    CHARACTER_CROUCHING,
    CHARACTER_SPRINTING,
    CHARACTER_AIMING,
    CHARACTER_SWIMMING,

    SIGNAL_EFFORT,
    SIGNAL_FOCUS,
    SIGNAL_TRAUMA,

    SIGNAL_DISTANCE, /* these three belong to a play */
    SIGNAL_AGE,
    SIGNAL_EVENT_STRENGTH,

    SIGNAL_VALUE, /* plus the value's slot in the world */
    SIGNAL_UNKNOWN = 255
};

/* SIGNAL_VALUE for any "value.NAME". */
enum signal shdi_signal_find(const char *name);

/* The NAME of "value.NAME". */
static inline const char *value_name(const char *signal) { return signal + strlen("value."); }

/* The message starts with ": ", for a field's name to go before. */
shd_status shdi_signal_check(const char *name, struct error *error);

#endif
