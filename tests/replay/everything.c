/* Rollback at every step of the scene that uses every key and cue. A player does the rolling back,
 * since it can give a world the same commands twice. `everything FILE` takes the scene's path. */
#include <shudder/scene.h>

#include "take.h"

enum { AHEAD = 8, MOST_STEPS = 4096 };

static const char *path;

/* A snapshot after every step, so that a seek restores the one just before its time. */
static shd_time record(struct tape *tape, uint64_t *pictures) {
    shd_scene *scene;
    shd_message error;
    if (shd_scene_open(path, NULL, &scene, &error) != SHD_OK) fail_msg("%s", error.text);
    shd_recorder_def def = dense_def();
    def.snapshot_every = 1e-6;
    shd_recorder *recorder;
    assert_int_equal(shd_scene_record(scene, &def, tape_write, tape, &recorder), SHD_OK);
    shd_scene_info info;
    shd_scene_info_init(&info, sizeof info);
    assert_int_equal(shd_scene_get_info(scene, &info), SHD_OK);
    shd_time tick = shd_time_from_seconds(1 / info.tick_rate);
    assert_in_range(info.duration / tick, 10 * AHEAD, MOST_STEPS);
    for (shd_time step = 0; step < info.duration / tick; step++) {
        shd_time time;
        assert_int_equal(shd_scene_seek(scene, step * tick, SHD_SEEK_ACCURATE, &time), SHD_OK);
        pictures[step] = picture(shd_scene_world(scene), time + tick / 2);
    }
    assert_int_equal(shd_recorder_finish(recorder), SHD_OK);
    shd_recorder_destroy(recorder);
    shd_scene_destroy(scene);
    return tick;
}

/* The player checks the state's hash after each step. */
static void every_step_can_be_restored_and_run_on_from(void **state) {
    (void)state;
    static uint64_t pictures[MOST_STEPS];
    struct tape tape = {0};
    shd_time tick = record(&tape, pictures);
    shd_player *player = open_player(NULL, &tape);
    shd_time steps = info_of(player).duration / tick;
    for (shd_time first = 0; first + AHEAD <= steps; first++)
        for (shd_time step = first; step < first + AHEAD; step++) {
            shd_time time;
            assert_player(player, shd_player_seek(player, step * tick + tick / 2, &time), SHD_OK);
            assert_int_equal(picture(shd_player_world(player), time), pictures[step]);
        }
    shd_player_destroy(player);
    tape_release(&tape);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_can_be_restored_and_run_on_from),
    };
    if (count != 2) return 2;
    path = arguments[1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
