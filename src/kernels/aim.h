/* Turns each head straight toward its target, as far as this step allows. */
#ifndef SHDI_KERNELS_AIM_H
#define SHDI_KERNELS_AIM_H

#include "kernels/axes.h"

static inline void turn_heads(const struct camera_lanes *tile, const struct aim_goals *goals) {
    const struct aim *aim = &tile->cameras->aim;
    FOR_VECTORS (v, tile->count) {
        quat body = quat_at(tile->cameras->shots[CURRENT].rotation, v);
        vec3 toward =
            vec3_flush_tiny(seen_from(tile->setting->space, body, vec3_at(goals->toward, v)));
        vf direction[2] = {vec3_yaw(toward), vec3_pitch(toward)};
        vf now[2], goal[2];
        for (size_t k = 0; k < 2; k++) {
            vf limit = v_at(aim->limit[k], v);
            vf within = v_min(v_max(direction[k], -limit), limit);
            goal[k] = v_keep(u_at(goals->has_target, v), within - v_at(aim->memory[k], v));
            now[k] = v_at(aim->after[k], v);
        }
        vf yaw = goal[0] - now[0];
        vf pitch = goal[1] - now[1];
        vf left = v_sqrt(yaw * yaw + pitch * pitch);
        vf travel = v_at(goals->travel, v);
        vf share = v_min(travel / v_max(left, v_splat(TINY)), v_splat(1));
        vu arrives = v_at_least(travel, left) & v_positive(travel);
        for (size_t k = 0; k < 2; k++) {
            v_put(aim->before[k], v, now[k]);
            v_put(aim->after[k], v,
                  v_flush_tiny(v_select(arrives, goal[k], v_lerp(now[k], goal[k], share))));
        }
    }
}

#endif
