/* The kernels that every step runs, compiled again for a tile whose cameras fit in one vector, as
 * a split screen's do. Their loops then need no setting up. The build defines SHDI_BACKEND_... for
 * the processor's default backend, which alone has these. */
#define SHDI_ONE_VECTOR

#include "kernels/kinds/kinds.h"
#include "kernels/mixer.h"
#include "kernels/plays.h"
#include "kernels/sense.h"

const struct backend shdi_one_vector = {
    .sense = sense,
    .advance = advance_plays,
    .evaluate = evaluate_plays,
    .duck = advance_ducks,
    .mix = mix_groups,
};
