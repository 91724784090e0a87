/* A carry hides a sudden change, such as a new mixer or the loss of a watched camera. It holds what
 * the change took from the pose, is added to the pose, and fades away on real time. */
#ifndef SHDI_KERNELS_CARRY_H
#define SHDI_KERNELS_CARRY_H

#include "kernels/easing.h"
#include "kernels/squeeze.h"

#define CARRY_SECONDS 0.25f

/* The fade starts at full speed, so that a change in every frame does not hold it back. */
INLINE vf carry_weight(vf left) { return left * left; }

/* A carry holds motion that some comfort let through, so it must not outlive that comfort, as it
 * could in a rollback. */
INLINE vu is_carried(const struct cameras *cameras, size_t v) {
    return u_equal(u_at(cameras->carry.comfort, v), u_at(cameras->comfort.stamp, v));
}

/* Returns whether any carry shows in this step. */
static inline bool advance_carries(const struct camera_lanes *tile) {
    const struct carry *carry = &tile->cameras->carry;
    float passed = tile->setting->tick.seconds[REAL_CLOCK] / CARRY_SECONDS;
    vu any = u_splat(0);
    FOR_VECTORS (v, tile->count) {
        vf was = v_at(carry->left, v);
        vu showing = v_positive(was);
        if (SHORTCUT(!v_any(showing | v_positive(v_at(carry->left_before, v))))) continue;
        v_put(carry->left_before, v, was);
        v_put(carry->left, v, v_flush_tiny(v_max(was - passed, v_splat(0))));
        for (size_t axis = 0; axis < AXES; axis++)
            v_put(carry->axes[axis], v, v_keep(showing, v_at(carry->axes[axis], v)));
        u_put(carry->comfort, v, showing & u_at(carry->comfort, v));
        any |= showing;
    }
    return v_any(any);
}

/* Adds one vector's carries to its finished poses, within a limit. */
INLINE void add_carry(const struct camera_lanes *tile, const struct pose *poses, size_t v,
                      const struct squeeze *limit) {
    const struct cameras *cameras = tile->cameras;
    const struct carry *carry = &cameras->carry;
    vf left = eased_at(carry->left_before, carry->left, NULL, v, tile->moment->fraction);
    vu showing = v_positive(left) & is_carried(cameras, v) &
                 u_lacks(u_at(cameras->identity.status, v), CAMERA_DISABLED);
    if (SHORTCUT(!v_any(showing))) return;
    vpose pose = pose_at(poses, v);
    vpose carried = {vec3_at(carry->axes + FORWARD, v), vec3_at(carry->axes + PITCH, v),
                     v_at(carry->axes[LENS], v)};
    vpose sum = pose_flush(
        squeeze_pose(pose_flush(pose_add(pose, pose_scale(carried, carry_weight(left)))), limit));
    pose_put(poses, v,
             (vpose){vec3_select(showing, sum.move, pose.move),
                     vec3_select(showing, sum.tilt, pose.tilt),
                     v_select(showing, sum.lens, pose.lens)});
}

static inline void add_carries(const struct camera_lanes *tile, const struct pose *poses) {
    struct squeeze limit = hard_limit(&tile->setting->mixer->ceiling);
    FOR_VECTORS (v, tile->count) add_carry(tile, poses, v, &limit);
}

#endif
