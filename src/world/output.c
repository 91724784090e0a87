/* Handing poses, views, shots and aims to the host, from the last step or from a sample. */
#include "kernels/lanes.h"
#include "sources/watching.h"
#include "world/world.h"

/* What to write for a batch. */
struct output {
    shd_world *world;
    const shd_camera *cameras;
    size_t count;
    shd_sample_def to;
    struct moment moment;
    uint32_t pose_part, shot;
};

/* Some of a batch's cameras that share a tile. */
struct portion {
    size_t index;
    struct lanes lanes;
};

static double position_at(const struct output *output, const struct table *cameras, size_t lane,
                          size_t axis) {
    if (!table_has(cameras, SHOT)) return 0;
    double position = doubles(cameras, output->shot, 2 * axis)[lane];
    if (output->shot == SHOT_TOLD) return position;
    double after = doubles(cameras, SHOT_AFTER, 2 * axis)[lane];
    return output->moment.fraction == 1 ? after
                                        : position + (after - position) * output->moment.fraction;
}

static void write_views(const struct output *output, const struct portion *portion) {
    const struct backend *backend = output->world->store.backend;
    const struct lanes *lanes = &portion->lanes;
    struct scratch *scratch = lanes->scratch;
    bool in_place = !lanes->camera && output->shot == SHOT_TOLD && table_has(lanes->cameras, SHOT);
    for (size_t axis = 0; !in_place && axis < 3; axis++)
        for (size_t i = 0; i < lanes->count; i++)
            scratch->positions[axis * TILE + i] =
                position_at(output, lanes->cameras, camera_of(lanes, i), axis);
    backend->apply(lanes, output->pose_part, output->shot);
    backend->copy_views(
        scratch, in_place ? doubles(lanes->cameras, SHOT_TOLD, 0) : scratch->positions,
        in_place ? lanes->cameras->capacity : TILE, lanes->count,
        strided(output->to.views, output->to.view_stride, portion->index), output->to.view_stride);
}

/* Has the kernels fetch what the camera at `index` will need. */
static void plan_ahead(const struct output *output, size_t index, size_t end, struct ahead *ahead) {
    const struct store *store = &output->world->store;
    ahead->next = ahead->count = 0;
    if (index == end || output->cameras[index].slot / TILE >= store->tile_count) return;
    const struct table *next = &tile_of(store, output->cameras[index])->cameras;
    want_ahead(ahead, next->words, next->capacity * sizeof(uint32_t)); /* its generations */
    want_columns(ahead, next, output->pose_part, 0, AXES);
    if (output->to.views) want_columns(ahead, next, output->shot, 0, ONE_SHOT);
    size_t tile = output->cameras[index].slot / TILE;
    if (end - index < TILE) return;
    want_ahead(ahead, output->cameras + index, TILE * sizeof(shd_camera));

    fetch_tiles(store->tiles.items + tile, store->tile_count - tile);
}

static float float_between(const struct output *output, const struct table *cameras, size_t part,
                           size_t before, size_t after, size_t lane) {
    return flush_tiny(between(float_at(cameras, part, before, lane),
                              float_at(cameras, part, after, lane), output->moment.fraction));
}

static void write_shots(const struct output *output, const struct portion *portion) {
    const struct lanes *lanes = &portion->lanes;
    output->world->store.backend->apply(lanes, NO_POSE, output->shot);
    for (size_t i = 0; i < lanes->count; i++) {
        shd_shot shot = {.fov = lanes->scratch->sum[VIEW_FOV][i]};
        size_t lane = camera_of(lanes, i);
        for (size_t axis = 0; axis < 3; axis++) {
            float subject = float_between(output, lanes->cameras, SUBJECT, SUBJECT_BEFORE + axis,
                                          SUBJECT_AFTER + axis, lane);
            shot.position[axis] = position_at(output, lanes->cameras, lane, axis);
            shot.subject[axis] = shot.position[axis] + (double)subject / lanes->setting->space->cm;
            if (subject != 0) shot.flags = SHD_SHOT_HAS_SUBJECT;
        }
        for (size_t k = 0; k < 4; k++)
            shot.rotation[k] = lanes->scratch->turned[VIEW_ROTATION + k][i];
        *(shd_shot *)strided(output->to.shots, output->to.shot_stride, portion->index + i) = shot;
    }
}

static void write_aims(const struct output *output, const struct portion *portion) {
    for (size_t i = 0; i < portion->lanes.count; i++) {
        shd_angles *aim = strided(output->to.aims, output->to.aim_stride, portion->index + i);
        size_t lane = camera_of(&portion->lanes, i);
        aim->yaw = float_between(output, portion->lanes.cameras, AIM, AIM_BEFORE, AIM_AFTER, lane);
        aim->pitch =
            float_between(output, portion->lanes.cameras, AIM, AIM_BEFORE + 1, AIM_AFTER + 1, lane);
    }
}

/* A larger batch would have left the cache before the host read it. */
enum { CACHED_POSES = 1 << 18 };

static void write_poses(const struct output *output, const struct portion *portion) {
    const struct table *cameras = portion->lanes.cameras;
    const float *columns = floats(cameras, output->pose_part, 0);
    shd_pose *poses = strided(output->to.poses, output->to.pose_stride, portion->index);
    if (!portion->lanes.camera) {
        const struct backend *backend = output->world->store.backend;
        bool streams = output->count > CACHED_POSES && output->to.pose_stride == sizeof(shd_pose);
        shd_pose *room = streams ? (shd_pose *)portion->lanes.scratch->sum : poses;
        backend->copy_poses(portion->lanes.scratch, columns, cameras->capacity,
                            portion->lanes.count, room, output->to.pose_stride);
        if (streams) backend->stream(poses, room, portion->lanes.count * sizeof *room);
        return;
    }
    for (size_t i = 0; i < portion->lanes.count; i++) {
        *(shd_pose *)strided(poses, output->to.pose_stride, i) =
            pose_at(columns + portion->lanes.camera[i], cameras->capacity);
    }
}

/* Takes the cameras from `index` on that are live and share a tile. A tile's first lanes, in order,
 * need no gathering. */
static struct portion take_portion(const struct output *output, size_t index, size_t end,
                                   struct scratch *scratch) {
    const struct store *store = &output->world->store;
    const shd_camera *cameras = output->cameras + index;
    struct portion portion = {.index = index};
    size_t count = shdi_run_length(store, cameras, end - index), most = MIN(end - index, TILE);
    if (!count) return portion;
    portion.lanes = camera_lanes(store, tile_of(store, *cameras), &output->moment, scratch);
    if (lane_of(*cameras) != 0 || count < MIN(most, PADDING)) {
        for (count = 0; count < most && cameras[count].slot / TILE == cameras->slot / TILE &&
                        camera_is_live(store, cameras[count]);
             count++)
            scratch->index[count] = lane_of(cameras[count]);
        for (size_t padding = count; padding % PADDING; padding++) scratch->index[padding] = 0;
        portion.lanes.camera = scratch->index;
    }
    portion.lanes.count = (uint32_t)count;
    return portion;
}

/* Whole tiles, and enough of them that reading ahead gets going. */
static size_t cameras_a_job(const struct output *output) {
    return MAX(output->count / TILE / ((size_t)output->world->workers * JOBS_PER_WORKER), 8) * TILE;
}

/* Notes a stale camera in the worker's scratch. */
static void write_range(const struct output *output, size_t index, size_t end,
                        struct scratch *scratch) {
    while (index < end) {
        struct portion portion = take_portion(output, index, end, scratch);
        if (!portion.lanes.count) break;
        plan_ahead(output, index + portion.lanes.count, end, &scratch->ahead);
        if (output->to.poses) write_poses(output, &portion);
        if (output->to.views) write_views(output, &portion);
        if (output->to.shots) write_shots(output, &portion);
        if (output->to.aims) write_aims(output, &portion);
        index += portion.lanes.count;
    }
    scratch->failed |= index < end;
}

static void write_job(uint32_t job, uint32_t worker, void *context) {
    const struct output *output = context;
    size_t each = cameras_a_job(output), index = job * each;
    write_range(output, index, MIN(index + each, output->count), scratch_of(output->world, worker));
}

static shd_status check_stride(shd_world *world, size_t *stride, size_t size) {
    if (*stride == 0) *stride = size;
    if (*stride >= size && *stride % 4 == 0) return SHD_OK;
    return FAIL(&world->store.error, SHD_INVALID,
                "stride: must be 0, or at least the %lu bytes of one entry, not %lu",
                (unsigned long)size, (unsigned long)*stride);
}

static shd_status write_output(struct output *output) {
    shd_world *world = output->world;
    TRY(check_stride(world, &output->to.pose_stride, sizeof(shd_pose)));
    TRY(check_stride(world, &output->to.view_stride, sizeof(shd_view)));
    TRY(check_stride(world, &output->to.shot_stride, sizeof(shd_shot)));
    TRY(check_stride(world, &output->to.aim_stride, sizeof(shd_angles)));
    size_t jobs = (output->count + cameras_a_job(output) - 1) / cameras_a_job(output);
    bool parallel = world->store.parallel_for && jobs > 1, failed = false;
    if (parallel) {
        world->store.parallel_for(write_job, (uint32_t)jobs, output,
                                  world->store.parallel_for_user);
    } else {
        write_range(output, 0, output->count, scratch_of(world, 0));
    }
    for (uint32_t worker = 0; worker < (parallel ? world->workers : 1); worker++)
        failed |= scratch_of(world, worker)->failed, scratch_of(world, worker)->failed = false;
    return failed ? shdi_check_cameras(&world->store, output->cameras, output->count) : SHD_OK;
}

static shd_status write_last_step(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_sample_def to) {
    const void *output = to.poses   ? (void *)to.poses
                         : to.views ? (void *)to.views
                                    : (void *)to.aims;
    if (!count) return world ? SHD_OK : SHD_INVALID;
    NOT_NULL(world, cameras);
    NOT_NULL(world, output);
    shdi_refresh_poses(world);
    return write_output(
        &(struct output){world, cameras, count, to, {.fraction = 1}, POSE, SHOT_TOLD});
}

shd_status shd_camera_pose_many(shd_world *world, const shd_camera *cameras, size_t count,
                                shd_pose *poses, size_t stride) {
    return write_last_step(world, cameras, count,
                           (shd_sample_def){.poses = poses, .pose_stride = stride});
}

shd_status shd_camera_pose(shd_world *world, shd_camera camera, shd_pose *pose) {
    return shd_camera_pose_many(world, &camera, 1, pose, 0);
}

shd_status shd_apply(shd_world *world, const shd_camera *cameras, size_t count, shd_view *views,
                     size_t stride) {
    return write_last_step(world, cameras, count,
                           (shd_sample_def){.views = views, .view_stride = stride});
}

shd_status shd_get_aims(shd_world *world, const shd_camera *cameras, size_t count, shd_angles *aims,
                        size_t stride) {
    return write_last_step(world, cameras, count,
                           (shd_sample_def){.aims = aims, .aim_stride = stride});
}

static void list_tile(shd_world *world, struct tile *tile) {
    if (!tile->listed) world->sampled.items[world->sampled.count++] = tile;
    tile->listed = true;
}

/* Evaluates the tiles of the batch, and those that its watchers look at. */
static shd_status evaluate_sample(shd_world *world, const shd_camera *cameras, size_t count,
                                  struct moment moment) {
    struct store *store = &world->store;
    NEED(store, LIST_RESERVE(&store->allocator, world->sampled, store->tile_count));
    world->sampled.count = 0;
    for (size_t i = 0; i < count; i++) list_tile(world, tile_of(store, cameras[i]));
    uint32_t asked = world->sampled.count;
    for (uint32_t t = 0; t < asked; t++)
        FOR_EACH (const struct gaze, gaze, world->sampled.items[t]->gazes)
            list_tile(world, tile_of(store, gaze->source));
    FOR_EACH (struct tile *, tile, world->sampled) (*tile)->listed = false;
    FOR_EACH (struct tile *, tile, world->sampled)
        NEED(store, table_need(&(*tile)->cameras, &store->allocator, SAMPLED_POSE));

    struct evaluation evaluation = {moment, SAMPLED_POSE, false};
    shdi_link_audiences(store);
    shdi_for_tiles(world, world->sampled.items, world->sampled.count, shdi_evaluate_tile,
                   &evaluation);
    shdi_show_watchers(world, world->sampled.items, asked, &evaluation);
    return SHD_OK;
}

shd_status shd_sample(shd_world *world, const shd_camera *cameras, size_t count,
                      const shd_sample_def *def) {
    NOT_NULL(world, def);
    struct store *store = &world->store;
    const struct tick *tick = &store->setting.tick;
    struct output output = {world, cameras, count, .pose_part = SAMPLED_POSE, .shot = SHOT_BEFORE};
    if (def->size < 8)
        return FAIL(&store->error, SHD_INVALID,
                    "size: is %u; fill the struct with shd_sample_def_init", def->size);
    memcpy(&output.to, def, MIN(def->size, sizeof output.to));
    shd_time time = output.to.time, window = output.to.window;
    if (time < tick->start[REAL_CLOCK] || time > tick->end[REAL_CLOCK])
        return FAIL(&store->error, SHD_INVALID,
                    "time: must be inside the last step, from %.9g to %.9g s, not %.9g",
                    shd_time_to_seconds(tick->start[REAL_CLOCK]),
                    shd_time_to_seconds(tick->end[REAL_CLOCK]), shd_time_to_seconds(time));
    if (window < 0 || window > (shd_time)YEAR * SHD_SECOND)
        return FAIL(&store->error, SHD_INVALID, "window: must be from 0 s to a year, not %g s",
                    shd_time_to_seconds(window));
    TRY(shdi_check_cameras(store, cameras, count));
    output.moment = shdi_moment_at(world, time, window);
    if (output.to.poses || output.to.views)
        TRY(evaluate_sample(world, cameras, count, output.moment));
    return write_output(&output);
}
