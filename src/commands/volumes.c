#include "commands/volumes.h"

#include "commands/events.h"
#include "commands/holds.h"
#include "kernels/easing.h"
#include "state/reach.h"
#include "state/volume_index.h"

static shd_status read_volume(struct store *store, const shd_volume_def *given,
                              struct volume *volume) {
    shd_volume_def def;
    shdi_def_load(&shdi_volume_type, given, &def);
    if (shd_name_id(def.shake) && !shdi_plan_named(store, "shake", def.shake)) return SHD_NOT_FOUND;
    *volume = (struct volume){
        .region = {.radius = def.radius,
                   .blend = def.blend,
                   .falloff = 1,
                   .is_box = def.shape == SHD_SHAPE_BOX,
                   .tags = def.tags},
        .shake = shd_name_id(def.shake),
        .on_enter = shd_name_id(def.on_enter),
        .on_exit = shd_name_id(def.on_exit),
        .strength = def.strength,
    };
    const float *q = def.rotation;
    float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++) volume->region.rotation[i] = q[i] / length;
    memcpy(volume->region.position, def.position, sizeof def.position);
    memcpy(volume->region.half_size, def.half_size, sizeof def.half_size);
    return shdi_group_scales(store, def.scales, def.scale_count, volume->scales);
}

static struct volume *live_volume(const struct store *store, uint64_t slot) {
    return slot < store->volumes.count && store->volumes.items[slot].generation % 2
               ? &store->volumes.items[slot]
               : NULL;
}

shd_status shdi_add_volume(struct store *store, const struct command *command,
                           struct batch *batch) {
    struct volume volume;
    (void)batch;
    TRY(read_volume(store, ((const struct volume_args *)command->args)->def, &volume));
    uint32_t slot = 0;
    while (live_volume(store, slot)) slot++;
    if (slot == SHD_MAX_VOLUMES)
        return FAIL(&store->error, SHD_LIMIT, "one volume too many: the limit is %d in a world",
                    SHD_MAX_VOLUMES);
    NEED(&store->error, shdi_volumes_reserve(store, slot + 1));
    volume.generation = slot < store->volumes.count ? store->volumes.items[slot].generation + 1 : 1;
    store->volumes.items[slot] = volume;
    store->volumes.count = MAX(store->volumes.count, slot + 1);
    if (command->result) *(shd_volume *)command->result = (shd_volume){slot, volume.generation};
    return SHD_OK;
}

/* It sets a volume, or removes it. */
shd_status shdi_change_volume(struct store *store, const struct command *command,
                              struct batch *batch) {
    const struct volume_args *args = command->args;
    struct volume *volume = live_volume(store, args->volume.slot);
    struct volume changed = {.generation = args->volume.generation + 1};
    (void)batch;
    if (!volume || volume->generation != args->volume.generation)
        return FAIL(&store->error, SHD_STALE, "volume: is null, or that volume has been removed");
    if (command->kind == COMMAND_SET_VOLUME) {
        TRY(read_volume(store, args->def, &changed));
        changed.generation = volume->generation;
    }
    *volume = changed;
    store->volume_index.is_stale = true;
    return SHD_OK;
}

/* A camera's clearance leaves out the volumes that hold a shake on it, since its entries recall
 * those. With any other in reach, it has none. */
static void look_again(const struct tile *tile, uint32_t lane) {
    tile->cameras.identity.clearance[lane] = 0;
}

/* The origin is NULL for a volume that is gone. */
static bool hold_shake(struct store *store, struct tile *tile, uint32_t lane, uint32_t slot,
                       uint64_t shake, const double *origin, float weight) {
    const struct plan *plan = plan_with_id(store, shake);
    struct hold hold = {make_owner(SHD_SOURCE_VOLUME, slot), SHD_AUTO, origin, weight};
    if (!plan) weight = 0;
    if (weight == 0) look_again(tile, lane);
    if (!entries_reserve(store, tile, 1) || (plan && !shdi_hold(store, tile, lane, plan, &hold)))
        return false;
    shdi_entry_set(tile, lane, ENTRY_HELD, slot, shake, weight);
    return true;
}

static bool send_crossing(struct store *store, struct tile *tile, uint32_t lane, uint32_t slot,
                          bool inside) {
    const struct volume *volume = &store->volumes.items[slot];
    if (inside && !volume->on_enter && !volume->on_exit) return true;
    if (inside == (tile->entry_counts[ENTRY_INSIDE] &&
                   shdi_entry_get(tile, lane, ENTRY_INSIDE, slot, volume->generation) > 0))
        return true;
    uint64_t name = inside ? volume->on_enter : volume->on_exit;
    if (!entries_reserve(store, tile, 1) || (name && !events_reserve(store, tile, 1))) return false;
    if (name)
        add_event(
            tile, lane,
            (struct event){0, true, name, tick_of(store, tile, lane)->start[WORLD_CLOCK], 1, 0});
    shdi_entry_set(tile, lane, ENTRY_INSIDE, slot, volume->generation, inside);
    return true;
}

/* Adds the volumes that had the camera at the last step, and undoes the work of those that have
 * since gone or changed their shake. Sets a bit in `scaled` for each group that they scaled. */
static bool recall_volumes(struct store *store, struct tile *tile, uint32_t lane,
                           struct volume_set *volumes, uint32_t *scaled) {
    for (uint32_t link = *entries_of(tile, lane, ENTRY_HELD); link;) {
        struct entry entry = tile->entries.items[link];
        const struct volume *volume = live_volume(store, entry.key[0]);
        link = entry.next;
        if (entry.kind == ENTRY_VOLUME_SCALE) {
            *scaled |= 1u << entry.key[0];
        } else if (volume && entry.key[1] ==
                                 (entry.kind == ENTRY_HELD ? volume->shake : volume->generation)) {
            add_to_set(volumes, entry.key[0]);
        } else if (entry.kind == ENTRY_INSIDE) {
            shdi_entry_set(tile, lane, ENTRY_INSIDE, entry.key[0], entry.key[1], 0);
        } else if (!hold_shake(store, tile, lane, (uint32_t)entry.key[0], entry.key[1], NULL, 0)) {
            return false;
        }
    }
    return true;
}

/* The product of the volumes' scales on a camera, for each group that has a bit. */
struct volume_scales {
    uint32_t groups;
    float products[SHD_MAX_GROUPS];
};

static bool apply_volume(struct store *store, struct tile *tile, uint32_t lane, uint32_t slot,
                         struct volume_scales *scales) {
    const struct volume *volume = &store->volumes.items[slot];
    struct reached reached = shdi_reach(&volume->region, tile, lane);
    float weight = flush_tiny(reached.weight * volume->strength);
    bool holds = volume->shake &&
                 (weight > 0 || shdi_entry_get(tile, lane, ENTRY_HELD, slot, volume->shake) > 0);
    if (!holds) look_again(tile, lane);
    if (holds &&
        !hold_shake(store, tile, lane, slot, volume->shake, volume->region.position, weight))
        return false;
    if (!send_crossing(store, tile, lane, slot, reached.weight > 0 && reached.outside == 0))
        return false;
    if (reached.weight == 0) return true;
    for (uint32_t group = 0; group < store->mixer->group_count; group++) {
        float scale = volume->scales[group];
        if (scale == 1) continue;
        scales->products[group] =
            bounded_gain(scales->products[group] * (1 - reached.weight + scale * reached.weight));
        scales->groups |= 1u << group;
    }
    return true;
}

/* Volumes act in order of slot. Doing this twice in a step is the same as once. */
static bool visit_camera(struct store *store, struct tile *tile, uint32_t lane) {
    struct volume_set volumes;
    struct volume_scales scales;
    volumes.used = scales.groups = 0;
    for (uint32_t g = 0; g < SHD_MAX_GROUPS; g++) scales.products[g] = 1;
    if (!recall_volumes(store, tile, lane, &volumes, &scales.groups)) return false;
    shdi_volumes_near_camera(store, tile, lane, &volumes);
    FOR_EACH_BIT (word, volumes.used)
        FOR_EACH_BIT (bit, volumes.words[word])
            if (!apply_volume(store, tile, lane, (uint32_t)(64 * word + bit), &scales))
                return false;
    if (scales.groups && !shdi_scales_reserve(store, tile, scales.groups, 1)) return false;
    FOR_EACH_BIT (group, scales.groups)
        shdi_entry_set(tile, lane, ENTRY_VOLUME_SCALE, group, 0, scales.products[group]);
    return true;
}

bool shdi_run_volumes(struct store *store, struct tile *tile) {
    uint64_t lanes[TILE_WORDS] = {0};
    const uint32_t *counts = tile->entry_counts;
    shdi_cameras_near_volumes(store, tile, lanes);
    if (counts[ENTRY_HELD] || counts[ENTRY_INSIDE] || counts[ENTRY_VOLUME_SCALE])
        mark_flagged(store, tile, entries_of(tile, 0, ENTRY_HELD), UINT32_MAX, lanes);
    FOR_LANES_BELOW (lane, lanes, tile->lanes)
        if (!visit_camera(store, tile, lane)) return false;
    return true;
}
