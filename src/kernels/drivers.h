/* Drivers: a signal mapped to a strength, delayed, and eased. */
#ifndef SHDI_KERNELS_DRIVERS_H
#define SHDI_KERNELS_DRIVERS_H

#include "kernels/signals.h"

INLINE vf driver_target(const struct driver_plan *driver, vf signal, bool is_ramp) {
    vf past = v_flush_tiny(signal) - driver->starts_at;
    vf x = !is_ramp && driver->width == 0 ? v_keep(v_at_least(past, v_splat(0)), v_splat(1))
                                          : v_clamp(past / driver->width, 0, 1);
    if (!is_ramp && driver->power > 1) x *= driver->power == 3 ? x * x : x;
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

/* The usual driver is a ramp with no delay, on plays that have all started. That is passed as a
 * constant, so that its loop has no branch. A fresh play takes its target at once. */
INLINE void follow_signal(const struct play_lanes *plays, const struct driver_plan *given,
                          const float *signal, struct easing easing, bool usual) {
    const struct driver_plan driver = *given;
    const struct both_ends *state = LAYER_STATE(struct both_ends, plays->plays, driver.column);
    float *before = state->before + plays->first;
    float *after = state->after + plays->first;
    FOR_VECTORS (v, plays->count) {
        vf target = driver_target(&driver, v_at(signal, v), usual);
        vf from = v_at(after, v);
        if (!usual) {
            size_t row = plays->first / LANES + v;
            vu fresh = u_has(u_at(plays->plays->play.flags, row), PLAY_FRESH);
            if (driver.ring) target = delayed(plays, given, row, target, fresh);
            from = v_select(fresh, target, from);
        }
        ease_ends(easing, before, after, v, from, target);
    }
}

OUTLINE void follow_any_signal(const struct play_lanes *plays, const struct driver_plan *driver,
                               const float *signal, const struct easing *easing) {
    follow_signal(plays, driver, signal, *easing, false);
}

OUTLINE void advance_drivers(const struct play_lanes *plays, const struct age *age, bool any_fresh,
                             struct scratch scratch) {
    const struct plan *plan = plays->plan;
    const struct tick *tick = &plays->tile->setting->tick;
    bool paused = tick->paused[plan->clock];
    float shares[2 * SHD_MAX_LAYERS * SHD_MAX_DRIVERS];
    for (size_t v = 0; v * LANES < 2 * plan->driver_count; v++)
        v_put(shares, v,
              v_keep(u_mask_if(!paused),
                     easing_shares(v_at(plan->rates, v), tick->seconds[plan->clock])));
    for (size_t d = 0; d < plan->driver_count; d++) {
        const struct driver_plan *driver = &plan->drivers[d];
        struct easing easing = {v_splat(shares[2 * d]), v_splat(shares[2 * d + 1]),
                                v_splat(paused ? 0 : ARRIVED)};
        struct scratch own = scratch;
        const float *signal = signal_of_plays(plays, age, driver->signal, &own);
        if (SHORTCUT(!any_fresh && !driver->ring && driver->width != 0 && driver->power == 1)) {
            follow_signal(plays, driver, signal, easing, true);
        } else {
            follow_any_signal(plays, driver, signal, &easing);
        }
    }
}

#endif
