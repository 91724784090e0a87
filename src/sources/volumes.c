/* Volumes: regions that hold a shake, scale groups and send events. */
#include "kernels/drivers.h"
#include "sources/events.h"
#include "sources/holds.h"
#include "store/reach.h"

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
    for (int g = 0; g < SHD_MAX_GROUPS; g++) volume->scales[g] = 1;
    for (uint32_t i = 0, group; i < def.scale_count; i++) {
        TRY(shdi_group_find(store, def.scales[i].group, &group));
        volume->scales[group] = flush_tiny(def.scales[i].scale);
    }
    return SHD_OK;
}

shd_status shdi_add_volume(struct store *store, const struct command *command) {
    struct volume volume;
    TRY(read_volume(store, ((const struct volume_args *)command->args)->def, &volume));
    uint32_t slot = 0;
    while (slot < store->volumes.count && store->volumes.items[slot].generation % 2) slot++;
    if (slot == SHD_MAX_VOLUMES)
        return FAIL(&store->error, SHD_LIMIT, "one volume too many: the limit is %d in a world",
                    SHD_MAX_VOLUMES);
    NEED(store, LIST_RESERVE(&store->allocator, store->volumes, slot + 1));
    volume.generation = slot < store->volumes.count ? store->volumes.items[slot].generation + 1 : 1;
    store->volumes.items[slot] = volume;
    store->volumes.count = MAX(store->volumes.count, slot + 1);
    if (command->result) *(shd_volume *)command->result = (shd_volume){slot, volume.generation};
    return SHD_OK;
}

static struct volume *live_volume(const struct store *store, uint64_t slot) {
    return slot < store->volumes.count && store->volumes.items[slot].generation % 2
               ? &store->volumes.items[slot]
               : NULL;
}

static struct volume *volume_of(struct store *store, shd_volume handle) {
    struct volume *volume = live_volume(store, handle.slot);
    if (volume && volume->generation == handle.generation) return volume;
    shdi_error_set(&store->error, "volume: is null, or that volume has been removed");
    return NULL;
}

shd_status shdi_set_volume(struct store *store, const struct command *command) {
    const struct volume_args *args = command->args;
    struct volume *volume = volume_of(store, args->volume), changed;
    if (!volume) return SHD_STALE;
    TRY(read_volume(store, args->def, &changed));
    changed.generation = volume->generation;
    *volume = changed;
    return SHD_OK;
}

shd_status shdi_remove_volume(struct store *store, const struct command *command) {
    struct volume *volume = volume_of(store, ((const struct volume_args *)command->args)->volume);
    if (!volume) return SHD_STALE;
    *volume = (struct volume){.generation = volume->generation + 1};
    return SHD_OK;
}

/* A volume's hold on one tile in this step. */
struct grip {
    const struct volume *volume;
    uint32_t slot;
    struct {
        struct reached items[TILE];
        uint32_t count;
    } reached;
};

static bool hold_sheet(struct store *store, struct tile *tile, const struct sheet *sheet,
                       const double *origin) {
    const struct entry *entry = shdi_catalog_find(&store->shakes, sheet->key[1]);
    struct hold hold = {owner_of(SHD_SOURCE_VOLUME, (uint32_t)sheet->key[0]),
                        entry ? entry->plan : NULL, SHD_AUTO, origin};
    return !entry || shdi_hold(store, tile, &hold, sheet->values);
}

static bool hold_shake(struct store *store, struct tile *tile, const struct grip *grip) {
    const struct volume *volume = grip->volume;
    if (!volume->shake ||
        (!grip->reached.count && !shdi_sheet_find(tile, HELD_SHEETS, grip->slot, volume->shake)))
        return true;
    if (!sheets_reserve(store, tile, HELD_SHEETS, 1)) return false;
    struct sheet *sheet = shdi_sheet_open(tile, HELD_SHEETS, grip->slot, volume->shake);
    shdi_sheet_clear(sheet, HELD_SHEETS);
    FOR_EACH (const struct reached, camera, grip->reached)
        sheet->values[camera->slot % TILE] = flush_tiny(camera->weight * volume->strength);
    if (hold_sheet(store, tile, sheet, volume->region.position)) return true;
    sheet->values[0] =
        MAX(sheet->values[0], TINY); /* keeps the sheet, so the next step tries again */
    return false;
}

static bool scale_groups(struct store *store, struct tile *tile, const struct grip *grip) {
    for (uint32_t g = 0; grip->reached.count && g < store->mixer->group_count; g++) {
        float scale = grip->volume->scales[g];
        if (scale == 1) continue;
        if (!shdi_scale_reserve(store, tile, 1u << g)) return false;
        float *values = shdi_sheet_open(tile, SCALE_SHEETS, g, VOLUME_SOURCE)->values;
        FOR_EACH (const struct reached, camera, grip->reached) {
            float *value = &values[camera->slot % TILE];
            *value = bounded_gain(*value * (1 - camera->weight + scale * camera->weight));
        }
    }
    return true;
}

static bool send_crossings(struct store *store, struct tile *tile, const struct grip *grip) {
    const struct volume *volume = grip->volume;
    bool known = shdi_sheet_find(tile, INSIDE_SHEETS, grip->slot, volume->generation);
    if (!known && (!grip->reached.count || (!volume->on_enter && !volume->on_exit))) return true;
    if (!sheets_reserve(store, tile, INSIDE_SHEETS, 1)) return false;
    float *was = shdi_sheet_open(tile, INSIDE_SHEETS, grip->slot, volume->generation)->values,
          inside[TILE] = {0};
    FOR_EACH (const struct reached, camera, grip->reached)
        inside[camera->slot % TILE] = camera->outside == 0 ? 1.f : 0.f;
    for (uint32_t lane = 0; lane < tile->cameras.count; lane++) {
        uint64_t name = inside[lane] == was[lane] ? 0
                        : inside[lane] > 0        ? volume->on_enter
                                                  : volume->on_exit;
        if (name && !shdi_events_reserve(store, tile, 1)) return false;
        if (name)
            shdi_event_add(tile, (struct event){name, store->setting.tick.start[WORLD_CLOCK], 1,
                                                (uint16_t)lane, true, 0});
        was[lane] = inside[lane];
    }
    return true;
}

/* Clears what last step's volumes left, and lets go for those that have gone or changed shake. */
static bool clear_stale(struct store *store, struct tile *tile) {
    bool done = true;
    FOR_EACH (struct sheet, sheet, tile->sheets[SCALE_SHEETS]) {
        if (sheet->key[1] == VOLUME_SOURCE) shdi_sheet_clear(sheet, SCALE_SHEETS);
    }
    FOR_EACH (struct sheet, sheet, tile->sheets[INSIDE_SHEETS]) {
        const struct volume *volume = live_volume(store, sheet->key[0]);
        if (!volume || volume->generation != sheet->key[1]) shdi_sheet_clear(sheet, INSIDE_SHEETS);
    }
    FOR_EACH (struct sheet, sheet, tile->sheets[HELD_SHEETS]) {
        const struct volume *volume = live_volume(store, sheet->key[0]);
        if (volume && volume->shake == sheet->key[1]) continue;
        shdi_sheet_clear(sheet, HELD_SHEETS);
        if (!hold_sheet(store, tile, sheet, NULL)) done = false, sheet->values[0] = TINY;
    }
    return done;
}

bool shdi_run_volumes(struct store *store, struct tile *tile) {
    if (!store->volumes.count) return true;
    struct grip grip;
    uint32_t events = tile->events.count;
    bool done = clear_stale(store, tile);
    for (uint32_t slot = 0; slot < store->volumes.count; slot++) {
        const struct volume *volume = live_volume(store, slot);
        if (!volume) continue;
        grip.volume = volume, grip.slot = slot;
        grip.reached.count = shdi_reach_tile(store, tile, &volume->region, grip.reached.items);
        done &= hold_shake(store, tile, &grip);
        done &= scale_groups(store, tile, &grip);
        done &= send_crossings(store, tile, &grip);
    }
    shdi_sheets_prune(tile, SCALE_SHEETS);
    shdi_sheets_prune(tile, INSIDE_SHEETS);
    shdi_sheets_prune(tile, HELD_SHEETS);
    if (tile->events.count != events) shdi_events_link(tile);
    return done;
}
