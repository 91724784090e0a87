/* What a pose's lens does to a field of view. */
#ifndef SHDI_KERNELS_LENS_H
#define SHDI_KERNELS_LENS_H

#include "simd/maths.h"

#define NARROWEST_USUAL_VIEW 30.f /* In degrees. */

/* The lens adds its degrees to a usual view, and acts in proportion in a narrower one. Once it has
 * used half of the room toward 0 or 180 degrees, it bends so as never to get there. A panorama has
 * room up to 360. */
INLINE vf field_of_view(vf fov, vf lens) {
    lens *= v_min(fov / NARROWEST_USUAL_VIEW, v_splat(1));
    vf widest = v_select(v_less(fov, v_splat(180)), v_splat(180), v_splat(360));
    vf knee = 0.5f * v_select(v_less(lens, v_splat(0)), fov, widest - fov);
    vf over = v_abs(lens) - knee;
    vu bends = v_positive(over);
    if (!SHORTCUT(!v_any(bends))) {
        vf room = v_flush_tiny(0.5f * knee);
        over = v_max(over, v_splat(TINY));
        lens = v_select(
            bends,
            v_flush_tiny(v_signed(knee + over * room / v_sqrt(over * over + room * room), lens)),
            lens);
    }
    return fov + lens;
}

#endif
