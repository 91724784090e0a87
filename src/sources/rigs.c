/* Bodies and rigs: the shakes that always run on a camera. */
#include "sources/holds.h"

struct shakes {
    const struct plan *plans[MOST_HELD + 1];
    uint32_t count;
};

static bool reserve_shakes(struct store *store, struct tile *tile, struct hold hold,
                           const struct shakes *shakes) {
    for (uint32_t s = 0; s < shakes->count; s++) {
        hold.plan = shakes->plans[s];
        if (!shdi_hold_reserve(store, tile, &hold)) return false;
    }
    return true;
}

shd_status shdi_set_body(struct store *store, const struct command *command,
                         struct tile *selected) {
    const struct body_args *args = command->args;
    struct hold hold = {SHD_SOURCE_BODY, NULL, SHD_AUTO, NULL};
    struct shakes shakes = {.count = args->shake_count};
    for (uint32_t s = 0; s < shakes.count; s++) {
        shakes.plans[s] = shdi_plan_of(store, args->shakes[s]);
        if (!shakes.plans[s])
            return FAIL(&store->error, SHD_STALE,
                        "shakes[%u]: is null, or has not been added to this world", s);
    }
    FOR_SELECTED (tile, selected) NEED(store, reserve_shakes(store, tile, hold, &shakes));
    TRY(shdi_hold_make_way(store, selected, SHD_SOURCE_BODY, shakes.count));
    FOR_SELECTED (tile, selected) {
        float weights[TILE];
        shdi_weigh_selected(tile, 1, weights);
        shdi_hold_only(store, tile, hold, shakes.plans, shakes.count, weights);
    }
    return SHD_OK;
}

/* What decides a camera's rig shakes. A command sets one of the two. */
struct style {
    uint64_t rig, fallback;
};

static struct style style_after(const struct tile *tile, uint32_t lane, uint32_t column,
                                uint64_t id) {
    return (struct style){column == RIG_ID ? id : ids(&tile->cameras, RIG, RIG_ID)[lane],
                          column == RIG_FALLBACK ? id
                                                 : ids(&tile->cameras, RIG, RIG_FALLBACK)[lane]};
}

static void add_shake(const struct store *store, struct shakes *shakes, uint64_t id) {
    const struct entry *entry = shdi_catalog_find(&store->shakes, id);
    if (entry) shakes->plans[shakes->count++] = entry->plan;
}

static struct shakes shakes_of(const struct store *store, struct style style) {
    const struct entry *entry = shdi_catalog_find(&store->rigs, style.rig);
    const shd_rig_def *rig = entry ? entry->named->copy.def : NULL;
    struct shakes shakes = {0};
    add_shake(store, &shakes, rig && rig->handheld ? shd_name_id(rig->handheld) : style.fallback);
    for (uint32_t s = 0; rig && s < rig->also_running_count; s++)
        add_shake(store, &shakes, shd_name_id(rig->also_running[s]));
    return shakes;
}

/* Goes through the styles that a tile's selected cameras will have: first to reserve, which counts
 * the most shakes in any, and then to hold. */
static bool visit_styles(struct store *store, struct tile *tile, struct hold hold, uint32_t column,
                         uint64_t id, uint32_t *most) {
    bool done[TILE] = {0};
    for (uint32_t first = 0; first < tile->cameras.count; first++) {
        if (!tile->lanes[first].marks || done[first]) continue;
        struct style style = style_after(tile, first, column, id);
        struct shakes shakes = shakes_of(store, style);
        float weights[TILE];
        shdi_weigh_selected(tile, LEAVE_AS_IT_IS, weights);
        for (uint32_t lane = first; lane < tile->cameras.count; lane++) {
            struct style own = style_after(tile, lane, column, id);
            if (tile->lanes[lane].marks && own.rig == style.rig && own.fallback == style.fallback)
                weights[lane] = 1, done[lane] = true;
        }
        if (most) {
            *most = MAX(*most, shakes.count);
            if (!reserve_shakes(store, tile, hold, &shakes)) return false;
        } else {
            shdi_hold_only(store, tile, hold, shakes.plans, shakes.count, weights);
        }
    }
    return true;
}

static shd_status restyle(struct store *store, struct tile *selected, uint32_t column, uint64_t id,
                          double blend) {
    struct hold hold = {SHD_SOURCE_RIG, NULL, blend, NULL};
    uint32_t most = 0;
    FOR_SELECTED (tile, selected) {
        NEED(store, table_need(&tile->cameras, &store->allocator, RIG));
        NEED(store, visit_styles(store, tile, hold, column, id, &most));
    }
    TRY(shdi_hold_make_way(store, selected, SHD_SOURCE_RIG, most));
    FOR_SELECTED (tile, selected) {
        visit_styles(store, tile, hold, column, id, NULL);
        FOR_SELECTED_LANES (lane, tile) ids(&tile->cameras, RIG, column)[lane] = id;
    }
    return SHD_OK;
}

shd_status shdi_set_rig(struct store *store, const struct command *command, struct tile *selected) {
    const struct rig_args *args = command->args;
    uint64_t id = shd_name_id(args->rig);
    const struct named_def *rig = id ? shdi_def_named(store, &store->rigs, "rig", args->rig) : NULL;
    if (id && !rig) return SHD_NOT_FOUND;
    TRY(restyle(store, selected, RIG_ID, id, args->blend));
    float scale = rig ? ((const shd_rig_def *)rig->copy.def)->transient_scale : 1;
    shd_time now = store_now(store, WORLD_CLOCK);
    FOR_SELECTED (tile, selected) {
        FOR_SELECTED_LANES (lane, tile)
            if (floats(&tile->cameras, RIG, RAMP_TO)[lane] != scale)
                shdi_ramp_to(&tile->cameras, RIG, lane, now, now, scale, args->blend);
    }
    return SHD_OK;
}

shd_status shdi_set_handheld(struct store *store, const struct command *command,
                             struct tile *selected) {
    const struct rig_args *args = command->args;
    if (args->shake.id && !shdi_plan_of(store, args->shake)) return SHD_STALE;
    return restyle(store, selected, RIG_FALLBACK, args->shake.id, args->blend);
}
