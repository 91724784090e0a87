/* Curve: keyframes. */
#ifndef SHDI_KERNELS_KINDS_CURVE_H
#define SHDI_KERNELS_KINDS_CURVE_H

#include "kernels/voice.h"

/* A fired curve that ends away from rest gets there in this long. */
#define CURVE_TAIL 0.05f

/* Each lane's time among the keys. It is worked out in doubles, so a loop never coarsens. */
INLINE vf key_time(const struct age *age, double speed, double period) {
    double times[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        double at = precise_age(age, lane) * speed;
        double laps = period > 0 ? at / period : 0;
        times[lane] = laps > 0 && laps < 1e18 ? at - (double)(int64_t)laps * period : at;
    }
    return v_narrow(times);
}

/* Moves each lane on by its own random part of the loop. */
INLINE vf from_random_start(const struct layer_plan *layer, vu key, vf time) {
    vf period = v_splat(layer->last_key);
    time += period * (0.5f + 0.5f * roll(layer->salt, key, ROLL_PHASE));
    return v_select(v_at_least(time, period), time - period, time);
}

static inline void render_curve(const struct voice *voice, const struct axis_group *group) {
    const struct layer_plan *layer = voice->layer;
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    bool ends = !layer->def->loop && layer->when != SHD_WHEN_CONTINUOUS;
    bool starts_anywhere = layer->def->loop && layer->def->random_phase;
    FOR_VECTORS (v, voice->count) {
        vf time = key_time(&voice->age[v], group->speed, layer->def->loop ? layer->last_key : 0);
        if (starts_anywhere) time = from_random_start(layer, voice->age[v].key, time);
        vf gain = voice->gain[v];
        if (ends)
            gain *= fade_away(SHD_FADE_SMOOTH,
                              (layer->last_key / group->speed + CURVE_TAIL) - voice->age[v].now,
                              CURVE_TAIL);
        vpose pose = pose_zero();
        vu segments = u_splat(0);
        FOR_EACH_BIT (axis, group->axes) {
            const struct curve *curve = &layer->curves[axis];
            if (!SHORTCUT(group->same_times >> axis & 1)) segments = find_segments(curve, time);
            ((vf *)&pose)[axis] = curve_value(curve, segments, time) * gain * group->amount[axis];
        }
        emit(outlet, v, pose);
    }
}

static inline double curve_length(const struct layer_plan *layer, const struct axis_group *group) {
    if (layer->def->loop) return SHD_AUTO;
    double tail = 0;
    FOR_EACH_BIT (axis, group->axes)
        if (layer->curves[axis].segments[layer->curves[axis].count].value != 0) tail = CURVE_TAIL;
    return (double)layer->last_key / group->speed + tail;
}

static const struct layer_kind curve_kind = {
    .render = render_curve, .length = curve_length, .has_keys = true};

#endif
