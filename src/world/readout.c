/* What one camera is doing, measured by the same kernels that make its pose. */
#include "world/readout.h"

#include "kernels/gains.h"
#include "kernels/ground.h"
#include "kernels/squeeze.h"
#include "state/profiles.h"
#include "state/watchers.h"
#include "world/evaluate.h"
#include "world/world.h"

static shd_locomotion locomotion_of(const struct store *store, const struct tile *tile,
                                    uint32_t lane) {
    uint32_t flags = tile->cameras.character.flags[lane];
    vec3 velocity = own_velocity(&tile->cameras, lane);
    if (!(flags & IS_PRESENT)) return SHD_LOCOMOTION_NONE;
    if (flags & SHD_CHARACTER_RIDING) return SHD_LOCOMOTION_RIDING;
    if (flags & SHD_CHARACTER_SWIMMING) return SHD_LOCOMOTION_SWIMMING;
    if (!(flags & (SHD_CHARACTER_GROUNDED | IS_SKIPPING))) return SHD_LOCOMOTION_AIRBORNE;
    if (flags & SHD_CHARACTER_CROUCHING) return SHD_LOCOMOTION_CROUCHING;
    if (sqrtf(velocity.x * velocity.x + velocity.y * velocity.y) <=
        thresholds_of(store, tile, lane)->walk_speed)
        return SHD_LOCOMOTION_STANDING;
    return flags & SHD_CHARACTER_SPRINTING ? SHD_LOCOMOTION_SPRINTING : SHD_LOCOMOTION_WALKING;
}

shd_status shd_read_camera(shd_world *world, shd_camera camera, shd_camera_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct tile *tile = tile_of(store, camera.slot);
    const struct cameras *cameras = &tile->cameras;
    uint32_t lane = camera.slot % TILE;
    uint32_t slot = cameras->clock.slot[lane];
    const struct named_clock *clock = slot ? &store->clocks[slot - 1] : NULL;
    const struct named_def *profile = shdi_profile_with_id(store, cameras->profile.id[lane]);
    shd_camera_readout whole = {
        .enabled = !is_disabled(tile, lane),
        .watching = watch_target(tile, lane),
        .locomotion = locomotion_of(store, tile, lane),
        .stride = (float)(cameras->stride.steps[lane] % 2) + cameras->stride.phase[lane],
        .stride_weight = v_smoothstep(cameras->stride.gait[lane]),
        .effort = cameras->character.effort[lane],
        .clock = clock ? clock->name : NULL,
        .profile = profile ? ((const shd_profile_def *)profile->copy.def)->name : NULL,
        .time = tick_on(store, slot)->end[WORLD_CLOCK],
        .time_scale = store->time_scale * (clock ? clock->time_scale : 1),
    };
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, lane) whole.play_count += is_running(store, pool, row);
    return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
}

static shd_pose flushed_pose(vpose pose) {
    pose = pose_flush(pose);
    return (shd_pose){pose.move.x, pose.move.y, pose.move.z, pose.tilt.x,
                      pose.tilt.y, pose.tilt.z, pose.lens};
}

/* One camera's sum in a group, on both clocks, times `gain`. */
static vpose sum_of_group(const struct store *store, const struct camera_lanes *cameras,
                          shd_camera camera, uint32_t group, float gain) {
    struct scratch scratch = scratch_of(store, 0);
    struct buses buses;
    vpose sum = pose_zero();
    shdi_take_buses(store, tile_of(store, camera.slot), &buses, &scratch);
    shdi_sum_tile(store, cameras, tile_of(store, camera.slot),
                  (struct chosen_shakes){1u << group, UINT32_MAX}, &buses, scratch);
    for (int clock = 0; clock < CLOCKS; clock++) {
        float axes[AXES];
        store->backend->read_bus(buses.of[group][clock], camera.slot % TILE, axes);
        sum = pose_add(sum, pose_scale(pose_splat(axes), gain));
    }
    return sum;
}

shd_status shd_read_group(shd_world *world, shd_camera camera, uint32_t group,
                          shd_group_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct mixer_plan *mixer =
        mixer_of(store, tile_of(store, camera.slot), camera.slot % TILE);
    if (group >= mixer->group_count)
        return FAIL(&store->error, SHD_NOT_FOUND, "group: the mixer has %u groups",
                    mixer->group_count);
    struct moment moment = shdi_moment_of_step(store);
    struct camera_lanes cameras = camera_lanes(store, tile_of(store, camera.slot), &moment);
    uint32_t lane = camera.slot % TILE;
    float comfort[SHD_MAX_GROUPS];
    struct viewers viewer = {.count = 1, .sources = &lane};
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        comfort[g] = comfort_of_group(&cameras, g, lane);
        viewer.comfort[g] = &comfort[g];
    }
    shd_group_readout whole = {.scale = cameras.cameras->scales[group].after[lane],
                               .comfort = comfort[group]};
    find_duck_gains(&cameras, &viewer, group, &whole.duck);
    vpose sum = sum_of_group(store, &cameras, camera, group,
                             mixer->def->groups[group].volume * whole.scale);
    vpose squeezed = squeeze_pose(sum, &mixer->squeezes[group]);
    whole.sum = flushed_pose(sum);
    whole.meter[0] = flush_tiny(vec3_length(squeezed.move));
    whole.meter[1] = flush_tiny(
        MAX(MAX(fabsf(squeezed.tilt.x), fabsf(squeezed.tilt.y)), fabsf(squeezed.tilt.z)));
    whole.meter[2] = flush_tiny(fabsf(squeezed.lens));
    return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
}

void shdi_measure_play(const struct store *store, const struct tile *tile, struct play_at play,
                       shd_play_readout *readout) {
    const struct pool *pool = play.pool;
    const struct plays *plays = pool->plays;
    uint32_t row = play.row;
    float strength = plays->play.strength[row] + (plays->gap.after ? plays->gap.after[row] : 0);
    float faded = shdi_fade_at(pool, row, now_of(store, pool));
    *readout = (shd_play_readout){
        .source = owner_source(owner_of(pool, row)),
        .playback = shdi_handle_of(tile, play),
        .shake = {pool->id},
        .age = shd_time_to_seconds(now_of(store, pool) - start_of(pool, row)),
        .strength = flush_tiny(MAX(strength, 0) * faded),
        .stopping = (*flags_of(pool, row) & PLAY_STOPPING) != 0,
        .layer_count = pool->plan->layer_count,
    };
    if (pool->key.parked) return;
    struct moment moment = shdi_moment_of_step(store);
    struct camera_lanes cameras = camera_lanes(store, tile, &moment);
    uint32_t first = row / PADDING * PADDING;
    struct own_lanes own;
    struct play_lanes lanes = {lanes_for_pool(store, &cameras, pool, &own),
                               pool->plan,
                               plays,
                               pool->firings.items,
                               first,
                               row - first + 1,
                               plays->play.lane + first};
    FOR_LAYERS (layer, pool->plan) {
        float axes[AXES];
        readout->levels[layer->index] =
            store->backend->probe(&lanes, layer, axes, scratch_of(store, 0));
        readout->layers[layer->index] = flushed_pose(pose_splat(axes));
    }
}

shd_status shd_read_play(shd_world *world, shd_camera camera, uint32_t index,
                         shd_play_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct tile *tile = tile_of(store, camera.slot);
    uint32_t seen = 0;
    FOR_POOLS (pool, tile)
        FOR_ROWS (row, pool, camera.slot % TILE) {
            if (!is_running(store, pool, row) || seen++ != index) continue;
            shd_play_readout whole;
            shdi_measure_play(store, tile, (struct play_at){pool, row}, &whole);
            return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
        }
    return FAIL(&store->error, SHD_NOT_FOUND, "index: the camera has %u plays", seen);
}

shd_status shd_read_signal(shd_world *world, shd_camera camera, const char *signal, float *value) {
    NOT_NULL(world, signal);
    NOT_NULL(world, value);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    if (shdi_signal_check(signal, &store->error)) {
        shdi_error_prefix(&store->error, "signal");
        return SHD_INVALID;
    }
    uint32_t kind = shdi_signal_find(signal);
    if (belongs_to_play(kind))
        return FAIL(&store->error, SHD_INVALID, "signal: \"%s\" belongs to a play, not to a camera",
                    signal);
    int slot =
        kind == SIGNAL_VALUE ? shdi_value_find(&store->values, shd_name_id(value_name(signal))) : 0;
    struct camera_lanes cameras = camera_lanes(store, tile_of(store, camera.slot), NULL);
    struct scratch scratch = scratch_of(store, 0);
    cameras.signals = &(struct signal_cache){0, take_rows(&scratch, SIGNAL_ROWS, cameras.count)};
    uint32_t lane = camera.slot % TILE;
    struct own_lanes own;
    const struct camera_lanes *lanes =
        shdi_own_lanes(store, &cameras, cameras.cameras->clock.slot[lane], 0, &own);
    *value = slot < 0 ? 0 : flush_tiny(store->backend->signal(lanes, kind + (uint32_t)slot)[lane]);
    return SHD_OK;
}
