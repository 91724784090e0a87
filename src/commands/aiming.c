#include "commands/aiming.h"

#include "kernels/aim.h"
#include "kernels/ground.h"

#define DEGREES_A_SECOND 120.f
#define SNAP_SPEED 100.f
#define LARGE_MOVE 20.f /* Degrees. */

/* The flags that the running action hands on to one with these limits. A head stays locked, since a
 * host may give the same action at every frame. */
static uint32_t inherited_flags(const struct action *running, uint32_t lane, float yaw_limit,
                                float pitch_limit) {
    bool same_limits =
        running->limit[0][lane] == yaw_limit && running->limit[1][lane] == pitch_limit;
    return running->flags[lane] & (AIM_MARKS | (same_limits ? AIM_LOCKED : 0));
}

void shdi_cancel_delayed_aim(struct tile *tile, uint32_t lane) {
    if (tile->cameras.delayed_action.flags[lane])
        shdi_table_reset_part(&tile->cameras.table, PART_DELAYED_ACTION, lane, 1);
}

void shdi_start_aim(const struct store *store, struct tile *tile, uint32_t lane,
                    const shd_aim_def *def) {
    shd_time delay = shd_time_from_seconds(def->delay);
    const struct action *action = delay ? &tile->cameras.delayed_action : &tile->cameras.action;
    uint32_t inherited =
        delay ? 0 : inherited_flags(action, lane, def->yaw_limit, def->pitch_limit);
    action->flags[lane] = inherited | def->at | AIM_WAITING |
                          (def->realign_at_start ? AIM_REALIGN_AT_START : 0) |
                          (def->realign_continuously ? AIM_REALIGN_CONTINUOUSLY : 0);
    for (size_t axis = 0; axis < 3; axis++) {
        action->point[axis][lane] = def->point[axis];
        action->offset[axis][lane] = def->offset[axis];
    }
    action->slot[lane] = def->camera.slot;
    action->generation[lane] = def->camera.generation;
    action->speed[lane] = def->speed;
    action->limit[0][lane] = def->yaw_limit;
    action->limit[1][lane] = def->pitch_limit;
    shd_time start = tick_of(store, tile, lane)->now[WORLD_CLOCK] + delay;
    action->start[lane] = start;
    action->end[lane] =
        def->duration == SHD_AUTO ? NEVER : start + shd_time_from_seconds(def->duration);
}

static void start_delayed_action(struct tile *tile, uint32_t lane) {
    const struct action *running = &tile->cameras.action;
    const struct action *delayed = &tile->cameras.delayed_action;
    running->flags[lane] =
        delayed->flags[lane] |
        inherited_flags(running, lane, delayed->limit[0][lane], delayed->limit[1][lane]);
    for (size_t axis = 0; axis < 3; axis++) {
        running->point[axis][lane] = delayed->point[axis][lane];
        running->offset[axis][lane] = delayed->offset[axis][lane];
    }
    running->slot[lane] = delayed->slot[lane];
    running->generation[lane] = delayed->generation[lane];
    running->speed[lane] = delayed->speed[lane];
    for (size_t k = 0; k < 2; k++) running->limit[k][lane] = delayed->limit[k][lane];
    running->start[lane] = delayed->start[lane];
    running->end[lane] = delayed->end[lane];
    shdi_cancel_delayed_aim(tile, lane);
}

shd_status shdi_aim(struct store *store, const struct command *command, struct batch *batch) {
    shd_aim_def def;
    bool delays = false;
    TRY(shdi_check_records(store, command));
    for (size_t i = 0; i < command->count; i++) {
        load_record(command, i, &def);
        delays |= def.delay > 0;
        if (def.at == SHD_AIM_AT_CAMERA && !camera_is_live(store, def.camera))
            return FAIL(&store->error, SHD_STALE,
                        "aim[%lu].camera: is null, or that camera has been removed",
                        (unsigned long)i);
    }
    TRY(shdi_batch_need(store, batch, delays ? PART_DELAYED_ACTION : PART_AIM));
    for (size_t i = 0; i < command->count; i++) {
        struct tile *tile = tile_of(store, command->cameras[i].slot);
        uint32_t lane = command->cameras[i].slot % TILE;
        load_record(command, i, &def);
        shdi_cancel_delayed_aim(tile, lane);
        shdi_start_aim(store, tile, lane, &def);
    }
    return SHD_OK;
}

static void set_heights_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                                const void *command) {
    (void)store;
    (void)scratch;
    FOR_LANES (lane, tile->marked) {
        const float *height = record_of(command, tile->cameras.identity.record[lane]);
        tile->cameras.stature.head_height[lane] = flush_tiny(*height);
    }
}

shd_status shdi_set_head_heights(struct store *store, const struct command *command,
                                 struct batch *batch) {
    TRY(shdi_check_records(store, command));
    TRY(shdi_batch_need(store, batch, PART_STATURE));
    shdi_batch_run(store, batch, set_heights_of_tile, command);
    return SHD_OK;
}

static void set_heads_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                              const void *command) {
    (void)store;
    (void)scratch;
    FOR_LANES (lane, tile->marked) {
        const shd_angles *head = record_of(command, tile->cameras.identity.record[lane]);
        tile->cameras.aim.head[0][lane] = flush_tiny(head->yaw);
        tile->cameras.aim.head[1][lane] = flush_tiny(head->pitch);
    }
}

shd_status shdi_set_heads(struct store *store, const struct command *command, struct batch *batch) {
    TRY(shdi_check_records(store, command));
    TRY(shdi_batch_need(store, batch, PART_AIM));
    shdi_batch_run(store, batch, set_heads_of_tile, command);
    return SHD_OK;
}

shd_status shdi_mark_heads(struct store *store, const struct command *command,
                           struct batch *batch) {
    shd_mark mark = ((const struct mark_args *)command->args)->mark;
    TRY(shdi_batch_need(store, batch, PART_AIM));
    FOR_BATCH (tile, lane, batch) {
        uint32_t *flags = &tile->cameras.action.flags[lane];
        if (mark == SHD_MARK_POSE_CHANGE_END) *flags &= ~(uint32_t)AIM_POSE_CHANGING;
        *flags |= (uint32_t)AIM_LINE_STARTS << mark;
    }
    return SHD_OK;
}

static void realign(const struct cameras *cameras, uint32_t lane, bool acting) {
    const struct aim *aim = &cameras->aim;
    uint32_t *flags = &cameras->action.flags[lane];
    float yaw = aim->head[0][lane] - aim->memory[0][lane];
    float pitch = aim->head[1][lane] - aim->memory[1][lane];
    bool large = yaw * yaw + pitch * pitch > LARGE_MOVE * LARGE_MOVE;
    bool starts = acting && *flags & AIM_WAITING;
    if (acting && large && *flags & AIM_REALIGN_CONTINUOUSLY) *flags |= AIM_REALIGNING;
    bool is_marked =
        *flags & AIM_POSE_ENDS || (large && *flags & (AIM_LINE_STARTS | AIM_POSE_CHANGING));
    if (is_marked || (starts && *flags & AIM_REALIGN_AT_START) ||
        (acting && *flags & AIM_REALIGNING))
        for (size_t k = 0; k < 2; k++) aim->memory[k][lane] = aim->head[k][lane];
    *flags &= ~(uint32_t)(AIM_LINE_STARTS | AIM_POSE_ENDS | (starts ? AIM_WAITING : 0));
}

/* Where others look at a camera: its character's head if that has a position, else its shot. */
static void find_head(const struct store *store, shd_camera camera, double head[3]) {
    const struct cameras *cameras = &tile_of(store, camera.slot)->cameras;
    uint32_t lane = camera.slot % TILE;
    bool placed = cameras->placement.is_given[lane];
    double *const *position =
        placed ? cameras->placement.position : cameras->shots[PENDING].position;
    for (size_t axis = 0; axis < 3; axis++) head[axis] = position[axis][lane];
    float height = cameras->stature.head_height[lane];
    if (height == 0 || !placed) return;
    vec3 up = to_host_axes(&store->setting.space->world, vec3_flush_tiny(ground_up(cameras, lane)));
    head[0] += (double)up.x * height;
    head[1] += (double)up.y * height;
    head[2] += (double)up.z * height;
}

/* Finds the way from the shot to the target, and to where that was. False if the target has been
 * removed. */
static bool find_target(const struct store *store, const struct cameras *cameras, uint32_t lane,
                        const struct aim_goals *goals) {
    const struct action *action = &cameras->action;
    const struct aim *aim = &cameras->aim;
    double target[3] = {action->point[0][lane], action->point[1][lane], action->point[2][lane]};
    if ((action->flags[lane] & AIM_TARGET) == SHD_AIM_AT_CAMERA) {
        if (!camera_is_live(store, target_of(action, lane))) return false;
        find_head(store, target_of(action, lane), target);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        double from = cameras->shots[PENDING].position[axis][lane];
        double to = MAX(MIN(target[axis] + action->offset[axis][lane], FARTHEST), -FARTHEST);
        goals->toward[axis][lane] = flush_tiny((float)(to - from));
        goals->toward_last[axis][lane] = flush_tiny((float)(aim->last_point[axis][lane] - from));
        aim->last_point[axis][lane] = flush_tiny_double(to);
    }
    return true;
}

/* Works out the goal of a camera's running action, for the part of the step up to `until`. */
static void find_goal(const struct store *store, const struct camera_lanes *tile, uint32_t lane,
                      shd_time until, const struct aim_goals *goals) {
    const struct cameras *cameras = tile->cameras;
    const struct action *action = &cameras->action;
    const struct tick *tick = &tile->setting->tick;
    uint32_t flags = action->flags[lane];
    shd_time from = MAX(action->start[lane], tick->start[WORLD_CLOCK]);
    shd_time to = MIN(action->end[lane], until);
    bool acting = !tick->paused[WORLD_CLOCK] && (from < to || (from == to && flags & AIM_WAITING));
    for (size_t k = 0; k < 2; k++) goals->last_memory[k][lane] = cameras->aim.memory[k][lane];
    realign(cameras, lane, acting);
    if (!acting || (flags & AIM_TARGET && !find_target(store, cameras, lane, goals))) return;
    float speed = action->speed[lane];
    bool snaps = speed == 0 || speed >= SNAP_SPEED;
    goals->travel[lane] =
        snaps ? FOREVER
              : flush_tiny(DEGREES_A_SECOND * speed * (float)shd_time_to_seconds(to - from));
    goals->has_target[lane] = flags & AIM_TARGET ? UINT32_MAX : 0;
}

/* If a delayed action starts in this step, the running one first has the step up to then. */
static void hand_over(const struct store *store, struct tile *tile,
                      const struct camera_lanes *cameras, uint32_t lane,
                      const struct aim_goals *goals) {
    const struct tick *tick = &cameras->setting->tick;
    shd_time start = tile->cameras.delayed_action.start[lane];
    if (tick->paused[WORLD_CLOCK] || start > tick->end[WORLD_CLOCK]) return;
    find_goal(store, cameras, lane, start, goals);
    turn_head(cameras, goals, lane);
    goals->travel[lane] = 0;
    goals->has_target[lane] = 0;
    goals->handed_over[lane] = UINT32_MAX;
    start_delayed_action(tile, lane);
}

static void *take_zeros(struct scratch *scratch, size_t count) {
    return memset(take_rows(scratch, 1, count), 0, padded(count) * sizeof(float));
}

void shdi_advance_aims(const struct store *store, const struct camera_lanes *cameras,
                       struct tile *tile, struct scratch scratch) {
    struct aim_goals goals = {.travel = take_zeros(&scratch, tile->lanes),
                              .has_target = take_zeros(&scratch, tile->lanes),
                              .handed_over = take_zeros(&scratch, tile->lanes)};
    for (size_t axis = 0; axis < 3; axis++) {
        goals.toward[axis] = take_zeros(&scratch, tile->lanes);
        goals.toward_last[axis] = take_zeros(&scratch, tile->lanes);
    }
    for (size_t k = 0; k < 2; k++) goals.last_memory[k] = take_zeros(&scratch, tile->lanes);
    if (has_part(&tile->cameras, PART_DELAYED_ACTION))
        FOR_FLAGGED (lane, store, tile, tile->cameras.delayed_action.flags)
            hand_over(store, tile, cameras, lane, &goals);
    for (uint32_t lane = 0; lane < tile->lanes; lane++)
        find_goal(store, cameras, lane, cameras->setting->tick.end[WORLD_CLOCK], &goals);
    store->backend->aim(cameras, &goals);
}
