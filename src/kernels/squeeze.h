/* The soft knee: nothing changes up to the knee, and nothing ever reaches the limit. */
#ifndef SHDI_KERNELS_SQUEEZE_H
#define SHDI_KERNELS_SQUEEZE_H

#include "kernels/bus.h"

/* k + (L - k) u / sqrt(1 + u u) with u = (x - k) / (L - k), arranged so that k = L clamps. */
INLINE vf soft_knee(vf size, float knee, float limit) {
    float room = limit - knee;
    vf over = v_min(size, v_splat(2 * HUGE_NUMBER)) - knee;
    vf bent = knee + over * room / v_max(v_sqrt(over * over + room * room), v_splat(TINY));
    return v_min(bent, v_splat(limit));
}

/* Movement is squeezed by its length, and keeps its direction. This is the factor on one whose axes
 * are bounded. */
INLINE vf squeeze_gain(vec3 move, const struct squeeze *squeeze) {
    vf length = vec3_length(move);
    vu over = v_more(length, v_splat(squeeze->knee[0]));
    vf gain = soft_knee(length, squeeze->knee[0], squeeze->limit[0]) / v_max(length, v_splat(TINY));
    vf under = v_splat(squeeze->limit[0] > 0 ? 1.f : 0.f); /* A length can underflow to 0. */
    return v_select(over, gain, under);
}

INLINE vec3 squeeze_move(vec3 move, const struct squeeze *squeeze) {
    move = vec3_bounded(move);
    return vec3_scale(move, squeeze_gain(move, squeeze));
}

INLINE vf squeeze_axis(vf x, float knee, float limit) {
    vu over = v_more(v_abs(x), v_splat(knee));
    if (SHORTCUT(!v_any(over))) return x;
    return v_select(over, v_signed(soft_knee(v_abs(x), knee, limit), x), x);
}

/* Where a squeeze may begin to act on each channel. The first is a square. */
struct knees {
    vf move, tilt, lens;
};

INLINE struct knees knees_of(const struct squeeze *squeeze) {
    return (struct knees){v_splat(squeeze->knee[0] * squeeze->knee[0] * 0.999f),
                          v_splat(squeeze->knee[1]), v_splat(squeeze->knee[2])};
}

INLINE vu nears_knee(vec3 move, const struct squeeze *squeeze) {
    return v_at_least(vec3_dot(move, move), knees_of(squeeze).move);
}

OUTLINE void squeeze_loud_pose(vpose *pose, const struct squeeze *squeeze) {
    if (!SHORTCUT(!v_any(nears_knee(pose->move, squeeze))))
        pose->move = squeeze_move(pose->move, squeeze);
    pose->tilt.x = squeeze_axis(pose->tilt.x, squeeze->knee[1], squeeze->limit[1]);
    pose->tilt.y = squeeze_axis(pose->tilt.y, squeeze->knee[1], squeeze->limit[1]);
    pose->tilt.z = squeeze_axis(pose->tilt.z, squeeze->knee[1], squeeze->limit[1]);
    pose->lens = squeeze_axis(pose->lens, squeeze->knee[2], squeeze->limit[2]);
}

/* Most vectors are wholly under the knee, which one look shows. */
INLINE vu is_loud(const vpose *pose, uint32_t channels, const struct knees *knees) {
    vu loud = u_splat(0);
    if (channels & MOVE_CHANNEL) loud |= v_at_least(vec3_dot(pose->move, pose->move), knees->move);
    if (channels & TILT_CHANNEL)
        loud |= v_more(v_larger_size(v_larger_size(v_abs(pose->tilt.x), v_abs(pose->tilt.y)),
                                     v_abs(pose->tilt.z)),
                       knees->tilt);
    if (channels & LENS_CHANNEL) loud |= v_more(v_abs(pose->lens), knees->lens);
    return loud;
}

INLINE vpose squeeze_pose(vpose pose, const struct squeeze *squeeze) {
    struct knees knees = knees_of(squeeze);
    if (SHORTCUT(!v_any(is_loud(&pose, ALL_CHANNELS, &knees)))) return pose;
    vpose squeezed = pose;
    squeeze_loud_pose(&squeezed, squeeze);
    return squeezed;
}

OUTLINE void squeeze_into(vpose *room, struct bus bus, size_t v, const struct squeeze *squeeze) {
    *room = bus_at(bus, v);
    squeeze_loud_pose(room, squeeze);
}

/* One vector of a bus, squeezed: where it lies if that changes nothing, and else in `room`. */
INLINE const vpose *squeezed_at(struct bus bus, size_t v, const struct squeeze *squeeze,
                                const struct knees *knees, vpose *room) {
    const vpose *pose = (const vpose *)bus.vectors + v;
    if (SHORTCUT(!v_any(is_loud(pose, bus.channels, knees)))) return pose;
    squeeze_into(room, bus, v, squeeze);
    return room;
}

#endif
