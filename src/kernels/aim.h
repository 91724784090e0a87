/* Turns each head straight toward its target, as far as this step allows. The caller leaves the way
 * to the target and the degrees to spend in scratch->sum. */
#ifndef SHDI_KERNEL_AIM_H
#define SHDI_KERNEL_AIM_H

#include "kernels/lanes.h"

static inline void turn_heads(const struct lanes *cameras) {
    scratch_row *given = cameras->scratch->sum;
    float *aim = floats(cameras->cameras, AIM, 0);
    size_t column = cameras->cameras->capacity;
    FOR_VECTORS (i, cameras->count) {
        quat body = shot_rotation(cameras, SHOT_AFTER, i);
        vec3 toward =
            seen_from(cameras->setting->space, body, vec3_load(given[AIM_TOWARD] + i, ROW));
        toward = vec3_flush_tiny(toward);
        vu at_target = v_more(v_load(given[AIM_AT_TARGET] + i), v_all(0));
        vf direction[2] = {vec3_yaw(toward), vec3_pitch(toward)}, now[2], goal[2];
        for (size_t k = 0; k < 2; k++) {
            vf limit = v_load(aim + (AIM_LIMITS + k) * column + i);
            vf within = v_min(v_max(direction[k], -limit), limit);
            goal[k] = v_keep(at_target, within - v_load(aim + (AIM_MEMORY + k) * column + i));
            now[k] = v_load(aim + (AIM_AFTER + k) * column + i);
        }
        vf yaw = goal[0] - now[0], pitch = goal[1] - now[1],
           left = v_sqrt(yaw * yaw + pitch * pitch);
        vf travel = v_load(given[AIM_TRAVEL] + i), share = travel / v_max(left, v_all(TINY));
        vu arrives = v_at_least(travel, left) & v_more(travel, v_all(0));
        for (size_t k = 0; k < 2; k++) {
            v_store(aim + (AIM_BEFORE + k) * column + i, now[k]);
            v_store(aim + (AIM_AFTER + k) * column + i,
                    v_flush_tiny(v_select(arrives, goal[k],
                                          v_lerp(now[k], goal[k], v_min(share, v_all(1))))));
        }
    }
}

#endif
