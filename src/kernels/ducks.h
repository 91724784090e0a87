/* What the mixer hears of a group, and the ducks that follow how loud that is. */
#ifndef SHDI_KERNELS_DUCKS_H
#define SHDI_KERNELS_DUCKS_H

#include "kernels/gains.h"
#include "kernels/squeeze.h"

INLINE bool is_scaled(const struct camera_lanes *tile, uint32_t group) {
    if (tile->setting->mixer->def->groups[group].volume != 1) return true;
    if (!has_part(tile->cameras, PART_SCALE + group)) return false;
    const struct eased *scale = &tile->cameras->scales[group];
    vu differs = u_splat(0);
    FOR_VECTORS (v, tile->count)
        differs |= v_differ(v_at(scale->before, v), v_splat(1)) |
                   v_differ(v_at(scale->after, v), v_splat(1));
    return v_any(differs);
}

OUTLINE struct bus copy_bus(const struct camera_lanes *tile, struct bus bus, uint32_t group,
                            const struct viewers *viewers, struct scratch *scratch) {
    struct bus copy = {take_bus(scratch, viewers->count).vectors, bus.channels};
    const uint32_t *sources = viewers->sources;
    float volume = tile->setting->mixer->def->groups[group].volume;
    FOR_VECTORS (v, viewers->count) {
        vpose pose = sources ? bus_gather(bus, sources + v * LANES) : bus_at(bus, v);
        ((vpose *)copy.vectors)[v] =
            pose_scale(pose, volume * setting_at(tile, &tile->cameras->scales[group], sources, v));
    }
    return copy;
}

/* A group's bus with a lane for each viewer, times its volume and its scales. */
INLINE struct bus heard_bus(const struct camera_lanes *tile, struct bus bus, uint32_t group,
                            const struct viewers *viewers, struct scratch *scratch) {
    if (SHORTCUT(!bus.channels || (!viewers->sources && !is_scaled(tile, group)))) return bus;
    return copy_bus(tile, bus, group, viewers, scratch);
}

/* A bus is not flushed, so the square of a length under TINY may depend on flush-to-zero. */
INLINE vf flushed_square(vec3 a) {
    vf square = vec3_dot(a, a);
    return v_keep(v_at_least(square, v_splat(TINY * TINY)), square);
}

/* The squares of a group's movement and tilt, once it is squeezed. */
struct loudness {
    vf move, tilt;
};

INLINE void measure_loudness(const struct camera_lanes *tile, struct bus bus, uint32_t group,
                             struct loudness *loudness, struct scratch scratch) {
    bus.channels &= MOVE_CHANNEL | TILT_CHANNEL;
    bus = heard_bus(tile, bus, group, &(struct viewers){.count = tile->count}, &scratch);
    const struct squeeze *squeeze = &tile->setting->mixer->squeezes[group];
    struct knees knees = knees_of(squeeze);
    FOR_VECTORS (v, tile->count) {
        vpose room;
        const vpose *pose = squeezed_at(bus, v, squeeze, &knees, &room);
        loudness[v].move = bus.channels & MOVE_CHANNEL ? flushed_square(pose->move) : v_splat(0);
        loudness[v].tilt = bus.channels & TILT_CHANNEL ? flushed_square(pose->tilt) : v_splat(0);
    }
}

/* A group's ducks are next to each other in the plan, so it is measured once. */
static inline bool advance_ducks(const struct camera_lanes *tile, const struct buses *buses,
                                 struct scratch scratch) {
    const struct mixer_plan *mixer = tile->setting->mixer;
    struct loudness *loudness = TAKE(&scratch, struct loudness, tile->count);
    uint32_t measured = UINT32_MAX;
    vu down = u_splat(0);
    for (uint32_t d = 0; d < mixer->duck_count; d++) {
        if (!has_part(tile->cameras, PART_DUCK + d)) continue;
        const struct duck_plan plan = mixer->ducks[d];
        const struct duck duck = tile->cameras->ducks[d];
        if (!SHORTCUT(plan.from == measured))
            measure_loudness(tile, buses->of[plan.from][WORLD_CLOCK], plan.from, loudness, scratch);
        measured = plan.from;
        float by = plan.def->by;
        struct easing easing = easing_over(&tile->setting->tick, WORLD_CLOCK, plan.def->arrives_at,
                                           plan.def->lets_go_at);
        FOR_VECTORS (v, tile->count) {
            vf square =
                v_larger_size(loudness[v].move * plan.per_move, loudness[v].tilt * plan.per_tilt);
            vf target = v_flush_tiny(by * v_sqrt(v_min(square, v_splat(1))));
            vf was = v_at(duck.after, v);
            down |= v_positive(was + ease_ends(easing, duck.before, duck.after, v, was, target));
        }
    }
    return v_any(down);
}

#endif
