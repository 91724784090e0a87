/* The damped spring sin(b x) exp(-x) that kicks and responses share. */
#ifndef SHDI_PLAN_SPRING_H
#define SHDI_PLAN_SPRING_H

#include "simd/maths.h"

struct spring {
    vf b;     /* so that each swing is `overshoot` of the one before */
    vf reach; /* x when it has settled */
    vf peak;  /* x at its first peak */
    vf scale; /* takes that peak to 1 */
};

/* A spring that does not overshoot is the limit of small b, where sin(b x) / b is x. This b is as
 * close to it as a float can tell. */
#define CRITICAL_B 1e-6f

INLINE vf spring_swing(vf b, vf x) { return v_sin_turns(b * x * (0.5f / PI)) * v_decay(x); }

static inline struct spring spring_with(vf overshoot) {
    vf swing = v_log2(v_clamp(overshoot, TINY, 0.9f)) * -0.693147181f;
    vf b = v_select(v_at_least(overshoot, v_splat(TINY)), PI / swing, v_splat(CRITICAL_B));
    vf peak = v_atan2(b, v_splat(1)) / b;
    return (struct spring){b, 4.7f + 2.9f / (1.f + b), peak, 1.f / spring_swing(b, peak)};
}

#endif
