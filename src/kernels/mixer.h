/* The mixer: each group is scaled, squeezed, ducked and shown, and their sum meets the ceiling. It
 * only reads the buses, so it can mix them again for each watcher. */
#ifndef SHDI_KERNELS_MIXER_H
#define SHDI_KERNELS_MIXER_H

#include "kernels/framing.h"
#include "kernels/gains.h"

static inline vpose bus_gather(struct bus bus, const uint32_t *lanes) {
    vpose pose;
    for (size_t lane = 0; lane < LANES; lane++) {
        float axes[AXES];
        read_bus(bus, lanes[lane], axes);
        for (size_t axis = 0; axis < AXES; axis++) *v_lane((vf *)&pose + axis, lane) = axes[axis];
    }
    return pose;
}

static inline bool is_scaled(const struct camera_lanes *tile, uint32_t group) {
    return !SHORTCUT(tile->setting->mixer->def->groups[group].volume == 1 &&
                     !has_part(tile->cameras, PART_SCALE + group));
}

/* One vector of a group's bus, times its volume and its scales. */
INLINE vpose scaled_bus(const struct camera_lanes *tile, struct bus bus, uint32_t group,
                        bool scaled, const uint32_t *sources, size_t v) {
    vpose pose = sources ? bus_gather(bus, sources + v * LANES) : bus_at(bus, v);
    if (!scaled) return pose;
    return pose_scale(pose, tile->setting->mixer->def->groups[group].volume *
                                setting_at(tile, &tile->cameras->scales[group], sources, v));
}

/* A bus is not flushed, so the square of a length under TINY may depend on flush-to-zero. */
INLINE vf flushed_square(vec3 a) {
    vf square = vec3_dot(a, a);
    return v_keep(v_at_least(square, v_splat(TINY * TINY)), square);
}

static inline bool advance_ducks(const struct camera_lanes *tile, const struct buses *buses) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    vu down = u_splat(0);
    for (uint32_t d = 0; d < mixer->duck_count; d++) {
        if (!has_part(tile->cameras, PART_DUCK + d)) continue;
        const struct duck_plan plan = mixer->ducks[d];
        const struct duck duck = tile->cameras->ducks[d];
        struct bus bus = buses->of[plan.from][WORLD_CLOCK];
        bus.channels &= MOVE_CHANNEL | TILT_CHANNEL;
        bool scaled = is_scaled(tile, plan.from);
        struct easing easing = easing_over(&tile->setting->tick, WORLD_CLOCK, plan.def->arrives_at,
                                           plan.def->lets_go_at);
        FOR_VECTORS (v, tile->count) {
            vf target = v_splat(0);
            if (bus.channels) {
                vpose loud = squeeze_pose(scaled_bus(tile, bus, plan.from, scaled, NULL, v),
                                          &mixer->squeezes[plan.from]);
                vf square = v_max(flushed_square(loud.move) * plan.per_move,
                                  flushed_square(loud.tilt) * plan.per_tilt);
                target = v_flush_tiny(plan.def->by * v_sqrt(v_min(square, v_splat(1))));
            }
            vf was = v_at(duck.after, v);
            down |= v_positive(was + ease_ends(easing, duck.before, duck.after, v, was, target));
        }
    }
    return v_any(down);
}

/* With shakes on both clocks, the ducks fade from the squeeze of all of them to the squeeze of the
 * unscaled ones alone. */
static inline void mix_both_clocks(const struct camera_lanes *tile, const struct buses *buses,
                                   const struct viewers *viewers, uint32_t group, size_t v,
                                   vpose *out) {
    const struct squeeze *squeeze = &tile->setting->mixer->squeezes[group];
    vpose on_world =
        scaled_bus(tile, buses->of[group][WORLD_CLOCK], group, true, viewers->sources, v);
    vpose on_real =
        scaled_bus(tile, buses->of[group][REAL_CLOCK], group, true, viewers->sources, v);
    vf gain = duck_gain(tile, viewers, viewers->sources, group, v);
    *out = pose_add(pose_scale(squeeze_pose(pose_add(on_world, on_real), squeeze), gain),
                    pose_scale(squeeze_pose(on_real, squeeze), 1.f - gain));
}

/* Masks with a bit for each group that needs a stage of the mixer. */
struct stages {
    uint32_t sounding, scaled, ducked, unusual;
};

#define USUAL_VIEW 60.f
#define WIDEST_COMPENSATED_VIEW 120.f

static inline bool compensates_zoom(const struct camera_lanes *tile, const struct viewers *viewers,
                                    uint32_t group) {
    return tile->setting->mixer->def->groups[group].zoom_compensation > 0 && !viewers->is_felt &&
           !tile->setting->space->flat;
}

/* A zoom magnifies pitch and yaw. It leaves roll as large on screen as it was. */
static inline void compensate_zoom(const struct camera_lanes *tile, const uint32_t *sources,
                                   uint32_t group, size_t v, vpose *pose) {
    const struct shot *shots = tile->cameras->shots;
    float share = tile->setting->mixer->def->groups[group].zoom_compensation;
    vf fov = eased_at(shots[PREVIOUS].fov, shots[CURRENT].fov, sources, v, tile->moment->fraction);
    vf width =
        half_width(v_min(fov, v_splat(WIDEST_COMPENSATED_VIEW))) / half_width(v_splat(USUAL_VIEW));
    vf gain = (1 - share) + share * width;
    pose->tilt.x *= gain;
    pose->tilt.y *= gain;
}

INLINE vec3 take_share(vec3 from, vec3 to, vf share) {
    vec3 part = vec3_add(from, vec3_scale(vec3_sub(to, from), share));
    return vec3_select(v_at_least(share, v_splat(1)), to, part);
}

/* A group with shakes on the real clock, comfort, a zoom to make up for or a subject to keep
 * framed. */
static inline void mix_unusual_group(const struct camera_lanes *tile, const struct buses *buses,
                                     const struct viewers *viewers, const struct framing *framing,
                                     uint32_t group, size_t v, vpose *pose) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    float keep = mixer->def->groups[group].keep_framed;
    if (buses->of[group][REAL_CLOCK].channels)
        mix_both_clocks(tile, buses, viewers, group, v, pose);
    if (viewers->comfort[group]) *pose = pose_scale(*pose, v_at(viewers->comfort[group], v));
    if (compensates_zoom(tile, viewers, group))
        compensate_zoom(tile, viewers->sources, group, v, pose);
    const float *const *channels = viewers->channels;
    if (channels[0])
        *pose = (vpose){vec3_scale(pose->move, v_at(channels[0], v)),
                        vec3_scale(pose->tilt, v_at(channels[1], v)),
                        pose->lens * v_at(channels[2], v)};
    if (!framing || keep == 0) return;
    vpose unframed = *pose;
    keep_framed(pose, framing, keep, &mixer->squeezes[group]);
    if (!channels[0]) return;
    /* Framing turns movement into tilt and back, which must not get round the player's settings. */
    pose->move = take_share(unframed.move, pose->move, v_at(channels[0], v));
    pose->tilt = take_share(unframed.tilt, pose->tilt, v_at(channels[1], v));
}

INLINE void mix_vectors(const struct camera_lanes *tile, const struct buses *buses,
                        const struct viewers *viewers, const uint32_t *sources,
                        struct stages stages, bool frames, const struct pose *out) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    FOR_VECTORS (v, viewers->count) {
        struct framing framing;
        bool framed = frames && find_subject(tile, sources, v, viewers->levelling, &framing);
        vpose sum = pose_zero();
        FOR_EACH_BIT (bit, stages.sounding) {
            uint32_t group = (uint32_t)bit;
            vpose pose = squeeze_pose(scaled_bus(tile, buses->of[group][WORLD_CLOCK], group,
                                                 stages.scaled >> group & 1, sources, v),
                                      &mixer->squeezes[group]);
            if (stages.ducked >> group & 1)
                pose = pose_scale(pose, duck_gain(tile, viewers, sources, group, v));
            if (stages.unusual >> group & 1) {
                vpose changed = pose;
                mix_unusual_group(tile, buses, viewers, framed ? &framing : NULL, group, v,
                                  &changed);
                pose = changed;
            }
            sum = pose_add(sum, pose);
        }
        /* Rest is +0, and so is anything that flush-to-zero could have touched. */
        sum = squeeze_pose(pose_flush(sum), &mixer->ceiling);
        if (viewers->levelling) sum.tilt.z *= 1.f - v_at(viewers->levelling, v);
        pose_put(out, v, pose_flush(sum));
    }
}

static inline void mix_groups(const struct camera_lanes *tile, const struct buses *buses,
                              const struct viewers *viewers, const struct pose *out) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    bool frames =
        has_part(tile->cameras, PART_SUBJECT) && !tile->setting->space->flat && !viewers->is_felt;
    struct stages stages = {0};
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        bool on_real_clock = buses->of[g][REAL_CLOCK].channels;
        if (SHORTCUT(!buses->of[g][WORLD_CLOCK].channels && !on_real_clock)) continue;
        bool unusual = on_real_clock || viewers->comfort[g] || viewers->channels[0] ||
                       compensates_zoom(tile, viewers, g) ||
                       (frames && mixer->def->groups[g].keep_framed > 0);
        stages.sounding |= 1u << g;
        stages.scaled |= (uint32_t)is_scaled(tile, g) << g;
        stages.ducked |= (uint32_t)(mixer->ducks_on[g] != 0) << g;
        stages.unusual |= (uint32_t)unusual << g;
    }
    if (viewers->sources) {
        mix_vectors(tile, buses, viewers, viewers->sources, stages, frames, out);
    } else {
        mix_vectors(tile, buses, viewers, NULL, stages, frames, out);
    }
}

#endif
