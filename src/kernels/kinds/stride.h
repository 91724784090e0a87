/* Stride: bob and sway. Its clock is the character's count of steps, which also fires the
 * footsteps, so the two cannot drift apart. */
#ifndef SHDI_KERNELS_KINDS_STRIDE_H
#define SHDI_KERNELS_KINDS_STRIDE_H

#include "kernels/voice.h"

static inline void render_stride(const struct voice *voice, const struct axis_group *group) {
    const struct camera_lanes *tile = voice->plays->tile;
    const struct stride *stride = &tile->cameras->stride;
    const uint32_t *cameras = voice->cameras;
    struct outlet outlet = open_outlet(voice->bus, group->channels);
    float fraction = tile->moment->fraction;
    float early = tile->setting->tick.seconds[WORLD_CLOCK] * (1 - fraction);
    FOR_VECTORS (v, voice->count) {
        struct elapsed steps = {u_pick(stride->steps, cameras, v),
                                v_pick(stride->phase, cameras, v)};
        if (fraction < 1)
            steps.part -= v_min(v_pick(stride->rate, cameras, v) * early, v_splat(1000));
        vf gain = v_smoothstep(eased_at(stride->gait_before, stride->gait, cameras, v, fraction)) *
                  voice->gain[v];
        vf side = v_sin_turns(turns_after(group->rate, steps));
        vf sway = side * gain;
        vf bob = (2.f * side * side - 1.f) * gain; /* This is -cos of twice the angle. */
        const float *amount = group->amount;
        emit(outlet, v,
             (vpose){{bob * amount[FORWARD], sway * amount[RIGHT], bob * amount[UP]},
                     {bob * amount[PITCH], sway * amount[YAW], sway * amount[ROLL]},
                     bob * amount[LENS]});
    }
}

static const struct layer_kind stride_kind = {.render = render_stride, .cycles_in_pairs = true};

#endif
