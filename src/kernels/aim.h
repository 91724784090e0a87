/* Turns each head straight toward its target, as far as this step allows. Its speed limits only how
 * it follows the target: once it has found that, it makes up at once for whatever the body and the
 * animation do. */
#ifndef SHDI_KERNELS_AIM_H
#define SHDI_KERNELS_AIM_H

#include "kernels/axes.h"

#define RIGHT_BEHIND 150.f /* Past this yaw, a head does not change sides. */

/* In degrees. */
struct angles {
    vf yaw, pitch;
};

INLINE struct angles angles_at(float *const columns[2], size_t v) {
    return (struct angles){v_at(columns[0], v), v_at(columns[1], v)};
}

INLINE void angles_put(float *const columns[2], size_t v, struct angles angles) {
    v_put(columns[0], v, v_flush_tiny(angles.yaw));
    v_put(columns[1], v, v_flush_tiny(angles.pitch));
}

INLINE struct angles angles_add(struct angles a, struct angles b) {
    return (struct angles){a.yaw + b.yaw, a.pitch + b.pitch};
}

INLINE struct angles angles_keep(vu mask, struct angles a) {
    return (struct angles){v_keep(mask, a.yaw), v_keep(mask, a.pitch)};
}

INLINE struct angles angles_sub(struct angles a, struct angles b) {
    return (struct angles){a.yaw - b.yaw, a.pitch - b.pitch};
}

INLINE struct angles angles_select(vu mask, struct angles a, struct angles b) {
    return (struct angles){v_select(mask, a.yaw, b.yaw), v_select(mask, a.pitch, b.pitch)};
}

INLINE vf within(vf angle, vf limit) { return v_min(v_max(angle, -limit), limit); }

/* The direction of a target, given the yaw that it last had. Right behind and right overhead, a
 * small move would swing the yaw far, so there it keeps to its side, or holds. The less a head can
 * look up, the wider overhead is. Leaves the lanes whose yaw follows on from the last in `smooth`.
 */
INLINE struct angles direction_to(vec3 toward, vf last_yaw, vf pitch_limit, vu *smooth) {
    vf yaw = vec3_yaw(toward);
    vf pitch = vec3_pitch(toward);
    vu crosses = v_more(v_abs(yaw - last_yaw), v_splat(180));
    vu stays = crosses & v_more(v_min(v_abs(yaw), v_abs(last_yaw) + 60.f), v_splat(RIGHT_BEHIND));
    vu overhead = v_more(v_abs(pitch), v_min(63.f + 0.3f * pitch_limit, v_splat(87)));
    *smooth = ~overhead & (stays | ~crosses);
    yaw = v_select(stays, yaw - v_signed(v_splat(360), yaw), yaw);
    return (struct angles){v_select(overhead, last_yaw, yaw), pitch};
}

/* The aim for a direction. What the head does about its remembered direction shows through, as far
 * as the limits allow. */
INLINE struct angles aim_for(struct angles direction, struct angles limits, struct angles head,
                             struct angles remembered) {
    struct angles aim = {within(direction.yaw, limits.yaw) - remembered.yaw,
                         within(direction.pitch, limits.pitch) - remembered.pitch};
    return (struct angles){
        v_min(v_max(aim.yaw, -limits.yaw - head.yaw), limits.yaw - head.yaw),
        v_min(v_max(aim.pitch, -limits.pitch - head.pitch), limits.pitch - head.pitch)};
}

/* A world vector in columns, as the body sees it. */
INLINE vec3 from_body(const struct camera_lanes *tile, float *const columns[3], size_t v) {
    quat body = quat_at(tile->cameras->shots[CURRENT].rotation, v);
    return vec3_flush_tiny(seen_from(tile->setting->space, body, vec3_at(columns, v)));
}

/* The aim that a head sets out from, once it has made up for the body and the animation. */
INLINE struct angles carried_aim(const struct camera_lanes *tile, const struct aim_goals *goals,
                                 size_t v, vu locked) {
    const struct action *action = &tile->cameras->action;
    const struct aim *aim = &tile->cameras->aim;
    struct angles limits = angles_at(action->limit, v);
    struct angles head = angles_at(aim->head, v);
    vu realigning = u_at(goals->has_target, v) & u_has(u_at(action->flags, v), AIM_REALIGNING);
    struct angles cancelled =
        angles_keep(realigning, angles_sub(head, angles_at(aim->last_head, v)));
    vu smooth;
    struct angles direction = direction_to(from_body(tile, goals->toward_last, v),
                                           v_at(aim->bearing, v), limits.pitch, &smooth);
    struct angles on_target =
        aim_for(direction, limits, head, angles_add(angles_at(goals->last_memory, v), cancelled));
    return angles_select(locked & smooth, on_target,
                         angles_sub(angles_at(aim->after, v), cancelled));
}

INLINE void turn_head(const struct camera_lanes *tile, const struct aim_goals *goals, size_t v) {
    const struct action *action = &tile->cameras->action;
    const struct aim *aim = &tile->cameras->aim;
    vu has_target = u_at(goals->has_target, v);
    vu locked = has_target & u_has(u_at(action->flags, v), AIM_LOCKED);
    vu cut = locked & has_cut(tile->cameras, NULL, v);
    struct angles limits = angles_at(action->limit, v);
    struct angles head = angles_at(aim->head, v);
    struct angles from = carried_aim(tile, goals, v, locked);

    vu smooth;
    struct angles direction =
        direction_to(from_body(tile, goals->toward, v), v_keep(~cut, v_at(aim->bearing, v)),
                     limits.pitch, &smooth);
    struct angles goal =
        angles_keep(has_target, aim_for(direction, limits, head, angles_at(aim->memory, v)));
    struct angles way = angles_sub(goal, from);
    vf left = v_sqrt(way.yaw * way.yaw + way.pitch * way.pitch);
    vf travel = v_at(goals->travel, v);
    vf share = v_min(travel / v_max(left, v_splat(TINY)), v_splat(1));
    vu acts = v_positive(travel);
    vu arrives = (acts & v_at_least(travel, left)) | cut;
    struct angles after = {from.yaw + way.yaw * share, from.pitch + way.pitch * share};
    after = angles_select(arrives, goal, after);

    struct angles before = angles_at(aim->after, v);
    before = angles_select(u_at(goals->handed_over, v), angles_at(aim->before, v), before);
    angles_put(aim->before, v, angles_select(cut, after, before));
    angles_put(aim->after, v, after);
    angles_put(aim->last_head, v, head);
    v_put(aim->bearing, v,
          v_select(acts, v_keep(has_target, v_flush_tiny(direction.yaw)), v_at(aim->bearing, v)));
    vu decided = acts | u_mask_if(tile->setting->tick.seconds[WORLD_CLOCK] > 0);
    u_put(action->flags, v,
          u_select(decided & AIM_LOCKED, arrives & has_target, u_at(action->flags, v)));
}

static inline void turn_heads(const struct camera_lanes *tile, const struct aim_goals *goals) {
    FOR_VECTORS (v, tile->count) turn_head(tile, goals, v);
}

#endif
