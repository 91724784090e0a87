/* Signals, worked out from the columns only when a play listens. Units are cm, degrees, seconds. */
#ifndef SHDI_KERNEL_SIGNALS_H
#define SHDI_KERNEL_SIGNALS_H

#include "kernels/lanes.h"

/* The turn between two rotations about the camera's own axes, as a rotation vector in degrees. */
static inline vec3 turn_between(const struct space *space, quat before, quat after) {
    quat turn = quat_multiply(quat_inverse(before), after);
    vec3 axis = vec3_flush_tiny(turn.v);
    vf sine = vec3_length(axis), angle = v_atan2(sine, v_abs(turn.w)) * (2 * DEGREES);
    vf scale = angle / v_max(sine, v_all(TINY)) * space->handed;
    return to_own_axes(&space->camera,
                       vec3_scale(axis, v_select(v_less(turn.w, v_all(-TINY)), -scale, scale)));
}

INLINE float per_second(const struct lanes *lanes) {
    float seconds = lanes->setting->tick.seconds[WORLD_CLOCK];
    return seconds > 0 ? 1 / seconds : 0;
}

/* Where the camera looks, along the world's forward, right and up. */
static inline vec3 line_of_sight(const struct lanes *lanes, size_t i) {
    const struct space *space = lanes->setting->space;
    vec3 ahead = to_host_axes(&space->camera, (vec3){v_all(1), v_all(0), v_all(0)});
    return to_own_axes(&space->world, quat_rotate(shot_rotation(lanes, SHOT_AFTER, i), ahead));
}

/* The size of a vector for axis 0, else that axis as the camera sees it. */
static inline vf camera_motion(const struct lanes *lanes, size_t column, uint32_t axis, size_t i) {
    vec3 motion = camera_vec3(lanes, SHOT, column, i);
    if (axis == 0) return vec3_length(motion);
    return vec3_axis(seen_from(lanes->setting->space, shot_rotation(lanes, SHOT_AFTER, i), motion),
                     axis - 1);
}

static inline vec3 camera_tilt_rate(const struct lanes *lanes, size_t i) {
    vec3 turn = turn_between(lanes->setting->space, shot_rotation(lanes, SHOT_BEFORE, i),
                             shot_rotation(lanes, SHOT_AFTER, i));
    return vec3_scale(turn_to_tilt(turn), v_all(per_second(lanes)));
}

/* How fast the camera's heading changes, to the right. */
static inline vf camera_heading_rate(const struct lanes *lanes, size_t i) {
    const struct space *space = lanes->setting->space;
    vec3 up = to_host_axes(&space->world, (vec3){v_all(0), v_all(0), v_all(1)});
    return vec3_dot(tilt_to_turn(camera_tilt_rate(lanes, i)),
                    seen_from(space, shot_rotation(lanes, SHOT_AFTER, i), up));
}

static inline vf camera_signal(const struct lanes *lanes, uint32_t signal, size_t i) {
    if (signal < CAMERA_ACCELERATION)
        return camera_motion(lanes, SHOT_VELOCITY, signal - CAMERA_SPEED, i);
    if (signal < CAMERA_TURN_RATE)
        return camera_motion(lanes, SHOT_ACCELERATION, signal - CAMERA_ACCELERATION, i);
    if (signal < CAMERA_PITCH) {
        vec3 rate = camera_tilt_rate(lanes, i);
        return signal == CAMERA_TURN_RATE    ? vec3_length(rate)
               : signal == CAMERA_YAW_RATE   ? rate.y
               : signal == CAMERA_PITCH_RATE ? rate.x
                                             : rate.z;
    }
    vf fov = camera_floats(lanes, SHOT_AFTER, FOV, i);
    switch (signal) {
    case CAMERA_PITCH: return vec3_pitch(line_of_sight(lanes, i));
    case CAMERA_FOV: return fov;
    case CAMERA_ZOOM_RATE:
        return (fov - camera_floats(lanes, SHOT_BEFORE, FOV, i)) * per_second(lanes);
    default: return vec3_length(camera_vec3(lanes, SUBJECT, SUBJECT_AFTER, i));
    }
}

/* The part of a level vector that lies ahead of the character, or to its right. */
static inline vf along_heading(const struct lanes *lanes, size_t column, bool right, size_t i) {
    vu given = u_has(camera_words(lanes, CHARACTER, CHARACTER_FLAGS, i), SHD_CHARACTER_HAS_HEADING);
    vf heading = v_select(given, camera_floats(lanes, HEADING, FACING, i),
                          vec3_yaw(line_of_sight(lanes, i)));
    vf c = v_cos_turns(heading * (1 / 360.f)), s = v_sin_turns(heading * (1 / 360.f));
    vec3 a = camera_vec3(lanes, CHARACTER, column, i);
    return right ? a.y * c - a.x * s : a.x * c + a.y * s;
}

static inline vf character_signal(const struct lanes *lanes, uint32_t signal, size_t i) {
    vu flags = camera_words(lanes, CHARACTER, CHARACTER_FLAGS, i),
       present = u_has(flags, IS_PRESENT);
    switch (signal) {
    case CHARACTER_SPEED: return vec3_length(camera_vec3(lanes, CHARACTER, VELOCITY, i));
    case CHARACTER_FORWARD_SPEED:
    case CHARACTER_RIGHT_SPEED:
        return along_heading(lanes, VELOCITY, signal == CHARACTER_RIGHT_SPEED, i);
    case CHARACTER_RISING_SPEED:
        return v_max(camera_floats(lanes, CHARACTER, VELOCITY + UP, i), v_all(0));
    case CHARACTER_FALLING_SPEED:
        return v_max(-camera_floats(lanes, CHARACTER, VELOCITY + UP, i), v_all(0));
    case CHARACTER_ACCELERATION: return vec3_length(camera_vec3(lanes, CHARACTER, ACCELERATION, i));
    case CHARACTER_FORWARD_ACCELERATION:
    case CHARACTER_RIGHT_ACCELERATION:
        return along_heading(lanes, ACCELERATION, signal == CHARACTER_RIGHT_ACCELERATION, i);
    case CHARACTER_TURN_RATE:
        return v_select(u_has(flags, SHD_CHARACTER_HAS_HEADING),
                        camera_floats(lanes, HEADING, FACING_RATE, i),
                        v_keep(present, camera_heading_rate(lanes, i)));
    case CHARACTER_STEP_RATE:
        return v_keep(u_has(flags, IS_WALKING), camera_floats(lanes, CHARACTER, STEP_RATE, i));
    case CHARACTER_FOOT: /* 1 while the stride sways right, and -1 while it sways left */
        return v_keep(present,
                      1.f - 2.f * v_from_int(camera_words(lanes, CHARACTER, STEPS, i) & 1u));
    default: return v_keep(u_has(flags, 1u << (signal - CHARACTER_GROUNDED)), v_all(1));
    }
}

/* A camera column in the order of the lanes. */
static inline const float *camera_row(const struct lanes *lanes, size_t part, size_t column,
                                      float *room) {
    if (table_has(lanes->cameras, part) && !lanes->camera)
        return floats(lanes->cameras, part, column);
    FOR_VECTORS (i, lanes->count) v_store(room + i, camera_floats(lanes, part, column, i));
    return room;
}

static inline const float *ground_speeds(const struct lanes *lanes, float *out) {
    const float *ahead = camera_row(lanes, CHARACTER, VELOCITY + FORWARD, out);
    const float *across = camera_row(lanes, CHARACTER, VELOCITY + RIGHT, lanes->scratch->spare);
    FOR_VECTORS (i, lanes->count) {
        vf x = v_load(ahead + i), y = v_load(across + i);
        v_store(out + i, v_sqrt(x * x + y * y));
    }
    return out;
}

static inline const float *distances(const struct lanes *plays, float *out) {
    fill_row(out, plays->count, 0);
    for (size_t i = 0; table_has(plays->plays, ORIGIN) && i < plays->count; i++) {
        double square = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double apart = doubles(plays->plays, ORIGIN, ORIGIN_XYZ + 2 * axis)[plays->first + i] -
                           listener_at(plays->cameras, camera_of(plays, i), axis);
            square += apart * apart;
        }
        if (play_words(plays, ORIGIN, HAS_ORIGIN)[i])
            out[i] = (float)(sqrt(square) * plays->setting->space->cm);
    }
    return out;
}

/* Each lane's value of a signal at the end of the step. May use scratch->shape. */
static inline const float *signal_row(const struct lanes *lanes, uint32_t signal) {
    float *out = lanes->scratch->shape;
    if (signal >= SIGNAL_VALUE) return camera_row(lanes, VALUE + signal - SIGNAL_VALUE, 0, out);
    switch (signal) {
    case CHARACTER_GROUND_SPEED: return ground_speeds(lanes, out);
    case CHARACTER_AIR_TIME: return camera_row(lanes, CHARACTER, AIR_TIME, out);
    case CHARACTER_STILL_TIME: return camera_row(lanes, CHARACTER, STILL_TIME, out);

    case SIGNAL_EFFORT: return camera_row(lanes, CHARACTER, EFFORT, out);
    case SIGNAL_FOCUS: return camera_row(lanes, MOOD, FOCUS, out);
    case SIGNAL_TRAUMA: return camera_row(lanes, MOOD, TRAUMA, out);
    case SIGNAL_DISTANCE: return distances(lanes, out);
    case SIGNAL_AGE: return lanes->scratch->play.now;
    case SIGNAL_EVENT_STRENGTH: return play_floats(lanes, HEARD, 0);
    default:
        FOR_VECTORS (i, lanes->count) {
            v_store(out + i, signal < CHARACTER_SPEED ? camera_signal(lanes, signal, i)
                                                      : character_signal(lanes, signal, i));
        }
        return out;
    }
}

#endif
