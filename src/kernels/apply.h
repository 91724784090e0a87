/* Handing out poses, and views: shots composed with their aims and poses. */
#ifndef SHDI_KERNELS_APPLY_H
#define SHDI_KERNELS_APPLY_H

#include "kernels/axes.h"
#include "kernels/bus.h"
#include "kernels/gains.h"
#include "kernels/lens.h"
#include "kernels/records.h"

static inline void get_poses(const struct camera_lanes *tile, const struct pose *columns,
                             const struct records *records) {
    shd_pose spare;
    FOR_VECTORS (v, tile->count) {
        uint32_t lanes = marked_lanes(records, v);
        if (!lanes) continue;
        char *poses[LANES];
        find_records(tile->cameras, records, v, lanes, &spare, poses);
        vpose pose = pose_at(columns, v);
        /* Both halves write the pitch. */
        v_store_fours(poses, offsetof(shd_pose, forward), pose.move.x, pose.move.y, pose.move.z,
                      pose.tilt.x);
        v_store_fours(poses, offsetof(shd_pose, pitch), pose.tilt.x, pose.tilt.y, pose.tilt.z,
                      pose.lens);
    }
}

/* With a level horizon, yaw is about the world's up. In a steep view, which has no horizon, that
 * would spin the picture, so its share falls to 0 between 60 and 80 degrees. */
INLINE vf share_about_up(const struct space *space, quat shot) {
    return v_smoothstep((0.984f - v_abs(line_of_sight(space, shot).z)) * (1 / 0.117f));
}

/* Turns a shot about the world's up. */
static inline quat yawed(const struct space *space, quat shot, vf yaw) {
    vf half = yaw * (1 / 720.f);
    quat turn = {{v_splat(0), v_splat(0), v_sin_turns(half)}, v_cos_turns(half)};
    return quat_multiply(host_rotation(space, &space->world, turn), shot);
}

/* One camera's position: the pending one, or else that at the moment. */
INLINE double shot_position(const struct camera_lanes *tile, enum shot_copy from, size_t axis,
                            size_t lane) {
    double position = tile->cameras->shots[from].position[axis][lane];
    if (from == PENDING) return position;
    double after = tile->cameras->shots[CURRENT].position[axis][lane];
    return tile->moment->fraction == 1 ? after
                                       : position + (after - position) * tile->moment->fraction;
}

INLINE void put_positions(const struct camera_lanes *tile, enum shot_copy from, size_t v, vec3 move,
                          char *const views[LANES]) {
    double positions[3][LANES];
    vf moves[3] = {move.x, move.y, move.z};
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t lane = 0; lane < LANES; lane++)
            positions[axis][lane] =
                shot_position(tile, from, axis, v * LANES + lane) + *v_lane(&moves[axis], lane);
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t axis = 0; axis < 3; axis++)
            ((shd_view *)views[lane])->position[axis] = positions[axis][lane];
}

static inline void get_views(const struct camera_lanes *tile, const struct pose *columns,
                             enum shot_copy from, const struct records *records) {
    const struct cameras *cameras = tile->cameras;
    const struct shot *shots = cameras->shots;
    const struct space *space = tile->setting->space;
    bool aims = tile_aims(tile);
    bool levels = has_part(cameras, PART_COMFORT) && !space->flat;
    shd_view spare;
    FOR_VECTORS (v, tile->count) {
        uint32_t lanes = marked_lanes(records, v);
        if (!lanes) continue;
        vpose pose = pose_at(columns, v);
        quat q =
            from == PENDING ? quat_at(shots[PENDING].rotation, v) : rotation_now(tile, NULL, v);
        vf fov = from == PENDING ? v_at(shots[PENDING].fov, v)
                                 : eased_at(shots[PREVIOUS].fov, shots[CURRENT].fov, NULL, v,
                                            tile->moment->fraction);
        vf zoom = v_splat(1);
        if (space->flat) {
            zoom = v_exp2(v_clamp(pose.lens * (-1 / 30.f), -100, 100));
            pose.move.x = pose.tilt.x = pose.tilt.y = pose.lens = v_splat(0);
        }
        if (aims) q = aimed(tile, q, NULL, v);
        vec3 move = quat_rotate(q, to_host_axes(&space->camera, pose.move));
        if (levels) {
            vf about_up =
                v_flush_tiny(pose.tilt.y * setting_at(tile, &cameras->levelling, NULL, v) *
                             share_about_up(space, q));
            q = yawed(space, q, about_up);
            pose.tilt.y -= about_up;
        }
        q = quat_multiply(q,
                          host_rotation(space, &space->camera,
                                        quat_from_angles(pose.tilt.x, pose.tilt.y, pose.tilt.z)));
        q = (quat){vec3_flush_tiny(q.v), v_flush_tiny(q.w)};
        move = vec3_flush_tiny(vec3_scale(move, v_splat(1 / space->cm)));

        char *views[LANES];
        find_records(cameras, records, v, lanes, &spare, views);
        if (from == PENDING) {
            put_positions(tile, PENDING, v, move, views);
        } else {
            put_positions(tile, PREVIOUS, v, move, views);
        }
        /* Both halves write the rotation's z and w. */
        v_store_fours(views, offsetof(shd_view, rotation), q.v.x, q.v.y, q.v.z, q.w);
        v_store_fours(views, offsetof(shd_view, rotation) + 8, q.v.z, q.w,
                      field_of_view(fov, pose.lens), zoom);
    }
}

#endif
