/* A kill-cam: the game keeps its last seconds in memory, and shows them through the killer's eyes
 * at half speed while the match goes on. */
#include <shudder/shudder.h>
#include <stdio.h>

enum { TICK = SHD_SECOND / 60, SHOT_FRAME = 570, KILL_FRAME = 600, SHOWN_FRAMES = 120 };

int main(void) {
    shd_world *world;
    shd_shake rifle;
    shd_camera killer;
    shd_recorder *recorder;
    shd_player *player;
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    def.keep_last = 5;
    if (shd_world_create(NULL, &world) || shd_shake_from_library(world, "weapon_sniper", &rifle) ||
        shd_camera_add(world, NULL, &killer) || shd_player_create(NULL, &player) ||
        shd_recorder_create(world, &def, NULL, NULL, &recorder))
        return 1;

    shd_time replay_time = 0;
    for (int frame = 0; frame < KILL_FRAME + SHOWN_FRAMES; frame++) {
        if (frame == KILL_FRAME) {
            shd_player_info info;
            shd_player_info_init(&info, sizeof info);
            if (shd_player_open_last(player, recorder) || shd_player_get_info(player, &info)) break;
            replay_time = info.duration - SHD_SECOND;
        }
        if (frame == SHOT_FRAME) shd_play(world, killer, rifle, NULL, NULL);
        shd_step_time(world, TICK);
        if (frame < KILL_FRAME) continue;

        shd_pose pose;
        shd_sample_def sample;
        shd_sample_def_init(&sample, sizeof sample);
        sample.poses = &pose;
        if (shd_player_seek(player, replay_time, &sample.time) ||
            shd_sample(shd_player_world(player), &killer, 1, &sample))
            break;
        printf("pitch %.3f\n", pose.pitch);
        replay_time += TICK / 2;
    }
    fputs(shd_player_error(player), stderr);
    shd_player_destroy(player);
    shd_recorder_destroy(recorder);
    shd_world_destroy(world);
    return 0;
}
