/* Handing poses, views, shots and aims to the host, from the last step or from a sample. */
#include "kernels/apply.h"
#include "world/evaluate.h"
#include "world/move_limits.h"
#include "world/world.h"

struct output {
    shd_sample_def to;
    struct moment moment;
    bool is_sample;
};

static shd_shot shot_now(const struct camera_lanes *tile, uint32_t lane) {
    const struct cameras *cameras = tile->cameras;
    float fraction = tile->moment->fraction;
    quat q = rotation_now(tile, NULL, lane);
    shd_shot shot = {
        .rotation = {flush_tiny(q.v.x), flush_tiny(q.v.y), flush_tiny(q.v.z), flush_tiny(q.w)}};
    shot.fov = v_clamp(
        eased_at(cameras->shots[PREVIOUS].fov, cameras->shots[CURRENT].fov, NULL, lane, fraction),
        0, 360);
    for (size_t axis = 0; axis < 3; axis++) {
        float subject =
            flush_tiny(eased_at(cameras->subjects[PREVIOUS].offset[axis],
                                cameras->subjects[CURRENT].offset[axis], NULL, lane, fraction));
        shot.position[axis] = shot_position(tile, PREVIOUS, axis, lane);
        shot.subject[axis] = shot.position[axis] + (double)subject / tile->setting->space->cm;
        if (subject != 0) shot.flags = SHD_SHOT_HAS_SUBJECT;
    }
    return shot;
}

static void write_tile(struct store *store, struct tile *tile, struct scratch scratch,
                       const void *context) {
    const struct output *output = context;
    const shd_sample_def *to = &output->to;
    const struct pose *pose = output->is_sample ? &tile->cameras.sampled_pose : &tile->cameras.pose;
    struct camera_lanes cameras = camera_lanes(store, tile, &output->moment);
    struct pose limited;
    if (has_part(&tile->cameras, PART_MOVE_LIMITS)) {
        limited =
            shdi_limit_moves(tile, pose, output->is_sample ? &output->moment : NULL, &scratch);
        pose = &limited;
    }
    if (to->poses)
        store->backend->get_poses(
            &cameras, pose, &(struct records){(char *)to->poses, to->pose_stride, tile->marked});
    if (to->views)
        store->backend->get_views(
            &cameras, pose, output->is_sample ? PREVIOUS : PENDING,
            &(struct records){(char *)to->views, to->view_stride, tile->marked});
    if (!to->shots && !to->aims) return;
    FOR_LANES (lane, tile->marked) {
        size_t index = tile->cameras.identity.record[lane];
        shd_angles aim = {flush_tiny(aim_now(&cameras, 1, NULL, lane)),
                          flush_tiny(aim_now(&cameras, 0, NULL, lane))};
        if (to->shots)
            *(shd_shot *)strided(to->shots, to->shot_stride, index) = shot_now(&cameras, lane);
        if (to->aims) *(shd_angles *)strided(to->aims, to->aim_stride, index) = aim;
    }
}

/* Evaluates the tiles of a batch, and those that its watchers look at. */
static shd_status evaluate_sample(struct store *store, const struct batch *batch,
                                  struct moment moment) {
    store->sampled_tiles.count = 0;
    FOR_BATCH_TILES (tile, batch) list_tile(store, tile);
    uint32_t asked = store->sampled_tiles.count;
    FOR_BATCH (tile, lane, batch) list_for_sampling(store, tile, lane);
    FOR_POINTERS (struct tile, tile, store->sampled_tiles) tile->is_sampled = false;
    FOR_POINTERS (struct tile, tile, store->sampled_tiles)
        NEED(&store->error, need_part(store, tile, PART_SAMPLED_POSE));

    struct evaluation evaluation = {moment, FOR_SAMPLE, NULL};
    struct tile *const *tiles = store->sampled_tiles.items;
    shdi_for_tiles(store, tiles, store->sampled_tiles.count, store->camera_count,
                   shdi_evaluate_tile, &evaluation);
    if (poses_need_finishing(store))
        shdi_for_tiles(store, tiles, asked, batch->count, shdi_finish_poses, &evaluation);
    return SHD_OK;
}

/* A stride of 0 packs outputs one after another. */
static shd_status take_stride(struct store *store, size_t *stride, size_t size) {
    if (*stride == 0) *stride = size;
    return shdi_check_stride(store, *stride, size);
}

static shd_status write_output(struct store *store, const shd_camera *cameras, size_t count,
                               struct output *output) {
    struct batch batch;
    TRY(take_stride(store, &output->to.pose_stride, sizeof(shd_pose)));
    TRY(take_stride(store, &output->to.view_stride, sizeof(shd_view)));
    TRY(take_stride(store, &output->to.shot_stride, sizeof(shd_shot)));
    TRY(take_stride(store, &output->to.aim_stride, sizeof(shd_angles)));
    TRY(shdi_batch_open(store, cameras, count, &batch));
    bool evaluates = output->is_sample && (output->to.poses || output->to.views);
    shd_status status = evaluates ? evaluate_sample(store, &batch, output->moment) : SHD_OK;
    if (status == SHD_OK) shdi_batch_run(store, &batch, write_tile, output);
    shdi_batch_close(&batch);
    return status;
}

static shd_status write_last_step(shd_world *world, const shd_camera *cameras, size_t count,
                                  const void *output, shd_sample_def to) {
    if (!count) return world ? SHD_OK : SHD_INVALID;
    NOT_NULL(world, cameras);
    NOT_NULL(world, output);
    refresh_poses(&world->store);
    return write_output(&world->store, cameras, count,
                        &(struct output){to, {.fraction = 1}, false});
}

shd_status shd_camera_pose_many(shd_world *world, const shd_camera *cameras, size_t count,
                                shd_pose *poses, size_t stride) {
    return write_last_step(world, cameras, count, poses,
                           (shd_sample_def){.poses = poses, .pose_stride = stride});
}

shd_status shd_camera_pose(shd_world *world, shd_camera camera, shd_pose *pose) {
    return shd_camera_pose_many(world, &camera, 1, pose, 0);
}

shd_status shd_apply(shd_world *world, const shd_camera *cameras, size_t count, shd_view *views,
                     size_t stride) {
    return write_last_step(world, cameras, count, views,
                           (shd_sample_def){.views = views, .view_stride = stride});
}

shd_status shd_get_aims(shd_world *world, const shd_camera *cameras, size_t count, shd_angles *aims,
                        size_t stride) {
    return write_last_step(world, cameras, count, aims,
                           (shd_sample_def){.aims = aims, .aim_stride = stride});
}

shd_status shd_sample(shd_world *world, const shd_camera *cameras, size_t count,
                      const shd_sample_def *def) {
    NOT_NULL(world, def);
    struct store *store = &world->store;
    const struct tick *tick = &store->setting.tick;
    struct output output = {.is_sample = true};
    if (def->size < 8)
        return FAIL(&store->error, SHD_INVALID,
                    "size: is %u; fill the struct with shd_sample_def_init", def->size);
    memcpy(&output.to, def, MIN(def->size, sizeof output.to));
    shd_time time = output.to.time;
    shd_time window = output.to.window;
    if (time < tick->start[REAL_CLOCK] || time > tick->end[REAL_CLOCK])
        return FAIL(&store->error, SHD_INVALID,
                    "time: must be inside the last step, from %.9g to %.9g s, not %.9g",
                    shd_time_to_seconds(tick->start[REAL_CLOCK]),
                    shd_time_to_seconds(tick->end[REAL_CLOCK]), shd_time_to_seconds(time));
    if (window < 0 || window > (shd_time)YEAR * SHD_SECOND)
        return FAIL(&store->error, SHD_INVALID, "window: must be from 0 s to a year, not %g s",
                    shd_time_to_seconds(window));
    output.moment = shdi_moment_at(tick, time, window);
    return write_output(store, cameras, count, &output);
}
