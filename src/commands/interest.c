/* A point of interest: a held shake, scales of 0 and an aim, given and taken together. */
#include "commands/aiming.h"
#include "commands/holds.h"

static void aim_at_interest(const struct store *store, struct tile *tile, uint32_t lane,
                            shd_aim_def aim) {
    uint32_t *flags = &tile->cameras.action.flags[lane];
    if (aim.at == SHD_AIM_AT_NOTHING) {
        if (!(*flags & AIM_BY_INTEREST))
            return; /* An aim that the host gave is not ours to undo. */
        aim.speed = tile->cameras.action.speed[lane];
    }
    shdi_start_aim(store, tile, lane, &aim);
    if (aim.at == SHD_AIM_AT_NOTHING) return;
    *flags |= AIM_BY_INTEREST;
    shdi_cancel_delayed_aim(tile, lane);
}

shd_status shdi_set_interest(struct store *store, const struct command *command,
                             struct batch *batch) {
    const shd_interest_def *given = ((const struct interest_args *)command->args)->def;
    shd_interest_def def;
    shdi_def_load(&shdi_interest_type, given, &def);
    struct hold hold = {SHD_SOURCE_INTEREST, SHD_AUTO, def.position, def.strength};
    struct held_shakes shakes = {.count = shd_name_id(def.shake) != 0};
    if (shakes.count) shakes.plans[0] = shdi_plan_named(store, "shake", def.shake);
    if (shakes.count && !shakes.plans[0]) return SHD_NOT_FOUND;
    uint32_t suppressed = 0;
    for (uint32_t i = 0, group; i < def.suppress_count; i++) {
        TRY(shdi_group_find(store, def.suppresses[i], &group));
        suppressed |= 1u << group;
    }
    shd_aim_def aim;
    shdi_def_load(&shdi_aim_type, NULL, &aim);
    aim.at = given && def.aims ? SHD_AIM_AT_POINT : SHD_AIM_AT_NOTHING;
    aim.speed = def.speed;
    memcpy(aim.point, def.position, sizeof aim.point);

    if (aim.at != SHD_AIM_AT_NOTHING) TRY(shdi_batch_need(store, batch, PART_AIM));
    FOR_BATCH_TILES (tile, batch)
        NEED(&store->error,
             shdi_scales_reserve(store, tile, suppressed, MIN(tile->marked_count, TILE)));
    FOR_BATCH (tile, lane, batch) TRY(shdi_hold_only_reserve(store, tile, lane, &shakes, &hold));
    FOR_BATCH (tile, lane, batch) {
        shdi_hold_only(store, tile, lane, &shakes, &hold);
        for (uint32_t g = 0; g < store->mixer->group_count; g++)
            shdi_entry_set(tile, lane, ENTRY_SCALE, g, INTEREST_SOURCE,
                           suppressed >> g & 1 ? 0.f : 1.f);
        aim_at_interest(store, tile, lane, aim);
    }
    return SHD_OK;
}
