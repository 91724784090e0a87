/* Priority: while a higher shake sounds in a group, lower ones there are held down. Every pool
 * first claims its groups, and then every pool obeys the claims. */
#ifndef SHDI_KERNELS_PRIORITY_H
#define SHDI_KERNELS_PRIORITY_H

#include "kernels/plays.h"

static inline void claim_priority(const struct play_lanes *plays, float *const *claims,
                                  struct scratch scratch) {
    float priority = (float)plays->plan->def->priority;
    struct levels levels = measure_levels(plays, &scratch);
    FOR_LAYERS (layer, plays->plan) {
        if (!(plays->tile->setting->mixer->priority_groups >> layer->group & 1)) continue;
        struct scratch own = scratch;
        const float *level = measure_layer(plays, layer, &levels, &own);
        for (size_t i = 0; i < plays->count; i++) {
            float *claim = &claims[layer->group][plays->plays->play.lane[plays->first + i]];
            if (level[i] > 0 && priority > *claim) *claim = priority;
        }
    }
}

static inline void obey_priority(const struct play_lanes *plays, float *const *claims,
                                 const uint32_t *chosen) {
    const struct setting *setting = plays->tile->setting;
    const struct play *play = &plays->plays->play;
    struct instant step_start = split_time(setting->tick.start[WORLD_CLOCK]);
    size_t first = plays->first / LANES;
    FOR_LAYERS (layer, plays->plan) {
        const shd_group_def *group = &setting->mixer->def->groups[layer->group];
        const struct both_ends *left = LAYER_STATE(struct both_ends, plays->plays, layer->priority);
        struct easing easing =
            easing_over(&setting->tick, WORLD_CLOCK, group->let_back_up_at, group->held_down_at);
        FOR_VECTORS (v, plays->count) {
            vu held = v_more(v_pick(claims[layer->group], plays->cameras, v),
                             v_splat((float)plays->plan->def->priority));
            vf target = v_select(held, v_splat(1 - group->held_down_by), v_splat(1));
            /* A play that starts under a higher one starts held, and so never pokes through. */
            vf age = seconds_since(u_at(play->start_seconds, first + v),
                                   u_at(play->start_counts, first + v), step_start);
            vf from = v_select(v_positive(age), v_at(left->after, first + v), target);
            vu obeys = chosen ? u_pick(chosen, plays->cameras, v) : u_mask_if(true);
            v_put(left->before, first + v, v_select(obeys, from, v_at(left->before, first + v)));
            v_put(left->after, first + v,
                  v_select(obeys, ease(easing, from, target), v_at(left->after, first + v)));
        }
    }
}

#endif
