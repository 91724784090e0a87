/* Jolts, which cameras and characters both feel. */
#ifndef SHDI_KERNELS_JOLT_H
#define SHDI_KERNELS_JOLT_H

#include "kernels/easing.h"

/* Sums the change of velocity for as long as it is sudden, so that a crash is the same jolt at any
 * frame rate. Returns the lanes in which that sum has just passed the threshold. */
INLINE vu feel_jolt(const struct setting *setting, float *burst, size_t v, vf change) {
    const shd_thresholds_def *limits = &setting->thresholds;
    vf before = v_at(burst, v);
    vf enough = v_splat(MAX(limits->jolt_speed, TINY));
    vu sudden =
        v_more(change, v_splat(limits->jolt_acceleration * setting->tick.seconds[WORLD_CLOCK]));
    vf after = v_keep(sudden, v_min(before + change, v_splat(HUGE_NUMBER)));
    v_put(burst, v, after);
    return v_less(before, enough) & v_at_least(after, enough);
}

#endif
