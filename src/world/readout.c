/* What one camera is doing, measured by the same kernels that make its pose. */
#include "world/readout.h"

#include "kernels/mixer.h"
#include "sources/watching.h"

static shd_locomotion locomotion_of(const struct store *store, const struct table *cameras,
                                    uint32_t lane) {
    uint32_t flags = word_at(cameras, CHARACTER, CHARACTER_FLAGS, lane);
    float ahead = float_at(cameras, CHARACTER, VELOCITY + FORWARD, lane),
          across = float_at(cameras, CHARACTER, VELOCITY + RIGHT, lane);
    if (!(flags & IS_PRESENT)) return SHD_LOCOMOTION_NONE;
    if (flags & SHD_CHARACTER_SWIMMING) return SHD_LOCOMOTION_SWIMMING;
    if (!(flags & SHD_CHARACTER_GROUNDED)) return SHD_LOCOMOTION_AIRBORNE;
    if (flags & SHD_CHARACTER_CROUCHING) return SHD_LOCOMOTION_CROUCHING;
    if (sqrtf(ahead * ahead + across * across) <= store->setting.thresholds.walk_speed)
        return SHD_LOCOMOTION_STANDING;
    return flags & SHD_CHARACTER_SPRINTING ? SHD_LOCOMOTION_SPRINTING : SHD_LOCOMOTION_WALKING;
}

/* A play that ended inside the last step is still in its pool, but no longer running. */
static bool is_running(const struct store *store, const struct pool *pool, uint32_t row) {
    return end_of(pool, row) > store_now(store, pool->plan->clock);
}

shd_status shd_read_camera(shd_world *world, shd_camera camera, shd_camera_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct tile *tile = tile_of(store, camera);
    const struct table *cameras = &tile->cameras;
    uint32_t lane = lane_of(camera);
    shd_camera_readout whole = {
        .enabled = !is_disabled(tile, lane),
        .watching = shdi_watch_target(tile, lane),
        .locomotion = locomotion_of(store, cameras, lane),
        .stride = (float)(word_at(cameras, CHARACTER, STEPS, lane) % 2) +
                  float_at(cameras, CHARACTER, STEP_PHASE, lane),
        .stride_weight = v_smoothstep(float_at(cameras, CHARACTER, GAIT, lane)),
        .effort = float_at(cameras, CHARACTER, EFFORT, lane),
    };
    FOR_EACH (const struct pool, pool, tile->pools)
        FOR_ROWS_ON (row, pool, lane) whole.play_count += is_running(store, pool, row);
    return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
}

static shd_pose pose_of(const float p[AXES]) {
    return (shd_pose){flush_tiny(p[0]), flush_tiny(p[1]), flush_tiny(p[2]), flush_tiny(p[3]),
                      flush_tiny(p[4]), flush_tiny(p[5]), flush_tiny(p[6])};
}

shd_status shd_read_group(shd_world *world, shd_camera camera, uint32_t group,
                          shd_group_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    if (group >= store->mixer->group_count)
        return FAIL(&store->error, SHD_NOT_FOUND, "group: the mixer has %u groups",
                    store->mixer->group_count);
    struct moment moment = shdi_moment_of_step(world);
    struct lanes lanes = camera_lanes(store, tile_of(store, camera), &moment, store->scratch);
    uint32_t lane = lane_of(camera);
    float sum[AXES] = {0}, comfort[SHD_MAX_GROUPS], duck = 1;
    shdi_sum_tile(world, tile_of(store, camera), &lanes);
    for (int clock = 0; clock < CLOCKS; clock++) {
        struct bus bus = store->scratch->buses[clock][group];
        FOR_EACH_BIT (axis, bus.axes) sum[axis] += bus.rows[axis][lane];
    }

    struct comfort_rows rows = {0};
    lanes.camera = &lane, lanes.count = 1;
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        comfort[g] = comfort_of_group(&lanes, g, 0), rows.groups[g] = &comfort[g];
    duck_gains(&lanes, &rows, group, &duck);
    shd_group_readout whole = {.sum = pose_of(sum),
                               .scale = camera_eased(&lanes, SCALE + group, 0, 0),
                               .comfort = comfort[group],
                               .duck = duck};
    squeeze_pose(sum, 1, ALL_AXES, 1, &store->mixer->squeezes[group]);
    whole.meter[0] = flush_tiny(vec3_length(vec3_load(sum, 1)));
    whole.meter[1] = flush_tiny(MAX(MAX(fabsf(sum[PITCH]), fabsf(sum[YAW])), fabsf(sum[ROLL])));
    whole.meter[2] = flush_tiny(fabsf(sum[LENS]));
    return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
}

void shdi_measure_play(shd_world *world, const struct tile *tile, const struct pool *pool,
                       uint32_t row, shd_play_readout *readout) {
    const struct store *store = &world->store;
    const struct table *plays = &pool->plays;
    struct moment moment = shdi_moment_of_step(world);
    shd_time now = store_now(store, pool->plan->clock);
    float strength =
        floats(plays, PLAY, STRENGTH)[row] + float_at(plays, STRENGTH_GAP, EASED_AFTER, row);
    *readout = (shd_play_readout){
        .source = owner_source(owner_of_row(pool, row)),
        .playback = shdi_handle_of(tile, pool, row),
        .shake = {pool->id},
        .age = shd_time_to_seconds(now - start_of(pool, row)),
        .strength = flush_tiny(MAX(strength, 0) * shdi_ramp_at(plays, FADE, row, now)),
        .stopping = (flags_of(pool)[row] & PLAY_STOPPING) != 0,
        .layer_count = pool->plan->layer_count,
    };
    struct lanes lanes = play_lanes(camera_lanes(store, tile, &moment, store->scratch), pool,
                                    row / PADDING * PADDING);
    lanes.count = row % PADDING + 1;
    for (uint32_t l = 0; !pool->parked && l < readout->layer_count; l++) {
        float *levels = store->scratch->by_group[0], pose[AXES];
        store->backend->probe(&lanes, l, levels);
        for (size_t axis = 0; axis < AXES; axis++)
            pose[axis] = store->scratch->sum[axis][row % PADDING];
        readout->levels[l] = levels[row % PADDING], readout->layers[l] = pose_of(pose);
    }
}

shd_status shd_read_play(shd_world *world, shd_camera camera, uint32_t index,
                         shd_play_readout *readout) {
    NOT_NULL(world, readout);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    const struct tile *tile = tile_of(store, camera);
    uint32_t seen = 0;
    FOR_EACH (const struct pool, pool, tile->pools)
        FOR_ROWS_ON (row, pool, lane_of(camera)) {
            if (!is_running(store, pool, row) || seen++ != index) continue;
            shd_play_readout whole;
            shdi_measure_play(world, tile, pool, row, &whole);
            return shdi_hand_out(world, "readout", readout, &whole, sizeof whole);
        }
    return FAIL(&store->error, SHD_NOT_FOUND, "index: the camera has %u plays", seen);
}

shd_status shd_read_signal(shd_world *world, shd_camera camera, const char *signal, float *value) {
    NOT_NULL(world, signal);
    NOT_NULL(world, value);
    struct store *store = &world->store;
    TRY(shdi_check_cameras(store, &camera, 1));
    if (shdi_signal_check(signal, &store->error))
        return shdi_error_prefix(&store->error, "signal"), SHD_INVALID;
    uint32_t kind = shdi_signal_find(signal);
    if (kind >= SIGNAL_DISTANCE && kind < SIGNAL_VALUE)
        return FAIL(&store->error, SHD_INVALID, "signal: \"%s\" belongs to a play, not to a camera",
                    signal);
    int slot = kind == SIGNAL_VALUE ? shdi_value_find(store, shd_name_id(value_name(signal))) : 0;
    struct moment moment = shdi_moment_of_step(world);
    struct lanes lanes = camera_lanes(store, tile_of(store, camera), &moment, store->scratch);
    *value =
        slot < 0
            ? 0
            : flush_tiny(store->backend->signal(&lanes, kind + (uint32_t)slot)[lane_of(camera)]);
    return SHD_OK;
}
