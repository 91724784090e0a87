#include "kept_games.h"

#include <stdio.h>

/* The slots of 1.0's `library` and `flat` that hear a jolt, and that lose the ground with no push.
 */
#define CRASHES ((uint64_t)1 << 16 | (uint64_t)1 << 42)
#define STRIDES ((uint64_t)1 << 7 | (uint64_t)1 << 8)

const struct game games[GAMES] = {
    {"1.0/everything", 1, {8, 20, 28, 36, 48, 60, 69, 73, 83}, UINT64_MAX},
    {"1.0/crowd", 1, {13, 24}, 0},
    {"1.0/library", 1, {14}, CRASHES},
    {"1.0/flat", 1, {5}, CRASHES | STRIDES},
    {"1.0/uneven", 1, {32, 70}, UINT64_MAX},
    {"1.0/match", 1, {130}, 0},
    {"1.0/arena", 1, {100}, 0},
    {"1.0/rollback", 1, {0}, 0},
    {"1.1/everything", 2, {8, 20, 28, 36, 43, 60, 73, 83, 96}, 0},
    {"1.1/crowd", 2, {5}, 0},
    {"1.1/library", 2, {21}, 0},
    {"1.1/online", 2, {9}, 0},
    {"1.1/clip", 2, {0}, 0},
};

struct file_name name_of(const struct game *game, const char *ending) {
    struct file_name name;
    snprintf(name.text, sizeof name.text, "%s%s", game->name, ending);
    return name;
}

struct file_name snapshot_name(const struct game *game, uint64_t step) {
    char ending[32];
    snprintf(ending, sizeof ending, "-%d.snapshot", (int)step);
    return name_of(game, ending);
}

void look(shd_world *world, shd_time time, struct shown *shown) {
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = time;
    def.window = SHD_SECOND / 24;
    def.poses = &shown->sampled;
    def.views = &shown->view;
    def.aims = &shown->aim;
    assert_int_equal(shd_sample(world, &shown->camera, 1, &def), SHD_OK);
    assert_int_equal(shd_camera_pose(world, shown->camera, &shown->stepped), SHD_OK);
}

size_t list_cameras(shd_world *world, shd_camera cameras[MOST_KEPT_CAMERAS]) {
    size_t count;
    assert_int_equal(shd_camera_list(world, cameras, MOST_KEPT_CAMERAS, &count), SHD_OK);
    assert_in_range(count, 0, MOST_KEPT_CAMERAS);
    return count;
}
