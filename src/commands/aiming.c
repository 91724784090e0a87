#include "commands/aiming.h"

#define DEGREES_A_SECOND 120.f
#define SNAP_SPEED 100.f
#define LARGE_MOVE 20.f /* Degrees. */

void shdi_start_aim(const struct store *store, struct tile *tile, uint32_t lane,
                    const shd_aim_def *def) {
    const struct aim *aim = &tile->cameras.aim;
    /* A head stays locked, since a host may give the same action at every frame. */
    bool same_limits =
        aim->limit[0][lane] == def->yaw_limit && aim->limit[1][lane] == def->pitch_limit;
    aim->flags[lane] = (aim->flags[lane] & (AIM_MARKS | (same_limits ? AIM_LOCKED : 0))) | def->at |
                       AIM_WAITING | (def->realign_at_start ? AIM_REALIGN_AT_START : 0) |
                       (def->realign_continuously ? AIM_REALIGN_CONTINUOUSLY : 0);
    for (size_t axis = 0; axis < 3; axis++) {
        aim->point[axis][lane] = def->point[axis];
        aim->offset[axis][lane] = def->offset[axis];
    }
    aim->slot[lane] = def->camera.slot;
    aim->generation[lane] = def->camera.generation;
    aim->speed[lane] = def->speed;
    aim->limit[0][lane] = def->yaw_limit;
    aim->limit[1][lane] = def->pitch_limit;
    aim->start[lane] =
        tick_of(store, tile, lane)->now[WORLD_CLOCK] + shd_time_from_seconds(def->delay);
    aim->end[lane] =
        def->duration == SHD_AUTO ? NEVER : aim->start[lane] + shd_time_from_seconds(def->duration);
}

shd_status shdi_aim(struct store *store, const struct command *command, struct batch *batch) {
    shd_aim_def def;
    TRY(shdi_check_records(store, command));
    for (size_t i = 0; i < command->count; i++) {
        load_record(command, i, &def);
        if (def.at == SHD_AIM_AT_CAMERA && !camera_is_live(store, def.camera))
            return FAIL(&store->error, SHD_STALE,
                        "aim[%lu].camera: is null, or that camera has been removed",
                        (unsigned long)i);
    }
    TRY(shdi_batch_need(store, batch, PART_AIM));
    for (size_t i = 0; i < command->count; i++) {
        load_record(command, i, &def);
        shdi_start_aim(store, tile_of(store, command->cameras[i].slot),
                       command->cameras[i].slot % TILE, &def);
    }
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
        uint32_t *flags = &tile->cameras.aim.flags[lane];
        if (mark == SHD_MARK_POSE_CHANGE_END) *flags &= ~(uint32_t)AIM_POSE_CHANGING;
        *flags |= (uint32_t)AIM_LINE_STARTS << mark;
    }
    return SHD_OK;
}

static void realign(const struct aim *aim, uint32_t lane, bool acting) {
    uint32_t *flags = &aim->flags[lane];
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

/* Finds the way from the shot to the target, and to where that was. False if the target has been
 * removed. */
static bool find_target(const struct store *store, const struct cameras *cameras, uint32_t lane,
                        const struct aim_goals *goals) {
    const struct aim *aim = &cameras->aim;
    shd_camera target = {aim->slot[lane], aim->generation[lane]};
    bool at_camera = (aim->flags[lane] & AIM_TARGET) == SHD_AIM_AT_CAMERA;
    if (at_camera && !camera_is_live(store, target)) return false;
    for (size_t axis = 0; axis < 3; axis++) {
        double to =
            at_camera ? position_of(&tile_of(store, target.slot)->cameras, target.slot % TILE, axis)
                      : aim->point[axis][lane];
        double from = cameras->shots[PENDING].position[axis][lane];
        to = MAX(MIN(to + aim->offset[axis][lane], FARTHEST), -FARTHEST);
        goals->toward[axis][lane] = flush_tiny((float)(to - from));
        goals->toward_last[axis][lane] = flush_tiny((float)(aim->last_point[axis][lane] - from));
        aim->last_point[axis][lane] = flush_tiny_double(to);
    }
    return true;
}

static void *take_zeros(struct scratch *scratch, size_t count) {
    return memset(take_rows(scratch, 1, count), 0, padded(count) * sizeof(float));
}

void shdi_advance_aims(const struct store *store, const struct camera_lanes *tile,
                       struct scratch scratch) {
    const struct aim *aim = &tile->cameras->aim;
    const struct tick *tick = &tile->setting->tick;
    struct aim_goals goals = {.travel = take_zeros(&scratch, tile->count),
                              .has_target = take_zeros(&scratch, tile->count)};
    for (size_t axis = 0; axis < 3; axis++) {
        goals.toward[axis] = take_zeros(&scratch, tile->count);
        goals.toward_last[axis] = take_zeros(&scratch, tile->count);
    }
    for (size_t k = 0; k < 2; k++) goals.last_memory[k] = take_zeros(&scratch, tile->count);
    for (uint32_t lane = 0; lane < tile->count; lane++) {
        uint32_t flags = aim->flags[lane];
        shd_time from = MAX(aim->start[lane], tick->start[WORLD_CLOCK]);
        shd_time to = MIN(aim->end[lane], tick->end[WORLD_CLOCK]);
        bool acting =
            !tick->paused[WORLD_CLOCK] && (from < to || (from == to && flags & AIM_WAITING));
        for (size_t k = 0; k < 2; k++) goals.last_memory[k][lane] = aim->memory[k][lane];
        realign(aim, lane, acting);
        if (!acting || (flags & AIM_TARGET && !find_target(store, tile->cameras, lane, &goals)))
            continue;
        float speed = aim->speed[lane];
        bool snaps = speed == 0 || speed >= SNAP_SPEED;
        goals.travel[lane] =
            snaps ? FOREVER
                  : flush_tiny(DEGREES_A_SECOND * speed * (float)shd_time_to_seconds(to - from));
        goals.has_target[lane] = flags & AIM_TARGET ? UINT32_MAX : 0;
    }
    store->backend->aim(tile, &goals);
}
