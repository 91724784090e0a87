/* Drivers: a signal mapped to a strength, delayed, and eased. */
#ifndef SHDI_KERNELS_DRIVERS_H
#define SHDI_KERNELS_DRIVERS_H

#include "kernels/signals.h"

INLINE vf driver_target(const struct driver_plan *driver, vf signal) {
    vf past = v_flush_tiny(signal) - driver->starts_at;
    vf x = driver->width == 0 ? v_keep(v_at_least(past, v_splat(0)), v_splat(1))
                              : v_clamp(past / driver->width, 0, 1);
    if (driver->power > 1) x *= driver->power == 3 ? x * x : x;
    return v_flush_tiny(driver->at_start * (1.f - x) + driver->at_full * x);
}

/* Writes the target into the ring at each tick that the step passed, and reads an earlier one back.
 * `v` counts vectors from the pool's first row. */
static inline vf delayed(const struct play_lanes *plays, const struct driver_plan *driver, size_t v,
                         vf now, vu fresh) {
    enum { TICK = SHD_SECOND / DELAY_RATE };
    const struct tick *step = &plays->tile->setting->tick;
    float *const *ring = LAYER_STATE(float *, plays->plays,
                                     driver->column + sizeof(struct both_ends) / sizeof(void *));
    shd_time end = step->end[plays->plan->clock];
    uint32_t tick = (uint32_t)(end / TICK);
    uint32_t last = driver->ring - 1;
    uint32_t passed =
        (uint32_t)MIN(end / TICK - step->start[plays->plan->clock] / TICK, driver->ring);
    for (uint32_t back = 0, count = v_any(fresh) ? driver->ring : passed; back < count; back++) {
        float *cells = ring[(tick - back) & last];
        v_put(cells, v, back < passed ? now : v_select(fresh, now, v_at(cells, v)));
    }

    vf delay =
        driver->reacts_after +
        driver->delay_varies_by * roll(driver->salt, u_at(plays->plays->play.key, v), ROLL_DRIVER);
    /* This is in ticks, counted from the one that is yet to come: `now` stands in for that. */
    vf ago = v_clamp(delay, 0, 1) * (float)DELAY_RATE + (1 - (float)(end % TICK) / TICK);
    vu back = v_to_int(ago);
    float later[LANES], earlier[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t cell = tick + 1 - *u_lane(&back, lane);
        later[lane] = ring[cell & last][v * LANES + lane];
        earlier[lane] = ring[(cell - 1) & last][v * LANES + lane];
    }
    return v_flush_tiny(v_lerp(v_select(u_equal(back, u_splat(0)), now, v_load(later)),
                               v_load(earlier), ago - v_from_int(back)));
}

static inline void advance_driver(const struct play_lanes *plays, const struct driver_plan *given,
                                  const struct age *age, struct scratch scratch) {
    const struct driver_plan driver = *given;
    const float *signal = signal_of_plays(plays, age, driver.signal, &scratch);
    const struct both_ends *state = LAYER_STATE(struct both_ends, plays->plays, driver.column);
    float *before = state->before + plays->first;
    float *after = state->after + plays->first;
    const uint32_t *flags = plays->plays->play.flags + plays->first;
    struct easing easing = easing_over(&plays->tile->setting->tick, plays->plan->clock,
                                       driver.rise_rate, driver.fall_rate);
    FOR_VECTORS (v, plays->count) {
        vu fresh = u_has(u_at(flags, v), PLAY_FRESH);
        vf target = driver_target(&driver, v_at(signal, v));
        if (driver.ring) target = delayed(plays, given, plays->first / LANES + v, target, fresh);
        ease_ends(easing, before, after, v, v_select(fresh, target, v_at(after, v)), target);
    }
}

#endif
