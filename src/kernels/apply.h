/* Handing out poses, and views: shots composed with their aims and poses. */
#ifndef SHDI_KERNELS_APPLY_H
#define SHDI_KERNELS_APPLY_H

#include "kernels/bus.h"
#include "kernels/gains.h"
#include "kernels/ground.h"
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

/* How far a view is to keep its horizon level, and the up of that horizon. */
struct horizon {
    vf levelling;
    vec3 up; /* Along the world's forward, right and up. */
};

/* With a level horizon, yaw is about its up. In a steep view, which has no horizon, that would spin
 * the picture, so its share falls to 0 between 60 and 80 degrees. */
INLINE vf share_about_up(const struct space *space, quat shot, vec3 up) {
    vf steepness = v_abs(vec3_dot(line_of_sight(space, shot), up));
    return v_smoothstep((0.984f - steepness) * (1 / 0.117f));
}

static inline quat yawed(const struct space *space, quat shot, vec3 up, vf yaw) {
    vf half = yaw * (1 / 720.f);
    quat turn = {vec3_scale(up, v_sin_turns(half)), v_cos_turns(half)};
    return quat_multiply(host_rotation(space, &space->world, turn), shot);
}

/* A view, with its position as a move from the shot's. */
struct composed {
    vec3 move;
    quat rotation;
    vf fov, zoom;
};

/* Applies a pose to a shot that has been turned by its aim. `horizon` may be NULL. */
INLINE struct composed compose(const struct space *space, quat q, vf fov, vpose pose,
                               const struct horizon *horizon) {
    vf zoom = v_splat(1);
    if (space->flat) {
        zoom = v_exp2(v_clamp(pose.lens * (-1 / 30.f), -100, 100));
        pose.move.x = pose.tilt.x = pose.tilt.y = pose.lens = v_splat(0);
    }
    vec3 move = quat_rotate(q, to_host_axes(&space->camera, pose.move));
    if (horizon && !space->flat) {
        vf about_up =
            v_flush_tiny(pose.tilt.y * horizon->levelling * share_about_up(space, q, horizon->up));
        q = yawed(space, q, horizon->up, about_up);
        pose.tilt.y -= about_up;
    }
    q = tilted(space, q, pose.tilt.x, pose.tilt.y, pose.tilt.z);
    return (struct composed){vec3_flush_tiny(vec3_scale(move, v_splat(1 / space->cm))),
                             {vec3_flush_tiny(q.v), v_flush_tiny(q.w)},
                             field_of_view(fov, pose.lens),
                             zoom};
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
    bool levels = has_part(cameras, PART_COMFORT);
    shd_view spare;
    FOR_VECTORS (v, tile->count) {
        uint32_t lanes = marked_lanes(records, v);
        if (!lanes) continue;
        quat q =
            from == PENDING ? quat_at(shots[PENDING].rotation, v) : rotation_now(tile, NULL, v);
        vf fov = from == PENDING ? v_at(shots[PENDING].fov, v)
                                 : eased_at(shots[PREVIOUS].fov, shots[CURRENT].fov, NULL, v,
                                            tile->moment->fraction);
        if (aims) q = aimed(tile, q, NULL, v);
        struct horizon horizon = {v_splat(0), vec3_zero()};
        if (levels)
            horizon = (struct horizon){setting_at(tile, &cameras->levelling, NULL, v),
                                       ground_up(cameras, v)};
        struct composed view =
            compose(space, q, fov, pose_at(columns, v), levels ? &horizon : NULL);
        q = view.rotation;

        char *views[LANES];
        find_records(cameras, records, v, lanes, &spare, views);
        if (from == PENDING) {
            put_positions(tile, PENDING, v, view.move, views);
        } else {
            put_positions(tile, PREVIOUS, v, view.move, views);
        }
        /* Both halves write the rotation's z and w. */
        v_store_fours(views, offsetof(shd_view, rotation), q.v.x, q.v.y, q.v.z, q.w);
        v_store_fours(views, offsetof(shd_view, rotation) + 8, q.v.z, q.w, view.fov, view.zoom);
    }
}

#endif
