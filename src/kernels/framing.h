/* Keep framed: the subject holds its place on screen while the world behind it shakes. */
#ifndef SHDI_KERNELS_FRAMING_H
#define SHDI_KERNELS_FRAMING_H

#include "kernels/axes.h"
#include "kernels/easing.h"
#include "kernels/lens.h"
#include "kernels/squeeze.h"

/* A subject along the camera's axes, and how much it counts. */
struct framing {
    vec3 subject;
    vf weight, pin; /* The second is for the exact solution, which works closer in. */
    vf fov, roll_shown;
};

/* Finds that for the cameras that `index` lists, or for all in order. False if none counts. */
static inline bool find_subject(const struct camera_lanes *tile, const uint32_t *index, size_t v,
                                const float *levelling, struct framing *framing) {
    float *const *before = tile->cameras->subjects[PREVIOUS].offset;
    float *const *after = tile->cameras->subjects[CURRENT].offset;
    float fraction = tile->moment->fraction;
    vec3 offset = {eased_at(before[0], after[0], index, v, fraction),
                   eased_at(before[1], after[1], index, v, fraction),
                   eased_at(before[2], after[2], index, v, fraction)};
    vf distance = vec3_length(offset);
    if (SHORTCUT(!v_any(v_more(distance, v_splat(15))))) return false;
    framing->subject = seen_from(tile->setting->space, view_rotation(tile, index, v), offset);
    /* It lets go over the last few degrees before the subject passes behind. */
    vf ahead = v_smoothstep(10.f * framing->subject.x / v_max(distance, v_splat(1)));
    framing->weight = v_smoothstep((distance - 50.f) * 0.01f) * ahead;
    framing->pin = v_smoothstep((distance - 15.f) * (1 / 15.f)) * ahead;
    framing->fov = eased_at(tile->cameras->shots[PREVIOUS].fov, tile->cameras->shots[CURRENT].fov,
                            index, v, fraction);
    framing->roll_shown = levelling ? 1.f - v_at(levelling, v) : v_splat(1);
    return true;
}

INLINE vec3 direction_of(vec3 a) {
    a = vec3_flush_tiny(vec3_bounded(a));
    return vec3_flush_tiny(vec3_scale(a, 1.f / v_max(vec3_length(a), v_splat(TINY))));
}

/* The tangent of half a field of view. */
INLINE vf half_width(vf fov) {
    vf turns = v_clamp(fov, 0.001f, 179) * (1 / 720.f);
    return v_sin_turns(turns) / v_cos_turns(turns);
}

/* Takes a share of the way to the pitch and yaw that put the subject exactly where it was on
 * screen, once the camera has moved, rolled and zoomed. */
static inline void pin_subject(vpose *pose, const struct framing *framing, vf share) {
    vpose shown = pose_flush(*pose);
    vec3 subject = framing->subject;
    vf widening = half_width(field_of_view(framing->fov, shown.lens)) / half_width(framing->fov);
    vec3 target = direction_of(vec3_sub(subject, shown.move));
    vec3 place = direction_of((vec3){subject.x, subject.y * widening, subject.z * widening});
    quat roll =
        quat_from_angles(v_splat(0), v_splat(0), v_flush_tiny(shown.tilt.z * framing->roll_shown));
    place = vec3_flush_tiny(quat_rotate(roll, place));

    /* Pitch brings the place to the target's height, and yaw then brings it round. */
    vf ahead =
        v_sqrt(v_max(place.x * place.x + place.z * place.z - target.z * target.z, v_splat(0)));
    vf pitch = (v_atan2(target.z, ahead) - v_atan2(place.z, place.x)) * DEGREES;
    vf yaw = (v_atan2(target.y, target.x) - v_atan2(place.y, ahead)) * DEGREES;

    /* Its rounding errors must not disturb a camera at rest. */
    vf size = vec3_length(vec3_bounded(shown.move)) + v_abs(shown.tilt.x) + v_abs(shown.tilt.y) +
              v_abs(shown.tilt.z) + v_abs(shown.lens);
    vu pinned = v_positive(share) & v_positive(size);
    pose->tilt.x = v_select(pinned, v_lerp(pose->tilt.x, pitch, share), pose->tilt.x);
    pose->tilt.y = v_select(pinned, v_lerp(pose->tilt.y, yaw, share), pose->tilt.y);
}

/* Adds a turn that cancels the group's movement, and an orbit that cancels its turn. Where the
 * orbit is squeezed, the turn gives way. That is right for small angles, and from a `keep` of 0.75
 * to 1 the exact solution takes over. */
static inline void keep_framed(vpose *pose, const struct framing *framing, float keep,
                               const struct squeeze *squeeze) {
    vec3 subject = framing->subject;
    vf k = keep * framing->weight;
    vf square = v_max(vec3_dot(subject, subject), v_splat(1));
    vec3 turn = vec3_scale(vec3_cross(vec3_bounded(pose->move), subject), k * DEGREES / square);
    vec3 look = tilt_to_turn((vec3){pose->tilt.x, pose->tilt.y, v_splat(0)});
    vec3 orbit = vec3_scale(vec3_cross(subject, look), k * (1 / DEGREES));
    if (!SHORTCUT(!v_any(nears_knee(orbit, squeeze)))) {
        orbit = vec3_bounded(orbit);
        vf allowed = squeeze_gain(orbit, squeeze);
        orbit = vec3_scale(orbit, allowed);
        turn = vec3_sub(turn, vec3_scale(look, k * (1.f - allowed)));
    }
    pose->move = vec3_add(pose->move, orbit);
    pose->tilt = vec3_add(pose->tilt, turn_to_tilt(turn));
    if (keep > 0.75f) pin_subject(pose, framing, (4 * keep - 3) * framing->pin);
}

#endif
