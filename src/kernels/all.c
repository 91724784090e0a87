/* The kernels, compiled once for each backend: the build defines one SHDI_BACKEND_..., and the
 * vocabulary in simd/ takes its width from that. Each header here is one kernel. */
#include "kernels/aim.h"
#include "kernels/apply.h"
#include "kernels/carry.h"
#include "kernels/inputs.h"
#include "kernels/kinds/kinds.h"
#include "kernels/mixer.h"
#include "kernels/priority.h"
#include "kernels/search.h"
#include "kernels/sense.h"
#include "simd/self_check.h"

#if defined(SHDI_BACKEND_AVX512)
#define THIS_BACKEND(use) use(avx512)
#elif defined(SHDI_BACKEND_AVX2)
#define THIS_BACKEND(use) use(avx2)
#elif defined(SHDI_BACKEND_SSE4)
#define THIS_BACKEND(use) use(sse4)
#elif defined(SHDI_BACKEND_NEON)
#define THIS_BACKEND(use) use(neon)
#elif defined(SHDI_BACKEND_WASM)
#define THIS_BACKEND(use) use(wasm)
#else
#define THIS_BACKEND(use) use(scalar)
#endif
#define AS_SYMBOL(name) shdi_backend_##name
#define AS_TEXT(name) #name

const struct backend THIS_BACKEND(AS_SYMBOL) = {
    .name = THIS_BACKEND(AS_TEXT),
    .kinds = layer_kinds,
    .fault = arithmetic_fault,
#if defined(SHDI_BACKEND_AVX2) || defined(SHDI_BACKEND_NEON)
    .one_vector = &shdi_one_vector,
    .one_vector_lanes = LANES,
#endif
    .check_shots = check_shots,
    .check_characters = check_characters,
    .set_shots = set_shots,
    .set_characters = set_characters,
    .sense = sense,
    .locate = locate,
    .ease = ease_setting,
    .aim = turn_heads,
    .signal = signal_of_cameras,
    .find_flagged = find_flagged,
    .find_within = find_within,
    .find_strayed = find_strayed,
    .find_ended = find_ended,
    .find_at_most = find_at_most,
    .advance = advance_plays,
    .claim_priority = claim_priority,
    .obey_priority = obey_priority,
    .evaluate = evaluate_plays,
    .probe = probe_layer,
    .duck = advance_ducks,
    .comfort = find_comfort,
    .mix = mix_groups,
    .advance_carries = advance_carries,
    .add_carries = add_carries,
    .read_bus = read_bus,
    .get_poses = get_poses,
    .get_views = get_views,
};
