/* The mixer, a stage at a time across cameras. It skips a silent group, a gain of 1 or a vector
 * under the knee only where doing the work would give the same bits.
 *
 * Shakes on the real clock have buses of their own, since they neither cause nor obey ducks. */
#ifndef SHDI_KERNEL_MIXER_H
#define SHDI_KERNEL_MIXER_H

#include "kernels/comfort.h"
#include "kernels/easing.h"
#include "kernels/framing.h"
#include "kernels/total.h"

static inline void scale_groups(const struct lanes *cameras) {
    const struct mixer_plan *mixer = cameras->setting->mixer;
    float *gain = cameras->scratch->gain;
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        float volume = mixer->def->groups[g].volume;
        if (volume == 1 && !table_has(cameras->cameras, SCALE + g)) continue;
        FOR_VECTORS (i, cameras->count)
            v_store(gain + i, volume * camera_eased(cameras, SCALE + g, 0, i));
        for (int clock = 0; clock < CLOCKS; clock++) {
            struct bus bus = cameras->scratch->buses[clock][g];
            FOR_EACH_BIT (axis, bus.axes)
                FOR_VECTORS (i, cameras->count) {
                    v_store(bus.rows[axis] + i, v_load(bus.rows[axis] + i) * v_load(gain + i));
                }
        }
    }
}

/* A bus is not flushed, so the square of a length under TINY may depend on flush-to-zero. */
INLINE vf flushed_square(vec3 a) {
    vf square = vec3_dot(a, a);
    return v_keep(v_at_least(square, v_all(TINY * TINY)), square);
}

/* The squared lengths of a group's move and tilt, as they will be once squeezed. */
static inline void measure_group(const struct lanes *cameras, uint32_t group, float *move,
                                 float *tilt) {
    const struct squeeze *squeeze = &cameras->setting->mixer->squeezes[group];
    struct bus *bus = &cameras->scratch->buses[WORLD_CLOCK][group];
    open_bus(bus, MOVE_AXES | TILT_AXES, cameras->count);
    scratch_row *rows = bus->rows;
    if (cameras->scratch->buses[REAL_CLOCK][group].axes) { /* the bus is not yet squeezed */
        rows = cameras->scratch->sum;
        memcpy(rows, bus->rows, LENS * sizeof *rows);
        squeeze_pose(rows[0], ROW, MOVE_AXES | TILT_AXES, cameras->count, squeeze);
    }
    FOR_VECTORS (i, cameras->count) {
        vec3 moved = vec3_load(rows[FORWARD] + i, ROW), tilted = vec3_load(rows[PITCH] + i, ROW);
        v_store(move + i, flushed_square(moved)), v_store(tilt + i, flushed_square(tilted));
    }
}

/* Squeezes the groups that have only the one bus. */
static inline void squeeze_groups(const struct lanes *cameras) {
    const struct mixer_plan *mixer = cameras->setting->mixer;
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        struct bus bus = cameras->scratch->buses[WORLD_CLOCK][g];
        if (bus.axes && !cameras->scratch->buses[REAL_CLOCK][g].axes)
            squeeze_pose(bus.rows[0], ROW, bus.axes, cameras->count, &mixer->squeezes[g]);
    }
}

static inline bool advance_ducks(const struct lanes *cameras) {
    const struct mixer_plan *mixer = cameras->setting->mixer;
    float *move = cameras->scratch->shape, *tilt = cameras->scratch->spare;
    size_t column = cameras->cameras->capacity;
    vu down = u_all(0);
    for (uint32_t d = 0; d < mixer->duck_count; d++) {
        const struct duck_plan *duck = &mixer->ducks[d];
        if (!table_has(cameras->cameras, DUCK + d)) continue;
        bool loud = cameras->scratch->buses[WORLD_CLOCK][duck->from].axes;
        if (loud && (d == 0 || duck[-1].from != duck->from))
            measure_group(cameras, duck->from, move, tilt);
        float *before = floats(cameras->cameras, DUCK + d, EASED_BEFORE), by = duck->def->by;
        float per_move = duck->per_move, per_tilt = duck->per_tilt;
        struct easing easing = easing_by(&cameras->setting->tick, WORLD_CLOCK, v_all(duck->arrives),
                                         v_all(duck->lets_go));
        struct claim ahead = claim_ahead(cameras->scratch, cameras->count, LIGHT_LOOP);
        FOR_VECTORS (i, cameras->count) {
            read_ahead(ahead, i);
            vf target = v_all(0), was = v_load(before + column + i);
            if (loud) {
                vf square = v_max(v_load(move + i) * per_move, v_load(tilt + i) * per_tilt);
                target = v_flush_tiny(by * v_sqrt(v_min(square, v_all(1))));
            }
            down |=
                v_more(was + ease_columns(easing, before + i, column, target, u_all(0)), v_all(0));
        }
    }
    return v_any(down);
}

/* What the ducks leave of a group, or NULL if none is on it. A duck counts only as far as the
 * player lets its own group show. */
static inline const float *duck_gains(const struct lanes *cameras,
                                      const struct comfort_rows *comfort, uint32_t group,
                                      float *out) {
    const struct mixer_plan *mixer = cameras->setting->mixer;
    const float *gains = NULL;
    FOR_EACH_BIT (d, mixer->ducks_on[group]) {
        if (!table_has(cameras->cameras, DUCK + d)) continue;
        const float *shown = comfort->groups[mixer->ducks[d].from];
        const float *depths = eased_row(cameras, DUCK + d, EASED_BEFORE, cameras->scratch->shape);
        FOR_VECTORS (i, cameras->count) {
            vf depth = v_load(depths + i);
            if (shown) depth *= v_min(v_load(shown + i), v_all(1));
            v_store(out + i, gains ? v_flush_tiny(v_load(gains + i) * (1.f - depth)) : 1.f - depth);
        }
        gains = out;
    }
    return gains;
}

static inline void copy_bus(const struct lanes *cameras, struct bus bus, scratch_row *out) {
    clear_rows(out, ALL_AXES & ~bus.axes, cameras->count);
    FOR_EACH_BIT (axis, bus.axes)
        FOR_VECTORS (i, cameras->count) {
            v_store(out[axis] + i, by_camera(cameras->camera, bus.rows[axis], i));
        }
}

/* Leaves a ducked group in scratch->sum. With shakes on both clocks, the ducks fade from the
 * squeeze of all of them to the squeeze of the unscaled ones alone. */
static inline void duck_group(const struct lanes *cameras, uint32_t group, const float *ducked) {
    struct scratch *scratch = cameras->scratch;
    const struct squeeze *squeeze = &cameras->setting->mixer->squeezes[group];
    bool both = scratch->buses[REAL_CLOCK][group].axes;
    copy_bus(cameras, scratch->buses[WORLD_CLOCK][group], scratch->sum);
    if (both) {
        copy_bus(cameras, scratch->buses[REAL_CLOCK][group], scratch->turned);
        add_rows(scratch->sum, scratch->turned, ALL_AXES, cameras->count);
        squeeze_pose(scratch->sum[0], ROW, ALL_AXES, cameras->count, squeeze);
        squeeze_pose(scratch->turned[0], ROW, ALL_AXES, cameras->count, squeeze);
    }
    for (size_t axis = 0; ducked && axis < AXES; axis++)
        FOR_VECTORS (i, cameras->count) {
            vf gain = v_load(ducked + i), value = v_load(scratch->sum[axis] + i) * gain;
            if (both) value += v_load(scratch->turned[axis] + i) * (1.f - gain);
            v_store(scratch->sum[axis] + i, value);
        }
}

static inline void mix_group(const struct lanes *cameras, const struct comfort_rows *comfort,
                             uint32_t group, scratch_row *framed, struct total *total) {
    struct scratch *scratch = cameras->scratch;
    struct bus bus = scratch->buses[WORLD_CLOCK][group];
    const float *ducked = duck_gains(cameras, comfort, group, scratch->ducked[group]),
                *shown = comfort->groups[group];
    bool frames = framed && cameras->setting->mixer->def->groups[group].keep_framed > 0;
    if (!frames && !shown && !cameras->camera && !scratch->buses[REAL_CLOCK][group].axes) {
        add_to_total(total, bus, ducked);
        return;
    }
    duck_group(cameras, group, ducked);
    for (size_t axis = 0; shown && axis < AXES; axis++)
        FOR_VECTORS (i, cameras->count) {
            v_store(scratch->sum[axis] + i, v_load(scratch->sum[axis] + i) * v_load(shown + i));
        }
    if (frames) keep_framed(cameras, group, framed, scratch->sum);
    add_to_total(total, (struct bus){scratch->sum, ALL_AXES}, NULL);
    settle_total(total, 0);
}

static inline void mix_groups(const struct lanes *cameras, const struct comfort_rows *comfort,
                              float *pose, size_t stride) {
    const struct mixer_plan *mixer = cameras->setting->mixer;
    struct scratch *scratch = cameras->scratch;
    struct total total;
    total.pose = pose, total.stride = stride, total.count = cameras->count, total.scratch = scratch,
    total.axes = 0;
    for (size_t axis = 0; axis < AXES; axis++) total.waiting[axis].count = 0;
    scratch_row *framed = find_subjects(cameras, scratch->framed) ? scratch->framed : NULL;
    for (uint32_t g = 0; g < mixer->group_count; g++)
        if (scratch->buses[WORLD_CLOCK][g].axes || scratch->buses[REAL_CLOCK][g].axes)
            mix_group(cameras, comfort, g, framed, &total);
    /* Rest is +0, and so is anything that flush-to-zero could have touched. */
    settle_total(&total, TINY);
    uint32_t loud = 0;
    FOR_EACH_BIT (axis, total.axes)
        loud |= (uint32_t)nears_knee(&mixer->ceiling, axis, total.largest[axis]) << axis;
    squeeze_axes(pose, stride, loud, cameras->count, &mixer->ceiling);

    FOR_VECTORS (i, comfort->level ? cameras->count : 0) {
        float *roll = pose + ROLL * stride + i;
        v_store(roll, v_load(roll) * (1.f - v_load(comfort->level + i)));
    }
    FOR_EACH_BIT (axis, whole_move(loud) | (comfort->level ? 1u << ROLL : 0)) {
        FOR_VECTORS (i, total.count)
            v_store(pose + axis * stride + i, v_flush_tiny(v_load(pose + axis * stride + i)));
    }
}

#endif
