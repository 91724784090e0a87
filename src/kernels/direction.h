/* Turning a shake's forward to a direction in the world: its play's, or that of one firing. */
#ifndef SHDI_KERNELS_DIRECTION_H
#define SHDI_KERNELS_DIRECTION_H

#include "kernels/axes.h"
#include "kernels/voice.h"

/* An event's direction is packed into a word, and 0 is none. Its halves are the pitch and the yaw
 * in steps of 1/65,536 turn, each counted from half a turn back. */
#define DIRECTION_STEP (360.f / 65536)

/* `way` is along the world's forward, right and up. */
static inline vu pack_direction(vec3 way) {
    way = vec3_flush_tiny(way);
    vf length = vec3_length(way);
    way = vec3_flush_tiny(vec3_scale(way, 1.f / v_max(length, v_splat(TINY))));
    vu pitch = v_to_int(v_round(vec3_pitch(way) / DIRECTION_STEP) + 32768.f);
    vu yaw = v_to_int(v_round(vec3_yaw(way) / DIRECTION_STEP) + 32768.f);
    return v_positive(length) & (pitch << 16 | (yaw & 0xffffu));
}

/* The rotation from our axes to the world's. */
INLINE quat unpack_direction(vu packed) {
    quat q = quat_from_angles(v_from_int(packed >> 16) * DIRECTION_STEP - 180.f,
                              v_from_int(packed & 0xffffu) * DIRECTION_STEP - 180.f, v_splat(0));
    return (quat){vec3_flush_tiny(q.v), v_flush_tiny(q.w)};
}

INLINE vu is_directed(quat way) { return v_more(quat_dot(way, way), v_splat(0.5f)); }

/* One of a shake's vectors, once its forward points along `way`, as the camera sees it. */
INLINE vec3 turned(const struct space *space, quat camera, quat way, vec3 own) {
    return seen_from(space, camera, to_host_axes(&space->world, quat_rotate(way, own)));
}

/* The same for a firing. If its play has a direction, that will turn it again, so it is left in the
 * play's frame. */
static inline vec3 firing_turned(const struct space *space, quat camera, quat play, quat way,
                                 vec3 own) {
    return vec3_select(is_directed(play), quat_rotate(quat_inverse(play), quat_rotate(way, own)),
                       turned(space, camera, way, own));
}

/* Turns each lane of a bus of firings to its direction, if it has one. */
OUTLINE void turn_firings(const struct voice *voice, const uint32_t *links, struct bus bus) {
    const struct play_lanes *plays = voice->plays;
    const struct space *space = plays->tile->setting->space;
    float *const *of_plays = plays->plays->direction.rotation;
    if (!bus.channels) return;
    FOR_VECTORS (v, voice->count) {
        uint32_t packed[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            packed[lane] = plays->firings[links[v * LANES + lane]].direction;
        vu directed = ~u_equal(u_at(packed, 0), u_splat(0));
        quat way = unpack_direction(u_at(packed, 0));
        quat camera = view_rotation(plays->tile, voice->cameras, v);
        quat play = {vec3_zero(), v_splat(0)};
        if (of_plays[0]) {
            float *columns[4];
            for (size_t k = 0; k < 4; k++) columns[k] = of_plays[k] + plays->first;
            play = quat_pick(columns, voice->rows, v);
        }
        vpose pose = bus_at(bus, v);
        vec3 move = firing_turned(space, camera, play, way, pose.move);
        vec3 turn = firing_turned(space, camera, play, way, tilt_to_turn(pose.tilt));
        vpose *sum = (vpose *)bus.vectors + v;
        sum->move = vec3_select(directed, move, pose.move);
        sum->tilt = vec3_select(directed, turn_to_tilt(turn), pose.tilt);
    }
}

#endif
