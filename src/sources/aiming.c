/* Aim actions: their targets, their timing, and the remembered direction of the head. The kernel
 * does the turning. */
#include "sources/sources.h"

#define DEGREES_A_SECOND 120.f
#define SNAP_SPEED 100.f
#define LARGE_MOVE 20.f /* degrees */

void shdi_start_aim(const struct store *store, struct tile *tile, uint32_t lane,
                    const shd_aim_def *def) {
    struct table *cameras = &tile->cameras;
    uint32_t *flags = &words(cameras, AIM, AIM_FLAGS)[lane];
    *flags = (*flags & AIM_MARKS) | def->at | AIM_WAITING |
             (def->realign_at_start ? AIM_REALIGN_AT_START : 0) |
             (def->realign_continuously ? AIM_REALIGN_CONTINUOUSLY : 0);
    for (size_t axis = 0; axis < 3; axis++) {
        doubles(cameras, AIM, AIM_POINT + 2 * axis)[lane] = def->point[axis];
        floats(cameras, AIM, AIM_OFFSET + axis)[lane] = def->offset[axis];
    }
    words(cameras, AIM, AIM_SLOT)[lane] = def->camera.slot;
    words(cameras, AIM, AIM_GENERATION)[lane] = def->camera.generation;
    floats(cameras, AIM, AIM_SPEED)[lane] = def->speed;
    floats(cameras, AIM, AIM_LIMITS)[lane] = def->yaw_limit;
    floats(cameras, AIM, AIM_LIMITS + 1)[lane] = def->pitch_limit;
    shd_time start = store_now(store, WORLD_CLOCK) + shd_time_from_seconds(def->delay);
    times(cameras, AIM, AIM_START)[lane] = start;
    times(cameras, AIM, AIM_END)[lane] =
        def->duration == SHD_AUTO ? NEVER : start + shd_time_from_seconds(def->duration);
}

static void load_aim(const struct command *command, size_t index, shd_aim_def *def) {
    if (index == 0 || (command->records && command->stride))
        shdi_def_load(&shdi_aim_type, command->records ? record_of(command, index) : NULL, def);
}

shd_status shdi_aim(struct store *store, const struct command *command) {
    shd_aim_def def;
    for (size_t i = 0; i < command->count; i++) {
        load_aim(command, i, &def);
        if (def.at == SHD_AIM_AT_CAMERA && !camera_is_live(store, def.camera))
            return FAIL(&store->error, SHD_STALE,
                        "aim[%lu].camera: is null, or that camera has been removed",
                        (unsigned long)i);
    }
    TRY(shdi_need_part(store, command, AIM));
    for (size_t i = 0; i < command->count; i++) {
        load_aim(command, i, &def);
        store->aims_across |= def.at == SHD_AIM_AT_CAMERA;
        shdi_start_aim(store, tile_of(store, command->cameras[i]), lane_of(command->cameras[i]),
                       &def);
    }
    return SHD_OK;
}

shd_status shdi_set_heads(struct store *store, const struct command *command) {
    TRY(shdi_need_part(store, command, AIM));
    for (size_t i = 0; i < command->count; i++) {
        const shd_angles *head = record_of(command, i);
        const struct table *cameras = &tile_of(store, command->cameras[i])->cameras;
        floats(cameras, AIM, AIM_HEAD)[lane_of(command->cameras[i])] = flush_tiny(head->yaw);
        floats(cameras, AIM, AIM_HEAD + 1)[lane_of(command->cameras[i])] = flush_tiny(head->pitch);
    }
    return SHD_OK;
}

shd_status shdi_mark_heads(struct store *store, const struct command *command) {
    shd_mark mark = ((const struct mark_args *)command->args)->mark;
    TRY(shdi_need_part(store, command, AIM));
    for (size_t i = 0; i < command->count; i++) {
        uint32_t *flags = &words(&tile_of(store, command->cameras[i])->cameras, AIM,
                                 AIM_FLAGS)[lane_of(command->cameras[i])];
        if (mark == SHD_MARK_POSE_CHANGE_END) *flags &= ~(uint32_t)AIM_POSE_CHANGING;
        *flags |= (uint32_t)AIM_LINE_STARTS << mark;
    }
    return SHD_OK;
}

static void realign(const struct table *cameras, uint32_t lane, bool acting) {
    uint32_t *flags = &words(cameras, AIM, AIM_FLAGS)[lane];
    float yaw = floats(cameras, AIM, AIM_HEAD)[lane],
          pitch = floats(cameras, AIM, AIM_HEAD + 1)[lane];
    float *known_yaw = &floats(cameras, AIM, AIM_MEMORY)[lane],
          *known_pitch = &floats(cameras, AIM, AIM_MEMORY + 1)[lane];
    bool large =
        (yaw - *known_yaw) * (yaw - *known_yaw) + (pitch - *known_pitch) * (pitch - *known_pitch) >
        LARGE_MOVE * LARGE_MOVE;
    if (acting && large && *flags & AIM_REALIGN_CONTINUOUSLY) *flags |= AIM_REALIGNING;
    bool starts = acting && *flags & AIM_WAITING;
    if (*flags & AIM_POSE_ENDS || (large && *flags & (AIM_LINE_STARTS | AIM_POSE_CHANGING)) ||
        (starts && *flags & AIM_REALIGN_AT_START) || (acting && *flags & AIM_REALIGNING))
        *known_yaw = yaw, *known_pitch = pitch;
    *flags &= ~(uint32_t)(AIM_LINE_STARTS | AIM_POSE_ENDS | (starts ? AIM_WAITING : 0));
}

/* Leaves the way from the shot to the target in `given`. False if the target has been removed. */
static bool find_target(const struct store *store, const struct table *cameras, uint32_t lane,
                        scratch_row *given) {
    shd_camera target = {words(cameras, AIM, AIM_SLOT)[lane],
                         words(cameras, AIM, AIM_GENERATION)[lane]};
    bool at_camera = (words(cameras, AIM, AIM_FLAGS)[lane] & AIM_TARGET) == SHD_AIM_AT_CAMERA;
    if (at_camera && !camera_is_live(store, target)) return false;
    for (size_t axis = 0; axis < 3; axis++) {
        double to = at_camera ? listener_at(&tile_of(store, target)->cameras, lane_of(target), axis)
                              : doubles(cameras, AIM, AIM_POINT + 2 * axis)[lane];
        double from = table_has(cameras, SHOT) ? doubles(cameras, SHOT_TOLD, 2 * axis)[lane] : 0;
        given[AIM_TOWARD + axis][lane] =
            flush_tiny((float)(to - from + floats(cameras, AIM, AIM_OFFSET + axis)[lane]));
    }
    return true;
}

void shdi_advance_aims(const struct store *store, struct tile *tile, const struct lanes *lanes) {
    const struct table *cameras = &tile->cameras;
    const struct tick *tick = &store->setting.tick;
    scratch_row *given = lanes->scratch->sum;
    for (int r = 0; r <= AIM_AT_TARGET; r++) memset(given[r], 0, sizeof(scratch_row));
    for (uint32_t lane = 0; lane < cameras->count; lane++) {
        uint32_t flags = words(cameras, AIM, AIM_FLAGS)[lane];
        shd_time start = times(cameras, AIM, AIM_START)[lane],
                 end = times(cameras, AIM, AIM_END)[lane];
        shd_time from = MAX(start, tick->start[WORLD_CLOCK]), to = MIN(end, tick->end[WORLD_CLOCK]);
        bool acting =
            !tick->paused[WORLD_CLOCK] && (from < to || (from == to && flags & AIM_WAITING));
        realign(cameras, lane, acting);
        if (!acting || (flags & AIM_TARGET && !find_target(store, cameras, lane, given))) continue;
        float speed = floats(cameras, AIM, AIM_SPEED)[lane];
        bool snaps = speed == 0 || speed >= SNAP_SPEED;
        given[AIM_TRAVEL][lane] =
            snaps ? FOREVER
                  : flush_tiny(DEGREES_A_SECOND * speed * (float)shd_time_to_seconds(to - from));
        given[AIM_AT_TARGET][lane] = flags & AIM_TARGET ? 1.f : 0.f;
    }
    store->backend->aim(lanes);
}
