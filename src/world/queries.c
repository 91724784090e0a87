/* The public calls that look something up. */
#include "commands/events.h"
#include "kernels/axes.h"
#include "world/world.h"

shd_status shd_shake_find(shd_world *world, const char *name, shd_shake *shake) {
    NOT_NULL(world, shake);
    const struct plan *plan = shdi_plan_named(&world->store, "name", name);
    if (plan) shake->id = plan->id;
    return plan ? SHD_OK : SHD_NOT_FOUND;
}

shd_status shd_shake_at(shd_world *world, uint32_t index, shd_shake *shake) {
    NOT_NULL(world, shake);
    if (index >= world->store.shakes.count)
        return FAIL(&world->store.error, SHD_NOT_FOUND, "index: the world has %u shakes",
                    world->store.shakes.count);
    shake->id = world->store.shakes.items[index].id;
    return SHD_OK;
}

shd_status shd_shake_get_info(shd_world *world, shd_shake shake, shd_shake_info *info) {
    NOT_NULL(world, info);
    const struct plan *plan = shdi_plan_of(&world->store, shake);
    if (!plan) return SHD_STALE;
    shd_shake_info whole = {0, plan->once ? SHD_PLAYS_ONCE : SHD_PLAYS_UNTIL_STOPPED,
                            plan->duration, plan->def};
    return shdi_hand_out(world, "info", info, &whole, sizeof whole);
}

shd_status shd_shake_get_layer_info(shd_world *world, shd_shake shake, uint32_t layer,
                                    shd_layer_info *info) {
    NOT_NULL(world, info);
    const struct plan *plan = shdi_plan_of(&world->store, shake);
    if (!plan) return SHD_STALE;
    if (layer >= plan->layer_count)
        return FAIL(&world->store.error, SHD_NOT_FOUND, "layer: the shake has %u layers",
                    plan->layer_count);
    const struct layer_plan *found = &plan->layers[layer];
    shd_layer_info whole = {.when = found->when, .group = found->group, .length = found->length};
    FOR_AXIS_GROUPS (group, found)
        FOR_EACH_BIT (channel, group->channels) whole.speed[channel] = group->speed;
    return shdi_hand_out(world, "info", info, &whole, sizeof whole);
}

shd_status shd_rig_find(shd_world *world, const char *name, const shd_rig_def **def) {
    NOT_NULL(world, def);
    const struct named_def *rig = shdi_def_named(&world->store, &world->store.rigs, "rig", name);
    if (rig) *def = rig->copy.def;
    return rig ? SHD_OK : SHD_NOT_FOUND;
}

const shd_mixer_def *shd_get_mixer(const shd_world *world) {
    return world ? world->store.mixer->def : NULL;
}

shd_status shd_get_group(shd_world *world, const char *name, shd_group_def *def) {
    NOT_NULL(world, name);
    uint32_t index;
    TRY(shdi_group_find(&world->store, name, &index));
    return shdi_hand_out(world, "def", def, &world->store.mixer->def->groups[index], sizeof *def);
}

shd_status shd_get_thresholds(shd_world *world, shd_thresholds_def *def) {
    NOT_NULL(world, def);
    return shdi_hand_out(world, "def", def, &world->store.setting.thresholds, sizeof *def);
}

shd_status shd_camera_list(shd_world *world, shd_camera *cameras, size_t capacity, size_t *count) {
    NOT_NULL(world, count);
    if (capacity) NOT_NULL(world, cameras);
    size_t written = 0;
    FOR_TILES (tile, &world->store)
        FOR_LANES_BELOW (lane, tile->in_use, written < capacity ? tile->lanes : 0)
            if (written < capacity) cameras[written++] = camera_at(tile, lane);
    *count = world->store.camera_count;
    return SHD_OK;
}

shd_bool shd_is_playing(const shd_world *world, shd_playback playback) {
    return world && shdi_find_play(&world->store, playback).pool;
}

shd_bool shd_is_shaking(const shd_world *world, shd_camera camera) {
    if (!world || !camera_is_live(&world->store, camera)) return false;
    FOR_POOLS (pool, tile_of(&world->store, camera.slot))
        FOR_ROWS (row, pool, camera.slot % TILE) {
            if (is_running(&world->store, pool, row)) return true;
        }
    return false;
}

shd_status shd_get_events(shd_world *world, const shd_camera *cameras, size_t count,
                          shd_fired_event *events, size_t capacity, size_t *fired) {
    NOT_NULL(world, fired);
    if (capacity) NOT_NULL(world, events);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, cameras, count));
    *fired = 0;
    for (size_t i = 0; i < count; i++)
        for (struct event_walk walk =
                 walk_events(store, tile_of(store, cameras[i].slot), cameras[i].slot % TILE);
             shdi_next_event(&walk); ++*fired)
            if (*fired < capacity)
                events[*fired] = (shd_fired_event){walk.event.name, walk.event.time, cameras[i],
                                                   walk.event.strength, 0};
    return SHD_OK;
}

shd_status shd_get_scale(shd_world *world, shd_camera camera, const char *group, const char *source,
                         float *scale) {
    NOT_NULL(world, scale);
    struct store *store = &world->store;
    uint32_t index;
    TRY(shdi_check_cameras(store, &camera, 1));
    TRY(shdi_group_find(store, group, &index));
    const struct tile *tile = tile_of(store, camera.slot);
    uint32_t lane = camera.slot % TILE;
    *scale = source ? shdi_entry_get(tile, lane, ENTRY_SCALE, index, shd_name_id(source))
                    : tile->cameras.scales[index].after[lane];
    return SHD_OK;
}

shd_status shd_get_comfort(shd_world *world, shd_camera camera, shd_comfort_def *def) {
    NOT_NULL(world, def);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct cameras *cameras = &tile_of(store, camera.slot)->cameras;
    uint32_t lane = camera.slot % TILE;
    shd_comfort_def whole = {
        .handheld = cameras->sliders[SHD_SLIDER_HANDHELD].target[lane],
        .shake = cameras->sliders[SHD_SLIDER_SHAKE].target[lane],
        .level_horizon = cameras->levelling.target[lane] > 0,
        .groups = world->comfort_groups,
        .move = cameras->channels[0].target[lane],
        .tilt = cameras->channels[1].target[lane],
        .lens = cameras->channels[2].target[lane],
    };
    for (uint32_t g = 0; g < store->mixer->group_count; g++) {
        float scale = cameras->group_comfort[g].target[lane];
        if (scale != 1)
            world->comfort_groups[whole.group_count++] =
                (shd_group_scale){store->mixer->def->groups[g].name, scale};
    }
    return shdi_hand_out(world, "def", def, &whole, sizeof whole);
}

shd_status shd_rotation_from_angles(shd_space space, float pitch, float yaw, float roll,
                                    float rotation[4]) {
    if (space > SHD_SPACE_2D || !rotation ||
        !(fabsf(pitch) <= 1e6f && fabsf(yaw) <= 1e6f && fabsf(roll) <= 1e6f))
        return SHD_INVALID;
    const struct space *host = &shdi_spaces[space];
    quat level = {vec3_splat(host->level), host->level[3]};
    quat q = quat_multiply(level, host_rotation(host, &host->camera,
                                                quat_from_angles(flush_tiny(pitch), flush_tiny(yaw),
                                                                 flush_tiny(roll))));
    float parts[4] = {q.v.x, q.v.y, q.v.z, q.w};
    for (size_t k = 0; k < 4; k++) rotation[k] = flush_tiny(parts[k]);
    return SHD_OK;
}
