/* Footing: whether a character is on the ground, and its jumps and landings.
 *
 * A host's ground flag flickers on stairs, and may come a little before or after the change of
 * velocity that goes with it. So a character that loses the flag only skips, and keeps walking,
 * until it has pushed off, is falling fast, or has stayed up too long. And the vertical speed from
 * before a push is kept for a moment, for a flag that is late. */
#ifndef SHDI_KERNELS_FOOTING_H
#define SHDI_KERNELS_FOOTING_H

#include "kernels/backend.h"
#include "simd/maths.h"

#define LONGEST_SKIP 0.2f  /* Seconds: the fall from a tall stair. */
#define FASTEST_SKIP 350.f /* The falling speed gained since the ground, in cm a second. */
#define FLAG_GRACE 0.09f   /* The seconds by which the flag and the velocity may disagree. */
#define LEAST_PUSH 40.f    /* The upward speed gained in one step. */

/* Takes the footing in `flags` across a step in which the vertical speed went from `last` to `now`,
 * and returns the events that fire. Lanes that are not `known` start afresh from the host's flag.
 */
INLINE vu find_footing(const struct setting *setting, const struct character *character, size_t v,
                       vu *flags, vu known, vf last, vf now) {
    vf grace = v_at(character->grace, v);
    vu pushed = known & v_at_least(now - last, v_splat(LEAST_PUSH));
    vu was_grounded = u_has(*flags, WAS_GROUNDED);
    vu grounded = u_has(*flags, SHD_CHARACTER_GROUNDED);
    vu unsettled = v_positive(grace) | ~u_lacks(*flags, IS_SKIPPING | NEAR_GROUND);
    if (SHORTCUT(!v_any(pushed | (grounded ^ was_grounded) | unsettled))) return u_splat(0);

    const shd_thresholds_def *limits = &setting->thresholds;
    float step = setting->tick.seconds[WORLD_CLOCK];
    vu skipped = known & u_has(*flags, IS_SKIPPING);
    vu recent = known & v_positive(grace);
    vu near_ground = recent & u_has(*flags, NEAR_GROUND);
    vu rising = v_at_least(now, v_splat(limits->jump_speed));
    vu taking_off = near_ground & rising & ~was_grounded & ~skipped;
    grounded &= ~taking_off; /* A flag that flickers just after a jump does not end it. */
    vu flipped = known & (grounded ^ was_grounded);
    vf rise = v_select(recent | skipped, v_at(character->rise, v), last);

    vu loose = (flipped | skipped) & ~grounded;
    vu too_long = v_more(v_at(character->air_time, v) + step, v_splat(LONGEST_SKIP));
    vu jumps = loose & rising & (too_long | v_at_least(now - rise, v_splat(limits->jump_speed)));
    vu falls = too_long | v_more(rise - now, v_splat(FASTEST_SKIP)) |
               u_has(*flags, SHD_CHARACTER_SWIMMING);
    vu skips = loose & ~jumps & ~falls;

    vu touches = flipped & grounded;
    vf falling = v_max(-v_min(v_min(rise, last), now), v_splat(0));
    vu lands = touches & ~skipped & v_at_least(falling, v_splat(limits->land_speed));
    vf landing = v_flush_tiny(v_progress(falling, v_splat(limits->land_full_at)));
    v_put(character->landing, v, v_select(lands, landing, v_at(character->landing, v)));

    grace = v_flush_tiny(v_keep(recent, v_max(grace - step, v_splat(0))));
    grace = v_select(pushed | flipped, v_splat(FLAG_GRACE), grace);
    v_put(character->grace, v, grace);
    v_put(character->rise, v, v_keep(v_positive(grace) | skips, v_select(touches, now, rise)));
    *flags = u_select(u_splat(WAS_GROUNDED | IS_SKIPPING | NEAR_GROUND),
                      (grounded & WAS_GROUNDED) | (skips & IS_SKIPPING) |
                          ((flipped | near_ground) & NEAR_GROUND),
                      *flags);
    return (lands & FIRED_LAND) | (jumps & FIRED_JUMP);
}

#endif
