/* Rollback netcode: a client hears of a shot late, goes back, and ends up level with the server. */
#include <inttypes.h>
#include <shudder/shudder.h>
#include <stdio.h>

enum { FRAMES = 20, SHOT_FRAME = 12, HISTORY = 16 };

struct peer {
    shd_world *world;
    shd_camera camera;
    shd_shake rifle;
    struct {
        char bytes[4096]; /* shd_snapshot_save with no buffer says how many a world needs */
        size_t size;
    } before[HISTORY];
};

static shd_status join(struct peer *peer) {
    shd_status status = shd_world_create(NULL, &peer->world);
    if (!status) status = shd_shake_from_library(peer->world, "weapon_rifle", &peer->rifle);
    return status ? status : shd_camera_add(peer->world, NULL, &peer->camera);
}

static void run_frames(struct peer *peer, int first, shd_bool knows_of_shot) {
    for (int frame = first; frame < FRAMES; frame++) {
        int at = frame % HISTORY;
        if (shd_snapshot_save(peer->world, peer->before[at].bytes, sizeof peer->before[at].bytes,
                              &peer->before[at].size) != SHD_OK)
            puts(shd_world_error(peer->world));
        if (knows_of_shot && frame == SHOT_FRAME)
            shd_play(peer->world, peer->camera, peer->rifle, NULL, NULL);
        shd_step_time(peer->world, SHD_SECOND / 60);
    }
}

static void print_hash(const char *who, struct peer *peer) {
    uint64_t hash = 0;
    shd_state_hash(peer->world, &hash);
    printf("%016" PRIx64 " %s\n", hash, who);
}

int main(void) {
    static struct peer server, client;
    if (join(&server) != SHD_OK || join(&client) != SHD_OK) return 1;
    run_frames(&server, 0, 1);
    run_frames(&client, 0, 0);
    print_hash("server", &server);
    print_hash("client, which has not heard of the shot", &client);

    /* The player's comfort settings are no part of the match, so they stay as they are now. */
    if (shd_snapshot_restore(client.world, client.before[SHOT_FRAME % HISTORY].bytes,
                             client.before[SHOT_FRAME % HISTORY].size,
                             SHD_RESTORE_KEEP_VIEWER) != SHD_OK) {
        /* The world is as it was, so the frames must not be run again. */
        fprintf(stderr, "no rollback: %s\n", shd_world_error(client.world));
        return 1;
    }
    run_frames(&client, SHOT_FRAME, 1);
    print_hash("client, after the rollback", &client);

    shd_world_destroy(server.world);
    shd_world_destroy(client.world);
    return 0;
}
