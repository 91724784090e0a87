#include "stage.h"

#include <math.h>

struct stage *stage_open(const char *name, uint64_t seed) {
    struct stage *stage = test_calloc(1, sizeof *stage);
    shd_world_def def = world_def();
    def.seed = seed;
    def.hold_peaks = 0;
    OK(shd_world_create(&def, &stage->world));
    OK(shd_camera_add(stage->world, NULL, &stage->camera));
    OK(shd_shake_from_library(stage->world, name, &stage->shake));
    assert_string_equal(shd_world_warning(stage->world), "");

    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    OK(shd_shake_get_info(stage->world, stage->shake, &info));
    stage->def = info.def;
    stage->plays_once = info.plays == SHD_PLAYS_ONCE;
    OK(shd_play(stage->world, stage->camera, stage->shake, NULL, &stage->playback));
    return stage;
}

void stage_close(struct stage *stage) {
    shd_world_destroy(stage->world);
    test_free(stage);
}

void stage_step(struct stage *stage) {
    shd_pose pose;
    assert_true(stage->frames < MOST_FRAMES);
    OK(shd_step_time(stage->world, SHD_SECOND / RATE));
    OK(shd_camera_pose(stage->world, stage->camera, &pose));
    for (int axis = 0; axis < AXES; axis++)
        stage->motion[axis][stage->frames] = axis_of(pose, axis);
    stage->frames++;
}

void stage_run(struct stage *stage, double seconds) {
    for (long frame = lround(seconds * RATE); frame > 0; frame--) stage_step(stage);
}

void stage_walk(struct stage *stage, float speed) {
    shd_character walker = {.velocity = {speed, 0, 0}, .flags = SHD_CHARACTER_GROUNDED};
    OK(shd_set_characters(stage->world, &stage->camera, 1, &walker, 0));
}

static bool during(double time, double from, double to) { return time >= from && time < to; }

/* How much of the time from `from` to `to` has gone by. */
static double spent(double time, double from, double to) {
    return fmin(fmax(time, from), to) - from;
}

/* Changes come all at once, as they do from a keyboard: easing them is the shake's job. */
static shd_character character_at(double time) {
    shd_character character = {.heading = (float)(240 * spent(time, 4, 5)),
                               .flags = SHD_CHARACTER_HAS_HEADING};
    if (during(time, 1, 11)) character.velocity[0] = time < 2 ? 140 : 600;
    if (during(time, 7, 8)) character.velocity[1] = 500;
    if (during(time, 2, 11)) character.flags |= SHD_CHARACTER_SPRINTING;
    if (during(time, 11, 13))
        character.velocity[2] = (float)fmax(400 - 2000 * (time - 11), -2500);
    else if (during(time, 16, 19))
        character.velocity[0] = 250, character.flags |= SHD_CHARACTER_SWIMMING;
    else
        character.flags |= SHD_CHARACTER_GROUNDED;
    if (during(time, 14, 15)) character.flags |= SHD_CHARACTER_CROUCHING;
    if (during(time, 13, 16)) character.flags |= SHD_CHARACTER_AIMING;
    return character;
}

/* A ride at 30 m/s into a wall, with a whip pan and a look upward on the way. */
static shd_shot shot_on_course(double time) {
    double run_up = spent(time, 1, 4);
    shd_shot shot = shot_at(500 * run_up * run_up + 3000 * spent(time, 4, 12), 0, 0);
    OK(shd_rotation_from_angles(SHD_SPACE_UNREAL, (float)(90 * spent(time, 8, 8.5)),
                                (float)(720 * spent(time, 6, 6.25)), 0, shot.rotation));
    return shot;
}

void stage_course(struct stage *stage) {
    static const char *const values[] = {"tension", "throttle", "sea", "danger"};
    double time = (double)stage->frames / RATE;
    shd_character character = character_at(time);
    shd_shot shot = shot_on_course(time);
    float level = during(time, 3, 12);
    OK(shd_set_characters(stage->world, &stage->camera, 1, &character, 0));
    OK(shd_set_shots(stage->world, &stage->camera, 1, &shot, 0));
    for (size_t i = 0; i < COUNT(values); i++)
        OK(shd_set_values(stage->world, &stage->camera, 1, values[i], &level, 0));
    if (stage->frames == 12 * RATE)
        OK(shd_send_event(stage->world, &stage->camera, 1, "jolt", 1, 0));
    if (stage->frames % (2 * RATE) == 0)
        OK(shd_add_trauma(stage->world, &stage->camera, 1, &level, 0));
}

double stage_peak(const struct stage *stage, int axis, int count) {
    double peak = 0;
    for (size_t frame = 0; frame < stage->frames; frame++) {
        double square = 0;
        for (int a = axis; a < axis + count; a++)
            square += stage->motion[a][frame] * stage->motion[a][frame];
        peak = fmax(peak, square);
    }
    return sqrt(peak);
}
