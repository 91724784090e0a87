/* Drivers: a signal mapped to a strength, delayed, and eased. */
#ifndef SHDI_KERNEL_DRIVERS_H
#define SHDI_KERNEL_DRIVERS_H

#include "kernels/signals.h"
#include "kernels/voice.h"

#define MOST_GAIN 1e6f /* products of strengths stop here, so that every sum stays finite */

INLINE vf bounded_gain(vf gain) { return v_flush_tiny(v_min(gain, v_all(MOST_GAIN))); }

INLINE vf driver_target(const struct driver_plan *driver, vf signal) {
    vf past = v_flush_tiny(signal) - driver->starts_at;
    vf x = driver->width == 0 ? v_keep(v_at_least(past, v_all(0)), v_all(1))
                              : v_clamp(past / driver->width, 0, 1);
    if (driver->power > 1) x *= driver->power == 3 ? x * x : x;
    return v_flush_tiny(driver->at_start * (1.f - x) + driver->at_full * x);
}

/* Which of a ring's ticks a time is in, and how far through. */
static inline shd_time ring_tick(shd_time time, float *through) {
    enum { RING_TICK = SHD_SECOND / RING_RATE };
    *through = (float)(time % RING_TICK) / RING_TICK;
    return time / RING_TICK;
}

/* Writes the target into the ring at each tick that the step passed, and reads it back later. */
static inline void delay_targets(const struct lanes *plays, const struct layer_plan *layer,
                                 const struct driver_plan *driver, const uint32_t *fresh,
                                 float *target) {
    const struct tick *tick = &plays->setting->tick;
    float *ring = play_floats(plays, LAYERS, driver->column + DRIVER_RING), through;
    uint32_t capacity = plays->plays->capacity, last = driver->ring - 1,
             *index = plays->scratch->index;
    shd_time from = ring_tick(tick->start[plays->plan->clock], &through);
    shd_time to = ring_tick(tick->end[plays->plan->clock], &through);
    uint32_t passed = (uint32_t)MIN(to - from, driver->ring);

    FOR_VECTORS (i, plays->count) {
        vf now = v_load(target + i);
        vu is_fresh = u_load(fresh + i);
        for (uint32_t back = 0, end = v_any(is_fresh) ? driver->ring : passed; back < end; back++) {
            float *cell = ring + (((uint32_t)to - back) & last) * capacity + i;
            v_store(cell, back < passed ? now : v_select(is_fresh, now, v_load(cell)));
        }
        vu key = u_load(play_words(plays, PLAY, KEY) + i);
        vf delay = driver->reacts_after +
                   layer->def->variation.delay * roll(layer, key, ROLL_DRIVER + driver->column);
        /* In ticks, counted from the one that is yet to come: `now` stands in for that. */
        vf ago = v_clamp(delay, 0, 1) * (float)RING_RATE + (1 - through);
        vu back = v_to_int(ago), newer = (uint32_t)to + 1u - back;
        u_store(index, (newer & last) * capacity + u_count_from(i));
        vf later = v_select(u_equal(back, u_all(0)), now, v_gather(ring, index));
        u_store(index, ((newer - 1u) & last) * capacity + u_count_from(i));
        v_store(target + i,
                v_flush_tiny(v_lerp(later, v_gather(ring, index), ago - v_from_int(back))));
    }
}

/* Returns whether any lane has yet to arrive, at either end of the step. */
static inline bool advance_driver(const struct lanes *plays, const struct layer_plan *layer,
                                  struct driver_plan driver, const uint32_t *fresh) {
    const float *signal = signal_row(plays, driver.signal);
    float *target = plays->scratch->gain, *before = play_floats(plays, LAYERS, driver.column);
    size_t column = plays->plays->capacity;
    struct easing easing =
        easing_over(&plays->setting->tick, plays->plan->clock, driver.rise_rate, driver.fall_rate);
    struct claim ahead = claim_ahead(plays->scratch, plays->count, HEAVY_LOOP);
    vu moving = u_all(0);
    if (driver.ring) {
        FOR_VECTORS (i, plays->count)
            v_store(target + i, driver_target(&driver, v_load(signal + i)));
        delay_targets(plays, layer, &driver, fresh, target);
    }
    FOR_VECTORS (i, plays->count) {
        read_ahead(ahead, i);
        vf wanted = driver.ring ? v_load(target + i) : driver_target(&driver, v_load(signal + i));
        moving |= v_differ(v_load(before + column + i), wanted);
        ease_columns(easing, before + i, column, wanted, u_load(fresh + i));
    }
    return v_any(moving);
}

/* out = gain times an eased pair of a play's columns. */
static inline const float *times_eased(const struct lanes *plays, const float *gain, size_t part,
                                       size_t column, float *out) {
    const float *before = play_floats(plays, part, column);
    size_t stride = plays->plays->capacity;
    float fraction = plays->moment->fraction;
    FOR_VECTORS (i, plays->count) {
        v_store(out + i, bounded_gain(v_load(gain + i) * eased_at(before, stride, i, fraction)));
    }
    return out;
}

#endif
