/* Signals, in cm, degrees and seconds: a function for each row of the table in defs/signals.h. */
#ifndef SHDI_KERNELS_SIGNALS_H
#define SHDI_KERNELS_SIGNALS_H

#include "kernels/axes.h"
#include "kernels/voice.h"

/* A signal's function returns a row with a cell for each camera: a column, or else `out`, filled.
 * These two define one, from a column or from an expression in the vector `v`. */
#define STORED_SIGNAL(name, column)                                                                \
    static inline const float *name(const struct camera_lanes *tile, float *out) {                 \
        (void)out;                                                                                 \
        return tile->cameras->column;                                                              \
    }
#define SIGNAL(name, expression)                                                                   \
    static inline const float *name(const struct camera_lanes *tile, float *out) {                 \
        const struct cameras *cameras = tile->cameras;                                             \
        (void)cameras;                                                                             \
        FOR_VECTORS (v, tile->count) v_put(out, v, expression);                                    \
        return out;                                                                                \
    }

/* A world vector in columns, as the camera sees it. */
static inline vec3 as_seen(const struct camera_lanes *tile, float *const columns[3], size_t v) {
    return seen_from(tile->setting->space, quat_at(tile->cameras->shots[CURRENT].rotation, v),
                     vec3_at(columns, v));
}

/* Where the camera looks, along the world's forward, right and up. */
INLINE vec3 line_of_sight(const struct camera_lanes *tile, size_t v) {
    const struct space *space = tile->setting->space;
    vec3 ahead = to_host_axes(&space->camera, (vec3){v_splat(1), v_splat(0), v_splat(0)});
    return to_own_axes(&space->world,
                       quat_rotate(quat_at(tile->cameras->shots[CURRENT].rotation, v), ahead));
}

/* How fast its pitch, yaw and roll change. */
static inline vec3 tilt_rate(const struct camera_lanes *tile, size_t v) {
    const struct shot *shots = tile->cameras->shots;
    vec3 turn = turn_between(tile->setting->space, quat_at(shots[PREVIOUS].rotation, v),
                             quat_at(shots[CURRENT].rotation, v));
    return vec3_scale(turn_to_tilt(turn), v_splat(per_second(tile->setting)));
}

SIGNAL(camera_speed, vec3_length(vec3_at(cameras->motion.velocity, v)))
SIGNAL(camera_forward_speed, as_seen(tile, cameras->motion.velocity, v).x)
SIGNAL(camera_right_speed, as_seen(tile, cameras->motion.velocity, v).y)
SIGNAL(camera_up_speed, as_seen(tile, cameras->motion.velocity, v).z)
SIGNAL(camera_acceleration, vec3_length(vec3_at(cameras->motion.acceleration, v)))
SIGNAL(camera_forward_acceleration, as_seen(tile, cameras->motion.acceleration, v).x)
SIGNAL(camera_right_acceleration, as_seen(tile, cameras->motion.acceleration, v).y)
SIGNAL(camera_up_acceleration, as_seen(tile, cameras->motion.acceleration, v).z)
SIGNAL(camera_turn_rate, vec3_length(tilt_rate(tile, v)))
SIGNAL(camera_yaw_rate, tilt_rate(tile, v).y)
SIGNAL(camera_pitch_rate, tilt_rate(tile, v).x)
SIGNAL(camera_roll_rate, tilt_rate(tile, v).z)
SIGNAL(camera_pitch, vec3_pitch(line_of_sight(tile, v)))
STORED_SIGNAL(camera_fov, shots[CURRENT].fov)
SIGNAL(camera_zoom_rate,
       (v_at(cameras->shots[CURRENT].fov, v) - v_at(cameras->shots[PREVIOUS].fov, v)) *
           per_second(tile->setting))
SIGNAL(camera_subject_distance, vec3_length(vec3_at(cameras->subjects[CURRENT].offset, v)))

INLINE vu character_is(const struct cameras *cameras, uint32_t flag, size_t v) {
    return u_has(u_at(cameras->character.flags, v), flag);
}

INLINE vf flag_signal(const struct cameras *cameras, uint32_t flag, size_t v) {
    return v_keep(character_is(cameras, flag, v), v_splat(1));
}

INLINE vf ground_speed(vec3 velocity) {
    return v_sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
}

static inline float *signal_room(const struct camera_lanes *tile, uint32_t signal) {
    return tile->signals->rows + (size_t)signal * padded(tile->count);
}

/* A character faces its heading if it has one, and else where its camera looks. */
static inline void find_headings(const struct camera_lanes *tile) {
    if (SHORTCUT(tile->signals->known >> HEADING_COSINE & 1)) return;
    tile->signals->known |= (uint64_t)1 << HEADING_COSINE;
    FOR_VECTORS (v, tile->count) {
        vu given = character_is(tile->cameras, SHD_CHARACTER_HAS_HEADING, v);
        vf turns = v_select(given, v_at(tile->cameras->heading.angle, v),
                            vec3_yaw(line_of_sight(tile, v))) *
                   (1 / 360.f);
        v_put(signal_room(tile, HEADING_COSINE), v, v_cos_turns(turns));
        v_put(signal_room(tile, HEADING_SINE), v, v_sin_turns(turns));
    }
}

/* The part of a level vector that lies ahead of the character in x, and to its right in y. */
INLINE vec3 along_heading(const struct camera_lanes *tile, float *const columns[3], size_t v) {
    if (v == 0) find_headings(tile);
    vf c = v_at(signal_room(tile, HEADING_COSINE), v);
    vf s = v_at(signal_room(tile, HEADING_SINE), v);
    vec3 a = vec3_at(columns, v);
    return (vec3){a.x * c + a.y * s, a.y * c - a.x * s, a.z};
}

/* How fast the character turns to the right: by its heading, or else with its camera. */
INLINE vf heading_rate(const struct camera_lanes *tile, size_t v) {
    const struct cameras *cameras = tile->cameras;
    const struct space *space = tile->setting->space;
    vec3 up = to_host_axes(&space->world, (vec3){v_splat(0), v_splat(0), v_splat(1)});
    vf of_camera = vec3_dot(tilt_to_turn(tilt_rate(tile, v)),
                            seen_from(space, quat_at(cameras->shots[CURRENT].rotation, v), up));
    return v_select(character_is(cameras, SHD_CHARACTER_HAS_HEADING, v),
                    v_at(cameras->heading.rate, v),
                    v_keep(character_is(cameras, IS_PRESENT, v), of_camera));
}

SIGNAL(character_speed, vec3_length(vec3_at(cameras->character.velocity, v)))
SIGNAL(character_ground_speed, ground_speed(vec3_at(cameras->character.velocity, v)))
SIGNAL(character_forward_speed, along_heading(tile, cameras->character.velocity, v).x)
SIGNAL(character_right_speed, along_heading(tile, cameras->character.velocity, v).y)
SIGNAL(character_rising_speed, v_max(v_at(cameras->character.velocity[UP], v), v_splat(0)))
SIGNAL(character_falling_speed, v_max(-v_at(cameras->character.velocity[UP], v), v_splat(0)))
SIGNAL(character_acceleration, vec3_length(vec3_at(cameras->character.acceleration, v)))
SIGNAL(character_forward_acceleration, along_heading(tile, cameras->character.acceleration, v).x)
SIGNAL(character_right_acceleration, along_heading(tile, cameras->character.acceleration, v).y)
SIGNAL(character_turn_rate, heading_rate(tile, v))
STORED_SIGNAL(character_air_time, character.air_time)
STORED_SIGNAL(character_still_time, character.still_time)
SIGNAL(character_step_rate,
       v_keep(character_is(cameras, IS_WALKING, v), v_at(cameras->stride.rate, v)))
/* This is 1 while the stride sways right, and -1 while it sways left. */
SIGNAL(character_foot, v_keep(character_is(cameras, IS_PRESENT, v),
                              1.f - 2.f * v_from_int(u_at(cameras->stride.steps, v) & 1u)))
SIGNAL(character_grounded, flag_signal(cameras, SHD_CHARACTER_GROUNDED, v))
SIGNAL(character_crouching, flag_signal(cameras, SHD_CHARACTER_CROUCHING, v))
SIGNAL(character_sprinting, flag_signal(cameras, SHD_CHARACTER_SPRINTING, v))
SIGNAL(character_aiming, flag_signal(cameras, SHD_CHARACTER_AIMING, v))
SIGNAL(character_swimming, flag_signal(cameras, SHD_CHARACTER_SWIMMING, v))
STORED_SIGNAL(camera_effort, character.effort)
STORED_SIGNAL(camera_focus, mood.focus)
STORED_SIGNAL(camera_trauma, mood.trauma)

#define SIGNAL_FUNCTION(constant, name, function) [constant] = function,

/* Each camera's value of a signal at the end of the step. */
static inline const float *signal_of_cameras(const struct camera_lanes *tile, uint32_t signal) {
    static const float *(*const functions[])(const struct camera_lanes *,
                                             float *) = {SIGNALS_OF_CAMERAS(SIGNAL_FUNCTION)};
    if (signal >= SIGNAL_VALUE) return tile->cameras->values[signal - SIGNAL_VALUE].number;
    float *room = signal_room(tile, signal);
    if (SHORTCUT(tile->signals->known >> signal & 1)) return room;
    const float *row = functions[signal](tile, room);
    if (row == room) tile->signals->known |= (uint64_t)1 << signal;
    return row;
}

static inline const float *play_distance(const struct play_lanes *plays, const struct age *age,
                                         float *out) {
    const struct origin *origin = &plays->plays->origin;
    (void)age;
    FOR_VECTORS (v, plays->count) v_put(out, v, v_splat(0));
    for (size_t i = 0, row = plays->first; origin->is_given && i < plays->count; i++, row++) {
        double square = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double apart = origin->position[axis][row] -
                           position_of(plays->tile->cameras, plays->plays->play.lane[row], axis);
            square += apart * apart;
        }
        if (origin->is_given[row]) out[i] = (float)(sqrt(square) * plays->tile->setting->space->cm);
    }
    return out;
}

static inline const float *play_age(const struct play_lanes *plays, const struct age *age,
                                    float *out) {
    FOR_VECTORS (v, plays->count) v_put(out, v, age[v].now);
    return out;
}

static inline const float *play_event_strength(const struct play_lanes *plays,
                                               const struct age *age, float *out) {
    (void)age;
    (void)out;
    return plays->plays->last_event.strength + plays->first;
}

/* Each play's value of a signal at the end of the step. */
static inline const float *signal_of_plays(const struct play_lanes *plays, const struct age *age,
                                           uint32_t signal, struct scratch *scratch) {
    static const float *(*const functions[])(const struct play_lanes *, const struct age *,
                                             float *) = {SIGNALS_OF_PLAYS(SIGNAL_FUNCTION)};
    float *out = (float *)TAKE(scratch, vf, plays->count);
    if (belongs_to_play(signal)) return functions[signal](plays, age, out);
    const float *row = signal_of_cameras(plays->tile, signal);
    if (!plays->cameras) return row;
    FOR_VECTORS (v, plays->count) v_put(out, v, v_pick(row, plays->cameras, v));
    return out;
}

#endif
