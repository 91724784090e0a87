/* The mixer: each group is scaled, squeezed, ducked and shown, and their sum meets the ceiling. It
 * only reads the buses, so it can mix them again for each watcher. */
#ifndef SHDI_KERNELS_MIXER_H
#define SHDI_KERNELS_MIXER_H

#include "kernels/ducks.h"
#include "kernels/framing.h"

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

/* Applies a viewer's comfort, makes up for a zoom, and keeps a subject framed if there is one. */
INLINE void show_group(const struct camera_lanes *tile, const struct viewers *viewers,
                       const struct framing *framing, uint32_t group, size_t v, vpose *pose) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    float keep = mixer->def->groups[group].keep_framed;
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

/* One mix, while its groups are being added up. */
struct mix {
    const struct camera_lanes *tile;
    const struct viewers *viewers;
    vpose *sums;
    struct framing *framings; /* One for each vector, or NULL. */
    bool *is_framed;
};

/* A group with shakes on the real clock, or with anything to change for its viewers. With shakes on
 * both clocks, the ducks fade from the squeeze of all of them to that of the unscaled ones alone.
 */
OUTLINE void add_any_group(const struct mix *mix, const struct bus buses[CLOCKS], uint32_t group,
                           struct scratch scratch) {
    const struct camera_lanes *tile = mix->tile;
    const struct viewers *viewers = mix->viewers;
    const struct squeeze *squeeze = &tile->setting->mixer->squeezes[group];
    struct bus on_world = heard_bus(tile, buses[WORLD_CLOCK], group, viewers, &scratch);
    struct bus on_real = heard_bus(tile, buses[REAL_CLOCK], group, viewers, &scratch);
    vf *gains = TAKE(&scratch, vf, viewers->count);
    find_duck_gains(tile, viewers, group, gains);
    FOR_VECTORS (v, viewers->count) {
        vf left = gains[v];
        vpose pose = bus_at(on_world, v);
        if (on_real.channels) pose = pose_add(pose, bus_at(on_real, v));
        pose = pose_scale(squeeze_pose(pose, squeeze), left);
        if (on_real.channels)
            pose =
                pose_add(pose, pose_scale(squeeze_pose(bus_at(on_real, v), squeeze), 1.f - left));
        show_group(tile, viewers, mix->framings && mix->is_framed[v] ? &mix->framings[v] : NULL,
                   group, v, &pose);
        mix->sums[v] = pose_add(mix->sums[v], pose);
    }
}

/* `left` is what the ducks leave of it, or NULL for all. */
INLINE void add_squeezed(const struct mix *mix, struct bus bus, const struct squeeze *squeeze,
                         const vf *left) {
    struct outlet outlet = {mix->sums, 0, bus.channels};
    struct knees knees = knees_of(squeeze);
    FOR_VECTORS (v, mix->viewers->count) {
        vpose room;
        const vpose *pose = squeezed_at(bus, v, squeeze, &knees, &room);
        if (left) {
            emit(outlet, v, pose_scale(*pose, left[v]));
        } else {
            emit(outlet, v, *pose);
        }
    }
}

/* Most groups have movement and tilt, which is passed as a constant. */
INLINE void add_plain_group(const struct mix *mix, struct bus bus, uint32_t group,
                            struct scratch scratch) {
    const struct viewers *viewers = mix->viewers;
    const struct mixer_plan *mixer = mix->tile->setting->mixer;
    bus = heard_bus(mix->tile, bus, group, viewers, &scratch);
    vf *left = mixer->ducks_on[group] ? TAKE(&scratch, vf, viewers->count) : NULL;
    if (left) find_duck_gains(mix->tile, viewers, group, left);
    if (bus.channels == (MOVE_CHANNEL | TILT_CHANNEL)) {
        add_squeezed(mix, (struct bus){bus.vectors, MOVE_CHANNEL | TILT_CHANNEL},
                     &mixer->squeezes[group], left);
    } else {
        add_squeezed(mix, bus, &mixer->squeezes[group], left);
    }
}

OUTLINE void find_framings(struct mix *mix, struct scratch *scratch) {
    const struct viewers *viewers = mix->viewers;
    mix->framings = TAKE(scratch, struct framing, viewers->count);
    mix->is_framed = take_rows(scratch, 1, viewers->count);
    FOR_VECTORS (v, viewers->count)
        mix->is_framed[v] =
            find_subject(mix->tile, viewers->sources, v, viewers->levelling, &mix->framings[v]);
}

static inline void mix_groups(const struct camera_lanes *tile, const struct buses *buses,
                              const struct viewers *viewers, const struct pose *out,
                              struct scratch scratch) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    struct mix mix = {tile, viewers, TAKE(&scratch, vpose, viewers->count), NULL, NULL};
    FOR_VECTORS (v, viewers->count) mix.sums[v] = pose_zero();
    if (has_part(tile->cameras, PART_SUBJECT) && !tile->setting->space->flat && !viewers->is_felt)
        find_framings(&mix, &scratch);
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        bool on_real_clock = buses->of[g][REAL_CLOCK].channels;
        if (SHORTCUT(!buses->of[g][WORLD_CLOCK].channels && !on_real_clock)) continue;
        if (SHORTCUT(!on_real_clock && !viewers->comfort[g] && !viewers->channels[0] &&
                     !compensates_zoom(tile, viewers, g) &&
                     !(mix.framings && mixer->def->groups[g].keep_framed > 0))) {
            add_plain_group(&mix, buses->of[g][WORLD_CLOCK], g, scratch);
        } else {
            add_any_group(&mix, buses->of[g], g, scratch);
        }
    }

    /* Rest is +0, and so is anything that flush-to-zero could have touched. */
    const float *levelling = viewers->levelling;
    struct knees knees = knees_of(&mixer->ceiling);
    FOR_VECTORS (v, viewers->count) {
        vpose sum = pose_flush(mix.sums[v]);
        pose_put(out, v, sum);
        if (SHORTCUT(!levelling && !v_any(is_loud(&sum, ALL_CHANNELS, &knees)))) continue;
        vpose shown = sum;
        squeeze_loud_pose(&shown, &mixer->ceiling);
        if (levelling) shown.tilt.z *= 1.f - v_at(levelling, v);
        pose_put(out, v, pose_flush(shown));
    }
}

#endif
