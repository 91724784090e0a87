#include "replay/focus.h"

#include "commands/aiming.h"
#include "commands/define.h"
#include "state/slots.h"
#include "state/watchers.h"
#include "world/world.h"

bool shdi_keep(struct slot_set *kept, shd_camera camera) {
    if (!camera.generation || camera.slot >= SHD_MAX_CAMERAS || has_slot(kept, camera.slot))
        return false;
    add_slot(kept, camera.slot);
    return true;
}

struct search {
    const struct store *store;
    struct slot_set *kept;
    shd_camera *waiting;
    size_t count;
};

static void need(struct search *search, shd_camera camera) {
    if (camera_is_live(search->store, camera) && shdi_keep(search->kept, camera))
        search->waiting[search->count++] = camera;
}

void shdi_keep_needed(shd_world *world, struct slot_set *kept, const shd_camera *cameras,
                      size_t count, shd_camera *waiting) {
    struct search search = {&world->store, kept, waiting, 0};
    for (size_t i = 0; i < count; i++)
        if (has_slot(kept, cameras[i].slot)) waiting[search.count++] = cameras[i];
    while (search.count) {
        shd_camera camera = waiting[--search.count];
        const struct tile *tile = tile_of(search.store, camera.slot);
        uint32_t lane = camera.slot % TILE;
        need(&search, watch_target(tile, lane));
        need(&search, target_of(&tile->cameras.action, lane));
        need(&search, target_of(&tile->cameras.delayed_action, lane));
        FOR_SHARES (share, search.store, tile, lane) need(&search, share->source);
    }
}

/* Removing a camera is what forgets everything about it; then it is given its slot back. */
shd_status shdi_blank_cameras(shd_world *world, const shd_camera *cameras, size_t count) {
    if (!count) return SHD_OK;
    TRY(shd_camera_remove_many(world, cameras, count));
    for (size_t i = 0; i < count; i++)
        tile_of(&world->store, cameras[i].slot)
            ->cameras.identity.generation[cameras[i].slot % TILE] = cameras[i].generation;
    for (size_t i = 0; i < count; i++) {
        struct tile *tile = tile_of(&world->store, cameras[i].slot);
        if (!has_bit(tile->in_use, cameras[i].slot % TILE)) shdi_tile_recount(&world->store, tile);
    }
    return SHD_OK;
}

void shdi_rest_tiles(shd_world *world, const struct slot_set *kept) {
    static const uint64_t none[TILE / 64];
    FOR_TILES (tile, &world->store) {
        tile->left_out =
            kept && !memcmp(kept->words + tile->index * COUNT_OF(none), none, sizeof none);
    }
}

shd_status shdi_swap_shake(shd_world *world, const shd_shake_def *def) {
    return shdi_define_shake(&world->store, def, 0);
}
