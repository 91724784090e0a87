#include "readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NOTE(readings, value) note_bytes(readings, &(value), sizeof(value))

struct output {
    shd_pose pose;
    shd_angles aim;
    shd_view view;
    shd_shot shot;
    shd_rumble rumble;
};

static void expect(struct readings *readings, bool holds, const char *promise) {
    if (!holds && !readings->broken) readings->broken = promise;
}

void note_bytes(struct readings *readings, const void *data, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + i, sizeof word);
        readings->hash = (readings->hash ^ readings->hash >> 31 ^ word) * 0x100000001b3u;
    }
}

bool is_at_rest(shd_pose pose) {
    for (int axis = 0; axis < AXES; axis++)
        if (axis_of(pose, axis) != 0) return false;
    return true;
}

static void check_output(struct readings *readings, const struct player *player,
                         const struct output *it) {
    float limit[3];
    for (int c = 0; c < 3; c++)
        limit[c] = fmaxf(shd_get_mixer(player->world)->ceiling.limit[c], player->widest[c]);
    const shd_view *view = &it->view;
    double square = 0;
    double norm = 0;
    for (int axis = 0; axis < AXES; axis++) {
        double value = axis_of(it->pose, axis);
        expect(readings, isfinite(value), "a pose is finite");
        expect(readings, value != 0 || !signbit(value), "a pose is never -0");
        if (axis < PITCH) square += value * value;
        if (axis >= PITCH)
            expect(readings, fabs(value) <= limit[axis / 3], "tilt is under the ceiling");
    }
    expect(readings, sqrt(square) <= limit[0] * (1 + 1e-6), "movement is under the ceiling");
    for (int i = 0; i < 4; i++) norm += view->rotation[i] * view->rotation[i];
    expect(readings, fabs(norm - 1) < 1e-4, "a view has a unit rotation");
    expect(readings,
           isfinite(view->position[0] + view->position[1] + view->position[2] + view->zoom),
           "a view is finite");
    expect(readings, view->fov >= 0 && view->fov <= 360, "a field of view is in range");
    expect(readings, isfinite(it->aim.yaw + it->aim.pitch), "an aim is finite");
    expect(readings,
           it->rumble.low >= 0 && it->rumble.low <= 1 && it->rumble.high >= 0 &&
               it->rumble.high <= 1,
           "rumble is from 0 to 1");
    readings->moving += !is_at_rest(it->pose);
    NOTE(readings, it->pose);
    NOTE(readings, it->aim);
    NOTE(readings, it->view);
    NOTE(readings, it->shot);
    NOTE(readings, it->rumble);
}

void read_step(const struct player *player, struct readings *readings) {
    shd_world *world = player->world;
    uint32_t count = player->camera_count;
    struct output *outputs = take_memory(count, sizeof *outputs);
    shd_fired_event events[32];
    size_t fired = 0;
    bool refused =
        shd_camera_pose_many(world, player->cameras, count, &outputs->pose, sizeof *outputs) ||
        shd_apply(world, player->cameras, count, &outputs->view, sizeof *outputs) ||
        shd_get_aims(world, player->cameras, count, &outputs->aim, sizeof *outputs) ||
        shd_get_rumble(world, player->cameras, count, &outputs->rumble, sizeof *outputs) ||
        shd_get_events(world, player->cameras, count, events, COUNT(events), &fired);
    expect(readings, !refused, "a live camera can be read");
    for (uint32_t i = 0; i < count; i++) check_output(readings, player, &outputs[i]);
    for (size_t e = 0; e < fired && e < COUNT(events); e++) {
        events[e].camera.slot = 0;
        NOTE(readings, events[e]);
    }
    free(outputs);
}

static shd_status sample_some(struct player *player, struct readings *readings) {
    struct dice *dice = &player->dice;
    uint32_t first = roll_below(dice, player->camera_count);
    uint32_t count = 1 + roll_below(dice, player->camera_count - first);
    struct output *outputs = take_memory(count, sizeof *outputs);
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    shd_world_get_info(player->world, &info);
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = info.time - info.last_step / 4 * roll_below(dice, 5);
    def.window = SHD_SECOND / 30 * roll_below(dice, 2);
    def.poses = &outputs->pose;
    def.views = &outputs->view;
    def.shots = &outputs->shot;
    def.aims = &outputs->aim;
    def.pose_stride = def.view_stride = def.shot_stride = def.aim_stride = sizeof *outputs;
    shd_status status = shd_sample(player->world, player->cameras + first, count, &def);
    for (uint32_t i = 0; !status && i < count; i++) check_output(readings, player, &outputs[i]);
    free(outputs);
    return status;
}

static void read_plays(struct player *player, shd_camera camera, struct readings *readings) {
    shd_camera_readout whole;
    shd_camera_readout_init(&whole, sizeof whole);
    expect(readings, !shd_read_camera(player->world, camera, &whole), "a camera has a readout");
    uint64_t names[] = {shd_name_id(whole.clock), shd_name_id(whole.profile)};
    whole.watching.slot = 0;
    note_bytes(readings, &whole,
               offsetof(shd_camera_readout, play_count) + sizeof whole.play_count);
    NOTE(readings, names);
    NOTE(readings, whole.time);
    NOTE(readings, whole.time_scale);
    if (!whole.play_count) return;
    shd_play_readout play;
    shd_play_readout_init(&play, sizeof play);
    expect(
        readings,
        !shd_read_play(player->world, camera, roll_below(&player->dice, whole.play_count), &play),
        "a play has a readout");
    NOTE(readings, play.playback.serial);
    NOTE(readings, play.age);
    NOTE(readings, play.strength);
    NOTE(readings, play.levels);
    NOTE(readings, play.layers);
}

static void read_mixer(struct player *player, shd_camera camera, struct readings *readings) {
    shd_group_readout group;
    shd_group_readout_init(&group, sizeof group);
    uint32_t index = roll_below(&player->dice, shd_get_mixer(player->world)->group_count);
    expect(readings, !shd_read_group(player->world, camera, index, &group),
           "a group has a readout");
    NOTE(readings, group);
}

shd_status read_closely(struct player *player, struct readings *readings) {
    struct dice *dice = &player->dice;
    shd_world *world = player->world;
    if (!player->camera_count) return SHD_OK;
    struct readings own = *readings; /* A reading that runs out of memory leaves no trace. */
    shd_status status = sample_some(player, &own);
    if (status) return status;

    shd_camera camera = player->cameras[roll_below(dice, player->camera_count)];
    shd_reason reason = 0;
    shd_shake shake = {shd_name_id(roll_shake_name(dice))};
    status = shd_explain(world, camera, shake, &reason, NULL);
    if (status == SHD_OUT_OF_MEMORY) return status;
    /* Where a shake was last played at is no part of the state, and that reason hides these two. */
    if (reason == SHD_REASON_OUT_OF_RANGE || reason == SHD_REASON_WAITING_FOR_EVENT)
        reason = SHD_REASON_NOT_RUNNING;
    NOTE(&own, reason);

    float signal = 0;
    shd_read_signal(world, camera, roll_signal(dice), &signal);
    expect(&own, isfinite(signal), "a signal is finite");
    NOTE(&own, signal);
    shd_bool playing[] = {shd_is_shaking(world, camera),
                          shd_is_playing(world, player->playbacks[0])};
    NOTE(&own, playing);
    read_plays(player, camera, &own);
    read_mixer(player, camera, &own);
    *readings = own;
    return SHD_OK;
}
