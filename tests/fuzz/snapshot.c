/* A snapshot is refused and changes nothing, or gives a world that works and can be saved again. */
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct tape input = {0};
    tape_write(data, size, &input);
    repair_snapshot(input.bytes, input.size);

    shd_world_def def = small_world();
    struct match match = match_begin(&def, 1);
    shd_world *world = match.world;
    match_advance(&match);
    uint64_t before = state_hash(world);
    uint32_t flags = size % 2 ? SHD_RESTORE_KEEP_VIEWER : 0;
    if (shd_snapshot_restore(world, input.bytes, input.size, flags) != SHD_OK) {
        REQUIRE(state_hash(world) == before);
    } else {
        for (int step = 0; step < 3; step++) {
            REQUIRE(poses_are_finite(world));
            shd_step(world, 0.01 + 0.4 * step);
        }
        struct tape again = tape_of_snapshot(world);
        shd_status status = shd_snapshot_restore(world, again.bytes, again.size, 0);
        REQUIRE(status == SHD_OK || status == SHD_OUT_OF_MEMORY);
        tape_release(&again);
    }
    shd_world_destroy(world);
    tape_release(&input);
    return 0;
}
