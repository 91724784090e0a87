/* Signals, in cm, degrees and seconds: a function for each row of the table in defs/signals.h. */
#ifndef SHDI_KERNELS_SIGNALS_H
#define SHDI_KERNELS_SIGNALS_H

#include "kernels/ground.h"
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

/* Nothing turns or zooms while no time passes. */
INLINE vf unless_paused(const struct camera_lanes *tile, vf rate) {
    return v_keep(u_mask_if(tile->setting->tick.seconds[WORLD_CLOCK] > 0), rate);
}

/* How fast its pitch, yaw and roll change. */
static inline vec3 tilt_rate(const struct camera_lanes *tile, size_t v) {
    const struct space *space = tile->setting->space;
    vec3 turn = to_own_axes(&space->camera, vec3_at(tile->cameras->motion.turn_rate, v));
    return vec3_scale(turn_to_tilt(turn), unless_paused(tile, v_splat(space->handed)));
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
SIGNAL(camera_pitch, vec3_pitch(line_of_sight(tile->setting->space,
                                              quat_at(cameras->shots[CURRENT].rotation, v))))
STORED_SIGNAL(camera_fov, shots[CURRENT].fov)
SIGNAL(camera_zoom_rate, unless_paused(tile, v_at(cameras->motion.zoom_rate, v)))
SIGNAL(camera_subject_distance, vec3_length(vec3_at(cameras->subjects[CURRENT].offset, v)))

INLINE vu character_is(const struct cameras *cameras, uint32_t flag, size_t v) {
    return u_has(u_at(cameras->character.flags, v), flag);
}

INLINE vf flag_signal(const struct cameras *cameras, uint32_t flag, size_t v) {
    return v_keep(character_is(cameras, flag, v), v_splat(1));
}

/* On the ground, or skipping over it. */
INLINE vu has_footing(vu flags) { return ~u_lacks(flags, SHD_CHARACTER_GROUNDED | IS_SKIPPING); }

INLINE vf ground_speed(vec3 velocity) {
    return v_sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
}

static inline float *signal_room(const struct camera_lanes *tile, uint32_t signal) {
    return tile->signals->rows + (size_t)signal * padded(tile->count);
}

/* The level unit vector that a camera faces. From 80 degrees up or down, its line of sight says
 * less and less of that, and the edge of its picture takes over. */
INLINE vec3 heading_of_camera(const struct space *space, const struct cameras *cameras, size_t v) {
    quat rotation = quat_at(cameras->shots[CURRENT].rotation, v);
    bool tipped = has_part(cameras, PART_GROUND);
    vec3 sight = line_of_sight(space, rotation);
    if (tipped) sight = untipped(&cameras->ground, v, sight);
    vu steep = v_more(v_abs(sight.z), v_splat(0.985f));
    if (!SHORTCUT(!v_any(steep))) {
        vf share = v_signed(v_smoothstep((v_abs(sight.z) - 0.985f) * (1 / 0.012f)), sight.z);
        vec3 top = in_world(space, rotation, (vec3){v_splat(0), v_splat(0), v_splat(1)});
        if (tipped) top = untipped(&cameras->ground, v, top);
        sight = vec3_select(steep, vec3_sub(sight, vec3_scale(top, share)), sight);
    }
    sight = (vec3){v_flush_tiny(sight.x), v_flush_tiny(sight.y), v_splat(0)};
    return vec3_scale(sight, 1.f / v_max(ground_speed(sight), v_splat(TINY)));
}

/* A character faces its heading if it has one, and else where its camera looks. */
static inline void find_headings(const struct camera_lanes *tile) {
    if (SHORTCUT(tile->signals->known >> HEADING_COSINE & 1)) return;
    tile->signals->known |= (uint64_t)1 << HEADING_COSINE;
    FOR_VECTORS (v, tile->count) {
        vu given = character_is(tile->cameras, SHD_CHARACTER_HAS_HEADING, v);
        vec3 heading = heading_of_camera(tile->setting->space, tile->cameras, v);
        if (!SHORTCUT(!v_any(given))) {
            vf turns = v_at(tile->cameras->heading.angle, v) * (1 / 360.f);
            heading = vec3_select(given, (vec3){v_cos_turns(turns), v_sin_turns(turns), v_splat(0)},
                                  heading);
        }
        v_put(signal_room(tile, HEADING_COSINE), v, heading.x);
        v_put(signal_room(tile, HEADING_SINE), v, heading.y);
    }
}

/* The part of a vector along the ground that lies ahead of the character in x, and to its right in
 * y. */
INLINE vec3 along_heading(const struct camera_lanes *tile, vec3 a, size_t v) {
    if (v == 0) find_headings(tile);
    vf c = v_at(signal_room(tile, HEADING_COSINE), v);
    vf s = v_at(signal_room(tile, HEADING_SINE), v);
    return (vec3){a.x * c + a.y * s, a.y * c - a.x * s, a.z};
}

/* How fast the character turns to the right: by its heading, or else with its camera. */
INLINE vf heading_rate(const struct camera_lanes *tile, size_t v) {
    const struct cameras *cameras = tile->cameras;
    const struct space *space = tile->setting->space;
    vec3 up = to_host_axes(&space->world, ground_up(cameras, v));
    vf of_camera = vec3_dot(tilt_to_turn(tilt_rate(tile, v)),
                            seen_from(space, quat_at(cameras->shots[CURRENT].rotation, v), up));
    return v_select(character_is(cameras, SHD_CHARACTER_HAS_HEADING, v),
                    v_at(cameras->heading.rate, v),
                    v_keep(character_is(cameras, IS_PRESENT, v), of_camera));
}

/* A character feels its ground's acceleration as well as its own. */
INLINE vec3 felt_acceleration(const struct cameras *cameras, size_t v) {
    return along_ground(cameras, v, vec3_at(cameras->character.acceleration, v));
}

SIGNAL(character_speed, vec3_length(own_velocity(cameras, v)))
SIGNAL(character_ground_speed, ground_speed(own_velocity(cameras, v)))
SIGNAL(character_forward_speed, along_heading(tile, own_velocity(cameras, v), v).x)
SIGNAL(character_right_speed, along_heading(tile, own_velocity(cameras, v), v).y)
SIGNAL(character_rising_speed, v_max(own_velocity(cameras, v).z, v_splat(0)))
SIGNAL(character_falling_speed, v_max(-own_velocity(cameras, v).z, v_splat(0)))
SIGNAL(character_acceleration, vec3_length(vec3_at(cameras->character.acceleration, v)))
SIGNAL(character_forward_acceleration, along_heading(tile, felt_acceleration(cameras, v), v).x)
SIGNAL(character_right_acceleration, along_heading(tile, felt_acceleration(cameras, v), v).y)
SIGNAL(character_turn_rate, heading_rate(tile, v))
SIGNAL(character_air_time,
       v_keep(~character_is(cameras, IS_SKIPPING, v), v_at(cameras->character.air_time, v)))
STORED_SIGNAL(character_still_time, character.still_time)
SIGNAL(character_step_rate,
       v_keep(character_is(cameras, IS_WALKING, v), v_at(cameras->stride.rate, v)))
/* This is 1 while the stride sways right, and -1 while it sways left. */
SIGNAL(character_foot, v_keep(character_is(cameras, IS_PRESENT, v),
                              1.f - 2.f * v_from_int(u_at(cameras->stride.steps, v) & 1u)))
SIGNAL(character_grounded, v_keep(has_footing(u_at(cameras->character.flags, v)), v_splat(1)))
SIGNAL(character_crouching, flag_signal(cameras, SHD_CHARACTER_CROUCHING, v))
SIGNAL(character_sprinting, flag_signal(cameras, SHD_CHARACTER_SPRINTING | IS_MOVING, v))
SIGNAL(character_aiming, flag_signal(cameras, SHD_CHARACTER_AIMING, v))
SIGNAL(character_swimming, flag_signal(cameras, SHD_CHARACTER_SWIMMING, v))
STORED_SIGNAL(camera_effort, character.effort)
STORED_SIGNAL(camera_focus, mood.focus)
STORED_SIGNAL(camera_trauma, mood.trauma)

#define SIGNAL_FUNCTION(constant, name, function) [constant] = (function),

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
