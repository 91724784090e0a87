/* Keep framed: the subject holds its place on screen while the world behind it shakes. */
#ifndef SHDI_KERNELS_FRAMING_H
#define SHDI_KERNELS_FRAMING_H

#include "kernels/axes.h"
#include "kernels/easing.h"
#include "kernels/squeeze.h"

/* A subject along the camera's axes, and how much it counts. */
struct framing {
    vec3 subject;
    vf weight;
};

/* Finds that for the cameras that `index` lists, or for all in order. False if none counts. */
static inline bool find_subject(const struct camera_lanes *tile, const uint32_t *index, size_t v,
                                struct framing *framing) {
    float *const *before = tile->cameras->subjects[PREVIOUS].offset;
    float *const *after = tile->cameras->subjects[CURRENT].offset;
    float fraction = tile->moment->fraction;
    vec3 offset = {eased_at(before[0], after[0], index, v, fraction),
                   eased_at(before[1], after[1], index, v, fraction),
                   eased_at(before[2], after[2], index, v, fraction)};
    vf distance = vec3_length(offset);
    vf weight = v_smoothstep((distance - 50.f) * 0.01f);
    if (SHORTCUT(!v_any(v_positive(weight)))) return false;
    framing->subject = seen_from(tile->setting->space, rotation_now(tile, index, v), offset);
    /* It lets go over the last few degrees before the subject passes behind. */
    framing->weight =
        weight * v_smoothstep(10.f * framing->subject.x / v_max(distance, v_splat(1)));
    return true;
}

/* Adds a turn that cancels the group's movement, and an orbit that cancels its turn. */
static inline void keep_framed(vpose *pose, const struct framing *framing, float keep,
                               const struct squeeze *squeeze) {
    vec3 subject = framing->subject;
    vf k = keep * framing->weight;
    vf square = v_max(vec3_dot(subject, subject), v_splat(1));
    vec3 turn = vec3_scale(vec3_cross(vec3_bounded(pose->move), subject), k * DEGREES / square);
    vec3 look = tilt_to_turn((vec3){pose->tilt.x, pose->tilt.y, v_splat(0)});
    vec3 orbit = vec3_scale(vec3_cross(subject, look), k * (1 / DEGREES));
    if (!SHORTCUT(!v_any(nears_knee(orbit, squeeze)))) orbit = squeeze_move(orbit, squeeze);
    pose->move = vec3_add(pose->move, orbit);
    pose->tilt = vec3_add(pose->tilt, turn_to_tilt(turn));
}

#endif
