/* Jolts, which cameras and characters both feel. */
#ifndef SHDI_KERNEL_JOLT_H
#define SHDI_KERNEL_JOLT_H

#include "kernels/lanes.h"

/* Sums the change of velocity for as long as it is sudden, so that a crash is the same jolt at any
 * frame rate. Returns the lanes in which that sum has just passed the threshold. */
INLINE vu feel_jolt(const struct setting *setting, float *burst, vf change) {
    const shd_thresholds_def *limits = &setting->thresholds;
    vf before = v_load(burst), enough = v_all(MAX(limits->jolt_speed, TINY));
    vu sudden =
        v_more(change, v_all(limits->jolt_acceleration * setting->tick.seconds[WORLD_CLOCK]));
    vf after = v_keep(sudden, v_min(before + change, v_all(HUGE_NUMBER)));
    v_store(burst, after);
    return v_less(before, enough) & v_at_least(after, enough);
}

#endif
