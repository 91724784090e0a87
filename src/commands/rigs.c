/* Bodies and rigs: the shakes that always run on a camera. */
#include "commands/holds.h"

shd_status shdi_set_body(struct store *store, const struct command *command, struct batch *batch) {
    const struct body_args *args = command->args;
    struct hold hold = {SHD_SOURCE_BODY, SHD_AUTO, NULL, 1};
    struct held_shakes shakes = {.count = args->shake_count};
    for (uint32_t s = 0; s < shakes.count; s++) {
        shakes.plans[s] = plan_with_id(store, args->shakes[s].id);
        if (!shakes.plans[s])
            return FAIL(&store->error, SHD_STALE,
                        "shakes[%u]: is null, or has not been added to this world", s);
    }
    FOR_BATCH (tile, lane, batch) TRY(shdi_hold_only_reserve(store, tile, lane, &shakes, &hold));
    FOR_BATCH (tile, lane, batch) shdi_hold_only(store, tile, lane, &shakes, &hold);
    return SHD_OK;
}

/* What decides a camera's rig shakes, and those shakes. A command sets one of the two ids. */
struct style {
    uint64_t rig, fallback;
    struct held_shakes shakes;
};

static void add_shake(const struct store *store, struct held_shakes *shakes, uint64_t id) {
    shakes->plans[shakes->count] = plan_with_id(store, id);
    shakes->count += shakes->plans[shakes->count] != NULL;
}

/* Changes `style` to what a camera will have after the command, unless it is that already. */
static void find_style(const struct store *store, const struct command *command,
                       const struct tile *tile, uint32_t lane, uint64_t id, struct style *style) {
    uint64_t rig_id = command->kind == COMMAND_RIG ? id : tile->cameras.rig.id[lane];
    uint64_t fallback = command->kind == COMMAND_RIG ? tile->cameras.rig.fallback[lane] : id;
    if (rig_id == style->rig && fallback == style->fallback) return;
    const struct definition *found = shdi_catalog_find(&store->rigs, rig_id);
    const shd_rig_def *rig = found ? found->named->copy.def : NULL;
    *style = (struct style){rig_id, fallback, .shakes.count = 0};
    add_shake(store, &style->shakes, rig && rig->handheld ? shd_name_id(rig->handheld) : fallback);
    for (uint32_t s = 0; rig && s < rig->also_running_count; s++)
        add_shake(store, &style->shakes, shd_name_id(rig->also_running[s]));
}

static shd_status restyle(struct store *store, const struct command *command, struct batch *batch,
                          uint64_t id) {
    struct hold hold = {SHD_SOURCE_RIG, ((const struct rig_args *)command->args)->blend, NULL, 1};
    struct style style = {0};
    TRY(shdi_batch_need(store, batch, PART_RIG));
    FOR_BATCH (tile, lane, batch) {
        find_style(store, command, tile, lane, id, &style);
        TRY(shdi_hold_only_reserve(store, tile, lane, &style.shakes, &hold));
    }
    FOR_BATCH (tile, lane, batch) {
        find_style(store, command, tile, lane, id, &style);
        shdi_hold_only(store, tile, lane, &style.shakes, &hold);
        tile->cameras.rig.id[lane] = style.rig;
        tile->cameras.rig.fallback[lane] = style.fallback;
    }
    return SHD_OK;
}

shd_status shdi_set_rig(struct store *store, const struct command *command, struct batch *batch) {
    const struct rig_args *args = command->args;
    uint64_t id = shd_name_id(args->rig);
    const struct named_def *rig = id ? shdi_def_named(store, &store->rigs, "rig", args->rig) : NULL;
    if (id && !rig) return SHD_NOT_FOUND;
    TRY(restyle(store, command, batch, id));
    float scale = rig ? ((const shd_rig_def *)rig->copy.def)->transient_scale : 1;
    FOR_BATCH (tile, lane, batch) {
        shd_time now = tick_of(store, tile, lane)->now[WORLD_CLOCK];
        if (tile->cameras.transient_scale.to[lane] != scale)
            shdi_ramp_to(&tile->cameras.transient_scale, lane, now, now, scale, args->blend);
    }
    return SHD_OK;
}

shd_status shdi_set_handheld(struct store *store, const struct command *command,
                             struct batch *batch) {
    const struct rig_args *args = command->args;
    if (args->shake.id && !shdi_plan_of(store, args->shake)) return SHD_STALE;
    return restyle(store, command, batch, args->shake.id);
}
