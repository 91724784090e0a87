/* Composing shot, aim and pose. */
#ifndef SHDI_KERNEL_APPLY_H
#define SHDI_KERNEL_APPLY_H

#include "kernels/comfort.h"

static inline quat aimed(const struct lanes *cameras, quat shot, size_t i) {
    const struct space *space = cameras->setting->space;
    float fraction = cameras->moment->fraction;
    vf angles[2];
    for (size_t k = 0; k < 2; k++)
        angles[k] = between(camera_floats(cameras, AIM, AIM_BEFORE + k, i),
                            camera_floats(cameras, AIM, AIM_AFTER + k, i), fraction);
    quat aim = quat_from_angles(angles[1], angles[0], v_all(0));
    return quat_multiply(shot, host_rotation(space, &space->camera, aim));
}

/* With a level horizon, yaw is about the world's up; this takes that share of it. */
static inline quat levelled(const struct lanes *cameras, quat shot, vf *yaw, size_t i) {
    const struct space *space = cameras->setting->space;
    vf share = *yaw * levelling(cameras, i), half = share * (1 / 720.f);
    quat turn = {{v_all(0), v_all(0), v_sin_turns(half)}, v_cos_turns(half)};
    *yaw -= share;
    return quat_multiply(host_rotation(space, &space->world, turn), shot);
}

static inline void apply_poses(const struct lanes *cameras, uint32_t pose_part, uint32_t shot) {
    const struct space *space = cameras->setting->space;
    const float *pose = pose_part == NO_POSE ? NULL : floats(cameras->cameras, pose_part, 0);
    size_t column = cameras->cameras->capacity;
    scratch_row *out = cameras->scratch->sum, *rotations = cameras->scratch->turned;
    bool aims = pose && table_has(cameras->cameras, AIM) && !space->flat;
    bool levels = table_has(cameras->cameras, COMFORT) && !space->flat;
    struct claim poses_ahead = claim_ahead(cameras->scratch, cameras->count, HEAVIEST_LOOP),
                 shots_ahead = claim_ahead(cameras->scratch, cameras->count, HEAVIEST_LOOP);
    FOR_VECTORS (i, cameras->count) {
        read_ahead(poses_ahead, i), read_ahead(shots_ahead, i);
        vf p[AXES];
        for (size_t a = 0; a < AXES; a++)
            p[a] = pose ? by_camera(cameras->camera, pose + a * column, i) : v_all(0);
        quat q =
            shot == SHOT_TOLD ? shot_rotation(cameras, SHOT_TOLD, i) : rotation_now(cameras, i);
        vf fov = camera_floats(cameras, shot, FOV, i), zoom = v_all(1);
        if (shot != SHOT_TOLD)
            fov =
                between(fov, camera_floats(cameras, SHOT_AFTER, FOV, i), cameras->moment->fraction);
        if (space->flat) {
            zoom = v_exp2(v_clamp(p[LENS] * (-1 / 30.f), -100, 100));
            p[FORWARD] = p[PITCH] = p[YAW] = p[LENS] = v_all(0);
        }
        if (aims) q = aimed(cameras, q, i);
        vec3 move =
            quat_rotate(q, to_host_axes(&space->camera, (vec3){p[FORWARD], p[RIGHT], p[UP]}));
        if (levels) q = levelled(cameras, q, &p[YAW], i);
        q = quat_multiply(
            q, host_rotation(space, &space->camera, quat_from_angles(p[PITCH], p[YAW], p[ROLL])));

        vec3_store(out[VIEW_MOVE] + i, ROW,
                   vec3_flush_tiny(vec3_scale(move, v_all(1 / space->cm))));
        vec3_store(rotations[VIEW_ROTATION] + i, ROW, vec3_flush_tiny(q.v));
        v_store(rotations[VIEW_ROTATION + 3] + i, v_flush_tiny(q.w));
        v_store(out[VIEW_FOV] + i, v_clamp(fov + p[LENS], 0, 360)),
            v_store(out[VIEW_ZOOM] + i, zoom);
    }
}

#endif
